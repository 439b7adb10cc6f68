"""Scoring: the points for a lock, with its combo and back-to-back bonuses."""

from typing import NamedTuple

from prism_stack.engine.events import Spin
from prism_stack.engine.rules import Scoring


class Streak(NamedTuple):
    """The counts that one lock passes on to the next, even where they earn no points."""

    combo: int = 0  # locks in a row that have cleared rows
    back_to_back: int = 0  # quads and T-spin clears since the last clear of another kind


class LockScore(NamedTuple):
    """The points for a lock, the bonuses that they include, and the new streak."""

    points: int
    back_to_back: bool
    combo: int  # how many times the combo bonus was paid
    streak: Streak


def score_lock(scoring: Scoring, rows: int, spin: Spin, level: int, before: Streak) -> LockScore:
    """Score a lock that filled `rows` rows, at the level that held before it."""
    table = {"none": scoring.plain, "mini": scoring.mini_spin, "full": scoring.full_spin}[spin]
    # Only a start board that came with full rows can pass the end of a table.
    base = table[min(rows, len(table) - 1)]
    if not scoring.times_level:
        level = 1
    if not rows:
        return LockScore(base * level, False, 0, Streak(back_to_back=before.back_to_back))
    extends_chain = rows >= 4 or spin != "none"
    after = Streak(before.combo + 1, before.back_to_back + 1 if extends_chain else 0)
    back_to_back = scoring.pays_back_to_back and after.back_to_back > 1
    if back_to_back:
        base = base * scoring.back_to_back_percent // 100
    combo = before.combo if scoring.combo else 0
    return LockScore((base + scoring.combo * combo) * level, back_to_back, combo, after)
