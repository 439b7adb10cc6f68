import pytest

from support.player import Player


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
