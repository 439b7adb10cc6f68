"""reviews.json, which keeps the coach's figures for past games. It can always be made again."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from prism_stack.replay.recorded_game import Count
from prism_stack.schema.constraints import Between, OrNull
from prism_stack.schema.reader import read_as
from prism_stack.storage.history_index import GameSummary, is_newer
from prism_stack.storage.store import SaveError, Store, UnreadableError

FILE_NAME = "reviews.json"
SCHEMA_VERSION = 1
MAX_GAMES = 1_000
_MAX_BYTES = 1_000_000

_Percent = Annotated[int | None, OrNull(Between(0, 100))]


class ReviewFigures(NamedTuple):
    """What History shows of one review."""

    accuracy: _Percent  # None for a game that is too short to judge
    finesse: _Percent
    habits: dict[str, Count]  # the number of findings of each kind


@dataclass(frozen=True)
class _CacheSchema:
    coach_version: int = 0
    games: dict[str, ReviewFigures] = field(default_factory=dict)  # oldest review first


class ReviewCache:
    """Figures from another version of the coach, or from a damaged file, count as missing."""

    def __init__(self, store: Store, coach_version: int) -> None:
        self._store, self._coach_version = store, coach_version
        self._games: dict[str, ReviewFigures] = {}
        with suppress(UnreadableError):
            self._games = self._decode(store.read(FILE_NAME, _MAX_BYTES))

    def get(self, game: GameSummary) -> ReviewFigures | None:
        return self._games.get(_key(game))

    def add(self, game: GameSummary, figures: ReviewFigures) -> None:
        self._games[_key(game)] = figures

    def save(self) -> None:
        """Write the figures in the background. If that fails, they are worked out again."""
        games = dict(self._games)

        def merged(data: bytes | None) -> bytes | None:
            if is_newer(data, SCHEMA_VERSION):
                return data
            newest = list((self._decode(data) | games).items())[-MAX_GAMES:]
            content = {
                "schema_version": SCHEMA_VERSION,
                "coach_version": self._coach_version,
                "games": {key: figures._asdict() for key, figures in newest},
            }
            return json.dumps(content).encode() + b"\n"

        def write() -> None:
            with suppress(SaveError, UnreadableError):
                self._store.update(FILE_NAME, _MAX_BYTES, merged)

        self._store.submit(write)

    def _decode(self, data: bytes | None) -> dict[str, ReviewFigures]:
        with suppress(ValueError, RecursionError):
            stored = read_as(_CacheSchema, json.loads(data or b"{}"))
            if stored.coach_version == self._coach_version and not is_newer(data, SCHEMA_VERSION):
                return stored.games
        return {}


def _key(game: GameSummary) -> str:
    """A game that is continued keeps its id, so its length is part of the key."""
    return f"{game.id}/{game.match.ticks if game.match else game.ticks}"
