"""SDL's game controllers: opening them as they come, and reporting their state."""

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
_FULL_TRAVEL = 32768


class Controllers:
    def __init__(self) -> None:
        # Or a button held while the focus returns would be reported as a new press.
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        controller.init()
        self._open: dict[int, controller.Controller] = {}
        self._held: dict[int, list[str]] = {}

    def close(self) -> None:
        for pad in self._open.values():
            pad.quit()
        controller.quit()

    def read(
        self, events: Iterable[pygame.Event], in_focus: bool
    ) -> Iterator[PadState | PadUnplugged]:
        """Report a pad's changes together, so that a diagonal is never seen half at a time."""
        unreported: dict[int, set[str]] = {}
        for event in events:
            pad: int = getattr(event, "instance_id", -1)
            if event.type == pygame.CONTROLLERDEVICEADDED:
                self._open_new()
            elif pad not in self._open:
                continue
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._open.pop(pad).quit()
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
        x, y = (self._open[pad].get_axis(axis) / _FULL_TRAVEL for axis in _STICK)
        return PadState(pad, tuple(self._held[pad]), x, y, in_focus)

    def _open_new(self) -> None:
        """Look at every device: the index in the event is stale if another has left since."""
        for index in filter(controller.is_controller, range(controller.get_count())):
            with suppress(pygame.error):  # it has gone again
                joystick = pygame.Joystick(index)
                pad = joystick.get_instance_id()
                if pad not in self._open:
                    self._open[pad], self._held[pad] = controller.Controller(index), []
