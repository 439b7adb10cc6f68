"""The seeded random number generator, and the randomizers that deal pieces from it.

A seed must deal the same pieces for ever, which Python's `random` does not promise. The generator's
state is a plain integer that is passed in and returned, so that a copy of a game is independent.
"""

from collections.abc import Callable

from prism_stack.engine.pieces import KINDS

MAX_SEED = 2**64 - 1

# A randomizer takes the generator's state, and returns the next pieces and the new state.
Randomizer = Callable[[int], tuple[str, int]]


def next_random(state: int) -> tuple[int, int]:
    """Take one step of SplitMix64. Return a 64-bit value and the new state."""
    state = (state + 0x9E3779B97F4A7C15) & MAX_SEED
    value = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & MAX_SEED
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & MAX_SEED
    return value ^ (value >> 31), state


def random_below(bound: int, state: int) -> tuple[int, int]:
    """Return a number from 0 up to but not including `bound`, and the new state."""
    value, state = next_random(state)
    return (value * bound) >> 64, state


def seven_bag(state: int) -> tuple[str, int]:
    """Deal all seven pieces, shuffled by Fisher and Yates's method."""
    bag = list(KINDS)
    for last in range(len(bag) - 1, 0, -1):
        pick, state = random_below(last + 1, state)
        bag[last], bag[pick] = bag[pick], bag[last]
    return "".join(bag), state


def memoryless(state: int) -> tuple[str, int]:
    """Deal one piece, with every kind equally likely whatever came before."""
    pick, state = random_below(len(KINDS), state)
    return KINDS[pick], state
