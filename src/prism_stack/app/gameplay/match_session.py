"""A match that runs against the clock: its countdowns, its rounds and its record."""

from collections.abc import Sequence
from functools import partial

from prism_stack.app.framework.clock import SECOND_US, TickClock
from prism_stack.app.gameplay.controller import COUNTDOWN_US
from prism_stack.app.gameplay.recent_events import Listener
from prism_stack.app.gameplay.seats import Seat
from prism_stack.app.gameplay.session import Session
from prism_stack.app.outputs.ui_events import AppEvent, UiEvent
from prism_stack.engine.events import Ended
from prism_stack.engine.match import Match, round_seed
from prism_stack.replay.input_log import STOP_TICKS, Arrival
from prism_stack.replay.recorded_match import (
    MAX_ROUNDS,
    MatchOptions,
    RecordedMatch,
    Round,
    round_winner,
)
from prism_stack.replay.recorder import Recorder

_ROUND_END_US = 5 * SECOND_US // 2  # how long the end of a round stays on show


class MatchSession:
    """Plays round after round between some seats, until one has won enough of them.

    The listener hears the people's games or, if only bots play, the first one's.
    """

    def __init__(self, seats: Sequence[Seat], first_to: int, seed: int, listener: Listener) -> None:
        self.seats = seats
        self.ended = RecordedMatch(MatchOptions(seed, first_to, tuple(s.player for s in seats)), ())
        self.is_over = False  # whether the last round has ended, and has been on show
        self._listener = listener
        self._is_too_long = False
        self._begin_round()

    @property
    def is_decided(self) -> bool:
        """Whether no round is left to play. A match that outlasts a replay has no winner."""
        return self._is_too_long or self.ended.winner is not None

    @property
    def round_number(self) -> int:
        return len(self.ended.rounds) - self.is_round_over

    def recorded(self) -> RecordedMatch:
        """Return the match so far, without a round that has yet to start."""
        if self.is_round_over or (self.ended.rounds and not self.sessions[0].ticks):
            return self.ended
        return self.ended._replace(rounds=(*self.ended.rounds, self._logs()))

    def start_countdown(self) -> None:
        if not self.is_round_over:
            self.countdown_us = COUNTDOWN_US
            for seat in self.seats:
                seat.start_countdown(COUNTDOWN_US)

    def advance(self, elapsed_us: int) -> None:
        for session in self.sessions:
            session.recent.advance(elapsed_us)
        if self.is_round_over:
            self._wait_for_next_round(elapsed_us)
            return
        for seat in self.seats:
            seat.advance(elapsed_us)
        waited_us = min(elapsed_us, self.countdown_us)
        self.countdown_us -= waited_us
        for _ in range(self._clock.ticks_in(elapsed_us - waited_us)):
            if not self.is_round_over:
                self._tick()

    def _begin_round(self) -> None:
        options, number = self.ended.options, len(self.ended.rounds)
        starts = [options.start(number, seat) for seat in range(len(self.seats))]
        self._recorders = [Recorder(start, "", "") for start in starts]
        self.sessions = [
            Session(start.game(), partial(self._hear, seat), self._recorders[seat])
            for seat, start in enumerate(starts)
        ]
        self._round = Match.between([session.game for session in self.sessions])
        self._clock = TickClock()
        self._ticks_left = STOP_TICKS - self.ended.ticks
        self._ended_us = 0
        self.is_round_over = False
        for place, seat in enumerate(self.seats):
            seat.begin_round(self.sessions[place], round_seed(starts[place].seed, place))
        self.start_countdown()

    def _hear(self, seat: int, event: AppEvent) -> None:
        """Pass an event on for its sound. The end of a round has a sound of its own."""
        has_people = any(each.is_person for each in self.seats)
        is_heard = self.seats[seat].is_person if has_people else seat == 0
        if is_heard and not isinstance(event, Ended):
            self._listener(event)

    def _tick(self) -> None:
        for seat in self.seats:
            seat.before_tick()
        if any(seat.forfeit for seat in self.seats):
            self._end_round()
            return
        deliveries = self._round.start_tick()
        ticks = max(session.ticks for session in self.sessions)
        is_full = any(recorder.must_stop(ticks) for recorder in self._recorders)
        if deliveries is None or is_full or ticks >= self._ticks_left:
            self._is_too_long = deliveries is not None
            self._end_round()
            return
        for sender, number, rows, receiver in deliveries:
            self.sessions[receiver].receive(Arrival(sender, number, rows))
        for session in self.sessions:
            session.tick()

    def _end_round(self) -> None:
        self.is_round_over = True
        logs = self._logs()
        self.ended = self.ended._replace(rounds=(*self.ended.rounds, logs))
        self._is_too_long |= len(self.ended.rounds) == MAX_ROUNDS
        for seat in self.seats:
            seat.end_round()
        winner, people = round_winner(logs), [seat.is_person for seat in self.seats]
        is_won = winner is not None and (people[winner] or not any(people))
        self._listener(UiEvent.ROUND_WON if is_won else UiEvent.ROUND_LOST)

    def _wait_for_next_round(self, elapsed_us: int) -> None:
        self._ended_us += elapsed_us
        if self._ended_us >= _ROUND_END_US:
            if self.is_decided:
                self.is_over = True
            else:
                self._begin_round()

    def _logs(self) -> Round:
        return tuple(
            recorder.seat_log(session.game, has_forfeited=bool(seat.forfeit))
            for seat, session, recorder in zip(
                self.seats, self.sessions, self._recorders, strict=True
            )
        )
