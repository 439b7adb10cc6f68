"""Playing cues and music through pygame's mixer, with or without a window."""

import ctypes
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from pathlib import Path

import pygame

from prism_stack.app.outputs.frame import Frame, Music
from prism_stack.sound.cue_bank import CueBank, PlayingCue
from prism_stack.sound.music_stream import FADE, MusicStream
from prism_stack.sound.synth import SAMPLE_RATE

NO_DEVICE = "No sound device was found. Playing on without sound."
DEVICE_LOST = "The sound device was disconnected. Restart the game to get sound back."

_BUFFER_SAMPLES = 256  # 12 ms
_BLOCK = 8192  # samples of music that the mixer is handed at a time
_LEAD = 6144  # music is written 280 ms ahead, to outlast a slow frame
_SMALLEST_WRITE = 256
_FASTEST_DEVICE = 1.06 * SAMPLE_RATE  # SDL's own timer-driven devices run 5% fast
_CHANNELS = 32
_STDERR = 2
_SDL_DEVICE_IDS = range(1, 17)
_SDL_AUDIO_PLAYING = 1


class Speakers:
    """The sound device. Nothing is opened or computed until the first `update`."""

    def __init__(self) -> None:
        self._started = False
        self._is_connected: Callable[[], bool] | None = None
        self._cleanup = ExitStack()
        stream = MusicStream()
        self._music = _MusicChannel(stream)
        self._bank = CueBank(stream)
        self._sounding: list[tuple[PlayingCue, pygame.mixer.Sound]] = []

    @property
    def busy(self) -> bool:
        """Whether sounds remain to be computed, so that `update` should be called again soon."""
        wanted = not self._started or self._is_connected is not None
        return wanted and not self._bank.is_computed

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
        self._music.update(frame.music, frame.music_volume, frame.is_busy)
        if not frame.is_busy:
            self._bank.compute_a_slice()
        self._sounding = [
            (each, sound) for each, sound in self._sounding if sound.get_num_channels()
        ]
        for playing, sound in self._sounding:
            sound.set_volume(playing.gain * volume)
        for playing in self._bank.cues_to_play(frame, [playing for playing, _ in self._sounding]):
            self._play(playing, volume)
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

    def _play(self, playing: PlayingCue, volume: float) -> None:
        # Playing resets a channel's volume, so each playing gets a Sound with a volume of its own.
        sound = pygame.mixer.Sound(buffer=playing.samples)
        sound.set_volume(playing.gain * volume)
        sound.play()
        self._sounding.append((playing, sound))


class _MusicChannel:
    """Keeps the stream's stream written ahead of the mixer.

    The mixer holds one block that plays and one that waits, and can change their volume only in
    steps, which click. So a change is written into those blocks, just past the place being read.
    """

    def __init__(self, stream: MusicStream) -> None:
        self._stream = stream
        self._blocks: list[pygame.mixer.Sound] = []
        self._first = 0  # the place in the stream of the first block
        self._read = 0  # the farthest that the mixer can have got
        self._settled = 0  # what lies before this is too near to change
        self._written = 0
        self._last_seconds = 0.0

    def update(self, music: Music | None, volume: float, is_busy: bool) -> None:
        channel = pygame.mixer.Channel(0)
        self._follow(channel.get_sound())
        if self._written < self._settled:  # a stall outlasted the lead
            self._stream.interrupt(self._written)
            self._written = self._settled
        stale_until = self._written
        if self._stream.choose(music, volume, self._settled):
            self._written = self._settled
        if self._stream.silent:
            return

        handed_over = len(self._blocks)
        self._blocks += [pygame.mixer.Sound(bytes(2 * _BLOCK)) for _ in range(handed_over, 2)]
        enough = _LEAD * 3 // 4 if is_busy else _LEAD - _SMALLEST_WRITE
        if self._written < self._settled + enough:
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
                    samples[first - base : last - base] = self._stream.samples(first, last)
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
        # With no buffer, a message that could not be written does not fail again on closing.
        io.FileIO(os.dup(_STDERR), "w") as unbuffered,
        io.TextIOWrapper(unbuffered, errors="backslashreplace", write_through=True) as terminal,
        Path(os.devnull).open("wb") as nowhere,
        redirect_stderr(terminal),
    ):
        os.dup2(nowhere.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), _STDERR)
