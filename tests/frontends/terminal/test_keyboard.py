"""Tests of the terminal's keyboard, with sequences from xterm's and kitty's documentation."""

import random

import pytest

from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.events import Key, Pasted, System
from prism_stack.app.outputs.page import Paragraph, Table
from prism_stack.frontends.terminal.keyboard import (
    WITH_RELEASES,
    WITHOUT_RELEASES,
    TerminalKeyboard,
)
from prism_stack.frontends.terminal.sequences import ControlCode
from prism_stack.fumen_decoding import MAX_TEXT
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile


def tap(name):
    return [Key(name, True), Key(name, False)]


@pytest.fixture
def plain():
    return TerminalKeyboard(lambda key: key == "space")


@pytest.fixture
def kitty():
    keyboard = TerminalKeyboard(lambda key: key == "space")
    assert keyboard.read("\x1b[?0u\x1b[?15u", 0) == [WITHOUT_RELEASES, WITH_RELEASES]
    return keyboard


def presses(keyboard, text, times):
    return sum(key.down for now in times for key in keyboard.read(text, now))


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("left", ["\x1b[D", "\x1bOD", "\x1b[1;2D", "\x1b[1;5D"]),
        ("up", ["\x1b[A", "\x1bOA"]),
        ("z", ["z", "Z"]),
        ("enter", ["\r", "\n"]),
        ("space", [" "]),
        ("f1", ["\x1bOP", "\x1b[11~", "\x1b[[A", "\x1b[P"]),
        ("f3", ["\x1bOR", "\x1b[13~"]),
        ("f12", ["\x1b[24~"]),
        ("page down", ["\x1b[6~"]),
    ],
)
def test_without_releases_each_key_is_a_tap_even_if_it_comes_in_pieces(plain, name, forms):
    for second, form in enumerate(forms):
        assert [key for letter in form for key in plain.read(letter, second)] == tap(name)


def test_escape_alone_counts_after_a_moment(plain):
    assert plain.read("\x1b", 0) + plain.read("", 0.001) == []
    assert plain.read("", 0.02) == tap("escape")


@pytest.mark.parametrize(
    ("name", "press", "repeat", "release"),
    [
        ("left", "D", "1;1:2D", "1;1:3D"),
        ("right", "1;129C", "1;129:2C", "1;130:3C"),  # Num Lock, then Shift too
        ("x", "120:88;2u", "120;65:2u", "120;5:3u"),
        ("z", "1103::122u", "1103::122;1:2u", "1103::122;1:3u"),  # Russian
        ("y", "122::121u", "122::121;1:2u", "122::121;1:3u"),  # German, by place
        ("left shift", "57441;2u", "57441;2:2u", "57441;1:3u"),
        ("escape", "27u", "27;1:2u", "27;1:3u"),
        ("keypad enter", "57414u", "57414;1:2u", "57414;1:3u"),
        ("f3", "13~", "13;1:2~", "13;1:3~"),
    ],
)
def test_with_releases_a_key_stays_down_until_let_go(kitty, name, press, repeat, release):
    inputs = [kitty.read(f"\x1b[{form}", 1) for form in (press, repeat, release)]
    assert inputs == [[Key(name, True)], [], [Key(name, False)]]


def test_a_terminal_that_grants_no_releases_leaves_no_key_down(plain):
    assert plain.read("\x1b[?1u\x1b[D", 0) == [WITHOUT_RELEASES, *tap("left")]


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        *((text, [System.QUIT]) for text in ("\x03", "\x1b[99;5u", "\x1b[1089::99;69u")),
        *((text, [ControlCode.SUSPEND]) for text in ("\x1a", "\x1b[122;5u")),
        ("\x1b[O", [System.INTERRUPTED]),
        *((text, []) for text in ("\x1b[I", "\x1b[?62;4c", "\x1b[12;40R", "\x1bP>|xterm\x1b\\")),
    ],
)
def test_commands_and_reports_are_no_keys(kitty, text, inputs):
    assert kitty.read(text, 1) == inputs


@pytest.mark.parametrize("delay", [0.2, 0.5, 0.66, 1])
@pytest.mark.parametrize("rate", [10, 12, 25, 30, 60])
def test_a_held_hard_drop_throws_one_extra_piece(plain, delay, rate):
    assert presses(plain, " ", [0, *(delay + n / rate for n in range(100))]) == 2
    assert presses(plain, " ", [20]) == 1


