"""A board as one integer, so that testing whether a piece fits is a single `&`.

Bit numbers, called places, grow to the right and then downward. Walls, floor and ceiling are
set bits, as thick as the longest kick, so no test needs to look at a bound.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from prism_stack.engine.events import Cell, Spin
from prism_stack.engine.pieces import EMPTY, Cells, Shape
from prism_stack.engine.rules import Well

PROMOTING_OFFSET = 4  # a T that takes this one of a quarter turn has a full spin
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
        self.row_starts = sum(1 << self.place(0, y) for y in range(-well.hidden, well.height))
        self.inside = self.row_starts * ((1 << well.width) - 1)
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
        self.offsets = {
            shape.kind: [[y * self.stride + x for x, y in cells] for cells in shape.orientations]
            for shape in shapes
        }
        self.turns = {
            shape.kind: [
                (start, end, offsets)
                for (kind, start, _), (end, offsets) in self.kicks.items()
                if kind == shape.kind and len(set(shape.orientations)) > 1
            ]
            for shape in shapes
        }
        self.twins = {kind: list(_twins(offsets)) for kind, offsets in self.offsets.items()}
        self._depths = {
            shape.kind: 1 + max(cells[-1][1] for cells in shape.orientations) for shape in shapes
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

    def open_air(self, solid: int, kind: str, place: int) -> int:
        """Return the lowest row of places at which a piece clears the stack however it turns.

        Return 0 if there is no such row, or the piece at `place` is already below it.
        """
        filled = solid & self.inside | 1 << self.place(0, self.well.height)
        row = ((filled & -filled).bit_length() - 1) // self.stride - self._depths[kind]
        if row < _LID or row < place // self.stride:
            return 0
        return ((1 << self.stride) - 1) << row * self.stride

    def full_rows(self, solid: int) -> tuple[int, ...]:
        """Return the y of each full row, from the top."""
        # Adding one to every row at once carries into the wall only where a row is full.
        carries = ((solid & self.inside) + self.row_starts) & self.walls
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


def _twins(offsets: list[list[int]]) -> Iterator[tuple[int, int, int]]:
    """Yield each orientation that has the cells of an earlier one, that one, and the shift."""
    forms = [[offset - cells[0] for offset in cells] for cells in offsets]
    for orientation, form in enumerate(forms):
        if (twin := forms.index(form)) < orientation:
            yield orientation, twin, offsets[orientation][0] - offsets[twin][0]


grid_for = lru_cache(maxsize=32)(Grid)
