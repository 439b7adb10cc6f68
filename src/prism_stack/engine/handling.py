"""Handling: how held buttons repeat (DAS and ARR), in milliseconds and in the engine's ticks."""

from dataclasses import dataclass, fields

TICKS_PER_SECOND = 120
LONGEST_MS = 10_000


def ticks_in(milliseconds: float) -> int:
    """Convert a time to the nearest whole number of ticks."""
    return int((milliseconds * TICKS_PER_SECOND + 500) // 1000)


def milliseconds_in(ticks: int) -> int:
    """Convert ticks to the nearest whole number of milliseconds."""
    return round(ticks * 1000 / TICKS_PER_SECOND)


@dataclass(frozen=True, slots=True)
class Timing:
    """The fields of a `Handling`, converted to ticks."""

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
        for field in fields(self):
            value = getattr(self, field.name)
            if value is None and field.name == "repeat_delay_ms":
                continue
            if type(value) not in (int, float) or not 0 <= value <= LONGEST_MS:
                raise ValueError(f"{field.name} must be a number from 0 to {LONGEST_MS}")


def timing_of(handling: Handling) -> Timing:
    """Check a caller's handling, and convert it to ticks."""
    if not isinstance(handling, Handling):
        raise ValueError("handling must be a Handling, such as Handling(repeat_delay_ms=100)")
    delay = handling.repeat_delay_ms
    return Timing(
        repeat_delay=None if delay is None else ticks_in(delay),
        repeat_interval=ticks_in(handling.repeat_interval_ms),
        repeat_cut=ticks_in(min(handling.repeat_cut_ms, delay or 0)),
        soft_drop_interval=ticks_in(handling.soft_drop_interval_ms),
        drop_guard=ticks_in(handling.drop_guard_ms),
    )
