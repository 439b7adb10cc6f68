"""The window's main loop: input at least every tick, pictures at the display's rate."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING

from prism_stack.app.app import App
from prism_stack.app.inputs.events import Input, System, WarningMessage
from prism_stack.app.outputs.frame import Copy, Display, Frame, Notice, Request
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.frontends.window.limits import keyboard_limits
from prism_stack.frontends.window.window import Window
from prism_stack.shell import Pointer, Shell

if TYPE_CHECKING:
    from prism_stack.frontends.speakers import Speakers

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_MENU_RATE = 60
_STILL_RATE = 25


def run(app: App, on_open: Callable[[], object]) -> None:
    with ExitStack() as devices:
        window = devices.enter_context(closing(Window(app.is_game_key)))
        # Asked for like a click on the close box, so that none can cut a frame in two.
        for number in _ENDINGS:
            devices.callback(
                signal.signal, number, signal.signal(number, lambda *_: window.ask_to_quit())
            )
        abilities: list[Input] = [window.labels(), keyboard_limits(), System.HAS_FULL_SCREEN]
        first = app.frame(time.perf_counter_ns() // 1000, abilities)
        shell = Shell(app)
        window.show(shell.scene(window.painter.canvas, first.display))
        on_open()
        window.open_pads()
        from prism_stack.frontends.speakers import Speakers  # only now, for an early first picture

        loop = Loop(shell, window, devices.enter_context(closing(Speakers())))
        wake = time.perf_counter()
        while app.running:
            rate = loop.step(time.perf_counter_ns() // 1000)
            now = time.perf_counter()
            wake = max(wake + 1 / rate, now)
            time.sleep(wake - now)


class Loop:
    """Passes the window's input to the app, and each frame to the window and the speakers."""

    def __init__(self, shell: Shell, window: Window, speakers: "Speakers") -> None:
        self._shell = shell
        self._window = window
        self._speakers = speakers
        self._troubles: list[Input | Pointer] = []
        self._notices: tuple[Notice, ...] = ()
        self._is_first_pass = True
        self._passes_unpainted = sys.maxsize
        self._display: Display | None = None
        self._passes_still = 0

    def step(self, now_us: int) -> int:
        """Make one pass, and return how many a second are wanted."""
        window = self._window
        inputs = self._troubles + window.read()
        frame = self._shell.frame(now_us, inputs)
        window.is_binding_key = frame.takes_any_key
        window.keep_screen_awake(frame.playing)

        # A whole number of passes to a picture keeps the pictures evenly spaced.
        passes_a_picture = -(-TICKS_PER_SECOND // window.refresh_rate)
        self._passes_unpainted += 1
        if inputs or not frame.playing or self._passes_unpainted >= passes_a_picture:
            window.show(self._shell.scene(window.painter.canvas, frame.display))
            self._passes_unpainted = 0
        # After painting, since full screen changes the surface that the painter was made for.
        for request in frame.requests:
            match request:
                case Request.TOGGLE_FULL_SCREEN:
                    window.toggle_full_screen()
                case Request.PASTE:
                    window.paste()
                case Copy(text):
                    window.copy(text)

        trouble = self._speakers.update(frame)
        self._troubles = [WarningMessage(trouble)] if trouble else []
        if self._is_first_pass:  # it opened the sound device, which can take a while
            self._is_first_pass = False
            window.stop_the_clock()
        self._print_new_warnings(frame)
        still = not inputs and frame.display == self._display
        self._passes_still = self._passes_still + 1 if still else 0
        self._display = frame.display
        if frame.playing or self._speakers.busy:
            return window.refresh_rate * passes_a_picture
        hears_music = frame.music and not frame.music.paused
        return _MENU_RATE if hears_music or self._passes_still < _MENU_RATE else _STILL_RATE

    def _print_new_warnings(self, frame: Frame) -> None:
        """A warning leaves the screen after a while; in the terminal it can be read at leisure."""
        for notice in frame.display.notices:
            if notice.is_warning and notice not in self._notices:
                with suppress(OSError):  # nobody is reading
                    print(f"prism-stack: {notice.text}", file=sys.stderr)
        self._notices = frame.display.notices
