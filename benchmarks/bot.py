"""Measures how well and how fast the default bot plays. It takes about ten minutes."""

import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean
from time import process_time
from typing import NamedTuple

from prism_stack import MARATHON, MODERN, Bot, Dig, Game
from prism_stack.engine.events import Cleared

PIECES = 2000


class MarathonResult(NamedTuple):
    """How one game of Marathon went. Points are divided by the level that they were won at."""

    is_lost: bool
    points_per_line: float
    pieces_per_second: float


def play_marathon(seed: int) -> MarathonResult:
    game, bot, points, start = Game(MARATHON, seed=seed), Bot(), 0.0, process_time()
    while (view := game.view()).phase != "over" and view.pieces < PIECES:
        points += sum(e.points for e in bot.play(game) if isinstance(e, Cleared)) / view.level
    return MarathonResult(
        view.phase == "over", points / view.lines, view.pieces / (process_time() - start)
    )


def play_dig(seed: int) -> float:
    """Return how many pieces the bot needs to dig 100 rows."""
    game, bot = Game(MODERN, seed=seed, goal=Dig(100)), Bot()
    while (view := game.view()).phase != "over":
        bot.play(game)
    return view.pieces if view.finished else float("inf")


def show(name: str, values: list[float], target: str, is_met: bool) -> bool:
    spread = f"mean {fmean(values):.1f}, from {min(values):.0f} to {max(values):.0f}"
    print(f"{name:24}{spread:34}target {target:14}{'met' if is_met else 'MISSED'}", flush=True)
    return is_met


def measure() -> bool:
    with ProcessPoolExecutor() as pool:
        pieces = list(pool.map(play_dig, range(1, 21)))
        results = [show("Dig 100, pieces", pieces, "190 or fewer", fmean(pieces) <= 190)]
        games = list(pool.map(play_marathon, range(1, 11)))
    lost = [game.is_lost for game in games]
    points = [game.points_per_line for game in games]
    pace = [game.pieces_per_second for game in games]
    results += [
        show("Marathon, games lost", lost, "none", not any(lost)),
        show("points a line", points, "750 or more", fmean(points) >= 750),
        show("pieces a second", pace, "20 or more", fmean(pace) >= 20),
    ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not measure())
