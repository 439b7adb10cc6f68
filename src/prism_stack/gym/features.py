"""The usual features of the board that a placement leaves, as in the literature on learning.

Each takes a few operations on the whole bitboard. `bot/evaluator.py` explains the shifts.
"""

from prism_stack.engine.bitboard import Grid, first_bit

FEATURES = (
    "lines",
    "landing_height",
    "max_height",
    "total_height",
    "bumpiness",
    "holes",
    "row_transitions",
    "column_transitions",
    "wells",
)


class FeatureMeter:
    """Measures boards of one size."""

    def __init__(self, grid: Grid) -> None:
        well, inside, stride = grid.well, grid.inside, grid.stride
        rows = well.hidden + well.height
        self._grid = grid
        self._floor_row = grid.index(0, well.height) // stride
        self._shadow_shifts = [stride << n for n in range((rows - 1).bit_length())]
        # The left one of each pair of neighbours: with both in the well, or with at least one.
        self._inner_pairs = inside & (inside >> 1)
        self._all_pairs = inside | (inside >> 1)
        # No feature can exceed that of a board whose every column is a well of full depth.
        self.highest_value = well.width * rows * (rows + 1) // 2

    def measure(self, board: int, piece: int) -> tuple[int, ...]:
        """Return the `FEATURES` of a board after a piece has locked and rows have cleared."""
        grid = self._grid
        stride, inside = grid.stride, grid.inside
        board |= piece
        if full_rows := grid.full_rows(board):
            board = grid.without_rows(board, full_rows)
        landing_height = self._floor_row - 1 - (piece.bit_length() - 1) // stride

        filled = shadow = board & inside  # the shadow is every filled cell and all under one
        for shift in self._shadow_shifts:
            shadow |= shadow << shift
        shadow &= inside
        max_height = self._floor_row - first_bit(filled) // stride if filled else 0
        total_height = shadow.bit_count()
        bumpiness = ((shadow ^ (shadow >> 1)) & self._inner_pairs).bit_count()
        holes = total_height - filled.bit_count()
        row_transitions = ((board ^ (board >> 1)) & self._all_pairs).bit_count()
        column_transitions = ((board ^ (board >> stride)) & inside).bit_count()

        # Each pass takes the top cell off every well, so one 3 deep counts 3 + 2 + 1.
        wells, well_cells = 0, (inside ^ shadow) & (board << 1) & (board >> 1)
        while well_cells:
            wells += well_cells.bit_count()
            well_cells &= well_cells << stride
        return (
            len(full_rows),
            landing_height,
            max_height,
            total_height,
            bumpiness,
            holes,
            row_transitions,
            column_transitions,
            wells,
        )
