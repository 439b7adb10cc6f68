"""A board as one integer, so that testing whether a piece fits is a single `&`.

Bit numbers, called places, grow to the right and then downward. Walls, floor and ceiling are
set bits, as thick as the longest kick, so no test needs to look at a bound.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from prism_stack.engine.events import Cell, Spin
from prism_stack.engine.pieces import EMPTY, Cells, Shape
from prism_stack.engine.rules import Well

_WALL = 3
_LID = 5
_T_CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))  # clockwise, so that a pair flanks each point


class Grid:
    """The bit masks of one size of well and one set of shapes."""

    def __init__(self, well: Well, shapes: tuple[Shape, ...]) -> None:
        self.well = well
        self.stride = well.width + _WALL
        self.spawn = self.place(*well.spawn)
        self.empty_row = EMPTY * well.width
        self._row_starts = sum(1 << self.place(0, y) for y in range(-well.hidden, well.height))
        self.inside = self._row_starts * ((1 << well.width) - 1)
        self.walls = ((1 << self.place(0, well.height + _LID)) - 1) ^ self.inside
        self._shapes = {shape.kind: shape.orientations for shape in shapes}
        self.masks = {shape.kind: tuple(map(self._mask, shape.orientations)) for shape in shapes}
        self.kicks = {
            (shape.kind, turn.start, turn.quarters): (
                turn.end,
                tuple(dy * self.stride + dx for dx, dy in turn.offsets),
            )
            for shape in shapes
            for turn in shape.turns
        }
        self._corners = self._mask(_T_CORNERS)
        self._front_corners = tuple(
            self._mask((_T_CORNERS[side], _T_CORNERS[(side + 1) % 4])) for side in range(4)
        )

    def _mask(self, cells: Iterable[Cell]) -> int:
        return sum(1 << (y * self.stride + x) for x, y in cells)

    def place(self, x: int, y: int) -> int:
        return (y + self.well.hidden + _LID) * self.stride + x + _WALL

    def cells(self, kind: str, orientation: int, place: int) -> Cells:
        """Return the cells of a piece whose origin is at `place`."""
        row, column = divmod(place, self.stride)
        left, top = column - _WALL, row - _LID - self.well.hidden
        return tuple([(left + x, top + y) for x, y in self._shapes[kind][orientation]])

    def occupancy(self, rows: Sequence[str]) -> int:
        """Return the bits of a whole board of letters, hidden rows first, with its walls."""
        return self.walls | sum(
            1 << self.place(x, y)
            for y, row in enumerate(rows, -self.well.hidden)
            for x, letter in enumerate(row)
            if letter != EMPTY
        )

    def landing(self, solid: int, mask: int, place: int) -> int:
        """Return where a piece comes to rest if it falls straight down."""
        stride = self.stride
        while not (solid >> (place + stride)) & mask:
            place += stride
        return place

    def full_rows(self, solid: int) -> tuple[int, ...]:
        """Return the y of each full row, from the top."""
        # Adding one to every row at once carries into the wall only where a row is full.
        carries = ((solid & self.inside) + self._row_starts) & self.walls
        rows = []
        while carries:
            lowest = carries & -carries
            carries ^= lowest
            rows.append((lowest.bit_length() - 2) // self.stride - _LID - self.well.hidden)
        return tuple(rows)

    def without_rows(self, solid: int, rows: Sequence[int]) -> int:
        """Take out the given rows, listed from the top, and let what is above them settle."""
        filled = solid & self.inside
        for y in rows:
            above = filled & ((1 << self.place(0, y)) - 1)
            below = filled >> self.place(0, y + 1) << self.place(0, y + 1)
            filled = below | above << self.stride
        return filled | self.walls

    def t_spin(self, solid: int, orientation: int, place: int, promoted: bool) -> Spin:
        """Judge a T that was last turned. `promoted` says that it took the fifth offset."""
        around = solid >> place
        if (around & self._corners).bit_count() < 3:
            return "none"
        front = self._front_corners[orientation]
        return "full" if promoted or around & front == front else "mini"


grid_for = lru_cache(maxsize=32)(Grid)
