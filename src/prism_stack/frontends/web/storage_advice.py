"""A one-time notice that the browser may erase the saved games and records."""

from typing import Protocol

from prism_stack.app.outputs.frame import Frame, Notice

COUNTS_AS_READ_US = 4_000_000  # once shown for this long in total, the advice is not repeated
MAX_SHOWN_US = 12_000_000
_MAX_FRAME_US = 250_000  # a hidden tab has no frames, and its time is not reading time

_ON_A_PHONE = (
    "This browser may erase your games and records. "
    "Add the game to the Home Screen, or export them from Settings > Your data."
)
_ON_A_COMPUTER = (
    "This browser may erase your games and records. "
    "To keep a copy, export them from Settings > Your data."
)


class Persistence(Protocol):
    """The object from page/persistence.js that asks the browser to keep our data."""

    needsWarning: bool
    hasHomeScreen: bool

    def ask(self) -> None: ...
    def markAsWarned(self) -> None: ...


class StorageAdvice:
    """The notice about storage, shown on the title and result screens after the first game.

    It is added to each frame instead of being posted to the app, so that it disappears as soon as
    play starts.
    """

    def __init__(self, persistence: Persistence) -> None:
        self._persistence = persistence
        self._has_played = False
        self._has_asked = False
        self._is_done = False
        self._shown_us = 0
        self._last_us = 0

    def added_to(self, frame: Frame, now_us: int) -> Frame:
        """Return the frame, with the notice added if it is due."""
        elapsed_us = min(now_us - self._last_us, _MAX_FRAME_US)
        self._last_us = now_us
        if frame.playing:
            self._has_played = True
        if self._is_done or not self._has_played:
            return frame
        if not _is_between_games(frame):
            self._is_done = self._shown_us >= COUNTS_AS_READ_US
            return frame
        if not self._has_asked:
            self._has_asked = True
            self._persistence.ask()
        if not self._persistence.needsWarning:
            return frame

        if self._shown_us < COUNTS_AS_READ_US <= self._shown_us + elapsed_us:
            self._persistence.markAsWarned()
        self._shown_us += elapsed_us
        self._is_done = self._shown_us >= MAX_SHOWN_US
        text = _ON_A_PHONE if self._persistence.hasHomeScreen else _ON_A_COMPUTER
        notices = (Notice(text, is_warning=False), *frame.display.notices)
        return frame._replace(display=frame.display._replace(notices=notices))


def _is_between_games(frame: Frame) -> bool:
    page, field = frame.display.page, frame.display.field
    is_result = page is not None and field is not None and field.view.phase == "over"
    return is_result or not frame.can_go_back
