"""Plays a log that is still arriving."""

from collections import deque
from typing import Protocol

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.handling import Handling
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
    parse_match_log,
)
from prism_stack.replay.recorder import Recorder

Entry = tuple[int, str]  # a tick and a mark


class LoggedGame(Protocol):
    """A game whose inputs are written to a recorder. The app's `Session` is one."""

    game: Game
    ticks: int

    def press(self, action: Action) -> None: ...
    def release(self, action: Action) -> None: ...
    def charge(self, action: Action, ticks: int) -> None: ...
    def set_handling(self, handling: Handling) -> None: ...
    def receive(self, arrival: Arrival) -> None: ...
    def tick(self) -> None: ...


class UnseenGame:
    """A `LoggedGame` that nobody looks at: the server's copy, or a bot's."""

    def __init__(self, game: Game, recorder: Recorder) -> None:
        self.game, self.ticks, self._recorder = game, 0, recorder

    def press(self, action: Action) -> None:
        if not self.game.is_over:
            self._recorder.press(self.ticks, action)
            self.game.press(action)

    def release(self, action: Action) -> None:
        if not self.game.is_over:
            self._recorder.release(self.ticks, action)
            self.game.release(action)

    def charge(self, action: Action, ticks: int) -> None:
        if not self.game.is_over:
            self._recorder.charge(self.ticks, action, ticks)
            self.game.charge(action, ticks)

    def set_handling(self, handling: Handling) -> None:
        if not self.game.is_over:
            self._recorder.set_handling(self.ticks, handling)
            self.game.set_handling(handling)

    def receive(self, arrival: Arrival) -> None:
        if not self.game.is_over:
            self._recorder.receive(self.ticks, arrival)
            self.game.receive(arrival.rows)

    def tick(self) -> None:
        if not self.game.is_over:
            self.ticks += 1
            self.game.tick()


class LogFeed:
    """The part of a seat's log that has arrived, and has yet to be played on its game."""

    def __init__(self, target: LoggedGame) -> None:
        self._target = target
        self._waiting: deque[Entry] = deque()
        self._last_entry_tick = 0
        self.known_tick = 0  # how far the game at the other end is known to have got

    def read(self, text: str, tick: int) -> list[Entry]:
        """Return the entries of the log's next part, or raise `ValueError`. Nothing changes."""
        entries, entry_tick = [], self._last_entry_tick
        for gap, mark in ENTRY_PATTERN.findall(parse_match_log(text).text) if text else ():
            entry_tick += int(gap or 0)
            entries.append((entry_tick, mark))
        first_tick = entries[0][0] if entries else tick
        if not self.known_tick <= first_tick or tick < entry_tick:
            raise ValueError("log goes back in time")
        return entries

    def add(self, entries: list[Entry], tick: int) -> None:
        self._waiting += entries
        self.known_tick = tick
        if entries:
            self._last_entry_tick, _ = entries[-1]

    def play_until(self, tick: int) -> None:
        """Play up to a tick and through its inputs, or as far as is known."""
        target, waiting, tick = self._target, self._waiting, min(tick, self.known_tick)
        while not target.game.is_over:
            if waiting and waiting[0][0] <= target.ticks:
                _play_mark(target, waiting.popleft()[1])
            elif target.ticks < tick:
                target.tick()
            else:
                return


def _play_mark(target: LoggedGame, mark: str) -> None:
    if action := RELEASE_MARKS.get(mark):
        target.release(action)
    elif action := PRESS_MARKS.get(mark):
        target.press(action)
    elif mark[0] in PRESS_MARKS:
        target.charge(*parse_charge_mark(mark))
    elif mark[0] == ARRIVAL_LETTER:
        target.receive(parse_arrival_mark(mark))
    elif mark != WAIT_MARK:
        target.set_handling(parse_handling_mark(mark))
