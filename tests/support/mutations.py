"""Seeded damage to bytes and to JSON trees."""

import json
from copy import deepcopy

_NUMBERS = (0, 1, -1, 3, 4, 20, 40, 41, 60, 1000, 10**6, 2**31, 2**53 - 1, 2**64, 10**400)
_FRACTIONS = (0.5, -0.0, 10.0, 1e308, 5e-324, float("nan"), float("inf"))
_TEXTS = ("", "0", "\ud800", "\0", "\x1b[2J", "../x", "=1+1", "İ٣", "9" * 20, "a" * 5000)
_DATES = ("0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z")
_ODDITIES = (None, True, False, [], {}, [[]], [0] * 101, *_NUMBERS, *_FRACTIONS, *_TEXTS, *_DATES)
_SCRAPS = (b"[" * 100_000, b'{"a":' * 900, b"9" * 5000, b"1e999", b"\xed\xa0\x80", b"\\ud800")
_MARKS = b'\0\xff"\\,:[]{}-.09 \r\n'
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")


def damaged_bytes(data, chance):
    if chance.random() < 0.15:
        data = data.decode().encode(chance.choice(_ENCODINGS))
    for _ in range(chance.choice((1, 1, 2, 5))):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 1, 1, 8, len(data)))
        patches = (
            b"",
            chance.randbytes(1),
            bytes([chance.choice(_MARKS)]),
            bytes([chance.choice(data or b"?")]),
            data[start:end] * 2,
            chance.choice(_SCRAPS),
        )
        data = data[:start] + chance.choice(patches) + data[end:]
    return data


def damaged_tree(tree, relatives, chance):
    """Some values become oddities, or what stands under the same key in a sound relative."""
    tree = deepcopy(tree)
    for _ in range(chance.choice((1, 1, 2, 3))):
        parent, key = chance.choice(list(_places(tree)))
        kin = [node[key] for node, other in _places(relatives) if other == key]
        match chance.randrange(8):
            case 0:
                del parent[key]
            case 1:
                depth = chance.choice((1, 30, 200))
                parent[key] = json.loads("[" * depth + "]" * depth)
            case 2 if isinstance(parent, dict):
                parent[chance.choice(_TEXTS)] = parent[key]
            case 3 | 4 if kin:
                parent[key] = deepcopy(chance.choice(kin))
            case 5 if type(parent[key]) is int:
                parent[key] = chance.choice(_NUMBERS)
            case _:
                parent[key] = deepcopy(chance.choice(_ODDITIES))
    return tree


def _places(node, levels=4):
    if levels and isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key], levels - 1)
