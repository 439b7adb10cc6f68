"""Moves and boards as the Tetris Bot Protocol writes them, with y growing upward from the floor."""

from dataclasses import dataclass
from typing import Annotated, Self, get_args

from prism_stack.engine.events import Spin
from prism_stack.engine.pieces import KINDS, Cells, in_reading_order
from prism_stack.schema.constraints import Between, OneOf

WIDTH, HEIGHT = 10, 40
GARBAGE = "G"

_ORIENTATIONS = ("north", "east", "south", "west")
# Each piece's cells around its centre, when it faces north.
_NORTH_OFFSETS = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
    "J": ((-1, 0), (0, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((-1, 1), (0, 1), (0, 0), (1, 0)),
}

Kind = Annotated[str, OneOf(tuple(KINDS))]


@dataclass(frozen=True)
class Location:
    """A piece, by its centre."""

    type: Kind
    orientation: Annotated[str, OneOf(_ORIENTATIONS)]
    x: Annotated[int, Between(0, WIDTH - 1)]
    y: Annotated[int, Between(0, HEIGHT - 1)]

    @classmethod
    def of(cls, kind: str, orientation: int, cells: Cells, well_height: int) -> Self:
        """Return the location of a piece that covers these cells of one of our wells."""
        name = _ORIENTATIONS[orientation]
        (x, y), (corner_x, corner_y) = cells[0], cls(kind, name, 0, 0).cells(well_height)[0]
        return cls(kind, name, x - corner_x, corner_y - y)

    def cells(self, well_height: int) -> Cells:
        """Return the cells that it covers in one of our wells, where y grows downward."""
        offsets: Cells = _NORTH_OFFSETS[self.type]
        for _ in range(_ORIENTATIONS.index(self.orientation)):
            offsets = tuple((dy, -dx) for dx, dy in offsets)
        floor = well_height - 1
        return in_reading_order(tuple((self.x + dx, floor - self.y - dy) for dx, dy in offsets))


@dataclass(frozen=True)
class Move:
    location: Location
    spin: Annotated[str, OneOf(get_args(Spin))] = "none"
