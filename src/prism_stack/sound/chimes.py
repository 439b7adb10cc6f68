"""The cues as notes for marimba, bell and drum.

They keep to D, E, F#, A and B. No two of those are a semitone apart, so any cues may ring
together, and over anything in D major or B minor.
"""

from prism_stack.sound.cues import COMBOS, Cue
from prism_stack.sound.synth import Note, Partial, Phrase, Voice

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

_COMBO_PITCHES = ("A4", "B4", "D5", "E5", "F#5", "A5", "B5", "D6", "E6", "F#6")


def _phrase(peak: float, *notes: Note) -> Phrase:
    return Phrase(peak, notes)


def _run(
    voice: Voice, pitches: str, *, gap_ms: int, length_ms: int, start_ms: int = 0
) -> tuple[Note, ...]:
    """Return an arpeggio that leans toward its last note."""
    names = pitches.split()
    return tuple(
        Note(voice, pitch, length_ms, start_ms + place * gap_ms, 0.94 ** (len(names) - place))
        for place, pitch in enumerate(names)
    )


CHIMES: dict[Cue, Phrase] = {
    Cue.MENU_MOVE: _phrase(0.05, Note(_MARIMBA, "A4", 70)),
    Cue.MOVE: _phrase(0.035, Note(_FELT, "D5", 35)),
    Cue.SOFT_DROP: _phrase(0.028, Note(_FELT, "D4", 50)),
    Cue.TURN: _phrase(0.045, Note(_DROPLET, "A5", 60)),
    Cue.LOCK: _phrase(0.075, Note(_MARIMBA, "D3", 100), Note(_FELT, "A3", 60, strength=0.6)),
    Cue.HOLD: _phrase(0.065, *_run(_FELT, "B4 F#5", gap_ms=45, length_ms=100)),
    # The wooden knock carries the thump on speakers too small for the drum.
    Cue.HARD_DROP: _phrase(0.16, Note(_DRUM, "D2", 170), Note(_MARIMBA, "D4", 60, strength=0.45)),
    Cue.MENU_CONFIRM: _phrase(0.09, *_run(_MARIMBA, "D5 A5", gap_ms=55, length_ms=190)),
    # A combo's bell comes a moment after the clear, so that its pitch stands out.
    **{
        cue: _phrase(0.08, Note(_BELL, pitch, 260, start_ms=110))
        for cue, pitch in zip(COMBOS, _COMBO_PITCHES, strict=True)
    },
    Cue.SINGLE: _phrase(0.12, *_run(_MARIMBA, "A4 D5", gap_ms=50, length_ms=300)),
    Cue.DOUBLE: _phrase(0.145, *_run(_MARIMBA, "A4 D5 F#5", gap_ms=50, length_ms=320)),
    Cue.TRIPLE: _phrase(0.17, *_run(_MARIMBA, "A4 D5 F#5 A5", gap_ms=48, length_ms=350)),
    Cue.T_SPIN: _phrase(
        0.14,
        *_run(_DROPLET, "B5 F#5 B5", gap_ms=38, length_ms=130),
        Note(_BELL, "E6", 360, start_ms=114, strength=0.7),
    ),
    Cue.QUAD: _phrase(
        0.24,
        Note(_PAD, "D3", 600, strength=0.55),
        *_run(_MARIMBA, "D4 A4 D5", gap_ms=42, length_ms=300),
        *_run(_BELL, "F#5 A5 D6", gap_ms=48, length_ms=520, start_ms=126),
    ),
    # A level always comes with a clear, and waits for its arpeggio.
    Cue.LEVEL_UP: _phrase(
        0.15, *_run(_BELL, "A5 B5 D6 F#6", gap_ms=80, length_ms=400, start_ms=240)
    ),
    Cue.GAME_OVER: _phrase(
        0.2,
        *_run(_MARIMBA, "F#5 D5 B4 F#4", gap_ms=150, length_ms=480),
        Note(_BELL, "B3", 900, start_ms=620),
        Note(_PAD, "B2", 900, start_ms=620, strength=0.45),
        Note(_PAD, "D4", 900, start_ms=620, strength=0.3),
    ),
    Cue.RECORD: _phrase(
        0.24,
        *_run(_MARIMBA, "D5 F#5 A5", gap_ms=95, length_ms=280),
        *_run(_BELL, "D6 B5", gap_ms=190, length_ms=360, start_ms=285),
        *_run(_BELL, "F#5 A5 D6", gap_ms=18, length_ms=850, start_ms=570),
        Note(_PAD, "D4", 880, start_ms=570, strength=0.6),
    ),
}
