"""Puts a sequence of presses into words, with the player's own keys."""

from collections.abc import Iterable
from itertools import groupby

from prism_stack.app.framework.services import Services
from prism_stack.bot.presses import TO_THE_STACK, Press, SoftDrop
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


def press_in_words(services: Services, press: Press) -> str:
    if isinstance(press, SoftDrop):
        words = press_in_words(services, Action.SOFT_DROP)
        return words if press == TO_THE_STACK else f"{words} part of the way"
    key = services.keys.first_labels(press)
    # An arrow says no more than the word does.
    is_plain = (
        services.by_touch or not key or (key in "←→" and press in (Action.LEFT, Action.RIGHT))
    )
    return _WORDS[press] if is_plain else f"{_WORDS[press]} ({key})"


def presses_in_words(services: Services, presses: Iterable[Press]) -> str:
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
