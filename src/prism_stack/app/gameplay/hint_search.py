"""Finds the bot's placement for the piece in play, a little in each frame."""

from collections.abc import Generator

from prism_stack.app.outputs.frame import Mark
from prism_stack.bot.search import Move, rank_moves
from prism_stack.engine.game import Game

_SLICES_A_FRAME = 4


class HintSearch:
    """The search for one hint. The hint lasts until its piece is locked, held or taken back."""

    def __init__(self, game: Game) -> None:
        self.marks: tuple[Mark, ...] = ()
        self._game, self._turn = game, _turn_of(game)
        self._search: Generator[None, None, list[Move]] | None = rank_moves(game.copy())

    def applies_to(self, game: Game) -> bool:
        return game is self._game and _turn_of(game) == self._turn

    def advance(self) -> None:
        if not self._search:
            return
        try:
            for _ in range(_SLICES_A_FRAME):
                next(self._search)
        except StopIteration as done:
            self._search = None
            self.marks = tuple(
                Mark(placement.cells, "better", "Hint: hold" if holds else "Hint")
                for holds, placement in done.value[:1]
            )


def _turn_of(game: Game) -> tuple[int, bool]:
    view = game.view()
    return view.pieces, view.can_hold
