"""The parts from which a rule set is put together. The engine reads these, never the id."""

from dataclasses import dataclass, field, replace

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.chance import Dealer
from prism_stack.engine.events import Cell
from prism_stack.engine.handling import Handling
from prism_stack.engine.pieces import Shape


@dataclass(frozen=True, slots=True, kw_only=True)
class Well:
    """The board's size, and where the origin of a new piece appears."""

    width: int
    height: int
    hidden: int
    spawn: Cell
    widths: range | None = None  # the other sizes on offer, if any
    heights: range | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Locking:
    """How long a piece may rest, and how often moving it on the ground starts that time again."""

    delay_ticks: int
    resets: int | None  # None for no limit


@dataclass(frozen=True, slots=True, kw_only=True)
class Levels:
    """The start levels on offer, the lines that earn the next one, and the last, if there is one.

    Where `credited`, a game starts with the lines that would have earned its level.
    """

    starts: range
    lines_each: int
    top: int | None = None
    credited: bool = False

    def credit(self, start: int) -> int:
        return start * self.lines_each if self.credited else 0

    def reached(self, start: int, lines: int) -> int:
        level = start + (lines - self.credit(start)) // self.lines_each
        return level if self.top is None else min(level, self.top)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scoring:
    """Base points, indexed by the rows cleared, and bonuses. What pays nothing does not exist."""

    plain: tuple[int, ...]
    times_level: bool = False
    full_spin: tuple[int, ...] = ()
    mini_spin: tuple[int, ...] = ()
    back_to_back_percent: int = 100
    combo: int = 0
    soft_drop: int = 0
    hard_drop: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A rule set. Its id is permanent: changing any rule means a new id."""

    id: str
    well: Well
    shapes: tuple[Shape, ...] = field(repr=False)
    dealer: Dealer = field(repr=False)
    previews: int
    has_hold: bool
    has_ghost: bool
    handling: Handling
    # (rows, ticks) from the lowest level up, as exact fractions; the last holds from there on.
    # No ticks at all puts the piece on the stack at once.
    gravity: tuple[tuple[int, int], ...] = field(repr=False)
    # Without this, gravity keeps a steady beat, and only a beat that is blocked locks a piece.
    locking: Locking | None
    clear_ticks: tuple[int, ...]  # indexed by the rows cleared
    levels: Levels
    scoring: Scoring
    hidden_lock_ends: bool  # whether locking a piece wholly in hidden rows loses the game

    def resized(self, width: int, height: int) -> "Rules":
        """Return these rules on another board. A size not on offer raises `ValueError`."""
        well = self.well
        if not (well.widths and well.heights):
            raise ValueError(f"{self.id} is played at one width and height only")
        whole_number("width", width, well.widths[0], well.widths[-1])
        whole_number("height", height, well.heights[0], well.heights[-1])
        spawn = well.spawn[0] + width // 2 - well.width // 2, well.spawn[1]
        return replace(self, well=replace(well, width=width, height=height, spawn=spawn))

    @property
    def has_half_turns(self) -> bool:
        return any(turn.quarters == 2 for turn in self.shapes[0].turns)

    def gravity_at(self, level: int) -> tuple[int, int]:
        return self.gravity[min(level - self.levels.starts[0], len(self.gravity) - 1)]
