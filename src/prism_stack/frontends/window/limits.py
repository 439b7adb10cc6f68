"""The keys that the desktop keeps from the window. `--help` needs them without pygame."""

import sys

from prism_stack.app.inputs.events import KeyboardLimits


def keyboard_limits() -> KeyboardLimits:
    """On macOS F11 is Show Desktop, which leaves full screen to the button in Settings."""
    return KeyboardLimits(frozenset({"f11"} if sys.platform == "darwin" else ()))
