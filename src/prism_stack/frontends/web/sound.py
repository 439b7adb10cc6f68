"""Playing cues and music through page/audio.js. Places are samples on the device's clock."""

from array import array
from typing import Protocol

from prism_stack.app.outputs.frame import Frame, Music
from prism_stack.sound.cue_bank import CueBank, PlayingCue
from prism_stack.sound.music_stream import FADE, MusicStream
from prism_stack.sound.synth import SAMPLE_RATE, samples_in

_MARGIN = samples_in(30)  # what is nearer than this may have been played before a change arrives
_LEAD = samples_in(280)  # to outlast a slow frame
_STRETCH = samples_in(28)  # of music, computed in one frame


class Device(Protocol):
    """What `openAudio` gives. Samples are 16-bit and mono."""

    def place(self, sample_rate: int) -> int: ...
    def setCueVolume(self, volume: float) -> None: ...
    def playCue(self, samples: bytes, gain: float) -> None: ...
    def playMusic(self, samples: bytes, place: int, fade: int) -> None: ...


class PageSound:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._stream = MusicStream()
        self._bank = CueBank(self._stream)
        self._bank_has_waited = False
        self._sounding: list[tuple[PlayingCue, int]] = []  # each with the place where it ends
        self._volume = 0.0
        self._settled = 0  # music before this is too near to change
        self._written = 0
        self._extra = array("h")  # the samples past that, if they still hold

    def update(self, frame: Frame) -> None:
        """Play the frame's cues and music, or nothing while the page may not sound."""
        place = self._device.place(SAMPLE_RATE)
        wrote_music = False
        if place >= 0:
            self._play_cues(frame, place)
            settled = place + _MARGIN
            wrote_music = self._write_music(frame.music, frame.music_volume, settled, frame.is_busy)
        # One or the other is work enough, unless frames are so rare that each must write music.
        self._bank_has_waited = wrote_music and not self._bank_has_waited
        if not (self._bank_has_waited or frame.is_busy):
            self._bank.compute_a_slice()

    def _play_cues(self, frame: Frame, place: int) -> None:
        if frame.volume != self._volume:
            self._volume = frame.volume
            self._device.setCueVolume(frame.volume)
        self._sounding = [(playing, end) for playing, end in self._sounding if end > place]
        for playing in self._bank.cues_to_play(frame, [playing for playing, _ in self._sounding]):
            self._device.playCue(playing.samples, playing.gain)
            self._sounding.append((playing, place + len(playing.samples) // 2))

    def _write_music(self, music: Music | None, volume: float, settled: int, is_busy: bool) -> bool:
        passed, self._settled = settled - self._settled, settled
        if self._written < settled:  # a stall outlasted the lead
            self._stream.interrupt(self._written)
            self._written, self._extra = settled, array("h")
        if self._stream.choose(music, volume, settled):
            self._written, self._extra = settled, array("h")
        enough = _LEAD * 2 // 3 if is_busy else _LEAD - _STRETCH
        if self._stream.silent or self._written > settled + enough:
            return False
        start = self._written
        self._written = min(start + max(_STRETCH, 2 * passed), settled + _LEAD)
        # The extra end fades out, and is heard only if the next stretch comes too late.
        fresh = self._stream.samples(start + len(self._extra), self._written + FADE)
        samples = self._extra + fresh
        self._extra = samples[-FADE:]
        self._device.playMusic(samples.tobytes(), start, FADE)
        return True
