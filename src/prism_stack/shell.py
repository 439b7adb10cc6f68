"""What front ends with pixels share: a pointer finds its item, and a frame becomes a scene."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import Literal, NamedTuple

from prism_stack.app.app import App
from prism_stack.app.frame import Display, Frame
from prism_stack.app.gestures import Stroke
from prism_stack.app.inputs import Click, Gesture, Hover, Input, Scroll, Slide, System
from prism_stack.engine.events import Locked
from prism_stack.scene.draw import Canvas, Scene, Target
from prism_stack.scene.looks import draw_display

_DOUBLE_CLICK_US = 400_000
_DOUBLE_CLICK_REACH = 4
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
        self._is_playing = False
        self._strokes: dict[int, Stroke] = {}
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
                told.append(received)
        for stroke in self._strokes.values():  # a finger that has stopped sends nothing
            told += map(Gesture, stroke.follow(now_us))
        if System.INTERRUPTED in told:
            self._pressed = None
        frame = self.app.frame(now_us, told)
        self._is_playing = frame.playing
        # What was meant for one piece must not throw the next.
        if not frame.playing or any(isinstance(each, Locked) for each in frame.happenings):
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
            if self._is_playing and scene.column and not self._target_at(x, y):
                picture = scene.backdrop.width, scene.backdrop.height
                self._strokes[finger] = Stroke(x, y, now_us, scene.column, picture)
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
