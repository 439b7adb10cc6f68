"""How a game's score, lines or rows dug grew over time, for the chart against the best game."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from prism_stack.app.gameplay.progress_log import Totals
from prism_stack.app.gameplay.session import SPLIT_LINES, Session
from prism_stack.app.gameplay.setup import Setup
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.storage.profile import Profile
from prism_stack.storage.settings_file import CURVE_POINTS, StoredCurve

_STEPS = CURVE_POINTS - 1
_RACE_LABELS = {"line": "Lines", "row": "Rows dug", "second": "Seconds"}


class ProgressCurve(NamedTuple):
    """A game's length, and its figure at 33 evenly spaced times from 0 to that length."""

    ticks: int
    values: tuple[int, ...]


class _Checkpoint(NamedTuple):
    """A figure that a game is known to have had at a tick."""

    tick: int
    value: int


def progress_label(setup: Setup) -> str:
    """Name the figure that a setup's curves follow."""
    record = setup.main_record
    if record.is_time and setup.goal:
        return _RACE_LABELS[setup.goal.unit]
    return "Lines" if record.quantity == "lines" else record.label


def progress_curve(setup: Setup, session: Session) -> ProgressCurve:
    """Return the curve of a session's game, from its very start until now."""
    now = Totals.of(session.game.view())
    earlier = [session.progress.at(now.ticks * step // _STEPS) for step in range(_STEPS)]
    return ProgressCurve(now.ticks, tuple(_figure(setup, totals) for totals in (*earlier, now)))


def best_curve(setup: Setup, profile: Profile) -> ProgressCurve | None:
    """Return the curve of the game that set the setup's first record.

    A record without a stored curve gets an estimate if its game's length is known.
    """
    record, goal = setup.main_record, setup.goal
    best = record.best(profile)
    if not best:
        return None
    if stored := profile.curve(record.name):
        return ProgressCurve(stored.ticks, stored.values)
    if goal and record.is_time:
        # Splits count lines, which tell nothing of the rows dug.
        splits = profile.best_time(record.name)[:-1] if goal.unit == "line" else ()
        passed = [
            _Checkpoint(tick, min(number * SPLIT_LINES, goal.size))
            for number, tick in enumerate(sorted(splits), 1)
            if tick < best
        ]
        return _straight_through([*passed, _Checkpoint(best, goal.size)])
    if goal and goal.counts_time:
        return _straight_through([_Checkpoint(goal.size * TICKS_PER_SECOND, best)])
    return None


def store_best_curve(setup: Setup, profile: Profile, curve: ProgressCurve) -> None:
    """Keep the curve of a game that has set the setup's first record.

    Call this after the record has been offered. The curve of any other game is ignored.
    """
    record = setup.main_record
    is_lost_race = record.is_time and curve.values[-1] < setup.goal_size
    if not is_lost_race:
        profile.offer_curve(record.name, StoredCurve(curve.ticks, curve.values))


def _figure(setup: Setup, totals: Totals) -> int:
    record = setup.main_record
    return setup.goal_size - totals.remaining if record.is_time else record.value_of(totals)


def _straight_through(checkpoints: Sequence[_Checkpoint]) -> ProgressCurve:
    """Return the curve that runs straight from 0 through each checkpoint, and ends at the last."""
    ticks = checkpoints[-1].tick
    values = [0]
    for start, end in pairwise([_Checkpoint(0, 0), *checkpoints]):
        while len(values) <= _STEPS and (tick := ticks * len(values) / _STEPS) <= end.tick:
            share = (tick - start.tick) / (end.tick - start.tick)
            values.append(round(start.value + share * (end.value - start.value)))
    return ProgressCurve(ticks, tuple(values))
