"""The cues, judged by measuring their samples."""

import cmath
from array import array
from functools import cache, partial
from itertools import pairwise
from math import pi, sin, tau

import pytest

from prism_stack.sound.cue_sounds import CUE_SOUNDS
from prism_stack.sound.cues import CLEARS, COMBOS, Cue
from prism_stack.sound.synth import SAMPLE_RATE, render

D_MAJOR = {2, 4, 6, 7, 9, 11, 1}  # semitones above C
FREQUENT = {Cue.MOVE, Cue.SOFT_DROP, Cue.TURN, Cue.MENU_MOVE}


@cache
def wave_of(cue, look="prism"):
    steps = render(CUE_SOUNDS[look][cue])
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return [sample / 32768 for sample in array("h", done.value)]


def peak_of(cue, look="prism"):
    return max(map(abs, wave_of(cue, look)))


def energy_of(cue, look="prism"):
    return sum(value * value for value in wave_of(cue, look))


def strongest_note(wave):
    """Return the MIDI number, from C2 to C7, with the most of its frequency in the wave."""
    stride = 2
    windowed = [v * sin(pi * i / len(wave)) for i, v in enumerate(wave)][::stride]

    def strength(note):
        turn = cmath.rect(1, tau * 440 * 2 ** ((note - 69) / 12) * stride / SAMPLE_RATE)
        total = 0
        for value in windowed:
            total = total * turn + value
        return abs(total)

    return max(range(36, 97), key=strength)


@pytest.mark.parametrize("look", CUE_SOUNDS)
@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_short_audible_and_within_its_stated_peak(cue, look):
    wave = wave_of(cue, look)
    wait = next(at for at, value in enumerate(wave) if value)

    assert 0.03 < (len(wave) - wait) / SAMPLE_RATE < (2.5 if look == "classic" else 1.6)
    assert (energy_of(cue, look) / len(wave)) ** 0.5 > 10 ** (-45 / 20)
    assert 0.02 < peak_of(cue, look) <= CUE_SOUNDS[look][cue].peak


@pytest.mark.parametrize("look", CUE_SOUNDS)
@pytest.mark.parametrize("cue", Cue)
def test_a_cue_has_no_click_at_its_edges_or_within(cue, look):
    wave, peak = wave_of(cue, look), peak_of(cue, look)
    slopes = [after - before for before, after in pairwise(wave)]

    assert wave[0] == wave[-1] == 0
    assert max(map(abs, wave[:4] + wave[-4:])) < peak / 50
    if CUE_SOUNDS[look][cue] == CUE_SOUNDS["prism"][cue]:  # strings and squares are sharp by nature
        assert max(abs(after - before) for before, after in pairwise(slopes)) < peak / 2


@pytest.mark.parametrize("look", CUE_SOUNDS)
@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_in_d_major_throughout(cue, look):
    wave, span = wave_of(cue, look), SAMPLE_RATE // 5
    parts = [wave[start : start + span] for start in range(0, len(wave), span)]
    heard = [part for part in parts if max(map(abs, part)) > peak_of(cue, look) / 10]

    assert heard
    assert {strongest_note(part) % 12 for part in heard} <= D_MAJOR


def test_a_combo_starts_at_concert_a_and_rises_with_each_step():
    notes = [strongest_note(wave_of(cue)) for cue in COMBOS]

    assert notes[0] == 69
    assert all(lower < higher for lower, higher in pairwise(notes))


def test_the_hard_drop_is_a_bass_thump_heavier_than_a_lock():
    assert strongest_note(wave_of(Cue.HARD_DROP)) < 48
    assert energy_of(Cue.HARD_DROP) > 2 * energy_of(Cue.LOCK)


@pytest.mark.parametrize("look", CUE_SOUNDS)
@pytest.mark.parametrize("measure", [peak_of, energy_of])
def test_frequent_cues_are_the_quietest_and_bigger_clears_are_louder(measure, look):
    loudness = partial(measure, look=look)

    assert max(map(loudness, FREQUENT)) < min(map(loudness, set(Cue) - FREQUENT))
    assert all(loudness(small) < loudness(big) for small, big in pairwise(CLEARS))


@pytest.mark.parametrize("cue", [Cue.RECORD, Cue.MEDAL])
def test_a_record_in_classic_waits_for_the_end_of_the_game_over_melody(cue):
    melody = wave_of(Cue.GAME_OVER, "classic")
    announced = SAMPLE_RATE * 7 // 10

    assert len(melody) > 2 * SAMPLE_RATE
    assert not any(wave_of(cue, "classic")[: len(melody) - announced])


def test_a_pocket_cue_is_a_square_wave():
    wave = wave_of(Cue.COMBO_1, "pocket")[-2500:-600]
    peak = max(wave)

    # A sine spends two thirds of its time above half of its peak.
    assert sum(abs(value) > peak / 2 for value in wave) > 0.85 * len(wave)
