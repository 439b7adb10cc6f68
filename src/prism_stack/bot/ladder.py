"""The ladder: ten bots for Versus, which are named for the scale of hardness."""

from typing import NamedTuple


class Rung(NamedTuple):
    """One bot of the ladder."""

    key: str  # replays and records are stored under it
    hardness: int  # its place on the ladder, from 1
    pieces_per_second: float  # the pace that it does not exceed
    description: str

    @property
    def name(self) -> str:
        return self.key.title()


_RUNGS = (
    Rung("talc", 1, 0.35, "A first game: singles, and some holes"),
    Rung("gypsum", 2, 0.5, "Keeps low, and clears whatever it can"),
    Rung("calcite", 3, 0.65, "Tidy, with a quad now and then"),
    Rung("fluorite", 4, 0.8, "Keeps a well open for quads"),
    Rung("apatite", 5, 1.0, "Quads, hold, and digging out"),
    Rung("feldspar", 6, 1.25, "Chains quads, and tries T-spins"),
    Rung("quartz", 7, 1.5, "T-spins, and cancels your attacks"),
    Rung("topaz", 8, 1.9, "Back-to-backs, and safe under fire"),
    Rung("sapphire", 9, 2.4, "Plans far ahead, and digs in combos"),
    Rung("diamond", 10, 3.0, "Our best, at three pieces a second"),
)
LADDER = {rung.key: rung for rung in _RUNGS}
