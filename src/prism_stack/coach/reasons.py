"""The coach's explanations: what a lock did to the board, and why another would be better."""

from typing import NamedTuple

from prism_stack.bot.search import Move
from prism_stack.bot.weights import aim_of
from prism_stack.engine.bitboard import Grid, bit_indices, first_bit
from prism_stack.engine.movegen import Pose, resting_places
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement
from prism_stack.engine.search_state import SearchState


class LockEffect(NamedTuple):
    """What one lock did to the board."""

    board: int  # after any clear
    covered: Cells  # empty cells that were open to the sky, and no longer are
    cleared_rows: tuple[int, ...]
    stack_height: int


class Reason(NamedTuple):
    """Why a lock is worse than another: a sentence on its fault, and one on the better move."""

    fault: str
    advice: str
    extra_covered: int = 0  # how many more cells it covered than the better move

    @property
    def text(self) -> str:
        return f"{self.fault} {self.advice}"


class _Advice(NamedTuple):
    """A sentence about the better move, worded for a move without hold and for one with it."""

    without_hold: str
    with_hold: str

    def about(self, move: Move, count: int = 0) -> str:
        sentence = self.with_hold if move.uses_hold else self.without_hold
        return sentence.format(kind=move.placement.kind, count=count)


_COVERS_NONE = _Advice("The other spot covers none.", "Holding for the {kind} covers none.")
_COVERS_FEWER = _Advice("The other spot covers {count}.", "Holding for the {kind} covers {count}.")
_CLEARS_A_ROW = _Advice("The other spot clears 1 row.", "Holding for the {kind} clears 1 row.")
_CLEARS_ROWS = _Advice(
    "The other spot clears {count} rows.", "Holding for the {kind} clears {count} rows."
)
_STAYS_LOWER = _Advice("The other spot leaves {count}.", "Holding for the {kind} leaves {count}.")
_SURVIVES = _Advice("The other spot keeps it going.", "Hold keeps it going.")


def reason_for(
    state: SearchState, played: LockEffect, was_t_spin: bool, better: Move
) -> Reason | None:
    """Return why a lock is plainly worse than another move, or `None` if it is not."""
    other = effect_of(state, better.placement)
    extra = len(played.covered) - len(other.covered)
    if extra < 0:
        return None
    if extra and not other.covered:
        if _blocks_a_well(state, played):
            fault = "Blocks the well."
        else:
            fault = "Covers 1 cell." if extra == 1 else f"Covers {extra} cells."
        return Reason(fault, _COVERS_NONE.about(better), extra)
    if extra > 1:
        advice = _COVERS_FEWER.about(better, len(other.covered))
        return Reason(f"Covers {len(played.covered)} cells.", advice, extra)

    rows = len(other.cleared_rows)
    plays_for_score = aim_of(state.rules, state.goal) == "score"
    if plays_for_score and better.placement.spin == "full" and rows > 1 and not was_t_spin:
        return Reason("Misses a T-spin.", _CLEARS_ROWS.about(better, rows))

    well = state.grid.well
    is_in_danger = played.stack_height > well.height * 2 // 3
    clears_rubble = any(y >= well.height - state.rubble_rows for y in other.cleared_rows)
    if rows and not played.cleared_rows and (rows == 4 or clears_rubble or is_in_danger):
        clears = _CLEARS_A_ROW if rows == 1 else _CLEARS_ROWS
        return Reason("Misses a clear.", clears.about(better, rows))
    if is_in_danger and played.stack_height > other.stack_height + 1:
        advice = _STAYS_LOWER.about(better, other.stack_height)
        return Reason(f"Stacks {played.stack_height} rows high.", advice)
    return None


def reason_for_top_out(better: Move) -> Reason:
    """Say that a lock lost the game, and that this move would not have."""
    return Reason("Ends the game.", _SURVIVES.about(better))


def effect_of(state: SearchState, lock: Placement) -> LockEffect:
    """Work out what a lock would do to the board."""
    grid = state.grid
    with_piece = state.board | grid.bits_of(lock.cells)
    cleared_rows = grid.full_rows(with_piece)
    # Cells are in reading order, so this keeps the piece's lowest remaining cell in each column.
    bottoms = {x: y for x, y in lock.cells if y not in cleared_rows}
    covered = tuple(
        (x, y)
        for x, bottom in bottoms.items()
        for y in range(bottom + 1, _surface(grid, state.board, x))
        if (x, y) not in lock.cells
    )
    after = grid.without_rows(with_piece, cleared_rows)
    return LockEffect(after, covered, cleared_rows, stack_height(grid, after))


def stack_height(grid: Grid, board: int) -> int:
    """Return the height of the tallest column, in rows."""
    floor = grid.index(0, grid.well.height)
    top = first_bit((board & grid.inside) | (1 << floor))
    return floor // grid.stride - top // grid.stride


def count_holes(grid: Grid, board: int) -> int:
    """Count the empty cells that have a filled cell somewhere above them."""
    # Extend each filled cell down to the floor. The cells that this adds are the holes.
    #
    #   filled   shadow   holes
    #   .X.      .X.      ...
    #   X..      XX.      .X.
    #   X.X      XXX      .X.
    shadow = filled = board & grid.inside
    while (longer := (shadow | shadow << grid.stride) & grid.inside) != shadow:
        shadow = longer
    return (shadow ^ filled).bit_count()


def has_t_slot(state: SearchState, effect: LockEffect) -> bool:
    """Tell whether a T could now spin in among the cells that were covered, and clear a row."""
    grid = state.grid
    if not state.rules.scoring.full_spin:
        return False
    # A covered cell has moved down by one row for each row that was cleared below it.
    covered = grid.bits_of(
        (x, y + sum(row > y for row in effect.cleared_rows)) for x, y in effect.covered
    )
    for places in resting_places(grid, effect.board, Pose("T", 0, grid.spawn), has_spins=True):
        if places.spin != "full":
            continue
        for origin in bit_indices(places.origins):
            piece = grid.masks["T"][places.orientation] << origin
            if piece & covered and grid.full_rows(effect.board | piece):
                return True
    return False


def _surface(grid: Grid, board: int, x: int) -> int:
    """Return the y of a column's highest filled cell, or of the floor if it is empty."""
    column = (board & (grid.left_column << x)) | (1 << grid.index(x, grid.well.height))
    return (first_bit(column) - grid.index(x, 0)) // grid.stride


def _blocks_a_well(state: SearchState, played: LockEffect) -> bool:
    """Tell whether a lock covered three or more rows that lacked only a cell in one column."""
    for column in {x for x, _ in played.covered}:
        plug = state.grid.bits_of((x, y) for x, y in played.covered if x == column)
        if len(state.grid.full_rows(state.board | plug)) >= 3:
            return True
    return False
