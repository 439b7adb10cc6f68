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

from prism_stack.bot.lids import Lids
from prism_stack.bot.t_slots import SlotFinder
from prism_stack.bot.weights import Weights
from prism_stack.engine.bitboard import Grid

# Each search meets many of the boards that the one before it did.
_REMEMBERED_BOARDS = 4096


class Evaluator:
    """Scores boards of one size by one set of weights. Get one from `evaluator_for`."""

    def __init__(self, grid: Grid, weights: Weights, has_spins: bool) -> None:
        well = grid.well
        self._grid, self._weights = grid, weights
        self._floor = grid.index(0, well.height)
        self._upper_half = grid.cells_above(well.height // 2)
        self._top_quarter = grid.cells_above(well.height // 4)
        self._columns = [grid.left_column << x for x in range(well.width)]
        self._edge_columns = self._columns[0] | self._columns[-1]
        self._middle_columns = sum(self._columns[well.width // 2 - 2 : well.width // 2 + 2])
        # The left one of each pair of neighbours: with both in the well, or with at least one.
        self._inner_pairs = grid.inside & (grid.inside >> 1)
        self._all_pairs = grid.inside | (grid.inside >> 1)
        # For each stack height, the shifts that smear its top row down to the floor.
        self._shadow_shifts = [
            [grid.stride << n for n in range((height - 1).bit_length())]
            for height in range(well.hidden + well.height + 1)
        ]

        self._slots, self._lids = SlotFinder(grid, weights), Lids(grid, weights)
        self._looks_for_t_slots = has_spins and weights.t_slot_2 != 0
        by_distance = {0: weights.well_at_0, 1: weights.well_at_1, 2: weights.well_at_2}
        self._well_column_weights = [
            by_distance.get(min(x, well.width - 1 - x), 0) for x in range(well.width)
        ]
        self.evaluate = lru_cache(maxsize=_REMEMBERED_BOARDS)(self._evaluate)

    def _evaluate(self, board: int, rubble_rows: int) -> int:
        """Return the value of a board that has this many rubble rows. Higher is better."""
        grid, weights = self._grid, self._weights
        stride, inside = grid.stride, grid.inside
        filled = board & inside
        shadow, height = self._shadow_and_height(filled)
        sky, holes = inside ^ shadow, shadow ^ filled
        value = 0

        with_t = None
        if self._looks_for_t_slots:
            value, with_t = self._slots.best_slot(board, sky, holes)
        if with_t:
            # A slot looks like a mess, so the other features are of the board after its spin.
            full_rows = grid.full_rows(with_t)
            dug = sum([y >= grid.well.height - rubble_rows for y in full_rows])
            rubble_rows, value = rubble_rows - dug, value + weights.rubble_row * dug
            board = grid.without_rows(with_t, full_rows)
            filled = board & inside
            shadow, height = self._shadow_and_height(filled)
            sky, holes = inside ^ shadow, shadow ^ filled

        if rubble_rows:
            rubble_top = self._floor - rubble_rows * stride
            holes &= (1 << rubble_top) - 1  # the rubble's own holes are not the player's fault
            value += self._lids.value(board, rubble_top)
        if holes:
            value += self._holes(filled, sky, holes)

        blocked, surface = shadow | grid.walls, shadow
        if wells := sky & (blocked << 1) & (blocked >> 1):
            wells_value, ready_well = self._wells(filled, wells)
            value += wells_value
            surface |= ready_well  # its sides are steep on purpose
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
        if weights.step_2 or weights.step_3:
            steps = (surface ^ (surface >> 1)) & self._inner_pairs
            steep = steps & (steps << stride)
            value += weights.step_2 * steep.bit_count()
            value += weights.step_3 * (steep & (steep << stride)).bit_count()
        if weights.middle_cell or weights.edge_cell:
            value += weights.middle_cell * (shadow & self._middle_columns).bit_count()
            value += weights.edge_cell * (shadow & self._edge_columns).bit_count()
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

    def _holes(self, filled: int, sky: int, holes: int) -> int:
        """Value the holes, and the cells that cover them.

        A hole under an overhang, `o`, has two cells of sky beside it, so that a piece can slide in.
        A covering cell is within three rows above any hole, and a roof, `R`, is right above one.

            X R . .
            X o s s
        """
        grid, weights = self._grid, self._weights
        stride = grid.stride
        two_of_sky = sky & (sky >> 1)
        overhangs = holes & (two_of_sky << 2 | two_of_sky >> 1)
        above = holes >> stride
        covering = filled & (above | above >> stride | above >> (2 * stride))
        value = weights.hole * holes.bit_count()
        value += weights.overhang * overhangs.bit_count()
        value += weights.covering_cell * covering.bit_count()
        if weights.roof or weights.hole_row:
            # Adding a full row to one with any hole carries into the wall.
            hole_rows = (holes + grid.inside) & grid.walls
            value += weights.hole_row * hole_rows.bit_count()
            value += weights.roof * (filled & above).bit_count()
        return value

    def _wells(self, filled: int, wells: int) -> tuple[int, int]:
        """Value the wells, which are the cells of sky that are blocked on both sides.

        The lowest well is an asset if an upright I would clear rows there, as at `r`, and then its
        cells are returned too. In any other well, the second cell down is `2` and deeper ones `d`:

            X . X X . X
            X 2 X X . X
            X d X X . X
            X X X X r X
        """
        grid, weights = self._grid, self._weights
        stride, value, ready_well = grid.stride, 0, 0
        lowest_x = (wells.bit_length() - 1 - self._floor) % stride
        lowest_well = wells & self._columns[lowest_x]
        # Plug the well and count the full rows, by the carries that `Grid.full_rows` explains.
        ready_rows = (((filled | lowest_well) + grid.left_column) & grid.walls).bit_count()
        if ready_rows:
            value = self._well_column_weights[lowest_x]
            value += weights.well_depth * lowest_well.bit_count()
            if ready_rows < 4:
                value += weights.ready_row * ready_rows
            else:
                value += weights.ready_row * 4 + weights.quad_ready
            ready_well = lowest_well
            wells ^= lowest_well
        if below_first := wells & (wells << stride):
            value += weights.well_cell * below_first.bit_count()
            value += weights.deep_well * (below_first & (below_first << stride)).bit_count()
        return value, ready_well


evaluator_for = lru_cache(maxsize=8)(Evaluator)
