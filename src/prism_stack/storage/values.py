"""Which stored values are allowed, and how to say so without echoing anything harmful."""

import json
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Between:
    """Numbers in a closed range; whole numbers only, if its ends are integers."""

    low: float
    high: float

    def allows(self, value: object) -> bool:
        # Exact types, because Python counts `true` as a number. NaN fails the comparison.
        if type(value) is int or (type(value) is float and type(self.low) is float):
            return self.low <= value <= self.high
        return False

    def __str__(self) -> str:
        kind = "number" if type(self.low) is float else "whole number"
        return f"a {kind} from {self.low:,} to {self.high:,}"


@dataclass(frozen=True, slots=True)
class OneOf:
    choices: tuple[object, ...]

    def allows(self, value: object) -> bool:
        return any(type(value) is type(choice) and value == choice for choice in self.choices)

    def __str__(self) -> str:
        return " or ".join(map(quoted, self.choices))


@dataclass(frozen=True, slots=True)
class OrUnset:
    allowed: Between

    def allows(self, value: object) -> bool:
        return value is None or self.allowed.allows(value)

    def __str__(self) -> str:
        return f"{self.allowed}, or null"


Allowed = Between | OneOf | OrUnset


def check(name: str, value: object, allowed: Allowed) -> None:
    if not allowed.allows(value):
        raise ValueError(f"{name} is {quoted(value)} but must be {allowed}")


def quoted(value: object) -> str:
    """Spell a value as the file would, briefly."""
    return printable(json.dumps(value), max_length=40)


def printable(text: str, max_length: int) -> str:
    """Make text safe for a screen or a terminal, keeping both ends of one that is too long."""
    if len(text) > max_length:
        half = (max_length - 3) // 2
        text = f"{text[:half]}...{text[-half:]}"
    return "".join(letter if letter.isprintable() else "?" for letter in text)
