"""The limit on the loudness of cues that play together."""

import pytest

from prism_stack.sound.cue_sounds import CUE_SOUNDS
from prism_stack.sound.cues import Cue
from prism_stack.sound.headroom import gain_for


def gains_of(cues):
    gains, peaks = [], []
    for cue in cues:
        gains.append(gain_for(CUE_SOUNDS["prism"][cue].peak, peaks))
        peaks.append(gains[-1] * CUE_SOUNDS["prism"][cue].peak)
    return gains, sum(peaks)


@pytest.mark.parametrize("cue", Cue)
def test_no_pile_up_takes_the_share_of_music(cue):
    gains, total = gains_of([cue] * 40 + list(Cue))

    assert total + 0.3 < 1
    assert all(0 <= gain <= 1 for gain in gains)


def test_the_biggest_moment_of_a_game_is_not_turned_down():
    gains, _ = gains_of([Cue.LEVEL_UP, Cue.QUAD, Cue.COMBO_3, Cue.HARD_DROP, Cue.MOVE])

    assert gains == [1] * 5


@pytest.mark.parametrize(
    "cues",
    [
        (Cue.PERFECT_CLEAR, Cue.LEVEL_UP, Cue.QUAD, Cue.COMBO_1),
        (Cue.LEVEL_UP, Cue.RECORD, Cue.MEDAL),
    ],
)
def test_a_reward_is_not_turned_down(cues):
    gains, _ = gains_of(cues)

    assert gains == [1] * len(cues)
