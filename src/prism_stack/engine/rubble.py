"""Rubble: the garbage rows, each with one hole, that rise from the floor in a game of Dig."""

from typing import NamedTuple

from prism_stack.engine.pieces import EMPTY, RUBBLE
from prism_stack.engine.rng import random_below
from prism_stack.engine.rules import Well

_MAX_ROWS_ON_BOARD = 9
# Holes use a random stream of their own, so a seed deals the same pieces with or without rubble.
_SEED_SALT = 0xD16


class Rubble(NamedTuple):
    """The state of a game's rubble."""

    on_board: int  # rows that lie on the floor now
    waiting: int  # rows that are still to rise
    rng_state: int
    last_hole: int | None = None  # the column of the hole in the row that rose last

    @staticmethod
    def start(rows: int, seed: int) -> "Rubble":
        """Return the rubble of a new game, with all of its rows still to rise."""
        return Rubble(on_board=0, waiting=rows, rng_state=seed ^ _SEED_SALT)

    def refilled(self, well: Well) -> tuple[tuple[str, ...], "Rubble"]:
        """Return the rows that rise now, top first, and the state after they have risen."""
        room = min(_MAX_ROWS_ON_BOARD, well.height // 2) - self.on_board
        count = min(room, self.waiting)
        rng_state, hole = self.rng_state, self.last_hole
        rows = []
        for _ in range(count):
            hole, rng_state = next_hole(well.width, hole, rng_state)
            rows.append(row_with_hole(well.width, hole))
        return tuple(rows), Rubble(self.on_board + count, self.waiting - count, rng_state, hole)


def next_hole(width: int, last_hole: int | None, rng_state: int) -> tuple[int, int]:
    """Draw any column but that of the last hole. Return it and the generator's new state."""
    if last_hole is None:
        return random_below(width, rng_state)
    step, rng_state = random_below(width - 1, rng_state)
    return (last_hole + 1 + step) % width, rng_state


def row_with_hole(width: int, hole: int) -> str:
    return RUBBLE * hole + EMPTY + RUBBLE * (width - 1 - hole)
