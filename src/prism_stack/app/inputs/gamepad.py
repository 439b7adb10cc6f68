"""Turns the state of every gamepad into presses and releases of the keys named "pad ..."."""

from math import hypot

from prism_stack.app.inputs.events import Key, PadState
from prism_stack.storage.bindings import PAD_PREFIX

# Fractions of a stick's travel. The gap between the first two keeps a tremor from repeating.
_PUSHED = 0.5
_RELEASED = 0.35
_CHANGE_MARGIN = 0.3  # A new direction must lead the held one by this much to replace it.
# Up is a hard drop, which cannot be undone, so it takes a firmer and straighter push.
_PUSHED_UP = 0.7
_UP_SLANT = 0.5
# For about this long a released stick swings past its centre, and a thumb may roll onto Up.
_SETTLE_US = 80_000


class _Stick:
    """A stick that acts as four buttons, of which one at a time is down."""

    def __init__(self) -> None:
        self.direction: str | None = None
        # After any push this is None, until the stick is back at rest.
        self._up_allowed_from_us: int | None = 0

    def move(self, x: float, y: float, now_us: int) -> None:
        travel = {"left": -x, "right": x, "up": -y, "down": y}
        other_travel = max(abs(x), y)  # up never takes over from another direction
        if self.direction and travel[self.direction] >= max(
            _RELEASED, other_travel - _CHANGE_MARGIN
        ):
            return
        self.direction = None
        if y >= max(_PUSHED, abs(x)):
            self.direction = "down"
        elif abs(x) >= _PUSHED:
            self.direction = "right" if x > 0 else "left"
        elif -y >= _PUSHED_UP and abs(x) <= -y * _UP_SLANT:
            if self._up_allowed_from_us is not None and now_us >= self._up_allowed_from_us:
                self.direction = "up"
            self._up_allowed_from_us = None
        if self.direction:
            self._up_allowed_from_us = None
        elif self._up_allowed_from_us is None and hypot(x, y) < _RELEASED:
            self._up_allowed_from_us = now_us + _SETTLE_US


class _Gamepad:
    """The buttons that one gamepad holds. A thumb that rolls onto Up does not press it."""

    def __init__(self) -> None:
        self.held: list[str] = []
        self._stick = _Stick()
        self._up_is_deliberate: bool | None = None  # judged once, as the d-pad's up goes down
        self._was_sideways = False
        self._up_allowed_from_us = 0

    def update(self, state: PadState, now_us: int) -> None:
        buttons = state.buttons
        sideways = "left" in buttons or "right" in buttons
        if sideways or self._was_sideways:
            self._up_allowed_from_us = now_us + _SETTLE_US
        self._was_sideways = sideways
        if "up" not in buttons:
            self._up_is_deliberate = None
        elif self._up_is_deliberate is None:
            self._up_is_deliberate = now_us >= self._up_allowed_from_us
        self.held = [button for button in buttons if button != "up" or self._up_is_deliberate]
        self._stick.move(state.x, state.y, now_us)
        if self._stick.direction:
            self.held.append(self._stick.direction)


class Gamepads:
    """All gamepads as one: a key is down for as long as any button or stick holds it."""

    def __init__(self) -> None:
        self._pads: dict[int, _Gamepad] = {}
        self._down: list[str] = []

    def update(self, state: PadState, now_us: int) -> list[Key]:
        self._pads.setdefault(state.pad, _Gamepad()).update(state, now_us)
        return [key for key in self._changes() if state.in_focus or not key.down]

    def unplug(self, pad: int) -> list[Key]:
        self._pads.pop(pad, None)
        return self._changes()

    def is_plugged_in(self, pad: int) -> bool:
        return pad in self._pads

    def held(self, pad: int) -> list[str]:
        """Return the keys that one pad holds, for a screen that tells pads apart."""
        buttons = self._pads[pad].held if pad in self._pads else []
        return [PAD_PREFIX + button for button in dict.fromkeys(buttons)]

    def _changes(self) -> list[Key]:
        before = self._down
        held = (PAD_PREFIX + button for pad in self._pads.values() for button in pad.held)
        self._down = list(dict.fromkeys(held))
        releases = [Key(name, False) for name in before if name not in self._down]
        return releases + [Key(name, True) for name in self._down if name not in before]
