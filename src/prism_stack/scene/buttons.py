"""The game's buttons as a replay shows them, in every look and front end."""

from prism_stack.engine.actions import Action
from prism_stack.engine.rules import Rules

_IN_ORDER = (
    Action.LEFT,
    Action.RIGHT,
    Action.SOFT_DROP,
    Action.HARD_DROP,
    Action.ROTATE_CCW,
    Action.ROTATE_CW,
    Action.ROTATE_180,
    Action.HOLD,
)
SIGNS = dict(zip(_IN_ORDER, ("←", "→", "↓", "⇓", "↺", "↻", "180", "Hold"), strict=True))


def buttons_of(rules: Rules) -> tuple[Action, ...]:
    optional = {Action.ROTATE_180: rules.has_half_turns, Action.HOLD: rules.has_hold}
    return tuple(action for action in _IN_ORDER if optional.get(action, True))
