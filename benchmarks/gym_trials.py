"""One timed trial for gym_steps.py. It prints the microseconds that a step takes."""

import sys
from random import Random
from time import process_time

import gymnasium
import numpy as np

SECONDS = 2


def ours(features: bool) -> gymnasium.Env:
    import prism_stack.gym  # noqa: F401

    return gymnasium.make("PrismStack/Placements-v0", features=features)


def peer(features: bool) -> gymnasium.Env:
    import tetris_gymnasium.envs  # noqa: F401
    from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations
    from tetris_gymnasium.wrappers.observation import FeatureVectorObservation

    env = gymnasium.make("tetris_gymnasium/Tetris", gravity=False)
    wrappers = [FeatureVectorObservation(env)] if features else None
    return GroupedActionsObservations(env, observation_wrappers=wrappers)


def microseconds_a_step(env: gymnasium.Env, seconds: float) -> float:
    """Take random legal actions. Choosing them, and starting again after a loss, are timed too."""
    rng, steps = Random(1), 0
    _, info = env.reset(seed=1)
    start = process_time()
    while (elapsed := process_time() - start) < seconds:
        legal = np.flatnonzero(info["action_mask"])
        _, _, terminated, truncated, info = env.step(legal[rng.randrange(len(legal))])
        steps += 1
        if terminated or truncated:
            _, info = env.reset(seed=steps)
    return 1e6 * elapsed / steps


if __name__ == "__main__":
    side, _, features = sys.argv[1].partition("_")
    env = {"ours": ours, "peer": peer}[side](bool(features))
    microseconds_a_step(env, SECONDS / 4)  # warms the caches
    print(microseconds_a_step(env, SECONDS))
