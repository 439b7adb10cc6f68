"""The music that frames ask for, as one stream of samples in which every change is a fade."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from operator import add
from sys import maxsize
from typing import NamedTuple

from prism_stack.app.outputs.frame import Music
from prism_stack.sound.layers import LAYER_PARTS
from prism_stack.sound.synth import samples_in, scaled
from prism_stack.sound.track import IntensityAt, Track
from prism_stack.sound.tunes import TUNES
from prism_stack.sound.voices import INSTRUMENTS

FADE = samples_in(20)
_OPENING = samples_in(320)
_INTENSITY_MEMORY = samples_in(1000)  # longer than any note of a layer


class _IntensityChange(NamedTuple):
    """The number of layers for the notes that begin at a position in the stream, or later."""

    at: int
    intensity: int


@dataclass(slots=True)
class _Segment:
    """A stretch of one track at one volume. It fades in from `begins` and out from `ends`."""

    track: Track
    track_start: int  # where in the stream the track's first sample would fall
    volume: float
    begins: int
    ends: int = maxsize - FADE

    def samples(self, start: int, stop: int, intensity_at: IntensityAt) -> "array[int]":
        first, last = max(start, self.begins), min(stop, self.ends + FADE)
        offset = self.track_start
        mix = self.track.samples(
            first - offset, last - offset, lambda at: intensity_at(at + offset)
        )
        part = scaled(mix, self.volume)
        fading = {
            *range(first, min(last, self.begins + FADE)),
            *range(max(first, self.ends), last),
        }
        for at in fading:
            # The fades of segments that follow each other add up to 1, however short the segments.
            share = min(FADE, at - self.begins) - max(0, at - self.ends)
            part[at - first] = part[at - first] * share // FADE
        return array("h", bytes(2 * (first - start))) + part + array("h", bytes(2 * (stop - last)))


class MusicStream:
    """Mixes the music. Positions in it are counted in samples, and changes must come in order."""

    def __init__(self) -> None:
        self._tracks = {key: Track(*key) for key in product(TUNES, INSTRUMENTS)}
        self._music: Music | None = None
        self._volume = 0.0
        self._track: Track | None = None
        self._resume_from = 0
        self._segments: list[_Segment] = []
        self._intensities = [_IntensityChange(0, 0)]
        self._computed_until = 0

    def precompute(self) -> Iterator[None]:
        """Compute the first notes of every track in small steps, so that starting one is cheap."""
        for track, start in product(self._tracks.values(), range(0, _OPENING, FADE)):
            track.samples(start, start + FADE, lambda _: len(LAYER_PARTS))
            yield

    def choose(self, music: Music | None, volume: float, at: int) -> bool:
        """Play this from `at` on, and return whether the stream changes there.

        A new intensity alone starts after the samples that have been handed out. It comes with a
        lock, when a frame has no time to compute them again.
        """
        self._segments = [segment for segment in self._segments if segment.ends + FADE > at]
        intensity = self._intensities[-1].intensity
        if music is None or music.paused:
            volume = 0.0
        else:
            intensity = music.intensity
        music = music and music._replace(paused=False, intensity=0)
        if (music, volume) == (self._music, self._volume):
            if intensity != self._intensities[-1].intensity:
                self._set_intensity(intensity, max(at, self._computed_until))
            return False
        self._computed_until = at
        self._set_intensity(intensity, at)
        self.interrupt(at)
        if music != self._music:
            self._track = self._tracks[music.tune, music.look] if music else None
            self._resume_from = 0
        self._music, self._volume = music, volume
        if self._track and volume:
            self._segments.append(_Segment(self._track, at - self._resume_from, volume, at))
        return True

    def interrupt(self, at: int) -> None:
        """Fade out at `at`, keeping the place in the tune for the next `choose`."""
        if self._volume:
            self._segments[-1].ends = at
            self._resume_from = at - self._segments[-1].track_start
            self._volume = 0.0

    @property
    def silent(self) -> bool:
        """Whether nothing is left to hear from the place last given to `choose`."""
        return not self._segments

    def samples(self, start: int, stop: int) -> "array[int]":
        self._computed_until = max(self._computed_until, stop)
        mix = None
        for segment in self._segments:
            if segment.begins < stop and start < segment.ends + FADE:
                part = segment.samples(start, stop, self._intensity_at)
                mix = part if mix is None else array("h", list(map(add, mix, part)))
        return mix or array("h", bytes(2 * (stop - start)))

    def _set_intensity(self, intensity: int, at: int) -> None:
        changes = [change for change in self._intensities if change.at < at]
        while len(changes) > 1 and changes[1].at < at - _INTENSITY_MEMORY:
            del changes[0]
        self._intensities = [*changes, _IntensityChange(at, intensity)]

    def _intensity_at(self, at: int) -> int:
        return next((each.intensity for each in reversed(self._intensities) if each.at <= at), 0)
