"""The figures that are shown beside a game and after it."""

from collections.abc import Sequence

from prism_stack.app.gameplay import explanations
from prism_stack.app.gameplay.session import SPLIT_LINES
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.outputs.formatting import (
    clock_time,
    lead_or_lag,
    pieces_a_second,
    race_time,
)
from prism_stack.app.outputs.frame import Readout
from prism_stack.app.outputs.page import Figure
from prism_stack.coach.sentences import counted
from prism_stack.coach.stats import GameStats
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.view import View
from prism_stack.storage.profile import Profile

_LARGE_FIGURE_ROWS = 8  # the large figure is hidden once the stack reaches these top rows


class Scoreboard:
    """Makes the figures beside the well, and compares them with the best from before the game."""

    def __init__(self, setup: Setup, profile: Profile) -> None:
        self._setup = setup
        self._record = setup.main_record
        self._best = self._record.best(profile)
        self._pace_key, self._pace = (-1, 0, False), ""
        self._best_splits = profile.best_time(self._record.name)
        self._best_note = f"Best {self._record.format(self._best)}" if self._best else "No best yet"

    def readout(self, view: View, splits: Sequence[int]) -> Readout:
        setup, left = self._setup, view.remaining or 0
        # The pace is worked out anew only with each piece and second, so that it can be read.
        pace_key = view.pieces, view.ticks // TICKS_PER_SECOND, view.phase == "over"
        if pace_key != self._pace_key:
            self._pace_key, self._pace = pace_key, pieces_a_second(view.pieces, view.ticks)
        readout = Readout(
            self._headline(view, splits),
            (lines_figure(setup, view.lines), Figure("Pieces", f"{view.pieces:,}")),
            0,
            "",
            setup.time(view.ticks),
            self._pace,
            to_best=self._share_of_best(view),
        )
        goal = setup.goal
        has_room = not "".join(view.rows[:_LARGE_FIGURE_ROWS]).strip(EMPTY)
        if goal and goal.counts_time:
            return readout._replace(
                progress=1 - left // TICKS_PER_SECOND / goal.size,
                progress_note=f"{race_time(left)} left",
                large=clock_time(left + TICKS_PER_SECOND - 1) if has_room else "",
            )
        if goal:
            return readout._replace(
                progress=1 - left / goal.size,
                progress_note=f"{counted(left, goal.unit)} left",
                large=str(left) if has_room else "",
            )
        lines_per_level = setup.rules.levels.lines_each
        lines_left = lines_per_level - view.lines % lines_per_level
        to_go = f"{counted(lines_left, 'line')} to level {view.level + 1}"
        at_the_top = view.level == setup.rules.levels.top
        return readout._replace(
            pair=(Figure("Level", str(view.level)), readout.pair[0]),
            progress=1 if at_the_top else view.lines % lines_per_level / lines_per_level,
            progress_note="Top level" if at_the_top else to_go,
            progress_steps=lines_per_level,
        )

    def _share_of_best(self, view: View) -> float | None:
        if self._record.is_time or not self._best:
            return None
        return min(round(self._record.value_of(view) / self._best, 2), 1)

    def _headline(self, view: View, splits: Sequence[int]) -> Figure:
        record, value = self._record, self._record.value_of(view)
        figure = record.figure(view)._replace(note=self._best_note)
        if not record.is_time and value > self._best > 0:
            return figure._replace(note="New best", tone="good")
        goal = self._setup.goal
        if goal and goal.unit == "line" and 0 < len(splits) <= len(self._best_splits):
            lag = splits[-1] - self._best_splits[len(splits) - 1]
            note = f"{lead_or_lag(lag)} at {len(splits) * SPLIT_LINES} lines"
            return figure._replace(note=note, tone="good" if lag <= 0 else "bad")
        return figure if self._best or view.phase != "over" else figure._replace(note="")


def lines_figure(setup: Setup, lines: int) -> Figure:
    """Return the line count. Classic credits lines for skipped levels, and a note then says so."""
    has_credit = setup.rules.levels.credit(setup.level) > 0
    return Figure("Lines", f"{lines:,}", "With credit" if has_credit else "", quantity="lines")


def finesse_figure(stats: GameStats) -> Figure:
    return Figure(
        "Finesse",
        "-" if stats.finesse is None else f"{stats.finesse:.0%}",
        explanation=explanations.FINESSE,
    )


def technique_figures(stats: GameStats, ticks: int) -> tuple[Figure, ...]:
    """Return the figures that tell how well the keys were used, whatever the result."""
    finesse = [finesse_figure(stats)] if stats.has_finesse else []
    return (
        Figure("Pieces/s", pieces_a_second(stats.pieces, ticks), explanation=explanations.PACE),
        Figure(
            "Keys/piece",
            f"{stats.presses / max(stats.pieces, 1):.2f}",
            explanation=explanations.KEYS,
        ),
        *finesse,
    )
