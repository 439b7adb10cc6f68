"""The figures shown beside a game, by its goal, and those shown after it."""

from collections.abc import Sequence

from prism_stack.app.gameplay.session import SPLIT_LINES
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.outputs.formatting import (
    clock_time,
    counted,
    lead_or_lag,
    pieces_a_second,
    race_time,
)
from prism_stack.app.outputs.frame import Readout
from prism_stack.app.outputs.page import Figure
from prism_stack.coach.tally import Tally
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.view import View
from prism_stack.storage.profile import Profile

_LARGE_FIGURE_ROWS = 8  # with a stack in these, pieces would land on it


class Scoreboard:
    """Measures a game against the best as it stood when the game began."""

    def __init__(self, setup: Setup, profile: Profile) -> None:
        self._setup = setup
        self._record = setup.records[0]
        self._best = self._record.best(profile)
        self._pace_at, self._pace = (-1, 0, False), ""
        self._best_splits = profile.best_time(self._record.name)
        self._best_note = f"Best {self._record.plain(self._best)}" if self._best else "No best yet"

    def readout(self, view: View, splits: Sequence[int]) -> Readout:
        setup, left = self._setup, view.remaining or 0
        # The pace is worked out anew only with each piece and second, so that it can be read.
        moment = view.pieces, view.ticks // TICKS_PER_SECOND, view.phase == "over"
        if moment != self._pace_at:
            self._pace_at, self._pace = moment, pieces_a_second(view.pieces, view.ticks)
        common = Readout(
            self._headline(view, splits),
            (lines_figure(setup, view.lines), Figure("Pieces", f"{view.pieces:,}")),
            0,
            "",
            setup.time(view.ticks),
            f"{self._pace} pieces/s",
        )
        goal = setup.goal
        has_room = not "".join(view.rows[:_LARGE_FIGURE_ROWS]).strip(EMPTY)
        if goal and goal.counts_time:
            return common._replace(
                progress=1 - left // TICKS_PER_SECOND / goal.size,
                progress_note=f"{race_time(left)} left",
                large=clock_time(left + TICKS_PER_SECOND - 1) if has_room else "",
            )
        if goal:
            return common._replace(
                progress=1 - left / goal.size,
                progress_note=f"{counted(left, goal.unit)} left",
                large=str(left) if has_room else "",
            )
        each = setup.rules.levels.lines_each
        to_go = f"{counted(each - view.lines % each, 'line')} to level {view.level + 1}"
        at_the_top = view.level == setup.rules.levels.top
        return common._replace(
            pair=(Figure("Level", str(view.level)), common.pair[0]),
            progress=1 if at_the_top else view.lines % each / each,
            progress_note="Top level" if at_the_top else to_go,
        )

    def _headline(self, view: View, splits: Sequence[int]) -> Figure:
        record, value = self._record, self._record.of(view)
        figure = Figure(record.label, record.plain(value), self._best_note)
        if not record.is_time and value > self._best > 0:
            return figure._replace(note="New best", tone="good")
        goal = self._setup.goal
        if goal and goal.unit == "line" and 0 < len(splits) <= len(self._best_splits):
            lag = splits[-1] - self._best_splits[len(splits) - 1]
            note = f"{lead_or_lag(lag)} at {len(splits) * SPLIT_LINES} lines"
            return figure._replace(note=note, tone="good" if lag <= 0 else "bad")
        return figure if self._best or view.phase != "over" else figure._replace(note="")


def lines_figure(setup: Setup, lines: int) -> Figure:
    """Classic credits the lines of the levels that were skipped, and then the figure says so."""
    has_credit = setup.rules.levels.credit(setup.level) > 0
    return Figure("Lines", f"{lines:,}", "With credit" if has_credit else "")


def finesse_figure(tally: Tally) -> Figure:
    return Figure("Finesse", "-" if tally.finesse is None else f"{tally.finesse:.0%}")


def technique_figures(tally: Tally, ticks: int) -> tuple[Figure, ...]:
    """How a game was played, whatever came of it."""
    finesse = [finesse_figure(tally)] if tally.has_finesse else []
    return (
        Figure("Pieces/s", pieces_a_second(tally.pieces, ticks)),
        Figure("Keys/piece", f"{tally.presses / max(tally.pieces, 1):.2f}"),
        Figure("Best combo", str(tally.longest_combo)),
        *finesse,
    )
