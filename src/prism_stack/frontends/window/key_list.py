"""The lists of keys that are printed by `--help` and when the window opens."""

from prism_stack.app.inputs.keymap import DESCRIPTIONS, Command, Keymap, Meaning
from prism_stack.engine.actions import Action
from prism_stack.frontends.window.limits import keyboard_limits
from prism_stack.storage.bindings import Bindings

# Not every console can print arrows.
_ARROW_WORDS = {name: name.title() for name in ("left", "right", "up", "down")}
_GREETING: tuple[dict[str, tuple[Meaning, ...]], ...] = (
    {
        "move": (Action.LEFT, Action.RIGHT),
        "soft drop": (Action.SOFT_DROP,),
        "hard drop": (Action.HARD_DROP,),
        "turn": (Action.ROTATE_CW, Action.ROTATE_CCW),
        "hold": (Action.HOLD,),
    },
    {
        "half turn (if the mode has one)": (Action.ROTATE_180,),
        "pause": (Command.PAUSE,),
        "restart": (Command.RESTART,),
        "quit": (Command.QUIT,),
        "sound": (Command.MUTE,),
        "tune": (Command.TUNE,),
        "full screen": (Command.FULL_SCREEN,),
    },
)


def greeting(bindings: Bindings) -> str:
    """Return the short list of the player's keys that is printed when the window opens."""
    keys = _keymap(bindings)
    lines = []
    for group in _GREETING:
        entries = []
        for description, meanings in group.items():
            if labels := keys.labels(*meanings):
                entries.append(f"{'/'.join(labels)} {description}")
        if entries:
            lines.append(", ".join(entries))
    return ",\n".join(lines) + "."


def key_list() -> str:
    """Return the table of default keys for `--help`."""
    keys = _keymap(())
    rows = [
        (", ".join(keys.labels(*meanings)), description) for description, meanings in DESCRIPTIONS
    ]
    heading = "default keys (letters by their place on a US keyboard):"
    return "\n".join(
        [heading, *(f"  {names:<20}{description}" for names, description in rows if names)]
    )


def _keymap(bindings: Bindings) -> Keymap:
    keys = Keymap(bindings)
    keys.printed = _ARROW_WORDS
    keys.adapt(keyboard_limits())
    return keys
