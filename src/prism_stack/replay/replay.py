"""The public `Replay` class, and the reading and writing of replay files on disk."""

import os
import stat
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from sys import maxsize
from typing import Self

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.game import Game
from prism_stack.replay.errors import replay_error
from prism_stack.replay.file_format import MAX_BYTES, decode, encode
from prism_stack.replay.playback import Playback
from prism_stack.replay.recorded_game import RecordedGame


@dataclass(frozen=True)
class Replay(RecordedGame):
    """A recorded game that can be loaded, saved and played up to any tick."""

    MAX_BYTES = MAX_BYTES

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Self:
        """Read the content of the file called `name`, and check it without playing it."""
        return cls(**vars(decode(data, name)))

    def to_bytes(self) -> bytes:
        return encode(self)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file and play it through. A bad one raises `ReplayError`."""
        replay = cls.from_bytes(_read_file(Path(path)), str(path))
        replay.game_at(0)  # The first call plays the whole replay, which verifies it.
        return replay

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file. A failure raises `ReplayError`, and leaves an older file as it was."""
        try:
            _write_atomically(Path(os.path.realpath(path)), self.to_bytes())
        except (OSError, ValueError) as error:
            cause = f"it cannot be saved ({_describe_error(error)})"
            raise replay_error(str(path), cause, "Choose another place") from error

    def game_at(self, tick: int) -> Game:
        """Return the game after all the inputs of a tick, with every button released.

        The caller may play it on. A tick past the end gives the end.
        """
        whole_number("tick", tick, 0, maxsize)
        playback = copy(self._playback)
        playback.seek(tick)
        playback.game.release_all()
        return playback.game

    @cached_property
    def _playback(self) -> Playback:
        playback = Playback(self)
        for _ in playback.prepare():
            pass
        return playback


def load_unverified(path: str | Path) -> Replay:
    """Read a file without playing it, for a caller that will play it through later."""
    return Replay.from_bytes(_read_file(Path(path)), str(path))


def _read_file(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for ever, so look first.
        if not stat.S_ISREG(path.stat().st_mode):
            raise ValueError("not an ordinary file")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = f"it cannot be read ({_describe_error(error)})"
        raise replay_error(str(path), cause, "Give the path of a .prism file") from error


def _write_atomically(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        raise ValueError("not an ordinary file")
    temporary = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # Without this, a power cut could leave an empty file.
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _describe_error(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
