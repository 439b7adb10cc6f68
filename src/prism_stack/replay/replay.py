"""The public `Replay` class, and the reading and writing of replay files on disk."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from sys import maxsize
from typing import Self

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.replay.errors import replay_error
from prism_stack.replay.file_format import MAX_BYTES, decode, encode
from prism_stack.replay.match_playback import MatchPlayback
from prism_stack.replay.playback import Playback
from prism_stack.replay.positions import positions_of
from prism_stack.replay.recorded_game import RecordedGame
from prism_stack.replay.recorded_match import RecordedMatch


@dataclass(frozen=True)
class Replay(RecordedGame):
    """A recorded game or match that can be loaded, saved and played up to any tick.

    For a match, the fields of `RecordedGame` describe the recording player's last round.
    """

    match: RecordedMatch | None = None

    MAX_BYTES = MAX_BYTES

    @classmethod
    def of_match(cls, match: RecordedMatch, game_id: str, date: str) -> Self:
        return cls(**vars(match.as_game(game_id, date)), match=match)

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Self:
        """Read the content of the file called `name`, and check it without playing it."""
        recorded, match = decode(data, name)
        return cls(**vars(recorded), match=match)

    def to_bytes(self) -> bytes:
        return encode(self, self.match)

    @property
    def is_cut(self) -> bool:
        return not self.match and super().is_cut  # a match ends when a log is full

    @property
    def round_count(self) -> int:
        return len(self.match.rounds) if self.match else 1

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

    def game_at(self, tick: int, round: int = 0, seat: int | None = None) -> Game:
        """Return the game after all the inputs of a tick, with every button released.

        The caller may play it on. A tick past the end gives the end. In a match, rounds and seats
        count from 0, and the usual seat is the recording player's.
        """
        whole_number("tick", tick, 0, maxsize)
        seat = self._checked_seat(round, seat)
        playback = copy(self._playbacks[round][seat])
        playback.seek(tick)
        playback.game.release_all()
        return playback.game

    def positions(
        self, round: int = 0, seat: int | None = None
    ) -> Iterator[tuple[Game, Placement]]:
        """Yield each piece's game as it appears, with the placement that was played.

        The caller may play each game on. `round` and `seat` are as for `game_at`.
        """
        self.game_at(0, round, seat)  # This verifies the replay.
        return positions_of(self.side(round, seat))

    def side(self, round: int = 0, seat: int | None = None) -> "Replay":
        """Return one seat's part of a round as a replay with a single log. This is not public."""
        seat = self._checked_seat(round, seat)
        if not self.match:
            return self
        return Replay(**vars(self.match.side(round, seat, self.id, self.date, self.name)))

    def _checked_seat(self, round_number: int, seat: int | None) -> int:
        whole_number("round", round_number, 0, self.round_count - 1)
        options = self.match.options if self.match else None
        if seat is None:
            return options.seat if options else 0
        return whole_number("seat", seat, 0, len(options.players) - 1 if options else 0)

    def playback(self) -> Playback | MatchPlayback:
        """Return a player for the whole replay, which has yet to verify it. This is not public."""
        return MatchPlayback(self.match, self.name) if self.match else Playback(self)

    @cached_property
    def _playbacks(self) -> list[list[Playback]]:
        """A verified playback for each round and seat."""
        playback = self.playback()
        for _ in playback.prepare():
            pass
        return playback.playbacks if isinstance(playback, MatchPlayback) else [[playback]]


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
