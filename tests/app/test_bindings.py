import pytest

from prism_stack.app.inputs.events import System
from prism_stack.app.inputs.keymap import LONGEST_LABEL, Keymap
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.layout.screen import draw
from prism_stack.storage.bindings import BINDABLE, KNOWN_KEYS
from support.player import Player, store_with


@pytest.fixture
def binder(player):
    player.choose("Settings", "Keys")
    return player


def bind(player, row, *keys):
    for key in keys:
        player.choose(row)
        player.tap(key)


def test_a_new_key_is_saved_plays_and_is_hinted(binder):
    bind(binder, "Move left", "j", "left")
    assert binder.saved["settings"]["keys"] == {"left": ["j", "pad left"]}
    player = Player(binder.store, mode="marathon")
    start = player.column
    player.tap("j", "left")
    assert player.column == start - 1
    assert ("J →", "Move") in player.display.hints


@pytest.mark.parametrize("key", ["m", "f11", "q", "enter", "pad b"])
def test_the_awaited_key_is_bound_and_not_obeyed(binder, key):
    bind(binder, "Hold", key)
    assert binder.saved["settings"]["keys"]["hold"][0] == key
    assert (binder.screen, binder.frame.requests) == ("Keys", ())
    assert not binder.display.settings.muted


@pytest.mark.parametrize(
    "cancel", [lambda p: p.tap("escape"), lambda p: p.wait(5), lambda p: p.send(System.INTERRUPTED)]
)
def test_waiting_for_a_key_can_be_cancelled(binder, cancel):
    binder.choose("Hold")
    cancel(binder)
    binder.tap("j")
    assert (binder.screen, binder.display.settings.keys) == ("Keys", ())


def test_a_seventh_key_is_refused(binder):
    bind(binder, "Restart", *"123456")
    assert binder.item("Restart").value == "5, 4, 3, 2, 1, R"
    assert "6 keys at most" in binder.display.notices[-1].text


def test_faults_are_shown_in_words_until_a_reset(binder):
    bind(binder, "Move left", "a")
    bind(binder, "Restart", "r")
    rows = ("Move left", "Half turn", "Restart")
    assert [binder.item(row).detail for row in rows] == ["Clash", "Clash", "Unbound"]
    binder.choose("Reset")
    assert [binder.item(row).detail for row in rows] == ["", "", ""]
    assert binder.saved["settings"]["keys"] == {}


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
