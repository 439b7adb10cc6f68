"""Tests of spawning, moving, the ghost and hold."""

import pytest

from prism_stack import Action
from prism_stack.engine.events import Held, Moved, SoftDropped, Turned
from support.boards import SPAWN_CELLS, cells, left, shifted, stack, start, tap, top


@pytest.mark.parametrize("kind", SPAWN_CELLS)
def test_a_piece_appears_in_its_spawn_cells(kind):
    piece = start(kind).view().piece

    assert (piece.kind, piece.orientation, set(piece.cells)) == (kind, 0, SPAWN_CELLS[kind])


@pytest.mark.parametrize(("key", "column"), [("<", 0), (">", 7)])
def test_a_wall_stops_the_piece(key, column):
    game = start("T")

    tap(game, key * 9)

    assert left(game) == column


def test_the_stack_stops_the_piece():
    game = start("O", "..X.......")

    tap(game, "_<<<")

    assert left(game) == 3


@pytest.mark.parametrize("key", "ca")
def test_turning_o_succeeds_and_moves_no_cell(key):
    game = start("O")

    assert [type(event) for event in tap(game, key)] == [Turned]
    assert cells(game) == SPAWN_CELLS["O"]


def test_the_half_turn_does_nothing():
    game = start("T")
    before = game.view()

    assert not game.tap(Action.ROTATE_180)
    assert game.view() == before


def test_actions_are_reported_in_order():
    assert tap(start("T"), "<>cvh") == [Moved(-1), Moved(1), Turned(1), SoftDropped(1), Held("T")]


def test_the_ghost_rests_on_the_first_thing_below():
    game = start(
        "T",
        "...X......",
        "..........",
        "..........",
    )
    assert set(game.view().ghost) == shifted(SPAWN_CELLS["T"], 0, 16)

    tap(game, ">")

    assert set(game.view().ghost) == shifted(SPAWN_CELLS["T"], 1, 19)


def test_hard_drop_locks_at_the_ghost_and_scores_two_a_row():
    game = start("TO", "...X......")

    tap(game, "!")

    assert stack(game) == [
        "....T.....",
        "...TTT....",
        "...X......",
    ]
    assert (game.view().score, game.view().pieces) == (36, 1)
    assert cells(game) == SPAWN_CELLS["O"]


def test_hold_with_an_empty_slot_takes_the_next_piece():
    game = start("TOISZJL")
    assert game.view().hold is None

    tap(game, "h")

    view = game.view()
    assert (view.hold, view.piece.kind, list(view.next)) == ("T", "O", list("ISZJL"))


def test_hold_swaps_and_leaves_the_queue_alone():
    game = start("TOISZJLT")

    tap(game, "h!h")

    view = game.view()
    assert (view.hold, view.piece.kind, list(view.next)) == ("I", "T", list("SZJLT"))


def test_hold_works_once_until_a_piece_locks():
    game = start("TOI")
    tap(game, "h<")
    before = game.view()

    assert tap(game, "h") == []
    assert game.view() == before


def test_a_piece_comes_back_from_hold_unturned_at_the_top():
    game = start("TOI")

    tap(game, "c<<vvvh!h")

    assert (cells(game), game.view().piece.orientation) == (SPAWN_CELLS["T"], 0)


def test_hold_starts_gravity_afresh():
    game = start("TI")
    game.tick(100)
    tap(game, "h")

    game.tick(119)
    assert top(game) == 0
    game.tick()
    assert top(game) == 1
