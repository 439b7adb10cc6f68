"""The events of the last few seconds, from which visual effects are drawn."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.engine.events import Held, Moved, SoftDropped, Turned

_LONGEST_EFFECT_US = 3_000_000
_WITHOUT_EFFECT = (Moved, Turned, SoftDropped, Held)  # these have only a sound

Listener = Callable[[AppEvent], None]


class _TimedEvent(NamedTuple):
    """An event, and the reading of the clock when it happened."""

    at_us: int
    event: AppEvent


class RecentEvents:
    """Keeps each event for as long as an effect may show it, and passes it on to a listener."""

    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._clock_us = 0
        self._events: deque[_TimedEvent] = deque()

    def advance(self, elapsed_us: int) -> None:
        self._clock_us += elapsed_us
        while self._events and self._clock_us - self._events[0].at_us > _LONGEST_EFFECT_US:
            self._events.popleft()

    def add(self, events: Iterable[AppEvent]) -> None:
        for event in events:
            if not isinstance(event, _WITHOUT_EFFECT):
                self._events.append(_TimedEvent(self._clock_us, event))
            if self._listener:
                self._listener(event)

    def clear(self) -> None:
        self._events.clear()

    def with_ages(self) -> tuple[RecentEvent, ...]:
        return tuple(
            [RecentEvent(event, (self._clock_us - at) // 1000) for at, event in self._events]
        )
