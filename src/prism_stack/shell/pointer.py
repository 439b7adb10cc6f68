"""Turns a mouse, or a finger in a menu, into hovers, clicks and slides on the page's controls."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import Literal, NamedTuple

from prism_stack.app.inputs.events import Click, Hover, Input, Paint, Slide
from prism_stack.scene.geometry import Target

_DOUBLE_CLICK_US = 500_000
_DOUBLE_CLICK_RADIUS = 12


class Pointer(NamedTuple):
    """The mouse, in the units of the scene that was last drawn."""

    phase: Literal["move", "press", "release"]
    x: float
    y: float


class FinishedClick(NamedTuple):
    """When and where a click ended, and what it was on."""

    at_us: int
    pointer: Pointer
    target: Target


def target_at(targets: Sequence[Target], x: float, y: float) -> Target | None:
    return next((target for target in reversed(targets) if target.area.holds(x, y)), None)


class ClickTracker:
    """Follows one pointer from its press to its release."""

    def __init__(self) -> None:
        self.pressed: Target | None = None
        self.last_click: FinishedClick | None = None

    def track(self, pointer: Pointer, targets: Sequence[Target], now_us: int) -> Iterator[Input]:
        under = target_at(targets, pointer.x, pointer.y)
        if pointer.phase == "press":
            self.pressed = None if self._is_double_click(pointer, under, now_us) else under
        pressed = self.pressed
        if pointer.phase == "release":
            self.pressed = None
        if pressed and pressed.track and pressed.is_canvas:
            x, y, width, height = pressed.track
            yield Paint((pointer.x - x) / width, (pointer.y - y) / height, pointer.phase == "press")
        elif pressed and pressed.track:  # a drag keeps its slider, wherever the pointer strays
            yield Slide(pressed.item, (pointer.x - pressed.track.x) / pressed.track.width)
        elif pressed and pointer.phase == "release" and under == pressed:
            self.last_click = FinishedClick(now_us, pointer, pressed)
            yield Click(pressed.item, pressed.step)
        elif under and pointer.phase != "release":
            yield Hover(under.item)

    def _is_double_click(self, press: Pointer, under: Target | None, now_us: int) -> bool:
        """Whether this is the second half of a double click, whose first half changed the page."""
        if not self.last_click:
            return False
        at_us, click, target = self.last_click
        in_place = dist((click.x, click.y), (press.x, press.y)) < _DOUBLE_CLICK_RADIUS
        return under != target and in_place and now_us - at_us < _DOUBLE_CLICK_US
