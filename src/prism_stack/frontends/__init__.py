"""The three front ends: the desktop window, the terminal and the browser.

Each one translates its device's input into the app's events, calls the app once a frame, paints the
result and plays its sound. Menus and rules belong to the app, so all three share them.
"""

import os

# pygame prints a banner when it is imported, unless this is set first.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


class DeviceError(Exception):
    """A front end cannot use the screen or terminal. The message names the cause and remedy."""


class NoDisplayError(DeviceError):
    """There is no display on which to open a window."""
