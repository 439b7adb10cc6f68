"""Every sound, computed a slice at a time, and which of them a frame sets off."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prism_stack.app.outputs.frame import Frame
from prism_stack.sound.chimes import CHIMES
from prism_stack.sound.cues import Cue, cues_for
from prism_stack.sound.headroom import gain_for
from prism_stack.sound.jukebox import Jukebox
from prism_stack.sound.synth import Phrase, render

_SLICE_SECONDS = 0.0015


class Strike(NamedTuple):
    """One playing of a cue. The player's volume applies on top of `gain`."""

    cue: Cue
    samples: bytes
    gain: float
    peak: float  # at that gain


class Bank:
    def __init__(self, jukebox: Jukebox) -> None:
        self.is_computed = False
        self._samples: dict[Phrase, bytes] = {}
        self._computing = self._compute(jukebox)

    def compute_a_slice(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for _ in self._computing:
            if time.perf_counter() >= deadline:
                break

    def strikes(self, frame: Frame, sounding: Iterable[Strike]) -> Iterator[Strike]:
        """Yield the frame's cues, each at the gain that fits beside those before it."""
        if frame.volume == 0:
            return
        heard = list(sounding)
        for cue in cues_for(frame.events):
            phrase = CHIMES[frame.display.look][cue]
            if phrase not in self._samples:
                continue  # Waiting would stall the frame, and a late cue is worse than none.
            if cue is Cue.SOFT_DROP and any(each.cue is cue for each in heard):
                continue  # It can come on every tick, which would merge into a buzz.
            gain = gain_for(phrase.peak, (each.peak for each in heard))
            heard.append(Strike(cue, self._samples[phrase], gain, phrase.peak * gain))
            yield heard[-1]

    def _compute(self, jukebox: Jukebox) -> Iterator[None]:
        # The everyday cues come first, and are ready before a player can ask for them.
        for cue in Cue:
            for chimes in CHIMES.values():
                if chimes[cue] not in self._samples:
                    self._samples[chimes[cue]] = yield from render(chimes[cue])
        yield from jukebox.rehearse()
        self.is_computed = True
