"""Tests of `Game` as a library class: its arguments, views, copies and text."""

import subprocess
import sys
from dataclasses import fields

import pytest

from prism_stack import MARATHON, Action, Game
from support.boards import EMPTY_ROW, stack, start, tap


def test_importing_the_library_loads_no_window_terminal_or_sound():
    probe = "import sys, prism_stack; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()

    assert "prism_stack" in loaded
    assert not {"pygame", "curses", "tkinter"} & set(loaded)


def test_a_new_game_is_empty_and_under_way():
    view = Game(MARATHON).view()

    assert (view.rows, view.hidden_rows) == ((EMPTY_ROW,) * 20, (EMPTY_ROW,) * 4)
    assert (view.score, view.lines, view.level, view.pieces, view.ticks) == (0, 0, 1, 0, 0)
    assert (view.phase, view.finished) == ("falling", False)


def test_a_board_rests_on_the_floor_and_reaches_into_hidden_rows():
    board = ("I.........", "OTSZJLX...", *["X........."] * 22)

    view = start("T", *board).view()

    assert (view.hidden_rows, view.rows) == (board[:4], board[4:])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("seed", seed) for seed in (-1, 2**64, 1.5, "7", True)],
        *[("level", level) for level in (0, 21, 2.0, "3", True)],
        *[("queue", queue) for queue in ("TQ", "X", "T.", 7, [1])],
        ("board", ["XXX"]),
        ("board", ["X" + EMPTY_ROW]),
        ("board", ["?........."]),
        ("board", ["X........."] * 25),
        ("board", [7]),
        ("board", 7),
    ],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Game(MARATHON, **{name: value})


def test_bad_rules_are_named():
    with pytest.raises(ValueError, match="rules"):
        Game("marathon")


@pytest.mark.parametrize("count", [-1, 1.5, "2"])
def test_a_bad_tick_count_is_named(count):
    with pytest.raises(ValueError, match=r"\bn\b"):
        start("T").tick(count)


@pytest.mark.parametrize("method", [Game.press, Game.release, Game.tap])
def test_a_bad_action_is_named(method):
    with pytest.raises(ValueError, match="action"):
        method(start("T"), "sideways")


@pytest.mark.parametrize(
    "board",
    [
        ["t.........", "xx..jjj..x"],
        ["  T......... ", "\tXX..JJJ..X"],
        ["", "T.........", "   ", "XX..JJJ..X", ""],
        ["T.........\r\n", "XX..JJJ..X\r\n"],
        "T.........\nXX..JJJ..X",
        "T.........\r\nXX..JJJ..X\r\n",
        "\ufeffT.........\r\nXX..JJJ..X\r\n",
        """
        T.........
        XX..JJJ..X
        """,
    ],
)
def test_a_board_is_read_as_people_type_it(board):
    assert stack(Game(MARATHON, board=board)) == ["T.........", "XX..JJJ..X"]


@pytest.mark.parametrize("queue", ["tio", " TIO ", "T I O", "TI\r\n\r\no\r\n"])
def test_a_queue_is_read_as_people_type_it(queue):
    assert start(queue).view() == start("TIO").view()


def test_views_and_rules_are_frozen():
    with pytest.raises(AttributeError):
        start("T").view().score = 1
    with pytest.raises(AttributeError):
        setattr(MARATHON, fields(MARATHON)[0].name, None)


def test_playing_a_copy_leaves_the_original_and_its_future_alone():
    game, twin = start("I", "XXX....XXX"), start("I", "XXX....XXX")
    copy = game.copy()

    tap(copy, "!")
    copy.tick(18)
    tap(copy, "h" + "!" * 8)
    copy.press(Action.LEFT)

    assert game.view() == twin.view() != copy.view()
    assert (game.tick(40), tap(game, "<!" * 8)) == (twin.tick(40), tap(twin, "<!" * 8))
    assert game.view() == twin.view()


def test_a_game_prints_as_its_board():
    text = str(start("T", "JJ........", "XXXX.XXXXL"))

    assert text.index("JJ........") < text.index("XXXX.XXXXL")
