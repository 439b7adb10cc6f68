"""What front ends with pixels share: a pointer finds its item, and a frame becomes a scene."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from prism_stack.app.app import App
from prism_stack.app.frame import Display, Frame
from prism_stack.app.inputs import Click, Hover, Input, Slide, System
from prism_stack.scene.draw import Canvas, Scene, Target
from prism_stack.scene.prism import draw_display


class Pointer(NamedTuple):
    """The mouse, in the design units of the scene that was last drawn."""

    did: Literal["move", "press", "release"]
    x: float
    y: float


class Shell:
    def __init__(self, app: App) -> None:
        self.app = app
        self._drawn: tuple[Canvas, Display] | None = None
        self._scene: Scene | None = None
        self._pressed: Target | None = None

    def frame(self, now_us: int, inputs: Iterable[Input | Pointer]) -> Frame:
        told: list[Input] = []
        for received in inputs:
            if isinstance(received, Pointer):
                told += self._point(received)
            else:
                told.append(received)
        if System.INTERRUPTED in told:
            self._pressed = None
        return self.app.frame(now_us, told)

    def scene(self, canvas: Canvas, display: Display) -> Scene:
        """Return the display's scene: the very same object as last time, if nothing changed."""
        if self._scene is None or self._drawn != (canvas, display):
            if self._drawn and _page_title(self._drawn[1]) != _page_title(display):
                self._pressed = None
            self._scene, self._drawn = draw_display(canvas, display), (canvas, display)
        return self._scene

    def _point(self, pointer: Pointer) -> Iterator[Input]:
        targets = self._scene.targets if self._scene else ()
        under = next((t for t in reversed(targets) if t.area.holds(pointer.x, pointer.y)), None)
        if pointer.did == "press":
            self._pressed = under
        pressed = self._pressed
        if pointer.did == "release":
            self._pressed = None
        if pressed and pressed.track:  # a drag keeps its slider, wherever the pointer strays
            yield Slide(pressed.item, (pointer.x - pressed.track.x) / pressed.track.width)
        elif under and under == pressed and pointer.did == "release":
            yield Click(under.item, under.step)
        elif under and pointer.did != "release":
            yield Hover(under.item)


def _page_title(display: Display) -> str:
    return display.page.title if display.page else ""
