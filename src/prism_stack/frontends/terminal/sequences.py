"""What the characters that a terminal sends stand for.

The forms are those of https://sw.kovidgoyal.net/kitty/keyboard-protocol/, which include xterm's.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

# One key or report. Alt with a key sends Escape first; the pair is one token, and no game key.
TOKEN = re.compile(
    r"\x1b\[\[[A-E]|\x1b\[(?!\[\Z)[0-?]{0,64}[ -/]{0,4}[@-~]|\x1bO[@-~]"
    r"|\x1b[P\]_][ -~]{0,256}(?:\x07|\x1b\\)"
    r"|(?P<unfinished>\x1b(?:\[\[|\[[0-?]{0,64}[ -/]{0,4}|O)?\Z)|\x1b[ -~]|.",
    re.DOTALL,
)


class Report(Enum):
    FOCUS_LOST = auto()
    PASTE_BEGINS = auto()
    PASTE_ENDS = auto()
    CANCEL = auto()
    SUSPEND = auto()


class Protocol(NamedTuple):
    """The terminal speaks the kitty protocol, and has these of its flags on."""

    flags: int


class Stroke(NamedTuple):
    """A key's press, repeat or release."""

    name: str | None  # None for a key that the game cannot use, such as Caps Lock
    event: int | None  # None in a form that the kitty protocol never follows with a release
    modifiers: frozenset[str] = frozenset()  # those that start shortcuts: ctrl, alt and super
    character: str = ""  # what the player's layout has on the key, if the terminal says


PRESS, REPEAT, RELEASE = 1, 2, 3

_MODIFIERS = {2: "alt", 4: "ctrl", 8: "super", 16: "super", 32: "super"}  # Hyper and Meta too
_CHARACTERS = range(33, 0xD800)  # keys with no character have codes from 0xE000
_REPORTS = {
    "\x03": Report.CANCEL,
    "\x1c": Report.CANCEL,
    "\x1a": Report.SUSPEND,
    "\x1b[O": Report.FOCUS_LOST,
    "\x1b[200~": Report.PASTE_BEGINS,
    "\x1b[201~": Report.PASTE_ENDS,
}
_OTHER_KEY = re.compile(r"\x1b?.|\x1bO.|\x1b\[Z", re.DOTALL)  # such as é, Alt+X or Shift+Tab
_PROTOCOL = re.compile(r"\x1b\[\?(\d+)u")
_KEY = re.compile(
    r"\x1b\[(?P<code>\d*)(?::\d*(?::(?P<base>\d+))?)?"
    r"(?:;(?P<modifiers>\d*)(?::(?P<event>\d+))?(?:;[\d:]*)?)?(?P<final>[A-Zu~])"
)
_BY_LETTER = {
    **dict(zip("ABCDHF", ("up", "down", "right", "left", "home", "end"), strict=True)),
    "E": "keypad 5",
    **{letter: f"f{number}" for number, letter in enumerate("PQRS", 1)},
}
_BEFORE_TILDE = {
    **dict(enumerate(("home", "insert", "delete", "end", "page up", "page down"), 1)),
    7: "home",
    8: "end",
    57427: "keypad 5",
    **{code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_BY_CODE = {
    8: "backspace",
    9: "tab",
    10: "enter",
    13: "enter",
    27: "escape",
    **{code: chr(code).lower() for code in range(33, 127)},
    32: "space",
    127: "backspace",
    **{57399 + n: f"keypad {key}" for n, key in enumerate([*"0123456789./*-+", "enter"])},
    # Num Lock off: Left, Right, Up, Down, Page Up, Page Down, Home, End, Insert, Delete, Begin.
    **{57417 + n: f"keypad {key}" for n, key in enumerate("468293710.5")},
    **dict(enumerate(("left shift", "left ctrl", "left alt"), 57441)),
    **dict(enumerate(("right shift", "right ctrl", "right alt"), 57447)),
}
_WHOLE = {
    **{chr(code): name for code, name in _BY_CODE.items() if code < 128},
    **{f"\x1bO{letter}": name for letter, name in _BY_LETTER.items()},
    "\x1bOM": "keypad enter",
    **{f"\x1b[[{letter}": f"f{n}" for n, letter in enumerate("ABCDE", 1)},  # the Linux console
}


def meaning_of(token: str) -> Stroke | Report | Protocol | None:
    if token in _REPORTS:
        return _REPORTS[token]
    if token in _WHOLE:
        return Stroke(_WHOLE[token], None)
    if _OTHER_KEY.fullmatch(token):
        return Stroke(None, None)
    if found := _PROTOCOL.fullmatch(token):
        return Protocol(int(found[1]))
    found = _KEY.fullmatch(token)
    return _stroke(found) if found else None


def _stroke(key: re.Match[str]) -> Stroke | None:
    code, final = int(key["code"] or 1), key["final"]
    character = ""
    if final == "u":
        name = _BY_CODE.get(code)
        if code in _CHARACTERS:
            character = chr(code)
            # The base layout key is the one that a US keyboard has in the same place.
            name = _BY_CODE.get(int(key["base"] or 0), name)
    elif final == "~":
        name = _BEFORE_TILDE.get(code)
    elif code == 1 and final in _BY_LETTER:
        name = _BY_LETTER[final]
    else:
        return None  # a report, such as of focus or of the cursor's place
    bits = max(int(key["modifiers"] or 1) - 1, 0)
    modifiers = frozenset(modifier for bit, modifier in _MODIFIERS.items() if bits & bit)
    return Stroke(name, int(key["event"] or PRESS), modifiers, character)
