"""A pseudo-terminal on which the real command gets real keys, with pyte as its screen."""

import codecs
import os
import re
import select
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress

import pyte
import pytest

from support.desktop import COMMAND, environment

# On Windows this skips every test file that imports this module.
termios = pytest.importorskip("termios", reason="needs a POSIX terminal")

SILENT, ORDINARY, KITTY = "silent", "ordinary", "kitty"
GAME = (*COMMAND, "--terminal")
# These are the numbers of DEC private modes.
APPLICATION_CURSOR_KEYS, LINE_WRAP, CURSOR, FOCUS = 1, 7, 25, 1004
ALTERNATE_SCREEN, BRACKETED_PASTE, SYNCHRONIZED_UPDATE = 1049, 2004, 2026
PROMPT = "[stopped]"
_TIMEOUT_SECONDS = 8

# A job-control shell, without which Ctrl+Z stops nothing. It runs `fg` when Enter is pressed.
SHELL = f"""
trap : INT; set -m
"$@"; status=$?
while [ $status -gt 128 ] && kill -l $status | grep -qE 'TSTP|STOP'; do
    echo '{PROMPT}'; read line; fg >/dev/null; status=$?
done
"""
_CONTROL = re.compile(r"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]P_][^\x07\x1b]*(?:\x07|\x1b\\))")
_UNFINISHED = re.compile(r"\x1b(\[[0-?]*[ -/]*|[\]P_][^\x07\x1b]*\x1b?)?\Z")
_ARROWS = {"up": "A", "down": "B", "right": "C", "left": "D"}
_CHARACTERS = {"space": " ", "enter": "\r", "escape": "\x1b"}
# Flags and event types of https://sw.kovidgoyal.net/kitty/keyboard-protocol/
_DISAMBIGUATE, _EVENT_TYPES, _ALL_KEYS = 1, 2, 8
_PRESS, _REPEAT, _RELEASE = 1, 2, 3


def terminal_environment(**extra):
    """Return the environment of a 256-colour terminal with no display. `None` unsets a name."""
    dropped_prefixes = ("TERM", "TMUX", "SSH_", "BLESSED_", "LC_", "LINES", "COLUMNS")
    kept = {
        name: value
        for name, value in environment().items()
        if not name.startswith(dropped_prefixes) and "COLOR" not in name
    }
    merged = kept | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | extra
    return {name: str(value) for name, value in merged.items() if value is not None}


def stack_of(view):
    rows = enumerate(view.rows)
    return {(x, y): mark for y, row in rows for x, mark in enumerate(row) if mark != "."}


class TerminalDriver(ExitStack, ABC):
    """The base class for playing in a terminal: it types keys and waits for text.

    Leaving the `with` block ends everything that was started.
    """

    @abstractmethod
    def lines(self): ...

    @abstractmethod
    def tap(self, *keys): ...

    @abstractmethod
    def wait(self, seconds):
        """Let time pass."""

    @property
    def text(self):
        return "\n".join(self.lines())

    def wait_until(self, condition, what):
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not (found := condition()):
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{self.text}"
            self.wait(0.01)
        return found

    def wait_for(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text), repr(pattern))

    def wait_until_gone(self, pattern):
        self.wait_until(lambda: not re.search(pattern, self.text), f"{pattern!r} to go")

    def selection(self):
        """The words after the selection mark."""
        words = r"[A-Z][a-z]+(?: [a-z]+)?|[A-Z]{3,}"  # a card's name is in capitals
        return self.wait_for(
            rf"(?m)(?:▶|(?:^|(?<=[| ]))(?<![\w-] )(?<!\w  )>) *(?:\S+ +)??({words})"
        )[1].capitalize()

    def choose(self, label):
        seen = set()
        while (selected := self.selection()) != label:
            assert selected not in seen, f"Down never reaches {label!r}:\n{self.text}"
            seen.add(selected)
            self.tap("down")
            self.wait_until(lambda: self.selection() not in seen, f"the mark to leave {selected}")
        self.tap("enter")

    def shows(self, blocks):
        """Whether these {(x, y): letter} stand together somewhere, drawn as NO_COLOR draws them."""
        lines = self.lines()
        drawn = {
            (match.start(), row): match[1]
            for row, line in enumerate(lines)
            for match in re.finditer(r"(?=([A-Z])\1)", line)
        }
        first_x, first_y = next(iter(blocks))
        return any(
            all(
                drawn.get((column + 2 * (x - first_x), row + y - first_y)) == letter
                for (x, y), letter in blocks.items()
            )
            for column, row in drawn
        )

    def lose(self):
        """Drop pieces until the game ends. A step aside shows that Space is not being held."""
        deadline = time.monotonic() + 2 * _TIMEOUT_SECONDS
        while not re.search("GAME OVER|NEW RECORD", self.text):
            assert time.monotonic() < deadline, f"the game does not end:\n{self.text}"
            self.tap("left", "right", "space")
            self.wait(0.02)


