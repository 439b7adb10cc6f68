"""The playback of a replay: playing it through once to verify it, and then seeking in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import count
from typing import NoReturn

from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event
from prism_stack.engine.game import Game
from prism_stack.replay.cursor import LogCursor, OnArrival, OnEvents, OnPress
from prism_stack.replay.errors import replay_error
from prism_stack.replay.recorded_game import GameResult, RecordedGame
from prism_stack.schema.quoting import quoted

_SLICE_WORK = 500  # This much work takes about a millisecond.
_SLICES_PER_SNAPSHOT = 4


class Playback:
    """A player for one replay, which can advance and seek. It starts before the first input.

    Run `prepare` to its end first. That verifies the replay and takes snapshots of the game, so
    that a seek only has to play on from the nearest snapshot.
    """

    def __init__(self, replay: RecordedGame) -> None:
        self._stated_result = replay.log_result
        self._name = replay.name
        self.length = replay.log_result.ticks
        self._cursor = LogCursor(replay.start.game(), replay.log.text)
        self._snapshots = [self._cursor.copy()]

    def prepare(
        self,
        on_press: OnPress | None = None,
        on_events: OnEvents | None = None,
        on_arrival: OnArrival | None = None,
    ) -> Iterator[float]:
        """Play the whole replay in short slices, and yield the fraction done after each.

        Raises `ReplayError` if the game does not end with the result that the replay states.
        """
        snapshots = self._snapshots[:1]
        cursor = snapshots[0].copy()
        for slice_number in count(1):
            work = cursor.work + _SLICE_WORK
            cursor.run(
                tick=self.length,
                work=work,
                on_press=on_press,
                on_events=on_events,
                on_arrival=on_arrival,
            )
            if cursor.work < work:
                break
            if slice_number % _SLICES_PER_SNAPSHOT == 0:
                snapshots.append(cursor.copy())
            yield cursor.tick / (self.length + 1)
        self._verify_result(cursor)
        self._snapshots = [*snapshots, cursor]
        yield 1.0

    @property
    def game(self) -> Game:
        """The game at the current position. A seek replaces it, so copy it before playing on."""
        return self._cursor.game

    @property
    def held(self) -> frozenset[Action]:
        return self._cursor.held

    @property
    def tick(self) -> int:
        return self._cursor.tick

    @property
    def pieces(self) -> int:
        return self._cursor.pieces

    @property
    def at_end(self) -> bool:
        return self._cursor.at_end

    @property
    def end_held(self) -> frozenset[Action]:
        """The buttons that are pressed at the end of the log."""
        return self._snapshots[-1].held

    def end_game(self) -> Game:
        """Return a copy of the game at the end of the log, with `end_held` still pressed."""
        return self._snapshots[-1].game.copy()

    def advance(self, ticks: int) -> tuple[tuple[Event, ...], tuple[Action, ...]]:
        """Play this many ticks, and return the events and the presses that occurred."""
        events: list[Event] = []
        presses: list[Action] = []
        self._cursor.run(
            tick=self.tick + ticks,
            on_press=presses.append,
            on_events=lambda new, _: events.extend(new),
        )
        return tuple(events), tuple(presses)

    def seek(self, tick: int) -> None:
        """Go to just after all the inputs of a tick, or to the nearer end."""
        self._restore_snapshot_before(
            bisect_right(self._snapshots, tick, key=lambda snapshot: snapshot.tick)
        )
        self._cursor.run(tick=tick)

    def seek_piece(self, pieces: int) -> None:
        """Go to just after this many pieces have locked, or to the nearer end."""
        self._restore_snapshot_before(
            bisect_left(self._snapshots, pieces, key=lambda snapshot: snapshot.pieces)
        )
        self._cursor.run(pieces=pieces)

    def _restore_snapshot_before(self, index: int) -> None:
        self._cursor = self._snapshots[max(index - 1, 0)].copy()

    def _verify_result(self, end: LogCursor) -> None:
        played = GameResult.from_view(end.game.view())
        stated = self._stated_result._asdict()
        for field, actual in played._asdict().items():
            if actual != stated[field]:
                self._refuse(f"{field} is {quoted(actual)}, not {quoted(stated[field])}")
        if not end.at_end:
            self._refuse("its log goes on past the end")

    def _refuse(self, difference: str) -> NoReturn:
        cause = f"it does not give the result that it states: when played, {difference}"
        raise replay_error(self._name, cause)
