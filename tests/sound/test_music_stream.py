"""Streaming music through pauses and changes of tune or volume, without clicks."""

from itertools import pairwise
from random import Random

import pytest

from prism_stack.app.outputs.frame import Music
from prism_stack.sound.music_stream import FADE, MusicStream
from prism_stack.sound.track import Track

A = Music("A", "prism", False, 0)
SPAN = 4000


def stream(*choices, span=SPAN):
    stream, samples = MusicStream(), []
    for music, volume in choices:
        stream.choose(music, volume, len(samples))
        samples += stream.samples(len(samples), len(samples) + span)
    return samples


def test_how_the_stream_is_cut_up_makes_no_difference():
    assert stream(*[(A, 1.0)] * 100, span=80) == stream((A, 1.0), span=8000)


@pytest.mark.parametrize("stopped", [(A._replace(paused=True), 1.0), (A, 0.0)])
def test_pause_and_mute_are_silent_and_keep_the_place(stopped):
    samples = stream((A, 1.0), stopped, (A, 1.0))

    assert not any(samples[SPAN + FADE : 2 * SPAN])
    assert samples[2 * SPAN + FADE :] == Track("A", "prism").samples(SPAN + FADE, 2 * SPAN)


@pytest.mark.parametrize("change", [{"tune": "B"}, {"look": "pocket"}, {"game_number": 1}])
def test_another_tune_look_or_game_starts_from_the_top(change):
    music = A._replace(**change)
    samples = stream((A, 1.0), (music, 1.0))

    assert samples[SPAN + FADE :] == Track(music.tune, music.look).samples(FADE, SPAN)


def test_a_volume_acts_within_a_fade_and_keeps_the_place():
    expected = [value / 4 for value in Track("A", "prism").samples(SPAN + FADE, 2 * SPAN)]

    assert stream((A, 1.0), (A, 0.25))[SPAN + FADE :] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("span", [100, 700])
def test_no_run_of_changes_clicks(span):
    chance = Random(span)
    wishes = [None, A, A, A, A._replace(paused=True), A._replace(tune="C")]
    samples = stream(
        *[(chance.choice(wishes), chance.choice([0.0, 0.5, 1.0])) for _ in range(200)], span=span
    )

    assert max(samples) > 1000
    assert max(abs(a - 2 * b + c) for (a, b), (_, c) in pairwise(pairwise(samples))) < 350
