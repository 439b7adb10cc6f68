"""The keys that the operating system keeps from the window.

This is a module of its own so that `--help` can use it without loading pygame.
"""

import sys

from prism_stack.app.inputs.events import KeyboardLimits


def keyboard_limits() -> KeyboardLimits:
    """Return the unavailable keys. macOS keeps F11 for Show Desktop."""
    return KeyboardLimits(frozenset({"f11"} if sys.platform == "darwin" else ()))
