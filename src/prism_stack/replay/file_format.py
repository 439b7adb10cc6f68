"""The `.prism` file format: a recorded game or match as one JSON object with a checksum."""

import json
from dataclasses import dataclass
from typing import Annotated, Any
from zlib import crc32

from prism_stack.engine.goals import GOAL_CLASSES, Goal
from prism_stack.engine.rulesets import RULE_SETS
from prism_stack.replay import match_format
from prism_stack.replay.errors import newer_replay_error, replay_error
from prism_stack.replay.input_log import MAX_CHARACTERS, MAX_TICKS, InputLog, parse_log
from prism_stack.replay.recorded_game import RecordedGame, StartConfig
from prism_stack.replay.recorded_match import RecordedMatch
from prism_stack.replay.stored_fields import (
    StoredDate,
    StoredHandling,
    StoredId,
    StoredMode,
    StoredResult,
    StoredSeed,
    encode_handling,
)
from prism_stack.schema.constraints import Between, Matches
from prism_stack.schema.quoting import quoted
from prism_stack.schema.reader import StoredAs, read_as

MAX_BYTES = 20_000_000
FORMAT = "prism-stack replay"
SOLO_VERSION = 1

# Parsing millions of small JSON values could take a gigabyte, so commas and opening brackets are
# counted first. Even a full log of nothing but handling changes has fewer than this.
_MAX_PUNCTUATION = MAX_CHARACTERS // 2
_CHOOSE_ANOTHER = "Choose a .prism file that the game saved"

_Version = Annotated[int, Between(1, 10**9)]
_RulesId = Annotated[str, Matches(".+", "a rule set's id")]


def _parse_goal(sizes_by_kind: dict[str, Any]) -> Goal:
    for kind, goal_class in GOAL_CLASSES.items():
        if sizes_by_kind.keys() == {kind}:
            return goal_class(sizes_by_kind[kind])
    raise ValueError(
        f"goal is {quoted(sizes_by_kind)} but must be null or give one of {', '.join(GOAL_CLASSES)}"
    )


@dataclass(frozen=True)
class _ReplaySchema:
    """The fields of a version 1 file, other than its format, version and checksum."""

    id: StoredId
    date: StoredDate
    mode: StoredMode
    rules: str
    size: tuple[int, int]
    seed: StoredSeed
    level: int
    result: StoredResult
    log: Annotated[InputLog, StoredAs(str, parse_log)]
    goal: Annotated[Goal, StoredAs(dict[str, Any], _parse_goal)] | None = None
    handling: StoredHandling | None = None
    cut: StoredResult | None = None


def encode(recorded: RecordedGame, match: RecordedMatch | None = None) -> bytes:
    """Return the content of a `.prism` file. A solo game is written in version 1."""
    content = {
        "format": FORMAT,
        "version": match_format.VERSION if match else SOLO_VERSION,
        "id": recorded.id,
        "date": recorded.date,
        **(match_format.encode_match(match) if match else _encode_solo_game(recorded)),
    }
    return json.dumps({**content, "check": _checksum(content)}, indent=1).encode() + b"\n"


def decode(data: bytes, name: str) -> tuple[RecordedGame, RecordedMatch | None]:
    """Read the content of the file called `name`, or raise `ReplayError`.

    For a match, the game is the recording player's last round.
    """
    content = _parse_json(data, name)
    match = None
    try:
        if _known_version(content, name) == SOLO_VERSION:
            recorded = _build_recorded_game(read_as(_ReplaySchema, content), name)
        else:
            stored = read_as(match_format.MatchSchema, content)
            match = match_format.build_match(stored)
            recorded = match.as_game(stored.id, stored.date, name)
        if content.pop("check", None) != _checksum(content):
            raise ValueError("its content does not match its checksum")
    except (ValueError, RecursionError) as error:
        raise replay_error(name, f"it has been edited or damaged: {error}") from None
    return recorded, match


def _encode_solo_game(recorded: RecordedGame) -> dict[str, Any]:
    start = recorded.start
    return {
        "mode": start.mode,
        "rules": start.rules.id,
        "size": [start.rules.well.width, start.rules.well.height],
        "seed": str(start.seed),
        "level": start.level,
        "goal": {start.goal.kind: start.goal.size} if start.goal else None,
        "handling": encode_handling(start.handling),
        "result": recorded.result._asdict(),
        "cut": recorded.log_result._asdict() if recorded.is_cut else None,
        "log": recorded.log.text,
    }


def _checksum(content: dict[str, Any]) -> str:
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return f"{crc32(canonical.encode()):08x}"


def _parse_json(data: bytes, name: str) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        cause = f"it is too large: a replay has at most {MAX_BYTES // 10**6} MB"
        raise replay_error(name, cause, _CHOOSE_ANOTHER)
    if not data.strip():
        raise replay_error(name, "it is empty", _CHOOSE_ANOTHER)
    if data.count(b"[") + data.count(b"{") + data.count(b",") > _MAX_PUNCTUATION:
        raise replay_error(name, "it holds far more values than any replay", _CHOOSE_ANOTHER)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        # Removing the zero bytes lets the format's name be found in UTF-16 too.
        if FORMAT.encode() in data.replace(b"\0", b""):
            raise replay_error(name, "it is cut off or damaged, and no longer whole JSON") from None
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise replay_error(name, "it is not a Prism Stack replay", _CHOOSE_ANOTHER)
    return content


def _known_version(content: dict[str, Any], name: str) -> int:
    """Check the version and rules before the rest, which a newer game may lay out differently."""
    version: int = read_as(_Version, content.get("version"), "version")
    if version > match_format.VERSION:
        raise newer_replay_error(name, f"it is a replay of a newer version ({version})")
    rules_id: str = read_as(_RulesId, content.get("rules"), "rules")
    if rules_id not in RULE_SETS:
        raise newer_replay_error(name, f"its rules, {quoted(rules_id)}, are unknown here")
    return version


def _build_recorded_game(stored: _ReplaySchema, name: str) -> RecordedGame:
    """Check what the schema cannot, such as how the fields fit together."""
    log_result = stored.cut or stored.result
    if log_result.ticks > MAX_TICKS:
        raise ValueError("it is longer than the limit of six hours")
    if log_result.ticks > stored.result.ticks:
        raise ValueError("its log is longer than its game")
    rules = RULE_SETS[stored.rules]
    if rules.garbage:
        raise ValueError(f"its rules, {rules.id}, are for a match, which version 1 cannot hold")
    if stored.size != (rules.well.width, rules.well.height):
        rules = rules.resized(*stored.size)
    start = StartConfig(stored.mode, rules, stored.seed, stored.level, stored.goal, stored.handling)
    start.game()  # The engine raises ValueError for a seed, level or goal that it cannot play.
    return RecordedGame(start, stored.id, stored.date, stored.result, log_result, stored.log, name)
