"""Bitboards: a whole board held in one integer, so that a collision test is a single `&`.

Each cell is one bit. Bit indices grow to the right and then downward, as text is read. Every row
begins with three wall bits, which are also the right wall of the row above. In a well 4 wide:

     # # # . . . .      bits n      to n + 6
     # # # . X X .      bits n + 7  to n + 13       the stride, from row to row, is 7
     # # # X X . X      bits n + 14 to n + 20
     # # # # # # #      the floor

A shift therefore moves the whole picture: `<< 1` moves it a column right, `>> 1` a column left,
`<< stride` a row down and `>> stride` a row up. The walls, floor and ceiling are set bits, thick
enough for the longest kick, so no collision test has to check a bound.

Throughout the engine, the bot and the coach:

- `board` is a bitboard with its walls, and `filled` is one without them.
- An `origin` is the bit index of the top left corner of a piece's box.
- A `mask` is a piece's cells with its origin at bit 0, so `mask << origin` puts it on the board.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from prism_stack.engine.events import Cell, Spin
from prism_stack.engine.pieces import EMPTY, Cells, Shape
from prism_stack.engine.rules import Well

FULL_SPIN_KICK = 4  # a T that takes this kick, the fifth, of a quarter turn has a full spin
_WALL_BITS = 3
_BORDER_ROWS = 5  # the thickness of the ceiling and of the floor

# The corners of a T's box, clockwise. In orientation n the T points between corners n and n + 1.
#
#     0 T 1
#     T T T
#     3 . 2
_T_CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))


@dataclass(frozen=True, slots=True)
class Kicks:
    """A rotation between two orientations, with its kicks as changes to the origin's bit index."""

    start: int
    end: int
    offsets: tuple[int, ...]


class DuplicateOrientation(NamedTuple):
    """An orientation that has the same shape as an earlier one, as an upside-down S does."""

    orientation: int
    same_as: int
    offset: int  # add this to an origin to cover the same cells in the earlier orientation


