"""Tests of the beam search's rewards, its shortlist and its last piece."""

import pytest

from prism_stack import MODERN, VERSUS
from prism_stack.bot.search import BeamSearch, SearchLimits, deepen, run_to_end
from prism_stack.bot.versus_search import VersusSearch
from prism_stack.bot.weights import VersusWeights, Weights
from support.boards import start

WELL = "XXXXXXXXX."


def best_value(search, limits):
    ranked = search.first_moves()
    run_to_end(deepen(search, ranked, limits))
    return ranked[0].value


def second_beam(game, shortlist, **weights):
    """Return the positions after the best first move and any second one, without hold."""
    search = BeamSearch(game.search_state(), Weights(**weights), may_hold=False)
    first = search.first_moves()[:1]
    return run_to_end(search.next_beam(first, search.queue[0], 100, shortlist))


def test_a_shortlist_keeps_the_locks_that_fit_best():
    game = start("IO", "XX..XXXX..", "XX..XXXX..", "XXXXXXXX..")
    weights = {"guess_contact": 1, "guess_gap": -9, "edge_cell": 1, "hole": -9}
    assert len(second_beam(game, None, **weights)) == 9
    (only,) = second_beam(game, 1, **weights)
    gap = game.search_state().grid.bits_of([(2, 17), (3, 17), (2, 18), (3, 18)])
    assert only.board & gap == gap


def test_a_shortlist_keeps_a_clear_however_badly_it_seems_to_fit():
    game = start("OI", *[WELL] * 5)
    (only,) = second_beam(game, 1, guess_contact=-100, quad=7, height=-1, hole=-50)
    assert only.reward == 7


def test_the_held_piece_is_played_after_the_last_preview():
    game = start("OI", *[WELL] * 5)
    values = [
        best_value(
            BeamSearch(game.search_state(), Weights(quad=1, held_i=2), previews=1),
            SearchLimits(beam_width=50, depth=depth),
        )
        for depth in (1, 2)
    ]
    assert values == [2, 1]  # first the I is kept, and then it has to be played


@pytest.mark.parametrize(("weight", "expected"), [("chained", 1), ("combo", 0 + 1)])
def test_two_quads_in_a_row_are_back_to_back_and_a_combo(weight, expected):
    game = start("II", *[WELL] * 9, rules=MODERN)
    search = BeamSearch(game.search_state(), Weights(**{weight: 1}), may_hold=False)
    assert best_value(search, SearchLimits(beam_width=50, depth=2)) == expected


@pytest.mark.parametrize(
    ("weight", "expected"), [("cancelled", 6), ("combo_attack", 4 + 1), ("delay", 4 + 1)]
)
def test_the_rows_of_two_quads_are_told_apart(weight, expected):
    game = start("II", *[WELL] * 9, rules=VERSUS)
    game.receive(6)
    search = VersusSearch(game.search_state(), VersusWeights(**{weight: 1}), may_hold=False)
    assert best_value(search, SearchLimits(beam_width=50, depth=2)) == expected


@pytest.mark.parametrize("queue", ["IO", "OI"])
def test_of_two_orders_of_the_same_locks_it_takes_the_better_lock_first(queue):
    game = start(queue, *[WELL] * 5)
    weights = Weights(quad=1000, on_the_way=1)
    search = BeamSearch(game.search_state(), weights, previews=1)
    ranked = search.first_moves()
    ranked.reverse()  # so that the order of the beam does not decide
    (best,) = run_to_end(search.next_beam(ranked, None, width=1))
    assert best.first_move.placement.kind == "I"
