"""One round on the server. It plays every log itself, carries the attacks, and says who is out."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.match import AttackRouter
from prism_stack.network.allowance import Allowance
from prism_stack.network.log_feed import Entry, LogFeed, UnseenGame
from prism_stack.network.protocol import CATCH_UP_MS, Attack, Played, ServerMessage, Told
from prism_stack.replay.input_log import ARRIVAL_LETTER, Arrival, parse_arrival_mark
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorded_match import Round
from prism_stack.replay.recorder import Recorder

_CATCH_UP_TICKS = CATCH_UP_MS * TICKS_PER_SECOND // 1000
_MOST_TICKS_AHEAD = 2 * TICKS_PER_SECOND
_LONGEST_ROUND_TICKS = 30 * 60 * TICKS_PER_SECOND
# The fastest people write about 100 characters a second. The burst covers a whole catch-up.
_CHARACTERS_A_SECOND, _CHARACTERS_AT_ONCE = 500, 10_000

TOO_LATE = "You are out of this round: the server heard nothing from your game for 15 seconds."
_ILLEGAL = "You are out of this round, because your {}. Restart the game before you play again."


class Audience(Protocol):
    """Where a referee's messages go."""

    def tell_seat(self, seat: int, message: ServerMessage) -> None: ...
    def tell_others(self, seat: int, message: ServerMessage) -> None: ...


class _Owed(NamedTuple):
    """An attack that its receiver has yet to log."""

    attack: Attack
    last_tick: int


class _Seat:
    def __init__(self, start: StartConfig, characters_left: int, now: float) -> None:
        self.recorder = Recorder(start, "", "")
        self.copy = UnseenGame(start.game(), self.recorder)
        self.copy.game.keep_sent_attacks()
        self.feed = LogFeed(self.copy)
        self.owed: dict[Arrival, _Owed] = {}
        self.allowance = Allowance(_CHARACTERS_A_SECOND, _CHARACTERS_AT_ONCE, now)
        self.characters_left = characters_left
        self.has_forfeited = False

    @property
    def is_out(self) -> bool:
        return self.has_forfeited or self.copy.game.is_over


class Referee:
    """A seat goes out at the last tick of its log, whenever the server learns of that."""

    def __init__(
        self,
        starts: Sequence[StartConfig],
        characters_left: Sequence[int],
        starts_at: int,
        audience: Audience,
    ) -> None:
        self.starts_at, self._audience = starts_at, audience
        self._seats = [
            _Seat(start, left, starts_at)
            for start, left in zip(starts, characters_left, strict=True)
        ]
        self._router = AttackRouter(len(starts))

    @property
    def is_over(self) -> bool:
        """Whether nobody is in, or only one whose log has passed every other's last tick."""
        still_in = [seat for seat in self._seats if not seat.is_out]
        if len(still_in) != 1:
            return not still_in
        [last] = still_in
        return all(seat.copy.ticks < last.copy.ticks for seat in self._seats if seat is not last)

    def logs(self) -> Round:
        return tuple(
            seat.recorder.seat_log(seat.copy.game, seat.has_forfeited) for seat in self._seats
        )

    def logs_so_far(self) -> tuple[Played, ...]:
        return tuple(self._played(number, 0) for number in range(len(self._seats)))

    def attacks_owed(self, number: int) -> list[Attack]:
        return [owed.attack for owed in self._seats[number].owed.values()]

    def advance(self, now: float) -> None:
        """Put out those who have fallen too far behind."""
        for number, seat in enumerate(self._seats):
            if seat.copy.ticks < self._tick_at(now) - _CATCH_UP_TICKS:
                self.put_out(number, TOO_LATE)

    def put_out(self, number: int, reason: str = "") -> None:
        seat = self._seats[number]
        if seat.is_out:
            return
        seat.has_forfeited = True
        played = self._played(number, seat.recorder.length)
        self._audience.tell_others(number, played)
        self._audience.tell_seat(number, played)
        if reason:
            self._audience.tell_seat(number, Told(reason))

    def receive(self, number: int, text: str, tick: int, now: float) -> None:
        """Play the next part of a seat's log, or else put that seat out and take none of it."""
        self.advance(now)
        seat = self._seats[number]
        if seat.is_out:
            return
        try:
            entries = self._checked_entries(seat, text, tick, now)
        except ValueError as fault:
            self.put_out(number, _ILLEGAL.format(fault))
            return
        length = seat.recorder.length
        seat.feed.add(entries, tick)
        seat.feed.play_until(_LONGEST_ROUND_TICKS)
        for rows in seat.copy.game.take_sent_attacks():
            self._send_attack(number, rows, now)
        self._audience.tell_others(number, self._played(number, length))
        if tick >= _LONGEST_ROUND_TICKS:
            self.put_out(number, "The round is over, because it has lasted half an hour.")

    def _checked_entries(self, seat: _Seat, text: str, tick: int, now: float) -> list[Entry]:
        if tick > self._tick_at(now) + _MOST_TICKS_AHEAD:
            raise ValueError("game ran faster than the server's clock")
        seat.characters_left -= len(text)
        if seat.characters_left < 0 or not seat.allowance.spend(now, len(text)):
            raise ValueError("log has more inputs than the server takes")
        entries = seat.feed.read(text, tick)
        for entry_tick, mark in entries:
            if mark[0] == ARRIVAL_LETTER:
                owed = seat.owed.pop(parse_arrival_mark(mark), None)
                if not owed or not owed.attack.tick <= entry_tick <= owed.last_tick:
                    raise ValueError("log has an attack that was not sent to you then")
        if any(tick > owed.last_tick for owed in seat.owed.values()):
            raise ValueError("log left out an attack for 15 seconds")
        return entries

    def _send_attack(self, sender: int, rows: int, now: float) -> None:
        others = [n for n, seat in enumerate(self._seats) if n != sender and not seat.is_out]
        if not others:
            return
        _, number, _, receiver = self._router.route(sender, rows, others)
        attack = Attack(sender, number, rows, self._seats[sender].copy.ticks)
        last_tick = max(attack.tick, self._tick_at(now)) + _CATCH_UP_TICKS
        self._seats[receiver].owed[Arrival(sender, number, rows)] = _Owed(attack, last_tick)
        self._audience.tell_seat(receiver, attack)

    def _played(self, number: int, since: int) -> Played:
        seat = self._seats[number]
        return Played(number, seat.recorder.text_since(since), seat.copy.ticks, seat.is_out)

    def _tick_at(self, now: float) -> int:
        return int((now - self.starts_at) * TICKS_PER_SECOND // 1000)