class Grid:
    """The bit masks and tables for one size of well and one set of shapes.

    It holds no board of its own. Get one from `grid_for`, so that games share it.
    """

    def __init__(self, well: Well, shapes: tuple[Shape, ...]) -> None:
        self.well = well
        self._arguments = well, shapes
        self.stride = well.width + _WALL_BITS
        self.spawn = self.index(*well.spawn)
        self.empty_row = EMPTY * well.width
        self.left_column = sum(1 << self.index(0, y) for y in range(-well.hidden, well.height))
        self.inside = self.left_column * ((1 << well.width) - 1)  # every cell of the well
        self.walls = ((1 << self.index(0, well.height + _BORDER_ROWS)) - 1) ^ self.inside

        # These tables are keyed by a piece's kind, and then indexed by its orientation.
        self._shapes = {shape.kind: shape.orientations for shape in shapes}
        self.masks = {shape.kind: tuple(map(self._mask, shape.orientations)) for shape in shapes}
        self.cell_offsets = {
            shape.kind: tuple(map(self._offsets, shape.orientations)) for shape in shapes
        }

        # This one is keyed by kind, orientation and clockwise quarters.
        self.kicks = {
            (shape.kind, rotation.start, rotation.quarters): Kicks(
                rotation.start, rotation.end, self._offsets(rotation.offsets)
            )
            for shape in shapes
            for rotation in shape.rotations
        }
        # The move generator skips the rotations of the O, which move no cell.
        self.useful_rotations = {
            shape.kind: [
                self.kicks[shape.kind, rotation.start, rotation.quarters]
                for rotation in shape.rotations
                if len(set(shape.orientations)) > 1
            ]
            for shape in shapes
        }
        self.duplicates = {
            kind: list(_duplicate_orientations(offsets))
            for kind, offsets in self.cell_offsets.items()
        }
        self._box_heights = {
            shape.kind: 1 + max(y for cells in shape.orientations for _, y in cells)
            for shape in shapes
        }
        self._t_corners = self._mask(_T_CORNERS)
        self._t_front_corners = tuple(
            self._mask((_T_CORNERS[side], _T_CORNERS[(side + 1) % 4])) for side in range(4)
        )

    def __reduce__(self) -> tuple[object, ...]:
        """An unpickled game shares its process's grid, so the caches that it keys stay useful."""
        return _unpickle_grid, self._arguments

    def _offsets(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(y * self.stride + x for x, y in cells)

    def _mask(self, cells: Iterable[Cell]) -> int:
        return sum(1 << offset for offset in self._offsets(cells))

    def index(self, x: int, y: int) -> int:
        """Return the bit index of a cell."""
        return (y + self.well.hidden + _BORDER_ROWS) * self.stride + x + _WALL_BITS

    def cells(self, kind: str, orientation: int, origin: int) -> Cells:
        """Return the cells that a piece covers, in reading order."""
        row, column = divmod(origin, self.stride)
        left, top = column - _WALL_BITS, row - _BORDER_ROWS - self.well.hidden
        return tuple([(left + x, top + y) for x, y in self._shapes[kind][orientation]])

    def bits_of(self, cells: Iterable[Cell]) -> int:
        """Return a bitboard of just these cells."""
        return sum(1 << self.index(x, y) for x, y in cells)

    def cells_above(self, y: int) -> int:
        """Return a bitboard of every cell of the well that is higher than row `y`."""
        return self.inside & ((1 << self.index(0, y)) - 1)

    def board_from(self, rows: Sequence[str]) -> int:
        """Return the board, with its walls, for rows of letters that begin with the hidden ones."""
        return self.walls | sum(
            1 << self.index(x, y)
            for y, row in enumerate(rows, -self.well.hidden)
            for x, letter in enumerate(row)
            if letter != EMPTY
        )

    def landing(self, board: int, mask: int, origin: int) -> int:
        """Return the origin at which a piece comes to rest if it falls straight down."""
        stride = self.stride
        while not (board >> (origin + stride)) & mask:
            origin += stride
        return origin

    def stack_height(self, board: int) -> int:
        """Return the height of the tallest column, in rows."""
        floor = self.index(0, self.well.height)
        top = first_bit((board & self.inside) | (1 << floor))
        return floor // self.stride - top // self.stride

    def is_under_cover(self, board: int, cells: Iterable[Cell]) -> bool:
        """Tell whether the stack is above any of these cells, so that no plain drop gets there."""
        return any(
            board & (self.left_column << x) & ((1 << self.index(x, y)) - 1) for x, y in cells
        )

    def row_above_stack(self, board: int, kind: str, origin: int) -> int:
        """Return the lowest row of origins at which a piece clears the stack in any orientation.

        Return 0 if there is no such row, or if the piece at `origin` is already below it.
        """
        floor = 1 << self.index(0, self.well.height)
        top_of_stack = first_bit((board & self.inside) | floor) // self.stride
        row = top_of_stack - self._box_heights[kind]
        if row < _BORDER_ROWS or row < origin // self.stride:
            return 0
        return ((1 << self.stride) - 1) << (row * self.stride)

    def full_rows(self, board: int) -> tuple[int, ...]:
        """Return the y of each full row, from the top.

        Adding `left_column` adds 1 to every row at once. The carry runs right through filled
        cells, so it reaches the wall only in a full row:

            X X . X |      + 1  =      . . X X | .
            X X X X |      + 1  =      . . . . | 1
        """
        carries = ((board & self.inside) + self.left_column) & self.walls
        rows = []
        while carries:
            carry = carries & -carries  # the lowest set bit
            carries ^= carry
            last_cell = carry.bit_length() - 2
            rows.append(last_cell // self.stride - _BORDER_ROWS - self.well.hidden)
        return tuple(rows)

    def without_rows(self, board: int, rows: Sequence[int]) -> int:
        """Remove the given rows, listed from the top, and move what is above them down."""
        filled = board & self.inside
        for y in rows:
            next_row = self.index(0, y + 1)
            above = filled & ((1 << self.index(0, y)) - 1)
            below = (filled >> next_row) << next_row
            filled = below | (above << self.stride)
        return filled | self.walls

    def t_spin(self, board: int, orientation: int, origin: int, full_spin_kick: bool) -> Spin:
        """Apply the three-corner rule to a T whose last action was a rotation."""
        box = board >> origin
        if (box & self._t_corners).bit_count() < 3:
            return "none"
        front = self._t_front_corners[orientation]
        return "full" if full_spin_kick or (box & front) == front else "mini"


grid_for = lru_cache(maxsize=32)(Grid)


def _unpickle_grid(well: Well, shapes: tuple[Shape, ...]) -> Grid:
    return grid_for(well, shapes)


def first_bit(bits: int) -> int:
    """Return the index of the lowest set bit, which is the first cell in reading order."""
    return (bits & -bits).bit_length() - 1


def bit_indices(bits: int) -> list[int]:
    """Return the index of every set bit, from the bottom right of the board to the top left."""
    indices = []
    while bits:
        index = bits.bit_length() - 1
        bits ^= 1 << index
        indices.append(index)
    return indices


def _duplicate_orientations(offsets: Sequence[Sequence[int]]) -> Iterator[DuplicateOrientation]:
    """Find the repeated shapes among the cell offsets of a piece's four orientations."""
    outlines = [[offset - cells[0] for offset in cells] for cells in offsets]
    for orientation, outline in enumerate(outlines):
        first = outlines.index(outline)
        if first < orientation:
            shift = offsets[orientation][0] - offsets[first][0]
            yield DuplicateOrientation(orientation, first, shift)
