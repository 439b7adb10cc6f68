"""The layer that the window and the browser share: pointers and fingers in, a scene out."""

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
_DOUBLE_CLICK_RADIUS = 12
_TOUCH_LOCKOUT_US = 500_000  # a new screen ignores fingers that were meant for the one before
_DOUBLE_TAP_RADIUS = 0.05  # of the picture's longer side
_TWO_FINGER_US = 80_000  # fingers that land within this time have landed together
_SCROLL_ROWS = 20  # in a drag over the picture's whole height


class Pointer(NamedTuple):
    """The mouse, in the design units of the scene that was last drawn."""

    phase: Literal["move", "press", "release"]
    x: float
    y: float


class Touch(NamedTuple):
    """A finger on the screen, in the same units."""

    phase: Literal["move", "press", "release", "cancel"]
    x: float
    y: float
    finger: int = 0


class _LastClick(NamedTuple):
    """When and where a click ended, and what it was on."""

    at_us: int
    pointer: Pointer
    target: Target


class Shell:
    """Wraps the app for a front end that has pixels.

    It finds the item under a pointer, turns fingers into gestures, and draws the scene.
    """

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
        self._last_click: _LastClick | None = None

    def frame(self, now_us: int, inputs: Iterable[Input | Pointer | Touch]) -> Frame:
        app_inputs: list[Input] = []
        for received in inputs:
            if isinstance(received, Pointer):
                app_inputs += self._point(received, now_us)
            elif isinstance(received, Touch):
                app_inputs += self._touch(received, now_us)
            else:
                if received in (System.INTERRUPTED, System.SCREEN_ROTATED):
                    self._strokes.clear()
                    self._pressed = self._pointing_finger = None
                app_inputs.append(received)
        for stroke in self._strokes.values():  # a finger that has stopped sends nothing
            app_inputs += map(Gesture, stroke.follow(now_us))
        frame = self.app.frame(now_us, app_inputs)
        self._is_playing = frame.playing
        field = frame.display.field
        self._has_half_turns = field is not None and field.rules.has_half_turns
        if frame.is_new_screen:
            self._locked_out_until_us = now_us + _TOUCH_LOCKOUT_US
            self._pressed = self._pointing_finger = None
        # A gesture that was meant for one piece must not drop the next.
        if not frame.playing or any(isinstance(each, Locked) for each in frame.events):
            self._strokes.clear()
        return frame

    def scene(self, canvas: Canvas, display: Display) -> Scene:
        """Return the display's scene: the very same object as last time, if nothing changed."""
        if self._scene is None or self._drawn != (canvas, display):
            self._scene, self._drawn = draw_display(canvas, display), (canvas, display)
        return self._scene

    def _target_at(self, x: float, y: float) -> Target | None:
        targets = self._scene.targets if self._scene else ()
        return next((target for target in reversed(targets) if target.area.holds(x, y)), None)

    def _touch(self, touch: Touch, now_us: int) -> Iterator[Input]:
        """In play a finger steers, unless it lands on a button; elsewhere it points and scrolls."""
        phase, x, y, finger = touch
        scene = self._scene
        if phase == "cancel" or not scene:
            self._strokes.pop(finger, None)
            self._pressed = None
            return
        if phase == "press":
            yield System.TOUCH_SCREEN
            if self._is_locked_out(touch, scene, now_us):
                self._pointing_finger = None
                return
            if self._is_playing and scene.column and not self._target_at(x, y):
                self._begin_stroke(touch, scene, now_us)
                return
            self._pointing_finger, self._scrolled_to = finger, y
        if stroke := self._strokes.get(finger):
            follow = self._strokes.pop(finger).lift if phase == "release" else stroke.move
            yield from map(Gesture, follow(x, y, now_us))
        elif finger != self._pointing_finger:
            return
        elif phase == "move" and not (self._pressed and self._pressed.track):
            yield from self._scroll(y, scene.backdrop.height / _SCROLL_ROWS)
        else:
            yield from self._point(Pointer(phase, x, y), now_us)

    def _is_locked_out(self, touch: Touch, scene: Scene, now_us: int) -> bool:
        """Play must answer at once, so there only the second half of a double tap is ignored."""
        if now_us >= self._locked_out_until_us:
            return False
        if not self._is_playing:
            return True
        if not self._last_click:
            return False
        click = self._last_click.pointer
        radius = _DOUBLE_TAP_RADIUS * max(scene.backdrop.width, scene.backdrop.height)
        return dist((click.x, click.y), (touch.x, touch.y)) < radius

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
        if pointer.phase == "press":
            self._pressed = None if self._is_double_click(pointer, under, now_us) else under
        pressed = self._pressed
        if pointer.phase == "release":
            self._pressed = None
        if pressed and pressed.track:  # a drag keeps its slider, wherever the pointer strays
            yield Slide(pressed.item, (pointer.x - pressed.track.x) / pressed.track.width)
        elif pressed and pointer.phase == "release" and self._ends_on_target(pressed, pointer):
            self._last_click = _LastClick(now_us, pointer, pressed)
            yield Click(pressed.item, pressed.step)
        elif under and pointer.phase != "release":
            yield Hover(under.item)

    def _ends_on_target(self, pressed: Target, release: Pointer) -> bool:
        """Whether a press ended on its item. Choosing it may have scrolled the page meanwhile."""
        targets = self._scene.targets if self._scene else ()
        shifted = (each._replace(area=each.area._replace(y=pressed.area.y)) for each in targets)
        return pressed.area.holds(release.x, release.y) and pressed in shifted

    def _is_double_click(self, press: Pointer, under: Target | None, now_us: int) -> bool:
        """Whether this is the second half of a double click, whose first half changed the page."""
        if not self._last_click:
            return False
        at_us, click, target = self._last_click
        in_place = dist((click.x, click.y), (press.x, press.y)) < _DOUBLE_CLICK_RADIUS
        return under != target and in_place and now_us - at_us < _DOUBLE_CLICK_US
