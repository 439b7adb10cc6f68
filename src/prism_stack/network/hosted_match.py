"""A match on the server: round after round, told to everyone in the room."""

from collections.abc import Sequence

from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.network.member import Member, tell_all
from prism_stack.network.protocol import (
    CATCH_UP_MS,
    Log,
    MatchStarted,
    RoundEnded,
    RoundStarted,
    ServerMessage,
)
from prism_stack.network.referee import Referee
from prism_stack.replay.recorded_match import FORFEITED, MatchOptions, MatchPlayer, RecordedMatch
from prism_stack.replay.recorder import new_id_and_date

_ROUND_END_MS = 2_000  # how long the end of a round stays on show
_COUNTDOWN_MS = 2_500
# These keep a match within what a replay, and a message, can hold.
_MOST_ROUNDS, _MOST_TICKS = 50, 3 * 60 * 60 * TICKS_PER_SECOND
_MOST_CHARACTERS_A_SEAT = 1_000_000


class HostedMatch:
    """`members` is the room's own list, so that a latecomer watches too."""

    def __init__(
        self,
        seated: Sequence[Member],
        members: Sequence[Member],
        first_to: int,
        seed: int,
        now: float,
    ) -> None:
        self._seated, self._members = seated, members
        self._id, self._date = new_id_and_date()
        players = tuple(MatchPlayer(member.name, member.bot) for member in seated)
        self._ended = RecordedMatch(MatchOptions(seed, first_to, players), ())
        self._referee: Referee | None = None
        self._next_round_at = now
        self.is_over = False
        self._missed_the_end: set[Member] = set()
        for member in members:
            self.bring_up_to_date(member)
        self.advance(now)

    def seat_of(self, member: Member) -> int | None:
        return self._seated.index(member) if member in self._seated else None

    def bring_up_to_date(self, member: Member) -> None:
        """Send the whole match so far. A client passes over what it has already."""
        seat, options = self.seat_of(member), self._ended.options
        seed, first_to, players = str(options.seed), options.first_to, options.players
        # Two players may share a data folder, so each seat's replay has an id of its own.
        replay_id = self._id[:-1] + ("f" if seat is None else str(seat))
        is_old = self.is_over and member not in self._missed_the_end
        self._missed_the_end.discard(member)
        member.tell(MatchStarted(replay_id, self._date, seed, first_to, players, seat, is_old))
        for number in range(len(self._ended.rounds)):
            member.tell(self._round_ended(number))
        if referee := self._referee:
            member.tell(self._round_started(referee))
            for attack in () if seat is None else referee.attacks_owed(seat):
                member.tell(attack)

    def receive(self, member: Member, log: Log, now: float) -> None:
        """A log of an earlier round was on its way when that round ended, and is ignored."""
        seat = self.seat_of(member)
        if self._referee and seat is not None and log.round == len(self._ended.rounds):
            self._referee.receive(seat, log.text, log.tick, now)
            if self._referee.is_over:
                self._end_round(self._referee, now)

    def advance(self, now: float) -> None:
        if not self._referee and not self.is_over and now >= self._next_round_at:
            self._start_round(now)
        if referee := self._referee:
            referee.advance(now)
            for seat, member in enumerate(self._seated):
                if member.has_left or member.away_for(now) > CATCH_UP_MS:
                    referee.put_out(seat)
            if referee.is_over:
                self._end_round(referee, now)

    def _start_round(self, now: float) -> None:
        options, rounds = self._ended
        seats = range(len(self._seated))
        starts = [options.start(len(rounds), seat) for seat in seats]
        characters_left = [
            _MOST_CHARACTERS_A_SEAT - sum(len(logs[seat].log.text) for logs in rounds)
            for seat in seats
        ]
        self._referee = Referee(starts, characters_left, round(now) + _COUNTDOWN_MS, self)
        tell_all(self._members, self._round_started(self._referee))

    def _end_round(self, referee: Referee, now: float) -> None:
        logs = referee.logs()
        self._referee, self._next_round_at = None, now + _ROUND_END_MS
        self._ended = ended = self._ended._replace(rounds=(*self._ended.rounds, logs))
        is_too_long = len(ended.rounds) == _MOST_ROUNDS or ended.ticks > _MOST_TICKS
        is_deserted = all(each.exit == (0, FORFEITED) for each in logs)
        self.is_over = ended.winner is not None or is_too_long or is_deserted
        self._missed_the_end = {member for member in self._seated if not member.channel}
        tell_all(self._members, self._round_ended(len(ended.rounds) - 1))

    def _round_started(self, referee: Referee) -> RoundStarted:
        return RoundStarted(len(self._ended.rounds), referee.starts_at, referee.logs_so_far())

    def _round_ended(self, number: int) -> RoundEnded:
        rounds = self._ended.rounds
        return RoundEnded(number, rounds[number], self.is_over and number + 1 == len(rounds))

    def tell_seat(self, seat: int, message: ServerMessage) -> None:
        self._seated[seat].tell(message)

    def tell_others(self, seat: int, message: ServerMessage) -> None:
        tell_all((each for each in self._members if each is not self._seated[seat]), message)
