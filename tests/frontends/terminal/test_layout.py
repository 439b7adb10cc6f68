"""Tests of how each screen is laid out in the terminal's cells."""

import re
from dataclasses import replace
from string import ascii_uppercase

import pytest

from prism_stack import CLASSIC
from prism_stack.app.inputs.events import WarningMessage
from prism_stack.app.outputs.page import Card, Control, Figures, Hint, Listing, Table, Toggle
from prism_stack.frontends.terminal.cells import TerminalInfo
from prism_stack.frontends.terminal.keyboard import WITHOUT_RELEASES
from prism_stack.frontends.terminal.screen import TerminalScreen, accepts_key, fits
from prism_stack.scene.geometry import Area
from support.gallery import gallery, rearranged
from support.layout_faults import faults
from support.past_games import past_game
from support.player import Player, store_with, tour
from support.terminal_text import PLAIN, draw

MODES = ("marathon", "classic", "pocket")


def lines(player, terminal=PLAIN):
    return list(draw(player.display, terminal).lines())


def text(player, terminal=PLAIN):
    return "\n".join(lines(player, terminal))


def blocks_in_the_well(player, terminal=PLAIN, zoom=1):
    """Read lettered cells off the screen, counting from the well's floor."""
    rows = lines(player, terminal)
    floor = next(y for y, row in enumerate(rows) if "╰" in row)
    left, right = rows[floor].index("╰") + 1, rows[floor].index("╯")
    return {
        ((x - left) // (2 * zoom), 20 - (floor - y + zoom - 1) // zoom)
        for y in range(floor)
        for x in range(left, right)
        if rows[y][x] in "IOTSZJL"
    }


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (104, 32), (120, 56), (80, 60), (200, 70)])
def test_every_screen_is_whole_and_nothing_overlaps(size):
    terminal, screen, found = TerminalInfo(*size, 0, False), TerminalScreen(), {}
    for name, display in gallery().items():
        if fits(display, terminal):
            screen.draw(display._replace(page_number=name), terminal)
            found[name] = set(faults(screen.presenter, display, Area(0, 0, *size)))
    assert len(found) > 70
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("terminal", "zoom"), [(PLAIN, 1), (TerminalInfo(120, 56, 0, False), 2)])
def test_a_new_piece_is_seen_whole_and_cells_grow_with_the_terminal(mode, terminal, zoom):
    player = Player(mode=mode)
    assert blocks_in_the_well(player, terminal, zoom) == set(player.view.piece.cells)


def test_hold_five_previews_figures_and_hints_fit_80_by_24(playing):
    playing.tap("c")
    shown = text(playing)
    view = playing.view
    for kind in {view.hold, *view.next}:
        assert shown.count(kind * 2) >= 4
    for words in ("HOLD", "NEXT", "SCORE", "LEVEL", "LINES", "Hard drop", "Pause"):
        assert words in shown


def test_every_page_shows_all_its_items_at_80_by_24(player):
    for _ in tour(player):
        shown = text(player)
        for item in player.page.items if player.page else ():
            if isinstance(item, Control):
                assert item.label.upper() in shown.upper()
            elif isinstance(item, Figures):
                assert all(figure.value in shown for figure in item.figures)
            elif isinstance(item, Table):
                assert all(cell in shown for row in item.rows for cell in row)
        assert all(re.search(f"{keys} +{does}", shown) for keys, does in player.display.hints)
        page = player.page
        lists = page and any(isinstance(i, Listing) and i.chosen is not None for i in page.items)
        if page:
            assert shown.count("▶") == (page.selected >= 0 or lists)


@pytest.mark.parametrize(("screens", "kind"), [((), Card), (("Settings",), Toggle)])
@pytest.mark.parametrize("warning", [(), (WarningMessage("No room left on the disk. " * 8),)])
def test_with_two_more_modes_or_settings_the_selected_one_is_in_view(
    player, screens, kind, warning
):
    player.choose(*screens)
    player.send(*warning)
    model = next(item for item in player.page.items if isinstance(item, kind))
    at, items = player.page.items.index(model), list(player.page.items)
    items[at:at] = replace(model, label="One more"), replace(model, label="Another")
    items = tuple(items)
    for selected, chosen in enumerate(items[at:], at):
        display = player.display._replace(page=player.page._replace(items=items, selected=selected))
        shown = "\n".join(draw(rearranged(display)).lines())
        assert re.search(f"(?i)▶.*{chosen.label}", shown)
        assert getattr(chosen, "detail", "") in shown


