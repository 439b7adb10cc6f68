"""Playing a replay: through once to check it, and then from any place."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

from prism_stack.engine.actions import Action
from prism_stack.engine.events import Event
from prism_stack.engine.game import Game
from prism_stack.replay.cursor import Cursor, OnEvents, OnPress
from prism_stack.replay.errors import replay_error
from prism_stack.replay.recorded_game import GameResult

if TYPE_CHECKING:
    from prism_stack.replay.replay import Replay

_SLICE_WORK = 500  # about a millisecond
_SLICES_A_SNAPSHOT = 4


class Playback:
    """Stands before the first input until it is moved. Run `prepare` to its end first."""

    def __init__(self, replay: "Replay") -> None:
        self._stated, self._name = replay.log_result, replay.name
        self.length = replay.log_result.ticks
        self._cursor = Cursor(replay.start.game(), replay.log.text)
        self._snapshots = [self._cursor.copy()]

    def prepare(
        self, on_press: OnPress | None = None, on_events: OnEvents | None = None
    ) -> Iterator[float]:
        """Play it all in slices, yielding the share done. A wrong result raises `ReplayError`."""
        snapshots = self._snapshots[:1]
        cursor = snapshots[0].copy()
        for number in count(1):
            work = cursor.work + _SLICE_WORK
            cursor.run(tick=self.length, work=work, on_press=on_press, on_events=on_events)
            if cursor.work < work:
                break
            if number % _SLICES_A_SNAPSHOT == 0:
                snapshots.append(cursor.copy())
            yield cursor.tick / (self.length + 1)
        self._check(cursor)
        self._snapshots = [*snapshots, cursor]
        yield 1.0

    @property
    def game(self) -> Game:
        """The game at the current place. A seek replaces it; copy it before playing on."""
        return self._cursor.game

    @property
    def held(self) -> frozenset[Action]:
        return self._cursor.held

    @property
    def tick(self) -> int:
        return self._cursor.tick

    @property
    def at_end(self) -> bool:
        return self._cursor.at_end

    @property
    def end_held(self) -> frozenset[Action]:
        return self._snapshots[-1].held

    def end_game(self) -> Game:
        """Return a game of your own, exactly as the log leaves it, with `end_held` still down."""
        return self._snapshots[-1].game.copy()

    def advance(self, ticks: int) -> tuple[tuple[Event, ...], tuple[Action, ...]]:
        """Go on through the inputs of a later tick, and return the events and presses met."""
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
        self._restore(bisect_right(self._snapshots, tick, key=lambda place: place.tick))
        self._cursor.run(tick=tick)

    def seek_piece(self, n: int) -> None:
        """Go to just after the `n`th lock: the start for 0 or less, the end past the last."""
        self._restore(bisect_left(self._snapshots, n, key=lambda place: place.pieces))
        self._cursor.run(pieces=n)

    def _restore(self, first_too_late: int) -> None:
        self._cursor = self._snapshots[max(first_too_late - 1, 0)].copy()

    def _check(self, end: Cursor) -> None:
        played = GameResult.of(end.game.view())
        faults = [
            f"{name} is {given}, not {stated}".lower()
            for name, given, stated in zip(GameResult._fields, played, self._stated, strict=True)
            if given != stated
        ]
        if not end.at_end:
            faults.append("its log goes on past the end")
        if faults:
            cause = f"it does not give the result that it states: when played, {faults[0]}"
            raise replay_error(self._name, cause)
