"""Key bindings in settings.json are read leniently, and a bad one is named."""

import pytest

from prism_stack.frontends.window.keyboard import KEY_NAMES
from prism_stack.storage.bindings import KNOWN_KEYS
from prism_stack.storage.profile import Profile
from support.player import store_with


def test_letter_case_stray_spaces_and_repeats_do_not_matter():
    profile = Profile(store_with(keys={" Hold": ["V ", "v", "PAD  Select"], "mute": []}))
    assert profile.settings.keys == (("hold", ("v", "pad select")), ("mute", ()))
    assert not profile.take_warnings()


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        (["c"], 'keys is ["c"]'),
        ({"jump": ["c"]}, '"jump"'),
        ({"hold": "c"}, 'keys.hold is "c"'),
        ({"hold": ["banana"]}, 'keys.hold has "banana"'),
        ({"hold": [["c"]]}, 'keys.hold[0] is ["c"] but must be text'),
        ({"hold": ["Escape"]}, "always pauses"),
        ({"hold": list("abcdefg")}, "keys.hold may have at most 6"),
        ({"hold": [], "HOLD": []}, "keys.hold appears twice"),
    ],
)
def test_a_senseless_binding_is_named_and_the_file_is_left_alone(keys, named):
    store = store_with(keys=keys)
    before = dict(store.blobs)
    profile = Profile(store)
    profile.change(muted=True)
    assert named in profile.take_warnings()[0]
    assert store.blobs == before


def test_every_key_of_the_window_but_escape_can_be_stored():
    assert set(KEY_NAMES.values()) - KNOWN_KEYS == {"escape"}
