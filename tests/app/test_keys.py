"""Tests of how key presses become the game's actions."""

import pytest

from prism_stack import MARATHON, Action, Game
from prism_stack.app.inputs.events import Key, KeyLabels, System
from support.player import SEED, Player

BUTTONS = {
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "down": Action.SOFT_DROP,
    "space": Action.HARD_DROP,
    "up": Action.ROTATE_CW,
    "x": Action.ROTATE_CW,
    "z": Action.ROTATE_CCW,
    "c": Action.HOLD,
    "left shift": Action.HOLD,
    "right shift": Action.HOLD,
}


def after(*actions):
    game = Game(MARATHON, seed=SEED)
    game.tap(*actions)
    return game.view()


@pytest.mark.parametrize("key", BUTTONS)
def test_a_press_shows_in_the_frame_that_receives_it(playing, key):
    playing.step(1, Key(key, True))
    assert playing.view == after(BUTTONS[key]) != after()


@pytest.mark.parametrize("keys", [("left", "space"), ("space", "left")])
def test_presses_within_one_frame_act_in_order(playing, keys):
    playing.press(*keys)
    first, second = (BUTTONS[key] for key in keys)
    assert playing.view == after(first, second) != after(second, first)


def test_a_press_and_release_within_one_frame_acts_once(playing):
    start = playing.column
    playing.tap("left")
    playing.wait(0.5)
    assert playing.column == start - 1


def test_the_systems_key_repeat_does_nothing(playing):
    playing.press("space", "space", "escape", "escape")
    assert (playing.screen, playing.view.pieces) == ("Paused", 1)


@pytest.mark.parametrize("keys", [("up", "x"), ("left shift", "right shift")])
def test_two_keys_of_one_action_keep_it_down_until_both_are_released(playing, keys):
    first, second = keys
    action = BUTTONS[first]
    playing.press(first, second)
    playing.tap("space")
    playing.release(first)
    playing.press(first)
    assert playing.view == after(action, Action.HARD_DROP)
    playing.release(first, second)
    playing.press(second)
    assert playing.view == after(action, Action.HARD_DROP, action)


def test_losing_focus_pauses_and_forgets_a_key_whose_release_never_comes(playing):
    start = playing.column
    playing.press("right")
    playing.send(System.INTERRUPTED, System.INTERRUPTED)
    playing.wait(1)
    assert playing.screen == "Paused"
    playing.tap("escape")
    playing.wait(0.5)
    assert (playing.screen, playing.column) == ("play", start + 1)
    playing.press("right")
    assert playing.column == start + 2


@pytest.mark.parametrize("pressed_while_paused", [False, True])
def test_a_key_still_down_after_a_pause_is_ignored_until_let_go(playing, pressed_while_paused):
    playing.press(*(("p", "left") if pressed_while_paused else ("left", "p")))
    start = playing.column
    playing.tap("escape")
    playing.press("left")
    playing.wait(0.5)
    assert (playing.screen, playing.column) == ("play", start)
    playing.release("left")
    playing.press("left")
    assert playing.column == start - 1


def test_hints_name_keys_as_they_are_printed():
    player = Player(mode="marathon")
    assert ("Z X", "Turn") in player.display.hints
    player.send(KeyLabels({"z": "Y"}))
    assert ("Y X", "Turn") in player.display.hints
