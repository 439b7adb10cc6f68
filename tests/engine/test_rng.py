"""Tests of the random number generator, and of the pieces that a seed deals."""

import pytest

from prism_stack import MARATHON, Game
from prism_stack.engine.rng import next_random
from support.boards import tap


def first_pieces(count, **arguments):
    """Return the first pieces of a game. They are spread over the board so that it lasts."""
    game = Game(MARATHON, **arguments)
    kinds = ""
    while len(kinds) < count - 5:
        kinds += game.view().piece.kind
        tap(game, ("<<<<!", "!", ">>>>!")[len(kinds) % 3])
        game.tick(18)  # Waits out any clear.
    return (kinds + game.view().piece.kind + "".join(game.view().next))[:count]


@pytest.mark.parametrize(
    ("state", "published"),
    [
        (0, [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]),
        (
            1234567,
            [
                6457827717110365317,
                3203168211198807973,
                9817491932198370423,
                4593380528125082431,
                16408922859458223821,
            ],
        ),
    ],
)
def test_the_generator_gives_the_published_values_of_splitmix64(state, published):
    for expected in published:
        value, state = next_random(state)
        assert value == expected


@pytest.mark.parametrize(
    ("seed", "bags"),
    [
        (424242, "ISLTOZJ ZLISOTJ JSZILOT ZTLIOSJ"),
        (0, "OJZSITL ITJSLZO"),
        (2**64 - 1, "ISTZOJL TJZISOL"),
    ],
)
def test_a_seed_deals_the_same_pieces_in_every_release(seed, bags):
    """This is a promise to players: if it fails, fix the engine and keep these letters."""
    promised = bags.replace(" ", "")

    assert first_pieces(len(promised), seed=seed) == promised


@pytest.mark.parametrize("seed", range(10))
def test_each_bag_holds_all_seven_pieces(seed):
    kinds = first_pieces(21, seed=seed)

    assert [sorted(kinds[first : first + 7]) for first in (0, 7, 14)] == [list("IJLOSTZ")] * 3


def test_a_given_queue_comes_before_the_first_bag():
    assert first_pieces(10, seed=424242, queue="OOT") == "OOTISLTOZJ"


def test_the_next_five_are_shown():
    assert list(Game(MARATHON, seed=424242).view().next) == list("SLTOZ")


def test_games_without_a_seed_differ():
    assert len({first_pieces(14) for _ in range(3)}) > 1
