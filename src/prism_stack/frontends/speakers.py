"""Playing cues and music through pygame's mixer, with or without a window."""

import ctypes
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from dataclasses import dataclass
from pathlib import Path

import pygame

from prism_stack.app.frame import Frame, Music
from prism_stack.sound.chimes import CHIMES
from prism_stack.sound.cues import Cue, cues_for
from prism_stack.sound.headroom import gain_for
from prism_stack.sound.jukebox import FADE, Jukebox
from prism_stack.sound.synth import SAMPLE_RATE, Phrase, render

NO_DEVICE = "No sound device was found. Playing on without sound."
DEVICE_LOST = "The sound device was disconnected. Restart the game to get sound back."

_BUFFER_SAMPLES = 256  # 12 ms
_BLOCK = 8192  # samples of music that the mixer is handed at a time
_LEAD = 6144  # music is written 280 ms ahead, to outlast a slow frame
_SMALLEST_WRITE = 256
_FASTEST_DEVICE = 1.06 * SAMPLE_RATE  # SDL's own timer-driven devices run 5% fast
_CHANNELS = 32
_SLICE_SECONDS = 0.0015
_STDERR = 2
_SDL_DEVICE_IDS = range(1, 17)
_SDL_AUDIO_PLAYING = 1


@dataclass(frozen=True, slots=True)
class _Sounding:
    cue: Cue
    peak: float
    gain: float
    sound: pygame.mixer.Sound


