"""Playing cues through pygame's mixer, with or without a window."""

import ctypes
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr
from dataclasses import dataclass
from pathlib import Path

import pygame

from prism_stack.sound.chimes import CHIMES
from prism_stack.sound.cues import Cue
from prism_stack.sound.headroom import gain_for
from prism_stack.sound.synth import SAMPLE_RATE, render

NO_DEVICE = "No sound device was found. Playing on without sound."
DEVICE_LOST = "The sound device was disconnected. Restart the game to get sound back."

_BUFFER_SAMPLES = 512  # 12 ms
_CHANNELS = 32
_SLICE_SECONDS = 0.0015
_STDERR = 2
_SDL_DEVICE_IDS = range(1, 17)
_SDL_AUDIO_PLAYING = 1


@dataclass(frozen=True, slots=True)
class _Sounding:
    cue: Cue
    gain: float
    sound: pygame.mixer.Sound


class Speakers:
    """The sound device. Nothing is opened or computed until the first `update`."""

    def __init__(self) -> None:
        self._started = False
        self._is_connected: Callable[[], bool] | None = None
        self._cleanup = ExitStack()
        self._samples: dict[Cue, bytes] = {}
        self._computing = self._compute()
        self._sounding: list[_Sounding] = []

    @property
    def busy(self) -> bool:
        """Whether cues remain to be computed, so that `update` should be called again soon."""
        wanted = not self._started or self._is_connected is not None
        return wanted and len(self._samples) < len(CHIMES)

    def update(self, cues: Sequence[Cue], volume: float) -> str | None:
        """Play `cues`, and all that is sounding, at a volume from 0 to 1.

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

        self._compute_a_slice()
        self._sounding = [each for each in self._sounding if each.sound.get_num_channels()]
        for each in self._sounding:
            each.sound.set_volume(each.gain * volume)
        if volume > 0:
            for cue in cues:
                self._play(cue, volume)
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
        self._is_connected = _connection_check()

    def _compute(self) -> Iterator[None]:
        # The everyday cues come first, and are ready before a player can ask for them.
        for cue in Cue:
            self._samples[cue] = yield from render(CHIMES[cue])

    def _compute_a_slice(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        for _ in self._computing:
            if time.perf_counter() >= deadline:
                break

    def _play(self, cue: Cue, volume: float) -> None:
        if cue not in self._samples:
            return  # Waiting would stall the frame, and a late cue is worse than none.
        if cue is Cue.SOFT_DROP and any(each.cue is cue for each in self._sounding):
            return  # It can come on every tick, which would merge into a buzz.
        peaks = (CHIMES[each.cue].peak * each.gain for each in self._sounding)
        gain = gain_for(CHIMES[cue].peak, peaks)
        # Playing resets a channel's volume, so each playing gets a Sound with a volume of its own.
        sound = pygame.mixer.Sound(buffer=self._samples[cue])
        sound.set_volume(gain * volume)
        sound.play()
        self._sounding.append(_Sounding(cue, gain, sound))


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
