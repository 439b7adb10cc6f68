"""Tests of handling, which is a player's own timing for held buttons."""

from dataclasses import replace

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action, Game, Handling
from prism_stack.engine.events import Locked, Moved, SoftDropped
from support.boards import left, of_type, start, tap, top

DEFAULTS = {
    "repeat_delay_ms": 150,
    "repeat_interval_ms": 33,
    "repeat_cut_ms": 0,
    "soft_drop_interval_ms": 33,
    "drop_guard_ms": 0,
}


def game_with_handling(queue="OOO", *board, rules=MARATHON, level=None, **timing):
    return Game(rules, seed=1, level=level, board=board, queue=queue, handling=Handling(**timing))


def ticks_with(event_type, game, span):
    """Run `span` ticks, and return the numbers of those that had an event of this type."""
    return [tick for tick in range(1, span + 1) if of_type(event_type, game.tick())]


def test_the_defaults_and_each_rule_sets_own():
    assert Handling(**DEFAULTS) == Handling() == MARATHON.handling == CLASSIC.handling
    assert MODERN.handling == Handling(drop_guard_ms=100)
    assert POCKET.handling.repeat_delay_ms is None


@pytest.mark.parametrize(
    ("delay", "interval", "ticks"),
    [(150, 33, [18, 22, 26]), (104, 12, [12, 13, 14]), (105, 13, [13, 15, 17]), (None, 33, [])],
)
def test_repeat_times_round_to_the_nearest_tick(delay, interval, ticks):
    game = game_with_handling(repeat_delay_ms=delay, repeat_interval_ms=interval)
    game.press(Action.LEFT)

    assert ticks_with(Moved, game, 60) == ticks


def test_a_handling_gives_pocket_a_repeat():
    game = game_with_handling(rules=POCKET)
    game.press(Action.LEFT)

    assert ticks_with(Moved, game, 60) == [18, 22, 26]


def test_handling_can_change_in_mid_game_and_a_copy_keeps_its_own():
    game = start("O")
    game.tick(5)
    copy = game.copy()

    game.set_handling(Handling(repeat_delay_ms=50, repeat_interval_ms=50))

    game.press(Action.LEFT)
    copy.press(Action.LEFT)
    assert ticks_with(Moved, game, 60) == [6, 12, 18]
    assert ticks_with(Moved, copy, 60) == [18, 22, 26]


def test_an_instant_repeat_waits_for_the_delay_and_then_reaches_the_wall():
    game = game_with_handling(repeat_interval_ms=0)
    game.press(Action.LEFT)

    game.tick(17)
    assert left(game) == 3
    game.tick()
    assert left(game) == 0


def test_an_instant_repeat_takes_the_next_piece_in_one_tick_and_stops_at_the_stack():
    game = game_with_handling("OO", *["X........."] * 20, repeat_interval_ms=0)
    game.press(Action.LEFT)
    game.tick(18)

    tap(game, "!")
    game.tick()

    assert left(game) == 1


@pytest.mark.parametrize(("turns", "last_turn_resets"), [(12, True), (13, False)])
def test_an_instant_slide_uses_one_of_the_15_lock_resets(turns, last_turn_resets):
    game = game_with_handling(repeat_delay_ms=50, repeat_interval_ms=0)
    tap(game, "_" + "c" * turns)
    game.press(Action.LEFT)
    game.tick(6 + 40)
    assert left(game) == 0

    tap(game, "c")

    assert bool(of_type(Locked, game.tick(59))) != last_turn_resets


@pytest.mark.parametrize(("cut", "wait"), [(0, 4), (17, 4), (100, 12), (250, 18)])
@pytest.mark.parametrize("key", "c!h", ids=["turn", "next piece", "hold"])
def test_repeat_cut_delays_the_next_repeat_by_at_most_the_delay(key, cut, wait):
    game = game_with_handling(repeat_cut_ms=cut)
    game.press(Action.LEFT)
    game.tick(18)

    tap(game, key)

    assert ticks_with(Moved, game, 30)[:2] == [wait, wait + 4]


