"""Trains the example agent from several seeds, and tries each result on new games."""

import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from time import process_time

import gymnasium

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))
import learning_agent

TRAINING_SEEDS = range(1, 6)
UNSEEN_SEEDS = range(2**32, 2**32 + 3)  # training games have seeds below these
GOAL_LINES, LIMIT_SECONDS = 1000, 120


def train_and_try(seed: int) -> bool:
    env = gymnasium.make("PrismStack/Placements-v0", features=True)
    start = process_time()
    with redirect_stdout(StringIO()):
        weights = learning_agent.train(env, seed)
    seconds = process_time() - start
    lines = [learning_agent.lines_cleared(env, weights, game, GOAL_LINES) for game in UNSEEN_SEEDS]
    met = seconds < LIMIT_SECONDS and min(lines) >= GOAL_LINES
    print(
        f"seed {seed}: trained in {seconds:.0f} s (target < {LIMIT_SECONDS}), "
        f"cleared {lines} (target {GOAL_LINES})   {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


if __name__ == "__main__":
    results = [train_and_try(seed) for seed in TRAINING_SEEDS]
    sys.exit(not all(results))
