"""Reads a stored JSON file that has a version, and says in plain words what is wrong with it."""

import json
from typing import Any

from prism_stack.schema.quoting import quoted

MAX_DEPTH = 32
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


def parse_versioned_json(data: bytes, version: int, max_bytes: int) -> dict[str, Any]:
    """Return a file's JSON object, or raise `ValueError`. The file may have been edited by hand."""
    if len(data) > max_bytes:
        raise ValueError(f"it is larger than {max_bytes // 10**6} MB")
    if not data:
        raise ValueError("it is empty")
    try:
        raw_json = json.loads(
            data, object_pairs_hook=_refuse_repeated_keys, parse_int=_parse_integer
        )
    except UnicodeDecodeError as error:
        raise ValueError("it is not UTF-8 text") from error
    except json.JSONDecodeError as error:
        position = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is not valid JSON at {position}") from error
    except RecursionError as error:
        raise ValueError(_TOO_DEEP) from error
    _check_depth(raw_json, MAX_DEPTH)
    if not isinstance(raw_json, dict):
        raise ValueError(f"it holds {quoted(raw_json)} instead of a JSON object")
    _check_version(raw_json, version)
    return raw_json


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Refuse a repeated key, since a save would silently drop one of its values."""
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key {quoted(key)} appears twice")
        members[key] = value
    return members


def _parse_integer(digits: str) -> int:
    try:
        return int(digits)
    except ValueError as error:  # Python's own message is meant for programmers.
        raise ValueError("it holds a number with thousands of digits") from error


def _check_depth(node: object, levels_left: int) -> None:
    if isinstance(node, dict | list):
        if levels_left == 0:
            raise ValueError(_TOO_DEEP)
        for child in node.values() if isinstance(node, dict) else node:
            _check_depth(child, levels_left - 1)


def _check_version(raw_json: dict[str, Any], known: int) -> None:
    """Check the version before the rest, which a newer game may lay out differently."""
    if "schema_version" not in raw_json:
        raise ValueError("it has no schema_version")
    version = raw_json["schema_version"]
    if type(version) is not int or version != known:
        raise ValueError(
            f"its schema_version is {quoted(version)} and this version of "
            f"Prism Stack reads only the whole number {known}"
        )
