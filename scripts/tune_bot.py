"""Tunes one set of the bot's weights: `uv run python scripts/tune_bot.py score --rounds 200`.

Each round nudges every weight at random, plays one seed with the nudge and one against it, and
steps toward the better (SPSA). The result is written only if it then wins on fresh seeds.
Weights that are zero stay so. Seeds start at 1,000, clear of those that the benchmark plays.
Besides the solo aims, it tunes the ladder's tactics `quads` and `spins`.
"""

import argparse
import json
import random
from pathlib import Path
from statistics import fmean

from prism_stack import CLASSIC, MODERN, VERSUS, Dig, Game
from prism_stack.bot import weights as weights_module
from prism_stack.bot.bot import play_move
from prism_stack.bot.decision import Decision, stack_height
from prism_stack.bot.ladder import LADDER
from prism_stack.bot.search import SearchLimits, rank_moves, run_to_end
from prism_stack.bot.weights import Tactics, VersusWeights, Weights

WEIGHTS_FILE = Path(weights_module.__file__).with_suffix(".json")
VERSUS_FILE = WEIGHTS_FILE.with_name("versus_weights.json")
# This is five times as fast as the strong bot, and prefers much the same moves.
TUNING_SEARCH = SearchLimits(beam_width=6, depth=4)
PIECES = 400
NUDGE, STEP = 0.25, 0.035  # as shares of a weight
# In fitness, between two games.
TYPICAL_DIFFERENCE = {"score": 50, "lines": 0.5, "dig": 25, "quads": 15, "spins": 20}
# For each of the tactics, the rung that tunes it and the rows that it receives for each piece.
SPARRING = {"quads": ("apatite", 0.15), "spins": ("quartz", 0.6)}
VERSUS_PIECES = 200
SAFE_HEIGHT, COST_PER_ROW_TOO_HIGH = 10, 0.1


def versus_fitness(aim: str, weights: dict[str, float], seed: int) -> float:
    """Play under a stream of attacks. Return the rows attacked, less a cost for a high stack."""
    rung, rows_per_piece = SPARRING[aim]
    sets = nested({name: round(value) for name, value in weights.items()})
    tactics = Tactics(VersusWeights(**sets["low"]), VersusWeights(**sets["high"]))
    game, rng, risk = Game(VERSUS, seed=seed), random.Random(seed), 0
    game.set_gravity(False)
    while not game.is_over and game.view().pieces < VERSUS_PIECES:
        if rng.random() < rows_per_piece / 3:
            game.receive(rng.randint(1, 5))
        game.tick(40)
        decision = Decision(game, LADDER[rung].style, rng.getrandbits(64), tactics=tactics)
        run_to_end(decision.work())
        play_move(game, decision.moves()[0])
        risk += max(stack_height(game.search_state()) - SAFE_HEIGHT, 0)
    return game.view().attack - COST_PER_ROW_TOO_HIGH * risk


def flattened(sets: dict[str, dict[str, int]]) -> dict[str, float]:
    """Return the two sets of some tactics as one, with names such as `low.hole`."""
    return {f"{part}.{name}": value for part in sets for name, value in sets[part].items()}


def nested(weights: dict[str, int]) -> dict[str, dict[str, int]]:
    """Undo `flattened`."""
    sets: dict[str, dict[str, int]] = {}
    for full_name, value in weights.items():
        part, name = full_name.split(".")
        sets.setdefault(part, {})[name] = value
    return sets


def fitness(aim: str, weights: dict[str, float], seed: int) -> float:
    """Play one game, and return how well it went. Higher is better.

    For score this is the points per line. For dig it is minus the pieces used, and for lines it is
    minus the mean height of the stack.
    """
    if aim in SPARRING:
        return versus_fitness(aim, weights, seed)
    game = Game(
        CLASSIC if aim == "lines" else MODERN, seed=seed, goal=Dig(100) if aim == "dig" else None
    )
    rounded = Weights(**{name: round(value) for name, value in weights.items()})
    heights = []
    while (view := game.view()).phase != "over" and view.pieces < PIECES:
        heights.append(sum(bool(row.strip(".")) for row in view.rows))
        moves = run_to_end(rank_moves(game, TUNING_SEARCH, weights=rounded))
        play_move(game, moves[0])
    is_lost = view.phase == "over" and not view.finished
    if aim == "dig":
        return -view.pieces if view.finished else -PIECES
    if aim == "lines":
        return -20 if is_lost else -fmean(heights)
    return 0 if is_lost else view.score / view.lines


def moved(weights: dict[str, float], nudges: dict[str, float], share: float) -> dict[str, float]:
    """Return the weights with this share of its nudge added to each."""
    return {name: weights[name] + share * nudges[name] for name in weights}


def tune(aim: str, start: dict[str, float], seeds: range) -> dict[str, float]:
    """Return the weights after one round of SPSA for each seed."""
    rng, weights = random.Random(seeds[0]), dict(start)
    for seed in seeds:
        nudges = {name: rng.choice((-1, 1)) * abs(value) for name, value in start.items()}
        with_nudge = fitness(aim, moved(weights, nudges, NUDGE), seed)
        against_nudge = fitness(aim, moved(weights, nudges, -NUDGE), seed)
        advantage = max(-2, min((with_nudge - against_nudge) / TYPICAL_DIFFERENCE[aim], 2))
        weights = moved(weights, nudges, STEP * advantage)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aim", choices=TYPICAL_DIFFERENCE)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=1000)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.rounds)
    is_versus = arguments.aim in SPARRING
    path = VERSUS_FILE if is_versus else WEIGHTS_FILE
    stored = json.loads(path.read_text())[arguments.aim]
    old = flattened(stored) if is_versus else stored
    new = tune(arguments.aim, old, seeds)
    fresh = range(seeds.stop, seeds.stop + max(arguments.rounds // 5, 1))
    before, after = (
        fmean(fitness(arguments.aim, each, seed) for seed in fresh) for each in (old, new)
    )
    print(f"{arguments.aim}: {before:.1f} before, {after:.1f} after, on {len(fresh)} fresh seeds")
    if after > before:
        sets = json.loads(path.read_text())
        rounded = {name: round(value) for name, value in new.items()}
        sets[arguments.aim] = nested(rounded) if is_versus else rounded
        path.write_text(json.dumps(sets, indent=2) + "\n")


if __name__ == "__main__":
    main()
