"""How good a board is. Every feature is a few operations on the whole board's bits at once."""

from collections.abc import Callable
from functools import lru_cache

from prism_stack.bot.weights import Weights
from prism_stack.engine.grid import Grid

# Takes a board with its walls and the number of rubble rows at its floor.
Judge = Callable[[int, int], int]


@lru_cache(maxsize=8)
def judge_for(grid: Grid, weights: Weights, has_spins: bool) -> Judge:
    """Build the function that the search calls thousands of times a piece, its constants bound."""
    w, well, row = weights, grid.well, grid.stride
    inside, walls, starts = grid.inside, grid.walls, grid.row_starts
    floor = grid.place(0, well.height)

    def above(y: int) -> int:
        return inside & ((1 << grid.place(0, y)) - 1)

    upper_half, top_quarter = above(well.height // 2), above(well.height // 4)
    pairs, edges = inside & inside >> 1, inside | inside >> 1
    steps = [row << n for n in range((well.height + well.hidden - 1).bit_length())]
    looks_for_slots = has_spins and w.slot_2 != 0
    t_pointing_down = 0b111 | 1 << row + 1  # from the cell left of its centre
    slot_values = w.slot_0, w.slot_1, w.slot_2
    over_holes = w.over_hole_1, w.over_hole_2, w.over_hole_3
    one_row = (1 << well.width) - 1

    def judge(solid: int, rubble_rows: int) -> int:
        board = shade = solid & inside
        for step in steps:
            shade |= shade << step
        shade &= inside
        value = 0

        if looks_for_slots:
            air, free = inside ^ shade, inside ^ board
            notches = air >> row & free << 1 & free >> 1 & solid >> row - 1 & solid >> row + 1
            if notches:
                slots = notches & (solid << row + 1 & air >> 1 | solid << row - 1 & air << 1)
                if slots:
                    # Judge the board as it will be once the T is in, if that clears both rows.
                    filled = solid | t_pointing_down << slots.bit_length() - 2
                    full = grid.full_rows(filled)
                    value = slot_values[len(full)]
                    if len(full) == 2:
                        solid = grid.without_rows(filled, full)
                        board = shade = solid & inside
                        for step in steps:
                            shade |= shade << step
                        shade &= inside
                else:
                    value = w.notch

        air, holes = inside ^ shade, shade ^ board
        if rubble_rows:
            rubble_top = floor - rubble_rows * row
            holes &= (1 << rubble_top) - 1
            for weight, start in zip(over_holes, range(rubble_top, floor, row), strict=False):
                gap = ~board >> start & one_row
                column = starts << gap.bit_length() - 1 & (1 << rubble_top) - 1
                value += weight * (board & column).bit_count()
        if holes:
            open_sided = holes & (air << 1 & air << 2 | air >> 1 & air >> 2)
            roofs = board & (holes >> row | holes >> 2 * row | holes >> 3 * row)
            value += w.hole * holes.bit_count() + w.overhang * open_sided.bit_count()
            value += w.cover * roofs.bit_count()

        walled = shade | walls
        if gaps := air & walled << 1 & walled >> 1:
            column = starts << (gaps.bit_length() - floor - 1) % row & gaps
            if ready := (((board | column) + starts) & walls).bit_count():
                value += w.ready_row * (ready if ready < 4 else 4)
                gaps ^= column
            value += w.deep_well * (gaps & gaps << row & gaps << 2 * row).bit_count()
        if high := shade & upper_half:
            value += (
                w.high_cells * high.bit_count() + w.top_cells * (high & top_quarter).bit_count()
            )
        if board:
            value += w.height * ((floor - (board & -board).bit_length()) // row + 1)
        return (
            value
            + w.transition * ((solid ^ solid >> 1) & edges).bit_count()
            + w.bump * ((shade ^ shade >> 1) & pairs).bit_count()
        )

    return judge
