"""The warning of a high stack, and the layers that the music gains."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, Action
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.tension import Tension
from prism_stack.app.outputs.ui_events import UiEvent
from support.boards import start
from support.player import Player

ROW = ".XXXXXXXXX"


def view_of(height, rules=MODERN):
    return start("I", *[ROW] * height, rules=rules).view()


def test_danger_begins_in_the_top_six_rows_and_ends_below_the_top_nine():
    tension = Tension(view_of(0))
    heights = (14, 15, 16, 14, 12, 15, 11, 14, 15)
    warned = [tension.update(view_of(height)) for height in heights]

    assert warned == [False, True, False, False, False, False, False, False, True]


def test_a_low_well_is_in_danger_in_its_top_third():
    rules = CLASSIC.resized(10, 9)

    assert [Tension(view_of(height, rules)).in_danger for height in (6, 7)] == [False, True]


@pytest.mark.parametrize(
    ("board", "warnings"),
    [([ROW] * 14, 1), (["XXX....XXX", *[ROW] * 14], 0), ([ROW] * 15, 0)],
    ids=["rises", "is cleared at once", "began there"],
)
def test_a_session_warns_when_a_lock_brings_the_stack_into_danger(board, warnings):
    events = []
    session = Session(start("I", *board, rules=MARATHON), events.append)
    session.press(Action.HARD_DROP)

    assert events.count(UiEvent.DANGER) == warnings


@pytest.mark.parametrize(("level", "layers"), [(1, 0), (4, 0), (5, 1), (9, 1), (10, 2)])
def test_the_level_adds_layers_and_danger_adds_one_more(level, layers):
    player = Player(mode="marathon", level=level)
    first = player.frame.music
    while UiEvent.DANGER not in player.events:
        assert player.frame.music.intensity == layers
        player.tap("space")

    assert player.frame.music == first._replace(intensity=layers + 1)
    player.lose()
    assert player.events.count(UiEvent.DANGER) == 1
