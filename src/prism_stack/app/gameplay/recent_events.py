"""What happened lately, kept for as long as an effect may show it."""

from collections import deque
from collections.abc import Callable, Iterable

from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.engine.events import Held, Moved, SoftDropped, Turned

_LONGEST_EFFECT_US = 3_000_000
_ONLY_HEARD = (Moved, Turned, SoftDropped, Held)  # the commonest, and no effect shows them

Listener = Callable[[AppEvent], None]


class RecentEvents:
    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._clock_us = 0
        self._events: deque[tuple[int, AppEvent]] = deque()

    def advance(self, elapsed_us: int) -> None:
        self._clock_us += elapsed_us
        while self._events and self._clock_us - self._events[0][0] > _LONGEST_EFFECT_US:
            self._events.popleft()

    def add(self, events: Iterable[AppEvent]) -> None:
        for event in events:
            if not isinstance(event, _ONLY_HEARD):
                self._events.append((self._clock_us, event))
            if self._listener:
                self._listener(event)

    def clear(self) -> None:
        self._events.clear()

    def moments(self) -> tuple[RecentEvent, ...]:
        return tuple(
            [RecentEvent(what, (self._clock_us - at) // 1000) for at, what in self._events]
        )
