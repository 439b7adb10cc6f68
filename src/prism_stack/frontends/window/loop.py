"""The window's main loop.

During play it reads input at least once a tick, and paints at the display's refresh rate.
"""

import gc
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from math import ceil

from prism_stack.app.app import App
from prism_stack.app.inputs.events import Input, System, WarningMessage
from prism_stack.app.outputs.frame import Copy, Display, Frame, Notice, Request
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.frontends.frame_times import FrameTimes
from prism_stack.frontends.speakers import Speakers
from prism_stack.frontends.window.fonts import measure
from prism_stack.frontends.window.limits import keyboard_limits
from prism_stack.frontends.window.window import Window
from prism_stack.shell.pointer import Pointer
from prism_stack.shell.shell import Shell

_QUIT_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
# These are steps a second outside play. A screen is idle after one second without a change.
_MENU_RATE = 60
_IDLE_RATE = 25


def run(app: App, on_open: Callable[[], object]) -> None:
    """Play in a window until the app quits. `on_open` is called once the first frame shows."""
    with ExitStack() as devices:
        window = devices.enter_context(closing(Window(app.is_game_key)))
        # A signal is handled like a click on the close button, so that it cannot interrupt a frame.
        for number in _QUIT_SIGNALS:
            previous = signal.signal(number, lambda *_: window.ask_to_quit())
            devices.callback(signal.signal, number, previous)
        capabilities: list[Input] = [window.labels(), keyboard_limits(), System.HAS_FULL_SCREEN]
        first_frame = app.frame(time.perf_counter_ns() // 1000, capabilities)
        shell = Shell(app)
        window.show(shell.scene(window.painter.viewport, measure, first_frame.display))
        on_open()
        window.open_pads()
        gc.freeze()  # or a full collection goes through every module, and drops a frame

        loop = WindowLoop(shell, window, devices.enter_context(closing(Speakers())))
        wake_at = time.perf_counter()
        while app.running:
            rate = loop.step(time.perf_counter_ns() // 1000)
            now = time.perf_counter()
            wake_at = max(wake_at + 1 / rate, now)
            time.sleep(wake_at - now)


class WindowLoop:
    """The loop that passes input to the app, and each frame to the window and the speakers."""

    def __init__(self, shell: Shell, window: Window, speakers: Speakers) -> None:
        self._shell = shell
        self._window = window
        self._speakers = speakers
        self._warnings: list[Input | Pointer] = []
        self._notices: tuple[Notice, ...] = ()
        self._is_first_step = True
        self._steps_since_paint = sys.maxsize
        self._display: Display | None = None
        self._idle_steps = 0
        self._frame_times = FrameTimes()

    def step(self, now_us: int) -> int:
        """Run one frame, and return how many steps a second the caller should now make."""
        window, began = self._window, time.perf_counter()
        inputs = self._warnings + window.read()
        frame = self._shell.frame(now_us, inputs)
        window.is_binding_key = frame.takes_any_key
        window.keep_screen_awake(frame.playing)

        # Painting after a whole number of steps keeps the pictures evenly spaced.
        steps_per_paint = ceil(TICKS_PER_SECOND / window.refresh_rate)
        self._steps_since_paint += 1
        if inputs or not frame.playing or self._steps_since_paint >= steps_per_paint:
            window.show(self._shell.scene(window.painter.viewport, measure, frame.display))
            self._steps_since_paint = 0
            self._frame_times.add(time.perf_counter() - began)
        # Requests are carried out after painting, since full screen replaces the surface that the
        # painter was made for.
        for request in frame.requests:
            match request:
                case Request.TOGGLE_FULL_SCREEN:
                    window.toggle_full_screen()
                case Request.PASTE:
                    window.paste()
                case Copy(text):
                    window.copy(text)

        warning = self._speakers.update(frame, self._frame_times.was_slow)
        self._warnings = [WarningMessage(warning)] if warning else []
        if self._is_first_step:  # it opened the sound device, which can take a while
            self._is_first_step = False
            window.stop_clock()
        self._print_new_warnings(frame)
        is_idle = not inputs and frame.display == self._display
        self._idle_steps = self._idle_steps + 1 if is_idle else 0
        self._display = frame.display
        if frame.playing or self._speakers.busy:
            return window.refresh_rate * steps_per_paint
        has_music = frame.music and not frame.music.paused
        if has_music or self._idle_steps < _MENU_RATE:
            return _MENU_RATE
        return _IDLE_RATE

    def _print_new_warnings(self, frame: Frame) -> None:
        """Print each new warning to stderr, where it can still be read after it has faded."""
        for notice in frame.display.notices:
            if notice.is_warning and notice not in self._notices:
                with suppress(OSError):  # stderr has been closed
                    print(f"prism-stack: {notice.text}", file=sys.stderr)
        self._notices = frame.display.notices
