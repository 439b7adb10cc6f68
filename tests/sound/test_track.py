"""The tunes, judged by measuring their samples against the notes written."""

import cmath
from functools import cache
from itertools import pairwise, product
from math import pi, sin, tau

import pytest

from prism_stack.sound.headroom import CUE_CEILING
from prism_stack.sound.notation import Tune
from prism_stack.sound.synth import SAMPLE_RATE
from prism_stack.sound.track import Track
from prism_stack.sound.tunes import TUNES
from prism_stack.sound.voices import INSTRUMENTS
from prism_stack.storage.settings import TUNE_NAMES

every_track = pytest.mark.parametrize(("name", "look"), list(product(TUNES, INSTRUMENTS)))


@cache
def lap_of(name, look, intensity=0):
    track = Track(name, look)
    return track.samples(0, track.length + SAMPLE_RATE, lambda _: intensity)


def midi(pitch):
    return "C.D.EF.G.A.B".index(pitch[0]) + ("#" in pitch) + 12 * (int(pitch[-1]) + 1)


def strengths(wave, notes):
    windowed = [value * sin(pi * i / len(wave)) for i, value in enumerate(wave)][::3]
    for note in notes:
        turn = cmath.rect(1, tau * 440 * 2 ** ((note - 69) / 12) * 3 / SAMPLE_RATE)
        total = 0
        for value in windowed:
            total = total * turn + value
        yield abs(total) / len(windowed)


def test_a_note_is_an_eighth_unless_told_and_a_dash_rests():
    notes = Tune(100, 4, "\nD5 F#5:1 -:1 | B2:4\n\n- A4 | G2:4\n").notes()

    assert list(notes) == [
        (0, 2, 0, "D5"),
        (2, 1, 0, "F#5"),
        (0, 4, 1, "B2"),
        (6, 2, 0, "A4"),
        (4, 4, 1, "G2"),
    ]


@pytest.mark.parametrize("name", TUNES)
def test_every_part_fills_every_bar(name):
    tune = TUNES[name]
    parts = [part.split() for bar in tune.bars for part in bar.split("|")]

    assert len(tune.bars) >= 32
    for words in parts:
        assert sum(int(f"{word}:2".split(":")[1]) for word in words) == tune.bar_sixteenths, words


def test_the_tunes_on_offer_are_those_that_are_written():
    assert sorted(TUNE_NAMES) == sorted(TUNES)


def test_the_menuet_repeats_both_halves():
    bars = [" ".join(bar.split()) for bar in TUNES["B"].bars]

    assert len(bars) == 2 * 16 + 2 * 20
    assert bars[0] == bars[16] == "D5 F#5 B5 F#5 C#5 F#5 | B3:4 B2:4 A#3:4"
    assert bars[51] == bars[71] == "B4:12 | B3:4 F#3:4 B2:4"


@every_track
def test_melody_and_bass_sound_their_written_pitches_from_start_to_end(name, look):
    wave, tune = lap_of(name, look), TUNES[name]
    sixteenth = tune.sixteenth_ms * SAMPLE_RATE // 1000
    for note in tune.notes():
        start, stop = note.start * sixteenth, (note.start + note.length) * sixteenth
        pitch = midi(note.pitch)
        if note.part < 2:
            flat, true, sharp = strengths(wave[start:stop], (pitch - 1, pitch, pitch + 1))
            assert true > max(flat, sharp), note
        if note.part == 0:
            assert min(strengths(wave[stop - sixteenth : stop], [pitch])) > 40, note


@pytest.mark.parametrize("look", INSTRUMENTS)
def test_a_note_begins_and_ends_when_written(look):
    wave, sixteenth = lap_of("A", look), 116 * SAMPLE_RATE // 1000
    # The second bar opens with a B5 that is six sixteenths long.
    heard = [
        min(strengths(wave[at * sixteenth : (at + 1) * sixteenth], [83])) for at in range(15, 24)
    ]

    assert [level > max(heard) / 7 for level in heard[:7]] == [False] + [True] * 6
    assert heard[-1] < max(heard) / 7


@every_track
@pytest.mark.parametrize("intensity", [0, 3])  # layers take turns, so 1 and 2 are parts of these
def test_a_tune_is_audible_and_leaves_the_cues_their_share(name, look, intensity):
    assert 0.1 < max(map(abs, lap_of(name, look, intensity))) / 32768 < 0.98 - CUE_CEILING


@every_track
def test_the_loop_has_no_gap_and_no_click(name, look):
    wave = lap_of(name, look)
    seam = len(wave) - SAMPLE_RATE
    steepest = max(abs(b - a) for a, b in pairwise(wave[:SAMPLE_RATE]))

    assert wave[seam + 3000 :] == wave[3000:SAMPLE_RATE]
    assert abs(wave[seam] - wave[seam - 1]) < steepest / 2


def test_a_tail_rings_on_into_the_next_lap():
    wave = lap_of("B", "prism")

    assert wave[-SAMPLE_RATE:][:1000] != wave[:1000]


@every_track
def test_each_intensity_adds_an_audible_layer_where_no_other_layer_sounds(name, look):
    track = Track(name, look)
    waves = [track.samples(0, 2 * SAMPLE_RATE, lambda _, n=n: n) for n in range(4)]
    layers = [[b - a for a, b in zip(*pair, strict=True)] for pair in pairwise(waves)]

    assert all(max(layer) > 0.01 * 32768 for layer in layers)
    assert all(sum(map(bool, together)) <= 1 for together in zip(*layers, strict=True))
