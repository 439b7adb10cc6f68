"""The format of learn.json, which holds the lessons done, the puzzles, and each day's first try."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any, NamedTuple

from prism_stack.replay.recorded_game import Count
from prism_stack.replay.stored_fields import StoredDate, StoredId
from prism_stack.schema.constraints import Between, ListLength, Printable
from prism_stack.schema.reader import StoredAs, read_as
from prism_stack.storage.json_file import parse_versioned_json
from prism_stack.storage.store import SaveError, UnreadableError

FILE_NAME = "learn.json"
SCHEMA_VERSION = 1
MAX_BYTES = 5_000_000  # every day for eighty years
READ_BYTES = MAX_BYTES + 1
MAX_PUZZLES = 200
LEARNT = 5  # the number of times in a row after which a puzzle does not return


def _checked_day(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError(f"{text[:20]!r} is not a date such as 2026-01-31") from None


Day = Annotated[str, StoredAs(str, _checked_day)]
_Short = Annotated[str, Printable(60)]


class StoredPuzzle(NamedTuple):
    """A position in which the player went wrong, and how they have done with it since."""

    rules: _Short
    size: tuple[Count, Count]
    board: Annotated[tuple[_Short, ...], ListLength(0, 60, "a list of up to 60 rows")]
    hold: _Short | None
    queue: _Short
    goal: Annotated[tuple[_Short, ...], ListLength(1, 5, "a list of 1 to 5 goals")]
    answer: Annotated[tuple[tuple[int, int], ...], ListLength(4, 4, "a list of four cells")]
    reason: Annotated[str, Printable(300)]  # what happened in the game
    cost: Count
    due: Day
    solved: Annotated[int, Between(0, LEARNT)] = 0  # times in a row
    tries: Count = 0
    misses: Count = 0


class DailyTry(NamedTuple):
    """The first try at one day's challenge, as far as it has got."""

    id: StoredId  # of its replay
    started: StoredDate
    ticks: Count
    result: Count  # a time in ticks or a score, or 0 if it has none
    medal: Annotated[int, Between(0, 4)]


@dataclass(frozen=True)
class LearnState:
    """Everything in the file, or some changes to it."""

    lessons: tuple[_Short, ...] = ()
    puzzles: dict[str, StoredPuzzle] = field(default_factory=dict)
    daily: dict[Day, DailyTry] = field(default_factory=dict)

    def merged(self, other: "LearnState") -> "LearnState":
        """Combine two states. The result is the same in either order, so no copy undoes another."""
        puzzles = self.puzzles | other.puzzles
        for key in self.puzzles.keys() & other.puzzles.keys():
            puzzles[key] = max(self.puzzles[key], other.puzzles[key], key=_most_tried)
        daily = self.daily | other.daily
        for day in self.daily.keys() & other.daily.keys():
            daily[day] = min(self.daily[day], other.daily[day], key=_first_and_furthest)
        kept = sorted(puzzles, key=lambda key: (_usefulness(puzzles[key]), key))[-MAX_PUZZLES:]
        return LearnState(
            tuple(sorted({*self.lessons, *other.lessons})),
            {key: puzzles[key] for key in kept},
            dict(sorted(daily.items())),
        )


def _most_tried(puzzle: StoredPuzzle) -> tuple[int, int, str]:
    return puzzle.tries, puzzle.misses, puzzle.due


def _first_and_furthest(attempt: DailyTry) -> tuple[str, str, int, int]:
    return attempt.started, attempt.id, -attempt.ticks, -attempt.result


def _usefulness(puzzle: StoredPuzzle) -> tuple[bool, int, int]:
    """A puzzle is worth more while it is not learnt, if it gets missed, and if it cost much."""
    return puzzle.solved < LEARNT, puzzle.misses - puzzle.solved, puzzle.cost


def decode(data: bytes | None) -> tuple[LearnState, Mapping[str, Any]]:
    """Return the state and the file's JSON, or raise `UnreadableError` with the first fault."""
    if data is None:
        return LearnState(), {}
    try:
        raw_json = parse_versioned_json(data, SCHEMA_VERSION, MAX_BYTES)
        return read_as(LearnState, raw_json), raw_json
    except ValueError as error:
        raise UnreadableError(str(error)) from error


def encode(state: LearnState, raw_json: Mapping[str, Any]) -> bytes:
    """Lay a state over the file as it was read, so that keys which we do not know are kept."""

    def table(name: str, entries: Mapping[str, StoredPuzzle | DailyTry]) -> dict[str, Any]:
        stored = raw_json.get(name, {})
        return {key: stored.get(key, {}) | each._asdict() for key, each in entries.items()}

    content = {
        "schema_version": SCHEMA_VERSION,
        **raw_json,
        "lessons": state.lessons,
        "puzzles": table("puzzles", state.puzzles),
        "daily": table("daily", state.daily),
    }
    data = json.dumps(content).encode() + b"\n"
    if len(data) > MAX_BYTES:
        raise SaveError(f"it would be larger than {MAX_BYTES // 10**6} MB")
    return data
