"""The terminal itself: taking it over, reading, writing, and handing it back as it was."""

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
from prism_stack.frontends.terminal.cells import Medium

_IN, _OUT = 0, 1
# The second screen, no cursor, no wrapping, reports of focus, and marks around pastes.
_TAKE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h"
_GIVE_BACK = "\x1b[0m\x1b[2J\x1b[H\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_ASK_KITTY = "\x1b[?u"
_PUSH_KITTY = "\x1b[>15u"  # plain Escape, releases, each key's place, and modifiers as keys
_POP_KITTY = "\x1b[<u"
_ASK_IDENTITY, _IDENTITY = "\x1b[c", re.compile(rb"\x1b\[\?[\d;]*c")
_ANSWER_SECONDS = 0.3
_READ_BYTES = 4096
_TRUE_COLOR = 2**24
_TRUE_COLOR_TERMS = ("direct", "kitty", "ghostty", "alacritty", "foot", "wezterm")
_USUAL_SIZE = (80, 24)
_LARGEST_SIZE = (1000, 300)


class Console:
    """Nothing here waits for an answer on the way in, so a silent terminal starts as quickly."""

    def __init__(self, ascii_only: bool) -> None:
        if not (os.isatty(_IN) and os.isatty(_OUT)):
            raise DeviceError(
                f"{'output' if os.isatty(_IN) else 'input'} is not a terminal. "
                "Start the game in one, with no pipe or redirection (over SSH, use ssh -t)."
            )
        self._colors = _count_colors()
        encodings = {
            codecs.lookup(name).name for name in (sys.stdout.encoding, locale.getencoding())
        }
        self._ascii_only = ascii_only or encodings != {"utf-8"}
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._undo = ExitStack()
        self._has_kitty_keys = False
        self.is_gone = False

    def medium(self) -> Medium:
        size: tuple[int, ...] = _USUAL_SIZE
        with suppress(OSError):
            if all(reported := os.get_terminal_size(_OUT)):  # a serial line reports none
                size = reported
        columns, rows = map(min, size, _LARGEST_SIZE)
        return Medium(columns, rows, self._colors, self._ascii_only)

    def open(self) -> None:
        # Setting modes stops a background job until `fg`; only then are they the player's own.
        termios.tcdrain(_IN)
        found = termios.tcgetattr(_IN)
        self._undo.callback(termios.tcsetattr, _IN, termios.TCSAFLUSH, found)
        modes = termios.tcgetattr(_IN)
        modes[tty.IFLAG] &= ~termios.IXON  # or Ctrl+S freezes the picture
        # Ctrl+C and Ctrl+Z come as keys, or a launcher could yield to the shell before we tidy up.
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 1, 0
        termios.tcsetattr(_IN, termios.TCSANOW, modes)
        self._undo.callback(self.write, _GIVE_BACK)
        self.write(_TAKE + _ASK_KITTY)

    def use_kitty_keys(self) -> None:
        """Ask for releases, and then whether they were granted: some grant only part."""
        if not self._has_kitty_keys:
            self._has_kitty_keys = True
            self._undo.callback(self._end_kitty_keys)
            self.write(_PUSH_KITTY + _ASK_KITTY)

    def close(self) -> None:
        with suppress(termios.error):  # it has hung up
            self._undo.close()

    def suspend(self) -> None:
        """Hand the terminal back and stop, with any launcher around us, until continued."""
        self.close()
        ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, ours)

    def read(self, seconds: float) -> str:
        """Return what has been typed, waiting this long at most."""
        return self._decoder.decode(self._read_bytes(seconds))

    def write(self, text: str) -> None:
        data = text.encode()
        while data and not self.is_gone:
            try:
                data = data[os.write(_OUT, data) :]
            except BlockingIOError:
                select.select([], [_OUT], [])
            except OSError:
                self.is_gone = True

    def copy(self, text: str) -> None:
        """Ask for text to go on the clipboard (OSC 52). No answer says whether it did."""
        self.write(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")

    def _read_bytes(self, seconds: float) -> bytes:
        data = b""
        if select.select([_IN], [], [], max(seconds, 0))[0]:
            with suppress(OSError):
                data = os.read(_IN, _READ_BYTES)
            self.is_gone |= not data
        return data

    def _end_kitty_keys(self) -> None:
        """Releases still on their way would land in the shell: read up to an answer behind them."""
        self._has_kitty_keys = False
        self.write(_POP_KITTY + _ASK_IDENTITY)
        deadline = time.monotonic() + _ANSWER_SECONDS
        heard = b""
        while not (self.is_gone or _IDENTITY.search(heard)) and time.monotonic() < deadline:
            heard = heard[-_READ_BYTES:] + self._read_bytes(deadline - time.monotonic())


def _count_colors() -> int:
    """Raise DeviceError for a terminal that cannot show the game at all."""
    kind = os.environ.get("TERM", "")
    try:
        curses.setupterm(kind or "dumb", _OUT)
    except curses.error:  # often a new terminal, seen from an older machine over SSH
        moves, colors = kind not in ("", "dumb", "unknown"), 256
    else:
        moves, colors = bool(curses.tigetstr("cup")), curses.tigetnum("colors")
    if not moves:
        raise DeviceError(
            f"this terminal (TERM={kind!a}) cannot move its cursor. "
            "Use another, or set TERM to its kind, such as xterm-256color."
        )
    if os.environ.get("NO_COLOR") or colors < 8:
        return 0
    says_true = os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if says_true or any(name in kind for name in _TRUE_COLOR_TERMS):
        return _TRUE_COLOR
    return 256 if colors >= 256 else 16
