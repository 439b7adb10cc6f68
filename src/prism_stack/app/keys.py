"""Which key does what, and what to call it on screen."""

from collections.abc import Mapping
from enum import Enum, auto

from prism_stack.app.inputs import KeyboardLimits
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
    QUIT = auto()
    TUNE_A = auto()
    TUNE_B = auto()
    TUNE_C = auto()
    MUTE = auto()
    FULL_SCREEN = auto()


Meaning = Action | Command

PAD_PREFIX = "pad "

# Hints show the first key of each, or its first pad button.
DEFAULT_KEYS: Mapping[Meaning, tuple[str, ...]] = {
    Action.LEFT: ("left", "pad left"),
    Action.RIGHT: ("right", "pad right"),
    Action.SOFT_DROP: ("down", "pad down"),
    Action.HARD_DROP: ("space", "pad up"),
    Action.ROTATE_CW: ("x", "up", "pad b"),
    Action.ROTATE_CCW: ("z", "pad a"),
    Action.HOLD: (
        "c",
        "left shift",
        "right shift",
        "pad select",
        "pad left shoulder",
        "pad right shoulder",
    ),
    Command.UP: ("up", "pad up"),
    Command.DOWN: ("down", "pad down"),
    Command.LEFT: ("left", "pad left"),
    Command.RIGHT: ("right", "pad right"),
    Command.CONFIRM: ("enter", "keypad enter", "pad a", "pad start"),
    Command.BACK: ("escape", "p", "pad b"),
    Command.PAUSE: ("escape", "p", "pad start"),
    Command.RESTART: ("r",),
    Command.QUIT: ("q",),
    Command.TUNE_A: ("f1",),
    Command.TUNE_B: ("f2",),
    Command.TUNE_C: ("f3",),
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
    ("Pause, or go back", (Command.PAUSE, Command.BACK)),
    ("Restart; quit (paused or over)", (Command.RESTART, Command.QUIT)),
    ("Pick a tune", (Command.TUNE_A, Command.TUNE_B, Command.TUNE_C)),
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
    "left shoulder": "LB",
    "right shoulder": "RB",
}


def is_pad_button(key: str) -> bool:
    return key.startswith(PAD_PREFIX)


class Keymap:
    def __init__(self) -> None:
        self.printed: Mapping[str, str] = {}
        self.limits = KeyboardLimits()
        self.names_pad = False  # whether labels are of pad buttons or of the keyboard

    def means(self, key: str, meaning: Meaning) -> bool:
        return key in DEFAULT_KEYS.get(meaning, ())

    def action(self, key: str) -> Action | None:
        return next((action for action in Action if self.means(key, action)), None)

    def label(self, key: str) -> str:
        name = key.removeprefix(PAD_PREFIX)
        return self.printed.get(key) or _SHORT_LABELS.get(name) or name.title()

    def labels(self, *meanings: Meaning) -> tuple[str, ...]:
        """Name every key that has one of these meanings."""
        keys = [key for meaning in meanings for key in self._named(meaning)]
        return tuple(dict.fromkeys(map(self.label, keys)))

    def first_labels(self, *meanings: Meaning) -> str:
        """Name one key for each of these meanings."""
        return " ".join(self.label(key) for meaning in meanings for key in self._named(meaning)[:1])

    def _named(self, meaning: Meaning) -> list[str]:
        keys = (key for key in DEFAULT_KEYS[meaning] if key not in self.limits.lacks)
        return [key for key in keys if is_pad_button(key) == self.names_pad]
