"""Plays Diamond in the arena against an outside bot that speaks the Tetris Bot Protocol.

Diamond should win half of the rounds and three for each that it loses, and use no more processor
time a piece. Tuning uses seeds of 1,000 and more. Forty rounds take about half an hour.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time

from prism_stack import Bot, Game, Placement, arena
from prism_stack.players.player import Forfeit, Player
from prism_stack.players.tbp_client import TbpPlayer

SHARE_TO_WIN, WINS_PER_LOSS = 0.5, 3
ROUNDS_PER_SEED = 2  # so that each side locks first once


class TimedDiamond:
    """Diamond as a player that adds up its own processor time."""

    def __init__(self) -> None:
        self._bot = Bot("diamond")
        self.pieces, self.seconds = 0, 0.0

    def __call__(self, game: Game) -> Placement:
        began = process_time()
        placement = self._bot.choose(game)
        self.seconds += process_time() - began
        self.pieces += 1
        return placement


class Outsider(TbpPlayer):
    """The outside bot, which counts its forfeits, since the arena gives them as plain wins."""

    forfeits = 0

    @contextmanager
    def open(self, log: int | None = None) -> Iterator[Player]:
        try:
            with super().open(log) as player:
                yield player
        except Forfeit as forfeit:
            self.forfeits += 1
            print(forfeit, flush=True)
            raise


def seconds_of_ended_programs() -> float:
    """Return the processor time of this process's children. The arena ends one after each round."""
    times = os.times()
    return times.children_user + times.children_system


def show(name: str, figure: str, target: str, is_met: bool) -> bool:
    print(f"{name:24}{figure:24}target {target:20}{'met' if is_met else 'MISSED'}")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the command that starts the outside bot, in quotes")
    parser.add_argument("--seeds", type=int, default=20, help="each is played for two rounds")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.seeds < 1:
        parser.error("--seeds must be 1 or more")

    diamond, outsider = TimedDiamond(), Outsider(arguments.command)
    seconds_before = seconds_of_ended_programs()
    rounds = wins = losses = 0
    our_attack = their_attack = 0.0
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
        pieces_before = diamond.pieces
        result = arena(diamond, outsider, rounds=ROUNDS_PER_SEED, seed=seed)
        pieces = diamond.pieces - pieces_before  # the other side's differ by one a round at most
        rounds, wins, losses = (
            rounds + result.rounds,
            wins + result.wins[0],
            losses + result.wins[1],
        )
        our_attack += result.attack_per_piece[0] * pieces
        their_attack += result.attack_per_piece[1] * pieces
        print(f"{rounds:3} rounds: won {wins}, lost {losses}, {diamond.pieces} pieces", flush=True)

    pieces = diamond.pieces
    print(f"wins by forfeit: {outsider.forfeits}")
    if outsider.forfeits == rounds:
        return 1  # it may never have started, and then there is nothing to compare
    our_ms = 1000 * diamond.seconds / pieces
    their_ms = 1000 * (seconds_of_ended_programs() - seconds_before) / pieces
    print(f"attack a piece: {our_attack / pieces:.2f} against {their_attack / pieces:.2f}")
    least_wins, most_losses = SHARE_TO_WIN * rounds, wins // WINS_PER_LOSS
    times = f"{our_ms:.1f} against {their_ms:.1f}"
    results = [
        show("rounds won", f"{wins} of {rounds}", f"{least_wins:.0f} or more", wins >= least_wins),
        show("rounds lost", str(losses), f"{most_losses} or fewer", losses <= most_losses),
        show("processor ms a piece", times, "no more", our_ms <= their_ms),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
