"""Sound for the terminal front end."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from prism_stack.app.outputs.frame import Frame

if TYPE_CHECKING:
    from prism_stack.frontends.speakers import Speakers

_SSH_VARIABLES = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
_STDERR = 2
_LOADING_SECONDS = 2


class TerminalSound:
    """The speakers, loaded on a background thread so that the first screen does not wait.

    Over SSH nothing is loaded, because the sound would play on the remote machine.
    """

    def __init__(self, first_frame: Frame) -> None:
        self._speakers: Speakers | None = None
        self._warning: str | None = None
        self._cleanup = ExitStack()
        self._loader = Thread(target=self._load, args=(first_frame,), daemon=True)
        if not any(map(os.environ.get, _SSH_VARIABLES)):
            self._silence_stderr()
            self._cleanup.callback(self._close_speakers)
            self._loader.start()

    @property
    def is_loading(self) -> bool:
        return self._loader.is_alive()

    def update(self, frame: Frame) -> str | None:
        """Play the frame. Return a warning, once in a run, if the device is missing or lost."""
        if self.is_loading:
            return None
        if self._warning:
            warning, self._warning = self._warning, None
            return warning
        return self._speakers.update(frame) if self._speakers else None

    def close(self) -> None:
        self._cleanup.close()

    def _load(self, first_frame: Frame) -> None:
        # This late import is part of the choice of front end: it brings in pygame, which is slow
        # to load and is not wanted at all over SSH.
        try:
            from prism_stack.frontends.speakers import Speakers
        except ImportError as error:
            self._warning = f"Sound cannot be loaded ({error}). Playing on without sound."
        else:
            self._speakers = Speakers()
            self._warning = self._speakers.update(first_frame)

    def _close_speakers(self) -> None:
        self._loader.join(_LOADING_SECONDS)
        if self._speakers and not self.is_loading:
            self._speakers.close()

    def _silence_stderr(self) -> None:
        """Discard stderr until closing, since a sound library's messages would spoil the screen."""
        if sys.stderr:
            original_stderr = os.dup(_STDERR)
            self._cleanup.callback(os.close, original_stderr)
            self._cleanup.callback(os.dup2, original_stderr, _STDERR)
            with Path(os.devnull).open("wb") as null_device:
                os.dup2(null_device.fileno(), _STDERR)
