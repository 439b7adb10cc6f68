"""What holds in every game, tried on seeded random play."""

from random import Random

import pytest

from prism_stack import MARATHON, Action, Game
from support.boards import filled, shifted

# A wide shaft, so that random play clears rows too.
BOARD = ["XXXX..XXXX"] * 6 + ["XXX....XXX"] * 4
SEEDS = range(20)


def new_game(seed):
    return Game(MARATHON, seed=seed, level=1 + seed, board=BOARD, queue="I")


def script(seed):
    """Steps of (method, argument), starting with a clear."""
    chance = Random(seed)
    steps = [(Game.tap, Action.HARD_DROP)]
    for _ in range(250):
        method = chance.choice([Game.press, Game.release, Game.release, Game.tap, Game.tick])
        argument = chance.randrange(40) if method is Game.tick else chance.choice(list(Action))
        steps.append((method, argument))
    return steps


def outcome(game, steps):
    return [(list(method(game, argument)), game.view()) for method, argument in steps]


@pytest.mark.parametrize("seed", SEEDS)
def test_cells_are_conserved(seed):
    game = new_game(seed)
    at_first = len(filled(game.view()))

    for _, view in outcome(game, script(seed)):
        waiting = sum("." not in row for row in view.hidden_rows + view.rows)
        assert len(filled(view)) == at_first + 4 * view.pieces - 10 * (view.lines - waiting)


@pytest.mark.parametrize("seed", SEEDS)
def test_piece_and_ghost_are_in_free_cells_and_the_ghost_is_grounded(seed):
    inside = {(x, y) for x in range(10) for y in range(-4, 20)}

    for _, view in outcome(new_game(seed), script(seed)):
        assert (view.piece is not None) == (view.phase == "falling")
        if view.piece:
            free = inside - filled(view)
            assert len(set(view.piece.cells) & free) == len(set(view.ghost) & free) == 4
            assert not shifted(view.ghost, 0, 1) <= free


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_inputs_give_the_same_game(seed):
    assert outcome(new_game(seed), script(seed)) == outcome(new_game(seed), script(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_copy_has_the_same_future(seed):
    game, steps, moment = new_game(seed), script(seed), 1 + 3 * seed
    outcome(game, steps[:moment])

    copy = game.copy()

    assert outcome(copy, steps[moment:]) == outcome(game, steps[moment:])


@pytest.mark.parametrize("seed", SEEDS)
def test_many_ticks_at_once_equal_single_ticks(seed):
    def one_by_one(game, count):
        return [event for _ in range(count) for event in game.tick()]

    steps = script(seed)
    slowly = [(one_by_one if method is Game.tick else method, each) for method, each in steps]

    assert outcome(new_game(seed), slowly) == outcome(new_game(seed), steps)
