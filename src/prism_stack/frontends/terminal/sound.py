"""Sound beside a terminal: loaded in the background, and only on the player's own machine."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from prism_stack.app.outputs.frame import Frame

if TYPE_CHECKING:
    from prism_stack.frontends.speakers import Speakers

_SSH_SIGNS = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
_STDERR = 2
_LOADING_SECONDS = 2


class Sound:
    def __init__(self, first: Frame) -> None:
        self._speakers: Speakers | None = None
        self._trouble: str | None = None
        self._cleanup = ExitStack()
        self._loader = Thread(target=self._load, args=(first,), daemon=True)
        if not any(map(os.environ.get, _SSH_SIGNS)):
            self._hush_libraries()
            self._cleanup.callback(self._close_speakers)
            self._loader.start()

    @property
    def is_loading(self) -> bool:
        return self._loader.is_alive()

    def update(self, frame: Frame) -> str | None:
        """Play the frame. Return a notice, once in a run, if the device is missing or lost."""
        if self.is_loading:
            return None
        trouble, self._trouble = self._trouble, None
        return trouble or (self._speakers.update(frame) if self._speakers else None)

    def close(self) -> None:
        self._cleanup.close()

    def _load(self, first: Frame) -> None:
        try:
            from prism_stack.frontends.speakers import Speakers
        except ImportError as error:
            self._trouble = f"Sound cannot be loaded ({error}). Playing on without sound."
        else:
            self._speakers = Speakers()
            self._trouble = self._speakers.update(first)

    def _close_speakers(self) -> None:
        self._loader.join(_LOADING_SECONDS)
        if self._speakers and not self.is_loading:
            self._speakers.close()

    def _hush_libraries(self) -> None:
        if sys.stderr:
            kept = os.dup(_STDERR)
            self._cleanup.callback(os.close, kept)
            self._cleanup.callback(os.dup2, kept, _STDERR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), _STDERR)
