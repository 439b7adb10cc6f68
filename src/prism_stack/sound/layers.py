"""The layers that join a tune as a game grows tense. They are worked out from its bass line."""

from collections.abc import Iterator

from prism_stack.sound.notation import Tune, WrittenNote

# The layers are further parts of the tune, in the order in which they join it.
DRUM, PLUCK, TICK = LAYER_PARTS = (3, 4, 5)

_BASS = 1
_BEAT = 4  # sixteenths


def layer_notes(tune: Tune) -> Iterator[WrittenNote]:
    """Yield a note of one sixteenth wherever the bass sounds, in order of time.

    The layers take turns, so that together they are no louder than the loudest of them:

        sixteenth   0      1      2       3
                    drum   tick   pluck   tick

    A pluck repeats the bass note higher up, and so fits the chord of any tune.
    """
    for bass in tune.notes():
        if bass.part == _BASS:
            for start in range(bass.start, bass.start + bass.length):
                if start % _BEAT == 0:
                    yield WrittenNote(start, 1, DRUM, "B1")
                elif start % 2 == 0:
                    yield WrittenNote(start, 1, PLUCK, f"{bass.pitch[:-1]}5")
                else:
                    yield WrittenNote(start, 1, TICK, "F#7")
