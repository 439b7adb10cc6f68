"""Writing down a game while it is played."""

from typing import Self

from prism_stack.engine.actions import Action
from prism_stack.engine.handling import Handling
from prism_stack.engine.view import View
from prism_stack.replay.input_log import (
    LETTERS,
    STOP_CHARACTERS,
    STOP_TICKS,
    WAIT,
    InputLog,
    handling_mark,
)
from prism_stack.replay.recorded_game import GameResult, StartConfig
from prism_stack.replay.replay import Replay

_CHUNK_CHARACTERS = 4096


class Recorder:
    """Is told each input in order, with the number of ticks that the game had run by then."""

    def __init__(self, start: StartConfig, game_id: str, date: str) -> None:
        self._start, self._id, self._date = start, game_id, date
        self._chunks: list[str] = []
        self._tail = ""
        self._characters = self._tick = 0
        self._stopped_at: GameResult | None = None

    @classmethod
    def continuing(cls, replay: Replay) -> Self:
        """Return a recorder that adds to the log of a game that was left."""
        recorder = cls(replay.start, replay.id, replay.date)
        recorder._chunks = list(replay.log.chunks)
        recorder._characters = sum(map(len, replay.log.chunks))
        recorder._tick = replay.log_result.ticks
        recorder._stopped_at = replay.log_result if replay.is_cut else None
        return recorder

    def press(self, tick: int, action: Action) -> None:
        self._write(tick, LETTERS[action])

    def release(self, tick: int, action: Action) -> None:
        self._write(tick, LETTERS[action].lower())

    def charge(self, tick: int, action: Action, held_ticks: int) -> None:
        self._write(tick, f"{LETTERS[action]}({held_ticks})")

    def set_handling(self, tick: int, handling: Handling) -> None:
        self._write(tick, handling_mark(handling))

    def must_stop(self, tick: int) -> bool:
        """Tell whether the log is full and `stop` has yet to be called. Ask in every frame."""
        is_full = tick >= STOP_TICKS or self._characters >= STOP_CHARACTERS
        return is_full and self._stopped_at is None

    def stop(self, view: View) -> None:
        """End the log here. The game may go on, and its later inputs are ignored."""
        self._stopped_at = self._stopped_at or GameResult.of(view)

    def replay(self, view: View) -> Replay:
        """Return the game so far, which takes microseconds however long it is."""
        result = GameResult.of(view)
        log_result = self._stopped_at or result
        gap = log_result.ticks - self._tick
        log = InputLog((*self._chunks, self._tail, f"{gap}{WAIT}" if gap else ""))
        return Replay(self._start, self._id, self._date, result, log_result, log)

    def _write(self, tick: int, mark: str) -> None:
        if self._stopped_at:
            return
        entry = f"{tick - self._tick or ''}{mark}"
        self._tick = tick
        self._characters += len(entry)
        self._tail += entry
        if len(self._tail) >= _CHUNK_CHARACTERS:
            self._chunks.append(self._tail)
            self._tail = ""
