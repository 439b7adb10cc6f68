"""One round of Versus: it carries attacks between games, and names the winner."""

from collections.abc import Collection, Sequence
from sys import maxsize
from typing import NamedTuple, Self

from prism_stack.engine.arguments import read_seed, whole_number
from prism_stack.engine.events import Event
from prism_stack.engine.game import Game
from prism_stack.engine.rng import MAX_SEED, next_random
from prism_stack.engine.rulesets import VERSUS

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MATCH_LENGTHS = (1, 2, 3, 5)  # the rounds that win a match
USUAL_MATCH_LENGTH = 2


class Delivery(NamedTuple):
    """An attack on its way from one seat to another."""

    sender: int
    number: int  # its place among the attacks that this sender has sent in the round, from 0
    rows: int
    receiver: int


class AttackRouter:
    """Gives each seat's attacks to the others in turn, starting with the next seat up."""

    def __init__(self, players: int) -> None:
        self._last_receivers = list(range(players))
        self._sent = [0] * players

    def route(self, sender: int, rows: int, seats_in: Collection[int]) -> Delivery:
        """Address a seat's next attack. Some other seat must still be in."""
        players, last = len(self._sent), self._last_receivers[sender]
        in_turn = ((last + step) % players for step in range(1, players + 1))
        receiver = next(seat for seat in in_turn if seat != sender and seat in seats_in)
        self._last_receivers[sender] = receiver
        self._sent[sender] += 1
        return Delivery(sender, self._sent[sender] - 1, rows, receiver)


class Match:
    """One round of Versus for 2 to 6 players, who all get the same pieces.

    Drive each of `games` as any `Game`, but let time pass only by this class's `tick`.

    `between` and `start_tick` serve Prism Stack's own screens. They are not part of the library's
    promised interface, and may change in any release.
    """

    def __init__(self, players: int = 2, *, seed: int | None = None) -> None:
        whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
        seed = read_seed(seed)
        self._seat_games([Game(VERSUS, seed=seed) for _ in range(players)])

    @classmethod
    def between(cls, games: Sequence[Game]) -> Self:
        """Return a round between games that the caller has set up, as for a handicap."""
        match = cls.__new__(cls)
        match._seat_games(games)
        return match

    def _seat_games(self, games: Sequence[Game]) -> None:
        self.games = tuple(games)
        self._router = AttackRouter(len(games))
        self._final_seats: list[int] | None = None  # fixed by the first tick after the end
        for game in games:
            game.keep_sent_attacks()

    @property
    def over(self) -> bool:
        """Whether fewer than two players are still in."""
        return len(self._seats_in()) < MIN_PLAYERS

    @property
    def winner(self) -> int | None:
        """The seat, from 0, of the last player in. It is `None` until then, and after a draw."""
        seats = self._seats_in()
        return seats[0] if len(seats) == 1 else None

    def tick(self, n: int = 1) -> tuple[tuple[Event, ...], ...]:
        """Let `n` ticks pass, and return each seat's events.

        A tick first delivers what has been sent. After the end this does nothing.
        """
        events: list[list[Event]] = [[] for _ in self.games]
        for _ in range(whole_number("n", n, 0, maxsize)):
            deliveries = self.start_tick()
            if deliveries is None:
                break
            for delivery in deliveries:
                self.games[delivery.receiver].receive(delivery.rows)
            for seat_events, game in zip(events, self.games, strict=True):
                seat_events.extend(game.tick())
        return tuple(map(tuple, events))

    def start_tick(self) -> list[Delivery] | None:
        """Return the attacks to deliver before the games tick, or None if the round is over."""
        seats_in = self._seats_in()
        if len(seats_in) < MIN_PLAYERS:
            self._final_seats = seats_in
            return None
        deliveries = [
            self._router.route(sender, rows, seats_in)
            for sender, game in enumerate(self.games)
            for rows in game.take_sent_attacks()
        ]
        # Every receiver queues its senders in the same order around the table.
        deliveries.sort(key=lambda each: (each.sender - each.receiver) % len(self.games))
        return deliveries

    def _seats_in(self) -> list[int]:
        if self._final_seats is not None:
            return self._final_seats
        return [seat for seat, game in enumerate(self.games) if not game.is_over]


def round_seed(match_seed: int, round_number: int) -> int:
    """Return the seed of a match's round, counted from 0."""
    scrambled, _ = next_random(match_seed)
    seed, _ = next_random((scrambled + round_number) & MAX_SEED)
    return seed
