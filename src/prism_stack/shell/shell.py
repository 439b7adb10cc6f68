"""Wraps the app for a front end that has pixels."""

from collections.abc import Iterable, Iterator

from prism_stack.app.app import App
from prism_stack.app.inputs.events import Gesture, Input, Scroll, System
from prism_stack.app.outputs.frame import Display, Frame
from prism_stack.engine.events import Locked
from prism_stack.scene.draw import MeasureText, Scene, Viewport
from prism_stack.scene.stage import Stage, stage_for
from prism_stack.shell.pointer import ClickTracker, Pointer
from prism_stack.shell.touch import Touch, TouchTracker


class Shell:
    """Passes input to the app, after finding what any pointer is on, and draws its displays."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.stage: Stage | None = None
        self._drawn: tuple[Stage, Display, float] | None = None
        self._scene: Scene | None = None
        self._clicks = ClickTracker()
        self._touches = TouchTracker(self._clicks)

    def frame(self, now_us: int, inputs: Iterable[Input | Pointer | Touch]) -> Frame:
        app_inputs = [each for received in inputs for each in self._translate(received, now_us)]
        for stroke in self._touches.strokes.values():  # a finger that has stopped sends nothing
            app_inputs += map(Gesture, stroke.follow(now_us))
        frame = self.app.frame(now_us, app_inputs)
        self._touches.is_playing = frame.playing
        if frame.is_new_screen:
            self._touches.start_new_screen(now_us)
            self._clicks.pressed = None
        # A gesture that was meant for one piece must not drop the next.
        if not frame.playing or any(isinstance(each, Locked) for each in frame.events):
            self._touches.strokes.clear()
        return frame

    def scene(self, viewport: Viewport, measure: MeasureText, display: Display) -> Scene:
        """Return the display's scene: the very same object as last time, if nothing changed."""
        stage = self.stage = stage_for(display, viewport, measure, self.stage)
        if self._scene is None or self._drawn != (stage, display, stage.presenter.scrolled_by):
            self._scene = stage.scene(display)
            self._drawn = stage, display, stage.presenter.scrolled_by
        return self._scene

    def _translate(self, received: Input | Pointer | Touch, now_us: int) -> Iterator[Input]:
        stage = self.stage
        if isinstance(received, Pointer):
            if stage:
                yield from self._clicks.track(received, stage.presenter.targets(), now_us)
        elif isinstance(received, Touch):
            if stage:
                yield from self._touches.track(received, stage, now_us)
        elif isinstance(received, Scroll) and stage and stage.presenter.can_scroll:
            stage.presenter.scroll(received.rows * stage.theme.metrics.control_height)
        else:
            if received in (System.INTERRUPTED, System.SCREEN_ROTATED):
                self._touches.forget_fingers()
                self._clicks.pressed = None
            yield received
