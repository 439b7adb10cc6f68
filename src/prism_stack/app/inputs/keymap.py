"""The keymap: what each key does, and what it is called on screen."""

from collections.abc import Mapping
from enum import IntEnum, auto

from prism_stack.app.inputs.events import KeyboardLimits, KeyLabels
from prism_stack.app.outputs.page import Hint
from prism_stack.engine.actions import Action
from prism_stack.engine.rules import Rules
from prism_stack.storage.bindings import ALWAYS_PAUSES, PAD_PREFIX, Bindings, is_pad_button
from prism_stack.storage.settings import TUNE_NAMES


class Command(IntEnum):
    """A meaning of a key that is not one of the game's actions, such as Pause or Confirm.

    Commands are looked up in every frame, and an `IntEnum` hashes faster than a plain `Enum`.
    """

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    PAUSE = auto()
    RESTART = auto()
    QUIT = auto()
    TUNE = auto()
    MUTE = auto()
    FULL_SCREEN = auto()
    PLAY = auto()  # watch a replay, or pause it
    PREVIOUS_PAGE = auto()
    NEXT_PAGE = auto()
    NEXT_TAB = auto()
    SHOW_BOARD = auto()
    SHOW_ME = auto()  # play the right move out
    NEXT_ROUND = auto()
    CHARTS = auto()
    TO_START = auto()
    TO_END = auto()
    DELETE = auto()
    UNFINISHED = auto()  # show or hide the unfinished games in the history
    DOWNLOAD = auto()
    OPEN = auto()
    REVIEW = auto()
    PLAY_FROM_HERE = auto()
    COPY = auto()
    PASTE = auto()
    UNDO = auto()
    REDO = auto()
    HINT = auto()
    GRAVITY = auto()
    TRAINER = auto()
    EDIT = auto()


Meaning = Action | Command

TUNE_KEYS = {f"f{number}": tune for number, tune in enumerate(TUNE_NAMES, 1)}

# These keys are for screens on which the player moves no piece, such as the history. They keep
# their meaning there unless the player binds them to Mute, which works on every screen.
_SCREEN_KEYS: Mapping[Meaning, tuple[str, ...]] = {
    Command.PLAY: ("space", "enter", "keypad enter", "pad a", "pad start"),
    Command.PREVIOUS_PAGE: ("page up", "pad left shoulder"),
    Command.NEXT_PAGE: ("page down", "pad right shoulder"),
    Command.NEXT_TAB: ("tab",),  # a browser keeps it for moving the focus
    Command.SHOW_BOARD: ("b", "pad y"),
    Command.SHOW_ME: ("w", "pad y"),
    Command.NEXT_ROUND: ("j", "pad select"),
    Command.CHARTS: ("l",),
    Command.TO_START: ("home",),
    Command.TO_END: ("end",),
    Command.DELETE: ("d", "delete", "pad x"),
    Command.UNFINISHED: ("n", "pad y"),
    Command.DOWNLOAD: ("s",),
    Command.OPEN: ("o",),
    Command.REVIEW: ("v", "pad select"),
    Command.PLAY_FROM_HERE: ("t", "pad x"),
    Command.COPY: ("f",),
}

# The order matters: a hint shows a meaning's first key, or its first pad button.
DEFAULT_KEYS: Mapping[Meaning, tuple[str, ...]] = {
    Action.LEFT: ("left", "pad left"),
    Action.RIGHT: ("right", "pad right"),
    Action.SOFT_DROP: ("down", "pad down"),
    Action.HARD_DROP: ("space", "pad up"),
    Action.ROTATE_CW: ("x", "up", "pad b"),
    Action.ROTATE_CCW: ("z", "pad a"),
    Action.ROTATE_180: ("a", "pad y"),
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
    Command.PAUSE: ("p", "pad start"),
    Command.RESTART: ("r",),
    Command.QUIT: ("q",),
    Command.TUNE: tuple(TUNE_KEYS),
    Command.MUTE: ("m",),
    Command.FULL_SCREEN: ("f11",),
    Command.UNDO: ("u", "backspace", "pad x"),
    Command.REDO: ("y",),
    Command.HINT: ("h",),
    Command.GRAVITY: ("g",),
    Command.TRAINER: ("k",),
    Command.PASTE: ("i",),
    Command.EDIT: ("e",),
    **_SCREEN_KEYS,
}

