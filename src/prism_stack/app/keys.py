"""Which key does what, and what to call it on screen."""

from collections.abc import Mapping
from enum import Enum, auto

from prism_stack.engine.actions import Action


class Command(Enum):
    """What a key can mean besides a button of the game."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    PAUSE = auto()
    RESTART = auto()
    MUTE = auto()
    FULL_SCREEN = auto()


Meaning = Action | Command

# The first key of each is the one that hints show.
DEFAULT_KEYS: Mapping[Meaning, tuple[str, ...]] = {
    Action.LEFT: ("left",),
    Action.RIGHT: ("right",),
    Action.SOFT_DROP: ("down",),
    Action.HARD_DROP: ("space",),
    Action.ROTATE_CW: ("x", "up"),
    Action.ROTATE_CCW: ("z",),
    Action.HOLD: ("c", "left shift", "right shift"),
    Command.UP: ("up",),
    Command.DOWN: ("down",),
    Command.LEFT: ("left",),
    Command.RIGHT: ("right",),
    Command.CONFIRM: ("enter", "keypad enter"),
    Command.BACK: ("escape", "p"),
    Command.PAUSE: ("escape", "p"),
    Command.RESTART: ("r",),
    Command.MUTE: ("m",),
    Command.FULL_SCREEN: ("f11",),
}

# What help lists, in its order.
DESCRIPTIONS: tuple[tuple[str, tuple[Meaning, ...]], ...] = (
    ("Move", (Action.LEFT, Action.RIGHT)),
    ("Soft drop", (Action.SOFT_DROP,)),
    ("Hard drop", (Action.HARD_DROP,)),
    ("Turn clockwise", (Action.ROTATE_CW,)),
    ("Turn counter-clockwise", (Action.ROTATE_CCW,)),
    ("Hold", (Action.HOLD,)),
    ("Pause, or go back", (Command.PAUSE,)),
    ("Restart, when paused or over", (Command.RESTART,)),
    ("Use a menu", (Command.UP, Command.DOWN, Command.CONFIRM)),
    ("Sound on or off", (Command.MUTE,)),
    ("Full screen", (Command.FULL_SCREEN,)),
)

_SHORT_LABELS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
    "keypad enter": "Enter",
    "left shift": "Shift",
    "right shift": "Shift",
}


class Keymap:
    def __init__(self) -> None:
        self.printed: Mapping[str, str] = {}

    def means(self, key: str, meaning: Meaning) -> bool:
        return key in DEFAULT_KEYS.get(meaning, ())

    def action(self, key: str) -> Action | None:
        return next((action for action in Action if self.means(key, action)), None)

    def label(self, key: str) -> str:
        return self.printed.get(key) or _SHORT_LABELS.get(key) or key.title()

    def labels(self, *meanings: Meaning) -> tuple[str, ...]:
        """Name every key that has one of these meanings."""
        keys = [key for meaning in meanings for key in DEFAULT_KEYS[meaning]]
        return tuple(dict.fromkeys(map(self.label, keys)))

    def first_labels(self, *meanings: Meaning) -> str:
        """Name one key for each of these meanings."""
        return " ".join(self.label(DEFAULT_KEYS[meaning][0]) for meaning in meanings)
