"""A parser for the escape sequences that a terminal sends.

The formats are those of https://sw.kovidgoyal.net/kitty/keyboard-protocol/, which include xterm's.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

# A token is one key or one report from the terminal.
TOKEN = re.compile(
    r"\x1b\[\[[A-E]"  # F1 to F5 on the Linux console
    r"|\x1b\[(?!\[\Z)[0-?]{0,64}[ -/]{0,4}[@-~]"  # a control sequence (CSI)
    r"|\x1bO[@-~]"  # an arrow or function key in application mode (SS3)
    r"|\x1b[P\]_][ -~]{0,256}(?:\x07|\x1b\\)"  # a reply that holds text (DCS, OSC or APC)
    r"|(?P<unfinished>\x1b(?:\[\[|\[[0-?]{0,64}[ -/]{0,4}|O)?\Z)"  # the rest is still to come
    r"|\x1b[ -~]"  # Alt with a key, which is not a game key
    r"|.",  # any single character
    re.DOTALL,
)


class ControlCode(Enum):
    """A token that is not a game key: a change of focus, a paste marker, Ctrl+C or Ctrl+Z."""

    FOCUS_LOST = auto()
    PASTE_BEGINS = auto()
    PASTE_ENDS = auto()
    CANCEL = auto()
    SUSPEND = auto()


class KittyFlags(NamedTuple):
    """A reply that says which flags of the kitty keyboard protocol are on."""

    flags: int


class KeyEvent(NamedTuple):
    """A key's press, repeat or release."""

    name: str | None  # None for a key that the game cannot use, such as Caps Lock
    event: int | None  # None in a form that the kitty protocol never follows with a release
    modifiers: frozenset[str] = frozenset()  # those that start shortcuts: ctrl, alt and super
    character: str = ""  # what the player's layout has on the key, if the terminal says


PRESS, REPEAT, RELEASE = 1, 2, 3

_MODIFIER_BITS = {2: "alt", 4: "ctrl", 8: "super", 16: "super", 32: "super"}  # with Hyper and Meta
_CHARACTER_CODES = range(33, 0xD800)  # keys with no character have codes from 0xE000
_CONTROL_CODES = {
    "\x03": ControlCode.CANCEL,
    "\x1c": ControlCode.CANCEL,
    "\x1a": ControlCode.SUSPEND,
    "\x1b[O": ControlCode.FOCUS_LOST,
    "\x1b[200~": ControlCode.PASTE_BEGINS,
    "\x1b[201~": ControlCode.PASTE_ENDS,
}
_OTHER_KEY = re.compile(r"\x1b?.|\x1bO.|\x1b\[Z", re.DOTALL)  # such as é, Alt+X or Shift+Tab
_KITTY_FLAGS = re.compile(r"\x1b\[\?(\d+)u")
# The general form is: ESC [ code : shifted code : base code ; modifiers : event ; text, and
# then a letter or a tilde. Every part before that final character is optional.
_KEY = re.compile(
    r"\x1b\[(?P<code>\d*)(?::\d*(?::(?P<base>\d+))?)?"
    r"(?:;(?P<modifiers>\d*)(?::(?P<event>\d+))?(?:;[\d:]*)?)?(?P<final>[A-Zu~])"
)
_KEYS_BY_FINAL_LETTER = {
    **dict(zip("ABCDHF", ("up", "down", "right", "left", "home", "end"), strict=True)),
    "E": "keypad 5",
    **{letter: f"f{number}" for number, letter in enumerate("PQRS", 1)},
}
_KEYS_BY_TILDE_CODE = {
    **dict(enumerate(("home", "insert", "delete", "end", "page up", "page down"), 1)),
    7: "home",
    8: "end",
    57427: "keypad 5",
    **{code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_KEYS_BY_CODE = {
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
_KEYS_BY_TOKEN = {
    **{chr(code): name for code, name in _KEYS_BY_CODE.items() if code < 128},
    **{f"\x1bO{letter}": name for letter, name in _KEYS_BY_FINAL_LETTER.items()},
    "\x1bOM": "keypad enter",
    **{f"\x1b[[{letter}": f"f{n}" for n, letter in enumerate("ABCDE", 1)},  # the Linux console
}


def parse_token(token: str) -> KeyEvent | ControlCode | KittyFlags | None:
    """Return what one match of `TOKEN` means, or None if the game has no use for it."""
    if token in _CONTROL_CODES:
        return _CONTROL_CODES[token]
    if token in _KEYS_BY_TOKEN:
        return KeyEvent(_KEYS_BY_TOKEN[token], None)
    if _OTHER_KEY.fullmatch(token):
        return KeyEvent(None, None)
    if found := _KITTY_FLAGS.fullmatch(token):
        return KittyFlags(int(found[1]))
    found = _KEY.fullmatch(token)
    return _parse_key_event(found) if found else None


def _parse_key_event(key: re.Match[str]) -> KeyEvent | None:
    code, final = int(key["code"] or 1), key["final"]
    character = ""
    if final == "u":
        name = _KEYS_BY_CODE.get(code)
        if code in _CHARACTER_CODES:
            character = chr(code)
            # The base layout key is the one that a US keyboard has in the same place.
            name = _KEYS_BY_CODE.get(int(key["base"] or 0), name)
    elif final == "~":
        name = _KEYS_BY_TILDE_CODE.get(code)
    elif code == 1 and final in _KEYS_BY_FINAL_LETTER:
        name = _KEYS_BY_FINAL_LETTER[final]
    else:
        return None  # a report, such as of focus or of the cursor's place
    # The terminal sends the modifier bits plus one.
    bits = max(int(key["modifiers"] or 1) - 1, 0)
    modifiers = frozenset(modifier for bit, modifier in _MODIFIER_BITS.items() if bits & bit)
    return KeyEvent(name, int(key["event"] or PRESS), modifiers, character)
