"""The short sounds, called cues, and which events set each of them off."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import assert_never

from prism_stack.app.outputs.ui_events import AppEvent, UiEvent
from prism_stack.engine.events import (
    Attacked,
    Cleared,
    Ended,
    GarbageRose,
    HardDropped,
    Held,
    Levelled,
    Locked,
    Moved,
    SoftDropped,
    Turned,
)


class Cue(IntEnum):
    """A short sound. They run from the everyday ones to those that matter most."""

    MENU_MOVE = auto()
    MOVE = auto()
    SOFT_DROP = auto()
    TURN = auto()
    LOCK = auto()
    HOLD = auto()
    HARD_DROP = auto()
    MENU_CONFIRM = auto()
    INCOMING = auto()
    GARBAGE = auto()
    DANGER = auto()
    CANCEL = auto()
    SEND = auto()
    COMBO_1 = auto()
    COMBO_2 = auto()
    COMBO_3 = auto()
    COMBO_4 = auto()
    COMBO_5 = auto()
    COMBO_6 = auto()
    COMBO_7 = auto()
    COMBO_8 = auto()
    COMBO_9 = auto()
    COMBO_10 = auto()
    SINGLE = auto()
    DOUBLE = auto()
    TRIPLE = auto()
    T_SPIN = auto()
    QUAD = auto()
    LEVEL_UP = auto()
    PERFECT_CLEAR = auto()
    GAME_OVER = auto()
    ROUND_LOST = auto()
    ROUND_WON = auto()
    MEDAL = auto()
    RECORD = auto()


CLEARS = (Cue.SINGLE, Cue.DOUBLE, Cue.TRIPLE, Cue.QUAD)
COMBOS = tuple(cue for cue in Cue if Cue.COMBO_1 <= cue <= Cue.COMBO_10)

# If a frame has both cues of a pair, only the second is played.
_REPLACED_BY = {
    Cue.SOFT_DROP: Cue.HARD_DROP,
    Cue.LOCK: Cue.HARD_DROP,
    Cue.MENU_MOVE: Cue.MENU_CONFIRM,
    Cue.GAME_OVER: Cue.RECORD,
}


def cues_for(events: Sequence[AppEvent]) -> tuple[Cue, ...]:
    """Return a frame's cues, each once, the most important first so that it gets the headroom."""
    cues = {cue for event in events for cue in _cues_of(event)}
    return tuple(sorted((cue for cue in cues if _REPLACED_BY.get(cue) not in cues), reverse=True))


def _cues_of(event: AppEvent) -> Iterator[Cue]:
    match event:
        case Moved():
            yield Cue.MOVE
        case Turned():
            yield Cue.TURN
        case Held():
            yield Cue.HOLD
        case SoftDropped():
            yield Cue.SOFT_DROP
        case HardDropped():
            yield Cue.HARD_DROP
        case Locked():
            yield Cue.LOCK
        case Cleared(rows=rows, spin=spin, combo=combo, perfect=perfect):
            if perfect:
                yield Cue.PERFECT_CLEAR
            if spin != "none":
                yield Cue.T_SPIN
            if rows:
                yield CLEARS[len(rows) - 1]
            if rows and combo > 0:
                yield COMBOS[min(combo, len(COMBOS)) - 1]
        case Attacked(rows, sent):
            if sent:
                yield Cue.SEND
            if sent < rows:
                yield Cue.CANCEL
        case GarbageRose():
            yield Cue.GARBAGE
        case Levelled():
            yield Cue.LEVEL_UP
        case Ended(finished):
            yield Cue.LEVEL_UP if finished else Cue.GAME_OVER
        case UiEvent.MENU_MOVE:
            yield Cue.MENU_MOVE
        case UiEvent.MENU_CONFIRM:
            yield Cue.MENU_CONFIRM
        case UiEvent.RECORD:
            yield Cue.RECORD
        case UiEvent.MEDAL:
            yield Cue.MEDAL
        case UiEvent.DANGER:
            yield Cue.DANGER
        case UiEvent.INCOMING:
            yield Cue.INCOMING
        case UiEvent.ROUND_WON:
            yield Cue.ROUND_WON
        case UiEvent.ROUND_LOST:
            yield Cue.ROUND_LOST
        case _:
            assert_never(event)
