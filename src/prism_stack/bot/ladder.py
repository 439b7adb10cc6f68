"""The ladder: ten bots for Versus, which are named for the scale of hardness."""

from typing import NamedTuple

from prism_stack.engine.handling import Handling


class Style(NamedTuple):
    """How a bot chooses its moves, and how it errs."""

    tactics: str  # its weights in versus_weights.json
    beam_width: int
    depth: int  # in pieces
    misjudgement: int  # the most by which it gets a move's value wrong; a hole costs about 400
    misdrops: int = 0  # in a thousand pieces, how many land one column off
    may_hold: bool = True
    may_tuck: bool = True  # whether it slides and spins pieces under others
    sees_incoming: bool = True
    shortlist: int | None = None  # the locks that are evaluated for each piece; None for all
    is_expert: bool = False  # whether it plays solo games by the expert weights


class Rung(NamedTuple):
    """One bot of the ladder."""

    key: str  # replays and records are stored under it
    hardness: int  # its place on the ladder, from 1
    pieces_per_second: float  # the pace that it does not exceed
    description: str
    style: Style
    handling: Handling | None = None  # for its game, in place of the rule set's

    @property
    def name(self) -> str:
        return self.key.title()


def _casual(tactics: str, width: int, depth: int, misjudgement: int, misdrops: int) -> Style:
    """Return a style that only drops pieces straight down, and looks only at the stack."""
    return Style(
        tactics,
        width,
        depth,
        misjudgement,
        misdrops,
        may_hold=False,
        may_tuck=False,
        sees_incoming=False,
    )


# The usual soft drop takes more than half a second, which would leave no time for T-spins.
_FAST_DROP = Handling(soft_drop_interval_ms=8)  # An instant one could not stop in mid-air.

_RUNGS = (
    Rung("talc", 1, 0.35, "A first game: singles, and some holes",
         _casual("singles", 1, 1, misjudgement=430, misdrops=60)),
    Rung("gypsum", 2, 0.5, "Keeps low, and clears whatever it can",
         _casual("singles", 1, 1, misjudgement=240, misdrops=35)),
    Rung("calcite", 3, 0.65, "Tidy, with a quad now and then",
         _casual("quads", 2, 2, misjudgement=160, misdrops=22)),
    Rung("fluorite", 4, 0.8, "Keeps a well open for quads",
         _casual("quads", 4, 2, misjudgement=90, misdrops=14)),
    Rung("apatite", 5, 1.0, "Quads, hold, and digging out",
         Style("quads", 3, 2, misjudgement=80, misdrops=10, sees_incoming=False)),
    Rung("feldspar", 6, 1.25, "Chains quads, and tries T-spins",
         Style("spins", 4, 2, misjudgement=60, misdrops=7, sees_incoming=False), _FAST_DROP),
    Rung("quartz", 7, 1.5, "T-spins, and cancels your attacks",
         Style("spins", 6, 3, misjudgement=40, misdrops=4), _FAST_DROP),
    Rung("topaz", 8, 1.9, "Back-to-backs, and safe under fire",
         Style("spins", 8, 4, misjudgement=25, misdrops=2), _FAST_DROP),
    Rung("sapphire", 9, 2.4, "Plans far ahead, and digs in combos",
         Style("spins", 12, 5, misjudgement=12), _FAST_DROP),
    Rung("diamond", 10, 3.0, "Our best, at three pieces a second",
         Style("champion", 28, 7, misjudgement=4, shortlist=400, is_expert=True), _FAST_DROP),
)  # fmt: skip
LADDER = {rung.key: rung for rung in _RUNGS}
