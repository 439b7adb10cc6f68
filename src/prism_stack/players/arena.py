"""The arena: rounds of Versus between two players, at an equal pace and with no gravity."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from time import perf_counter
from typing import NamedTuple

from prism_stack.bot.ladder import LADDER
from prism_stack.engine.arguments import read_seed, whole_number
from prism_stack.engine.match import Match, round_seed
from prism_stack.players.player import (
    MAX_ARENA_ROUNDS,
    OUTSIDE_BOT,
    Forfeit,
    OutsidePlayer,
    Player,
    check_player,
    keys_for_answer,
    name_of,
    opened,
)
from prism_stack.replay.input_log import Arrival
from prism_stack.replay.recorded_match import MatchOptions, MatchPlayer, RecordedMatch, Round
from prism_stack.replay.recorder import Recorder

TICKS_BETWEEN_LOCKS = 30  # the seats take turns, so each locks two pieces a second
PIECES_TO_DRAW = 1_000
_Z_FOR_95_PERCENT = 1.96

AnyPlayer = Player | OutsidePlayer


class ArenaRound(NamedTuple):
    """One round that has been played. The first player has seat 0."""

    number: int  # from 0
    match: RecordedMatch
    thinking_seconds: tuple[float, ...]
    forfeit: str = ""  # why a player forfeited, if one did


@dataclass(frozen=True, slots=True, kw_only=True)
class ArenaResult:
    """The totals of some rounds. Each pair has the first player's figure and then the second's."""

    rounds: int
    draws: int
    wins: tuple[int, int]
    attack_per_piece: tuple[float, float]
    think_ms: tuple[float, float] = field(compare=False)  # the mean for a piece, by the clock
    interval: tuple[float, float]  # of the first player's share of wins, with 95% confidence
    seed: int


class ArenaTally:
    """Adds up rounds as they end, in any order, without keeping their logs."""

    def __init__(self, seed: int) -> None:
        self._seed, self._rounds = seed, 0
        self._wins, self._attack, self._pieces = [0, 0], [0, 0], [0, 0]
        self._seconds = [0.0, 0.0]

    def add(self, played: ArenaRound) -> None:
        self._rounds += 1
        for seat in (0, 1):
            totals = played.match.totals(seat)
            self._wins[seat] += played.match.wins[seat]
            self._attack[seat] += totals.attack
            self._pieces[seat] += totals.pieces
            self._seconds[seat] += played.thinking_seconds[seat]

    def result(self) -> ArenaResult:
        first, second = self._wins
        return ArenaResult(
            rounds=self._rounds,
            draws=self._rounds - first - second,
            wins=(first, second),
            attack_per_piece=self._per_piece(self._attack),
            think_ms=self._per_piece([1000 * seconds for seconds in self._seconds]),
            interval=wilson_interval(first, first + second),
            seed=self._seed,
        )

    def _per_piece(self, totals: Sequence[float]) -> tuple[float, float]:
        return totals[0] / max(self._pieces[0], 1), totals[1] / max(self._pieces[1], 1)


def arena(
    first: AnyPlayer,
    second: AnyPlayer,
    *,
    rounds: int = 20,
    seed: int | None = None,
    executor: Executor | None = None,
) -> ArenaResult:
    """Play rounds between two players, and return the totals. A player's exception propagates.

    With an `executor`, each round is one of its tasks, and the result is the same.
    """
    check_player("first", first)
    check_player("second", second)
    whole_number("rounds", rounds, 1, MAX_ARENA_ROUNDS)
    seed = read_seed(seed)
    if executor is not None and not isinstance(executor, Executor):
        raise ValueError("executor must be a concurrent.futures executor, or None")
    tally = ArenaTally(seed)
    for played in play_rounds((first, second), rounds, seed, executor):
        tally.add(played)
    return tally.result()


def play_rounds(
    players: Sequence[AnyPlayer], rounds: int, seed: int, executor: Executor | None
) -> Iterator[ArenaRound]:
    """Yield each round as it ends."""
    play = partial(play_round, players, seed)
    if executor is None:
        yield from map(play, range(rounds))
        return
    waiting = {executor.submit(play, number) for number in range(rounds)}
    try:
        for ended in as_completed(waiting):
            waiting.remove(ended)
            yield ended.result()
    finally:
        for future in waiting:
            future.cancel()


def play_round(players: Sequence[AnyPlayer], arena_seed: int, number: int) -> ArenaRound:
    """Play one round by buttons. The players take turns at locking first."""
    options = MatchOptions(
        round_seed(arena_seed, number), 1, tuple(map(_match_player, players)), has_gravity=False
    )
    in_play = _RoundInPlay(options)
    forfeit, forfeiter = "", None
    seat = 0  # that of the player who is being started or asked, and so can forfeit
    try:
        with ExitStack() as stack:
            choosers = []
            for seat in (0, 1):
                choosers.append(stack.enter_context(opened(players[seat])))
            for turn in range(2 * PIECES_TO_DRAW):
                seat = (number + turn) % 2
                in_play.wait(TICKS_BETWEEN_LOCKS)
                in_play.play_piece(seat, choosers[seat])
                if in_play.match.over:
                    break
    except Forfeit as error:
        forfeit, forfeiter = str(error), seat
    match = RecordedMatch(options, (in_play.logs(forfeiter),))
    return ArenaRound(number, match, tuple(in_play.seconds), forfeit)


class _RoundInPlay:
    """The two games of a round, with their logs and the time that each player has thought."""

    def __init__(self, options: MatchOptions) -> None:
        starts = [options.start(0, seat) for seat in (0, 1)]
        self.match = Match.between([start.game() for start in starts])
        self._recorders = [Recorder(start, "", "") for start in starts]
        self.seconds = [0.0, 0.0]
        self._names = [player.name for player in options.players]
        self._tick = 0

    def wait(self, ticks: int) -> None:
        """Deliver the last lock's attack, and let time pass, in which no piece falls."""
        for sender, number, rows, receiver in self.match.start_tick() or ():
            self._recorders[receiver].receive(self._tick, Arrival(sender, number, rows))
            self.match.games[receiver].receive(rows)
        self._tick += ticks
        for game in self.match.games:
            game.tick(ticks)

    def play_piece(self, seat: int, choose: Player) -> None:
        game, recorder = self.match.games[seat], self._recorders[seat]
        started = perf_counter()
        answer = choose(game.copy())
        self.seconds[seat] += perf_counter() - started
        keys = keys_for_answer(game, answer, self._names[seat])
        for action in keys:
            recorder.press(self._tick, action)
            recorder.release(self._tick, action)
        game.tap(*keys)

    def logs(self, forfeiter: int | None) -> Round:
        return tuple(
            self._recorders[seat].seat_log(game, has_forfeited=seat == forfeiter)
            for seat, game in enumerate(self.match.games)
        )


def _match_player(player: AnyPlayer) -> MatchPlayer:
    name = name_of(player)
    return MatchPlayer(name, name.lower() if name.lower() in LADDER else OUTSIDE_BOT)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's interval for a share of wins, which holds up even for 0 or 100%."""
    if not games:
        return 0.0, 1.0
    z = _Z_FOR_95_PERCENT
    centre = wins + z * z / 2
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    scale = games + z * z
    return max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0)
