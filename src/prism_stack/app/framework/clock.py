"""The app measures time in microseconds, and the engine in ticks."""

from collections.abc import Callable, Iterator

from prism_stack.engine.handling import TICKS_PER_SECOND

SECOND_US = 1_000_000


class TickClock:
    """Turns elapsed time into ticks. It keeps the remainder, so the frame rate changes nothing."""

    def __init__(self) -> None:
        self._remainder = 0

    def ticks_in(self, elapsed_us: int) -> int:
        ticks, self._remainder = divmod(self._remainder + elapsed_us * TICKS_PER_SECOND, SECOND_US)
        return ticks


def work_for(seconds: float, work: Iterator[object], clock: Callable[[], float]) -> None:
    """Do slices of some long work until it ends, or until this much of a frame has been used."""
    deadline = clock() + seconds
    for _ in work:
        if clock() >= deadline:
            return