def test_repeat_cut_holds_back_an_instant_repeat():
    game = game_with_handling(repeat_interval_ms=0, repeat_cut_ms=50)
    game.press(Action.LEFT)
    game.tick(30)

    tap(game, "!")

    assert ticks_with(Moved, game, 30) == [6]


def test_a_refused_turn_cuts_nothing():
    game = game_with_handling(rules=POCKET, repeat_cut_ms=100)
    game.press(Action.LEFT)
    game.tick(18)

    assert tap(game, "c") == []
    assert ticks_with(Moved, game, 30) == [4, 8]


def test_a_soft_drop_keeps_its_interval():
    game = game_with_handling(soft_drop_interval_ms=50)
    game.press(Action.SOFT_DROP)

    assert ticks_with(SoftDropped, game, 20) == [6, 12, 18]


def test_an_instant_soft_drop_lands_at_the_press_pays_by_the_row_and_does_not_lock():
    game = game_with_handling(soft_drop_interval_ms=0)

    game.press(Action.SOFT_DROP)

    assert (top(game), game.view().score) == (18, 19)
    assert ticks_with(Locked, game, 60) == [60]
    game.tick()
    assert top(game) == 16


def test_an_instant_soft_drop_follows_the_piece_off_a_ledge():
    game = game_with_handling("O", *["XXXXX....."] * 5, soft_drop_interval_ms=0)
    game.press(Action.SOFT_DROP)

    tap(game, ">")
    game.tick()

    assert top(game) == 18


@pytest.mark.parametrize(("rules", "level"), [(MARATHON, 15), (POCKET, 20), (CLASSIC, 12)])
def test_a_soft_drop_is_never_slower_than_gravity(rules, level):
    dropped = game_with_handling(rules=rules, level=level, soft_drop_interval_ms=100)
    falling = dropped.copy()
    dropped.press(Action.SOFT_DROP)

    for _ in range(60):
        dropped.tick()
        falling.tick()
        assert top(dropped) >= top(falling)


@pytest.mark.parametrize(("rules", "lock"), [(MARATHON, 60), (POCKET, 64), (CLASSIC, 30)])
@pytest.mark.parametrize(("wait", "dropped"), [(5, False), (6, True)])
def test_the_drop_guard_works_under_any_rules(rules, lock, wait, dropped):
    game = game_with_handling(rules=rules, soft_drop_interval_ms=0, drop_guard_ms=50)
    tap(game, "v")
    assert ticks_with(Locked, game, lock + wait) == [lock]

    assert bool(tap(game, "!")) == dropped


def test_a_handling_can_turn_the_guard_off():
    game = game_with_handling(rules=MODERN)
    tap(game, "_")
    game.tick(60)

    tap(game, "!")

    assert game.view().pieces == 2


@pytest.mark.parametrize("value", [-1, 10**9, "33", True, float("nan")])
@pytest.mark.parametrize("name", DEFAULTS)
def test_a_bad_time_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        replace(Handling(), **{name: value})


@pytest.mark.parametrize("name", list(DEFAULTS)[1:])
def test_only_the_repeat_delay_may_be_none(name):
    with pytest.raises(ValueError, match=name):
        Handling(**{name: None})


@pytest.mark.parametrize("value", ["fast", DEFAULTS, Handling])
def test_a_game_refuses_what_is_no_handling(value):
    with pytest.raises(ValueError, match="handling"):
        Game(MARATHON, handling=value)
    with pytest.raises(ValueError, match="handling"):
        Game(MARATHON).set_handling(value)


def test_a_turn_off_the_wall_slides_back_before_a_drop_in_the_same_tick():
    game = Game(MODERN, queue="T", handling=Handling(repeat_interval_ms=0))
    game.press(Action.LEFT)
    game.tick(20)
    game.tap(Action.ROTATE_CW, Action.HARD_DROP)
    assert [row[:3] for row in game.view().rows[-3:]] == ["T..", "TT.", "T.."]
