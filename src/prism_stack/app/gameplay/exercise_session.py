"""An attempt at an exercise: a game with undo, which is judged after every piece."""

from collections.abc import Callable, Sequence

from prism_stack.app.gameplay.practice_session import PracticeSession
from prism_stack.app.gameplay.recent_events import Listener
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Cleared, Ended, Event, SoftDropped
from prism_stack.engine.handling import Handling
from prism_stack.engine.rules import Rules
from prism_stack.learn.exercise import Exercise
from prism_stack.learn.objectives import Move
from prism_stack.replay.positions import placement_locked

_ROWS_TO_COUNT_AS_LOWERED = 3  # a turn can kick a piece down by two


class ExerciseSession(PracticeSession):
    """Once its `verdict` is in, it takes no more presses until an undo or a retry."""

    def __init__(
        self, exercise: Exercise, listener: Listener, handling_for: Callable[[Rules], Handling]
    ) -> None:
        self.exercise = exercise
        self.moves: list[Move] = []
        self.verdict = exercise.judge(self.moves)
        super().__init__(exercise.game(), listener, handling_for, lambda keys: None)

    @property
    def can_undo(self) -> bool:
        return super().can_undo or self._is_lowered()

    def undo(self) -> None:
        """Lift a piece that has been lowered, and otherwise take back a hold or the last piece."""
        if self._is_lowered():
            self._restore_position()
        else:
            super().undo()

    def retry(self) -> None:
        self._index = 0
        self._restore_position()

    def press(self, action: Action) -> None:
        if self.verdict.status == "playing":
            super().press(action)

    def _is_lowered(self) -> bool:
        state = self.game.search_state()
        rows = (state.pose.origin - state.grid.spawn) // state.grid.stride
        return self.verdict.status == "playing" and rows >= _ROWS_TO_COUNT_AS_LOWERED

    def _handle_events(self, events: Sequence[Event]) -> None:
        before, faults = self._positions[self._index], self.stats.faults
        # Running out of pieces is no loss, so it must not look or sound like one.
        # Finesse excuses a piece that is soft dropped, but a lesson on it must not.
        left_out = (Ended, SoftDropped) if self.exercise.counts_presses else (Ended,)
        super()._handle_events([event for event in events if not isinstance(event, left_out)])
        if lock := placement_locked(events):
            clear = next((e for e in events if isinstance(e, Cleared) and e.rows), None)
            after, extra_presses = self._positions[self._index], self.stats.faults - faults
            self.moves.append(Move(before, lock, after, clear, extra_presses))
            self.verdict = self.exercise.judge(self.moves)

    def _restore_position(self) -> None:
        super()._restore_position()
        del self.moves[self._index :]
        self.verdict = self.exercise.judge(self.moves)
