"""Tests of held buttons, gravity and the lock delay."""

from fractions import Fraction
from math import ceil

import pytest

from prism_stack import Action
from prism_stack.engine.events import Locked
from support.boards import SPAWN_CELLS, cells, left, of_type, stack, start, tap, top

LEDGE = ("XXXXX.....", "XXXXX.....")
ALL_RESETS = "c" * 15  # An O turns on the spot.


def ticks_of_change(measure, game, span):
    """Return the ticks, counted from now, in which `measure(game)` changes."""
    changes = []
    for tick in range(1, span + 1):
        before = measure(game)
        game.tick()
        if measure(game) != before:
            changes.append(tick)
    return changes


def ticks_until_lock(game):
    return next(tick for tick in range(1, 5000) if of_type(Locked, game.tick()))


@pytest.mark.parametrize(("action", "step"), [(Action.LEFT, -1), (Action.RIGHT, 1)])
def test_a_direction_moves_at_the_press_after_18_ticks_and_then_every_4(action, step):
    game = start("O")

    game.press(action)

    assert left(game) == 4 + step
    assert ticks_of_change(left, game, 40) == [18, 22, 26]
    assert left(game) == 4 + 4 * step


def test_a_press_and_release_within_one_tick_acts_once():
    game = start("O")

    game.press(Action.LEFT)
    game.release(Action.LEFT)
    game.tick(60)

    assert left(game) == 3


@pytest.mark.parametrize("action", Action)
def test_pressing_a_button_that_is_down_does_nothing(action):
    game = start("TTT")
    game.press(action)
    game.tick(2)
    twin = game.copy()

    assert not game.press(action)
    for _ in range(20):
        assert (game.tick(), game.view()) == (twin.tick(), twin.view())


@pytest.mark.parametrize(
    "action", [Action.ROTATE_CW, Action.ROTATE_CCW, Action.HOLD, Action.HARD_DROP]
)
def test_turns_hold_and_hard_drop_do_not_repeat(action):
    game = start("TJL")

    assert game.press(action)
    assert not game.tick(100)


@pytest.mark.parametrize(
    ("keys", "row", "next_column"), [("<!", "..IIII....", 3), ("!<", "...IIII...", 2)]
)
def test_presses_within_a_tick_act_in_order(keys, row, next_column):
    game = start("II")

    tap(game, keys)

    assert (stack(game), left(game)) == ([row], next_column)


def holding_left_then_right():
    game = start("O")
    game.press(Action.LEFT)
    game.tick(10)
    game.press(Action.RIGHT)
    return game


def test_of_two_directions_the_later_wins():
    game = holding_left_then_right()

    assert left(game) == 4
    assert ticks_of_change(left, game, 26) == [18, 22, 26]
    assert left(game) == 7


def test_the_earlier_direction_takes_over_after_a_full_delay():
    game = holding_left_then_right()
    game.tick(19)

    game.release(Action.RIGHT)

    assert left(game) == 5
    assert ticks_of_change(left, game, 26) == [18, 22, 26]
    assert left(game) == 2


def test_letting_go_of_the_earlier_direction_does_not_disturb_the_later():
    game = holding_left_then_right()
    game.tick(10)

    game.release(Action.LEFT)

    assert ticks_of_change(left, game, 16) == [8, 12, 16]


@pytest.mark.parametrize("level", [1, 20])
def test_soft_drop_replaces_gravity_with_a_row_every_4_ticks_for_a_point_each(level):
    game = start("I", level=level)

    game.press(Action.SOFT_DROP)

    assert top(game) == 1
    assert ticks_of_change(top, game, 20) == [4, 8, 12, 16, 20]
    assert (top(game), game.view().score) == (6, 6)


def test_soft_drop_neither_locks_early_nor_scores_on_the_ground():
    game = start("I")

    game.press(Action.SOFT_DROP)

    assert ticks_until_lock(game) == 18 * 4 + 60
    assert game.view().score == 19


@pytest.mark.parametrize("level", range(1, 21))
def test_gravity_keeps_the_fraction_of_a_tick(level):
    row_ticks = 120 * max(Fraction(1, 20), Fraction(4, 5) ** (level - 1))
    expected = [ceil(row * row_ticks) for row in range(1, 20)]
    game = start("I", level=level)

    assert ticks_of_change(top, game, expected[-1]) == expected
    assert game.view().score == 0


