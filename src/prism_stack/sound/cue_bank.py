"""Computes the samples of every cue, a little in each frame, and picks those to play."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prism_stack.app.outputs.frame import Frame
from prism_stack.sound.cue_sounds import CUE_SOUNDS
from prism_stack.sound.cues import Cue, cues_for
from prism_stack.sound.headroom import gain_for
from prism_stack.sound.music_stream import MusicStream
from prism_stack.sound.synth import Phrase, render

_SLICE_SECONDS = 0.0015


class PlayingCue(NamedTuple):
    """One playing of a cue. The player's volume applies on top of `gain`."""

    cue: Cue
    samples: bytes
    gain: float
    peak: float  # at that gain


class CueBank:
    """Holds the computed samples of the cues."""

    def __init__(self, stream: MusicStream) -> None:
        self.is_computed = False
        self._samples: dict[Phrase, bytes] = {}
        self._computing = self._compute(stream)

    def compute_a_slice(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for _ in self._computing:
            if time.perf_counter() >= deadline:
                break

    def cues_to_play(self, frame: Frame, sounding: Iterable[PlayingCue]) -> Iterator[PlayingCue]:
        """Yield the frame's cues, each at the gain that fits beside those before it."""
        if frame.volume == 0:
            return
        heard = list(sounding)
        for cue in cues_for(frame.events):
            phrase = CUE_SOUNDS[frame.display.look][cue]
            if phrase not in self._samples:
                continue  # Waiting would stall the frame, and a late cue is worse than none.
            if cue is Cue.SOFT_DROP and any(each.cue is cue for each in heard):
                continue  # It can come on every tick, which would merge into a buzz.
            gain = gain_for(phrase.peak, (each.peak for each in heard))
            heard.append(PlayingCue(cue, self._samples[phrase], gain, phrase.peak * gain))
            yield heard[-1]

    def _compute(self, stream: MusicStream) -> Iterator[None]:
        # The everyday cues come first, and are ready before a player can ask for them.
        for cue in Cue:
            for sounds in CUE_SOUNDS.values():
                if sounds[cue] not in self._samples:
                    self._samples[sounds[cue]] = yield from render(sounds[cue])
        yield from stream.precompute()
        self.is_computed = True
