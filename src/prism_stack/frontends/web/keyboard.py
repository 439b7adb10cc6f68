"""The keys that a browser keeps from the game, and the messages that explain them."""

from prism_stack.app.inputs.events import KeyboardLimits
from prism_stack.storage.bindings import Bindings

# page/keyboard.js leaves these to the browser.
_BROWSER_KEYS = frozenset({"tab", "f5", "f6", "f12"})

_CTRL_WARNING = (
    "The browser keeps Ctrl+W, Ctrl+T, Ctrl+N and Ctrl+Q. Avoid those letters with Ctrl."
)
_ALT_WARNING = "The system keeps Alt+F4, and may keep Alt+Space. Avoid those keys with Alt."
_APPLE_CTRL_WARNING = "The system may keep Ctrl with an arrow or Space. Avoid those keys with Ctrl."


def limits(is_apple: bool, has_full_screen: bool) -> KeyboardLimits:
    """Return the keys that help and hints must leave out. On a Mac, F11 shows the desktop."""
    has_f11 = has_full_screen and not is_apple
    return KeyboardLimits(_BROWSER_KEYS if has_f11 else _BROWSER_KEYS | {"f11"})


def why_not_bindable(code: str) -> str:
    """Explain a key that the page does not report, given its `KeyboardEvent.code`."""
    if code.lower() in _BROWSER_KEYS:
        return f"The browser keeps {code}"
    if code == "Meta":
        return "The system keeps that key"
    if code == "CapsLock":
        return "Caps Lock is a switch, not a game key"
    return "The game has no name for that key"


def shortcut_warnings(before: Bindings, after: Bindings, is_apple: bool) -> list[str]:
    """Return a warning for each newly bound modifier, about shortcuts that no page can block."""
    warnings = (
        {"ctrl": _APPLE_CTRL_WARNING} if is_apple else {"ctrl": _CTRL_WARNING, "alt": _ALT_WARNING}
    )
    new_keys = _keys_in(after) - _keys_in(before)
    return [
        warning
        for modifier, warning in warnings.items()
        if new_keys & {f"left {modifier}", f"right {modifier}"}
    ]


def _keys_in(bindings: Bindings) -> set[str]:
    return {key for _, keys in bindings for key in keys}
