"""What a lock is worth."""

from typing import NamedTuple

from prism_stack.engine.events import Spin
from prism_stack.engine.rules import Scoring


class Streak(NamedTuple):
    """What earlier locks pass on: the number of the last clear in a combo, and an open chain."""

    combo: int = -1
    chain: bool = False


class Award(NamedTuple):
    points: int
    back_to_back: bool
    streak: Streak


def award(scoring: Scoring, rows: int, spin: Spin, level: int, before: Streak) -> Award:
    """Pay for a lock that filled `rows` rows, at the level that held before it."""
    table = {"none": scoring.plain, "mini": scoring.mini_spin, "full": scoring.full_spin}[spin]
    # Only a start board that came with full rows can pass the end of a table.
    base = table[min(rows, len(table) - 1)]
    if not scoring.times_level:
        level = 1
    if not rows:
        return Award(base * level, False, Streak(chain=before.chain))
    after = Streak(
        combo=before.combo + 1 if scoring.combo else 0,
        chain=scoring.back_to_back_percent > 100 and (rows >= 4 or spin != "none"),
    )
    back_to_back = before.chain and after.chain
    if back_to_back:
        base = base * scoring.back_to_back_percent // 100
    return Award((base + scoring.combo * after.combo) * level, back_to_back, after)
