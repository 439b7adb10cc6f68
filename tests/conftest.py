"""The fixtures that all tests share."""

import os
import signal

import pytest

from prism_stack.frontends.web.runtime import CDN_VARIABLE
from support.player import Player

# This is not an address, so neither a test nor a program that it starts can reach the real CDN.
os.environ[CDN_VARIABLE] = "off in tests"
# A run in the background ignores Ctrl+C, and so would every program that a test sends it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def player():
    """A player at the title screen."""
    return Player()


@pytest.fixture
def playing():
    """A player in the first moment of a Marathon."""
    return Player(mode="marathon")


@pytest.fixture
def desktop(tmp_path_factory):
    """A desktop for this test alone, so that no layout, held key or window outlives it."""
    from support.desktop import Desktop

    with Desktop(tmp_path_factory.mktemp("desktop")) as desktop:
        desktop.boot()
        yield desktop
