"""Repeats a key that is held in a menu."""

from collections.abc import Callable

_DELAY_US = 380_000
_INTERVAL_US = 70_000


class KeyRepeat:
    """Calls an action again and again while one key is held."""

    def __init__(self) -> None:
        self.key: str | None = None
        self._action: Callable[[], None] = lambda: None
        self._due_in_us = 0

    def hold(self, key: str, action: Callable[[], None]) -> None:
        """Start repeating `action` after a short delay, until `key` is released."""
        self.key, self._action, self._due_in_us = key, action, _DELAY_US

    def release(self, key: str | None = None) -> None:
        """Stop repeating if this key is the held one, or if no key is given."""
        if key in (None, self.key):
            self.key = None

    def advance(self, elapsed_us: int) -> None:
        if self.key:
            self._due_in_us -= elapsed_us
            if self._due_in_us <= 0:
                self._due_in_us = _INTERVAL_US
                self._action()
