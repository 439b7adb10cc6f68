"""Values what lies over the holes of the rubble, and so has to be cleared before they can be dug.

Only the top four holes count, and rows whose holes share a column count as one. A hole's lid is
the rows that cover it and no earlier hole. The digits show which hole a cell is over:

    . . . 2 .       the lid of hole 2, with four gaps
    X 1 . 2 X       the lid of hole 1, with one gap, which is narrow
    X . X X X       hole 1
    X X X . X       hole 2
    X X X . X       still hole 2
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from prism_stack.bot.weights import Weights
from prism_stack.engine.bitboard import Grid, first_bit


class _Hole(NamedTuple):
    """One hole of the rubble, and the weights for its place in the order."""

    x: int
    cells_above: int  # its column, from the top of the rubble up
    cell_weight: int
    lid_weight: int
    gap_weight: int


class Lids:
    """Values the cells over the rubble on boards of one size by one set of weights."""

    def __init__(self, grid: Grid, weights: Weights) -> None:
        self._grid, self._weights = grid, weights
        self._one_row = (1 << grid.well.width) - 1
        self._weights_by_hole = (
            (weights.over_hole_1, 0, weights.lid_gap_1),  # every cell over it is in its own lid
            (weights.over_hole_2, weights.lid_2, weights.lid_gap_2),
            (weights.over_hole_3, weights.lid_3, weights.lid_gap_3),
            (weights.over_hole_4, weights.lid_4, weights.lid_gap_4),
        )
        self._holes = lru_cache(maxsize=64)(self._find_holes)  # few locks change the rubble

    def value(self, board: int, rubble_top: int) -> int:
        """Value a board whose rubble starts at the bit index `rubble_top`."""
        weights = self._weights
        holes = self._holes(board >> rubble_top, rubble_top)
        value = earlier_lids = 0
        for x, cells_above, cell_weight, lid_weight, gap_weight in holes:
            if cover := board & cells_above:
                value += cell_weight * cover.bit_count()
                if gap_weight and (new := cover & ~earlier_lids):
                    lid = (new >> x) * self._one_row  # this spreads each cell along its row
                    earlier_lids |= lid
                    value += lid_weight * new.bit_count() + gap_weight * (lid & ~board).bit_count()
        if earlier_lids:
            narrow_gaps = earlier_lids & ~board & (board << 1) & (board >> 1)
            value += weights.narrow_gap * narrow_gaps.bit_count()
        if holes and (cover := board & holes[0].cells_above):
            shaft = (holes[0].cells_above ^ cover) >> first_bit(cover)
            value += weights.covered_hole + weights.shaft * shaft.bit_count()
        return value

    def _find_holes(self, rubble: int, rubble_top: int) -> list[_Hole]:
        """Find the holes in the part of a board from the top of its rubble down."""
        grid = self._grid
        row_starts = range(0, grid.index(0, grid.well.height) - rubble_top, grid.stride)
        free_cells = [~(rubble >> start) & self._one_row for start in row_starts]
        columns = [x for x, _ in groupby(row.bit_length() - 1 for row in free_cells if row)]
        return [
            _Hole(x, (grid.left_column << x) & ((1 << rubble_top) - 1), *weights)
            for x, weights in zip(columns, self._weights_by_hole, strict=False)
        ]
