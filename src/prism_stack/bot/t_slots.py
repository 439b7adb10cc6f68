"""Finds and values the places where a T can spin, whether finished or still being built.

See `evaluator` for how to read the shifts.
"""

from prism_stack.bot.weights import Weights
from prism_stack.engine.bitboard import Grid

# A slot's value, and the board with the T in it if the rest is to be judged as after the spin.
Slot = tuple[int, int | None]
_NO_SLOT: Slot = 0, None
_LEFT, _RIGHT = -1, 1


class SlotFinder:
    """Values the T-slots on boards of one size by one set of weights."""

    def __init__(self, grid: Grid, weights: Weights) -> None:
        self._grid, self._weights = grid, weights
        stride, one_row = grid.stride, (1 << grid.well.width) - 1
        self._floor = grid.index(0, grid.well.height)
        self._left_edge = grid.index(0, 0) % stride
        self._two_rows = one_row | one_row << stride
        self._three_rows = self._two_rows | one_row << (2 * stride)
        self._t_pointing_down = 0b111 | (1 << (stride + 1))  # from its leftmost cell
        self._stem = 1 | 1 << stride | 1 << (2 * stride)  # the long side of an upright T
        self._double_weights = weights.t_slot_0, weights.t_slot_1, weights.t_slot_2

    def best_slot(self, board: int, sky: int, holes: int) -> Slot:
        """Return a slot for a double if it is ready, or else one for a triple, or else any."""
        slot = self._double_slot(board, sky, holes)
        if holes and self._weights.triple_slot and not slot[1]:
            return self._triple_slot(board, sky, holes) or slot
        return slot

    def _double_slot(self, board: int, sky: int, holes: int) -> Slot:
        """Value the lowest slot for a T that points down. Fill it only if both rows would clear.

        A notch has room for the T, whose centre is `c`. A slot is a notch with a roof `R` over one
        side, and sky `s` on the other:

            . . .        R . .        . . R
            . c .        . c s        s c .
            X s X        X s X        X s X
        """
        stride, weights, free = self._grid.stride, self._weights, sky | holes
        notches = ((sky & (board << 1) & (board >> 1)) >> stride) & (free << 1) & (free >> 1)
        if not notches:
            return _NO_SLOT
        roof_on_left = (board << (stride + 1)) & (sky >> 1)
        roof_on_right = (board << (stride - 1)) & (sky << 1)
        slots = notches & (roof_on_left | roof_on_right)
        centre = (slots or notches).bit_length() - 1
        t_cells = self._t_pointing_down << (centre - 1)
        gaps = (free ^ t_cells) & (self._two_rows << self._row_start(centre))
        if not slots:
            return weights.t_notch + weights.notch_gap * gaps.bit_count(), None
        if not gaps:
            return weights.t_slot_2, board | t_cells
        value = self._double_weights[self._count_full_rows(board | t_cells)]
        value += weights.slot_gap * gaps.bit_count()
        return value + weights.slot_hole * (gaps & holes).bit_count(), None

    def _triple_slot(self, board: int, sky: int, holes: int) -> Slot | None:
        """Value the lowest slot for an upright T, and fill it, since its holes are made on purpose.

        The T slides under the roof `R` through the sky `s`, and is kicked down until its nub is
        at `n`. Without the roof this is a notch, and the backing `B` is what a roof can rest on.

            . R . .        . . R .
            B . s s        s s . B
            X . X .   or   . X . X
            . . n .        . n . .
            X . . .        . . . X
        """
        stride, weights, free = self._grid.stride, self._weights, sky | holes
        nubs = holes & (board << stride) & (sky << (2 * stride))
        if not nubs:
            return None
        stems = free & (free << stride) & (free >> stride) & (free << (2 * stride))
        corners = (board << stride) & (board >> stride)
        way_in = sky << (2 * stride)
        stem_on_left = nubs & (stems << 1) & (corners << 2) & (way_in >> 1)
        stem_on_right = nubs & (stems >> 1) & (corners >> 2) & (way_in << 1)
        if not (stem_on_left or stem_on_right):
            return None
        nub = (stem_on_left | stem_on_right).bit_length() - 1
        side = _LEFT if (stem_on_left >> nub) & 1 else _RIGHT

        # The T needs a third column to come down in, or else a wall there to kick it in.
        beyond = nub - 2 * stride - 2 * side
        if not ((sky >> beyond) & 1 or (board >> beyond) & (board >> (beyond - stride)) & 1):
            return None

        t_cells = 1 << nub | self._stem << (nub + side - stride)
        gaps = (free ^ t_cells) & (self._three_rows << self._row_start(nub - stride))
        value = weights.triple_row * self._count_full_rows(board | t_cells)
        value += weights.triple_gap * gaps.bit_count()
        value += weights.triple_hole * (gaps & holes).bit_count()
        roof, backing = nub + side - 3 * stride, nub + 2 * side - 2 * stride
        stem_x = (nub + side - self._left_edge) % stride
        value += weights.triple_high * ((self._floor - nub - 1) // stride - 1)
        value += weights.triple_wall * (stem_x in (0, self._grid.well.width - 1))
        over_roof = (self._grid.left_column << stem_x) & ((1 << roof) - 1)
        value += weights.triple_cover * (board & over_roof).bit_count()
        if (board >> roof) & 1:
            value += weights.triple_slot + (0 if gaps else weights.triple_ready)
        else:
            value += weights.triple_notch + weights.triple_backing * ((board >> backing) & 1)
        return value, board | t_cells

    def _row_start(self, cell: int) -> int:
        """Return the bit index of the leftmost cell in the row of this one."""
        return cell - cell % self._grid.stride + self._left_edge

    def _count_full_rows(self, board: int) -> int:
        """Count by the carries that `Grid.full_rows` explains."""
        grid = self._grid
        return (((board & grid.inside) + grid.left_column) & grid.walls).bit_count()
