"""Tests of how the rules of Sprint, Ultra and Dig differ from Marathon's."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action, Game
from prism_stack.engine.events import Levelled, Locked, Turned
from support.boards import SPAWN_CELLS, cells, of_type, stack, start, tap, top

SHAFT = "XXXXX.XXXX"


def locked_by_timer(rules):
    game = start("OTI", rules=rules)
    tap(game, "_")
    assert of_type(Locked, game.tick(60))
    return game


def test_the_id_and_the_deal():
    view = Game(MODERN, seed=424242).view()

    assert MODERN.id == "modern/1"
    assert view.piece.kind + "".join(view.next) == "ISLTOZ"


def test_a_half_turn_is_one_turn():
    game = start("T", rules=MODERN)

    assert game.tap(Action.ROTATE_180) == (Turned(2),)
    assert cells(game) == {(3, 0), (4, 0), (5, 0), (4, 1)}


def test_a_half_turn_leaves_the_o_where_it_is():
    game = start("O", rules=MODERN)

    game.tap(Action.ROTATE_180)

    assert cells(game) == SPAWN_CELLS["O"]


@pytest.mark.parametrize("rules", [MARATHON, CLASSIC, POCKET], ids=lambda rules: rules.id)
def test_other_rules_have_no_half_turn(rules):
    assert start("T", rules=rules).tap(Action.ROTATE_180) == ()


def test_the_level_stays_at_1():
    game = start("IIIIO", *[SHAFT] * 16, rules=MODERN)

    events = tap(game, "c!" * 4)

    assert (game.view().lines, game.view().level, of_type(Levelled, events)) == (16, 1, [])
    game.tick(119)
    assert top(game) == -1
    game.tick()
    assert top(game) == 0


def test_no_other_start_level_is_on_offer():
    with pytest.raises(ValueError, match="level"):
        Game(MODERN, level=2)


def test_full_rows_go_at_the_lock():
    game = start("IT", SHAFT, rules=MODERN)

    tap(game, "c!")

    assert stack(game) == [".....I...."] * 3
    assert cells(game) == SPAWN_CELLS["T"]


@pytest.mark.parametrize(("wait", "pieces"), [(0, 1), (11, 1), (12, 2)])
def test_a_hard_drop_is_ignored_for_12_ticks_after_a_lock_by_timer(wait, pieces):
    game = locked_by_timer(MODERN)
    game.tick(wait)

    tap(game, "!")

    assert game.view().pieces == pieces


def test_an_ignored_hard_drop_does_not_fire_later():
    game = locked_by_timer(MODERN)

    assert game.press(Action.HARD_DROP) == ()
    assert game.tick(30) == ()


def test_the_guard_lets_other_buttons_through():
    game = locked_by_timer(MODERN)

    assert len(tap(game, "<cvh")) == 4


def test_a_hard_drop_raises_no_guard():
    game = start("OOO", rules=MODERN)

    tap(game, "!!!")

    assert game.view().pieces == 3


def test_marathon_has_no_guard():
    assert of_type(Locked, tap(locked_by_timer(MARATHON), "!"))
