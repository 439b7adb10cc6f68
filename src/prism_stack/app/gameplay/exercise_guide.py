"""Points out the next piece of an answer, and the keys that take it there from where it is now."""

from collections.abc import Callable, Iterator

from prism_stack.app.framework.clock import work_for
from prism_stack.app.gameplay.exercise_session import ExerciseSession
from prism_stack.app.gameplay.move_demo import ShownPresses, presses_for
from prism_stack.app.outputs.frame import Mark
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.learn.hints import way_to_finish

_SECONDS_A_FRAME = 0.006


class ExerciseGuide:
    """It serves one turn of an attempt. `is_lost` is set if it finds no way on from there."""

    def __init__(self, session: ExerciseSession, clock: Callable[[], float]) -> None:
        self._session, self._clock = session, clock
        self._turn = _turn_of(session)
        self._target: Placement | None = None
        self._pose: object = None
        self._search = self._find_target()
        self.presses: ShownPresses = ()
        self.is_lost = False

    @property
    def applies(self) -> bool:
        return _turn_of(self._session) == self._turn

    @property
    def marks(self) -> tuple[Mark, ...]:
        if not (self._target and self.presses):
            return ()
        label = "Hold first" if Action.HOLD in self.presses else ""
        return (Mark(self._target.cells, "better", label),)

    def advance(self) -> None:
        work_for(_SECONDS_A_FRAME, self._search, self._clock)
        game = self._session.game
        if self._target and (pose := game.search_state().pose) != self._pose:
            self._pose = pose
            if (
                self._session.exercise.counts_presses
            ):  # The whole way stays, since it is the lesson.
                self.presses = self.presses or presses_for(game, self._target, with_finesse=True)
                return
            self.is_lost = self._target not in game.placements(hold=True)
            self.presses = () if self.is_lost else presses_for(game, self._target)

    def _find_target(self) -> Iterator[None]:
        session = self._session
        way = yield from way_to_finish(session.exercise, session.game.copy(), session.moves)
        self._target, self.is_lost = (way[0], False) if way else (None, True)


def _turn_of(session: ExerciseSession) -> tuple[Game, int, bool]:
    """An undo replaces the game, and a lock or a hold changes its piece."""
    view = session.game.view()
    return session.game, view.pieces, view.can_hold
