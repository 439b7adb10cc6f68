"""The goals that end a game: the `Goal` protocol, and Sprint, Ultra and Dig.

No other module asks which class a goal has. To add a goal, write a frozen class that follows the
protocol and list it in `GOAL_CLASSES`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal, Protocol

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.handling import TICKS_PER_SECOND

LARGEST_GOAL = 1_000_000

GoalStatus = Literal["playing", "won", "failed"]
GoalUnit = Literal["line", "second", "row"]
Aim = Literal["score", "lines", "dig"]  # each names a set of the bot's weights


@dataclass(slots=True)
class Progress:
    """The counts of a game so far, which a goal measures itself against."""

    lines: int  # lines cleared, without any that the start level credits
    ticks: int
    rubble_left: int  # rubble rows on the board and still to rise


class Goal(Protocol):
    """A condition that ends a game. It holds no state: the game passes in its `Progress`."""

    @property
    def kind(self) -> str:
        """The name under which replays store this goal. It must never change."""

    @property
    def size(self) -> int:
        """The number that the goal was made with, such as the 40 of `Sprint(40)`."""

    @property
    def unit(self) -> GoalUnit:
        """What `size` counts."""

    @property
    def counts_time(self) -> bool:
        """Whether this is a time limit, which is checked after every tick as well as every lock."""

    @property
    def rubble_rows(self) -> int:
        """How many rows of rubble rise from the floor over the whole game."""

    @property
    def aim(self) -> Aim:
        """What the bot should play for."""

    def remaining(self, progress: Progress) -> int:
        """Return how much is left: ticks if the goal counts time, and otherwise its units."""

    def status(self, progress: Progress) -> GoalStatus:
        """Tell whether the game goes on, has been won or has been failed."""


@dataclass(frozen=True, slots=True)
class Sprint:
    """The goal of clearing a number of lines."""

    lines: int = 40

    kind: ClassVar[str] = "sprint"
    unit: ClassVar[GoalUnit] = "line"
    counts_time: ClassVar[bool] = False
    rubble_rows: ClassVar[int] = 0
    aim: ClassVar[Aim] = "lines"

    def __post_init__(self) -> None:
        whole_number("lines", self.lines, 1, LARGEST_GOAL)

    @property
    def size(self) -> int:
        return self.lines

    def remaining(self, progress: Progress) -> int:
        return max(self.lines - progress.lines, 0)

    def status(self, progress: Progress) -> GoalStatus:
        return "playing" if self.remaining(progress) else "won"


@dataclass(frozen=True, slots=True)
class Ultra:
    """The goal of lasting a number of seconds, and scoring as much as possible in them."""

    seconds: int = 120

    kind: ClassVar[str] = "ultra"
    unit: ClassVar[GoalUnit] = "second"
    counts_time: ClassVar[bool] = True
    rubble_rows: ClassVar[int] = 0
    aim: ClassVar[Aim] = "score"

    def __post_init__(self) -> None:
        whole_number("seconds", self.seconds, 1, LARGEST_GOAL)

    @property
    def size(self) -> int:
        return self.seconds

    def remaining(self, progress: Progress) -> int:
        return self.seconds * TICKS_PER_SECOND - progress.ticks

    def status(self, progress: Progress) -> GoalStatus:
        return "playing" if self.remaining(progress) else "won"


@dataclass(frozen=True, slots=True)
class Dig:
    """The goal of clearing a number of rubble rows, which rise from below as room is made."""

    rows: int = 18

    kind: ClassVar[str] = "dig"
    unit: ClassVar[GoalUnit] = "row"
    counts_time: ClassVar[bool] = False
    aim: ClassVar[Aim] = "dig"

    def __post_init__(self) -> None:
        whole_number("rows", self.rows, 1, LARGEST_GOAL)

    @property
    def size(self) -> int:
        return self.rows

    @property
    def rubble_rows(self) -> int:
        return self.rows

    def remaining(self, progress: Progress) -> int:
        return progress.rubble_left

    def status(self, progress: Progress) -> GoalStatus:
        return "playing" if self.remaining(progress) else "won"


# Every goal class by its stored kind. Calling one with a size makes the goal.
GOAL_CLASSES: dict[str, Callable[[int], Goal]] = {
    Sprint.kind: Sprint,
    Ultra.kind: Ultra,
    Dig.kind: Dig,
}


def is_goal(value: object) -> bool:
    """Tell whether a value is an instance of a listed goal class, or of a subclass of one."""
    return any(base in GOAL_CLASSES.values() for base in type(value).__mro__)
