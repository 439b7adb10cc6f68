"""Reads the notation in which tunes are written. docs/sound.md describes it."""

from collections.abc import Iterator
from typing import NamedTuple


class WrittenNote(NamedTuple):
    """A note, timed in sixteenths. Part 0 is the melody, 1 the bass and 2 the harmony."""

    start: int
    length: int
    part: int
    pitch: str


class Tune(NamedTuple):
    """A piece of music: its tempo, its metre and its notation, with one bar on each line."""

    sixteenth_ms: int
    bar_sixteenths: int
    text: str

    @property
    def bars(self) -> list[str]:
        return [line for line in self.text.splitlines() if line.strip()]

    def notes(self) -> Iterator[WrittenNote]:
        for number, bar in enumerate(self.bars):
            for part, words in enumerate(bar.split("|")):
                start = number * self.bar_sixteenths
                for word in words.split():
                    pitch, _, sixteenths = word.partition(":")
                    length = int(sixteenths or 2)
                    if pitch != "-":
                        yield WrittenNote(start, length, part, pitch)
                    start += length