class Speakers:
    """The sound device. Nothing is opened or computed until the first `update`."""

    def __init__(self) -> None:
        self._started = False
        self._is_connected: Callable[[], bool] | None = None
        self._cleanup = ExitStack()
        self._samples: dict[Phrase, bytes] = {}
        self._is_computed = False
        self._jukebox = Jukebox()
        self._music = _MusicChannel(self._jukebox)
        self._computing = self._compute()
        self._sounding: list[_Sounding] = []

    @property
    def busy(self) -> bool:
        """Whether sounds remain to be computed, so that `update` should be called again soon."""
        wanted = not self._started or self._is_connected is not None
        return wanted and not self._is_computed

    def update(self, frame: Frame) -> str | None:
        """Play the frame's cues and music, and bring all that is sounding to its volume.

        Return a notice, once in a run, if the device is missing or lost.
        """
        if not self._started:
            self._started = True
            try:
                self._open()
            except pygame.error:
                self.close()
                return NO_DEVICE
        if self._is_connected is None:
            return None
        if not self._is_connected():
            self.close()
            return DEVICE_LOST

        volume = frame.volume
        self._music.update(frame.music, volume * frame.display.settings.music_volume)
        self._compute_a_slice()
        self._sounding = [each for each in self._sounding if each.sound.get_num_channels()]
        for each in self._sounding:
            each.sound.set_volume(each.gain * volume)
        if volume > 0:
            for cue in cues_for(frame.happenings):
                self._play(cue, CHIMES[frame.display.look][cue], volume)
        return None

    def close(self) -> None:
        """Release the device for good."""
        self._started = True
        self._is_connected = None
        self._sounding.clear()
        self._cleanup.close()

    def _open(self) -> None:
        if sys.platform == "linux" and sys.stderr:
            self._cleanup.enter_context(_libraries_hushed())
        self._cleanup.callback(pygame.mixer.quit)
        # With no changes allowed, SDL converts our samples to whatever the device takes.
        pygame.mixer.init(SAMPLE_RATE, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(1)  # for music
        self._is_connected = _connection_check()

    def _compute(self) -> Iterator[None]:
        # The everyday cues come first, and are ready before a player can ask for them.
        for cue in Cue:
            for chimes in CHIMES.values():
                if chimes[cue] not in self._samples:
                    self._samples[chimes[cue]] = yield from render(chimes[cue])
        yield from self._jukebox.rehearse()
        self._is_computed = True

    def _compute_a_slice(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for _ in self._computing:
            if time.perf_counter() >= deadline:
                break

    def _play(self, cue: Cue, phrase: Phrase, volume: float) -> None:
        if phrase not in self._samples:
            return  # Waiting would stall the frame, and a late cue is worse than none.
        if cue is Cue.SOFT_DROP and any(each.cue is cue for each in self._sounding):
            return  # It can come on every tick, which would merge into a buzz.
        peaks = (each.peak * each.gain for each in self._sounding)
        gain = gain_for(phrase.peak, peaks)
        # Playing resets a channel's volume, so each playing gets a Sound with a volume of its own.
        sound = pygame.mixer.Sound(buffer=self._samples[phrase])
        sound.set_volume(gain * volume)
        sound.play()
        self._sounding.append(_Sounding(cue, phrase.peak, gain, sound))


class _MusicChannel:
    """Keeps the jukebox's stream written ahead of the mixer.

    The mixer holds one block that plays and one that waits, and can change their volume only in
    steps, which click. So a change is written into those blocks, just past the place being read.
    """

    def __init__(self, jukebox: Jukebox) -> None:
        self._jukebox = jukebox
        self._blocks: list[pygame.mixer.Sound] = []
        self._first = 0  # the place in the stream of the first block
        self._read = 0  # the farthest that the mixer can have got
        self._settled = 0  # what lies before this is too near to change
        self._written = 0
        self._last_seconds = 0.0

    def update(self, music: Music | None, volume: float) -> None:
        channel = pygame.mixer.Channel(0)
        self._follow(channel.get_sound())
        if self._written < self._settled:  # a stall outlasted the lead
            self._jukebox.interrupt(self._written)
            self._written = self._settled
        stale_until = self._written
        if self._jukebox.choose(music, volume, self._settled):
            self._written = self._settled
        if self._jukebox.silent:
            return

        handed_over = len(self._blocks)
        self._blocks += [pygame.mixer.Sound(bytes(2 * _BLOCK)) for _ in range(handed_over, 2)]
        if self._written < self._settled + _LEAD - _SMALLEST_WRITE:
            self._write(min(max(self._settled + _LEAD, stale_until), self._first + 2 * _BLOCK))
        for block in self._blocks[handed_over:]:
            channel.queue(block)  # an idle channel plays it at once

    def _follow(self, playing: pygame.mixer.Sound | None) -> None:
        """Estimate the mixer's place, which it does not tell, from the clock and the block."""
        now = time.perf_counter()
        passed = int((now - self._last_seconds) * _FASTEST_DEVICE)
        self._last_seconds = now
        self._read += passed
        while self._blocks and self._blocks[0] is not playing:
            del self._blocks[0]
            self._first += _BLOCK
            self._read = max(self._first, min(self._read, self._first + passed))
        if self._blocks:
            self._read = min(self._read, self._first + _BLOCK)
            self._settled = max(self._settled, self._read + 2 * _BUFFER_SAMPLES)
        else:
            self._first = self._read = self._settled = self._written + FADE

    def _write(self, stop: int) -> None:
        for index, block in enumerate(self._blocks):
            base = self._first + index * _BLOCK
            first, last = max(self._written, base), min(stop, base + _BLOCK)
            if first < last:
                with memoryview(block).cast("B").cast("h") as samples:  # type: ignore[arg-type]
                    samples[first - base : last - base] = self._jukebox.samples(first, last)
        self._written = stop


def _connection_check() -> Callable[[], bool]:
    """Return a function that asks SDL whether the mixer's device still plays.

    pygame reports a lost device only in the event queue, which needs a display and belongs to
    the window. The mixer keeps its device's id to itself, so every possible id is asked.
    """
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.mixer.__file__)
    status = sdl.SDL_GetAudioDeviceStatus
    return lambda: any(status(device) == _SDL_AUDIO_PLAYING for device in _SDL_DEVICE_IDS)


@contextmanager
def _libraries_hushed() -> Iterator[None]:
    """Discard what C libraries write to stderr, while Python's own messages still get there.

    ALSA complains not only on opening but at every underrun, for as long as the device is open.
    """
    sys.stderr.flush()
    with (
        os.fdopen(os.dup(_STDERR), "w", buffering=1, errors="backslashreplace") as terminal,
        Path(os.devnull).open("wb") as nowhere,
        redirect_stderr(terminal),
    ):
        os.dup2(nowhere.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), _STDERR)
