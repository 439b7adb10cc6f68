"""A game with undo and redo, a piece at a time."""

from collections.abc import Callable, Sequence

from prism_stack.app.gameplay.recent_events import Listener
from prism_stack.app.gameplay.session import Session
from prism_stack.coach.finesse import PressSequence, fewest_presses
from prism_stack.coach.stats import GameStats
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event, Locked
from prism_stack.engine.game import Game
from prism_stack.engine.handling import Handling
from prism_stack.engine.rules import Rules


class PracticeSession(Session):
    """A session that keeps a copy of the game from the moment at which each piece appeared.

    While `trains_finesse` is set, a piece that took too many presses is taken back, and
    `on_finesse_fault` is given the shortest keys.
    """

    def __init__(
        self,
        game: Game,
        listener: Listener,
        handling_for: Callable[[Rules], Handling],
        on_finesse_fault: Callable[[PressSequence], None],
    ) -> None:
        super().__init__(game, listener)
        self.has_gravity = self.trains_finesse = False
        self.only_taps = False  # where no key can be held, repeated taps count as one press
        self._handling_for, self._on_finesse_fault = handling_for, on_finesse_fault
        self._positions: list[Game] = []
        self._index = -1
        self._undone_holds: set[int] = set()  # the positions at which Redo first holds again
        self._last_press: Action | None = None
        self.load(game)

    def load(self, game: Game) -> None:
        """Go on from another position. Undo leads back to the present one, unless it is blank."""
        if len(self._positions) == 1 and _is_blank(self._positions[0]):
            self._index = -1
        game = game.copy()
        game.drop_time_limit()
        game.set_gravity(on=False)
        self._add_position(game)
        self._restore_position()

    def set_gravity(self, on: bool) -> None:
        self.has_gravity = on
        self.game.set_gravity(on)

    def update_handling(self) -> None:
        self.set_handling(self._handling_for(self.game.rules))

    @property
    def can_undo(self) -> bool:
        return self._index > 0 or self._has_held()

    @property
    def can_redo(self) -> bool:
        return self._can_redo_hold() or self._index + 1 < len(self._positions)

    def _can_redo_hold(self) -> bool:
        return self._index in self._undone_holds and not self._has_held()

    def undo(self) -> None:
        """Take back a hold, or else the last piece."""
        if self.can_undo:
            if self._has_held():
                self._undone_holds.add(self._index)
            else:
                self._index -= 1
            self._restore_position()

    def redo(self) -> None:
        if self._can_redo_hold():
            self._restore_position()
            self.game.tap(Action.HOLD)
        elif self.can_redo:
            self._index += 1
            self._restore_position()

    def press(self, action: Action) -> None:
        repeats_a_move = action is self._last_press and action in (Action.LEFT, Action.RIGHT)
        self._last_press = action
        if not (repeats_a_move and self.only_taps):
            self.stats.count_press(action)
        self._handle_events(self.game.press(action))

    def _has_held(self) -> bool:
        now, before = self.game.view(), self._positions[self._index].view()
        return now.phase != "clearing" and before.can_hold and not now.can_hold

    def _handle_events(self, events: Sequence[Event]) -> None:
        faults = self.stats.faults
        super()._handle_events(events)
        lock = next((event for event in events if isinstance(event, Locked)), None)
        if not lock:
            return
        self._last_press = None
        if self.trains_finesse and self.stats.faults > faults:
            self._restore_position()
            if (piece := self.game.view().piece) and piece.kind != lock.kind:
                self.game.tap(Action.HOLD)  # the lesson is about the piece that came from hold
            self._on_finesse_fault(fewest_presses(self.game.rules, lock.kind, lock.cells))
        else:
            self._add_position(self.game)

    def _add_position(self, game: Game) -> None:
        self._undone_holds = {index for index in self._undone_holds if index < self._index}
        self._index += 1
        self._positions[self._index :] = [game.at_next_turn()]

    def _restore_position(self) -> None:
        self.game = self._positions[self._index].copy()
        self.is_over = self.game.view().phase == "over"
        self.stats = GameStats(self.game.rules)
        self._last_press = None
        self.recent.clear()
        self.set_gravity(self.has_gravity)
        self.update_handling()


def _is_blank(game: Game) -> bool:
    view = game.view()
    return not view.pieces and not any(map(str.isalpha, "".join(view.rows)))
