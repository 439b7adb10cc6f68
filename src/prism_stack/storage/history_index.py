"""The format of history.jsonl, the index that spares reading every replay to list the games.

The first line is a header with a checksum. Each further line is a JSON list of one replay file's
stamp, followed by the fields of its `GameSummary`.
"""

import json
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from typing import NamedTuple, get_type_hints
from zlib import crc32

from prism_stack.engine.rulesets import RULE_SETS
from prism_stack.replay.recorded_game import Count
from prism_stack.replay.replay import Replay
from prism_stack.schema.reader import read_as

FILE_NAME = "history.jsonl"
SCHEMA_VERSION = 1
MAX_BYTES = 100_000_000
HEADER_BYTES = 100  # This much of the file is enough for `is_newer`.

_LINES_PER_BATCH = 50


class GameSummary(NamedTuple):
    """The facts about one past game that the history and the statistics show."""

    name: str  # This is the replay's name in the store, such as "replays/best.prism".
    id: str
    date: str
    mode: str
    rules: str
    width: int
    height: int
    goal: int  # This is the goal's size, or 0 if the game had no goal.
    seed: int
    start_level: Count
    score: Count
    lines: Count
    level: int
    pieces: Count
    ticks: Count
    over: bool
    finished: bool


class IndexEntry(NamedTuple):
    """A game's summary, with the stamp that its file had when it was read."""

    stamp: str
    game: GameSummary


_SUMMARY_TYPES = get_type_hints(GameSummary, include_extras=True).values()
_LINES_SCHEMA = list[tuple[str, *_SUMMARY_TYPES]]  # type: ignore[valid-type]


def summarize(name: str, replay: Replay) -> GameSummary:
    """Return the summary of the replay that the store holds under `name`."""
    start, result = replay.start, replay.result
    return GameSummary(
        name=name,
        id=replay.id,
        date=replay.date,
        mode=start.mode,
        rules=start.rules.id,
        width=start.rules.well.width,
        height=start.rules.well.height,
        goal=start.goal.size if start.goal else 0,
        seed=start.seed,
        start_level=start.level,
        score=result.score,
        lines=result.lines,
        level=result.level,
        pieces=result.pieces,
        ticks=result.ticks,
        over=result.over,
        finished=result.finished,
    )


def decode(data: bytes | None) -> Iterator[list[IndexEntry]]:
    """Yield the valid entries in small batches, so that the caller can pause between them.

    A bad line is skipped, because its entry can be made again from the replay.
    """
    lines = BytesIO(_verified_body(data or b""))
    while batch := list(islice(lines, _LINES_PER_BATCH)):
        yield [entry for entry in _decode_lines(batch) if _has_known_board(entry.game)]


def is_newer(data: bytes | None) -> bool:
    """Tell whether a newer version of the game wrote this index, which must then be left alone."""
    match = re.match(rb'{"schema_version": (?P<version>[0-9]{1,9})', data or b"")
    return match is not None and int(match["version"]) > SCHEMA_VERSION


def encode_line(entry: IndexEntry) -> bytes:
    return json.dumps([entry.stamp, *entry.game]).encode() + b"\n"


def encode(lines: Iterable[bytes]) -> bytes:
    """Return a whole index, given the lines that `encode_line` made."""
    body = b"".join(lines)
    return _header(body) + b"\n" + body


def _decode_lines(lines: list[bytes]) -> list[IndexEntry]:
    """Parse the lines together, which is fast, or one by one if any of them is bad."""
    try:
        rows = read_as(_LINES_SCHEMA, json.loads(b"[" + b",".join(lines) + b"]"))
    except (ValueError, RecursionError):
        if len(lines) == 1:
            return []
        return [entry for line in lines for entry in _decode_lines([line])]
    return [IndexEntry(stamp, GameSummary._make(summary)) for stamp, *summary in rows]


def _has_known_board(game: GameSummary) -> bool:
    """Tell whether the game's rule set exists and offers its board size, as screens assume."""
    if game.rules not in RULE_SETS:
        return False
    well = RULE_SETS[game.rules].well
    has_known_width = game.width == well.width or game.width in (well.widths or ())
    has_known_height = game.height == well.height or game.height in (well.heights or ())
    return has_known_width and has_known_height


def _header(body: bytes) -> bytes:
    return json.dumps({"schema_version": SCHEMA_VERSION, "crc32": crc32(body)}).encode()


def _verified_body(data: bytes) -> bytes:
    """Return what follows the header, or nothing if the version or the checksum is wrong."""
    header, _, body = data.partition(b"\n")
    return body if header == _header(body) else b""
