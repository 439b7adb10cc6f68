"""A game that can be taken back and forward, a piece at a time."""

from collections.abc import Callable, Sequence

from prism_stack.app.gameplay.recent_events import Listener
from prism_stack.app.gameplay.session import Session
from prism_stack.coach.finesse import Keys, fewest_presses
from prism_stack.coach.tally import Tally
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event, Locked
from prism_stack.engine.game import Game
from prism_stack.engine.handling import Handling
from prism_stack.engine.rules import Rules


class PracticeSession(Session):
    """Keeps the game as it stood when each piece appeared.

    While `trains` is set, a wasteful piece is taken back and `on_waste` gets the shortest keys.
    """

    def __init__(
        self,
        game: Game,
        listener: Listener,
        handling_for: Callable[[Rules], Handling],
        on_waste: Callable[[Keys], None],
    ) -> None:
        super().__init__(game, listener)
        self.has_gravity = self.trains = False
        self.only_taps = False  # where no direction can be held, a run of taps stands for that
        self._handling_for, self._on_waste = handling_for, on_waste
        self._positions: list[Game] = []
        self._at = -1
        self._undone_holds: set[int] = set()  # the positions at which Redo first holds again
        self._last_press: Action | None = None
        self.load(game)

    def load(self, game: Game) -> None:
        """Go on from another position. Undo leads back to the present one, unless it is blank."""
        if len(self._positions) == 1 and _is_blank(self._positions[0]):
            self._at = -1
        game = game.copy()
        game.drop_time_limit()
        game.set_gravity(on=False)
        self._keep(game)
        self._restore()

    def set_gravity(self, on: bool) -> None:
        self.has_gravity = on
        self.game.set_gravity(on)

    def update_handling(self) -> None:
        self.set_handling(self._handling_for(self.game.rules))

    @property
    def can_undo(self) -> bool:
        return self._at > 0 or self._has_held()

    @property
    def can_redo(self) -> bool:
        return self._can_redo_hold() or self._at + 1 < len(self._positions)

    def _can_redo_hold(self) -> bool:
        return self._at in self._undone_holds and not self._has_held()

    def undo(self) -> None:
        """Take back a hold, or else the last piece."""
        if self.can_undo:
            if self._has_held():
                self._undone_holds.add(self._at)
            else:
                self._at -= 1
            self._restore()

    def redo(self) -> None:
        if self._can_redo_hold():
            self._restore()
            self.game.tap(Action.HOLD)
        elif self.can_redo:
            self._at += 1
            self._restore()

    def press(self, action: Action) -> None:
        is_a_run = action is self._last_press and action in (Action.LEFT, Action.RIGHT)
        self._last_press = action
        if not (is_a_run and self.only_taps):
            self.tally.pressed(action)
        self._handle_events(self.game.press(action))

    def _has_held(self) -> bool:
        now, before = self.game.view(), self._positions[self._at].view()
        return now.phase != "clearing" and before.can_hold and not now.can_hold

    def _handle_events(self, events: Sequence[Event]) -> None:
        faults = self.tally.faults
        super()._handle_events(events)
        lock = next((event for event in events if isinstance(event, Locked)), None)
        if not lock:
            return
        self._last_press = None
        if self.trains and self.tally.faults > faults:
            self._restore()
            if (piece := self.game.view().piece) and piece.kind != lock.kind:
                self.game.tap(Action.HOLD)  # the lesson is about the piece that came from hold
            self._on_waste(fewest_presses(self.game.rules, lock.kind, lock.cells))
        else:
            self._keep(self.game)

    def _keep(self, game: Game) -> None:
        self._undone_holds = {at for at in self._undone_holds if at < self._at}
        self._at += 1
        self._positions[self._at :] = [game.at_next_turn()]

    def _restore(self) -> None:
        self.game = self._positions[self._at].copy()
        self.is_over = self.game.view().phase == "over"
        self.tally = Tally(self.game.rules)
        self._last_press = None
        self.recent.clear()
        self.set_gravity(self.has_gravity)
        self.update_handling()


def _is_blank(game: Game) -> bool:
    view = game.view()
    return not view.pieces and not any(map(str.isalpha, "".join(view.rows)))
