"""The format of settings.json, which holds the player's preferences and records.

Keys that this version does not know are kept, and written back unchanged.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, NamedTuple

from prism_stack.schema.constraints import ListLength
from prism_stack.schema.reader import read_as
from prism_stack.storage.json_file import parse_versioned_json
from prism_stack.storage.settings import (
    PLAYER_SETTINGS,
    SETTING_CONSTRAINTS,
    PlayerControls,
    Settings,
    WholeNumber,
)
from prism_stack.storage.store import SaveError, UnreadableError

FILE_NAME = "settings.json"
SCHEMA_VERSION = 1
TOP_LEVEL_RECORDS = ("high_score", "best_lines")  # All other records are stored under "records".
MAX_BYTES = 1_000_000
READ_BYTES = MAX_BYTES + 1  # One more byte is enough to notice a file that is too large.
MAX_SPLITS = 100
CURVE_POINTS = 33

# The ticks at which a race passed each of its checkpoints. The last is its finishing time.
Splits = Annotated[
    tuple[WholeNumber, ...], ListLength(1, MAX_SPLITS, f"a list of 1 to {MAX_SPLITS} times")
]

CurveValues = Annotated[
    tuple[WholeNumber, ...],
    ListLength(CURVE_POINTS, CURVE_POINTS, f"a list of {CURVE_POINTS} whole numbers"),
]


class StoredCurve(NamedTuple):
    """The length of a game that set a record, and its progress at evenly spaced times."""

    ticks: WholeNumber
    values: CurveValues


@dataclass(frozen=True, slots=True)
class SettingsFile:
    """The content of settings.json. `raw_json` is the file as read, with any unknown keys."""

    settings: Settings = field(default_factory=Settings)
    records: Mapping[str, int] = field(default_factory=lambda: dict.fromkeys(TOP_LEVEL_RECORDS, 0))
    raw_json: Mapping[str, Any] = field(default_factory=dict)
    times: Mapping[str, Splits] = field(default_factory=dict)
    curves: Mapping[str, StoredCurve] = field(default_factory=dict)


@dataclass(frozen=True)
class _SettingsSchema:
    """The known keys of a version 1 file, other than its version. All of them are optional."""

    high_score: WholeNumber = 0
    best_lines: WholeNumber = 0
    records: dict[str, WholeNumber] = field(default_factory=dict)
    times: dict[str, Splits] = field(default_factory=dict)
    curves: dict[str, StoredCurve] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)


def decode(data: bytes) -> SettingsFile:
    """Read a whole file, or raise `UnreadableError` with the first fault in it."""
    try:
        raw_json = parse_versioned_json(data, SCHEMA_VERSION, MAX_BYTES)
        stored = read_as(_SettingsSchema, raw_json)
    except ValueError as error:
        raise UnreadableError(str(error)) from error
    records = stored.records | {name: getattr(stored, name) for name in TOP_LEVEL_RECORDS}
    return SettingsFile(stored.settings, records, raw_json, stored.times, stored.curves)


def encode(file: SettingsFile) -> bytes:
    """Return the bytes of a file, or raise `SaveError` if they would be too many to read back."""
    records = dict(file.records)
    top_level_records = {name: records.pop(name, 0) for name in TOP_LEVEL_RECORDS}
    content = {
        "schema_version": SCHEMA_VERSION,
        **file.raw_json,
        **top_level_records,
        "settings": _encode_settings(file.settings, file.raw_json.get("settings", {})),
    }
    if records:
        content["records"] = records
    if file.times:
        content["times"] = dict(file.times)
    if file.curves:
        stored_curves = file.raw_json.get("curves", {})
        content["curves"] = {
            name: stored_curves.get(name, {}) | curve._asdict()
            for name, curve in file.curves.items()
        }
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    # UTF-8 cannot hold a lone surrogate, and its backslash form is also its JSON escape.
    data = text.encode(errors="backslashreplace")
    if len(data) > MAX_BYTES:
        raise SaveError("its extra keys would take it past 1 MB")
    return data


def _encode_settings(settings: Settings, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Lay the settings over the stored ones. The later ones are written only once used."""
    encoded = {**stored, **{name: getattr(settings, name) for name in SETTING_CONSTRAINTS}}
    if settings.keys or "keys" in stored:
        encoded["keys"] = dict(settings.keys)
    for name in PLAYER_SETTINGS:
        controls = getattr(settings, name)
        if controls != PlayerControls() or name in stored:
            encoded[name] = stored.get(name, {}) | asdict(controls) | {"keys": dict(controls.keys)}
    if settings.choices:
        encoded["choices"] = dict(settings.choices)
    if settings.last_mode != Settings().last_mode or "last_mode" in stored:
        encoded["last_mode"] = settings.last_mode
    for name in ("games_finished", "name", "last_server"):
        if not getattr(settings, name) and name not in stored:
            del encoded[name]
    return encoded
