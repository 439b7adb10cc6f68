"""Sound for the browser, played through page/audio.js.

Positions are counted in samples on the audio device's clock.
"""

import time
from array import array
from typing import NamedTuple, Protocol

from prism_stack.app.outputs.frame import Frame, Music
from prism_stack.sound.cue_bank import CueBank, PlayingCue
from prism_stack.sound.music_stream import FADE, MusicStream
from prism_stack.sound.synth import SAMPLE_RATE, samples_in

_LATENCY_SAMPLES = samples_in(30)  # a change may take this long to reach the device
_LOOKAHEAD_SAMPLES = samples_in(280)  # enough to play through a slow frame
_LOW_LOOKAHEAD_SAMPLES = _LOOKAHEAD_SAMPLES * 2 // 3  # with less, even a busy frame writes music
_CHUNK_SAMPLES = samples_in(20)  # the least music that is computed in one frame
_QUICK_SECONDS = 0.0015
_MOST_SKIPPED_SLICES = 4


class AudioOutput(Protocol):
    """The object that `openAudio` in page/audio.js returns. Samples are 16-bit and mono."""

    def position(self, sample_rate: int) -> int: ...
    def setCueVolume(self, volume: float) -> None: ...
    def playCue(self, samples: bytes, gain: float) -> None: ...
    def playMusic(self, samples: bytes, position: int, fade: int) -> None: ...


class _ScheduledCue(NamedTuple):
    """A cue that is playing, and the position at which it ends."""

    cue: PlayingCue
    end: int


class PageSound:
    """The player of a frame's cues and music, which schedules the music a little ahead."""

    def __init__(self, device: AudioOutput) -> None:
        self._device = device
        self._stream = MusicStream()
        self._bank = CueBank(self._stream)
        self._skipped_slices = 0
        self._active: list[_ScheduledCue] = []
        self._volume = 0.0
        self._editable_from = 0  # earlier music is too close to playing to be changed
        self._written_until = 0
        self._tail = array("h")  # samples already computed beyond `_written_until`

    def update(self, frame: Frame, was_slow: bool = False) -> None:
        """Play the frame's cues and music, unless the browser does not allow sound now.

        If the frame `was_slow` to make, work that can wait is left for a later one.
        """
        is_busy = was_slow or frame.is_busy
        position = self._device.position(SAMPLE_RATE)
        began = time.perf_counter()
        if position >= 0:
            self._play_cues(frame, position)
            editable_from = position + _LATENCY_SAMPLES
            self._write_music(frame.music, frame.music_volume, editable_from, is_busy)
        # A frame whose music was slow computes no cues. That happens only a few times in a row, or
        # on a slow device the cues would never be ready.
        has_time = time.perf_counter() - began < _QUICK_SECONDS
        if not is_busy and (has_time or self._skipped_slices >= _MOST_SKIPPED_SLICES):
            self._skipped_slices = 0
            self._bank.compute_a_slice()
        elif not is_busy:
            self._skipped_slices += 1

    def _play_cues(self, frame: Frame, position: int) -> None:
        if frame.volume != self._volume:
            self._volume = frame.volume
            self._device.setCueVolume(frame.volume)
        self._active = [active for active in self._active if active.end > position]
        for cue in self._bank.cues_to_play(frame, [active.cue for active in self._active]):
            self._device.playCue(cue.samples, cue.gain)
            length = len(cue.samples) // 2  # a sample takes two bytes
            self._active.append(_ScheduledCue(cue, position + length))

    def _write_music(
        self, music: Music | None, volume: float, editable_from: int, is_busy: bool
    ) -> None:
        """Schedule the next chunk of music if one is needed."""
        elapsed_samples = editable_from - self._editable_from
        self._editable_from = editable_from
        if self._written_until < editable_from:  # a stall used up the music written ahead
            self._stream.interrupt(self._written_until)
            self._written_until, self._tail = editable_from, array("h")
        if self._stream.choose(music, volume, editable_from):
            self._written_until, self._tail = editable_from, array("h")
        min_lookahead = _LOW_LOOKAHEAD_SAMPLES if is_busy else _LOOKAHEAD_SAMPLES - _CHUNK_SAMPLES
        if self._stream.silent or self._written_until > editable_from + min_lookahead:
            return
        start = self._written_until
        is_low = start < editable_from + _LOW_LOOKAHEAD_SAMPLES
        catch_up = 2 * elapsed_samples if is_low else elapsed_samples * 5 // 4
        self._written_until = min(
            start + max(_CHUNK_SAMPLES, catch_up), editable_from + _LOOKAHEAD_SAMPLES
        )
        # The tail fades out, and is heard only if the next chunk comes too late to replace it.
        fresh = self._stream.samples(start + len(self._tail), self._written_until + FADE)
        samples = self._tail + fresh
        self._tail = samples[-FADE:]
        self._device.playMusic(samples.tobytes(), start, FADE)
