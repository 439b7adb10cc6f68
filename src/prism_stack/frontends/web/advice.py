"""Tells the player, once, that the browser may erase their data."""

from typing import Protocol

from prism_stack.app.outputs.frame import Frame, Notice

READ_US = 4_000_000  # shown for this long in all, the advice counts as read
LONGEST_US = 12_000_000
_LONGEST_FRAME_US = 250_000  # a hidden tab has no frames, and its time is not reading time

_RISK = "This browser may erase your games and records."
_ON_A_PHONE = f"{_RISK} Add the game to the Home Screen, or export them from Settings > Your data."
_ON_A_COMPUTER = f"{_RISK} To keep a copy, export them from Settings > Your data."


class Persistence(Protocol):
    """What page/persistence.js gives."""

    needsTelling: bool
    hasHomeScreen: bool

    def ask(self) -> None: ...
    def markAsTold(self) -> None: ...


class StorageAdvice:
    """A notice for the title and for results, once there has been a game to lose.

    It is added to each frame, and not told to the app, so that it goes the moment play starts.
    """

    def __init__(self, persistence: Persistence) -> None:
        self._persistence = persistence
        self._has_played = False
        self._has_asked = False
        self._is_done = False
        self._shown_us = 0
        self._last_us = 0

    def added_to(self, frame: Frame, now_us: int) -> Frame:
        """Return the frame, with the advice if this is a moment for it."""
        elapsed_us, self._last_us = min(now_us - self._last_us, _LONGEST_FRAME_US), now_us
        self._has_played |= frame.playing
        if self._is_done or not self._has_played:
            return frame
        if not _is_between_games(frame):
            self._is_done = self._shown_us >= READ_US
            return frame
        if not self._has_asked:
            self._has_asked = True
            self._persistence.ask()
        if not self._persistence.needsTelling:
            return frame

        if self._shown_us < READ_US <= self._shown_us + elapsed_us:
            self._persistence.markAsTold()
        self._shown_us += elapsed_us
        self._is_done = self._shown_us >= LONGEST_US
        text = _ON_A_PHONE if self._persistence.hasHomeScreen else _ON_A_COMPUTER
        notices = (Notice(text, is_warning=False), *frame.display.notices)
        return frame._replace(display=frame.display._replace(notices=notices))


def _is_between_games(frame: Frame) -> bool:
    page, field = frame.display.page, frame.display.field
    is_result = page is not None and field is not None and field.view.phase == "over"
    return is_result or not frame.can_go_back
