"""The data of a recorded match: its options, and every seat's log of each round."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from prism_stack.engine.garbage import MAX_HANDICAP
from prism_stack.engine.match import round_seed
from prism_stack.engine.rulesets import VERSUS
from prism_stack.replay.input_log import InputLog, parse_match_log
from prism_stack.replay.recorded_game import Count, RecordedGame, StartConfig
from prism_stack.replay.stored_fields import StoredHandling, StoredResult
from prism_stack.schema.constraints import Between, Matches, OneOf, OrNull, Printable
from prism_stack.schema.reader import StoredAs

MODE = "versus"
MAX_ROUNDS = 100  # drawn rounds count for nobody, so a match could otherwise go on for ever
MAX_NAME_LENGTH = 16
TOPPED_OUT, FORFEITED = "topped out", "forfeited"

PlayerName = Annotated[str, Printable(MAX_NAME_LENGTH)]


class MatchPlayer(NamedTuple):
    """Who sits in one seat of a match, and how that seat starts each round."""

    name: PlayerName
    bot: Annotated[str | None, OrNull(Matches("[a-z]{1,20}", "a short lower-case word"))] = None
    handicap: Annotated[int, Between(0, MAX_HANDICAP)] = 0
    handling: StoredHandling | None = None


class MatchOptions(NamedTuple):
    """Everything that decides a match except the inputs."""

    seed: int
    first_to: int  # the rounds that win it
    players: tuple[MatchPlayer, ...]
    seat: int = 0  # that of the player who recorded it
    has_gravity: bool = True
    is_online: bool = False  # whether it was played over a network

    def start(self, round_number: int, seat: int) -> StartConfig:
        """Return the configuration of one seat's game in a round."""
        player, seed = self.players[seat], round_seed(self.seed, round_number)
        level = VERSUS.levels.starts[0]
        return StartConfig(
            MODE, VERSUS, seed, level, None, player.handling, player.handicap, self.has_gravity
        )


class Exit(NamedTuple):
    """When and why a seat went out of a round."""

    tick: Count
    reason: Annotated[str, OneOf((TOPPED_OUT, FORFEITED))]


class SeatLog(NamedTuple):
    """One seat's part of a round. The log plays by itself, since it holds what arrived."""

    result: StoredResult
    attack: Count  # the rows attacked, before cancelling
    sent: Count
    exit: Exit | None
    log: Annotated[InputLog, StoredAs(str, parse_match_log)]


Round = tuple[SeatLog, ...]


class SeatTotals(NamedTuple):
    """One seat's counts over all the rounds of a match."""

    ticks: Count
    pieces: Count
    lines: Count
    attack: Count
    sent: Count


class RecordedMatch(NamedTuple):
    """A match so far. Only its last round may be undecided."""

    options: MatchOptions
    rounds: tuple[Round, ...]

    @property
    def wins(self) -> tuple[int, ...]:
        """The rounds that each seat has won."""
        winners = [round_winner(each) for each in self.rounds]
        return tuple(map(winners.count, range(len(self.options.players))))

    @property
    def winner(self) -> int | None:
        """The seat that has won the match, if any has."""
        wins, first_to = self.wins, self.options.first_to
        return wins.index(first_to) if first_to in wins else None

    @property
    def ticks(self) -> int:
        return sum(map(round_ticks, self.rounds))

    def totals(self, seat: int) -> SeatTotals:
        logs = [each[seat] for each in self.rounds]
        return SeatTotals(
            ticks=sum(each.result.ticks for each in logs),
            pieces=sum(each.result.pieces for each in logs),
            lines=sum(each.result.lines for each in logs),
            attack=sum(each.attack for each in logs),
            sent=sum(each.sent for each in logs),
        )

    def side(
        self, round_number: int, seat: int, game_id: str, date: str, name: str
    ) -> RecordedGame:
        """Return one seat's part of a round as a game of its own."""
        start, played = self.options.start(round_number, seat), self.rounds[round_number][seat]
        return RecordedGame(start, game_id, date, played.result, played.result, played.log, name)

    def as_game(self, game_id: str, date: str, name: str = "The replay") -> RecordedGame:
        """Return the recording player's last round. Its `result` is over once the match is."""
        seat, winner = self.options.seat, self.winner
        last = self.side(len(self.rounds) - 1, seat, game_id, date, name)
        result = last.result._replace(over=winner is not None, finished=winner == seat)
        return replace(last, result=result)

    def continues(self, earlier: "RecordedMatch") -> bool:
        """Tell whether this match holds everything that was played in another."""
        if self.options != earlier.options or len(self.rounds) < len(earlier.rounds):
            return False
        return all(
            later_log.log.continues(earlier_log.log)
            for later_round, earlier_round in zip(self.rounds, earlier.rounds, strict=False)
            for later_log, earlier_log in zip(later_round, earlier_round, strict=True)
        )


def round_ticks(logs: Sequence[SeatLog]) -> int:
    return max(each.result.ticks for each in logs)


def is_decided(logs: Sequence[SeatLog]) -> bool:
    """Tell whether a round was played to its end, which may be a draw."""
    return sum(each.exit is None for each in logs) < 2


def round_winner(logs: Sequence[SeatLog]) -> int | None:
    """Return the seat that stayed in longest, unless it shares that with another."""
    exit_ticks = [each.exit.tick if each.exit else float("inf") for each in logs]
    last = max(exit_ticks)
    return exit_ticks.index(last) if exit_ticks.count(last) == 1 else None