def test_at_level_3_ten_rows_take_768_ticks():
    game = start("I", level=3)

    assert ticks_of_change(top, game, 768)[9] == 768


@pytest.mark.parametrize("keys", ["v", "!"])
def test_gravity_starts_from_zero_after_a_soft_drop_and_for_a_new_piece(keys):
    game = start("II")
    game.tick(100)

    tap(game, keys)

    assert ticks_of_change(top, game, 120) == [120]


def test_moves_and_turns_in_the_air_do_not_delay_gravity():
    game = start("O")
    game.tick(100)

    tap(game, "<c")

    assert ticks_of_change(top, game, 20) == [20]


def test_gravity_starts_from_zero_on_leaving_the_ground():
    game = start("O", *LEDGE)
    tap(game, ">" + "v" * 17)
    game.tick(100)
    tap(game, "<")
    game.tick(30)

    tap(game, ">")

    assert ticks_of_change(top, game, 120) == [120]


def test_a_grounded_piece_locks_after_60_ticks():
    game = start("I")

    tap(game, "_")

    assert ticks_until_lock(game) == 60


def test_the_tick_of_landing_is_not_counted():
    assert ticks_until_lock(start("I", level=20)) == 19 * 6 + 60


def test_the_tick_in_which_a_repeat_slides_a_piece_onto_a_ledge_is_not_counted():
    game = start("O", *LEDGE)
    tap(game, ">>" + "v" * 17)
    game.press(Action.LEFT)
    game.tick(18)
    game.release(Action.LEFT)

    assert cells(game) == {(4, 16), (5, 16), (4, 17), (5, 17)}
    assert ticks_until_lock(game) == 60


@pytest.mark.parametrize("key", "<>ca")
def test_a_move_or_turn_on_the_ground_restarts_the_lock_delay_15_times(key):
    game = start("O")
    tap(game, "_" + "<>" * 7)
    game.tick(59)
    tap(game, key)
    game.tick(59)

    tap(game, key)

    assert ticks_until_lock(game) == 1
    assert game.view().ticks == 119


def test_what_fails_neither_restarts_the_lock_delay_nor_spends_a_reset():
    game = start("I", *["XXXXX.XXXX"] * 8)
    tap(game, "c_")
    game.tick(40)
    tap(game, "<>cav")
    assert ticks_until_lock(game) == 20

    game = start("O")
    tap(game, "<<<<_" + "<" * 20)
    game.tick(40)
    tap(game, ">")
    assert ticks_until_lock(game) == 60


def test_moves_in_the_air_spend_no_resets():
    game = start("O")
    tap(game, "<>" * 10 + "_")
    game.tick(40)

    tap(game, "<")

    assert ticks_until_lock(game) == 60


def test_the_lock_delay_pauses_in_the_air_and_a_lower_row_gives_nothing_back():
    game = start("O", *LEDGE)
    tap(game, "_" + ALL_RESETS)
    game.tick(40)
    tap(game, ">")
    game.tick(2 * 120)

    tap(game, ">")

    assert ticks_until_lock(game) == 20


@pytest.mark.parametrize("key", "h!")
def test_a_new_piece_has_a_new_lock_delay_and_new_resets(key):
    game = start("OO")
    tap(game, "_" + ALL_RESETS)
    game.tick(40)
    tap(game, key + "_")
    assert ticks_until_lock(game.copy()) == 60
    game.tick(40)

    tap(game, "c")

    assert ticks_until_lock(game) == 60


def test_a_sideways_repeat_comes_before_the_drop_of_the_same_tick():
    game = start("O", *["..X......."] * 16, level=20)
    game.tick(6)
    game.press(Action.LEFT)

    game.tick(18)

    assert cells(game) == {(2, 2), (3, 2), (2, 3), (3, 3)}


def test_a_sideways_repeat_comes_before_the_lock_of_the_same_tick():
    game = start("O")
    tap(game, "_" + ALL_RESETS)
    game.tick(42)

    game.press(Action.LEFT)

    assert ticks_until_lock(game) == 18
    assert stack(game) == ["..OO......"] * 2


def test_a_piece_that_follows_a_timed_lock_appears_untouched():
    game = start("IT")
    game.press(Action.LEFT)
    game.press(Action.SOFT_DROP)

    ticks_until_lock(game)

    assert cells(game) == SPAWN_CELLS["T"]
