"""Ways for a game to be won, and the rubble that one of them supplies."""

from dataclasses import dataclass
from typing import NamedTuple

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.chance import below
from prism_stack.engine.pieces import EMPTY, RUBBLE
from prism_stack.engine.rules import Well

LARGEST_GOAL = 1_000_000
_RUBBLE_ON_SHOW = 9
_RUBBLE_STREAM = 0xD16  # holes have chance of their own, so that a seed deals as it always does


@dataclass(frozen=True, slots=True)
class Sprint:
    """Clear this many lines."""

    lines: int = 40

    def __post_init__(self) -> None:
        whole_number("lines", self.lines, 1, LARGEST_GOAL)


@dataclass(frozen=True, slots=True)
class Ultra:
    """Last this many seconds."""

    seconds: int = 120

    def __post_init__(self) -> None:
        whole_number("seconds", self.seconds, 1, LARGEST_GOAL)


@dataclass(frozen=True, slots=True)
class Dig:
    """Clear this many rows of rubble, which rise from below as room is made."""

    rows: int = 18

    def __post_init__(self) -> None:
        whole_number("rows", self.rows, 1, LARGEST_GOAL)


Goal = Sprint | Ultra | Dig


class Rubble(NamedTuple):
    """How many rubble rows lie on the floor, how many are still to come, and the last hole."""

    shown: int = 0
    waiting: int = 0
    chance: int = 0
    hole: int = -1

    @staticmethod
    def of(goal: Goal | None, seed: int) -> "Rubble":
        return Rubble(0, goal.rows, seed ^ _RUBBLE_STREAM) if isinstance(goal, Dig) else Rubble()

    def refilled(self, well: Well) -> tuple[tuple[str, ...], "Rubble"]:
        """Return the rows that rise now, top first, and the rubble with them."""
        count = min(min(_RUBBLE_ON_SHOW, well.height // 2) - self.shown, self.waiting)
        chance, hole, rows = self.chance, self.hole, []
        for _ in range(count):
            step, chance = below(well.width - (hole >= 0), chance)
            hole = (hole + 1 + step) % well.width
            rows.append(RUBBLE * hole + EMPTY + RUBBLE * (well.width - 1 - hole))
        return tuple(rows), Rubble(self.shown + count, self.waiting - count, chance, hole)


def size_of(goal: Goal | None) -> int:
    """Return a goal's lines, seconds or rows, or 0 for no goal."""
    match goal:
        case Sprint(size) | Ultra(size) | Dig(size):
            return size
    return 0