# The meanings that the player can rebind, with their labels. If a key is bound to several of them,
# the one that is listed first wins.
REBINDABLE: Mapping[Meaning, str] = {
    Action.LEFT: "Move left",
    Action.RIGHT: "Move right",
    Action.SOFT_DROP: "Soft drop",
    Action.HARD_DROP: "Hard drop",
    Action.ROTATE_CW: "Turn right",
    Action.ROTATE_CCW: "Turn left",
    Action.ROTATE_180: "Half turn",
    Action.HOLD: "Hold",
    Command.PAUSE: "Pause",
    Command.RESTART: "Restart",
    Command.MUTE: "Sound on or off",
}


def _keyboard_half(*keys: str) -> Mapping[Meaning, tuple[str, ...]]:
    """Return defaults with one key for each action, beside the usual buttons of a pad."""
    own: dict[Meaning, tuple[str, ...]] = {
        action: (key, *filter(is_pad_button, DEFAULT_KEYS[action]))
        for action, key in zip(Action, keys, strict=True)
    }
    return {**DEFAULT_KEYS, **dict.fromkeys(REBINDABLE, ()), **own}


# The default keys of two players at one keyboard, in the order of `Action`. Each moves with one
# hand and turns with the other, and neither has a modifier, which could start a shortcut.
KEYBOARD_HALVES = (
    _keyboard_half("a", "d", "s", "w", "g", "f", "t", "v"),
    _keyboard_half("left", "right", "down", "up", "l", "k", "i", "j"),
)

# These keys always work the menus, whatever the player has bound them to.
_MENU_KEYS = frozenset(
    {"enter", "keypad enter", "pad a", "pad b"}
    | {
        prefix + direction
        for prefix in ("", PAD_PREFIX)
        for direction in ("left", "right", "up", "down")
    }
)

# The rows of the key list in Help, each as a description and the meanings whose keys it shows.
DESCRIPTIONS: tuple[tuple[str, tuple[Meaning, ...]], ...] = (
    ("Move", (Action.LEFT, Action.RIGHT)),
    ("Soft drop", (Action.SOFT_DROP,)),
    ("Hard drop", (Action.HARD_DROP,)),
    ("Turn right", (Action.ROTATE_CW,)),
    ("Turn left", (Action.ROTATE_CCW,)),
    ("Half turn", (Action.ROTATE_180,)),
    ("Hold", (Action.HOLD,)),
    ("Pause, or go back", (Command.PAUSE, Command.BACK)),
    ("Restart; quit (not in play)", (Command.RESTART, Command.QUIT)),
    ("Pick a tune", (Command.TUNE,)),
    ("Use a menu", (Command.UP, Command.DOWN, Command.CONFIRM)),
    ("Sound on or off", (Command.MUTE,)),
    ("Full screen", (Command.FULL_SCREEN,)),
)

LONGEST_LABEL = 6  # A terminal has room for this many characters beside the well.
_SHORT_LABELS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
    "backspace": "Bksp",
    "insert": "Ins",
    "delete": "Del",
    "page up": "PgUp",
    "page down": "PgDn",
    "keypad enter": "Enter",
    **{f"keypad {key}": f"KP{key}" for key in "0123456789/*-+."},
    "left shoulder": "LB",
    "right shoulder": "RB",
}
_LOCATION_PREFIXES = {"left": "L", "right": "R", "keypad": "KP"}


def has_action(rules: Rules, action: Action) -> bool:
    """Whether a button does anything under these rules."""
    optional = {Action.HOLD: rules.has_hold, Action.ROTATE_180: rules.has_half_turns}
    return optional.get(action, True)


def stored_name(meaning: Meaning) -> str:
    """Return the name under which settings.json stores the keys of a meaning."""
    return meaning.name.lower()


