"""A recorded game, as a value and as a file."""

import os
import stat
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from sys import maxsize
from typing import Self

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.game import Game
from prism_stack.replay.errors import ReplayError, replay_error
from prism_stack.replay.file_format import MAX_BYTES, decode, encode
from prism_stack.replay.input_log import InputLog
from prism_stack.replay.playback import Playback
from prism_stack.replay.recorded_game import GameResult, StartConfig

__all__ = ["MAX_BYTES", "Replay", "ReplayError", "load_unverified"]


@dataclass(frozen=True)
class Replay:
    """A recorded game. `result` is how it ended, and `log_result` how it stands as the log ends."""

    start: StartConfig
    id: str
    date: str
    result: GameResult
    log_result: GameResult
    log: InputLog = field(repr=False)
    name: str = field(default="The replay", compare=False)  # what a refusal calls it

    MAX_BYTES = MAX_BYTES

    @property
    def is_cut(self) -> bool:
        """Whether the game went on after its log was full."""
        return self.log_result != self.result

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Self:
        """Read the content of the file called `name`, and check it without playing it."""
        return cls(*decode(data, name), name)

    def to_bytes(self) -> bytes:
        return encode((self.start, self.id, self.date, self.result, self.log_result, self.log))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file and play it through. A bad one raises `ReplayError`."""
        replay = cls.from_bytes(_read(Path(path)), str(path))
        replay.game_at(0)  # the first look plays it all
        return replay

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file. A failure raises `ReplayError`, and leaves an older file as it was."""
        try:
            _write(Path(os.path.realpath(path)), self.to_bytes())
        except (OSError, ValueError) as error:
            cause = f"it cannot be saved ({_cause(error)})"
            raise replay_error(str(path), cause, "Choose another place") from error

    def game_at(self, tick: int) -> Game:
        """Return the game after all the inputs of a tick, with every button released.

        It is yours to play on. A tick past the end gives the end.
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
    """Read a file quickly, for a caller that will play it through in its own time."""
    return Replay.from_bytes(_read(Path(path)), str(path))


def _read(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for ever, so look first.
        if not stat.S_ISREG(path.stat().st_mode):
            raise ValueError("not an ordinary file")
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = f"it cannot be read ({_cause(error)})"
        raise replay_error(str(path), cause, "Give the path of a .prism file") from error


def _write(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        raise ValueError("not an ordinary file")
    temporary = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave an empty file in its place
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
