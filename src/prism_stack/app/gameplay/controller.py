"""Turns keys and gestures into the buttons of a game."""

from math import ceil

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.framework.screen import Screen
from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.session import Session
from prism_stack.app.inputs.keymap import Keymap
from prism_stack.app.outputs.frame import Corner
from prism_stack.app.outputs.page import Hint
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.engine.actions import Action
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.rules import Rules

_COUNT_US = 500_000
COUNTDOWN_US = 3 * _COUNT_US
_REPEATING = (Action.LEFT, Action.RIGHT, Action.SOFT_DROP)


class GameController:
    """Presses a game's buttons. A button is down for as long as any of its keys is.

    It knows only the keys that were pressed since play began or resumed. A direction that is held
    during the countdown starts the game with its auto-repeat already charged.
    """

    def __init__(self, keys: Keymap, session: Session, countdown_us: int = 0) -> None:
        self.session = session
        self.countdown_us = countdown_us
        self.keys = keys
        self._held: dict[str, Action] = {}
        self._charging: dict[Action, int] = {}  # each with the countdown's reading at its press

    @property
    def repeating_keys(self) -> list[str]:
        return [key for key, action in self._held.items() if action in _REPEATING]

    def advance(self, elapsed_us: int) -> None:
        left_us = self.count_down(elapsed_us)
        if not self.countdown_us:
            self.session.advance(left_us)

    def count_down(self, elapsed_us: int) -> int:
        """Spend time on the countdown, and return what is left of that time for the game."""
        waited_us = min(elapsed_us, self.countdown_us)
        self.countdown_us -= waited_us
        if not self.countdown_us:
            for action, held_us in self._charging.items():
                self.session.charge(action, held_us * TICKS_PER_SECOND // SECOND_US)
            self._charging.clear()
        return elapsed_us - waited_us

    def key_down(self, key: str) -> None:
        action = self.keys.action(key)
        if not action or (self.countdown_us and action not in _REPEATING):
            return
        already_down = action in self._held.values()
        self._held[key] = action
        if already_down:
            return
        if self.countdown_us:
            self._charging[action] = self.countdown_us
        else:
            self.session.press(action)

    def tap(self, action: Action) -> None:
        if not self.countdown_us and action not in self._held.values():
            self.session.press(action)
            self.session.release(action)

    def key_up(self, key: str) -> None:
        action = self._held.pop(key, None)
        if not action or action in self._held.values():
            return
        if action in self._charging:  # the game has not been told of the press yet
            del self._charging[action]
        else:
            self.session.release(action)

    def release_keys(self) -> None:
        for key in list(self._held):
            self.key_up(key)


class GameplayScreen(Screen):
    """A screen on which the player's keys and fingers move a piece."""

    is_gameplay = True
    corner: Corner = "pause"
    controller: GameController

    def key_up(self, key: str) -> None:
        self.controller.key_up(key)

    def gesture(self, action: Action) -> None:
        self.controller.tap(action)

    def release_keys(self) -> None:
        self.controller.release_keys()

    def control_hints(self) -> tuple[Hint, ...]:
        return control_hints(self.controller.keys, self.controller.session.game.rules)


def control_hints(keys: Keymap, rules: Rules) -> tuple[Hint, ...]:
    hint = keys.hint
    return (
        hint("Move", Action.LEFT, Action.RIGHT),
        hint("Soft drop", Action.SOFT_DROP),
        hint("Hard drop", Action.HARD_DROP),
        hint("Turn", Action.ROTATE_CCW, Action.ROTATE_CW),
        *([hint("Hold", Action.HOLD)] if rules.has_hold else []),
        *([hint("Half turn", Action.ROTATE_180)] if rules.has_half_turns else []),
    )


def countdown_number(countdown_us: int) -> int:
    return ceil(countdown_us / _COUNT_US)


def sound_countdown(services: Services, before_us: int, after_us: int) -> None:
    """Sound each new number of a countdown, and its end."""
    if countdown_number(after_us) != countdown_number(before_us):
        services.emit(UiEvent.MENU_MOVE if after_us else UiEvent.MENU_CONFIRM)
