"""Tests of the placement environment's actions, mask and features, against the plain library."""

from itertools import pairwise
from random import Random

import gymnasium
import numpy as np
import pytest

from prism_stack import MARATHON, Game
from prism_stack.engine.bitboard import grid_for
from prism_stack.gym import FEATURES
from prism_stack.gym.features import FeatureMeter

SPINS = ["none", "mini", "full"]
TIDY = np.array([0, -4, 0, 0, 0, -8, -3, -9, -3])  # weights for the features that clear lines


def make(**options):
    return gymnasium.make("PrismStack/Placements-v0", **options).unwrapped


def tidy_action(observation, info):
    legal = np.flatnonzero(info["action_mask"])
    return legal[(observation["features"][legal] @ TIDY).argmax()]


def positions(env, steps):
    """Yield each observation and info of play that is half tidy and half random."""
    rng = Random(1)
    observation, info = env.reset(seed=1)
    for step in range(steps):
        yield observation, info
        action = tidy_action(observation, info)
        if rng.random() < 0.3:
            action = rng.choice(np.flatnonzero(info["action_mask"]))
        observation, _, is_over, _, info = env.step(action)
        if is_over:
            observation, info = env.reset(seed=step)


def plain_features(view, placement):
    """Work the features out cell by cell."""
    rows = [[letter != "." for letter in row] for row in view.hidden_rows + view.rows]
    for x, y in placement.cells:
        rows[y + len(view.hidden_rows)][x] = True
    lines = sum(map(all, rows))
    rows = [[False] * 10] * lines + [row for row in rows if not all(row)]
    walled = [[True, *row, True] for row in rows]
    columns = [[*column, True] for column in zip(*rows, strict=True)]
    heights = [len(rows) - column.index(True) for column in columns]
    wells = 0
    for x, height in enumerate(heights):
        depth = 0
        for row in walled[: len(rows) - height]:
            depth = depth + 1 if row[x] and row[x + 2] else 0
            wells += depth
    return {
        "lines": lines,
        "landing_height": len(view.rows) - 1 - max(y for _, y in placement.cells),
        "max_height": max(heights),
        "total_height": sum(heights),
        "bumpiness": sum(abs(a - b) for a, b in pairwise(heights)),
        "holes": sum(heights) - sum(map(sum, rows)),
        "row_transitions": sum(a != b for row in walled for a, b in pairwise(row)),
        "column_transitions": sum(a != b for column in columns for a, b in pairwise(column)),
        "wells": wells,
    }


@pytest.mark.parametrize(
    ("mode", "spins_to_meet"),
    [
        ("marathon", {"mini", "full"}),
        ("dig", {"mini", "full"}),
        ("ultra", {"mini"}),
        ("classic", {"none"}),
        ("pocket", {"none"}),
    ],
)
def test_the_legal_actions_are_the_placements_each_with_its_best_spin(mode, spins_to_meet):
    env, spins = make(mode=mode, features=True), set()
    for observation, info in positions(env, 500):
        view, best = env.game.view(), {}
        for placement in sorted(env.game.placements(hold=True), key=lambda p: SPINS.index(p.spin)):
            best[placement.cells] = placement
        legal = np.flatnonzero(env.action_masks())
        assert np.array_equal(env.action_masks(), info["action_mask"])
        assert len(legal) == len(best)
        for action in legal:
            placement = env.placement_for(action)
            hold, _, row, column = np.unravel_index(action, (2, 4, *observation["board"].shape))
            assert placement == best.pop(placement.cells)
            assert placement.cells[0] == (column, row - len(view.hidden_rows))
            assert hold == (placement.kind != view.piece.kind)
            spins.add(placement.spin)
    assert spins >= spins_to_meet


def test_exactly_the_masked_out_actions_have_no_placement():
    env = make()
    env.reset(seed=1)
    has_placement = [env.placement_for(action) is not None for action in range(1920)]
    assert env.action_masks().tolist() == has_placement


@pytest.mark.parametrize("mode", ["marathon", "dig", "classic", "pocket"])
def test_the_features_are_those_that_counting_cells_gives(mode):
    env, rng = make(mode=mode, features=True), Random(2)
    for observation, info in positions(env, 80):
        legal = np.flatnonzero(info["action_mask"]).tolist()
        assert not observation["features"][~env.action_masks()].any()
        for action in (tidy_action(observation, info), *rng.choices(legal, k=3)):
            found = dict(zip(FEATURES, observation["features"][action], strict=True))
            assert found == plain_features(env.game.view(), env.placement_for(action))


def test_a_board_that_is_emptied_has_no_height():
    board = Game(MARATHON, board=["XXXXXX...."]).search_state().board
    grid = grid_for(MARATHON.well, MARATHON.shapes)
    piece = grid.bits_of((x, 19) for x in range(6, 10))
    assert FeatureMeter(grid).measure(board, piece) == (1, 0, 0, 0, 0, 0, 2 * 24, 10, 0)


@pytest.mark.parametrize("mode", ["sprint", "ultra", "dig"])
def test_the_reward_is_lines_and_the_goal_ends_the_episode(mode):
    env, total, is_over = make(mode=mode, features=True), 0, False
    observation, info = env.reset(seed=1)
    while not is_over:
        observation, reward, is_over, _, info = env.step(tidy_action(observation, info))
        total += reward
    assert info["finished"]
    assert total == info["lines"] >= 18
    assert (info["pieces"] == 240) == (mode == "ultra")
    assert not env.action_masks().any()
    assert not env.step(0)[4]["illegal_action"]


def test_a_masked_out_action_plays_nothing_and_ends_the_episode():
    env = make()
    _, info = env.reset(seed=1)
    legal, illegal = info["action_mask"].argmax(), info["action_mask"].argmin()
    for action in (illegal, legal):
        _, reward, is_over, _, info = env.step(action)
        assert (reward, is_over, info["illegal_action"], info["pieces"]) == (0, True, True, 0)
    env.reset(seed=1)
    _, _, is_over, _, info = env.step(legal)
    assert (is_over, info["illegal_action"], info["pieces"]) == (False, False, 1)


def test_features_is_true_or_false():
    assert "features" not in make().reset()[0]
    with pytest.raises(ValueError, match="features must be True or False"):
        make(features="holes")
