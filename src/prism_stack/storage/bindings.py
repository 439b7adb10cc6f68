"""The keys that the player has chosen, as they stand under `keys` in settings.json."""

from string import ascii_lowercase, digits, punctuation

from prism_stack.engine.actions import Action
from prism_stack.schema.quoting import quoted

# Only what differs from the defaults: each name in BINDABLE at most once, with all of its keys.
Bindings = tuple[tuple[str, tuple[str, ...]], ...]

BINDABLE = (*(action.value for action in Action), "pause", "restart", "mute")
PAD_PREFIX = "pad "
ALWAYS_PAUSES = "escape"
MAX_KEYS = 6  # for one action, and as many pad buttons again

_ARROWS = ("left", "right", "up", "down")
_SIDES = ("left", "right")
_BUTTONS = (*"abxy", *_ARROWS, "select", "start", "left shoulder", "right shoulder")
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
    buttons = sum(map(is_pad_button, keys))
    return max(buttons, len(keys) - buttons) > MAX_KEYS


def read_bindings(stored: object) -> Bindings:
    """Raise a ValueError that names the first binding that makes no sense."""
    if not isinstance(stored, dict):
        raise ValueError(f"keys is {quoted(stored)} but must be a JSON object")
    bindings: dict[str, tuple[str, ...]] = {}
    for written, keys in stored.items():
        name = _tidy(written)
        if name not in BINDABLE:
            raise ValueError(f"keys has {quoted(written)}, which is none of {', '.join(BINDABLE)}")
        if name in bindings:
            raise ValueError(f"keys.{name} appears twice")
        bindings[name] = _read_keys(f"keys.{name}", keys)
    return tuple(bindings.items())


def _read_keys(place: str, stored: object) -> tuple[str, ...]:
    if not isinstance(stored, list):
        raise ValueError(f'{place} is {quoted(stored)} but must be a list such as ["c", "pad x"]')
    for written in stored:
        key = _tidy(written) if isinstance(written, str) else None
        if key == ALWAYS_PAUSES:
            raise ValueError(f"{place} has {quoted(written)}, which always pauses; take it out")
        if key not in KNOWN_KEYS:
            raise ValueError(
                f'{place} has {quoted(written)} but needs a name such as "left shift" or "pad x"'
            )
    keys = tuple(dict.fromkeys(map(_tidy, stored)))
    if exceeds_key_limit(keys):
        raise ValueError(f"{place} may have at most {MAX_KEYS} keys and {MAX_KEYS} pad buttons")
    return keys


def _tidy(name: str) -> str:
    return " ".join(name.lower().split())
