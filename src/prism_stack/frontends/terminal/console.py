"""Low-level access to the terminal: its modes, its input and its output."""

import codecs
import curses
import locale
import os
import re
import select
import signal
import sys
import termios
import time
import tty
from base64 import b64encode
from contextlib import ExitStack, suppress

from prism_stack.frontends import DeviceError
from prism_stack.frontends.terminal.cells import TerminalInfo

_STDIN, _STDOUT = 0, 1
# Use the alternate screen, hide the cursor, turn wrapping off, report changes of focus, and mark
# the start and end of each paste.
_ENTER_GAME_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h"
_LEAVE_GAME_SCREEN = "\x1b[0m\x1b[2J\x1b[H\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_QUERY_KITTY = "\x1b[?u"
# Turn on the kitty protocol's flags for an unambiguous Escape, key releases, each key's position,
# and modifiers as keys of their own.
_PUSH_KITTY = "\x1b[>15u"
_POP_KITTY = "\x1b[<u"
_QUERY_IDENTITY = "\x1b[c"
_IDENTITY_REPLY = re.compile(rb"\x1b\[\?[\d;]*c")
_REPLY_TIMEOUT_SECONDS = 0.3
_READ_BYTES = 4096
_TRUE_COLOR = 2**24
_TRUE_COLOR_TERMS = ("direct", "kitty", "ghostty", "alacritty", "foot", "wezterm")
_DEFAULT_SIZE = (80, 24)
_MAX_SIZE = (1000, 300)
_HOW_TO_START = "Start the game in one, with no pipe or redirection (over SSH, use ssh -t)."


class Console:
    """The terminal on standard input and output.

    `open` sets it up for the game, and `close` restores it. Opening never waits for a reply, so the
    game starts as quickly in a terminal that answers no queries.
    """

    def __init__(self, ascii_only: bool) -> None:
        if not os.isatty(_STDIN):
            raise DeviceError(f"input is not a terminal. {_HOW_TO_START}")
        if not os.isatty(_STDOUT):
            raise DeviceError(f"output is not a terminal. {_HOW_TO_START}")
        self._colors = _count_colors()
        encodings = {
            codecs.lookup(name).name for name in (sys.stdout.encoding, locale.getencoding())
        }
        self._ascii_only = ascii_only or encodings != {"utf-8"}
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._cleanup = ExitStack()
        self._has_kitty_keys = False
        self.has_hung_up = False

    def info(self) -> TerminalInfo:
        size: tuple[int, ...] = _DEFAULT_SIZE
        with suppress(OSError):
            reported = os.get_terminal_size(_STDOUT)
            if reported.columns and reported.lines:  # a serial line reports zeros
                size = reported
        columns, rows = map(min, size, _MAX_SIZE)
        return TerminalInfo(columns, rows, self._colors, self._ascii_only)

    def open(self) -> None:
        # In a background job this call waits for `fg`. Only after that are the modes those of the
        # player's shell, and so the right ones to restore.
        termios.tcdrain(_STDIN)
        original_modes = termios.tcgetattr(_STDIN)
        self._cleanup.callback(termios.tcsetattr, _STDIN, termios.TCSAFLUSH, original_modes)
        modes = termios.tcgetattr(_STDIN)
        modes[tty.IFLAG] &= ~termios.IXON  # otherwise Ctrl+S would freeze the picture
        # Ctrl+C and Ctrl+Z must arrive as keys. As signals they would also reach a launcher such as
        # uv, which could return to the shell before the terminal is restored.
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 1, 0
        termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
        self._cleanup.callback(self.write, _LEAVE_GAME_SCREEN)
        self.write(_ENTER_GAME_SCREEN + _QUERY_KITTY)

    def use_kitty_keys(self) -> None:
        """Turn on the kitty keyboard protocol, and ask which of its flags were granted."""
        if not self._has_kitty_keys:
            self._has_kitty_keys = True
            self._cleanup.callback(self._end_kitty_keys)
            self.write(_PUSH_KITTY + _QUERY_KITTY)

    def close(self) -> None:
        with suppress(termios.error):  # the terminal has hung up
            self._cleanup.close()

    def suspend(self) -> None:
        """Restore the terminal, and stop the whole process group until the shell resumes it."""
        self.close()
        our_handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, our_handler)

    def read(self, seconds: float) -> str:
        """Return what has been typed, waiting this long at most."""
        return self._decoder.decode(self._read_bytes(seconds))

    def write(self, text: str) -> None:
        data = text.encode()
        while data and not self.has_hung_up:
            try:
                data = data[os.write(_STDOUT, data) :]
            except BlockingIOError:
                select.select([], [_STDOUT], [])
            except OSError:
                self.has_hung_up = True

    def copy(self, text: str) -> None:
        """Ask the terminal to put text on the clipboard (OSC 52). It sends no confirmation."""
        self.write(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")

    def _read_bytes(self, seconds: float) -> bytes:
        data = b""
        if select.select([_STDIN], [], [], max(seconds, 0))[0]:
            with suppress(OSError):
                data = os.read(_STDIN, _READ_BYTES)
            if not data:
                self.has_hung_up = True
        return data

    def _end_kitty_keys(self) -> None:
        """Turn off the kitty keyboard protocol, and discard the input that is still on its way.

        A late key release would be typed into the shell. The terminal answers in order, so
        everything has arrived once it replies to a query.
        """
        self._has_kitty_keys = False
        self.write(_POP_KITTY + _QUERY_IDENTITY)
        deadline = time.monotonic() + _REPLY_TIMEOUT_SECONDS
        received = b""
        while (
            not (self.has_hung_up or _IDENTITY_REPLY.search(received))
            and time.monotonic() < deadline
        ):
            received = received[-_READ_BYTES:] + self._read_bytes(deadline - time.monotonic())


def _count_colors() -> int:
    """Return how many colours to use. Raise DeviceError if the terminal cannot show the game."""
    term = os.environ.get("TERM", "")
    try:
        curses.setupterm(term or "dumb", _STDOUT)
    except curses.error:  # often a new terminal, seen from an older machine over SSH
        can_move_cursor, colors = term not in ("", "dumb", "unknown"), 256
    else:
        can_move_cursor, colors = bool(curses.tigetstr("cup")), curses.tigetnum("colors")
    if not can_move_cursor:
        raise DeviceError(
            f"this terminal (TERM={term!a}) cannot move its cursor. "
            "Use another, or set TERM to its kind, such as xterm-256color."
        )
    if os.environ.get("NO_COLOR") or colors < 8:
        return 0
    declares_true_color = os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if declares_true_color or any(name in term for name in _TRUE_COLOR_TERMS):
        return _TRUE_COLOR
    return 256 if colors >= 256 else 16
