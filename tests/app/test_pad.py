"""Tests of how gamepads control the game and its menus."""

from math import cos, radians, sin

import pytest

from prism_stack import MARATHON, Action, Game
from prism_stack.app.inputs.events import Key, PadState, PadUnplugged, System
from prism_stack.app.inputs.gamepad import Gamepads
from support.player import SEED

LAYOUT = {
    "a": Action.ROTATE_CCW,
    "b": Action.ROTATE_CW,
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "up": Action.HARD_DROP,
    "down": Action.SOFT_DROP,
    "select": Action.HOLD,
    "left shoulder": Action.HOLD,
    "right shoulder": Action.HOLD,
}
REST = (0, 0)


def tap(player, *buttons):
    for button in buttons:
        player.send(PadState(0, (button,)), PadState(0))


def presses(states):
    """The keys that go down when these states come 10 ms apart."""
    pads = Gamepads()
    keys = [key for n, state in enumerate(states) for key in pads.update(state, n * 10_000)]
    return [key.name.removeprefix("pad ") for key in keys if key.down]


def arc(start, end):
    return [(cos(radians(d)), -sin(radians(d))) for d in range(start, end + 1, 5)]


@pytest.mark.parametrize("button", LAYOUT)
def test_the_layout(playing, button):
    game = Game(MARATHON, seed=SEED)
    game.tap(LAYOUT[button])
    playing.send(PadState(0, (button,)))
    assert playing.view == game.view()


@pytest.mark.parametrize(
    ("path", "pressed"),
    [
        pytest.param([(0.3, 0.3), (-0.3, -0.3)], [], id="dead zone"),
        pytest.param([(0.52, 0), (0.45, 0)] * 3, ["right"], id="tremor"),
        pytest.param([(-1, 0), REST, (-1, 0), (1, 0)], ["left", "left", "right"], id="taps"),
        pytest.param([(0, -0.4), (0.1, -0.9), (0, -0.5), (0, -1)], ["up"], id="up"),
        pytest.param([(-0.3, -0.4), (-0.45, -0.72), (-0.7, -0.7)], ["left"], id="slant"),
        pytest.param(arc(0, 90) + [(0, -1)] * 30, ["right"], id="roll up"),
        pytest.param(arc(0, 180), ["right", "left"], id="roll over the top"),
        pytest.param([(0, 0.6), (0.6, 0.7), (0.92, 0.38)], ["down", "right"], id="roll sideways"),
        pytest.param(arc(180, 270), ["left", "down"], id="roll down"),
        pytest.param([(-1, 0.3), REST, (0.2, -0.8), REST], ["left"], id="spring from the side"),
        pytest.param([(0, 1), REST, (0, -0.8), REST], ["down"], id="spring from below"),
        pytest.param([(1, 0), *[REST] * 10, (0, -1)], ["right", "up"], id="side, rest, up"),
    ],
)
def test_the_stick(path, pressed):
    assert presses(PadState(0, (), *place) for place in path) == pressed


@pytest.mark.parametrize(
    ("held", "pressed"),
    [
        (["left", "left up", "up", ""], ["left"]),
        (["up right", "right"], ["right"]),
        (["left", "left up", *[""] * 10, "up"], ["left", "up"]),
        (["up", "up left", "up"], ["up", "left"]),
    ],
)
def test_a_thumb_that_strays_upward_on_the_d_pad_does_not_drop(held, pressed):
    assert presses(PadState(0, tuple(buttons.split())) for buttons in held) == pressed


def test_stick_d_pad_and_a_second_pad_hold_one_key_between_them():
    pads = Gamepads()
    assert pads.update(PadState(0, ("left",)), 0) == [Key("pad left", True)]
    for state in (PadState(0, ("left",), -1), PadState(0, (), -1), PadState(1, ("left",))):
        assert pads.update(state, 0) == []
    assert pads.unplug(0) == []
    assert pads.update(PadState(1), 0) == [Key("pad left", False)]


def test_unplugging_pauses_and_leaves_nothing_held(playing):
    start = playing.column
    playing.send(PadState(0, ("right",), 1), PadUnplugged(0))
    assert playing.screen == "Paused"
    tap(playing, "start")
    playing.wait(0.5)
    assert (playing.screen, playing.column) == ("play", start + 1)
    tap(playing, "right")
    assert playing.column == start + 2


def test_a_button_pressed_in_another_program_does_nothing_even_on_return(playing):
    playing.send(System.INTERRUPTED, PadState(0, ("a",), in_focus=False), PadState(0, ("a",), 0.1))
    assert playing.screen == "Paused"


@pytest.mark.parametrize("confirm", ["a", "start"])
def test_a_or_start_confirms_and_b_goes_back(player, confirm):
    player.select("Help")
    tap(player, "down", "up", confirm)
    assert player.screen == "How to play"
    tap(player, "b")
    assert player.screen == "Prism Stack"


def test_start_resumes_whatever_is_selected(playing):
    tap(playing, "up", "start", "down")
    assert playing.selected.label == "Restart"
    tap(playing, "start")
    assert (playing.screen, playing.view.pieces) == ("play", 1)


def test_hints_follow_what_was_last_used(playing):
    tap(playing, "left")
    assert {("A B", "Turn"), ("↑", "Hard drop"), ("Start", "Pause")} <= set(playing.display.hints)
    playing.tap("left")
    playing.send(PadState(0, (), 0.1))
    assert ("Z X", "Turn") in playing.display.hints


def test_what_has_no_button_is_left_out_of_hints_and_help(player):
    player.select("Help")
    tap(player, "x")
    assert [does for _, does in player.display.hints] == ["Choose", "Select", "Versus"]
    tap(player, "a")
    rows = {does: names for does, *names in player.page.items[0].rows}
    assert rows["Hold"] == ["Select", "LB", "RB"]
    assert "Full screen" not in rows


@pytest.mark.parametrize(("frames_at_rest", "pressed"), [(1, ["left"]), (12, ["left", "up"])])
def test_up_on_the_d_pad_counts_only_once_the_thumb_has_settled(frames_at_rest, pressed):
    states = [PadState(0, ("left",)), *[PadState(0)] * frames_at_rest, PadState(0, ("up",))]
    assert presses(states) == pressed
