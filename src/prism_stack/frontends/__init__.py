"""Each front end translates input, paints and plays sound."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


class DeviceError(Exception):
    """A front end cannot use the screen or terminal. The message names the cause and remedy."""


class NoDisplayError(DeviceError):
    """No window can be opened."""
