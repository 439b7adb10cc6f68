"""The voices that cues and tunes share, and the instruments of each look."""

from math import pi, sin
from typing import NamedTuple

from prism_stack.app.outputs.frame import Look
from prism_stack.sound.synth import Partial, Voice

# A string plucked a fifth of the way along, whose high partials die first.
GUITAR = Voice(
    tuple(Partial(n, sin(n * pi / 5) / n**1.25, 1.5 + 0.75 * n) for n in (1, 2, 3, 4, 6, 7, 8)),
    attack_ms=3,
    release_share=0.25,
)
SQUARE = Voice(
    tuple(Partial(n, 1 / n, 0.7) for n in range(1, 14, 2)), attack_ms=3, release_share=0.15
)
_PULSE = Voice(
    tuple(Partial(n, sin(n * pi / 4) / n, 1.8) for n in (1, 2, 3, 5, 6, 7)),
    attack_ms=3,
    release_share=0.15,
)
_TRIANGLE = Voice(
    tuple(Partial(n, (-1) ** (n // 2) / n**2, 0.2) for n in range(1, 10, 2)),
    attack_ms=4,
    release_share=0.12,
)
_KEYS = Voice((Partial(1, 1, 1.5), Partial(2, 0.22, 3), Partial(4, 0.06, 9)), attack_ms=9)
_ROUND_BASS = Voice((Partial(1, 1, 1.3), Partial(2, 0.45, 2), Partial(3, 0.15, 4)), attack_ms=12)
# The drum's upper partial carries it on speakers too small for its pitch.
_KICK = Voice((Partial(1, 1, 2.5), Partial(4, 0.5, 6)), attack_ms=4, bend=1.6)
_PLUCK = Voice((Partial(1, 1, 2.5), Partial(2, 0.3, 5)), attack_ms=4)
# Partials that share no pitch, as in a small cymbal.
_TICK = Voice((Partial(1, 0.5, 4), Partial(1.47, 0.4, 5), Partial(2.09, 0.3, 6)), attack_ms=3)


class Instrument(NamedTuple):
    """A voice at the volume that it has in the music."""

    voice: Voice
    level: float  # of full scale, for a partial of strength 1
    ring_ms: int  # how long a note lasts beyond its written length


# Each look has one instrument each for melody, bass and harmony, and then for the three layers.
INSTRUMENTS: dict[Look, tuple[Instrument, ...]] = {
    "prism": (
        Instrument(_KEYS, 0.11, 110),
        Instrument(_ROUND_BASS, 0.075, 40),
        Instrument(_KEYS, 0.04, 110),
        Instrument(_KICK, 0.05, 0),
        Instrument(_PLUCK, 0.04, 0),
        Instrument(_TICK, 0.018, -60),
    ),
    "classic": (
        Instrument(GUITAR, 0.115, 110),
        Instrument(GUITAR, 0.093, 60),
        Instrument(GUITAR, 0.046, 110),
        Instrument(_KICK, 0.046, 0),
        Instrument(_PLUCK, 0.04, 0),
        Instrument(_TICK, 0.018, -60),
    ),
    "pocket": (
        Instrument(SQUARE, 0.075, -8),
        Instrument(_TRIANGLE, 0.085, -8),
        Instrument(_PULSE, 0.04, -30),
        Instrument(_KICK, 0.055, -20),
        Instrument(_PULSE, 0.04, -30),
        Instrument(_TICK, 0.02, -70),
    ),
}
