"""The choice of sound cues for a frame's events."""

from dataclasses import replace

import pytest

from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.engine import events
from prism_stack.sound.cues import Cue, cues_for

LOCKED = events.Locked("T", ())
THROWN = events.HardDropped("T", (), 12)


def cleared(rows, spin="none", combo=0):
    return events.Cleared(tuple(range(rows)), ("I" * 10,) * rows, spin, 100, False, combo)


@pytest.mark.parametrize(
    ("frame_events", "cues"),
    [
        ([], ()),
        ([events.Moved(-1), events.Moved(-1), events.Moved(1)], (Cue.MOVE,)),
        ([events.Turned(1)], (Cue.TURN,)),
        ([events.Held("T")], (Cue.HOLD,)),
        ([events.SoftDropped(1)], (Cue.SOFT_DROP,)),
        ([LOCKED], (Cue.LOCK,)),
        ([events.SoftDropped(1), THROWN, LOCKED], (Cue.HARD_DROP,)),
        ([cleared(1)], (Cue.SINGLE,)),
        ([cleared(2)], (Cue.DOUBLE,)),
        ([cleared(3)], (Cue.TRIPLE,)),
        ([cleared(4)], (Cue.QUAD,)),
        ([cleared(0, "mini")], (Cue.T_SPIN,)),
        ([cleared(2, "full")], (Cue.T_SPIN, Cue.DOUBLE)),
        ([cleared(1, combo=1)], (Cue.SINGLE, Cue.COMBO_1)),
        ([cleared(1, combo=7)], (Cue.SINGLE, Cue.COMBO_7)),
        ([cleared(1, combo=40)], (Cue.SINGLE, Cue.COMBO_10)),
        ([THROWN, cleared(4), events.Levelled(2)], (Cue.LEVEL_UP, Cue.QUAD, Cue.HARD_DROP)),
        ([events.Ended(False)], (Cue.GAME_OVER,)),
        ([events.Ended(False), UiEvent.RECORD], (Cue.RECORD,)),
        ([UiEvent.RECORD, UiEvent.MEDAL], (Cue.RECORD, Cue.MEDAL)),
        ([THROWN, LOCKED, UiEvent.DANGER], (Cue.DANGER, Cue.HARD_DROP)),
        ([replace(cleared(2), perfect=True)], (Cue.PERFECT_CLEAR, Cue.DOUBLE)),
        ([events.Attacked(4, 4)], (Cue.SEND,)),
        ([events.Attacked(4, 0)], (Cue.CANCEL,)),
        ([events.Attacked(4, 1)], (Cue.SEND, Cue.CANCEL)),
        ([UiEvent.INCOMING], (Cue.INCOMING,)),
        ([LOCKED, events.GarbageRose(3)], (Cue.GARBAGE, Cue.LOCK)),
        ([UiEvent.ROUND_WON], (Cue.ROUND_WON,)),
        ([UiEvent.ROUND_LOST], (Cue.ROUND_LOST,)),
        ([UiEvent.MENU_MOVE], (Cue.MENU_MOVE,)),
        ([UiEvent.MENU_MOVE, UiEvent.MENU_CONFIRM], (Cue.MENU_CONFIRM,)),
    ],
)
def test_a_frame_sounds_each_piece_of_news_once_with_the_biggest_first(frame_events, cues):
    assert cues_for(frame_events) == cues