class PseudoTerminal(TerminalDriver):
    """An emulated terminal of one of three kinds.

    SILENT answers no queries, ORDINARY answers the usual ones, and KITTY also reports key releases.
    """

    def __init__(self, kind=ORDINARY, size=(80, 24)):
        super().__init__()
        self.kind = kind
        self.output = b""
        self.last_output_at = 0
        self.keyboard_flags = [0]  # the protocol's stack
        self.modes = {
            APPLICATION_CURSOR_KEYS: False,
            LINE_WRAP: True,
            CURSOR: True,
            ALTERNATE_SCREEN: False,
            BRACKETED_PASTE: False,
        }
        if kind == KITTY:
            self.modes |= {FOCUS: False, SYNCHRONIZED_UPDATE: False}
        self._known_modes = set(self.modes)
        self._screens = [pyte.Screen(*size), pyte.Screen(*size)]
        self._streams = [pyte.Stream(screen) for screen in self._screens]
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        self._unfinished = ""
        self._master, self._slave = os.openpty()
        self.callback(os.close, self._master)
        self.callback(os.close, self._slave)
        self.resize(size)

    def start(self, *command, **env):
        # A session leader takes the first terminal that it opens as its own.
        script = f"exec <>{os.ttyname(self._slave)} >&0 2>&0\n{SHELL}exit $status"
        self._shell = subprocess.Popen(
            ["sh", "-c", script, "sh", *map(str, command)],
            env=terminal_environment(**env),
            start_new_session=True,
        )
        self.callback(self._end, self._shell)

    def _end(self, shell):
        if shell.poll() is None:
            with suppress(ProcessLookupError):
                self.signal(signal.SIGKILL)
            shell.kill()
        shell.wait()

    def signal(self, number):
        """Signal the job in the foreground."""
        os.killpg(os.tcgetpgrp(self._master) or self._shell.pid, number)

    def finish(self):
        """Wait for the command to end, and return its status."""
        self.wait_until(lambda: self._shell.poll() is not None, "the command to end")
        self.wait(0.02)
        return self._shell.returncode

    @property
    def screen(self):
        return self._screens[self.modes[ALTERNATE_SCREEN]]

    def lines(self):
        return self.screen.display

    def state(self):
        """Return the settings that a program must restore before it exits."""
        return {
            "termios": termios.tcgetattr(self._slave),
            "modes set": {mode for mode, is_set in self.modes.items() if is_set},
            "keyboard": list(self.keyboard_flags),
            "text style": self.screen.cursor.attrs,
        }

    def resize(self, size):
        for screen in self._screens:
            screen.resize(*reversed(size))
        termios.tcsetwinsize(self._master, tuple(reversed(size)))

    def type(self, text):
        os.write(self._master, text.encode())

    def press(self, key):
        self.type(self._encode(key, _PRESS))

    def repeat(self, key):
        self.type(self._encode(key, _REPEAT))

    def release(self, key):
        self.type(self._encode(key, _RELEASE))

    def tap(self, *keys):
        for key in keys:
            self.press(key)
            self.release(key)

    def lose_focus(self):
        if self.modes.get(FOCUS):
            self.type("\x1b[O")

    def _encode(self, key, event):
        flags = self.keyboard_flags[-1]
        name = key.removeprefix("ctrl+")
        has_ctrl = name != key
        character = _CHARACTERS.get(name, name)
        if not flags & _EVENT_TYPES:
            if event == _RELEASE:
                return ""
            event = _PRESS
        details = f";{5 if has_ctrl else 1}" + (f":{event}" if event != _PRESS else "")
        details = "" if details == ";1" else details
        if name in _ARROWS:
            start = "\x1bO" if self.modes[APPLICATION_CURSOR_KEYS] and not flags else "\x1b["
            return start + (details and f"1{details}") + _ARROWS[name]
        is_ambiguous = flags & _DISAMBIGUATE and (has_ctrl or name == "escape")
        if flags & _ALL_KEYS or is_ambiguous or (event != _PRESS and name != "enter"):
            return f"\x1b[{ord(character)}{details}u"
        if event == _RELEASE:
            return ""
        return chr(ord(character) & 31) if has_ctrl else character

    def wait(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if select.select([self._master], [], [], left)[0]:
                self._receive(os.read(self._master, 1 << 16))
        while self.modes.get(SYNCHRONIZED_UPDATE) and select.select([self._master], [], [], 1)[0]:
            self._receive(os.read(self._master, 1 << 16))

    def _receive(self, data):
        self.last_output_at = time.monotonic()
        self.output += data
        text = self._unfinished + self._decode(data)
        cut = match.start() if (match := _UNFINISHED.search(text)) else len(text)
        text, self._unfinished = text[:cut], text[cut:]
        for part in _CONTROL.split(text):
            if part and not self._handle_code(part):
                self._streams[self.modes[ALTERNATE_SCREEN]].feed(part)

    def _handle_code(self, code):
        """Act on the codes that pyte does not know, and say whether this was one."""
        if code == "\x1b[6n":
            self._answer(f"\x1b[{self.screen.cursor.y + 1};{self.screen.cursor.x + 1}R")
        elif code in ("\x1b[c", "\x1b[0c"):
            self._answer("\x1b[?62;22c")
        elif not re.match(r"\x1b(\[[<=>?]|[\]P_])", code):
            return False
        elif match := re.fullmatch(r"\x1b\[\?([\d;]+)([hl])", code):
            for mode in map(int, match[1].split(";")):
                self.modes[mode] = match[2] == "h"
                if mode == ALTERNATE_SCREEN:
                    self._screens[1].reset()
        elif match := re.fullmatch(r"\x1b\[\?(\d+)\$p", code):
            mode = int(match[1])
            value = 2 - self.modes[mode] if mode in self._known_modes else 0
            self._answer(f"\x1b[?{mode};{value}$y")
        elif self.kind == KITTY and (match := re.fullmatch(r"\x1b\[(.)(\d*);?(\d*)u", code)):
            self._change_keyboard(match[1], int(match[2] or 0), int(match[3] or 1))
        return True

    def _change_keyboard(self, request, number, how):
        stack = self.keyboard_flags
        if request == "?":
            self._answer(f"\x1b[?{stack[-1]}u")
        elif request == ">":
            stack.append(number)
        elif request == "<":
            stack[:] = stack[: -(number or 1)] or [0]
        else:
            stack[-1] = {1: number, 2: stack[-1] | number, 3: stack[-1] & ~number}[how]

    def _answer(self, text):
        if self.kind != SILENT:
            self.type(text)
