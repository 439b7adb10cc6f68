"""Tests of the perfect-clear solver, against a published figure and against a plain search."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from prism_stack import (
    CLASSIC,
    MARATHON,
    MODERN,
    POCKET,
    VERSUS,
    Action,
    Game,
    Sprint,
    perfect_clears,
)
from prism_stack.bot import perfect_clear
from prism_stack.bot.perfect_clear import perfect_clears_in_slices
from prism_stack.engine.events import Cleared
from support.plain_solver import PUBLISHED_SUCCESSES, plain_search, published_games

TWO_SQUARES = ["XXXXXX...."] * 2
SEVEN_PIECES_TO_GO = ["LLL.......", "LOO.......", "JOO.......", "JJJ......."]


def orders(game, rows=4):
    return {"".join(placement.kind for placement in way) for way in perfect_clears(game, rows)}


def random_position(rules, rng):
    """Return a game with room for up to three pieces, its rows to clear, and that many pieces."""
    width, rows = rules.well.width, rng.randint(1, 4)
    pieces = rng.choice([count for count in (1, 2, 3) if rows <= 4 * count < width * rows])
    gaps = {(rng.randrange(width), 0)}
    while len(gaps) < 4 * pieces:
        x, y = rng.choice(sorted(gaps))
        dx, dy = rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        if 0 <= x + dx < width and 0 <= y + dy < rows:
            gaps.add((x + dx, y + dy))
    board = ["".join("." if (x, y) in gaps else "X" for x in range(width)) for y in range(rows)]
    hold = rng.choice([None, *"IJLT"]) if rules.has_hold else None
    game = Game(
        rules, seed=1, board=board, queue="".join(rng.choices("IOTSZJLJLT", k=6)), hold=hold
    )
    game.tap(*rng.choices([Action.HOLD, Action.LEFT, Action.ROTATE_CW], k=rng.randrange(3)))
    return game, rows, min(pieces, 1 + rules.previews)


def test_514_of_the_840_orders_succeed_as_solution_finder_says():
    games = published_games()
    assert (len(games), PUBLISHED_SUCCESSES) == (840, 514)
    assert sum(next(perfect_clears(game), None) is not None for game in games) == 514


@pytest.mark.parametrize(
    "rules",
    [MARATHON, MODERN, VERSUS, POCKET, CLASSIC, CLASSIC.resized(5, 4)],
    ids=lambda rules: f"{rules.id}-{rules.well.width}",
)
def test_a_plain_search_finds_the_same_ways_in_random_positions(rules):
    rng, solvable = Random(rules.id), 0
    for _ in range(400):
        game, rows, pieces = random_position(rules, rng)
        expected = Counter(plain_search(game, rows, pieces))
        assert Counter(perfect_clears(game, rows)) == expected, f"\n{game}"
        solvable += bool(expected)
    assert solvable >= 5


def test_under_instant_gravity_a_piece_cannot_cross_a_trench():
    board = ["..XX..XXXX"] * 4
    instant = replace(POCKET, gravity=POCKET.gravity[-1:])
    assert orders(Game(POCKET, board=board, queue="OOOOOO")) == {"OOOO"}
    game = Game(instant, board=board, queue="OOOOOO")
    ways = set(perfect_clears(game))
    assert ways == set(plain_search(game, 4, 4))
    assert {way[0].cells[0] for way in ways} == {(4, 18)}


def test_ways_of_every_height_are_found_and_the_shorter_come_first():
    game = Game(CLASSIC.resized(4, 8), queue="II")
    assert [len(way) for way in perfect_clears(game)] == [1]  # the first I empties the board
    game = Game(MODERN, board=["XXXXXX...."], queue="IOJLJL")
    lengths = [len(way) for way in perfect_clears(game, 3)]
    assert set(lengths) == {1, 6}
    assert lengths == sorted(lengths)
    assert orders(game, 2) == {"I"}


def test_the_held_piece_can_come_last_in_a_way_of_seven():
    game = Game(MARATHON, seed=1, board=SEVEN_PIECES_TO_GO, queue="OOOOOO", hold="I")
    assert orders(game) >= {"OOOOOOI", "IOOOOOO"}


def test_a_piece_beyond_the_previews_is_not_used():
    assert orders(Game(CLASSIC, board=TWO_SQUARES, queue="OO")) == {"OO"}
    assert orders(Game(CLASSIC, board=["XXXX......"] * 2, queue="OOO")) == set()


def test_hold_is_not_used_twice_for_one_piece():
    game = Game(MARATHON, board=["XXXXXX...."], queue="ISSSSSS")
    assert orders(game, 1) == {"I"}
    game.tap(Action.HOLD)
    assert orders(game, 1) == set()


def test_each_way_ends_in_a_perfect_clear_and_the_game_is_unchanged():
    game = Game(MARATHON, seed=2, board=["LLL.....SS", "LOO....SST", "JOO...ZZTT", "JJJ....ZZT"])
    before, ways = game.view(), list(perfect_clears(game))
    assert ways
    assert game.view() == before
    for way in ways:
        trial = game.copy()
        events = [event for placement in way for event in trial.play(placement)]
        assert [event for event in events if isinstance(event, Cleared)][-1].perfect


def test_the_search_is_of_the_position_at_the_call():
    game = Game(MARATHON, board=TWO_SQUARES, queue="OOSSSS")
    ways = perfect_clears(game, 2)
    game.tap(Action.HARD_DROP)
    assert len(list(ways)) == 2


def test_a_way_that_the_game_would_cut_short_is_left_out():
    assert orders(Game(MODERN, board=TWO_SQUARES, queue="IISSSS"), 2) == {"II"}
    assert orders(Game(MODERN, board=TWO_SQUARES, queue="IISSSS", goal=Sprint(1)), 2) == set()


def test_garbage_that_would_rise_spoils_a_way():
    game = Game(VERSUS, seed=1, board=TWO_SQUARES, queue="OOSSSS")
    game.receive(1)
    assert orders(game, 2) == {"OO"}
    game.tick(60)
    assert orders(game, 2) == set()


def test_there_is_no_way_during_a_clear_or_above_the_rows():
    game = Game(MARATHON, board=["XXX....XXX"] * 2, queue="IISSSS")
    assert (orders(game, 1), orders(game, 2)) == (set(), {"II"})
    game.tap(Action.HARD_DROP)
    assert orders(game) == set()


def test_a_long_search_pauses_often_and_is_not_run_ahead(monkeypatch):
    calls, real = [], perfect_clear.resting_places
    monkeypatch.setattr(
        perfect_clear, "resting_places", lambda *arguments: calls.append(1) or real(*arguments)
    )
    game = Game(MARATHON, seed=1, board=SEVEN_PIECES_TO_GO, hold="I")
    slices = perfect_clears_in_slices(game)
    assert not calls
    totals = [len(calls) for _ in islice(slices, 20)]
    assert len(totals) == 20
    assert all(0 < total <= 32 * number for number, total in enumerate(totals, 1))


@pytest.mark.parametrize("rows", [0, 21, 4.0, "4", None, True])
def test_bad_rows_are_refused_at_the_call(rows):
    with pytest.raises(ValueError, match="rows must be a whole number from 1 to 20"):
        perfect_clears(Game(MARATHON), rows)


def test_what_is_not_a_game_is_refused_at_the_call():
    with pytest.raises(ValueError, match="game must be a Game"):
        perfect_clears(MARATHON)
