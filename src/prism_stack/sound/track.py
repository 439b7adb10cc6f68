"""Turns a tune into samples that loop without end."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import add

from prism_stack.app.outputs.frame import Look
from prism_stack.sound.layers import LAYER_PARTS, layer_notes
from prism_stack.sound.notation import WrittenNote
from prism_stack.sound.synth import FULL_SCALE, WAVE_UNIT, Note, samples_in, scaled, wave
from prism_stack.sound.tunes import TUNES
from prism_stack.sound.voices import INSTRUMENTS, Instrument

_NOTES = {name: sorted(tune.notes()) for name, tune in TUNES.items()}
_LAYER_NOTES = {name: list(layer_notes(tune)) for name, tune in TUNES.items()}

IntensityAt = Callable[[int], int]  # how many layers play at a position in a track


class _Tone:
    """A note's samples, computed only as far as they have been asked for, and kept."""

    def __init__(self, instrument: Instrument, pitch: str, length_ms: int) -> None:
        self._parts = wave(Note(instrument.voice, pitch, length_ms + instrument.ring_ms))
        self._gain = instrument.level * FULL_SCALE / WAVE_UNIT
        self._samples = array("h")

    def samples(self, start: int, stop: int) -> "array[int]":
        while len(self._samples) < stop and (part := next(self._parts, None)):
            self._samples += scaled(part, self._gain)
        return self._samples[start:stop]


class Track:
    """A tune in the instruments of one look. Any stretch of it can be computed on demand."""

    def __init__(self, name: str, look: Look) -> None:
        self._tune = tune = TUNES[name]
        self._instruments = INSTRUMENTS[look]
        self._notes = _NOTES[name]
        self._layer_notes = _LAYER_NOTES[name]
        self._tones: dict[tuple[int, str, int], _Tone] = {}
        self._sixteenth = samples_in(tune.sixteenth_ms)
        self.length = len(tune.bars) * tune.bar_sixteenths * self._sixteenth
        ring = samples_in(max(0, *(instrument.ring_ms for instrument in self._instruments)))
        self._longest = tune.bar_sixteenths * (self._sixteenth + 1) + ring
        self._longest_in_layers = self._sixteenth + 1 + ring

    def samples(self, start: int, stop: int, intensity_at: IntensityAt | None = None) -> list[int]:
        """Return a stretch, counted from the very beginning. Notes ring on into the next lap.

        A layer's note is played whole if the layer is on where it begins, so a change never clicks.
        """
        notes = list(self._notes_between(self._notes, start - self._longest, stop))
        if intensity_at:
            layers = self._notes_between(self._layer_notes, start - self._longest_in_layers, stop)
            notes += [
                (at, note) for at, note in layers if note.part in LAYER_PARTS[: intensity_at(at)]
            ]
        mix = [0] * (stop - start)
        for number, (begins, note) in enumerate(notes):
            part = self._tone(note).samples(max(0, start - begins), stop - begins)
            first = max(0, begins - start)
            place = slice(first, first + len(part))
            mix[place] = map(add, mix[place], part) if number else part
        return mix

    def _notes_between(
        self, notes: Sequence[WrittenNote], start: int, stop: int
    ) -> Iterator[tuple[int, WrittenNote]]:
        start = max(0, start)
        for lap in range(start - start % self.length, stop, self.length):
            first, last = (
                bisect_left(notes, edge - lap, key=lambda note: note.start * self._sixteenth)
                for edge in (start, stop)
            )
            for note in notes[first:last]:
                yield lap + note.start * self._sixteenth, note

    def _tone(self, note: WrittenNote) -> _Tone:
        key = note.part, note.pitch, note.length
        if key not in self._tones:
            length_ms = note.length * self._tune.sixteenth_ms
            self._tones[key] = _Tone(self._instruments[note.part], note.pitch, length_ms)
        return self._tones[key]
