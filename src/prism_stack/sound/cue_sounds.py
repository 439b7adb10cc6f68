"""The cues as notes for marimba, bell and drum, or in Pocket for square waves.

They keep to D, E, F#, A and B. No two of those are a semitone apart, so any cues may ring
together, and over anything in D major or B minor.
"""

from dataclasses import replace

from prism_stack.app.outputs.frame import Look
from prism_stack.sound.cues import COMBOS, Cue
from prism_stack.sound.synth import Note, Partial, Phrase, Voice
from prism_stack.sound.voices import GUITAR, SQUARE

_FELT = Voice((Partial(1, 1, 3.5), Partial(2, 0.15, 7)), attack_ms=4)
_MARIMBA = Voice((Partial(1, 1, 4), Partial(4, 0.28, 14), Partial(10, 0.03, 40)), attack_ms=3)
# The slightly sharp octave beats against the true one, which is the shimmer of a bell.
_BELL = Voice(
    (Partial(1, 1, 3.2), Partial(2, 0.24, 5), Partial(2.006, 0.14, 4), Partial(4, 0.08, 11)),
    attack_ms=4,
)
_PAD = Voice((Partial(1, 1, 2), Partial(2, 0.35, 3), Partial(3, 0.1, 4)), attack_ms=35)
_DRUM = Voice((Partial(1, 1, 4), Partial(2, 0.4, 7)), attack_ms=3, bend=2.2)
_DROPLET = Voice((Partial(1, 1, 3.5), Partial(2, 0.12, 6)), attack_ms=4, bend=-0.15)
_SWOOP = Voice((Partial(1, 1, 2.5), Partial(2, 0.2, 5)), attack_ms=12, bend=-0.5)

_COMBO_PITCHES = ("A4", "B4", "D5", "E5", "F#5", "A5", "B5", "D6", "E6", "F#6")


def _phrase(peak: float, *notes: Note) -> Phrase:
    return Phrase(peak, notes)


def _arpeggio(
    voice: Voice, pitches: str, *, gap_ms: int, length_ms: int, start_ms: int = 0
) -> tuple[Note, ...]:
    """Return an arpeggio that leans toward its last note."""
    names = pitches.split()
    return tuple(
        Note(voice, pitch, length_ms, start_ms + place * gap_ms, 0.94 ** (len(names) - place))
        for place, pitch in enumerate(names)
    )


def _beeps(peak: float, pitches: str, each_ms: int, start_ms: int = 0) -> Phrase:
    """Return square waves one at a time, the last of them held."""
    *rest, last = _arpeggio(SQUARE, pitches, gap_ms=each_ms, length_ms=each_ms, start_ms=start_ms)
    return _phrase(peak, *rest, replace(last, length_ms=2 * each_ms))


def _delayed(delay_ms: int, phrase: Phrase) -> Phrase:
    notes = (replace(note, start_ms=note.start_ms + delay_ms) for note in phrase.notes)
    return _phrase(phrase.peak, *notes)


