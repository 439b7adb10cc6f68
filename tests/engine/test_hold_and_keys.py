"""Tests of starting with a held piece, of placements through hold, and of `keys_for`."""

import pickle
from itertools import product

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action, Game, Placement
from prism_stack.engine.events import Held
from support.boards import CAVE, IN_THE_CAVE, locked_by, start

LEFT, RIGHT, DOWN, DROP = Action.LEFT, Action.RIGHT, Action.SOFT_DROP, Action.HARD_DROP


def test_a_game_can_start_with_a_held_piece():
    game = Game(MARATHON, queue="TO", hold=" i ")
    game.tap(Action.HOLD)
    view = game.view()
    assert (view.piece.kind, view.hold, view.next[0]) == ("I", "T", "O")


@pytest.mark.parametrize(
    ("rules", "hold"), [*((MARATHON, bad) for bad in ("", "X", "IO", 3)), (CLASSIC, "T")]
)
def test_a_bad_hold_is_refused(rules, hold):
    with pytest.raises(ValueError, match="hold"):
        Game(rules, hold=hold)


@pytest.mark.parametrize(
    ("queue", "hold", "counts"),
    [("TI", None, {"T": 34, "I": 17}), ("TI", "O", {"T": 34, "O": 9}), ("TT", None, {"T": 34})],
)
def test_hold_adds_the_placements_of_the_piece_that_it_brings_in(queue, hold, counts):
    kinds = [each.kind for each in Game(MARATHON, queue=queue, hold=hold).placements(hold=True)]
    assert {kind: kinds.count(kind) for kind in kinds} == counts


def test_hold_adds_nothing_once_it_is_used_or_where_its_piece_has_no_room():
    used = start("TIO")
    used.tap(Action.HOLD)
    blocked = Game(MARATHON, queue="O", hold="I", board=["...X......"] * 20)
    for game in (used, blocked, Game(CLASSIC)):
        assert game.placements(hold=True) == game.placements() != ()


@pytest.mark.parametrize("rules", [MODERN, POCKET])
def test_play_and_keys_hold_only_for_the_other_piece(rules):
    game = start("TIO", rules=rules)
    for placement in game.placements(hold=True):
        played, pressed = game.copy(), game.copy()
        holds = placement.kind == "I"
        assert (Held("T") in played.play(placement)) == holds
        assert locked_by(pressed, game.keys_for(placement)) == placement
        for after in (played.view(), pressed.view()):
            assert (after.hold, after.piece.kind) == (("T", "O") if holds else (None, "I"))


def test_a_twin_in_hold_reaches_what_the_active_piece_has_fallen_past():
    game = Game(MARATHON, board=CAVE, queue="O", hold="O")
    game.tap(*[DOWN] * 19)
    assert IN_THE_CAVE not in game.placements()
    assert IN_THE_CAVE in game.placements(hold=True)
    assert game.keys_for(IN_THE_CAVE)[0] == Action.HOLD
    assert game.play(IN_THE_CAVE)[0] == Held("O")


def test_an_illegal_placement_of_the_held_piece_does_not_hold():
    game = start("TI")
    before, in_the_air = game.view(), Placement("I", ((0, 5), (1, 5), (2, 5), (3, 5)))
    for method in (game.play, game.keys_for):
        with pytest.raises(ValueError, match="not legal"):
            method(in_the_air)
    assert game.view() == before


def test_keys_stop_in_mid_air_to_tuck():
    assert start("O", *CAVE).keys_for(IN_THE_CAVE) == (*[DOWN] * 16, LEFT, LEFT, DROP)


def test_in_classic_a_hard_drop_is_the_quick_way_under_a_roof():
    game = start("O", "XXXX......", "..........", "..........", rules=CLASSIC)
    under = Placement("O", ((3, 18), (4, 18), (3, 19), (4, 19)))
    assert game.keys_for(under) == (DROP, LEFT)


@pytest.mark.parametrize("kind", "TIS")
def test_no_shorter_keys_make_the_same_lock(kind):
    game = start(kind, *["XX.....XXX"] * 18, rules=MODERN)
    steering = [action for action in Action if action not in (DROP, Action.HOLD)]
    fewest = {}
    for length in range(4):
        for keys in product(steering, repeat=length):
            fewest.setdefault(locked_by(game.copy(), (*keys, DROP)), length + 1)
    assert len(fewest) > 8
    assert {placement: len(game.keys_for(placement)) for placement in fewest} == fewest


def test_a_pickled_game_plays_on_and_shares_its_tables():
    game = start("TIO", *CAVE)
    twin = pickle.loads(pickle.dumps(game))
    assert twin.search_state().grid is game.search_state().grid
    for each in (game, twin):
        each.tap(*[DROP] * 2)
    assert twin.view() == game.view()
