"""The events that a game reports. Sound, effects and statistics each read them in their own way."""

from dataclasses import dataclass
from typing import Literal

Cell = tuple[int, int]
Spin = Literal["none", "mini", "full"]


@dataclass(frozen=True, slots=True)
class Moved:
    """The piece went one column sideways: -1 is left, 1 is right."""

    direction: int


@dataclass(frozen=True, slots=True)
class Turned:
    """The piece turned by this many clockwise quarters."""

    quarters: int


@dataclass(frozen=True, slots=True)
class Held:
    """A piece of this kind went into the hold slot."""

    kind: str


@dataclass(frozen=True, slots=True)
class SoftDropped:
    """The player moved the piece down by this many rows."""

    rows: int


@dataclass(frozen=True, slots=True)
class HardDropped:
    """The piece was hard dropped by this many rows, to `cells`."""

    kind: str
    cells: tuple[Cell, ...]
    rows: int


@dataclass(frozen=True, slots=True)
class Locked:
    """The piece became part of the stack."""

    kind: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Cleared:
    """The piece that just locked filled some rows, or was a T-spin, which may fill none.

    `rows` holds each full row's y before the stack settles, and `letters` what stood in it.
    `combo` is 0 for the first of several clearing locks in a row. `perfect` is true if the clear
    empties the board.
    """

    rows: tuple[int, ...]
    letters: tuple[str, ...]
    spin: Spin
    points: int
    back_to_back: bool
    combo: int
    perfect: bool = False


@dataclass(frozen=True, slots=True)
class Attacked:
    """In Versus, a clear attacked with `rows`, of which `sent` were left after cancelling."""

    rows: int
    sent: int


@dataclass(frozen=True, slots=True)
class GarbageRose:
    """In Versus, this many rows of garbage rose from the floor."""

    rows: int


@dataclass(frozen=True, slots=True)
class Levelled:
    """The game reached this level."""

    level: int


@dataclass(frozen=True, slots=True)
class Ended:
    """The game is over. `finished` is true if its goal was met, and false if it was lost."""

    finished: bool


Event = (
    Moved
    | Turned
    | Held
    | SoftDropped
    | HardDropped
    | Locked
    | Cleared
    | Attacked
    | GarbageRose
    | Levelled
    | Ended
)
