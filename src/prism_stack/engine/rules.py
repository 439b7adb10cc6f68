"""The parts from which a rule set is put together. The engine reads these, never the id."""

from dataclasses import dataclass, field

from prism_stack.engine.chance import Dealer
from prism_stack.engine.events import Cell
from prism_stack.engine.pieces import Shape

TICKS_PER_SECOND = 120


@dataclass(frozen=True, slots=True, kw_only=True)
class Well:
    """The board's size, and where the origin of a new piece appears."""

    width: int
    height: int
    hidden: int
    spawn: Cell


@dataclass(frozen=True, slots=True, kw_only=True)
class Timing:
    """How a held button repeats."""

    repeat_delay_ticks: int
    repeat_interval_ticks: int
    soft_drop_interval_ticks: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Locking:
    """How long a piece may rest, and how often moving it starts that time again."""

    delay_ticks: int
    resets: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Levels:
    """The start levels on offer, and the lines that earn the next one."""

    starts: range
    lines_each: int

    def reached(self, start: int, lines: int) -> int:
        return start + lines // self.lines_each


@dataclass(frozen=True, slots=True, kw_only=True)
class Scoring:
    """Base points, indexed by the rows cleared, and the points for a row dropped."""

    plain: tuple[int, ...]
    full_spin: tuple[int, ...]
    mini_spin: tuple[int, ...]
    back_to_back_percent: int
    combo: int
    soft_drop: int
    hard_drop: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A rule set. Its id is permanent: changing any rule means a new id."""

    id: str
    well: Well
    shapes: tuple[Shape, ...] = field(repr=False)
    dealer: Dealer = field(repr=False)
    previews: int
    timing: Timing
    # (rows, ticks) from the lowest level up, as exact fractions; the last holds from there on.
    gravity: tuple[tuple[int, int], ...] = field(repr=False)
    locking: Locking
    clear_ticks: tuple[int, ...]  # indexed by the rows cleared
    levels: Levels
    scoring: Scoring

    def gravity_at(self, level: int) -> tuple[int, int]:
        return self.gravity[min(level - self.levels.starts[0], len(self.gravity) - 1)]
