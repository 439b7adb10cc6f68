"""The player's key bindings, as they are stored under `keys` in settings.json."""

from string import ascii_lowercase, digits, punctuation

from prism_stack.engine.actions import Action
from prism_stack.schema.quoting import quoted

# The bindings that differ from the defaults. Each is a name from BINDABLE and all of its keys.
Bindings = tuple[tuple[str, tuple[str, ...]], ...]

BINDABLE = (*(action.value for action in Action), "pause", "restart", "mute")
PAD_PREFIX = "pad "
ALWAYS_PAUSES = "escape"  # This key cannot be bound to anything else.
MAX_KEYS = 6  # One action may have this many keys, and this many pad buttons as well.

_ARROWS = ("left", "right", "up", "down")
_SIDES = ("left", "right")
_BUTTONS = ("a", "b", "x", "y", *_ARROWS, "select", "start", "left shoulder", "right shoulder")
KNOWN_KEYS = frozenset(
    {
        *ascii_lowercase,
        *digits,
        *punctuation,
        *_ARROWS,
        *("enter", "backspace", "tab", "space"),
        *("insert", "delete", "home", "end", "page up", "page down"),
        *(f"f{number}" for number in range(1, 13)),
        *(f"keypad {key}" for key in (*digits, *"/*-+.", "enter")),
        *(f"{side} {key}" for side in _SIDES for key in ("shift", "ctrl", "alt")),
        *(PAD_PREFIX + button for button in _BUTTONS),
    }
)


def is_pad_button(key: str) -> bool:
    return key.startswith(PAD_PREFIX)


def exceeds_key_limit(keys: tuple[str, ...]) -> bool:
    pad_buttons = sum(map(is_pad_button, keys))
    keyboard_keys = len(keys) - pad_buttons
    return pad_buttons > MAX_KEYS or keyboard_keys > MAX_KEYS


def parse_bindings(stored: dict[str, list[str]]) -> Bindings:
    """Normalize the stored names, or raise a `ValueError` that names the first bad binding."""
    bindings: dict[str, tuple[str, ...]] = {}
    for stored_action, stored_keys in stored.items():
        action = _normalize(stored_action)
        if action not in BINDABLE:
            raise ValueError(
                f"keys has {quoted(stored_action)}, which is none of {', '.join(BINDABLE)}"
            )
        if action in bindings:
            raise ValueError(f"keys.{action} appears twice")
        bindings[action] = _parse_keys(f"keys.{action}", stored_keys)
    return tuple(bindings.items())


def _parse_keys(field: str, stored_keys: list[str]) -> tuple[str, ...]:
    for key in stored_keys:
        if _normalize(key) == ALWAYS_PAUSES:
            raise ValueError(f"{field} has {quoted(key)}, which always pauses; take it out")
        if _normalize(key) not in KNOWN_KEYS:
            raise ValueError(
                f'{field} has {quoted(key)} but needs a name such as "left shift" or "pad x"'
            )
    distinct_keys = tuple(dict.fromkeys(map(_normalize, stored_keys)))
    if exceeds_key_limit(distinct_keys):
        raise ValueError(f"{field} may have at most {MAX_KEYS} keys and {MAX_KEYS} pad buttons")
    return distinct_keys


def _normalize(name: str) -> str:
    """Return a name in lower case, with single spaces between its words."""
    return " ".join(name.lower().split())
