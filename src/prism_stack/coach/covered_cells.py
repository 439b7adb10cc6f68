"""Follows the cells that each lock covered through the rest of the game, until they are open."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from prism_stack.coach.boards import holes_in
from prism_stack.coach.turns import Turn

_TURNS_PER_SLICE = 16


@dataclass(slots=True)
class Cover:
    """The cells that one lock covered, and what became of them."""

    turn: Turn
    still_covered: int  # as bits, where they are now that rows have cleared and risen
    opened_by: Turn | None = None  # the turn after which none was covered any more
    was_dug_out: bool = False  # whether a clear uncovered any, instead of a piece filling it
    held_a_t_spin: bool = False  # whether a T was spun into any


def follow_covers(turns: Sequence[Turn]) -> Generator[None, None, list[Cover]]:
    """Return a cover for each lock that covered any cell, in the order of play."""
    covers: list[Cover] = []
    unopened: list[Cover] = []
    for turn in turns:
        before, after = turn.before.search_state(), turn.after.search_state()
        grid, piece = before.grid, before.grid.bits_of(turn.lock.cells)
        effect = turn.effect
        if effect.covered:
            covers.append(Cover(turn, effect.covered))
            unopened.append(covers[-1])
        # Each row of rubble or garbage that rose has one cell empty.
        added_cells = after.board.bit_count() - effect.board.bit_count()
        rows_risen = max(added_cells // (grid.well.width - 1), 0)
        holes = holes_in(grid, after.board) if unopened else 0
        for cover in unopened:
            cover.held_a_t_spin |= turn.is_t_spin_clear and bool(cover.still_covered & piece)
            unfilled = grid.without_rows(cover.still_covered & ~piece, effect.cleared_rows)
            moved = (unfilled & grid.inside) >> (rows_risen * grid.stride)
            cover.was_dug_out |= bool(moved & ~holes)
            cover.still_covered = moved & holes
            if not cover.still_covered and not (turn.loses and rows_risen):
                cover.opened_by = turn
        unopened = [cover for cover in unopened if cover.still_covered]
        if not turn.number % _TURNS_PER_SLICE:
            yield
    return covers
