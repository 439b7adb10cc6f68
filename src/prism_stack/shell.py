"""What front ends with pixels share: a pointer finds its item, and a frame becomes a scene."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import Literal, NamedTuple

from prism_stack.app.app import App
from prism_stack.app.inputs.events import Click, Gesture, Hover, Input, Scroll, Slide, System
from prism_stack.app.inputs.gestures import TouchStroke
from prism_stack.app.outputs.frame import Display, Frame
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Locked
from prism_stack.scene.draw import Canvas, Scene, Target
from prism_stack.scene.looks import draw_display

_DOUBLE_CLICK_US = 500_000
_DOUBLE_CLICK_REACH = 12
_TOUCH_LOCKOUT_US = 500_000  # a new screen ignores fingers that were meant for the one before
_DOUBLE_TAP_REACH = 0.05  # of the picture's longer side
_TWO_FINGER_US = 80_000  # fingers that land within this time have landed together
_SCROLL_ROWS = 20  # in a drag over the picture's whole height


class Pointer(NamedTuple):
    """The mouse, in the design units of the scene that was last drawn."""

    did: Literal["move", "press", "release"]
    x: float
    y: float


class Touch(NamedTuple):
    """A finger on the screen, in the same units."""

    did: Literal["move", "press", "release", "cancel"]
    x: float
    y: float
    finger: int = 0


class Shell:
    def __init__(self, app: App) -> None:
        self.app = app
        self._drawn: tuple[Canvas, Display] | None = None
        self._scene: Scene | None = None
        self._pressed: Target | None = None
        self._is_playing = self._has_half_turns = False
        self._locked_out_until_us = 0
        self._strokes: dict[int, TouchStroke] = {}
        self._pointing_finger: int | None = None
        self._scrolled_to: float | None = None
        self._last_click: tuple[int, Pointer, Target] | None = None

    def frame(self, now_us: int, inputs: Iterable[Input | Pointer | Touch]) -> Frame:
        told: list[Input] = []
        for received in inputs:
            if isinstance(received, Pointer):
                told += self._point(received, now_us)
            elif isinstance(received, Touch):
                told += self._touch(received, now_us)
            else:
                if received in (System.INTERRUPTED, System.SCREEN_ROTATED):
                    self._strokes.clear()
                    self._pressed = self._pointing_finger = None
                told.append(received)
        for stroke in self._strokes.values():  # a finger that has stopped sends nothing
            told += map(Gesture, stroke.follow(now_us))
        frame = self.app.frame(now_us, told)
        self._is_playing = frame.playing
        field = frame.display.field
        self._has_half_turns = field is not None and field.rules.has_half_turns
        if frame.is_new_screen:
            self._locked_out_until_us = now_us + _TOUCH_LOCKOUT_US
            self._pressed = self._pointing_finger = None
        # What was meant for one piece must not throw the next.
        if not frame.playing or any(isinstance(each, Locked) for each in frame.events):
            self._strokes.clear()
        return frame

    def scene(self, canvas: Canvas, display: Display) -> Scene:
        """Return the display's scene: the very same object as last time, if nothing changed."""
        if self._scene is None or self._drawn != (canvas, display):
            if self._drawn and _page_title(self._drawn[1]) != _page_title(display):
                self._pressed = None
            self._scene, self._drawn = draw_display(canvas, display), (canvas, display)
        return self._scene

    def _target_at(self, x: float, y: float) -> Target | None:
        targets = self._scene.targets if self._scene else ()
        return next((target for target in reversed(targets) if target.area.holds(x, y)), None)

    def _touch(self, touch: Touch, now_us: int) -> Iterator[Input]:
        """In play a finger steers, unless it lands on a button; elsewhere it points and scrolls."""
        did, x, y, finger = touch
        scene = self._scene
        if did == "cancel" or not scene:
            self._strokes.pop(finger, None)
            self._pressed = None
            return
        if did == "press":
            yield System.TOUCH_SCREEN
            if self._is_locked_out(touch, scene, now_us):
                self._pointing_finger = None
                return
            if self._is_playing and scene.column and not self._target_at(x, y):
                self._begin_stroke(touch, scene, now_us)
                return
            self._pointing_finger, self._scrolled_to = finger, y
        if stroke := self._strokes.get(finger):
            follow = self._strokes.pop(finger).lift if did == "release" else stroke.move
            yield from map(Gesture, follow(x, y, now_us))
        elif finger != self._pointing_finger:
            return
        elif did == "move" and not (self._pressed and self._pressed.track):
            yield from self._scroll(y, scene.backdrop.height / _SCROLL_ROWS)
        else:
            yield from self._point(Pointer(did, x, y), now_us)

    def _is_locked_out(self, touch: Touch, scene: Scene, now_us: int) -> bool:
        """Play must answer at once, so there only the second half of a double tap is ignored."""
        if now_us >= self._locked_out_until_us:
            return False
        if not self._is_playing:
            return True
        if not self._last_click:
            return False
        _, click, _ = self._last_click
        reach = _DOUBLE_TAP_REACH * max(scene.backdrop.width, scene.backdrop.height)
        return dist((click.x, click.y), (touch.x, touch.y)) < reach

    def _begin_stroke(self, touch: Touch, scene: Scene, now_us: int) -> None:
        width, height = scene.backdrop.width, scene.backdrop.height
        tap = Action.ROTATE_CW if touch.x >= width / 2 else Action.ROTATE_CCW
        if scene.hold and scene.hold.holds(touch.x, touch.y):
            tap = Action.HOLD
        stroke = TouchStroke(touch.x, touch.y, now_us, scene.column, (width, height), tap)
        for other in self._strokes.values():
            if self._has_half_turns and other.is_tap and now_us - other.landed_us <= _TWO_FINGER_US:
                other.partner, stroke.partner = stroke, other
        self._strokes[touch.finger] = stroke

    def _scroll(self, y: float, row: float) -> Iterator[Input]:
        if self._scrolled_to is not None and (rows := int((self._scrolled_to - y) / row)):
            self._scrolled_to -= rows * row
            self._pressed = None
            yield Scroll(rows)

    def _point(self, pointer: Pointer, now_us: int) -> Iterator[Input]:
        under = self._target_at(pointer.x, pointer.y)
        if pointer.did == "press":
            self._pressed = None if self._is_stray(pointer, under, now_us) else under
        pressed = self._pressed
        if pointer.did == "release":
            self._pressed = None
        if pressed and pressed.track:  # a drag keeps its slider, wherever the pointer strays
            yield Slide(pressed.item, (pointer.x - pressed.track.x) / pressed.track.width)
        elif pressed and pointer.did == "release" and self._still_holds(pressed, pointer):
            self._last_click = now_us, pointer, pressed
            yield Click(pressed.item, pressed.step)
        elif under and pointer.did != "release":
            yield Hover(under.item)

    def _still_holds(self, pressed: Target, release: Pointer) -> bool:
        """Choosing an item can shift the page, so it need only be there, wherever it now lies."""
        targets = self._scene.targets if self._scene else ()
        shifted = (each._replace(area=each.area._replace(y=pressed.area.y)) for each in targets)
        return pressed.area.holds(release.x, release.y) and pressed in shifted

    def _is_stray(self, press: Pointer, under: Target | None, now_us: int) -> bool:
        """Tell the second half of a double click, whose first put something else in its place."""
        if not self._last_click:
            return False
        at_us, click, target = self._last_click
        in_place = dist((click.x, click.y), (press.x, press.y)) < _DOUBLE_CLICK_REACH
        return under != target and in_place and now_us - at_us < _DOUBLE_CLICK_US


def _page_title(display: Display) -> str:
    return display.page.title if display.page else ""
