"""The format of history.jsonl: a header, then one line for each replay file."""

import json
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple
from zlib import crc32

from prism_stack.engine.rulesets import RULE_SETS
from prism_stack.replay.file_format import LARGEST_COUNT
from prism_stack.replay.replay import Replay

FILE_NAME = "history.jsonl"
SCHEMA_VERSION = 1
MAX_BYTES = 100_000_000


class GameSummary(NamedTuple):
    name: str  # the replay's name in the store, such as "replays/best.prism"
    id: str
    date: str
    mode: str
    rules: str
    width: int
    height: int
    goal: int
    seed: int
    start_level: int
    score: int
    lines: int
    level: int
    pieces: int
    ticks: int
    over: bool
    finished: bool


class IndexEntry(NamedTuple):
    """A game's summary, with the stamp that its file had when it was read."""

    stamp: str
    game: GameSummary


_LINE_TYPES = [str, *GameSummary.__annotations__.values()]


def summarize(name: str, replay: Replay) -> GameSummary:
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


def decode(data: bytes | None) -> Iterator[IndexEntry]:
    """Yield the lines that can be trusted. The rest can be had again from the replays."""
    for line in BytesIO(_body(data)):
        try:
            cells = json.loads(line)
        except (ValueError, RecursionError):
            continue
        if type(cells) is list and list(map(type, cells)) == _LINE_TYPES:
            stamp, game = cells[0], GameSummary._make(cells[1:])
            if _could_be_played(game):
                yield IndexEntry(stamp, game)


def is_newer(data: bytes | None) -> bool:
    """Whether a newer version of the game wrote this index, which must then be left alone."""
    version = re.match(rb'{"schema_version": ([0-9]{1,9})', data or b"")
    return version is not None and int(version[1]) > SCHEMA_VERSION


def _could_be_played(game: GameSummary) -> bool:
    """Check what screens count on: a size on offer, and figures small enough to divide."""
    if game.rules not in RULE_SETS:
        return False
    well = RULE_SETS[game.rules].well
    figures = game.start_level, game.score, game.lines, game.pieces, game.ticks
    return (
        game.width in (well.widths or (well.width,))
        and game.height in (well.heights or (well.height,))
        and 0 <= min(figures) <= max(figures) <= LARGEST_COUNT
    )


def encode_line(entry: IndexEntry) -> bytes:
    return json.dumps([entry.stamp, *entry.game]).encode() + b"\n"


def encode(lines: Iterable[bytes]) -> bytes:
    body = b"".join(lines)
    return _header(body) + b"\n" + body


def _header(body: bytes) -> bytes:
    return json.dumps({"schema_version": SCHEMA_VERSION, "crc32": crc32(body)}).encode()


def _body(data: bytes | None) -> bytes:
    header, _, body = (data or b"").partition(b"\n")
    return body if header == _header(body) else b""