def test_a_piece_of_the_title_s_bot_never_covers_the_header(player):
    field = player.display.field
    high = replace(field.view.piece, cells=((5, -2), (5, -1), (5, 0), (5, 1)))
    field = field._replace(view=replace(field.view, piece=high))
    wide = TerminalInfo(104, 32, 0, False)
    header, *_ = draw(rearranged(player.display._replace(field=field)), wide).lines()
    assert header == lines(player, wide)[0]


def test_ascii_has_a_stand_in_for_every_character(player):
    for _ in tour(player):
        shown = text(player, TerminalInfo(80, 24, 256, True))
        assert shown.isascii()
        assert shown.count("?") == text(player).count("?")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("high_contrast", [False, True])
def test_every_cell_has_our_own_background_and_a_foreground_that_differs_from_it(
    mode, high_contrast
):
    player = Player(store_with(high_contrast=high_contrast), mode=mode)
    for keys in (("space",), ("escape",)):
        player.tap(*keys)
        for row in draw(player.display, TerminalInfo(80, 24, 16, False)).rows:
            for letter, style in row:
                assert style.background
                assert letter == " " or style.foreground.ansi != style.background.ansi


def test_high_contrast_uses_letters_in_colour():
    player = Player(store_with(high_contrast=True), mode="marathon")
    assert blocks_in_the_well(player, TerminalInfo(80, 24, 256, False)) == set(
        player.view.piece.cells
    )


def test_a_board_that_is_too_large_says_what_it_needs_and_leaves_a_way_out():
    player = Player(mode="classic", board=(40, 60))
    player.tap("escape")
    assert not fits(player.display, PLAIN)
    assert "needs 132×62" in text(player)
    assert "Title" in text(player)
    assert fits(player.display, TerminalInfo(132, 62, 0, False))


def test_a_replay_that_is_too_large_accepts_only_the_key_that_leaves_it():
    player = Player(replay=past_game(mode="classic", rules=CLASSIC.resized(40, 60)))
    player.wait(0.5)
    assert "Esc" in text(player)
    assert accepts_key("escape", player.display, PLAIN)
    assert not accepts_key("t", player.display, PLAIN)
    player.tap("escape")
    assert fits(player.display, PLAIN)


@pytest.mark.parametrize("size", [(1, 1), (0, 0), (79, 24), (80, 23), (5, 200)])
def test_any_small_size_can_be_drawn(playing, size):
    terminal = TerminalInfo(*size, 16, False)
    assert not fits(playing.display, terminal)
    assert [len(line) for line in lines(playing, terminal)] == [size[0]] * size[1]


def test_a_warning_stays_text_and_clear_of_the_well(playing):
    before = blocks_in_the_well(playing)
    playing.send(WarningMessage("Cannot use /\x1b[2J日本/settings.json: it is empty."))
    shown = text(playing)
    assert "?[2J??/" in shown
    assert blocks_in_the_well(playing) == before


def test_the_end_of_a_page_that_is_too_long_can_be_read_under_a_warning(player):
    player.send(WITHOUT_RELEASES)
    player.choose("Help")
    assert WITHOUT_RELEASES.note in " ".join(text(player).split())
    player.send(WarningMessage("Cannot save " + "folder/" * 30))
    assert "Cannot save" in text(player)
    assert re.search("▶ +Back", text(player))


def test_the_top_of_a_long_page_can_be_reached_with_the_keys(player):
    player.send(WITHOUT_RELEASES, WarningMessage("Cannot save " + "folder/" * 30))
    player.choose("Help")
    screen, seen = TerminalScreen(), ""
    for key in ("up", "down") * 3:
        seen += "".join(screen.draw(player.display, PLAIN).lines())
        player.tap(key)
    assert "Soft drop" in seen and "Move" in seen


def test_without_colour_a_review_tells_its_marks_apart_and_gives_the_whole_reason():
    display = gallery()["review"]
    rows = list(draw(display).lines())
    left = " ".join(" ".join(row[:47] for row in rows).split())
    assert left.count("><") == len(display.field.marks[1].cells) > 0
    assert left.count(display.field.view.piece.kind * 2) >= 4
    assert display.page.items[1].text in left


def test_a_crowded_key_bar_keeps_the_way_out(player):
    hints = (*(Hint(key, "Download") for key in ascii_uppercase), Hint("Esc", "Back"))
    *_, first, last = draw(rearranged(player.display._replace(hints=hints))).lines()
    assert first.split()[:3] == ["A", "Download", "B"]
    assert last.split()[-2:] == ["Esc", "Back"]


@pytest.mark.parametrize("name", ["title", "marathon play", "classic play", "pocket play"])
def test_muted_sound_is_marked(name):
    display = gallery()[name]
    muted = rearranged(display._replace(settings=replace(display.settings, muted=True)))
    marks = ["SOUND OFF" in "".join(draw(each).lines()).upper() for each in (display, muted)]
    assert marks == [False, True]
