"""The evaluator, which scores a board as a weighted sum of features such as holes and height.

Each feature takes a few operations on the whole bitboard. Read a shifted board as a question about
a neighbour: a cell's bit in `filled << 1` tells whether the cell to its left is filled, in
`filled >> 1` the cell to its right, in `filled << stride` the one above, and in
`filled >> stride` the one below.

Most features start from the shadow, which is every filled cell and all that lies under one:

     filled         shadow         holes          sky
    . X . .        . # . .        . . . .        # . # #
    X . . X        # # . #        . # . .        . . # .
    X X . X        # # . #        . . . .        . . # .
"""

from functools import lru_cache

from prism_stack.bot.weights import Weights
from prism_stack.engine.bitboard import Grid


class Evaluator:
    """Scores boards of one size by one set of weights. Get one from `evaluator_for`."""

    def __init__(self, grid: Grid, weights: Weights, has_spins: bool) -> None:
        well = grid.well
        self._grid, self._weights = grid, weights
        self._floor = grid.index(0, well.height)
        self._upper_half = grid.cells_above(well.height // 2)
        self._top_quarter = grid.cells_above(well.height // 4)
        # The left one of each pair of neighbours: with both in the well, or with at least one.
        self._inner_pairs = grid.inside & (grid.inside >> 1)
        self._all_pairs = grid.inside | (grid.inside >> 1)
        # For each stack height, the shifts that smear its top row down to the floor.
        self._shadow_shifts = [
            [grid.stride << n for n in range((height - 1).bit_length())]
            for height in range(well.hidden + well.height + 1)
        ]
        self._one_row = (1 << well.width) - 1
        self._looks_for_t_slots = has_spins and weights.t_slot_2 != 0
        self._t_pointing_down = 0b111 | (1 << (grid.stride + 1))  # from its leftmost cell
        self._t_slot_weights = weights.t_slot_0, weights.t_slot_1, weights.t_slot_2
        self._over_hole_weights = weights.over_hole_1, weights.over_hole_2, weights.over_hole_3

    def evaluate(self, board: int, rubble_rows: int) -> int:
        """Return the value of a board that has this many rubble rows. Higher is better."""
        grid, weights = self._grid, self._weights
        stride, inside = grid.stride, grid.inside
        filled = board & inside
        shadow, height = self._shadow_and_height(filled)
        sky = inside ^ shadow
        value = 0

        if self._looks_for_t_slots:
            # A notch has room for a T that points down. Its bit is the T's centre, `c`.
            #
            #     . c .
            #     X s X       `s` is open to the sky
            free = inside ^ filled
            notches = (sky >> stride) & (free << 1) & (free >> 1)
            notches &= (board >> (stride - 1)) & (board >> (stride + 1))
            if notches:
                value, after_spin = self._t_slot(board, sky, notches)
                if after_spin:
                    board, filled = after_spin, after_spin & inside
                    shadow, height = self._shadow_and_height(filled)
                    sky = inside ^ shadow

        holes = shadow ^ filled
        if rubble_rows:
            rubble_top = self._floor - rubble_rows * stride
            holes &= (1 << rubble_top) - 1  # the rubble's own holes are not the player's fault
            value += self._cells_over_rubble_holes(filled, rubble_top)
        if holes:
            # A hole under an overhang, `o`, has two cells of sky beside it, so that a piece can
            # slide in. A covering cell, `C`, is within three rows above any hole.
            #
            #     X C . .
            #     X o s s
            overhangs = holes & ((sky << 1 & sky << 2) | (sky >> 1 & sky >> 2))
            covering = filled & (holes >> stride | holes >> (2 * stride) | holes >> (3 * stride))
            value += weights.hole * holes.bit_count()
            value += weights.overhang * overhangs.bit_count()
            value += weights.covering_cell * covering.bit_count()

        blocked = shadow | grid.walls
        if wells := sky & (blocked << 1) & (blocked >> 1):
            value += self._wells(filled, wells)
        if high := shadow & self._upper_half:
            value += weights.high_cell * high.bit_count()
            value += weights.top_cell * (high & self._top_quarter).bit_count()

        # `x ^ (x >> 1)` marks each cell that differs from the one to its right. On the board these
        # are the row transitions. On the shadow they add up to the steps between column heights.
        #
        #     X X . X
        #     . ^ ^
        transitions = (board ^ (board >> 1)) & self._all_pairs
        steps = (shadow ^ (shadow >> 1)) & self._inner_pairs
        value += weights.row_transition * transitions.bit_count()
        value += weights.bumpiness * steps.bit_count()
        return value + weights.height * height

    def _shadow_and_height(self, filled: int) -> tuple[int, int]:
        """Return the shadow of the filled cells, and the height of the tallest column.

        The shadow is made by smearing the cells down by 1 row, then by 2, then by 4, and so on.
        """
        if not filled:
            return 0, 0
        top_cell = filled & -filled  # the lowest set bit
        height = (self._floor - top_cell.bit_length()) // self._grid.stride + 1
        shadow = filled
        for shift in self._shadow_shifts[height]:
            shadow |= shadow << shift
        return shadow & self._grid.inside, height

    def _t_slot(self, board: int, sky: int, notches: int) -> tuple[int, int | None]:
        """Return the value of the lowest T-slot, and the board after a T-spin double there.

        The board is `None` unless the spin would clear both rows. A slot is a notch with a roof
        `R` over one side and sky `s` on the other:

            R . .        . . R
            . c s   or   s c .
            X . X        X . X
        """
        grid = self._grid
        roof_on_left = (board << (grid.stride + 1)) & (sky >> 1)
        roof_on_right = (board << (grid.stride - 1)) & (sky << 1)
        slots = notches & (roof_on_left | roof_on_right)
        if not slots:
            return self._weights.t_notch, None
        centre = slots.bit_length() - 1
        with_t = board | (self._t_pointing_down << (centre - 1))
        full_rows = grid.full_rows(with_t)
        after_spin = grid.without_rows(with_t, full_rows) if len(full_rows) == 2 else None
        return self._t_slot_weights[len(full_rows)], after_spin

    def _cells_over_rubble_holes(self, filled: int, rubble_top: int) -> int:
        """Value the player's cells that lie over the holes of the top three rubble rows.

        The digits show which row's hole each cell is over:

            . 1 . 2 .
            . 1 X 2 X
            X . X X X       rubble row 1
            X X X . X       rubble row 2
        """
        grid, value = self._grid, 0
        above_rubble = filled & ((1 << rubble_top) - 1)
        free_in_rubble = (grid.inside ^ filled) >> rubble_top
        for weight in self._over_hole_weights:
            hole = free_in_rubble & self._one_row
            if not hole:
                break  # there are fewer than three rows
            column = grid.left_column << (hole.bit_length() - 1)
            value += weight * (above_rubble & column).bit_count()
            free_in_rubble >>= grid.stride
        return value

    def _wells(self, filled: int, wells: int) -> int:
        """Value the wells, which are the cells of sky that are blocked on both sides.

        The lowest well is an asset if an upright I would clear rows there, as at `r`. In any other
        well, each cell from the third down, `d`, is a cost:

            X . X X . X
            X . X X . X
            X d X X . X
            X X X X r X
        """
        grid, weights = self._grid, self._weights
        stride, value = grid.stride, 0
        lowest_x = (wells.bit_length() - 1 - self._floor) % stride
        lowest_well = wells & (grid.left_column << lowest_x)
        # Plug the well and count the full rows, by the carries that `Grid.full_rows` explains.
        ready_rows = (((filled | lowest_well) + grid.left_column) & grid.walls).bit_count()
        if ready_rows:
            value = weights.ready_row * (ready_rows if ready_rows < 4 else 4)
            wells ^= lowest_well
        deep = wells & (wells << stride) & (wells << (2 * stride))
        return value + weights.deep_well * deep.bit_count()


evaluator_for = lru_cache(maxsize=8)(Evaluator)
