"""How held buttons behave: in milliseconds as players know it, and in ticks for the engine."""

from dataclasses import dataclass, fields
from typing import NamedTuple

TICKS_PER_SECOND = 120
LONGEST_MS = 10_000


def ticks_in(milliseconds: float) -> int:
    return int((milliseconds * TICKS_PER_SECOND + 500) // 1000)


def milliseconds_in(ticks: int) -> int:
    return round(ticks * 1000 / TICKS_PER_SECOND)


class Timing(NamedTuple):
    repeat_delay: int | None
    repeat_interval: int
    repeat_cut: int
    soft_drop_interval: int
    drop_guard: int


@dataclass(frozen=True, slots=True)
class Handling:
    """A player's own timing. Times are rounded to ticks, and an interval of 0 is instant.

    A held direction repeats after `repeat_delay_ms`, or never if that is `None`. After a turn or
    a new piece it waits `repeat_cut_ms`. A hard drop is ignored for `drop_guard_ms` after a lock
    by timer.
    """

    repeat_delay_ms: float | None = 150
    repeat_interval_ms: float = 33
    repeat_cut_ms: float = 0
    soft_drop_interval_ms: float = 33
    drop_guard_ms: float = 0

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            value = getattr(self, name)
            is_time = type(value) in (int, float) and 0 <= value <= LONGEST_MS
            if not is_time and (name, value) != ("repeat_delay_ms", None):
                raise ValueError(f"{name} must be a number from 0 to {LONGEST_MS}")


def timing_of(handling: Handling) -> Timing:
    if not isinstance(handling, Handling):
        raise ValueError("handling must be a Handling, such as Handling(repeat_delay_ms=100)")
    delay = handling.repeat_delay_ms
    return Timing(
        None if delay is None else ticks_in(delay),
        ticks_in(handling.repeat_interval_ms),
        ticks_in(min(handling.repeat_cut_ms, delay or 0)),
        ticks_in(handling.soft_drop_interval_ms),
        ticks_in(handling.drop_guard_ms),
    )
