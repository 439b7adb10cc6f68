"""Quick guesses at the value of locks, so that a search need only evaluate the likely ones.

A guess looks only at how high the piece lies and at the cells around it: those at its sides, `s`,
those under it, `u`, and those below them, `b`.

    . s T s .
    s T T T s
    . u u u .
    . b b b .
"""

from functools import lru_cache
from operator import itemgetter

from prism_stack.bot.weights import Weights
from prism_stack.engine.bitboard import Grid
from prism_stack.engine.events import Spin
from prism_stack.engine.movegen import RestingPlaces

# These are plain tuples because a search makes thousands, and named ones are slower to make.
# A turn is a position's place in the beam, the piece's kind, mask and spin, and what is then held.
Turn = tuple[int, str, int, Spin, str | None]
Lock = tuple[int, int, Turn]  # the guess, the piece's origin, and the turn
BY_GUESS = itemgetter(0)
_CLEAR_BONUS = 100_000  # a clear or a spin changes too much to guess at, so it is always evaluated


class _Fits(dict[int, int]):
    """The guesses for one orientation of one piece, by which of the cells around it are blocked.

    Keys start one bit before the piece's origin, which leaves room for the cells to its left.
    """

    def __init__(self, grid: Grid, weights: Weights, kind: str, orientation: int) -> None:
        self._stride, self._weights = grid.stride, weights
        piece = grid.masks[kind][orientation] << 1
        self._sides = (piece << 1 | piece >> 1) & ~piece
        self._under = (piece << grid.stride) & ~piece
        self.around = self._sides | self._under | self._under << grid.stride
        # Each row of the piece has two sides, and one contact for each is an ordinary fit.
        rows = [offset // grid.stride for offset in grid.cell_offsets[kind][orientation]]
        self._base = -weights.guess_contact * len(set(rows))
        self._base -= weights.guess_height * sum(rows) // len(rows)

    def __missing__(self, blocked: int) -> int:
        weights = self._weights
        guess = self._base + weights.guess_contact * (blocked & self._sides).bit_count()
        if gaps := self._under & ~blocked:
            deep_gaps = (gaps << self._stride) & ~blocked
            guess += weights.guess_overhang + weights.guess_gap * gaps.bit_count()
            guess += weights.guess_deep_gap * deep_gaps.bit_count()
        self[blocked] = guess
        return guess


class Guesser:
    """Guesses for boards of one size by one set of weights. Get one from `guesser_for`."""

    def __init__(self, grid: Grid, weights: Weights) -> None:
        self._grid, self._per_row = grid, weights.guess_height
        self._bottom_row = grid.index(0, grid.well.height - 1) // grid.stride
        self._fits = {
            kind: [_Fits(grid, weights, kind, orientation) for orientation in range(len(masks))]
            for kind, masks in grid.masks.items()
        }

    def locks(
        self,
        parent: int,
        board: int,
        value: int,
        kind: str,
        hold: str | None,
        all_places: list[RestingPlaces],
    ) -> list[Lock]:
        """Return a piece's locks on a board, with guesses that start from the board's `value`."""
        grid, per_row = self._grid, self._per_row
        stride, walls = grid.stride, grid.walls
        filled = board & grid.inside
        row_sums = filled + grid.left_column  # see `Grid.full_rows`
        at_top_row = value + per_row * self._bottom_row
        at_top_row -= per_row * filled.bit_count() // grid.well.width
        locks: list[Lock] = []
        for places in all_places:
            mask, fits = grid.masks[kind][places.orientation], self._fits[kind][places.orientation]
            turn = parent, kind, mask, places.spin, hold
            around, origins, is_spin = fits.around, places.origins, places.spin == "full"
            while origins:
                origin = origins.bit_length() - 1
                origins ^= 1 << origin
                if is_spin or (row_sums + (mask << origin)) & walls:
                    guess = value + _CLEAR_BONUS
                else:
                    guess = at_top_row - per_row * (origin // stride)
                    guess += fits[(board >> (origin - 1)) & around]
                locks.append((guess, origin, turn))
        return locks


guesser_for = lru_cache(maxsize=8)(Guesser)
