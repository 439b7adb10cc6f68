"""Tests of how elapsed time becomes game ticks, at any frame rate."""

from random import Random

import pytest

from prism_stack.app.inputs.events import System
from support.player import Player

KEYS = ("left", "right", "down", "space", "x", "z", "c")


def play(seed, frame_us):
    """Give the same keys at the same moments, with frames of this length in between."""
    rng = Random(seed)
    player = Player(mode="marathon", seed=seed, level=1 + 3 * seed)
    views = []
    for _ in range(50):
        player.wait(rng.randrange(200_000) / 1_000_000, frame_us)
        rng.choice([player.press, player.release, player.tap])(rng.choice(KEYS))
        views.append(player.view)
    return views


@pytest.mark.parametrize("seed", range(6))
def test_frame_rate_does_not_change_the_game(seed):
    slow, *others = (play(seed, 1_000_000 // rate) for rate in (5, 30, 60, 144))
    assert slow[-1].pieces > 0
    assert others == [slow] * 3


@pytest.mark.parametrize("rate", [7, 60, 144, 1000])
def test_a_second_is_120_ticks(playing, rate):
    playing.wait(1, 1_000_000 // rate)
    assert playing.view.ticks == 120


@pytest.mark.parametrize(
    ("gap_us", "screen", "ticks"),
    [(250_000, "play", 30), (250_001, "Paused", 0), (3_600_000_000, "Paused", 0)],
)
def test_a_stall_of_over_a_quarter_second_pauses_and_is_not_caught_up(
    playing, gap_us, screen, ticks
):
    playing.step(gap_us)
    assert (playing.screen, playing.view.ticks) == (screen, ticks)


def test_time_spent_repainting_is_neither_play_nor_a_stall(playing):
    playing.step(2_000_000, System.CLOCK_STOPPED)
    playing.wait(0.1)
    assert (playing.screen, playing.view.ticks) == ("play", 12)


@pytest.mark.parametrize("stop", [Player.lose, lambda player: player.tap("escape")])
def test_game_over_and_pause_become_still(playing, stop):
    playing.tap("space")
    stop(playing)
    playing.wait(5)
    still = playing.display
    playing.wait(1)
    assert playing.display == still
