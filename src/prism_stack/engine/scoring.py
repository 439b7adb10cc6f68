"""Scoring: the points for a lock, with its combo and back-to-back bonuses."""

from typing import NamedTuple

from prism_stack.engine.events import Spin
from prism_stack.engine.rules import Scoring


class Streak(NamedTuple):
    """The combo and back-to-back state that one lock passes on to the next."""

    combo: int = -1  # -1 if the last lock cleared nothing, and 0 after the first clear of a run
    back_to_back: bool = False  # whether the last clear was a quad or a T-spin


class LockScore(NamedTuple):
    """The points for a lock, whether they include the back-to-back bonus, and the new streak."""

    points: int
    back_to_back: bool
    streak: Streak


def score_lock(scoring: Scoring, rows: int, spin: Spin, level: int, before: Streak) -> LockScore:
    """Score a lock that filled `rows` rows, at the level that held before it."""
    table = {"none": scoring.plain, "mini": scoring.mini_spin, "full": scoring.full_spin}[spin]
    # Only a start board that came with full rows can pass the end of a table.
    base = table[min(rows, len(table) - 1)]
    if not scoring.times_level:
        level = 1
    if not rows:
        return LockScore(base * level, False, Streak(back_to_back=before.back_to_back))
    after = Streak(
        combo=before.combo + 1 if scoring.combo else 0,
        back_to_back=scoring.back_to_back_percent > 100 and (rows >= 4 or spin != "none"),
    )
    back_to_back = before.back_to_back and after.back_to_back
    if back_to_back:
        base = base * scoring.back_to_back_percent // 100
    return LockScore((base + scoring.combo * after.combo) * level, back_to_back, after)
