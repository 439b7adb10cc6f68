"""Tests of rebinding keys on the Keys screen."""

import pytest

from prism_stack.app.inputs.events import System
from prism_stack.app.inputs.keymap import LONGEST_LABEL, Keymap
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.storage.bindings import BINDABLE, KNOWN_KEYS
from support.player import Player, store_with
from support.terminal_text import draw


@pytest.fixture
def on_keys_screen(player):
    player.choose("Settings", "Keys")
    return player


def bind(player, row, *keys):
    for key in keys:
        player.choose(row)
        player.tap(key)


def test_a_new_key_is_saved_plays_and_is_hinted(on_keys_screen):
    bind(on_keys_screen, "Move left", "j", "left")
    assert on_keys_screen.saved["settings"]["keys"] == {"left": ["j", "pad left"]}
    player = Player(on_keys_screen.store, mode="marathon")
    start = player.column
    player.tap("j", "left")
    assert player.column == start - 1
    assert ("J →", "Move") in player.display.hints


@pytest.mark.parametrize("key", ["m", "f11", "q", "enter", "pad b"])
def test_the_awaited_key_is_bound_and_not_obeyed(on_keys_screen, key):
    bind(on_keys_screen, "Hold", key)
    assert on_keys_screen.saved["settings"]["keys"]["hold"][0] == key
    assert (on_keys_screen.screen, on_keys_screen.frame.requests) == ("Keys", ())
    assert not on_keys_screen.display.settings.muted


@pytest.mark.parametrize(
    "cancel", [lambda p: p.tap("escape"), lambda p: p.wait(5), lambda p: p.send(System.INTERRUPTED)]
)
def test_waiting_for_a_key_can_be_cancelled(on_keys_screen, cancel):
    on_keys_screen.choose("Hold")
    cancel(on_keys_screen)
    on_keys_screen.tap("j")
    assert (on_keys_screen.screen, on_keys_screen.display.settings.keys) == ("Keys", ())


def test_a_seventh_key_is_refused(on_keys_screen):
    bind(on_keys_screen, "Restart", *"123456")
    assert on_keys_screen.item("Restart").value == "5, 4, 3, 2, 1, R"
    assert "6 keys at most" in on_keys_screen.display.notices[-1].text


def test_faults_are_shown_in_words_until_a_reset(on_keys_screen):
    bind(on_keys_screen, "Move left", "a")
    bind(on_keys_screen, "Restart", "r")
    rows = ("Move left", "Half turn", "Restart")
    assert [on_keys_screen.item(row).detail for row in rows] == ["Clash", "Clash", "Unbound"]
    on_keys_screen.choose("Reset")
    assert [on_keys_screen.item(row).detail for row in rows] == ["", "", ""]
    assert on_keys_screen.saved["settings"]["keys"] == {}


def test_a_clashing_key_does_only_the_first_action_and_beats_fixed_extras():
    player = Player(store_with(keys={"left": ["c", "m", "f2", "f11", "p"]}), mode="marathon")
    player.tap("right", "right", "right")
    start = player.column
    player.tap("c", "m", "f2", "f11", "p")
    settings = player.display.settings
    assert (player.column, player.view.hold) == (start - 5, None)
    assert (settings.muted, settings.tune, player.frame.requests) == (False, "A", ())


@pytest.mark.parametrize("name", BINDABLE)
@pytest.mark.parametrize("keys", [("down", "enter"), ("pad down", "pad a")])
def test_no_binding_takes_the_menus_away(name, keys):
    store = store_with(keys={each: [] for each in BINDABLE} | {name: keys})
    player = Player(store, mode="marathon")
    down, confirm = keys
    player.tap("escape", down, down, confirm)
    assert player.screen == "Settings"


def test_hints_of_long_keys_fit_a_terminal():
    assert max(len(Keymap().label(key)) for key in KNOWN_KEYS) <= LONGEST_LABEL
    keys = {"left": ["page down"], "right": ["backspace"], "hard_drop": ["keypad enter"]}
    player = Player(store_with(keys=keys), mode="marathon")
    shown = " ".join(" ".join(draw(player.display, TerminalInfo(80, 24, 0, False)).lines()).split())
    for hint in ("PgDn Move", "Bksp Move", "Enter Hard drop"):
        assert hint in shown
