"""The `Rules` class and its parts. The engine reads these fields, never a rule set's id."""

from dataclasses import dataclass, field, replace

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.events import Cell
from prism_stack.engine.handling import Handling
from prism_stack.engine.pieces import Shape
from prism_stack.engine.rng import Randomizer


@dataclass(frozen=True, slots=True, kw_only=True)
class Well:
    """The board's size, and where the origin of a new piece appears."""

    width: int
    height: int
    hidden: int
    spawn: Cell
    widths: range | None = None  # the other sizes on offer, if any
    heights: range | None = None


@dataclass(frozen=True, slots=True)
class Gravity:
    """A falling speed as an exact fraction: `rows` rows in `ticks` ticks.

    With 0 ticks, gravity is instant (20G), and a piece is on the stack as soon as it appears.
    """

    rows: int
    ticks: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Locking:
    """The lock delay, and how many times a move or rotation on the ground may reset it."""

    delay_ticks: int
    resets: int | None  # None for no limit


@dataclass(frozen=True, slots=True, kw_only=True)
class Levels:
    """The level progression: the start levels, the lines for each level, and any top level.

    If `credited` is true, a game starts with the lines that would have earned its level.
    With `ticks_each`, time raises the level and lines do not.
    """

    starts: range
    lines_each: int
    top: int | None = None
    credited: bool = False
    ticks_each: int | None = None

    def credit(self, start: int) -> int:
        """Return the line count with which a game at this start level begins."""
        return start * self.lines_each if self.credited else 0

    def reached(self, start: int, lines: int, ticks: int = 0) -> int:
        """Return the level of a game that began at `start`, and has these lines and ticks."""
        if self.ticks_each:
            level = start + ticks // self.ticks_each
        else:
            level = start + (lines - self.credit(start)) // self.lines_each
        return level if self.top is None else min(level, self.top)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scoring:
    """The score tables, which are indexed by the rows cleared, and the bonuses.

    A bonus that is left at its default is switched off: with no `full_spin` table there are no
    T-spins, and events report no combo or back-to-back that is worth no points.
    """

    plain: tuple[int, ...]
    times_level: bool = False
    full_spin: tuple[int, ...] = ()
    mini_spin: tuple[int, ...] = ()
    back_to_back_percent: int = 100
    combo: int = 0
    soft_drop: int = 0
    hard_drop: int = 0

    @property
    def has_spins(self) -> bool:
        return bool(self.full_spin)

    @property
    def pays_back_to_back(self) -> bool:
        return self.back_to_back_percent > 100


@dataclass(frozen=True, slots=True, kw_only=True)
class GarbageRules:
    """The rows that a clear attacks with, and how received rows rise.

    The first three tables are indexed by the rows cleared, and `combo` by the clears before this
    one in its run. The last figure of a table repeats.
    """

    plain: tuple[int, ...]
    full_spin: tuple[int, ...]
    mini_spin: tuple[int, ...]
    combo: tuple[int, ...]
    back_to_back: int
    perfect_clear: int
    delay_ticks: int  # from when rows are received until they are ready
    most_per_lock: int  # the rows that may rise at once


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A rule set. Its id is permanent: changing any rule means a new id."""

    id: str
    well: Well
    shapes: tuple[Shape, ...] = field(repr=False)
    randomizer: Randomizer = field(repr=False)
    previews: int
    has_hold: bool
    has_ghost: bool
    handling: Handling
    # One for each level, from the lowest up. The last also serves every higher level.
    gravity: tuple[Gravity, ...] = field(repr=False)
    # With None there is no lock delay: a piece locks when gravity next fails to move it down.
    locking: Locking | None
    clear_ticks: tuple[int, ...]  # indexed by the rows cleared
    levels: Levels
    scoring: Scoring
    hidden_lock_ends: bool  # whether locking a piece wholly in hidden rows loses the game
    garbage: GarbageRules | None = None

    def resized(self, width: int, height: int) -> "Rules":
        """Return these rules on another board. A size not on offer raises `ValueError`."""
        well = self.well
        if not (well.widths and well.heights):
            raise ValueError(f"{self.id} is played at one width and height only")
        whole_number("width", width, well.widths[0], well.widths[-1])
        whole_number("height", height, well.heights[0], well.heights[-1])
        spawn_x, spawn_y = well.spawn
        spawn = spawn_x + width // 2 - well.width // 2, spawn_y
        return replace(self, well=replace(well, width=width, height=height, spawn=spawn))

    @property
    def has_half_turns(self) -> bool:
        """Whether pieces can rotate by 180 degrees."""
        return any(rotation.quarters == 2 for rotation in self.shapes[0].rotations)

    def gravity_at(self, level: int) -> Gravity:
        """Return the falling speed at a level."""
        return self.gravity[min(level - self.levels.starts[0], len(self.gravity) - 1)]