def test_a_hiccup_among_the_repeats_throws_no_more(plain):
    assert presses(plain, " ", [0, 0.5, 0.53, 0.56, 0.59, 0.62, 0.8, 0.8, 0.83]) == 2


def test_deliberate_quick_drops_all_count(plain):
    assert presses(plain, " ", [n / 8 for n in range(20)]) == 20
    assert plain.read(" x ", 9) == tap("space") + tap("x") + tap("space")


def test_only_the_key_that_means_hard_drop_is_held_back():
    keyboard = TerminalKeyboard(lambda key: key == "up")
    times = [n / 30 for n in range(10)]
    assert (presses(keyboard, "\x1b[A", times), presses(keyboard, " ", times)) == (1, 10)


def test_a_paste_or_a_flood_plays_nothing(plain):
    assert plain.read("\x1b[200~q X", 0) == []
    assert plain.read("é\r\x1b[201~z", 0.1) == [Pasted("q Xé\r"), *tap("z")]
    assert plain.read("x " * 2000, 1) == []
    assert plain.read("\x1b[200~never ended", 2) + plain.read("", 3) == []
    assert plain.read("z", 4) == tap("z")


def test_a_long_paste_is_cut_to_what_is_just_too_long_for_a_fumen(kitty):
    assert kitty.read(f"\x1b[200~{'A' * 30_000}\x1b[201~", 1) == [Pasted("A" * (MAX_TEXT + 1))]


def test_a_flood_loses_no_release_and_no_way_out(kitty):
    assert kitty.read("x" * 999 + "\x1b[1;1:3D\x03", 1) == [Key("left", False), System.QUIT]


def test_line_noise_never_jams_the_keyboard(plain):
    rng = random.Random(4)
    for second in range(0, 4000, 2):
        plain.read("".join(rng.choices("\x1b\x1b[[O;:19u~Dé\0", k=12)), second)
        plain.read("", second + 1)
        assert plain.read("x", second + 1) == tap("x")


@pytest.mark.parametrize(
    ("limits", "hold"), [(WITHOUT_RELEASES, ("C",)), (WITH_RELEASES, ("C", "Shift"))]
)
def test_hints_and_help_name_only_keys_that_work_and_say_how_they_repeat(tmp_path, limits, hold):
    app = App(Profile(FileStore(tmp_path)), Options())
    display = app.frame(0, [limits]).display
    assert "F11" not in [hint.keys for hint in display.hints]
    buttons = [getattr(item, "label", "") for item in display.page.items]
    help_button = display.page.items[buttons.index("Help")]
    help_button.on_press()
    items = app.frame(0).display.page.items
    keys = {row[0]: row[1:] for item in items if isinstance(item, Table) for row in item.rows}
    assert keys["Hold"] == hold
    assert "Full screen" not in keys
    assert Paragraph(limits.note) in items
    assert len(limits.note) < 76


def test_alt_with_a_letter_is_neither_escape_nor_the_letter():
    assert TerminalKeyboard(lambda key: False).read("\x1br\x1bq", 0) == []


@pytest.mark.parametrize(("code", "letter"), [(99, "c"), (122, "z")])
def test_a_bound_ctrl_neither_quits_nor_suspends(code, letter):
    keyboard = TerminalKeyboard(lambda key: False, is_game_key={"left ctrl", letter}.__contains__)
    keyboard.read("\x1b[?15u", 0)
    inputs = keyboard.read(f"\x1b[57442;5u\x1b[{code};5u", 1)
    assert inputs == [Key("left ctrl", True), Key(letter, True)]


@pytest.mark.parametrize(
    ("sequence", "inputs"),
    [
        ("57419u", [Key("keypad 8", True)]),  # without Num Lock
        ("57407;129u", [Key("keypad 8", True)]),
        ("119::122u", [Key("z", True)]),  # AZERTY has W where a US keyboard has Z
        ("109;9u", []),  # Super+M
    ],
)
def test_keys_are_named_as_in_the_window(kitty, sequence, inputs):
    assert kitty.read(f"\x1b[{sequence}", 1) == inputs
