"""What happened lately, kept for as long as an effect may show it."""

from collections import deque
from collections.abc import Callable, Iterable

from prism_stack.app.frame import Moment
from prism_stack.app.signals import Happening
from prism_stack.engine.events import Held, Moved, SoftDropped, Turned

_LONGEST_EFFECT_US = 3_000_000
_ONLY_HEARD = (Moved, Turned, SoftDropped, Held)  # the commonest, and no effect shows them

Listener = Callable[[Happening], None]


class Recent:
    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._clock_us = 0
        self._happenings: deque[tuple[int, Happening]] = deque()

    def advance(self, elapsed_us: int) -> None:
        self._clock_us += elapsed_us
        while self._happenings and self._clock_us - self._happenings[0][0] > _LONGEST_EFFECT_US:
            self._happenings.popleft()

    def add(self, happenings: Iterable[Happening]) -> None:
        for happening in happenings:
            if not isinstance(happening, _ONLY_HEARD):
                self._happenings.append((self._clock_us, happening))
            if self._listener:
                self._listener(happening)

    def clear(self) -> None:
        self._happenings.clear()

    def moments(self) -> tuple[Moment, ...]:
        return tuple([Moment(what, (self._clock_us - at) // 1000) for at, what in self._happenings])
