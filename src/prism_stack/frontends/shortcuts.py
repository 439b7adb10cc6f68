"""The rule by which the window and the terminal tell a shortcut from a game key."""

from collections.abc import Callable, Iterable

from prism_stack.app.inputs.events import InfoMessage

CANNOT_BIND = InfoMessage("That key cannot be bound")


def is_shortcut(
    key: str | None, modifiers: Iterable[str], is_game_key: Callable[[str], bool]
) -> bool:
    """Whether a key was pressed together with a modifier that is not steering the game.

    `modifiers` names the Ctrl, Alt and Super keys that are down. Shift starts no shortcut.
    """
    return any(modifier != key and not is_game_key(modifier) for modifier in modifiers)


def no_game_keys(key: str) -> bool:
    """The default for `is_game_key`, which says that no key controls the game."""
    return False
