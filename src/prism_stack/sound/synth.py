"""Struck notes as 16-bit mono samples, computed in small steps so that no frame waits."""

from array import array
from cmath import exp
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, repeat
from math import pi, sin, tau
from operator import add, mul

SAMPLE_RATE = 44_100
FULL_SCALE = 32_767

_STEP_SAMPLES = 384
_RELEASE_SHARE = 0.35  # of a note's length
_BEND_SAMPLES = SAMPLE_RATE * 0.007
_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


@dataclass(frozen=True, slots=True)
class Partial:
    """A sine at `ratio` times the pitch, which falls to 1/e `damping` times in a note."""

    ratio: float
    strength: float
    damping: float


@dataclass(frozen=True, slots=True)
class Voice:
    """An instrument. With a `bend` of 1 a note starts at twice its pitch and swoops to it."""

    partials: tuple[Partial, ...]
    attack_ms: int
    bend: float = 0.0


@dataclass(frozen=True, slots=True)
class Note:
    """One strike, at a pitch such as "D5" or "F#4"."""

    voice: Voice
    pitch: str
    length_ms: int
    start_ms: int = 0
    strength: float = 1.0


@dataclass(frozen=True, slots=True)
class Phrase:
    """Notes whose loudest sample together is `peak`, as a share of full scale."""

    peak: float
    notes: tuple[Note, ...]


def render(phrase: Phrase) -> Generator[None, None, bytes]:
    """Return the samples in this machine's byte order, yielding after each small step."""
    count = max(_samples_in(note.start_ms) + _samples_in(note.length_ms) for note in phrase.notes)
    mix = [0.0] * count
    for note in phrase.notes:
        start = _samples_in(note.start_ms)
        for step in _steps(_samples_in(note.length_ms)):
            place = slice(start + step.start, start + step.stop)
            mix[place] = map(add, mix[place], _wave(note, step))
            yield

    loudest = 0.0
    for step in _steps(count):
        loudest = max(loudest, *map(abs, mix[step.start : step.stop]))
        yield

    scale = phrase.peak * FULL_SCALE / loudest
    samples = array("h")
    for step in _steps(count):
        samples.extend([int(value * scale) for value in mix[step.start : step.stop]])
        yield
    return samples.tobytes()


def _wave(note: Note, step: range) -> list[float]:
    """Return part of a note, which swells from silence and returns to it so as not to click."""
    points: Iterable[complex] = repeat(0j, len(step))
    for partial in note.voice.partials:
        points = map(add, points, _spiral(note, partial, step))
    wave = [point.imag for point in points]

    length = _samples_in(note.length_ms)
    attack = _samples_in(note.voice.attack_ms)
    release = int(length * _RELEASE_SHARE)
    for index in range(step.start, min(step.stop, attack)):
        wave[index - step.start] *= sin(index / attack * pi / 2) ** 2
    for index in range(max(step.start, length - release), step.stop):
        wave[index - step.start] *= sin((length - index) / release * pi / 2) ** 2
    return wave


def _spiral(note: Note, partial: Partial, step: range) -> Iterable[complex]:
    """Return points that circle inward, so that their heights trace a dying sine."""
    strength = note.strength * partial.strength
    turn = 1j * tau * _hertz(note.pitch) * partial.ratio / SAMPLE_RATE
    rate = turn - partial.damping / _samples_in(note.length_ms)
    if note.voice.bend:
        swoop = turn * note.voice.bend * _BEND_SAMPLES
        return [strength * exp(rate * i + swoop * (1 - exp(-i / _BEND_SAMPLES))) for i in step]
    # At a steady pitch each point is the last times a constant, which needs no Python loop.
    first = strength * exp(rate * step.start)
    return accumulate(repeat(exp(rate), len(step) - 1), mul, initial=first)


def _hertz(pitch: str) -> float:
    semitones = _SEMITONES_FROM_A[pitch[0]] + pitch.count("#") + 12 * (int(pitch[-1]) - 4)
    return 440 * 2 ** (semitones / 12)


def _samples_in(duration_ms: int) -> int:
    return duration_ms * SAMPLE_RATE // 1000


def _steps(count: int) -> Iterator[range]:
    for start in range(0, count, _STEP_SAMPLES):
        yield range(start, min(start + _STEP_SAMPLES, count))
