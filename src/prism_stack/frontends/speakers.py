"""Sound output through pygame's mixer, for both the window and the terminal."""

import ctypes
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from pathlib import Path
from typing import NamedTuple

import pygame

from prism_stack.app.outputs.frame import Frame, Music
from prism_stack.sound.cue_bank import CueBank, PlayingCue
from prism_stack.sound.music_stream import FADE, MusicStream
from prism_stack.sound.synth import SAMPLE_RATE

NO_DEVICE = "No sound device was found. Playing on without sound."
DEVICE_LOST = "The sound device was disconnected. Restart the game to get sound back."

_BUFFER_SAMPLES = 256  # 12 ms
_BLOCK_SAMPLES = 8192  # samples of music that the mixer is handed at a time
_LOOKAHEAD_SAMPLES = 6144  # 280 ms of music, enough to play through a slow frame
_BUSY_LOOKAHEAD_SAMPLES = 4096  # with less, even a busy frame writes music
_LOW_LOOKAHEAD_SAMPLES = 3072  # with less, all that is missing is written at once
_MIN_WRITE_SAMPLES = 256
_MAX_SAMPLES_PER_SECOND = 1.06 * SAMPLE_RATE  # SDL's own timer-driven devices run 5% fast
_BLOCKS = 2  # one plays while the other waits
_BYTES_PER_SAMPLE = 2
_CHANNELS = 32
_STDERR = 2
_SDL_DEVICE_IDS = range(1, 17)
_SDL_AUDIO_PLAYING = 1


class _MixerCue(NamedTuple):
    """A cue that is playing, and the mixer's sound that plays it."""

    cue: PlayingCue
    sound: pygame.mixer.Sound


