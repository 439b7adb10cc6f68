"""The modes on the title screen: what each plays, shows and keeps as a record."""

from collections.abc import Callable
from typing import NamedTuple

from prism_stack.app.frame import Look, Readout
from prism_stack.app.page import Figure
from prism_stack.app.wording import clock_time, counted, pieces_a_second
from prism_stack.engine.rules import TICKS_PER_SECOND, Rules
from prism_stack.engine.rulesets import CLASSIC, MARATHON, POCKET
from prism_stack.engine.view import View


class Record(NamedTuple):
    """A figure of a finished game whose best value is kept under `name`."""

    name: str
    label: str
    of: Callable[[View], int]
    show: Callable[[int], str] = "{:,}".format


class Mode(NamedTuple):
    key: str
    name: str
    tagline: str
    icon: str
    rules: Rules
    records: Callable[["Setup"], tuple[Record, ...]]  # the first is the mode's own figure
    look: Look = "prism"
    has_menu: bool = False
    has_title_card: bool = False


class Setup(NamedTuple):
    """A mode with the player's choices made."""

    mode: Mode
    rules: Rules
    level: int

    @staticmethod
    def asked(mode: Mode, level: int | None, size: tuple[int, int] | None) -> "Setup":
        """Take those of the choices that this mode offers."""
        rules, starts = mode.rules, mode.rules.levels.starts
        if size and rules.well.widths:
            rules = rules.resized(*size)
        return Setup(mode, rules, level if level is not None and level in starts else starts[0])

    @property
    def records(self) -> tuple[Record, ...]:
        return self.mode.records(self)

    def readout(self, view: View, best: int) -> Readout:
        record, levels = self.records[0], self.rules.levels
        value = record.of(view)
        headline = Figure(record.label, f"{value:,}", f"Best {best:,}" if best else "No best yet")
        if value > best and (best or view.phase == "over"):
            headline = headline._replace(note="New best", tone="good")
        done = view.lines % levels.lines_each
        to_go = f"{counted(levels.lines_each - done, 'line')} to level {view.level + 1}"
        whole_seconds = view.ticks - view.ticks % TICKS_PER_SECOND  # so that the pace holds still
        at_the_top = view.level == levels.top
        return Readout(
            headline,
            (Figure("Level", str(view.level)), Figure("Lines", f"{view.lines:,}")),
            1 if at_the_top else done / levels.lines_each,
            "Top level" if at_the_top else to_go,
            clock_time(view.ticks),
            f"{pieces_a_second(view.pieces, whole_seconds)} pieces/s",
        )


def _score(name: str) -> Record:
    return Record(name, "Score", lambda view: view.score)


def _lines_cleared(setup: Setup) -> tuple[Record]:
    well, credit = setup.rules.well, setup.rules.levels.credit(setup.level)
    name = f"{setup.mode.key}/{well.width}x{well.height}"
    return (Record(name, "Lines cleared", lambda view: view.lines - credit, _lines),)


def _lines(number: int) -> str:
    return counted(number, "line")


_MODES = (
    Mode(
        "marathon",
        "Marathon",
        "Climb the levels for score",
        "T",
        MARATHON,
        lambda _: (_score("high_score"), Record("best_lines", "Lines", lambda view: view.lines)),
    ),
    Mode(
        "classic",
        "Classic",
        "No hold, no ghost, no mercy",
        "Z",
        CLASSIC,
        _lines_cleared,
        look="classic",
        has_menu=True,
    ),
    Mode(
        "pocket",
        "Pocket",
        "Four tones and a pad",
        "O",
        POCKET,
        lambda _: (_score("pocket"),),
        look="pocket",
        has_menu=True,
        has_title_card=True,
    ),
)
MODES = {mode.key: mode for mode in _MODES}
