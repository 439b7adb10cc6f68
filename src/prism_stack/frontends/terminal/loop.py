"""The terminal's main loop: input as it comes, pictures only when something has changed."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from prism_stack.app.app import App
from prism_stack.app.inputs.events import InfoMessage, Input, Key, KeyLabels, System, WarningMessage
from prism_stack.app.outputs.formatting import without_repeats
from prism_stack.app.outputs.frame import Copy, Display, Frame, Request
from prism_stack.app.outputs.page import Figure
from prism_stack.engine.actions import Action
from prism_stack.frontends.terminal.cells import Medium
from prism_stack.frontends.terminal.console import Console
from prism_stack.frontends.terminal.keyboard import TAPS, Keyboard
from prism_stack.frontends.terminal.layout.screen import draw, fits, heeds
from prism_stack.frontends.terminal.painter import Painter
from prism_stack.frontends.terminal.sequences import Report
from prism_stack.frontends.terminal.sound import Sound

_FRAME_SECONDS = 1 / 60
_LOADING_STALL_SECONDS = 0.1
_ENDINGS = frozenset({signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT})
_STDOUT, _STDERR = 1, 2
_HOW_TO_PASTE = WarningMessage("Use the terminal's own paste, often Ctrl+Shift+V or Cmd+V.")
_ASKED_TO_COPY = InfoMessage("Asked the terminal to copy it")  # none says whether it did


def run(app: App, ascii_only: bool) -> None:
    console = Console(ascii_only)
    with _noted_signals() as signals:
        loop = _Loop(app, console, signals)
        try:
            with ExitStack() as devices:
                devices.callback(console.close)
                console.open()
                sound = devices.enter_context(closing(Sound(loop.show([TAPS]))))
                devices.callback(console.close)  # first, since the sound may still be loading
                while app.running:
                    loop.step(sound)
        finally:
            loop.warnings.pop(_HOW_TO_PASTE.text, None)  # of no use once the game has gone
            for warning in loop.warnings:
                _say(_STDERR, f"prism-stack: {warning}", console.medium())
        if loop.last_game:
            _say(_STDOUT, _result_line(loop.last_game), console.medium())
        if loop.last_copied:  # not every terminal lets a program write to the clipboard
            _say(_STDOUT, loop.last_copied, console.medium())


class _Loop:
    def __init__(self, app: App, console: Console, signals: set[int]) -> None:
        self.warnings: dict[str, None] = {}
        self.last_game: Display | None = None
        self.last_copied = ""
        self._app = app
        self._console = console
        self._signals = signals
        self._keyboard = Keyboard(lambda key: app.means(key, Action.HARD_DROP), app.is_game_key)
        self._labels: dict[str, str] = {}
        self._painter = Painter()
        self._shown: tuple[Display, Medium] | None = None
        self._shown_at = 0.0
        self._was_loading = True  # as the last frame began
        self._was_playing = False
        self._pending: list[Input] = []

    def step(self, sound: Sound) -> None:
        until_due = self._shown_at + _FRAME_SECONDS - time.perf_counter()
        text = self._console.read(0 if self._pending else min(until_due, self._keyboard.patience))
        inputs, self._pending = self._pending, []
        for received in self._keyboard.read(text, time.perf_counter()):
            if isinstance(received, Report):
                self._signals.add(signal.SIGTSTP)
            elif self._heeds(received):
                inputs.append(received)
        if self._keyboard.labels != self._labels:
            self._labels = dict(self._keyboard.labels)
            inputs.append(KeyLabels(self._labels))
        inputs += self._answer_signals()
        if self._was_loading and time.perf_counter() - self._shown_at > _LOADING_STALL_SECONDS:
            inputs.append(System.CLOCK_STOPPED)
        if text and not inputs and until_due > 0:
            return  # a repeat or half a paste is no reason for a picture
        self._was_loading = sound.is_loading
        if trouble := sound.update(self.show(inputs)):
            self._pending.append(WarningMessage(trouble))

    def show(self, inputs: list[Input]) -> Frame:
        self._shown_at = time.perf_counter()
        frame = self._app.frame(time.perf_counter_ns() // 1000, inputs)
        if frame.playing and not self._was_playing:  # loading a game's code is no stall in it
            self._pending.append(System.CLOCK_STOPPED)
        self._was_playing = frame.playing
        self._keyboard.is_binding_key = frame.takes_any_key
        display, medium = frame.display._replace(drift_ms=0), self._console.medium()
        self.warnings |= {notice.text: None for notice in display.notices if notice.is_warning}
        for request in frame.requests:
            match request:
                case Request.PASTE:
                    self._pending.append(_HOW_TO_PASTE)
                case Copy(text):
                    self._console.copy(text)
                    self._pending.append(_ASKED_TO_COPY)
                    self.last_copied = text
        field = display.field
        if field and field.readout and not field.replay_controls and fits(display, medium):
            self.last_game = display
        if self._app.running and (display, medium) != self._shown:
            if frame.playing and not fits(display, medium):
                self._pending.append(System.INTERRUPTED)
            self._console.write(self._painter.paint(draw(display, medium)))
            if not self._shown or medium != self._shown[1]:
                self._pending.append(System.CLOCK_STOPPED)
            self._shown = display, medium
        return frame

    def _heeds(self, received: Input) -> bool:
        if isinstance(received, Key) and received.down and self._shown:
            return heeds(received.name, *self._shown)
        return True

    def _answer_signals(self) -> Iterator[Input]:
        signals, console = self._signals, self._console
        if signal.SIGTSTP in signals:
            console.suspend()
            signals.add(signal.SIGCONT)  # even where there is no shell to stop for
        if signals & _ENDINGS or console.is_gone:
            yield System.QUIT
            return
        if signal.SIGCONT in signals:
            console.close()
            console.open()
            signals -= {signal.SIGTSTP, signal.SIGCONT}
            signals.add(signal.SIGWINCH)
            yield from (System.CLOCK_STOPPED, System.INTERRUPTED)
        if signal.SIGWINCH in signals:  # the size may be as before, and the picture still cut
            signals.remove(signal.SIGWINCH)
            self._painter, self._shown = Painter(), None
        if self._keyboard.speaks_kitty:
            console.use_kitty_keys()


@contextmanager
def _noted_signals() -> Iterator[set[int]]:
    """Signals are only noted, so that none can cut short a save or the way out."""
    noted: set[int] = set()
    with ExitStack() as undo:
        for number in (*_ENDINGS, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH):
            before = signal.signal(number, lambda arrived, _: noted.add(arrived))
            # A hang-up is often told twice, and the last save is still to be written.
            undo.callback(
                signal.signal, number, signal.SIG_IGN if number == signal.SIGHUP else before
            )
        yield noted


def _result_line(display: Display) -> str:
    assert display.field and display.field.readout
    readout = display.field.readout
    figures = without_repeats(
        readout.headline, *readout.pair, Figure("Time", readout.time, quantity="time")
    )
    return f"{display.caption}: " + ", ".join(f"{f.label.lower()} {f.value}" for f in figures)


def _say(descriptor: int, line: str, medium: Medium) -> None:
    """Write one line as plain text, unbuffered, since the terminal may have hung up."""
    plain = "".join(letter if letter.isprintable() else "?" for letter in line)
    with suppress(OSError):
        os.write(
            descriptor, f"{plain}\n".encode("ascii" if medium.ascii_only else "utf-8", "replace")
        )
