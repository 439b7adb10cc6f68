"""The terminal's main loop."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import NamedTuple

from prism_stack.app.app import App
from prism_stack.app.inputs.events import InfoMessage, Input, Key, KeyLabels, System, WarningMessage
from prism_stack.app.outputs.formatting import without_repeats
from prism_stack.app.outputs.frame import Copy, Display, Frame, Request
from prism_stack.app.outputs.page import Figure
from prism_stack.engine.actions import Action
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.console import Console
from prism_stack.frontends.terminal.keyboard import WITHOUT_RELEASES, TerminalKeyboard
from prism_stack.frontends.terminal.painter import TerminalPainter
from prism_stack.frontends.terminal.screen import TerminalScreen, accepts_key, fits, without_motion
from prism_stack.frontends.terminal.sequences import ControlCode
from prism_stack.frontends.terminal.sound import TerminalSound

_FRAME_SECONDS = 1 / 60
_LOADING_STALL_SECONDS = 0.1
_QUIT_SIGNALS = frozenset({signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT})
_STDOUT, _STDERR = 1, 2
_HOW_TO_PASTE = WarningMessage("Use the terminal's own paste, often Ctrl+Shift+V or Cmd+V.")
_ASKED_TO_COPY = InfoMessage("Asked the terminal to copy it")  # no terminal confirms it


def run(app: App, ascii_only: bool) -> None:
    """Play in the terminal until the app quits, and then print any warnings and the result."""
    console = Console(ascii_only)
    with _deferred_signals() as signals:
        loop = TerminalLoop(app, console, signals)
        try:
            with ExitStack() as devices:
                devices.callback(console.close)
                console.open()
                first_frame = loop.show([WITHOUT_RELEASES])
                sound = devices.enter_context(closing(TerminalSound(first_frame)))
                # Registered again so that the terminal is restored before the sound is closed,
                # which may have to wait for its loading to finish.
                devices.callback(console.close)
                while app.running:
                    loop.step(sound)
        finally:
            # This advice is of no use after the game has ended.
            loop.warnings.pop(_HOW_TO_PASTE.text, None)
            for warning in loop.warnings:
                _write_line(_STDERR, f"prism-stack: {warning}", console.info())
        if loop.last_game:
            _write_line(_STDOUT, _result_line(loop.last_game), console.info())
        if loop.last_copied:  # not every terminal lets a program write to the clipboard
            _write_line(_STDOUT, loop.last_copied, console.info())


class _PaintedScreen(NamedTuple):
    """A display, and the terminal for which it was painted."""

    display: Display
    terminal: TerminalInfo


class TerminalLoop:
    """The loop that passes the terminal's input to the app, and paints each frame that differs."""

    def __init__(self, app: App, console: Console, signals: set[int]) -> None:
        self.warnings: dict[str, None] = {}  # an ordered set, to be printed on exit
        self.last_game: Display | None = None
        self.last_copied = ""
        self._app = app
        self._console = console
        self._signals = signals
        self._keyboard = TerminalKeyboard(
            lambda key: app.means(key, Action.HARD_DROP), app.is_game_key
        )
        self._labels: dict[str, str] = {}
        self._screen = TerminalScreen()
        self._painter = TerminalPainter()
        self._shown: _PaintedScreen | None = None
        self._shown_at = 0.0
        self._was_loading = True  # whether sound was loading when the last frame began
        self._was_playing = False
        self._pending: list[Input] = []

    def step(self, sound: TerminalSound) -> None:
        """Wait for input or for the next frame to be due, and then run that frame."""
        until_due = self._shown_at + _FRAME_SECONDS - time.perf_counter()
        timeout = 0 if self._pending else min(until_due, self._keyboard.timeout_seconds)
        text = self._console.read(timeout)
        inputs, self._pending = self._pending, []
        for received in self._keyboard.read(text, time.perf_counter()):
            if isinstance(received, ControlCode):  # always SUSPEND
                self._signals.add(signal.SIGTSTP)
            elif self._accepts(received):
                inputs.append(received)
        if self._keyboard.labels != self._labels:
            self._labels = dict(self._keyboard.labels)
            inputs.append(KeyLabels(self._labels))
        inputs += self._handle_signals()
        if self._was_loading and time.perf_counter() - self._shown_at > _LOADING_STALL_SECONDS:
            inputs.append(System.CLOCK_STOPPED)
        if text and not inputs and until_due > 0:
            # The text was only an ignored repeat or part of a paste, so no frame is needed.
            return
        self._was_loading = sound.is_loading
        if warning := sound.update(self.show(inputs)):
            self._pending.append(WarningMessage(warning))

    def show(self, inputs: list[Input]) -> Frame:
        """Run one frame of the app, paint it if it has changed, and return it."""
        self._shown_at = time.perf_counter()
        frame = self._app.frame(time.perf_counter_ns() // 1000, inputs)
        # The time that it took to start the game must not count as a stall.
        if frame.playing and not self._was_playing:
            self._pending.append(System.CLOCK_STOPPED)
        self._was_playing = frame.playing
        self._keyboard.is_binding_key = frame.takes_any_key
        display, terminal = without_motion(frame.display), self._console.info()
        self.warnings |= {notice.text: None for notice in display.notices if notice.is_warning}
        self._carry_out_requests(frame)
        field = display.field
        if field and field.readout and not field.replay_controls and fits(display, terminal):
            self.last_game = display
        if self._app.running and (display, terminal) != self._shown:
            if frame.playing and not fits(display, terminal):
                self._pending.append(System.INTERRUPTED)
            self._console.write(self._painter.paint(self._screen.draw(display, terminal)))
            if not self._shown or terminal != self._shown.terminal:
                self._pending.append(System.CLOCK_STOPPED)
            self._shown = _PaintedScreen(display, terminal)
        return frame

    def _carry_out_requests(self, frame: Frame) -> None:
        for request in frame.requests:
            match request:
                case Request.PASTE:
                    self._pending.append(_HOW_TO_PASTE)
                case Copy(text):
                    self._console.copy(text)
                    self._pending.append(_ASKED_TO_COPY)
                    self.last_copied = text

    def _accepts(self, received: Input) -> bool:
        """Whether to pass an input on. Most keys are ignored on a screen that does not fit."""
        if isinstance(received, Key) and received.down and self._shown:
            return accepts_key(received.name, self._shown.display, self._shown.terminal)
        return True

    def _handle_signals(self) -> Iterator[Input]:
        signals, console = self._signals, self._console
        if signal.SIGTSTP in signals:
            console.suspend()
            # Without job control the process was not stopped, and no SIGCONT will come.
            signals.add(signal.SIGCONT)
        if signals & _QUIT_SIGNALS or console.has_hung_up:
            yield System.QUIT
            return
        if signal.SIGCONT in signals:
            console.close()
            console.open()
            signals -= {signal.SIGTSTP, signal.SIGCONT}
            signals.add(signal.SIGWINCH)
            yield from (System.CLOCK_STOPPED, System.INTERRUPTED)
        # Repaint everything, since a resize may have cut the picture even if the size is now as it
        # was.
        if signal.SIGWINCH in signals:
            signals.remove(signal.SIGWINCH)
            self._painter, self._shown = TerminalPainter(), None
        if self._keyboard.supports_kitty:
            console.use_kitty_keys()


@contextmanager
def _deferred_signals() -> Iterator[set[int]]:
    """Collect signals in a set for the loop to handle, so that none interrupts a save."""
    pending: set[int] = set()
    with ExitStack() as cleanup:
        for number in (*_QUIT_SIGNALS, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH):
            previous = signal.signal(number, lambda arrived, _: pending.add(arrived))
            # SIGHUP often comes twice. It stays ignored so that the last save can finish.
            restored = signal.SIG_IGN if number == signal.SIGHUP else previous
            cleanup.callback(signal.signal, number, restored)
        yield pending


def _result_line(display: Display) -> str:
    assert display.field and display.field.readout
    readout = display.field.readout
    if display.field.match:  # whose other figures are only those of its last round
        return f"{display.caption}: {readout.headline.label}, {readout.headline.value}"
    figures = without_repeats(
        readout.headline, *readout.pair, Figure("Time", readout.time, quantity="time")
    )
    listed = ", ".join(f"{figure.label.lower()} {figure.value}" for figure in figures)
    return f"{display.caption}: {listed}"


def _write_line(descriptor: int, line: str, terminal: TerminalInfo) -> None:
    """Write one line as plain text, unbuffered, since the terminal may have hung up."""
    plain = "".join(character if character.isprintable() else "?" for character in line)
    with suppress(OSError):
        os.write(
            descriptor, f"{plain}\n".encode("ascii" if terminal.ascii_only else "utf-8", "replace")
        )
