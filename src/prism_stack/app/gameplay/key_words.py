"""Puts a sequence of presses into words, with the player's own keys."""

import re
from collections.abc import Iterable
from itertools import groupby

from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.move_demo import ShownPress, ToWall
from prism_stack.bot.presses import TO_THE_STACK, SoftDrop
from prism_stack.coach.finesse import PressSequence
from prism_stack.engine.actions import Action

_WORDS = {
    Action.LEFT: "left",
    Action.RIGHT: "right",
    Action.SOFT_DROP: "soft drop",
    Action.HARD_DROP: "drop",
    Action.ROTATE_CW: "turn right",
    Action.ROTATE_CCW: "turn left",
    Action.ROTATE_180: "half turn",
    Action.HOLD: "hold",
}
_GESTURES = {
    Action.LEFT: "drag left",
    Action.RIGHT: "drag right",
    Action.SOFT_DROP: "drag down",
    Action.HARD_DROP: "flick down",
    Action.ROTATE_CW: "tap right",
    Action.ROTATE_CCW: "tap left",
    Action.ROTATE_180: "two-finger tap",
    Action.HOLD: "flick up",
}
# What a lesson's text can name in braces: a verb with the keys of some actions, or else a gesture.
KEY_PHRASES = {
    "move": ("press", (Action.LEFT, Action.RIGHT), "drag sideways"),
    "to_wall": ("hold", (Action.LEFT, Action.RIGHT), "drag sideways"),
    "turn": ("press", (Action.ROTATE_CCW, Action.ROTATE_CW), "tap left or right"),
    "turn_left": ("press", (Action.ROTATE_CCW,), "tap the left half"),
    "turn_right": ("press", (Action.ROTATE_CW,), "tap the right half"),
    "half_turn": ("press", (Action.ROTATE_180,), "tap with two fingers"),
    "soft_drop": ("hold", (Action.SOFT_DROP,), "drag down slowly"),
    "hard_drop": ("press", (Action.HARD_DROP,), "flick down"),
    "hold": ("press", (Action.HOLD,), "flick up"),
}


def with_own_keys(services: Services, text: str) -> str:
    """Fill in each {name} of a text with what this player presses, or does with a finger."""
    phrases = {}
    for name, (verb, actions, gesture) in KEY_PHRASES.items():
        labels = (
            services.keys.first_labels(each) or f"a key for {_WORDS[each]}" for each in actions
        )
        phrases[name] = gesture if services.by_touch else f"{verb} {' or '.join(labels)}"
    text = re.sub(r"\{(\w+)\}", lambda name: phrases.get(name[1], name[0]), text)
    return re.sub(r"(?:^|[.!?] )[a-z]", lambda start: start[0].upper(), text)


def press_in_words(services: Services, press: ShownPress) -> str:
    if isinstance(press, ToWall):
        return f"{'drag' if services.by_touch else 'hold'} {_WORDS[press.action]} to the wall"
    if isinstance(press, SoftDrop):
        words = press_in_words(services, Action.SOFT_DROP)
        return words if press == TO_THE_STACK else f"{words} part of the way"
    if services.by_touch:
        return _GESTURES[press]
    key = services.keys.first_labels(press)
    if key and press is Action.SOFT_DROP:
        key = f"hold {key}"
    # An arrow says no more than the word does.
    is_plain = not key or (key in "←→" and press in (Action.LEFT, Action.RIGHT))
    return _WORDS[press] if is_plain else f"{_WORDS[press]} ({key})"


def presses_in_words(services: Services, presses: Iterable[ShownPress]) -> str:
    """Return a list such as "hold (C), left ×3, drop (Space)"."""
    runs = ((press, len(list(run))) for press, run in groupby(presses))
    return ", ".join(
        press_in_words(services, press) + (f" ×{count}" if count > 1 else "")
        for press, count in runs
    )


def finesse_in_words(services: Services, presses: PressSequence) -> str:
    words = [
        f"{_WORDS[action]} to wall" if to_wall else press_in_words(services, action)
        for action, to_wall in presses
    ]
    return ", ".join([*words, "drop"])
