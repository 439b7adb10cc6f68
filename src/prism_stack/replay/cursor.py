"""The cursor that feeds an input log to a game, one entry at a time."""

from collections.abc import Callable
from copy import copy
from sys import maxsize
from typing import Self

from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event, Locked
from prism_stack.engine.game import Game
from prism_stack.replay.input_log import (
    ARRIVAL_LETTER,
    ENTRY_PATTERN,
    PRESS_MARKS,
    RELEASE_MARKS,
    WAIT_MARK,
    Arrival,
    parse_arrival_mark,
    parse_charge_mark,
    parse_handling_mark,
)

OnPress = Callable[[Action], object]
OnEvents = Callable[[tuple[Event, ...], Game], object]
OnArrival = Callable[[Arrival, Game], object]

# A cursor estimates the work that it has done, so that playback can be split into short slices.
# The unit is one tick in which nothing happens. Unlike a clock, it is the same on every machine.
_INPUT_WORK = 2
_EVENT_WORK = 1
_LOCK_WORK = 20
_HANDLING_WORK = 10
_ARRIVAL_WORK = 10


class LogCursor:
    """A position in an input log, together with the game as it stands at that position."""

    def __init__(self, game: Game, log: str) -> None:
        self.game = game
        self.held: frozenset[Action] = frozenset()
        self.tick = 0
        self.pieces = 0
        self.work = 0
        self._log = log
        self._offset = 0
        self._next_entry_tick = 0
        self._next_mark = ""  # This is empty at the end of the log.
        self._read_next_entry()

    @property
    def at_end(self) -> bool:
        return not self._next_mark

    def copy(self) -> Self:
        duplicate = copy(self)
        duplicate.game = self.game.copy()
        return duplicate

    def run(
        self,
        *,
        tick: int = maxsize,
        pieces: int = maxsize,
        work: int = maxsize,
        on_press: OnPress | None = None,
        on_events: OnEvents | None = None,
        on_arrival: OnArrival | None = None,
    ) -> None:
        """Play the log until it ends or the first of the limits is reached.

        The limit `tick` includes that tick's inputs. The limits `pieces` and `work` are totals
        since the start of the game.
        """
        while self._next_mark and self.pieces < pieces and self.work < work:
            if self.tick == self._next_entry_tick:
                events = self._play_entry(on_press, on_arrival)
            elif self.tick < tick:
                work_left = work - self.work
                events = self._run_ticks(min(self._next_entry_tick, tick, self.tick + work_left))
            else:
                return
            for event in events:
                self.work += _EVENT_WORK
                if type(event) is Locked:
                    self.pieces += 1
                    self.work += _LOCK_WORK
            if events and on_events:
                on_events(events, self.game)

    def _run_ticks(self, until: int) -> tuple[Event, ...]:
        """Run the game up to a tick, but stop after the first tick that has events."""
        tick, step = self.tick, self.game.tick
        events: tuple[Event, ...] = ()
        while tick < until and not events:
            events = step()
            tick += 1
        self.work += tick - self.tick
        self.tick = tick
        return events

    def _play_entry(
        self, on_press: OnPress | None, on_arrival: OnArrival | None
    ) -> tuple[Event, ...]:
        mark = self._next_mark
        self._read_next_entry()
        self.work += _INPUT_WORK
        if action := RELEASE_MARKS.get(mark):
            self.held -= {action}
            return self.game.release(action)
        if action := PRESS_MARKS.get(mark[0]):
            self.held |= {action}
            if on_press:
                on_press(action)
            if len(mark) > 1:
                return self.game.charge(*parse_charge_mark(mark))
            return self.game.press(action)
        if mark[0] == ARRIVAL_LETTER:
            arrival = parse_arrival_mark(mark)
            self.work += _ARRIVAL_WORK
            if on_arrival:
                on_arrival(arrival, self.game)
            self.game.receive(arrival.rows)
        elif mark != WAIT_MARK:
            self.work += _HANDLING_WORK
            self.game.set_handling(parse_handling_mark(mark))
        return ()

    def _read_next_entry(self) -> None:
        self._next_mark = ""
        if entry := ENTRY_PATTERN.match(self._log, self._offset):
            gap, self._next_mark = entry.groups()
            self._next_entry_tick += int(gap or 0)
            self._offset = entry.end()
