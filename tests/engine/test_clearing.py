"""Tests of line clears, the delay that they cause, and the end of the game."""

import pytest

from prism_stack import Action
from prism_stack.engine.events import Cleared, Ended, HardDropped, Locked
from support.boards import EMPTY_ROW, SPAWN_CELLS, cells, left, of_type, stack, start, tap, top

UP_TO_ROW_1 = ["XXXXXXXXX."] * 19


def game_during_a_clear():
    game = start("IT", "XXX....XXX")
    tap(game, "!")
    return game


def test_full_rows_stay_18_ticks_then_vanish_together_and_holes_remain():
    game = start(
        "IT",
        "JJ........",
        "XXXXX.XXXX",
        ".SSSS.SSSS",
        "XXXXX.XXXX",
    )
    events = tap(game, "c!")
    assert [type(event) for event in events[1:]] == [HardDropped, Locked, Cleared]
    assert (events[-1].rows, events[-1].letters) == ((17, 19), ("XXXXXIXXXX",) * 2)

    game.tick(17)
    view = game.view()
    assert (view.phase, view.piece, len(view.ghost)) == ("clearing", None, 0)
    assert stack(game) == [
        "JJ...I....",
        "XXXXXIXXXX",
        ".SSSSISSSS",
        "XXXXXIXXXX",
    ]

    game.tick()
    assert (game.view().phase, cells(game)) == ("falling", SPAWN_CELLS["T"])
    assert stack(game) == [
        "JJ...I....",
        ".SSSSISSSS",
    ]


def test_score_and_lines_change_at_the_lock_and_an_empty_board_earns_no_bonus():
    game = game_during_a_clear()
    assert (game.view().score, game.view().lines, game.view().pieces) == (38 + 100, 1, 1)

    game.tick(18)

    assert (stack(game), game.view().score) == ([], 38 + 100)


@pytest.mark.parametrize("action", Action)
def test_a_press_during_a_clear_does_nothing_to_the_next_piece(action):
    game, untouched = game_during_a_clear(), game_during_a_clear()
    untouched.tick(18)

    assert not game.press(action)
    game.tick(18)

    assert game.view() == untouched.view()


def test_taps_during_a_clear_are_not_kept():
    game = game_during_a_clear()

    tap(game, "<cvh!")

    assert not game.tick(60)
    assert cells(game) == SPAWN_CELLS["T"]


def test_the_delay_of_a_held_direction_runs_during_a_clear():
    game = game_during_a_clear()
    game.tick(5)
    game.press(Action.LEFT)

    game.tick(17)
    assert left(game) == 3
    game.tick()
    assert left(game) == 2
    game.tick(4)
    assert left(game) == 1


@pytest.mark.parametrize(
    ("action", "corner"),
    [(Action.LEFT, (1, -1)), (Action.RIGHT, (5, -1)), (Action.SOFT_DROP, (3, 1))],
)
def test_a_button_held_through_a_clear_repeats_on_the_next_piece(action, corner):
    game = game_during_a_clear()
    game.press(action)

    game.tick(18 + 2 * 4)

    assert (left(game), top(game)) == corner


def test_a_piece_that_appears_on_a_filled_cell_ends_the_game():
    game = start("OT", *UP_TO_ROW_1)

    events = tap(game, "!")

    assert events[-1] == Ended(finished=False)
    view = game.view()
    assert (view.phase, view.piece, len(view.ghost), view.finished) == ("over", None, 0, False)


def test_a_first_piece_with_no_room_ends_the_game():
    assert start("T", "....X.....", *UP_TO_ROW_1).view().phase == "over"


@pytest.mark.parametrize(
    ("queue", "row_0", "keys"), [("OI", "......X...", ""), ("IOO", EMPTY_ROW, "h>>!")]
)
def test_a_piece_brought_in_by_hold_on_a_filled_cell_ends_the_game(queue, row_0, keys):
    game = start(queue, row_0, *UP_TO_ROW_1)
    tap(game, keys)

    assert Ended(finished=False) in tap(game, "h")


def test_a_lock_wholly_in_hidden_rows_ends_the_game():
    game = start("TO", "XX........", *UP_TO_ROW_1)

    events = tap(game, "ca<<!")

    assert game.view().hidden_rows == (EMPTY_ROW, EMPTY_ROW, ".T........", "TTT.......")
    assert events[-1] == Ended(finished=False)


def test_a_lock_partly_in_hidden_rows_does_not():
    game = start("OT", *UP_TO_ROW_1)

    tap(game, "<<<<!")

    assert (game.view().hidden_rows[-1], game.view().phase) == ("OO........", "falling")


def test_a_remnant_that_settles_into_view_does_not_end_the_game():
    game = start("JO", "XXX...XXXX", *UP_TO_ROW_1)

    tap(game, "!")
    game.tick(18)

    assert (game.view().rows[0], game.view().phase) == ("...J......", "falling")


def test_a_remnant_that_stays_hidden_ends_the_game():
    game = start(
        "TI",
        "XX...XXXXX",
        "XXX.......",
        *UP_TO_ROW_1,
    )

    events = [*tap(game, "ca!"), *game.tick(18)]

    assert (game.view().lines, game.view().phase) == (1, "over")
    assert len(of_type(Ended, events)) == 1


def test_a_piece_cleared_away_whole_in_a_hidden_row_does_not_end_the_game():
    game = start(
        "IO",
        "XXXX....XX",
        ".......X..",
        *UP_TO_ROW_1,
    )

    events = tap(game, "cc!")
    game.tick(18)

    assert of_type(Cleared, events)[0].rows == (-1,)
    assert game.view().phase == "falling"


@pytest.mark.parametrize("action", Action)
def test_nothing_happens_after_the_end(action):
    game = start("OT", *UP_TO_ROW_1)
    tap(game, "!")
    final = game.view()

    assert not [*game.press(action), *game.tick(200), *game.release(action), *game.tap(action)]
    assert game.view() == final
