"""Finds Practice's hint, a little in each frame: a perfect clear, or else the coach's move."""

from collections.abc import Callable, Iterator

from prism_stack.app.framework.clock import work_for
from prism_stack.app.gameplay.move_demo import ShownPresses, presses_for
from prism_stack.app.outputs.frame import Mark
from prism_stack.bot.perfect_clear import MAX_ROWS, perfect_clears_in_slices
from prism_stack.coach.better_move import better_move, recommended_moves
from prism_stack.coach.boards import is_tuck
from prism_stack.engine.actions import QUARTERS, Action
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement

_SECONDS_A_FRAME = 0.006


class HintSearch:
    """The search for one hint. The hint lasts until its piece is locked, held or taken back."""

    def __init__(self, game: Game, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.marks: tuple[Mark, ...] = ()
        self.name = ""  # of the move, once it has been found
        self.presses: ShownPresses = ()
        self._game, self._turn = game, _turn_of(game)
        self._search = self._find(game.copy())

    def applies_to(self, game: Game) -> bool:
        return game is self._game and _turn_of(game) == self._turn

    def advance(self) -> None:
        work_for(_SECONDS_A_FRAME, self._search, self._clock)

    def _find(self, game: Game) -> Iterator[None]:
        for way in perfect_clears_in_slices(game, MAX_ROWS):
            if way:
                name = "Perfect clear" + (f" in {len(way)}" if len(way) > 1 else "")
                self._show(game, way[0], name)
                return
            yield
        # Under fast gravity no move may be in reach, but in Practice there is time.
        move = (yield from better_move(game)) or (yield from recommended_moves(game))[0]
        self._show(game, move, "Hint")

    def _show(self, game: Game, move: Placement, name: str) -> None:
        state = game.search_state()
        self.presses = presses_for(game, move)
        ways = ["hold"] if Action.HOLD in self.presses else []
        if move.spin != "none":
            ways.append("T-spin")
        elif is_tuck(state.grid, state.board, move):
            ends_with_a_turn = self.presses[-2:-1] and self.presses[-2] in QUARTERS
            ways.append(f"{move.kind}-spin" if ends_with_a_turn else "tuck")
        self.name = f"{name}: {', '.join(ways)}" if ways else name
        self.marks = (Mark(move.cells, "better", self.name),)


def _turn_of(game: Game) -> tuple[int, bool]:
    view = game.view()
    return view.pieces, view.can_hold
