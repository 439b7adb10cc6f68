"""The events of the last few seconds, from which visual effects are drawn."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.engine.events import HardDropped, Held, Locked, Moved, SoftDropped, Turned

_LONGEST_EFFECT_US = 3_000_000
_BRIEF_EFFECT_US = 250_000
_WITH_BRIEF_EFFECT = (Locked, HardDropped)  # every piece brings these, so they are dropped early
_WITHOUT_EFFECT = (Moved, Turned, SoftDropped, Held)  # these have only a sound

Listener = Callable[[AppEvent], None]


class _TimedEvent(NamedTuple):
    """An event, with the readings of the clock when it happened and when it can be forgotten."""

    at_us: int
    until_us: int
    event: AppEvent


class RecentEvents:
    """Keeps each event for as long as an effect may show it, and passes it on to a listener."""

    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._clock_us = 0
        self._events: list[_TimedEvent] = []

    def advance(self, elapsed_us: int) -> None:
        self._clock_us += elapsed_us
        self._events = [each for each in self._events if self._clock_us <= each.until_us]

    def add(self, events: Iterable[AppEvent]) -> None:
        for event in events:
            if not isinstance(event, _WITHOUT_EFFECT):
                is_brief = isinstance(event, _WITH_BRIEF_EFFECT)
                until_us = self._clock_us + (_BRIEF_EFFECT_US if is_brief else _LONGEST_EFFECT_US)
                self._events.append(_TimedEvent(self._clock_us, until_us, event))
            if self._listener:
                self._listener(event)

    def clear(self) -> None:
        self._events.clear()

    def with_ages(self) -> tuple[RecentEvent, ...]:
        return tuple(
            [RecentEvent(event, (self._clock_us - at) // 1000) for at, _, event in self._events]
        )
