"""Tests of what both Gymnasium environments do, and of the one whose action is a button."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import prism_stack.gym  # noqa: F401
from prism_stack import MARATHON, Action, Game

PLACEMENTS, BUTTONS = "PrismStack/Placements-v0", "PrismStack/Buttons-v0"
MODES = ["marathon", "sprint", "ultra", "dig", "classic", "pocket"]
both = pytest.mark.parametrize("name", [PLACEMENTS, BUTTONS])


def episode(env, seed, steps=30):
    env.action_space.seed(0)
    observation, info = env.reset(seed=seed)
    seen = [observation]
    for _ in range(steps):
        observation, _, _, _, info = env.step(env.action_space.sample(info.get("action_mask")))
        assert observation in env.observation_space
        seen.append(observation)
    return seen


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("name", "options"), [(PLACEMENTS, {}), (PLACEMENTS, {"features": True}), (BUTTONS, {})]
)
def test_check_env_passes_without_a_warning(name, options, mode):
    check_env(gymnasium.make(name, mode=mode, **options).unwrapped)


@both
def test_a_seed_fixes_this_game_and_those_after_it(name):
    first, second = gymnasium.make(name), gymnasium.make(name)
    assert data_equivalence(episode(first, 7), episode(second, 7))
    assert not data_equivalence(episode(first, 7), episode(second, 8))
    episode(second, 7)
    following = episode(first, None)
    assert data_equivalence(following, episode(second, None))
    assert not data_equivalence(following, episode(second, None))


@both
def test_the_observation_shows_the_game_that_the_seed_deals(name):
    view = Game(MARATHON, seed=7).view()
    observation, _ = gymnasium.make(name).reset(seed=7)
    shown = [observation["hold"], observation["piece"], *observation["next"]]
    assert ["-IOTSZJL"[number] for number in shown] == ["-", view.piece.kind, *view.next]

    env = gymnasium.make(name, mode="dig")
    board = env.reset(seed=7)[0]["board"]
    rows = env.unwrapped.game.view().rows
    assert board.sum() == 81
    assert board[4:].tolist() == [[letter != "." for letter in row] for row in rows]


@both
@pytest.mark.parametrize("kind", ["sync", "async"])
def test_a_vector_environment_plays_as_single_ones_do(name, kind):
    envs = gymnasium.make_vec(name, 2, vectorization_mode=kind, mode="sprint")
    single = gymnasium.make(name, mode="sprint")
    try:
        _, infos = envs.reset(seed=3)
        single.reset(seed=4)
        is_over = False
        while not is_over:  # hard drops, or the first legal placement, soon lose a game
            actions = infos["action_mask"].argmax(axis=1) if name == PLACEMENTS else [4, 4]
            observations, _, ended, _, infos = envs.step(actions)
            observation, _, is_over, _, _ = single.step(actions[1])
            assert np.array_equal(observations["board"][1], observation["board"])
            assert ended[1] == is_over
        assert not envs.step(actions)[0]["board"][1].any()
    finally:
        envs.close()


@both
def test_both_kinds_of_picture_show_the_game(name):
    text, pixels = (gymnasium.make(name, render_mode=mode) for mode in ("ansi", "rgb_array"))
    game = Game(MARATHON, seed=7)
    text.reset(seed=7)
    pixels.reset(seed=7)
    assert text.render() == str(game)
    first = pixels.render()
    assert (first.shape, first.dtype) == ((384, 352, 3), np.uint8)
    assert game.view().piece.kind == "S"
    for x, y in game.view().piece.cells:
        assert bytes(first[16 * (y + 3) + 8, 16 * (x + 6) + 8]).hex() == "4be38c"
    episode(pixels, 7, steps=100)
    assert pixels.render().shape == first.shape
    assert not np.array_equal(pixels.render(), first)


@pytest.mark.parametrize("mode", ["marathon", "classic", "pocket"])
def test_a_button_step_is_a_tap_and_two_ticks(mode):
    env = gymnasium.make(BUTTONS, mode=mode)
    env.reset(seed=5)
    env.action_space.seed(5)
    game = env.unwrapped.game
    buttons = "left right soft_drop hard_drop rotate_cw rotate_ccw rotate_180 hold"
    for _ in range(400):
        action = env.action_space.sample()
        observation, _, is_over, _, _ = env.step(action)
        if action:
            game.tap(Action(buttons.split()[action - 1]))
        game.tick(2)
        view = game.view()
        assert (env.unwrapped.game.view(), is_over) == (view, view.phase == "over")
        cells = {(x, y - len(view.hidden_rows)) for y, x in np.argwhere(observation["piece_cells"])}
        assert cells == set(view.piece.cells if view.piece else ())
        assert observation["can_hold"] == view.can_hold


@both
def test_bad_input_is_refused_with_its_cause(name):
    with pytest.raises(ValueError, match="mode must be one of marathon, sprint"):
        gymnasium.make(name, mode="versus")
    with pytest.raises(ValueError, match="render_mode must be ansi"), pytest.warns(UserWarning):
        gymnasium.make(name, render_mode="svg")
    env = gymnasium.make(name).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match="no options"):
        env.reset(options={"mode": "dig"})
    with pytest.raises(ValueError, match="seed must be"):
        env.reset(seed=2**64)
    env.reset()
    for action in (-1, env.action_space.n, 1.0, None, "left", [1, 2]):
        with pytest.raises(ValueError, match="action must be a whole number from 0 to"):
            env.step(action)


def test_without_the_extra_only_the_environments_are_missing():
    source = (
        "import sys; sys.modules['numpy'] = sys.modules['gymnasium'] = None\n"
        "from prism_stack import *\n"
        "print(to_svg(Game(MARATHON))[:4])\n"
        "import prism_stack.gym"
    )
    result = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert result.stdout.strip() == "<svg"
    assert result.stderr.strip().endswith('pip install "prism-stack[gym]"')