_PRISM: dict[Cue, Phrase] = {
    Cue.MENU_MOVE: _phrase(0.05, Note(_MARIMBA, "A4", 70)),
    Cue.MOVE: _phrase(0.035, Note(_FELT, "D5", 35)),
    Cue.SOFT_DROP: _phrase(0.028, Note(_FELT, "D4", 50)),
    Cue.TURN: _phrase(0.045, Note(_DROPLET, "A5", 60)),
    Cue.LOCK: _phrase(0.075, Note(_MARIMBA, "D3", 100), Note(_FELT, "A3", 60, strength=0.6)),
    Cue.HOLD: _phrase(0.065, *_arpeggio(_FELT, "B4 F#5", gap_ms=45, length_ms=100)),
    # The wooden knock carries the thump on speakers too small for the drum.
    Cue.HARD_DROP: _phrase(0.16, Note(_DRUM, "D2", 170), Note(_MARIMBA, "D4", 60, strength=0.45)),
    Cue.MENU_CONFIRM: _phrase(0.09, *_arpeggio(_MARIMBA, "D5 A5", gap_ms=55, length_ms=190)),
    # Two low heartbeats after the lock's own thump. The marimba carries them on small speakers.
    Cue.DANGER: _phrase(
        0.13,
        *_arpeggio(_MARIMBA, "B3 F#3", gap_ms=130, length_ms=170, start_ms=120),
        *_arpeggio(_MARIMBA, "B3 F#3", gap_ms=130, length_ms=170, start_ms=500),
        Note(_PAD, "B2", 700, start_ms=120, strength=0.5),
    ),
    # A combo's bell comes a moment after the clear, so that its pitch stands out.
    **{
        cue: _phrase(0.08, Note(_BELL, pitch, 260, start_ms=110))
        for cue, pitch in zip(COMBOS, _COMBO_PITCHES, strict=True)
    },
    Cue.SINGLE: _phrase(0.12, *_arpeggio(_MARIMBA, "A4 D5", gap_ms=50, length_ms=300)),
    Cue.DOUBLE: _phrase(0.145, *_arpeggio(_MARIMBA, "A4 D5 F#5", gap_ms=50, length_ms=320)),
    Cue.TRIPLE: _phrase(0.17, *_arpeggio(_MARIMBA, "A4 D5 F#5 A5", gap_ms=48, length_ms=350)),
    Cue.T_SPIN: _phrase(
        0.14,
        *_arpeggio(_DROPLET, "B5 F#5 B5", gap_ms=38, length_ms=130),
        Note(_BELL, "E6", 360, start_ms=114, strength=0.7),
    ),
    Cue.QUAD: _phrase(
        0.24,
        Note(_PAD, "D3", 600, strength=0.55),
        *_arpeggio(_MARIMBA, "D4 A4 D5", gap_ms=42, length_ms=300),
        *_arpeggio(_BELL, "F#5 A5 D6", gap_ms=48, length_ms=520, start_ms=126),
    ),
    # A level always comes with a clear, and waits for its arpeggio.
    Cue.LEVEL_UP: _phrase(
        0.15, *_arpeggio(_BELL, "A5 B5 D6 F#6", gap_ms=80, length_ms=400, start_ms=240)
    ),
    # A perfect clear carries on from the clear's own arpeggio, and ends in a held chord.
    Cue.PERFECT_CLEAR: _phrase(
        0.2,
        *_arpeggio(_BELL, "D5 E5 F#5 A5 B5", gap_ms=45, length_ms=260, start_ms=220),
        *_arpeggio(_BELL, "D6 F#6 A6", gap_ms=30, length_ms=720, start_ms=460),
        Note(_PAD, "D4", 780, start_ms=460, strength=0.7),
        Note(_PAD, "A4", 780, start_ms=460, strength=0.45),
    ),
    Cue.GAME_OVER: _phrase(
        0.2,
        *_arpeggio(_MARIMBA, "F#5 D5 B4 F#4", gap_ms=150, length_ms=480),
        Note(_BELL, "B3", 900, start_ms=620),
        Note(_PAD, "B2", 900, start_ms=620, strength=0.45),
        Note(_PAD, "D4", 900, start_ms=620, strength=0.3),
    ),
    Cue.RECORD: _phrase(
        0.24,
        *_arpeggio(_MARIMBA, "D5 F#5 A5", gap_ms=95, length_ms=280),
        *_arpeggio(_BELL, "D6 B5", gap_ms=190, length_ms=360, start_ms=285),
        *_arpeggio(_BELL, "F#5 A5 D6", gap_ms=18, length_ms=850, start_ms=570),
        Note(_PAD, "D4", 880, start_ms=570, strength=0.6),
    ),
    # A medal always comes with a record, and rings over the last chord of its fanfare.
    Cue.MEDAL: _phrase(
        0.16,
        *_arpeggio(_BELL, "A5 D6 E6", gap_ms=70, length_ms=240, start_ms=900),
        *_arpeggio(_BELL, "F#6 A6", gap_ms=20, length_ms=620, start_ms=1110),
    ),
}

