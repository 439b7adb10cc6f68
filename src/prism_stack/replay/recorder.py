"""The recorder that builds a replay while a game is being played."""

from datetime import UTC, datetime
from os import urandom
from typing import Self

from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.handling import Handling
from prism_stack.engine.view import View
from prism_stack.replay.input_log import (
    ACTION_LETTERS,
    STOP_CHARACTERS,
    STOP_TICKS,
    WAIT_MARK,
    Arrival,
    InputLog,
    format_arrival_mark,
    format_handling_mark,
)
from prism_stack.replay.recorded_game import GameResult, StartConfig
from prism_stack.replay.recorded_match import FORFEITED, TOPPED_OUT, Exit, SeatLog
from prism_stack.replay.replay import Replay

# The log is kept in chunks of about this size, so that adding an entry never copies all of it.
_CHUNK_CHARACTERS = 4096


class Recorder:
    """The input log of a game in progress.

    The caller reports each input in order, with the number of ticks that the game had run by then.
    """

    def __init__(self, start: StartConfig, game_id: str, date: str) -> None:
        self._start = start
        self._id = game_id
        self._date = date
        self._chunks: list[str] = []
        self._open_chunk = ""
        self._characters = 0
        self._last_entry_tick = 0
        self._result_at_stop: GameResult | None = None

    @classmethod
    def continuing(cls, replay: Replay) -> Self:
        """Return a recorder that adds to the log of a game that was left."""
        recorder = cls(replay.start, replay.id, replay.date)
        recorder._chunks = list(replay.log.chunks)
        recorder._characters = sum(map(len, replay.log.chunks))
        recorder._last_entry_tick = replay.log_result.ticks
        recorder._result_at_stop = replay.log_result if replay.is_cut else None
        return recorder

    @property
    def length(self) -> int:
        """The characters in the log so far."""
        return self._characters

    def text_since(self, length: int) -> str:
        """Return the entries that were added since the log had this length."""
        closed = self._characters - len(self._open_chunk)
        if length >= closed:
            return self._open_chunk[length - closed :]
        return "".join(self._chunks)[length:] + self._open_chunk

    def press(self, tick: int, action: Action) -> None:
        self._append_entry(tick, ACTION_LETTERS[action])

    def release(self, tick: int, action: Action) -> None:
        self._append_entry(tick, ACTION_LETTERS[action].lower())

    def charge(self, tick: int, action: Action, held_ticks: int) -> None:
        """Record the press of a button that was already held for some ticks of the countdown."""
        self._append_entry(tick, f"{ACTION_LETTERS[action]}({held_ticks})")

    def set_handling(self, tick: int, handling: Handling) -> None:
        self._append_entry(tick, format_handling_mark(handling))

    def receive(self, tick: int, arrival: Arrival) -> None:
        self._append_entry(tick, format_arrival_mark(arrival))

    def must_stop(self, tick: int) -> bool:
        """Tell whether the log is full and `stop` has yet to be called. Check every frame."""
        is_full = tick >= STOP_TICKS or self._characters >= STOP_CHARACTERS
        return is_full and self._result_at_stop is None

    def stop(self, view: View) -> None:
        """End the log here. The game may go on, and its later inputs are ignored."""
        if self._result_at_stop is None:
            self._result_at_stop = GameResult.from_view(view)

    def replay(self, view: View) -> Replay:
        """Return a replay of the game so far. This is quick, since the chunks are not joined."""
        result = GameResult.from_view(view)
        log_result = self._result_at_stop or result
        gap = log_result.ticks - self._last_entry_tick
        final_wait = f"{gap}{WAIT_MARK}" if gap else ""
        log = InputLog((*self._chunks, self._open_chunk, final_wait))
        return Replay(self._start, self._id, self._date, result, log_result, log)

    def seat_log(self, game: Game, has_forfeited: bool = False) -> SeatLog:
        """Return the game so far as one seat's part of a round."""
        view, seat_exit = game.view(), None
        if game.is_over or has_forfeited:
            seat_exit = Exit(view.ticks, TOPPED_OUT if game.is_over else FORFEITED)
        played = self.replay(view)
        return SeatLog(played.result, view.attack, game.rows_sent, seat_exit, played.log)

    def _append_entry(self, tick: int, mark: str) -> None:
        if self._result_at_stop:
            return
        gap = tick - self._last_entry_tick
        entry = f"{gap}{mark}" if gap else mark
        self._last_entry_tick = tick
        self._characters += len(entry)
        self._open_chunk += entry
        if len(self._open_chunk) >= _CHUNK_CHARACTERS:
            self._chunks.append(self._open_chunk)
            self._open_chunk = ""


def new_id_and_date() -> tuple[str, str]:
    return urandom(8).hex(), datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
