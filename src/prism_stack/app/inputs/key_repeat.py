"""The repeat of a key that is held in a menu."""

from collections.abc import Callable

_DELAY_US = 380_000
_INTERVAL_US = 70_000


class KeyRepeat:
    def __init__(self) -> None:
        self._held: tuple[str, Callable[[], None]] | None = None
        self._due_in_us = 0

    def hold(self, key: str, act: Callable[[], None]) -> None:
        """Call `act` again and again, from a moment later, until `key` is let go."""
        self._held, self._due_in_us = (key, act), _DELAY_US

    def release(self, key: str | None = None) -> None:
        if self._held and key in (None, self._held[0]):
            self._held = None

    def advance(self, elapsed_us: int) -> None:
        if self._held:
            self._due_in_us -= elapsed_us
            if self._due_in_us <= 0:
                self._due_in_us = _INTERVAL_US
                self._held[1]()
