"""The playback of a match: checking that its logs agree, and then seeking through its rounds."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NoReturn

from prism_stack.engine.actions import Action
from prism_stack.engine.events import Attacked, Event
from prism_stack.engine.game import Game
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.match import MIN_PLAYERS, AttackRouter
from prism_stack.replay.errors import replay_error
from prism_stack.replay.input_log import Arrival
from prism_stack.replay.playback import Playback
from prism_stack.replay.recorded_match import RecordedMatch, Round, SeatLog, round_ticks

LONGEST_DELAY_TICKS = 15 * TICKS_PER_SECOND  # from an attack to its arrival
# Over a network, the sender and then the receiver may each be 15 seconds late, and 2 early.
_LONGEST_ONLINE_DELAY_TICKS = 35 * TICKS_PER_SECOND
_MAX_WAITING_ATTACKS = 1000  # no real game comes near this, and a longer queue is slow to play
_TICKS_BETWEEN_ROUNDS = 2 * TICKS_PER_SECOND


class _Traffic:
    """The attacks that one seat sent in a round, and those that its log says arrived."""

    def __init__(self) -> None:
        self.attack = 0
        self.sent: list[tuple[int, int]] = []  # each is a tick and a number of rows
        self.arrivals: dict[Arrival, int] = {}  # each with its tick

    def count_events(self, events: Sequence[Event], game: Game) -> None:
        for event in events:
            if isinstance(event, Attacked):
                self.attack += event.rows
                if event.sent:
                    self.sent.append((game.view().ticks, event.sent))

    def count_arrival(self, arrival: Arrival, game: Game) -> None:
        view = game.view()
        if arrival in self.arrivals:
            raise ValueError("one attack arrives twice")
        if len(view.incoming) >= _MAX_WAITING_ATTACKS:
            raise ValueError(f"more than {_MAX_WAITING_ATTACKS:,} attacks wait at once")
        self.arrivals[arrival] = view.ticks


class MatchPlayback:
    """A player for a match, whose rounds follow each other on one line of time.

    It is used as a `Playback` is: run `prepare` to its end first. `game`, `held` and `pieces` are
    those of the recording player.
    """

    def __init__(self, match: RecordedMatch, name: str) -> None:
        self.match, self._name = match, name
        self._seat = match.options.seat
        self.playbacks = [
            [Playback(match.side(number, seat, "", "", name)) for seat in range(len(logs))]
            for number, logs in enumerate(match.rounds)
        ]
        lengths = (round_ticks(logs) + _TICKS_BETWEEN_ROUNDS for logs in match.rounds)
        *self._first_ticks, end = accumulate(lengths, initial=0)
        self.length = end - _TICKS_BETWEEN_ROUNDS
        pieces = (logs[self._seat].result.pieces for logs in match.rounds)
        *self._pieces_before, _ = accumulate(pieces, initial=0)
        self.tick = self.round_number = 0

    def prepare(self) -> Iterator[float]:
        """Play every log in short slices, and yield the fraction done after each.

        Raises `ReplayError` unless each gives its result, and every arrival was really sent.
        """
        rounds = self.match.rounds
        for number, logs in enumerate(rounds):
            traffic = [_Traffic() for _ in logs]
            try:
                for seat, playback in enumerate(self.playbacks[number]):
                    counted = traffic[seat]
                    for done in playback.prepare(None, counted.count_events, counted.count_arrival):
                        yield (number + (seat + done) / len(logs)) / len(rounds)
                    _check_totals(logs[seat], counted)
                if self.match.options.is_online:
                    _check_online_arrivals(logs, traffic)
                else:
                    _check_arrivals(logs, traffic)
            except ValueError as fault:
                self._refuse(number, fault)

    def _refuse(self, round_number: int, fault: ValueError) -> NoReturn:
        cause = f"its logs do not agree: in round {round_number + 1}, {fault}"
        raise replay_error(self._name, cause) from None

    @property
    def _seats(self) -> list[Playback]:
        return self.playbacks[self.round_number]

    @property
    def games(self) -> list[Game]:
        return [playback.game for playback in self._seats]

    @property
    def game(self) -> Game:
        return self._seats[self._seat].game

    @property
    def held(self) -> frozenset[Action]:
        return self._seats[self._seat].held

    @property
    def pieces(self) -> int:
        return self._pieces_before[self.round_number] + self._seats[self._seat].pieces

    @property
    def is_round_over(self) -> bool:
        return all(playback.at_end for playback in self._seats)

    @property
    def at_end(self) -> bool:
        return self.tick >= self.length and self.is_round_over

    def advance(self, ticks: int) -> tuple[list[tuple[Event, ...]], tuple[Action, ...]]:
        """Play this many ticks. Return each seat's events, and the recording player's presses."""
        tick = min(self.tick + ticks, self.length)
        if self._round_at(tick) != self.round_number:
            self.seek(tick)
        self.tick = tick
        in_round = tick - self._first_ticks[self.round_number]
        played = [playback.advance(max(in_round - playback.tick, 0)) for playback in self._seats]
        _, presses = played[self._seat]
        return [events for events, _ in played], presses

    def seek(self, tick: int) -> None:
        """Go to just after all the inputs of a tick, or to the nearer end."""
        self.tick = min(max(tick, 0), self.length)
        self.round_number = self._round_at(self.tick)
        for playback in self._seats:
            playback.seek(self.tick - self._first_ticks[self.round_number])

    def seek_piece(self, pieces: int) -> None:
        """Go to just after the recording player has locked this many pieces in the match."""
        number = max(bisect_right(self._pieces_before, pieces) - 1, 0) if pieces > 0 else 0
        own = self.playbacks[number][self._seat]
        own.seek_piece(pieces - self._pieces_before[number])
        self.round_number, self.tick = number, self._first_ticks[number] + own.tick
        for playback in self._seats:
            if playback is not own:
                playback.seek(own.tick)

    def _round_at(self, tick: int) -> int:
        return bisect_right(self._first_ticks, tick) - 1


def _check_totals(stated: SeatLog, traffic: _Traffic) -> None:
    sent = sum(rows for _, rows in traffic.sent)
    if (traffic.attack, sent) != (stated.attack, stated.sent):
        raise ValueError(
            f"a seat attacks with {traffic.attack} rows and sends {sent}, "
            f"not {stated.attack} and {stated.sent}"
        )


def _check_arrivals(logs: Round, traffic: Sequence[_Traffic]) -> None:
    """Address every attack as the rules do, and find it in its receiver's log."""
    router = AttackRouter(len(logs))
    for sender, counted in enumerate(traffic):
        for tick, rows in counted.sent:
            seats_in = [
                seat for seat, each in enumerate(logs) if not each.exit or each.exit.tick > tick
            ]
            if len(seats_in) < MIN_PLAYERS:
                break
            _, number, _, receiver = router.route(sender, rows, seats_in)
            arrived_at = traffic[receiver].arrivals.pop(Arrival(sender, number, rows), None)
            attack = f"the attack that seat {sender} sends at tick {tick:,}"
            if arrived_at is None:
                if logs[receiver].result.ticks > tick + LONGEST_DELAY_TICKS:
                    raise ValueError(f"{attack} never arrives")
            elif not tick <= arrived_at <= tick + LONGEST_DELAY_TICKS:
                raise ValueError(f"{attack} arrives at tick {arrived_at:,}")
    _check_that_none_is_left(traffic)


def _check_online_arrivals(logs: Round, traffic: Sequence[_Traffic]) -> None:
    """A server may address an attack before it learns who is out, so any other seat will do."""
    for sender, counted in enumerate(traffic):
        others = [seat for seat in range(len(logs)) if seat != sender]
        for number, (tick, rows) in enumerate(counted.sent):
            arrival, last_tick = Arrival(sender, number, rows), tick + _LONGEST_ONLINE_DELAY_TICKS
            attack = f"the attack that seat {sender} sends at tick {tick:,}"
            receiver = next((seat for seat in others if arrival in traffic[seat].arrivals), None)
            if receiver is None:
                if all(logs[seat].result.ticks > last_tick for seat in others):
                    raise ValueError(f"{attack} never arrives")
            elif not tick <= (arrived_at := traffic[receiver].arrivals.pop(arrival)) <= last_tick:
                raise ValueError(f"{attack} arrives at tick {arrived_at:,}")
    _check_that_none_is_left(traffic)


def _check_that_none_is_left(traffic: Sequence[_Traffic]) -> None:
    for receiver, counted in enumerate(traffic):
        if counted.arrivals:
            raise ValueError(f"seat {receiver} receives an attack that nobody sent it")