class Speakers:
    """The sound device. Nothing is opened or computed until the first `update`."""

    def __init__(self) -> None:
        self._started = False
        self._is_connected: Callable[[], bool] | None = None
        self._cleanup = ExitStack()
        stream = MusicStream()
        self._music = _MusicChannel(stream)
        self._bank = CueBank(stream)
        self._active: list[_MixerCue] = []

    @property
    def busy(self) -> bool:
        """Whether sounds remain to be computed, so that `update` should be called again soon."""
        wanted = not self._started or self._is_connected is not None
        return wanted and not self._bank.is_computed

    def update(self, frame: Frame, was_slow: bool = False) -> str | None:
        """Play the frame's cues and music, and apply its volume to everything that is playing.

        If the last picture `was_slow` to make, work that can wait is left for a later frame.
        Return a warning, once in a run, if the device is missing or lost.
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

        volume, is_busy = frame.volume, was_slow or frame.is_busy
        self._music.update(frame.music, frame.music_volume, is_busy)
        if not is_busy:
            self._bank.compute_a_slice()
        self._active = [active for active in self._active if active.sound.get_num_channels()]
        for active in self._active:
            active.sound.set_volume(active.cue.gain * volume)
        for cue in self._bank.cues_to_play(frame, [active.cue for active in self._active]):
            self._play(cue, volume)
        return None

    def close(self) -> None:
        """Release the device. It is not opened again."""
        self._started = True
        self._is_connected = None
        self._active.clear()
        self._cleanup.close()

    def _open(self) -> None:
        if sys.platform == "linux" and sys.stderr:
            self._cleanup.enter_context(_c_stderr_silenced())
        self._cleanup.callback(pygame.mixer.quit)
        # With no changes allowed, SDL converts our samples to whatever the device takes.
        pygame.mixer.init(SAMPLE_RATE, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(1)  # for music
        self._is_connected = _connection_check()

    def _play(self, playing: PlayingCue, volume: float) -> None:
        # Playing resets a channel's volume, so each cue gets a new Sound with its own volume.
        sound = pygame.mixer.Sound(buffer=playing.samples)
        sound.set_volume(playing.gain * volume)
        sound.play()
        self._active.append(_MixerCue(playing, sound))


class _MusicChannel:
    """The mixer channel that plays music, which is written a little ahead of playback.

    The mixer holds one block that plays and one that waits. It can change their volume only in
    steps, which click. A change is therefore written into those blocks, just after the sample that
    is being read. All positions are counted in samples of the music stream.
    """

    def __init__(self, stream: MusicStream) -> None:
        self._stream = stream
        self._blocks: list[pygame.mixer.Sound] = []
        self._block_start = 0  # the position in the stream of the first block
        self._read_position = 0  # the farthest that the mixer can have got
        self._editable_from = 0  # earlier samples are too close to playing to be changed
        self._written_until = 0
        self._last_seconds = 0.0

    def update(self, music: Music | None, volume: float, is_busy: bool) -> None:
        channel = pygame.mixer.Channel(0)
        elapsed_samples = self._estimate_read_position(channel.get_sound())
        if self._written_until < self._editable_from:  # a stall used up all the music written ahead
            self._stream.interrupt(self._written_until)
            self._written_until = self._editable_from
        stale_until = self._written_until
        if self._stream.choose(music, volume, self._editable_from):
            self._written_until = self._editable_from
        if self._stream.silent:
            return

        queued_blocks = len(self._blocks)
        while len(self._blocks) < _BLOCKS:
            self._blocks.append(pygame.mixer.Sound(bytes(_BYTES_PER_SAMPLE * _BLOCK_SAMPLES)))
        lookahead = self._written_until - self._editable_from
        if lookahead < (
            _BUSY_LOOKAHEAD_SAMPLES if is_busy else _LOOKAHEAD_SAMPLES - _MIN_WRITE_SAMPLES
        ):
            wanted_until = max(self._editable_from + _LOOKAHEAD_SAMPLES, stale_until)
            if lookahead > _LOW_LOOKAHEAD_SAMPLES:  # catch up gradually, to keep each frame short
                most = max(_MIN_WRITE_SAMPLES, elapsed_samples * 5 // 4)
                wanted_until = min(wanted_until, self._written_until + most)
            blocks_end = self._block_start + _BLOCKS * _BLOCK_SAMPLES
            self._write(min(wanted_until, blocks_end))
        for block in self._blocks[queued_blocks:]:
            channel.queue(block)  # an idle channel plays it at once

    def _estimate_read_position(self, playing: pygame.mixer.Sound | None) -> int:
        """Estimate the mixer's position from the clock, and return how far it has moved.

        The mixer itself does not report it.
        """
        now = time.perf_counter()
        elapsed_samples = int((now - self._last_seconds) * _MAX_SAMPLES_PER_SECOND)
        self._last_seconds = now
        self._read_position += elapsed_samples
        while self._blocks and self._blocks[0] is not playing:
            del self._blocks[0]
            self._block_start += _BLOCK_SAMPLES
            self._read_position = max(
                self._block_start, min(self._read_position, self._block_start + elapsed_samples)
            )
        if self._blocks:
            self._read_position = min(self._read_position, self._block_start + _BLOCK_SAMPLES)
            self._editable_from = max(
                self._editable_from, self._read_position + 2 * _BUFFER_SAMPLES
            )
        else:
            self._block_start = self._read_position = self._editable_from = (
                self._written_until + FADE
            )
        return elapsed_samples

    def _write(self, stop: int) -> None:
        for index, block in enumerate(self._blocks):
            base = self._block_start + index * _BLOCK_SAMPLES
            first, last = max(self._written_until, base), min(stop, base + _BLOCK_SAMPLES)
            if first < last:
                with memoryview(block).cast("B").cast("h") as samples:  # type: ignore[arg-type]
                    samples[first - base : last - base] = self._stream.samples(first, last)
        self._written_until = stop


def _connection_check() -> Callable[[], bool]:
    """Return a function that asks SDL whether the mixer's device still plays.

    pygame reports a lost device only in the event queue, which needs a display and belongs to
    the window. The mixer keeps its device's id to itself, so every possible id is asked.
    """
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.mixer.__file__)
    status = sdl.SDL_GetAudioDeviceStatus
    return lambda: any(status(device) == _SDL_AUDIO_PLAYING for device in _SDL_DEVICE_IDS)


@contextmanager
def _c_stderr_silenced() -> Iterator[None]:
    """Discard what C libraries write to stderr, while Python's own messages still get there.

    ALSA complains not only on opening but at every underrun, for as long as the device is open.
    """
    sys.stderr.flush()
    with (
        # With no buffer, a message that could not be written does not fail again on closing.
        io.FileIO(os.dup(_STDERR), "w") as unbuffered,
        io.TextIOWrapper(unbuffered, errors="backslashreplace", write_through=True) as terminal,
        Path(os.devnull).open("wb") as null_device,
        redirect_stderr(terminal),
    ):
        os.dup2(null_device.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), _STDERR)