class Keymap:
    """The default keys with the player's bindings applied.

    A key's meaning is an action of the game or a command. It may differ between play and menus.
    """

    def __init__(
        self, bindings: Bindings = (), defaults: Mapping[Meaning, tuple[str, ...]] = DEFAULT_KEYS
    ) -> None:
        self.defaults = defaults
        self.printed: Mapping[str, str] = {}  # what the player's keyboard prints on each key
        self.limits = KeyboardLimits()
        self.labels_gamepad = False  # whether labels are of pad buttons or of the keyboard
        self.in_menu = False
        self._label_cache: dict[object, str] = {}
        self.bind(bindings)

    def adapt(self, keyboard: KeyLabels | KeyboardLimits) -> None:
        """Record the keyboard's labels or limits, as a front end reported them."""
        self._label_cache.clear()
        if isinstance(keyboard, KeyLabels):
            self.printed = keyboard.labels
        else:
            self.limits = keyboard

    def bind(self, bindings: Bindings) -> None:
        """Apply the bindings.

        Conflicts are settled here, so that finding a meaning is one look-up.
        """
        self._label_cache.clear()
        chosen = dict(bindings)
        self.bound = {
            meaning: chosen.get(stored_name(meaning), self.defaults[meaning])
            for meaning in REBINDABLE
        }
        self.meanings_by_key: dict[str, list[Meaning]] = {}
        for meaning, keys in self.bound.items():
            for key in keys:
                self.meanings_by_key.setdefault(key, []).append(meaning)
        self._keys_in_play = {
            meaning: tuple(key for key in self.listed(meaning) if self._keeps_meaning(meaning, key))
            for meaning in DEFAULT_KEYS
        }
        self._keys_in_menus = self._keys_in_play | {
            meaning: tuple(key for key in self._keys_in_play[meaning] if key not in _MENU_KEYS)
            for meaning in REBINDABLE
            if isinstance(meaning, Command)
        }

    def listed(self, meaning: Meaning) -> tuple[str, ...]:
        """Return every key that is assigned to a meaning, even if it loses a conflict."""
        keys = self.bound.get(meaning, DEFAULT_KEYS[meaning])
        return (ALWAYS_PAUSES, *keys) if meaning is Command.PAUSE else keys

    def _keeps_meaning(self, meaning: Meaning, key: str) -> bool:
        """Whether a key keeps this meaning, although the player may have bound it to another."""
        winner = self.meanings_by_key.get(key, [meaning])[0]
        if winner is meaning or meaning in REBINDABLE:
            return winner is meaning
        if meaning in _SCREEN_KEYS:
            return winner is not Command.MUTE
        # A binding wins over a fixed key, except that P and Start work in menus while they pause.
        return key in _MENU_KEYS or (winner is Command.PAUSE and key in DEFAULT_KEYS[winner])

    def _keys(self, meaning: Meaning) -> tuple[str, ...]:
        return (self._keys_in_menus if self.in_menu else self._keys_in_play)[meaning]

    def means(self, key: str, meaning: Meaning) -> bool:
        return key in self._keys(meaning)

    def step(self, key: str, backward: Command, forward: Command) -> int:
        """Return -1 if the key means `backward`, 1 if it means `forward`, and otherwise 0."""
        if self.means(key, backward):
            return -1
        return 1 if self.means(key, forward) else 0

    def action(self, key: str) -> Action | None:
        """Return the action that a key performs in a game, if it has one."""
        winner = self.meanings_by_key[key][0] if key in self.meanings_by_key else None
        return winner if isinstance(winner, Action) else None

    def label(self, key: str) -> str:
        """Return the short text that stands for a key on screen, such as "Esc"."""
        name = key.removeprefix(PAD_PREFIX)
        return self.printed.get(key) or _SHORT_LABELS.get(name) or name.split()[-1].title()

    def full_label(self, key: str) -> str:
        """Return a label that tells similar keys apart, such as the two Shifts."""
        location, _, name = key.partition(" ")
        if is_pad_button(key):
            return f"pad {self.label(key)}"
        if name and location in _LOCATION_PREFIXES:
            return _LOCATION_PREFIXES[location] + name.title()
        return self.label(key)

    def labels(self, *meanings: Meaning) -> tuple[str, ...]:
        """Return the label of every key that has one of these meanings."""
        keys = [
            key
            for meaning in meanings
            for key in self._on_device_in_use(self._keys_in_play[meaning])
        ]
        return tuple(dict.fromkeys(map(self.label, keys)))

    def first_labels(self, *meanings: Meaning) -> str:
        """Return the label of the first key of each meaning, joined by spaces."""
        cache_key = meanings, self.labels_gamepad, self.in_menu  # hints ask in every frame
        if cache_key not in self._label_cache:
            keys = [
                key
                for meaning in meanings
                for key in self._on_device_in_use(self._keys(meaning))[:1]
            ]
            self._label_cache[cache_key] = " ".join(map(self.label, keys))
        return self._label_cache[cache_key]

    def hint(self, description: str, *meanings: Meaning) -> Hint:
        """Make an entry for the key bar, such as "← → Move"."""
        return Hint(self.first_labels(*meanings), description)

    def _on_device_in_use(self, keys: tuple[str, ...]) -> list[str]:
        """Keep the usable keys of the gamepad or the keyboard, whichever was used last."""
        present = (key for key in keys if key not in self.limits.lacks)
        return [key for key in present if is_pad_button(key) == self.labels_gamepad]
