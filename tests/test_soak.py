"""A short test that nothing grows without limit. The long form is benchmarks/soak.py."""

import gc
import weakref

import pytest

from prism_stack import Game
from prism_stack.engine.events import Locked
from prism_stack.frontends.window.shape_cache import ShapeCache
from prism_stack.scene.draw import Box, Text
from support.network import PlayerWithServer, lose_online, start_against_talc
from support.player import Player, store_with
from support.soak import lessons, matches, record, watch


def alive(*kinds):
    gc.collect()
    return sum(type(each) in kinds for each in gc.get_objects())


@pytest.mark.parametrize("play", [record, matches, lessons])
def test_games_that_were_left_are_not_kept(play):
    player = Player(store_with(reduced_motion=True))  # which stills the title's own game
    before = alive(Game)

    play(player, seconds=12)

    assert alive(Game) <= before


def test_a_room_and_its_server_keep_only_the_last_match():
    player = PlayerWithServer(store_with(reduced_motion=True))
    start_against_talc(player)
    lose_online(player)
    after_one_match = alive(Game)

    for _ in range(2):
        player.choose("Rematch")
        player.wait(3)
        lose_online(player)

    assert alive(Game) <= after_one_match


def test_a_long_game_keeps_only_its_last_few_pieces(player):
    before = alive(Game, Locked)

    watch(player, seconds=60)

    assert player.view.pieces > 90
    assert alive(Game, Locked) - before < 45


@pytest.mark.parametrize(
    "shapes",
    [
        [Text(0, 0, str(score), 12, "#FFFFFF") for score in range(3000)],
        [Box(0, 0, 1000, 700 + n, "#FFFFFF") for n in range(10)],
    ],
    ids=["many", "large"],
)
def test_the_shape_cache_evicts_old_surfaces(shapes):
    shape_cache = ShapeCache(1)
    first = weakref.ref(shape_cache.render(shapes[0]).surface)
    assert first()

    for shape in shapes:
        shape_cache.render(shape)

    assert first() is None
