"""The music that frames ask for, as one stream of samples in which every change is a fade."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from operator import add
from sys import maxsize

from prism_stack.app.outputs.frame import Music
from prism_stack.sound.synth import samples_in, scaled
from prism_stack.sound.track import Track
from prism_stack.sound.tunes import TUNES
from prism_stack.sound.voices import INSTRUMENTS

FADE = samples_in(20)
_OPENING = samples_in(320)


@dataclass(slots=True)
class _Segment:
    """A stretch of one track at one volume. It fades in from `begins` and out from `ends`."""

    track: Track
    track_start: int  # where in the stream the track's first sample would fall
    volume: float
    begins: int
    ends: int = maxsize - FADE

    def samples(self, start: int, stop: int) -> "array[int]":
        first, last = max(start, self.begins), min(stop, self.ends + FADE)
        part = scaled(
            self.track.samples(first - self.track_start, last - self.track_start), self.volume
        )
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

    def precompute(self) -> Iterator[None]:
        """Compute the first notes of every track in small steps, so that starting one is cheap."""
        for track, start in product(self._tracks.values(), range(0, _OPENING, FADE)):
            track.samples(start, start + FADE)
            yield

    def choose(self, music: Music | None, volume: float, at: int) -> bool:
        """Play this from `at` on, and return whether the stream changes there."""
        self._segments = [segment for segment in self._segments if segment.ends + FADE > at]
        if music is None or music.paused:
            volume = 0.0
        music = music and music._replace(paused=False)
        if (music, volume) == (self._music, self._volume):
            return False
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
        mix = None
        for segment in self._segments:
            if segment.begins < stop and start < segment.ends + FADE:
                part = segment.samples(start, stop)
                mix = part if mix is None else array("h", list(map(add, mix, part)))
        return mix or array("h", bytes(2 * (stop - start)))
