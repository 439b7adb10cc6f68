"""A place in a log, with the game as it stands there."""

from collections.abc import Callable
from copy import copy
from sys import maxsize
from typing import Self

from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event, Locked
from prism_stack.engine.game import Game
from prism_stack.replay.input_log import ENTRY, PRESSES, RELEASES, WAIT, charge_in, handling_in

OnPress = Callable[[Action], object]
OnEvents = Callable[[tuple[Event, ...], Game], object]

# Work is counted in plain ticks, so that it is shared out alike on every machine.
_INPUT_WORK = 2
_EVENT_WORK = 1
_LOCK_WORK = 20
_HANDLING_WORK = 10


class Cursor:
    def __init__(self, game: Game, log: str) -> None:
        self.game = game
        self.held: frozenset[Action] = frozenset()
        self.tick = self.pieces = self.work = 0
        self._log = log
        self._due = self._offset = 0
        self._read_entry()

    @property
    def at_end(self) -> bool:
        return not self._mark

    def copy(self) -> Self:
        twin = copy(self)
        twin.game = self.game.copy()
        return twin

    def run(
        self,
        *,
        tick: int = maxsize,
        pieces: int = maxsize,
        work: int = maxsize,
        on_press: OnPress | None = None,
        on_events: OnEvents | None = None,
    ) -> None:
        """Go on until the inputs of `tick` are in, or a count is reached, or the log ends."""
        while self._mark and self.pieces < pieces and self.work < work:
            if self.tick == self._due:
                events = self._play_entry(on_press)
            elif self.tick < tick:
                events = self._pass_time(min(self._due, tick, self.tick + work - self.work))
            else:
                return
            for event in events:
                self.work += _EVENT_WORK
                if type(event) is Locked:
                    self.pieces += 1
                    self.work += _LOCK_WORK
            if events and on_events:
                on_events(events, self.game)

    def _pass_time(self, until: int) -> tuple[Event, ...]:
        """Stop at the first tick in which something happens."""
        tick, step = self.tick, self.game.tick
        events: tuple[Event, ...] = ()
        while tick < until and not events:
            events = step()
            tick += 1
        self.work += tick - self.tick
        self.tick = tick
        return events

    def _play_entry(self, on_press: OnPress | None) -> tuple[Event, ...]:
        mark = self._mark
        self._read_entry()
        self.work += _INPUT_WORK
        if action := RELEASES.get(mark):
            self.held -= {action}
            return self.game.release(action)
        if action := PRESSES.get(mark[0]):
            self.held |= {action}
            if on_press:
                on_press(action)
            return self.game.charge(*charge_in(mark)) if mark[1:] else self.game.press(action)
        if mark != WAIT:
            self.work += _HANDLING_WORK
            self.game.set_handling(handling_in(mark))
        return ()

    def _read_entry(self) -> None:
        self._mark = ""
        if entry := ENTRY.match(self._log, self._offset):
            gap, self._mark = entry.groups()
            self._due += int(gap or 0)
            self._offset = entry.end()