# A match is played only in the Prism look, so the others need no versions of these.
_VERSUS: dict[Cue, Phrase] = {
    # Two quick knocks at the door.
    Cue.INCOMING: _phrase(0.11, *_arpeggio(_MARIMBA, "F#4 F#4", gap_ms=85, length_ms=120)),
    # The floor heaves, a moment after the lock's own thump.
    Cue.GARBAGE: _phrase(
        0.17,
        *_arpeggio(_DRUM, "B1 F#2", gap_ms=70, length_ms=220, start_ms=50),
        *_arpeggio(_MARIMBA, "B2 F#3", gap_ms=70, length_ms=180, start_ms=50),
    ),
    # Cancelling falls, and sending rises. Both follow the clear, and a clear may do both.
    Cue.CANCEL: _phrase(0.1, *_arpeggio(_BELL, "E6 B5", gap_ms=55, length_ms=170, start_ms=60)),
    Cue.SEND: _phrase(0.11, *_arpeggio(_SWOOP, "A5 D6", gap_ms=70, length_ms=240, start_ms=190)),
    Cue.ROUND_LOST: _phrase(
        0.18,
        *_arpeggio(_MARIMBA, "B4 F#4 D4", gap_ms=130, length_ms=400),
        Note(_PAD, "B2", 650, start_ms=260, strength=0.6),
    ),
    Cue.ROUND_WON: _phrase(
        0.22,
        *_arpeggio(_MARIMBA, "A4 D5 F#5", gap_ms=80, length_ms=260),
        *_arpeggio(_BELL, "A5 D6", gap_ms=20, length_ms=650, start_ms=240),
        Note(_PAD, "D4", 680, start_ms=240, strength=0.6),
    ),
}

_CLASSIC = _PRISM | {
    Cue.GAME_OVER: _phrase(
        0.24,
        *_arpeggio(GUITAR, "B5 A5 F#5 D5", gap_ms=150, length_ms=300),
        *_arpeggio(GUITAR, "E5 F#5 D5", gap_ms=225, length_ms=380, start_ms=675),
        *_arpeggio(GUITAR, "D3 E3 F#3", gap_ms=450, length_ms=560),
        *_arpeggio(GUITAR, "B2 F#3 D4 B4", gap_ms=25, length_ms=850, start_ms=1400),
    ),
    # A record is announced 0.7 s into that melody, and waits for the end of it.
    Cue.RECORD: _delayed(1650, _PRISM[Cue.RECORD]),
    Cue.MEDAL: _delayed(1650, _PRISM[Cue.MEDAL]),
}

_POCKET = {
    Cue.MENU_MOVE: _beeps(0.03, "A5", 22),
    Cue.MOVE: _beeps(0.025, "D5", 17),
    Cue.SOFT_DROP: _beeps(0.022, "A3", 18),
    Cue.TURN: _beeps(0.03, "F#5 B5", 18),
    Cue.LOCK: _beeps(0.055, "A3 D3", 26),
    Cue.HOLD: _beeps(0.05, "B4 F#5 B4", 30),
    Cue.HARD_DROP: _beeps(0.1, "D4 A3 D3 D2", 24),
    Cue.MENU_CONFIRM: _beeps(0.06, "D5 A5 D6", 45),
    Cue.DANGER: _beeps(0.07, "B4 F#4 B4 F#4", 95, start_ms=120),
    **{
        cue: _beeps(0.05, pitch, 70, start_ms=180)
        for cue, pitch in zip(COMBOS, _COMBO_PITCHES, strict=True)
    },
    Cue.SINGLE: _beeps(0.075, "A4 D5 A5", 45),
    Cue.DOUBLE: _beeps(0.085, "A4 D5 F#5 B5", 45),
    Cue.TRIPLE: _beeps(0.095, "A4 D5 F#5 A5 D6", 45),
    Cue.T_SPIN: _beeps(0.08, "B5 E5 B5 E5 B5 E6", 32),
    Cue.QUAD: _beeps(0.12, "D4 A4 D5 F#5 A5 D5 F#5 A5 D6", 48),
    Cue.LEVEL_UP: _beeps(0.09, "A5 F#5 A5 B5 D6", 70, start_ms=300),
    Cue.PERFECT_CLEAR: _beeps(0.11, "D5 A5 D6 E5 B5 E6 F#5 D6 F#6", 55, start_ms=440),
    Cue.GAME_OVER: _beeps(0.11, "F#5 D5 E5 B4 D5 F#4 B3", 85),
    Cue.RECORD: _beeps(0.12, "D5 D5 F#5 A5 F#5 A5 B5 D6", 95),
    Cue.MEDAL: _beeps(0.09, "A5 D6 E6 F#6", 75, start_ms=900),
}

CUE_SOUNDS: dict[Look, dict[Cue, Phrase]] = {
    "prism": _PRISM | _VERSUS,
    "classic": _CLASSIC | _VERSUS,
    "pocket": _POCKET | _VERSUS,
}
