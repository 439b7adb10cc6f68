"""Which stored values are allowed, and how to say so without echoing anything harmful."""

from dataclasses import dataclass

from prism_stack.schema.quoting import quoted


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
