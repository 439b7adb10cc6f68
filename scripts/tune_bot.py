"""Tunes one set of the bot's weights: `uv run python scripts/tune_bot.py score --rounds 200`.

Each round nudges every weight at random, plays one seed with the nudge and one against it, and
steps toward the better (SPSA). The result is written only if it then wins on fresh seeds.
Weights that are zero stay so. Seeds start at 1,000, clear of those that the benchmark plays.
"""

import argparse
import json
import random
from pathlib import Path
from statistics import fmean

from prism_stack import CLASSIC, MODERN, Dig, Game
from prism_stack.bot import weights as weights_module
from prism_stack.bot.bot import play_move
from prism_stack.bot.search import SearchLimits, rank_moves, run_to_end
from prism_stack.bot.weights import Weights

FILE = Path(weights_module.__file__).with_suffix(".json")
QUICK = SearchLimits(
    beam_width=6, depth=4
)  # five times as fast as the strong bot, and alike in taste
PIECES = 400
NUDGE, STEP = 0.25, 0.035  # as shares of a weight
SPREAD = {"score": 50, "lines": 0.5, "dig": 25}  # the usual difference between two games


def merit(aim: str, weights: dict[str, float], seed: int) -> float:
    """Points a line; or, as a cost, the pieces that a dig takes or the stack's mean height."""
    game = Game(
        CLASSIC if aim == "lines" else MODERN, seed=seed, goal=Dig(100) if aim == "dig" else None
    )
    whole, heights = Weights(**{name: round(value) for name, value in weights.items()}), []
    while (view := game.view()).phase != "over" and view.pieces < PIECES:
        heights.append(sum(bool(row.strip(".")) for row in view.rows))
        play_move(game, run_to_end(rank_moves(game, QUICK, weights=whole))[0])
    is_lost = view.phase == "over" and not view.finished
    if aim == "dig":
        return -view.pieces if view.finished else -PIECES
    if aim == "lines":
        return -20 if is_lost else -fmean(heights)
    return 0 if is_lost else view.score / view.lines


def tuned(aim: str, start: dict[str, float], seeds: range) -> dict[str, float]:
    chance, weights = random.Random(seeds[0]), dict(start)
    for seed in seeds:
        signs = {name: chance.choice((-1, 1)) * abs(value) for name, value in start.items()}
        ahead, behind = (
            merit(aim, {name: weights[name] + way * NUDGE * signs[name] for name in signs}, seed)
            for way in (1, -1)
        )
        lead = max(-2, min((ahead - behind) / SPREAD[aim], 2))
        weights = {name: weights[name] + STEP * lead * signs[name] for name in signs}
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aim", choices=SPREAD)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=1000)
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.rounds)
    old = json.loads(FILE.read_text())[given.aim]
    new = tuned(given.aim, old, seeds)
    fresh = range(seeds.stop, seeds.stop + max(given.rounds // 5, 1))
    before, after = (fmean(merit(given.aim, each, seed) for seed in fresh) for each in (old, new))
    print(f"{given.aim}: {before:.1f} before, {after:.1f} after, on {len(fresh)} fresh seeds")
    if after > before:
        sets = json.loads(FILE.read_text())
        sets[given.aim] = {name: round(value) for name, value in new.items()}
        FILE.write_text(json.dumps(sets, indent=2) + "\n")


if __name__ == "__main__":
    main()
