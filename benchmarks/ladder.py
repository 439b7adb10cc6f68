"""Checks that each bot of the ladder wins at least 70% of 30 rounds against the one below.

Both press real buttons at their own paces, with all the time to think that they want. Name some
rungs to play only those against the ones below them. Tuning uses seeds of 1,000 and more.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, repeat
from time import process_time
from typing import NamedTuple

from prism_stack import VERSUS, Action, Game, Match
from prism_stack.bot.ladder import LADDER, Rung
from prism_stack.bot.pilot import Pilot
from prism_stack.engine.handling import TICKS_PER_SECOND

SHARE_TO_WIN = 0.7


class Buttons:
    """A game's buttons, with no screen between them and the pilot."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def press(self, action: Action) -> None:
        self.game.press(action)

    def release(self, action: Action) -> None:
        self.game.release(action)


class Figures(NamedTuple):
    """What one bot did in a round, or in many."""

    wins: int
    seconds: float
    pieces: int
    attack: int
    thinking_seconds: float


def play_round(rungs: tuple[Rung, Rung], seed: int) -> list[Figures]:
    match = Match.between([Game(VERSUS, seed=seed, handling=rung.handling) for rung in rungs])
    pilots = [Pilot(Buttons(match.games[seat]), rungs[seat], 2 * seed + seat) for seat in (0, 1)]
    thinking = [0.0, 0.0]
    while not match.over:
        for seat, pilot in enumerate(pilots):
            if pilot.think():
                began = process_time()
                while pilot.think():
                    pass
                thinking[seat] += process_time() - began
            pilot.step()
        match.tick()
    views = [game.view() for game in match.games]
    return [
        Figures(match.winner == seat, view.ticks / TICKS_PER_SECOND, view.pieces, view.attack, time)
        for seat, (view, time) in enumerate(zip(views, thinking, strict=True))
    ]


def describe(rung: Rung, total: Figures) -> str:
    return (
        f"{rung.name:<9}{total.wins:3} wins {total.pieces / total.seconds:5.2f} pieces/s "
        f"{60 * total.attack / total.seconds:5.1f} attack/min "
        f"{1000 * total.thinking_seconds / total.pieces:4.1f} ms/piece"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rungs", nargs="*", metavar="RUNG")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    if not set(arguments.rungs) <= set(list(LADDER)[1:]):
        parser.error(f"a rung must be one of {', '.join(list(LADDER)[1:])}")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.rounds)
    missed = False
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for lower, upper in pairwise(LADDER.values()):
            if arguments.rungs and upper.key not in arguments.rungs:
                continue
            by_seat = zip(*pool.map(play_round, repeat((upper, lower)), seeds), strict=True)
            above, below = (Figures(*map(sum, zip(*rounds, strict=True))) for rounds in by_seat)
            met = above.wins >= SHARE_TO_WIN * len(seeds)
            missed |= not met
            print(
                f"{describe(upper, above)} | {describe(lower, below)} | "
                f"{above.seconds / len(seeds):3.0f} s a round  {'met' if met else 'MISSED'}",
                flush=True,
            )
    return missed


if __name__ == "__main__":
    sys.exit(main())
