"""The format of settings.json: bytes in, bytes out, and unknown keys carried along."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from prism_stack.schema.constraints import Between, check
from prism_stack.schema.quoting import printable, quoted
from prism_stack.storage.bindings import read_bindings
from prism_stack.storage.settings import SETTING_CONSTRAINTS, Settings
from prism_stack.storage.store import SaveError, UnreadableError

FILE_NAME = "settings.json"
SCHEMA_VERSION = 1
TOP_RECORDS = ("high_score", "best_lines")  # all others stand under "records"
MAX_RECORD = 2**53 - 1  # the last integer that every JSON reader holds exactly
MAX_BYTES = 1_000_000
READ_BYTES = MAX_BYTES + 1  # just enough to notice a file that is too large
MAX_DEPTH = 32

MAX_SPLITS = 100

Splits = tuple[int, ...]  # the ticks at which a race passed its marks; the last is its time

_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


@dataclass(frozen=True, slots=True)
class SettingsFile:
    settings: Settings = field(default_factory=Settings)
    records: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(TOP_RECORDS, 0))
    source: Mapping[str, Any] = field(default_factory=dict)  # as read, with any unknown keys
    times: Mapping[str, Splits] = field(default_factory=dict)


def decode(data: bytes) -> SettingsFile:
    """Understand the whole file, or raise UnreadableError with the first fault in it."""
    try:
        return _understand(_parse(data))
    except ValueError as error:
        raise UnreadableError(str(error)) from error


def encode(document: SettingsFile) -> bytes:
    """Never returns a file that `decode` would refuse."""
    source = document.source
    settings = {name: getattr(document.settings, name) for name in SETTING_CONSTRAINTS}
    if document.settings.keys or "keys" in source.get("settings", {}):
        settings["keys"] = dict(document.settings.keys)
    if document.settings.choices:
        settings["choices"] = dict(document.settings.choices)
    if document.settings.last_mode != Settings().last_mode or "last_mode" in source.get(
        "settings", {}
    ):
        settings["last_mode"] = document.settings.last_mode
    records = dict(document.records)
    tree = {
        "schema_version": SCHEMA_VERSION,
        **source,
        **{name: records.pop(name, 0) for name in TOP_RECORDS},
        "settings": {**source.get("settings", {}), **settings},
    }
    if records:
        tree["records"] = records
    if document.times:
        tree["times"] = dict(document.times)
    text = json.dumps(tree, indent=2, ensure_ascii=False) + "\n"
    # UTF-8 cannot hold a lone surrogate, and its backslash form is also its JSON escape.
    data = text.encode(errors="backslashreplace")
    if len(data) > MAX_BYTES:
        raise SaveError("its extra keys would take it past 1 MB")
    return data


def _parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise ValueError("it is larger than 1 MB")
    if not data:
        raise ValueError("it is empty")
    try:
        tree = json.loads(data, object_pairs_hook=_without_repeats, parse_int=_short_integer)
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8 text") from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is not valid JSON at {place}") from error
    except RecursionError as error:
        raise ValueError(_TOO_DEEP) from error
    _check_depth(tree, MAX_DEPTH)
    return tree


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a repeated key, since a save would silently drop one of its values."""
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key {quoted(key)} appears twice")
        members[key] = value
    return members


def _short_integer(digits: str) -> int:
    try:
        return int(digits)
    except ValueError as error:  # Python's own message offers a remedy for programmers
        raise ValueError("it holds a number with thousands of digits") from error


def _check_depth(node: object, levels_left: int) -> None:
    if isinstance(node, dict | list):
        if levels_left == 0:
            raise ValueError(_TOO_DEEP)
        for child in node.values() if isinstance(node, dict) else node:
            _check_depth(child, levels_left - 1)


def _understand(tree: object) -> SettingsFile:
    if not isinstance(tree, dict):
        raise ValueError(f"it holds {quoted(tree)} instead of a JSON object")
    if "schema_version" not in tree:
        raise ValueError("it has no schema_version")
    version = tree["schema_version"]
    if type(version) is not int or version != SCHEMA_VERSION:
        raise ValueError(
            f"its schema_version is {quoted(version)} and this version of "
            f"Prism Stack reads only the whole number {SCHEMA_VERSION}"
        )
    records = _section(tree, "records") | {name: tree.get(name, 0) for name in TOP_RECORDS}
    for name, value in records.items():
        check(printable(name, max_length=40), value, Between(0, MAX_RECORD))
    times = {name: _splits(name, value) for name, value in _section(tree, "times").items()}
    settings = _section(tree, "settings")
    known = {name: value for name, value in settings.items() if name in SETTING_CONSTRAINTS}
    known["keys"] = read_bindings(settings.get("keys", {}))
    choices = _section(settings, "choices")
    for name, value in choices.items():
        check(printable(name, max_length=40), value, Between(0, MAX_RECORD))
    known["choices"] = tuple(choices.items())
    known["last_mode"] = settings.get("last_mode", Settings().last_mode)
    if not isinstance(known["last_mode"], str):
        raise ValueError(f"last_mode is {quoted(known['last_mode'])} but must be text")
    return SettingsFile(Settings(**known), records, tree, times)


def _section(tree: dict[str, Any], name: str) -> dict[str, Any]:
    section = tree.get(name, {})
    if not isinstance(section, dict):
        raise ValueError(f"{name} is {quoted(section)} but must be a JSON object")
    return section


def _splits(name: str, value: object) -> Splits:
    name = printable(name, max_length=40)
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_SPLITS:
        raise ValueError(f"{name} is {quoted(value)} but must be a list of 1 to {MAX_SPLITS} times")
    for ticks in value:
        check(f"a time of {name}", ticks, Between(0, MAX_RECORD))
    return tuple(value)
