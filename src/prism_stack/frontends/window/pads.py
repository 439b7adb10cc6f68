"""Gamepad input for the window, through SDL's game controller interface."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from prism_stack.app.inputs.events import PadState, PadUnplugged

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "select",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "left shoulder",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "right shoulder",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
_STICK = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)
_AXIS_MAX = 32768


class Controllers:
    """The gamepads that are plugged in, and the buttons that are held on each."""

    def __init__(self) -> None:
        # Without this, a button that is held while the focus returns would count as a new press.
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        controller.init()
        self._pads: dict[int, controller.Controller] = {}
        self._held: dict[int, list[str]] = {}

    def close(self) -> None:
        for pad in self._pads.values():
            pad.quit()
        controller.quit()

    def read(
        self, events: Iterable[pygame.Event], in_focus: bool
    ) -> Iterator[PadState | PadUnplugged]:
        """Yield the new state of each pad that these events changed.

        A pad's changes are reported together, so that a diagonal is never seen as two separate
        directions.
        """
        unreported: dict[int, set[str]] = {}
        for event in events:
            pad: int = getattr(event, "instance_id", -1)
            if event.type == pygame.CONTROLLERDEVICEADDED:
                self._open_new_pads()
            elif pad not in self._pads:
                continue
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(pad).quit()
                del self._held[pad]
                unreported.pop(pad, None)
                yield PadUnplugged(pad)
            elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
                unreported.setdefault(pad, set())
            elif (
                event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
                and event.button in _BUTTONS
            ):
                button = _BUTTONS[event.button]
                changed = unreported.setdefault(pad, set())
                if button in changed:  # a tap within one frame must not cancel itself
                    changed.clear()
                    yield self._state(pad, in_focus)
                changed.add(button)
                self._held[pad] = [held for held in self._held[pad] if held != button]
                if event.type == pygame.CONTROLLERBUTTONDOWN:
                    self._held[pad].append(button)
        for pad in unreported:
            yield self._state(pad, in_focus)

    def _state(self, pad: int, in_focus: bool) -> PadState:
        x, y = (self._pads[pad].get_axis(axis) / _AXIS_MAX for axis in _STICK)
        return PadState(pad, tuple(self._held[pad]), x, y, in_focus)

    def _open_new_pads(self) -> None:
        """Open every pad that is not open yet.

        The index in SDL's event is not used, because it is out of date if another pad has been
        unplugged since.
        """
        for index in filter(controller.is_controller, range(controller.get_count())):
            with suppress(pygame.error):  # it has gone again
                joystick = pygame.Joystick(index)
                pad = joystick.get_instance_id()
                if pad not in self._pads:
                    self._pads[pad], self._held[pad] = controller.Controller(index), []
