"""An agent that learns from nothing to clear 1,000 lines. It needs the extra `gym`.

The agent has one weight for each feature, and takes the action whose board scores highest. It
learns by the cross-entropy method: try many random weights, and draw the next ones near the best.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice
from time import process_time

import gymnasium
import numpy as np

from prism_stack.gym import FEATURES

GENERATIONS, POPULATION, PIECES = 8, 40, 200
ELITE_SHARE = 0.2
EXTRA_SPREAD = 0.1  # keeps the search from settling too early


def play(env: gymnasium.Env, weights: np.ndarray, seed: int) -> Iterator[int]:
    """Play one game, and yield the lines cleared so far after each piece."""
    observation, info = env.reset(seed=seed)
    is_over = False
    while not is_over:
        legal = np.flatnonzero(info["action_mask"])
        scores = observation["features"][legal] @ weights
        observation, _, is_over, _, info = env.step(legal[scores.argmax()])
        yield info["lines"]


def fitness(env: gymnasium.Env, weights: np.ndarray, seed: int, pieces: int) -> int:
    """Add up the running total of lines. Of two agents that survive, the lower stack earns more."""
    return sum(islice(play(env, weights, seed), pieces))


def train(
    env: gymnasium.Env,
    seed: int,
    generations: int = GENERATIONS,
    population: int = POPULATION,
    pieces: int = PIECES,
) -> np.ndarray:
    """Return the weights that were learnt."""
    rng = np.random.default_rng(seed)
    mean, spread = np.zeros(len(FEATURES)), np.ones(len(FEATURES))
    for generation in range(1, generations + 1):
        candidates = rng.normal(mean, spread, (population, len(FEATURES)))
        game_seed = int(rng.integers(2**32))  # the same pieces for all, so that luck counts less
        results = [fitness(env, weights, game_seed, pieces) for weights in candidates]
        elite = candidates[np.argsort(results)[-max(round(ELITE_SHARE * population), 1) :]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + EXTRA_SPREAD
        print(f"Generation {generation}: mean fitness {np.mean(results):,.0f}", flush=True)
    return mean


def lines_cleared(env: gymnasium.Env, weights: np.ndarray, seed: int, goal: int) -> int:
    """Play until the goal is reached or the game is lost."""
    for lines in play(env, weights, seed):
        if lines >= goal:
            break
    return lines


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--population", type=int, default=POPULATION, help="agents in a generation")
    parser.add_argument("--pieces", type=int, default=PIECES, help="the length of a training game")
    parser.add_argument("--lines", type=int, default=1000, help="the goal of the final game")
    options = parser.parse_args()
    if not all(0 <= number <= 1_000_000 for number in vars(options).values()):
        parser.error("each number must be from 0 to 1,000,000")
    if not options.population:
        parser.error("--population must be at least 1")

    env = gymnasium.make("PrismStack/Placements-v0", features=True)
    start = process_time()
    weights = train(env, options.seed, options.generations, options.population, options.pieces)
    print(f"Trained in {process_time() - start:.0f} s of processor time. The weights:")
    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"  {name:<20}{weight:6.2f}")
    unseen_seed = 2**32 + options.seed
    print(f"Cleared {lines_cleared(env, weights, unseen_seed, options.lines)} lines in a new game.")


if __name__ == "__main__":
    main()
