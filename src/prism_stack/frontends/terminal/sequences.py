"""What the characters that a terminal sends stand for.

The forms are those of https://sw.kovidgoyal.net/kitty/keyboard-protocol/, which include xterm's.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

# One key or report. Alt with a key sends Escape first; the pair is one token, which means nothing.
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
    """`event` is `None` in a form that the kitty protocol never follows with a release."""

    name: str
    event: int | None


PRESS, REPEAT, RELEASE = 1, 2, 3

_CTRL = 4
_REPORTS = {
    "\x03": Report.CANCEL,
    "\x1c": Report.CANCEL,
    "\x1a": Report.SUSPEND,
    "\x1b[O": Report.FOCUS_LOST,
    "\x1b[200~": Report.PASTE_BEGINS,
    "\x1b[201~": Report.PASTE_ENDS,
}
_WITH_CTRL = {"c": Report.CANCEL, "z": Report.SUSPEND}
_PROTOCOL = re.compile(r"\x1b\[\?(\d+)u")
_KEY = re.compile(
    r"\x1b\[(?P<code>\d*)(?::\d*(?::(?P<base>\d+))?)?"
    r"(?:;(?P<modifiers>\d*)(?::(?P<event>\d+))?(?:;[\d:]*)?)?(?P<final>[A-Zu~])"
)
_BY_LETTER = {
    **dict(zip("ABCDHF", ("up", "down", "right", "left", "home", "end"), strict=True)),
    **{letter: f"f{number}" for number, letter in enumerate("PQRS", 1)},
}
_BEFORE_TILDE = {
    **dict(enumerate(("home", "insert", "delete", "end", "page up", "page down"), 1)),
    7: "home",
    8: "end",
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
    **dict(enumerate(("left", "right", "up", "down", "page up", "page down"), 57417)),
    **dict(enumerate(("home", "end", "insert", "delete"), 57423)),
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
    if found := _PROTOCOL.fullmatch(token):
        return Protocol(int(found[1]))
    found = _KEY.fullmatch(token)
    if not found or not (name := _name(found)):
        return None
    event = int(found["event"] or PRESS)
    if event == PRESS and name in _WITH_CTRL and (int(found["modifiers"] or 1) - 1) & _CTRL:
        return _WITH_CTRL[name]
    return Stroke(name, event)


def _name(key: re.Match[str]) -> str | None:
    code = int(key["code"] or 1)
    if key["final"] == "u":
        # Hints cannot know the layout, so a Latin letter is itself; any other goes by its place.
        return _BY_CODE.get(code) or _BY_CODE.get(int(key["base"] or 0))
    if key["final"] == "~":
        return _BEFORE_TILDE.get(code)
    return _BY_LETTER.get(key["final"]) if code == 1 else None
