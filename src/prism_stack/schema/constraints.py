"""The constraints that narrow a field's type, as in `Annotated[int, Between(0, 9)]`.

Types are compared exactly, because Python counts `True` as a number and a stored file must not.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from prism_stack.schema.quoting import quoted


@runtime_checkable
class Constraint(Protocol):
    """A test of one JSON value. Its `str` describes the values that pass."""

    def allows(self, value: object) -> bool: ...


@dataclass(frozen=True, slots=True)
class Between:
    """A number in a closed range. If the ends are integers, it must be an integer too."""

    low: float
    high: float

    def allows(self, value: object) -> bool:
        if type(value) is int or (type(value) is float and type(self.low) is float):
            return self.low <= value <= self.high  # NaN fails this comparison.
        return False

    def __str__(self) -> str:
        kind = "number" if type(self.low) is float else "whole number"
        return f"a {kind} from {self.low:,} to {self.high:,}"


@dataclass(frozen=True, slots=True)
class OneOf:
    """One of a few listed values."""

    choices: tuple[object, ...]

    def allows(self, value: object) -> bool:
        return any(type(value) is type(choice) and value == choice for choice in self.choices)

    def __str__(self) -> str:
        return " or ".join(map(quoted, self.choices))


@dataclass(frozen=True, slots=True)
class OrNull:
    """Either null, or a value that another constraint allows."""

    constraint: Constraint

    def allows(self, value: object) -> bool:
        return value is None or self.constraint.allows(value)

    def __str__(self) -> str:
        return f"{self.constraint}, or null"


@dataclass(frozen=True, slots=True)
class Matches:
    """Text that matches a regular expression from its start to its end."""

    pattern: str
    description: str

    def allows(self, value: object) -> bool:
        return type(value) is str and re.fullmatch(self.pattern, value) is not None

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True, slots=True)
class ListLength:
    """A list whose length is in a closed range."""

    shortest: int
    longest: int
    description: str

    def allows(self, value: object) -> bool:
        return type(value) is list and self.shortest <= len(value) <= self.longest

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True, slots=True)
class ExactKeys:
    """A JSON object that has all of these keys and no other."""

    keys: Collection[str]

    def allows(self, value: object) -> bool:
        return type(value) is dict and value.keys() == set(self.keys)

    def __str__(self) -> str:
        return f"a JSON object with exactly the keys {', '.join(self.keys)}"


@dataclass(frozen=True, slots=True)
class Printable:
    """Text that is not blank, and has only characters that show as themselves."""

    longest: int

    def allows(self, value: object) -> bool:
        if type(value) is not str:
            return False
        return len(value) <= self.longest and value.isprintable() and bool(value.strip())

    def __str__(self) -> str:
        return f"1 to {self.longest} printable characters"
