"""The `.prism` file: a replay's parts as JSON, and back."""

import json
import re
from dataclasses import asdict, fields
from datetime import datetime
from reprlib import repr as brief
from typing import Any
from zlib import crc32

from prism_stack.engine.arguments import whole_number
from prism_stack.engine.goals import GOAL_CLASSES, Goal
from prism_stack.engine.handling import Handling
from prism_stack.engine.rulesets import RULE_SETS
from prism_stack.replay.errors import newer_replay_error, replay_error
from prism_stack.replay.input_log import MAX_CHARACTERS, MAX_TICKS, InputLog, checked_log
from prism_stack.replay.recorded_game import GameResult, StartConfig

MAX_BYTES = 20_000_000
FORMAT = "prism-stack replay"
VERSION = 1

LARGEST_COUNT = 2**53
_MOST_PUNCTUATION = MAX_CHARACTERS // 2  # more than even a log of nothing but handling has
_CHOOSE = "Choose a .prism file that the game saved"

Parts = tuple[StartConfig, str, str, GameResult, GameResult, InputLog]


def encode(parts: Parts) -> bytes:
    start, game_id, date, result, log_result, log = parts
    goal, handling = start.goal, start.handling
    content = {
        "format": FORMAT,
        "version": VERSION,
        "id": game_id,
        "date": date,
        "mode": start.mode,
        "rules": start.rules.id,
        "size": [start.rules.well.width, start.rules.well.height],
        "seed": str(start.seed),  # many JSON tools round a number as large as this
        "level": start.level,
        "goal": goal and {goal.kind: goal.size},
        "handling": handling and {name: _plain(ms) for name, ms in asdict(handling).items()},
        "result": result._asdict(),
        "cut": None if log_result == result else log_result._asdict(),
        "log": log.text,
    }
    return json.dumps({**content, "check": _check(content)}, indent=1).encode() + b"\n"


def decode(data: bytes, name: str) -> Parts:
    content = _content(data, name)
    try:
        if (version := whole_number("version", content.get("version"), 1, 10**9)) > VERSION:
            raise newer_replay_error(name, f"it is a replay of a newer version ({version})")
        if (rules := _text(content, "rules", ".+", "a rule set's id")) not in RULE_SETS:
            raise newer_replay_error(name, f"its rules, {brief(rules)}, are unknown here")
        parts = _parts(content)
        if content.pop("check", None) != _check(content):
            raise ValueError("its content does not match its checksum")
    except (ValueError, RecursionError) as error:
        raise replay_error(name, f"it has been edited or damaged: {error}") from None
    return parts


def _plain(number: float | None) -> float | None:
    """Write 150.0 as 150, as a tool that re-indents the file would."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _check(content: dict[str, Any]) -> str:
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return f"{crc32(canonical.encode()):08x}"


def _content(data: bytes, name: str) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        cause = f"it is too large: a replay has at most {MAX_BYTES // 10**6} MB"
        raise replay_error(name, cause, _CHOOSE)
    if not data.strip():
        raise replay_error(name, "it is empty", _CHOOSE)
    if sum(map(data.count, b"[{,")) > _MOST_PUNCTUATION:  # parsing them could take a gigabyte
        raise replay_error(name, "it holds far more values than any replay", _CHOOSE)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        if FORMAT.encode() in data.replace(b"\0", b""):  # in UTF-16 too
            raise replay_error(name, "it is cut off or damaged, and no longer whole JSON") from None
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise replay_error(name, "it is not a Prism Stack replay", _CHOOSE)
    return content


def _parts(content: dict[str, Any]) -> Parts:
    result = _result(content, "result")
    log_result = result if content.get("cut") is None else _result(content, "cut")
    if log_result.ticks > MAX_TICKS:
        raise ValueError("it is longer than the limit of six hours")
    if log_result.ticks > result.ticks:
        raise ValueError("its log is longer than its game")
    game_id = _text(content, "id", "[0-9a-fA-F]{1,64}", "up to 64 hexadecimal digits")
    log = checked_log(content.get("log"))
    return _start(content), game_id, _date(content), result, log_result, log


def _start(content: dict[str, Any]) -> StartConfig:
    rules = RULE_SETS[content["rules"]]
    match content.get("size"):
        case [rules.well.width, rules.well.height]:
            pass
        case [width, height]:
            rules = rules.resized(width, height)
        case _:
            raise ValueError("size must be a width and a height")
    starts = rules.levels.starts
    handling = None
    if content.get("handling") is not None:
        handling = Handling(*_values(content, "handling", [part.name for part in fields(Handling)]))
    start = StartConfig(
        _text(content, "mode", "[a-z]{1,20}", "a short lower-case word"),
        rules,
        int(_text(content, "seed", "[0-9]{1,20}", "up to 20 digits in quotes")),
        whole_number("level", content.get("level"), starts[0], starts[-1]),
        _goal(content.get("goal")),
        handling,
    )
    start.game()  # the engine is the judge of what can be set up
    return start


def _goal(stated: object) -> Goal | None:
    if stated is None:
        return None
    for name, kind in GOAL_CLASSES.items():
        if isinstance(stated, dict) and stated.keys() == {name}:
            return kind(stated[name])
    raise ValueError(f"goal must be null or give one of {', '.join(GOAL_CLASSES)}")


def _result(content: dict[str, Any], key: str) -> GameResult:
    result = GameResult(*_values(content, key, list(GameResult._fields)))
    for name, value in result._asdict().items():
        if name not in ("over", "finished"):
            whole_number(name, value, 0, LARGEST_COUNT)
        elif not isinstance(value, bool):
            raise ValueError(f"{name} must be true or false")
    return result


def _date(content: dict[str, Any]) -> str:
    shape = "[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}Z"
    date = _text(content, "date", shape, "a time such as 2026-01-02T03:04:05Z")
    try:
        datetime.fromisoformat(date)
    except ValueError:
        raise ValueError(f"date {date} is not in the calendar") from None
    return date


def _values(content: dict[str, Any], key: str, names: list[str]) -> list[Any]:
    stated = content.get(key)
    if not isinstance(stated, dict) or stated.keys() != set(names):
        raise ValueError(f"{key} must give {', '.join(names)}")
    return [stated[name] for name in names]


def _text(content: dict[str, Any], key: str, pattern: str, wanted: str) -> str:
    stated = content.get(key)
    if not isinstance(stated, str) or not re.fullmatch(pattern, stated):
        raise ValueError(f"{key} must be {wanted}")
    return stated
