"""The modes on the title screen: what each plays, shows and keeps as a record."""

from collections.abc import Callable
from typing import NamedTuple

from prism_stack.app.frame import Readout
from prism_stack.app.page import Figure
from prism_stack.app.wording import clock_time, counted, pieces_a_second
from prism_stack.engine.rules import Rules
from prism_stack.engine.rulesets import MARATHON
from prism_stack.engine.view import View


class Record(NamedTuple):
    """A figure of a finished game whose best value is kept under `name`."""

    name: str
    label: str
    of: Callable[[View], int]


class Mode(NamedTuple):
    key: str
    name: str
    tagline: str
    icon: str
    rules: Rules
    records: tuple[Record, ...]  # the first is the one that the title screen shows

    def readout(self, view: View, best: int) -> Readout:
        each = self.rules.levels.lines_each
        done = view.lines % each
        note = "New best" if view.score > best > 0 else f"Best {best:,}" if best else "No best yet"
        return Readout(
            Figure("Score", f"{view.score:,}", note, "good" if view.score > best > 0 else "plain"),
            (Figure("Level", str(view.level)), Figure("Lines", f"{view.lines:,}")),
            done / each,
            f"{counted(each - done, 'line')} to level {view.level + 1}",
            clock_time(view.ticks),
            f"{pieces_a_second(view.pieces, view.ticks)} pieces/s",
        )


MODES = {
    mode.key: mode
    for mode in (
        Mode(
            "marathon",
            "Marathon",
            "Climb the levels for score",
            "T",
            MARATHON,
            (
                Record("high_score", "Score", lambda view: view.score),
                Record("best_lines", "Lines", lambda view: view.lines),
            ),
        ),
    )
}
