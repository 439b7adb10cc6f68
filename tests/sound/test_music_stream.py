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


def test_a_new_intensity_keeps_the_place_and_adds_whole_notes():
    samples = stream((A, 1.0), (A._replace(intensity=3), 1.0), (A, 1.0), (A, 1.0), span=3 * SPAN)
    expected = Track("A", "prism").samples(0, 12 * SPAN, lambda at: 3 * (3 * SPAN <= at < 6 * SPAN))

    assert samples[FADE:] == expected[FADE:]
    assert samples != stream((A, 1.0), span=12 * SPAN)


def test_a_new_intensity_leaves_alone_what_was_computed_ahead():
    music = MusicStream()
    music.choose(A, 1.0, 0)
    ahead = music.samples(0, 3 * SPAN)

    assert not music.choose(A._replace(intensity=3), 1.0, 100)
    assert music.samples(0, 3 * SPAN) == ahead


def test_a_pause_keeps_the_place_and_the_layers():
    tense = A._replace(intensity=2)
    samples = stream((tense, 1.0), (A._replace(paused=True), 1.0), (tense, 1.0), span=6000)

    assert samples[12_000 + FADE :] == Track("A", "prism").samples(6000 + FADE, 12_000, lambda _: 2)


@pytest.mark.parametrize("span", [100, 700])
def test_no_run_of_intensities_is_sharper_than_the_layers_themselves(span):
    def sharpest(samples):
        return max(abs(a - 2 * b + c) for (a, b), (_, c) in pairwise(pairwise(samples)))

    chance = Random(span)
    changing = [(A._replace(intensity=chance.randrange(4)), 1.0) for _ in range(200)]
    steady = stream((A._replace(intensity=3), 1.0), span=200 * span)

    assert sharpest(stream(*changing, span=span)) <= sharpest(steady)
