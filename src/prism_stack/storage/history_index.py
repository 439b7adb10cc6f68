"""The format of history.jsonl, the index that spares reading every replay to list the games.

The first line is a header with a checksum. Each further line is a JSON list of one replay file's
stamp, followed by the fields of its `GameSummary`. The last of them is written only for a match,
so a release from before matches skips that line and reads the others.
"""

import json
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple, get_type_hints
from zlib import crc32

from prism_stack.engine.rulesets import RULE_SETS
from prism_stack.replay.recorded_game import Count
from prism_stack.replay.recorded_match import PlayerName, RecordedMatch
from prism_stack.replay.replay import Replay
from prism_stack.replay.stored_fields import StoredDate, StoredId, StoredMode
from prism_stack.schema.reader import read_as

FILE_NAME = "history.jsonl"
SCHEMA_VERSION = 1
MAX_BYTES = 100_000_000
HEADER_BYTES = 100  # This much of the file is enough for `is_newer`.

_LINES_PER_BATCH = 50


class MatchSummary(NamedTuple):
    """The facts about a whole match. The counts from `ticks` on are the recording player's."""

    rounds: Count
    wins: tuple[Count, ...]  # by seat
    opponent: PlayerName  # the best of the others
    has_bots: bool
    own_wins: Count
    opponent_wins: Count
    ticks: Count
    pieces: Count
    attack: Count
    is_online: bool = False


class GameSummary(NamedTuple):
    """The facts about one past game that the history and the statistics show.

    For a match they describe the recording player's last round, as those of its replay do.
    """

    name: str  # This is the replay's name in the store, such as "replays/best.prism".
    id: StoredId
    date: StoredDate
    mode: StoredMode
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
    match: MatchSummary | None = None

    @property
    def round_count(self) -> int:
        return self.match.rounds if self.match else 1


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
        match=replay.match and _summarize_match(replay.match),
    )


def _summarize_match(match: RecordedMatch) -> MatchSummary:
    players, seat, wins = match.options.players, match.options.seat, match.wins
    opponent = max((other for other in range(len(players)) if other != seat), key=wins.__getitem__)
    totals = match.totals(seat)
    return MatchSummary(
        rounds=len(match.rounds),
        wins=wins,
        opponent=players[opponent].name,
        has_bots=any(player.bot for player in players),
        own_wins=wins[seat],
        opponent_wins=wins[opponent],
        ticks=totals.ticks,
        pieces=totals.pieces,
        attack=totals.attack,
        is_online=match.options.is_online,
    )


def decode(data: bytes | None) -> Iterator[list[IndexEntry]]:
    """Yield the valid entries in small batches, so that the caller can pause between them.

    A bad line is skipped, because its entry can be made again from the replay.
    """
    lines = BytesIO(_verified_body(data or b""))
    while batch := list(islice(lines, _LINES_PER_BATCH)):
        yield [entry for entry in _decode_lines(batch) if _has_known_board(entry.game)]


def is_newer(data: bytes | None, than: int = SCHEMA_VERSION) -> bool:
    """Tell whether a newer version of the game wrote this file, which must then be left alone."""
    match = re.match(rb'{"schema_version": (?P<version>[0-9]{1,9})', data or b"")
    return match is not None and int(match["version"]) > than


def encode_line(entry: IndexEntry) -> bytes:
    *facts, match = entry.game
    return json.dumps([entry.stamp, *facts, *([match._asdict()] if match else [])]).encode() + b"\n"


def encode(lines: Iterable[bytes]) -> bytes:
    """Return a whole index, given the lines that `encode_line` made."""
    body = b"".join(lines)
    return _header(body) + b"\n" + body


def _decode_lines(lines: list[bytes]) -> list[IndexEntry]:
    """Parse the lines together, which is fast, or one by one if any of them is bad."""
    try:
        parsed = json.loads(b"[" + b",".join(lines) + b"]")
        rows = read_as(_LINES_SCHEMA, list(map(_with_match_field, parsed)))
    except (ValueError, RecursionError):
        if len(lines) == 1:
            return []
        return [entry for line in lines for entry in _decode_lines([line])]
    return [IndexEntry(stamp, GameSummary._make(summary)) for stamp, *summary in rows]


def _with_match_field(line: Any) -> Any:
    is_solo_game = isinstance(line, list) and len(line) == len(GameSummary._fields)
    return [*line, None] if is_solo_game else line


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
