"""A game's totals over time, from which its progress curve is drawn."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from prism_stack.engine.events import Event, Locked
from prism_stack.engine.game import Game
from prism_stack.engine.view import View

_MAX_ENTRIES = 1024


class Totals(NamedTuple):
    """The totals of a game at one tick."""

    ticks: int
    score: int
    lines: int
    remaining: int  # what is left to the goal, or 0 without one

    @staticmethod
    def of(view: View) -> "Totals":
        return Totals(view.ticks, view.score, view.lines, view.remaining or 0)


class ProgressLog:
    """The totals at the start and after each lock. A long game keeps fewer, to bound its memory."""

    def __init__(self, start: View) -> None:
        self._start = Totals.of(start)
        self._entries: list[Totals] = []

    def count_events(self, events: Iterable[Event], game: Game) -> None:
        """Take in what a game has just reported."""
        if any(isinstance(event, Locked) for event in events):
            self.add(game.view())

    def add(self, view: View) -> None:
        """Note the totals of a game in which a piece has just locked."""
        self._entries.append(Totals.of(view))
        if len(self._entries) > _MAX_ENTRIES:
            # Keep the last entry in each of half as many equal stretches of time.
            stretch = view.ticks // (_MAX_ENTRIES // 2) + 1
            self._entries = list({each.ticks // stretch: each for each in self._entries}.values())

    def at(self, tick: int) -> Totals:
        """Return the totals after the last lock up to a tick."""
        count = bisect_right(self._entries, tick, key=lambda entry: entry.ticks)
        return self._entries[count - 1] if count else self._start
