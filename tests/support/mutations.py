"""Seeded random damage to bytes and to JSON trees, for the fuzz tests."""

import json
from copy import deepcopy
from zlib import crc32

_NUMBERS = (0, 1, -1, 3, 4, 20, 40, 41, 60, 1000, 10**6, 2**31, 2**53 - 1, 2**64, 10**400)
_FRACTIONS = (0.5, -0.0, 10.0, 1e308, 5e-324, float("nan"), float("inf"))
_TEXTS = ("", "0", "\ud800", "\0", "\x1b[2J", "../x", "=1+1", "İ٣", "9" * 20, "a" * 5000)
_DATES = ("0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z")
_ODD_VALUES = (None, True, False, [], {}, [[]], [0] * 101, *_NUMBERS, *_FRACTIONS, *_TEXTS, *_DATES)
_AWKWARD_BYTES = (
    b"[" * 100_000,
    b'{"a":' * 900,
    b"9" * 5000,
    b"1e999",
    b"\xed\xa0\x80",
    b"\\ud800",
)
_SYNTAX_BYTES = b'\0\xff"\\,:[]{}-.09 \r\n'
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")


def damaged_bytes(data, rng):
    """Return a text's bytes with some damage, and perhaps in another encoding."""
    if rng.random() < 0.15:
        data = data.decode().encode(rng.choice(_ENCODINGS))
    return damaged_spans(data, rng)


def damaged_text(text, rng):
    return damaged_spans(text.encode(errors="replace"), rng).decode(errors="replace")


def damaged_spans(data, rng):
    """Return the data with a few spans deleted, repeated or replaced."""
    for _ in range(rng.choice((1, 1, 2, 5))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((0, 1, 1, 8, len(data)))
        patches = (
            b"",
            rng.randbytes(1),
            bytes([rng.choice(_SYNTAX_BYTES)]),
            bytes([rng.choice(data or b"?")]),
            data[start:end] * 2,
            rng.choice(_AWKWARD_BYTES),
        )
        data = data[:start] + rng.choice(patches) + data[end:]
    return data


def damaged_tree(tree, valid_trees, rng):
    """Return a copy with a few values removed, made odd, or taken from one of `valid_trees`."""
    tree = deepcopy(tree)
    for _ in range(rng.choice((1, 1, 2, 3))):
        if not tree:
            break
        parent, key = rng.choice(list(_slots(tree)))
        alternatives = [node[key] for node, other in _slots(valid_trees) if other == key]
        match rng.randrange(8):
            case 0:
                del parent[key]
            case 1:
                depth = rng.choice((1, 30, 200))
                parent[key] = json.loads("[" * depth + "]" * depth)
            case 2 if isinstance(parent, dict):
                parent[rng.choice(_TEXTS)] = parent[key]
            case 3 | 4 if alternatives:
                parent[key] = deepcopy(rng.choice(alternatives))
            case 5 if type(parent[key]) is int:
                parent[key] = rng.choice(_NUMBERS)
            case _:
                parent[key] = deepcopy(rng.choice(_ODD_VALUES))
    return tree


def damaged_json(tree, valid_trees, rng):
    """Return a tree as JSON, with damage either to its bytes or to its values."""
    if rng.random() < 0.3:
        return damaged_bytes(json.dumps(tree).encode(), rng)
    return json.dumps(damaged_tree(tree, valid_trees, rng)).encode()


def _slots(node, levels=6):
    """Yield the container and the key of each value in a tree, down to a depth."""
    if levels and isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _slots(node[key], levels - 1)


def with_checksum(content):
    """Return the file of a replay's content, with the checksum that it should have."""
    content = {key: value for key, value in content.items() if key != "check"}
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return json.dumps(content | {"check": f"{crc32(canonical.encode()):08x}"}).encode()
