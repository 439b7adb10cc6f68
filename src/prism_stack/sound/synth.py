"""Struck notes as 16-bit mono samples, computed in small steps so that no frame waits."""

import sys
from array import array
from cmath import exp
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, repeat
from math import pi, sin, tau
from operator import add, mul

SAMPLE_RATE = 22_050
FULL_SCALE = 32_767

_STEP = 512
_ROW = 128  # samples that are packed into one integer, 32 bits to each
_SIGN_BITS = int.from_bytes(array("I", [1 << 31] * _ROW), sys.byteorder)
_ONE = 1 << 14
WAVE_UNIT = _ONE * _ONE  # the height of a sine of strength 1; a voice's strengths must sum below 8
_HIGHEST_HERTZ = 0.45 * SAMPLE_RATE  # a higher partial would fold back, out of tune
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
    release_share: float = 0.35  # of a note's length


@dataclass(frozen=True, slots=True)
class Note:
    """One playing, at a pitch such as "D5" or "F#4"."""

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


def samples_in(duration_ms: int) -> int:
    return duration_ms * SAMPLE_RATE // 1000


def render(phrase: Phrase) -> Generator[None, None, bytes]:
    """Return the samples in this machine's byte order, yielding after each small step."""
    count = max(samples_in(note.start_ms) + samples_in(note.length_ms) for note in phrase.notes)
    mix = [0.0] * count
    for note in phrase.notes:
        start = samples_in(note.start_ms)
        for part in wave(note):
            place = slice(start, start + len(part))
            mix[place] = map(add, mix[place], part) if any(mix[place]) else part
            start = place.stop
            yield

    loudest = 0.0
    for start in range(0, count, _STEP):
        part = mix[start : start + _STEP]
        loudest = max(loudest, max(part), -min(part))
        yield

    samples = array("h")
    for start in range(0, count, _STEP):
        samples += scaled(mix[start : start + _STEP], phrase.peak * FULL_SCALE / loudest)
        yield
    return samples.tobytes()


def scaled(values: Iterable[float], gain: float) -> "array[int]":
    return array("h", list(map(float.__trunc__, map(mul, values, repeat(gain)))))


def wave(note: Note) -> Iterator[list[float]]:
    """Yield a note in parts. It swells from silence and returns to it so as not to click."""
    length = samples_in(note.length_ms)
    attack = _fade_in(samples_in(note.voice.attack_ms))
    release = _fade_in(int(length * note.voice.release_share))[::-1]
    spirals = [
        (note.strength * partial.strength, complex(-partial.damping / length, turn))
        for partial in note.voice.partials
        if (turn := tau * _hertz(note.pitch) * partial.ratio / SAMPLE_RATE)
        < tau * _HIGHEST_HERTZ / SAMPLE_RATE
    ]
    for start in range(0, length, _STEP):
        part = _heights(spirals, note.voice.bend, range(start, min(start + _STEP, length)))
        for first, gains in ((-start, attack), (length - len(release) - start, release)):
            place = slice(max(0, first), max(0, first + len(gains)))
            part[place] = map(mul, part[place], gains[max(0, -first) :][:_STEP])
        yield part


def _heights(spirals: list[tuple[float, complex]], bend: float, step: range) -> list[float]:
    """Return the summed heights of points that circle inward, each tracing a dying sine.

    Every row of a spiral is its first row, turned and shrunk. With a row packed into one big
    integer that takes two multiplications, and no Python loop over samples.
    """
    heights = array("i")
    swoop = 1j * bend * _BEND_SAMPLES
    for start in step[::_ROW]:
        if bend and start < 9 * _BEND_SAMPLES:  # the pitch is still moving
            packed = sum(
                _pack(
                    strength * WAVE_UNIT * exp(rate * i + swoop * rate.imag * _bent(i)).imag
                    for i in range(start, start + _ROW)
                )
                for strength, rate in spirals
            )
        else:
            packed = 0
            for strength, rate in spirals:
                point = strength * _ONE * exp(rate * start + swoop * rate.imag)
                across, up = _first_row(rate)
                packed += round(point.imag) * across + round(point.real) * up
        heights.frombytes(((packed + _SIGN_BITS) ^ _SIGN_BITS).to_bytes(4 * _ROW, sys.byteorder))
    return list(heights[: len(step)])


def _bent(sample: int) -> float:
    return 1 - exp(-sample / _BEND_SAMPLES).real


@lru_cache(maxsize=128)
def _first_row(rate: complex) -> tuple[int, int]:
    points = list(accumulate(repeat(exp(rate), _ROW - 1), mul, initial=complex(_ONE)))
    return _pack([point.real for point in points]), _pack([point.imag for point in points])


def _pack(values: Iterable[float]) -> int:
    row = array("i", list(map(float.__trunc__, values)))
    return (int.from_bytes(row, sys.byteorder) ^ _SIGN_BITS) - _SIGN_BITS


@lru_cache(maxsize=64)
def _fade_in(count: int) -> "array[float]":
    """Return gains that rise smoothly from 0. Long swells move too slowly to need every one."""
    stride = 1 + count // 512
    turn = pi / 2 / count
    levels = array("f", [sin(index * turn) ** 2 for index in range(0, count, stride)])
    gains = levels * stride
    for offset in range(stride):
        gains[offset::stride] = levels
    return gains[:count]


def _hertz(pitch: str) -> float:
    semitones = _SEMITONES_FROM_A[pitch[0]] + pitch.count("#") + 12 * (int(pitch[-1]) - 4)
    return 440 * 2 ** (semitones / 12)
