"""Questions about a board: how high it is, where its holes are, and what a lock does to it."""

from typing import NamedTuple

from prism_stack.engine.bitboard import Grid, bit_indices
from prism_stack.engine.movegen import Pose, resting_places
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement


class LockEffect(NamedTuple):
    """What one lock does. `covered` and `cleared_rows` are placed as before the clear."""

    board: int  # after any clear
    covered: int  # as bits: empty cells that were open to the sky, and no longer are
    cleared_rows: tuple[int, ...]
    stack_height: int


def effect_of(grid: Grid, board: int, lock: Placement) -> LockEffect:
    with_piece = board | grid.bits_of(lock.cells)
    cleared_rows = grid.full_rows(with_piece)
    staying = grid.bits_of((x, y) for x, y in lock.cells if y not in cleared_rows)
    covered = _shadow(grid, staying) & ~with_piece & ~holes_in(grid, board)
    after = grid.without_rows(with_piece, cleared_rows)
    return LockEffect(after, covered, cleared_rows, grid.stack_height(after))


def holes_in(grid: Grid, board: int) -> int:
    """Return, as bits, the empty cells that have a filled cell somewhere above them."""
    return _shadow(grid, board & grid.inside) & ~board


def cells_of(grid: Grid, bits: int) -> Cells:
    """Return the cells of a bitboard without walls, in reading order."""
    first_row, first_column = divmod(grid.index(0, 0), grid.stride)
    places = (divmod(index, grid.stride) for index in reversed(bit_indices(bits)))
    return tuple((column - first_column, row - first_row) for row, column in places)


def t_slots(grid: Grid, board: int) -> int:
    """Return, as bits, the cells of every T-spin that would clear two rows or more."""
    slots = 0
    for places in resting_places(grid, board, Pose("T", 0, grid.spawn), has_spins=True):
        if places.spin == "full":
            for origin in bit_indices(places.origins):
                piece = grid.masks["T"][places.orientation] << origin
                if len(grid.full_rows(board | piece)) >= 2:
                    slots |= piece
    return slots


def is_tuck(grid: Grid, board: int, placement: Placement) -> bool:
    """Tell whether a placement lies under part of the stack, where no plain drop can go."""
    return grid.is_under_cover(board, placement.cells)


def _shadow(grid: Grid, filled: int) -> int:
    """Extend each filled cell down to the floor, by 1, 2, 4 and more rows at a time.

    filled   shadow
    .X.      .X.
    X..      XX.
    X.X      XXX
    """
    rows = 1
    while rows < grid.well.hidden + grid.well.height:
        filled = (filled | filled << (rows * grid.stride)) & grid.inside
        rows *= 2
    return filled
