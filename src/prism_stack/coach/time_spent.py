"""Where the time of a race went: the slowest placements, and the wasted presses by piece."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from prism_stack.coach.turns import Turn

_SLOWEST_LISTED = 5


class FinesseFaults(NamedTuple):
    """The pieces of one kind that took more presses than they needed."""

    pieces: int
    extra_presses: int
    worst: Turn


def slowest_turns(turns: Sequence[Turn]) -> list[Turn]:
    return nlargest(_SLOWEST_LISTED, turns, key=lambda turn: turn.ticks)


def usual_ticks(turns: Sequence[Turn]) -> int:
    """Return the median time for a piece."""
    return sorted(turn.ticks for turn in turns)[len(turns) // 2]


def finesse_faults(turns: Sequence[Turn]) -> list[FinesseFaults]:
    """Return the faults of each kind of piece that has any, the most wasteful first."""
    faulty = [turn for turn in turns if turn.extra_presses]
    by_kind = []
    for kind, count in Counter(turn.lock.kind for turn in faulty).items():
        own = [turn for turn in faulty if turn.lock.kind == kind]
        worst = max(own, key=lambda turn: turn.extra_presses)
        by_kind.append(FinesseFaults(count, sum(turn.extra_presses for turn in own), worst))
    return sorted(by_kind, key=lambda faults: -faults.extra_presses)
