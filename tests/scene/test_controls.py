"""How controls answer a mouse and a finger, and that they stay where they are."""

from unittest.mock import patch

import pytest

from prism_stack.app.inputs.events import Scroll, System, WarningMessage
from prism_stack.app.outputs.frame import ReplayControl
from prism_stack.app.outputs.page import Card, Choice, Control, Listing, Slider, Tab, Toggle
from prism_stack.app.screens.title import TitleScreen, TitleTab
from prism_stack.engine.actions import Action
from prism_stack.shell.touch import Touch
from support.gallery import gallery, rearranged
from support.layout_faults import TOUCH_SCREENS, WINDOWS, pixel_faults, slots, staged, words_shown
from support.player import Player, settled
from support.terminal_text import terminal_text

PHONES = [(320, 568), (568, 320)]


def on_a_phone(size, *labels):
    player = Player(size=size, in_browser=True)
    player.choose(*labels)
    player.send(System.TOUCH_SCREEN)
    player.wait(1)
    return player


def tap(player, x, y):
    player.scene()
    player.send(Touch("press", x, y), Touch("release", x, y))


def drag_up(player, x, y, distance):
    player.scene()
    player.send(Touch("press", x, y))
    player.send(Touch("move", x, y - distance), Touch("release", x, y - distance))


def targets_of(player, label):
    index = player.page.items.index(player.item(label))
    return [target for target in player.targets if target.item == index]


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize("mode", ["Marathon", "Sprint", "Dig"])
def test_a_finger_reaches_every_option_of_a_card_without_starting_the_game(size, mode):
    player = on_a_phone(size)
    seen = [player.item(mode).option.value]
    for step in (1, 1, -1, -1):
        [arrow] = [target.area for target in targets_of(player, mode) if target.step == step]
        tap(player, arrow.center_x, arrow.center_y)
        assert player.screen == "Prism Stack"
        seen.append(player.item(mode).option.value)
    assert seen == seen[::-1] and seen[0] != seen[1]


@pytest.mark.parametrize("size", [*PHONES, None])
def test_only_the_track_changes_a_slider(size):
    player = on_a_phone(size, "Settings") if size else Player()
    if not size:
        player.choose("Settings")

    def press(x, y):
        if size:
            tap(player, x, y)
        else:
            player.point("press", x, y)
            player.point("release", x, y)

    for words in ("Volume", "70%"):
        press(*player.place_of(words))
        assert player.frame.volume == 0.7
    [track] = [target.track for target in targets_of(player, "Volume") if target.track]
    press(track.x + track.width / 4, track.center_y)
    assert player.frame.volume == 0.25


@pytest.mark.parametrize("labels", [(), ("Settings",), ("Settings", "Handling"), ("Help",)])
def test_a_finger_scrolls_to_the_last_control_and_changes_nothing_on_the_way(labels):
    player = on_a_phone((568, 320), *labels)
    page, settings = player.page, player.display.settings
    for _ in range(6):
        drag_up(player, 300, 280, 200)
    assert (player.page.items, player.display.settings) == (page.items, settings)
    *_, last = (item for item in page.items if isinstance(item, Control))
    assert targets_of(player, last.label)[0].area.height >= 44


def test_the_keys_and_the_wheel_scroll_a_long_page():
    with patch.object(TitleScreen, "tabs", lambda self: [TitleTab("", lambda: many_cards(20))]):
        player = Player()
        player.scene()
        player.send(Scroll(99))
        assert targets_of(player, "Quit") and not targets_of(player, "Card 0")
        for _ in player.page.items:
            player.tap("down")
            assert targets_of(player, player.selected.label)


def many_cards(count):
    return [Card(f"Card {number}", print, icon="T") for number in range(count)]


@pytest.mark.parametrize("size", [(1280, 800), *PHONES])
@pytest.mark.parametrize(
    "labels",
    [(), ("Settings",), ("Settings", "Handling"), ("Watch",), ("Classic",), ("Pocket", "Start")],
)
def test_no_control_moves_as_a_value_changes(size, labels):
    player = Player(size=size)
    player.choose(*labels)

    def places():
        if size in PHONES:
            player.send(System.TOUCH_SCREEN)
        boxes = slots(player.stage.presenter, Control)
        scrolled = player.stage.presenter.scrolled_by
        return [box.area.moved(0, scrolled) for box in boxes]

    first = places()
    for item in reversed(player.page.items):  # a choice may change those below it
        if isinstance(item, Slider | Choice | Toggle) or getattr(item, "option", None):
            player.select(item.label)
            for key in ["right"] * 3 + ["left"] * 6:
                player.tap(key)
                assert places() == first, item.label


@pytest.mark.parametrize("mode", ["marathon", "classic", "pocket"])
def test_a_replay_has_all_its_controls_and_they_stay_still(mode):
    display = gallery()[f"{mode} replay"]
    long = display.field.replay_controls._replace(
        done=0.9, time="12:03 / 40:00", piece="120 / 999", speed="¼×", paused=True
    )
    later = rearranged(display._replace(field=display.field._replace(replay_controls=long)))
    before, after = (staged(each, WINDOWS["design"]).presenter for each in (display, later))
    assert before.targets() == after.targets()
    assert {(t.item, t.step, bool(t.track)) for t in after.targets()} >= {
        (ReplayControl.TIMELINE, 0, True),
        (ReplayControl.PLAY, 0, False),
        *((item, n, False) for item in (ReplayControl.PIECE, ReplayControl.SPEED) for n in (-1, 1)),
    }
    for words in (long.time, long.piece, long.speed, "Play"):
        assert words.upper() in words_shown(after)
        assert words in terminal_text(later)


@pytest.mark.parametrize("mode", ["marathon", "classic", "pocket"])
def test_a_replay_lights_the_buttons_of_its_rules_and_no_others(mode):
    display = gallery()[f"{mode} replay"]
    rules, controls = display.field.rules, display.field.replay_controls
    stage = staged(display, WINDOWS["design"])

    def shapes(*pressed):
        field = display.field._replace(
            replay_controls=controls._replace(pressed=frozenset(pressed))
        )
        return stage.scene(rearranged(display._replace(field=field))).shapes

    offered = {Action.HOLD: rules.has_hold, Action.ROTATE_180: rules.has_half_turns}
    for action in Action:
        assert (shapes(action) != shapes()) == offered.get(action, True)


def test_a_row_of_the_history_is_found_by_its_number():
    display = gallery()["history, full"]
    stage = staged(display, WINDOWS["design"])
    [box] = slots(stage.presenter, Listing)
    texts = {getattr(shape, "text", ""): shape for shape in stage.scene(display).shapes}
    assert len(box.content.widget.rows) > 1
    for number, (date, *_) in enumerate(box.content.widget.rows, 1):
        found = [t for t in stage.presenter.targets() if t.area.holds(*texts[date][:2])]
        assert [(t.item, t.step) for t in found] == [(box.content.id, number)]


def test_a_button_whose_label_changes_moves_nothing(player):
    player.choose("History")
    player.wait(0.1)
    before = player.targets
    player.click("Unfinished")
    assert player.area_of("Ended only") and player.targets == before


def test_a_notice_leaves_with_its_screen(player):
    player.send(WarningMessage("The disk is full."))
    player.wait(4)
    player.tap("m")
    assert len(player.display.notices) == 2
    player.choose("Help")
    assert player.display.notices == ()


@pytest.fixture
def with_tabs():
    def tabs(title):
        others = (TitleTab(name, lambda: many_cards(2)) for name in ("Versus", "Learn"))
        return [TitleTab("Solo", title._solo_cards), *others]

    with patch.object(TitleScreen, "tabs", tabs):
        yield Player()


def open_tab(player):
    [label] = [item.label for item in player.page.items if isinstance(item, Tab) and item.is_open]
    return label


def test_the_title_opens_on_marathon_and_fits_1280_by_800_without_scrolling(player):
    assert (open_tab(player), player.selected.label) == ("Solo", "Marathon")
    assert not player.stage.presenter.can_scroll


@pytest.mark.parametrize(
    ("key", "order"),
    [
        *((key, "Versus Learn Solo") for key in ("page down", "pad right shoulder", "tab")),
        *((key, "Learn Versus Solo") for key in ("page up", "pad left shoulder")),
    ],
)
def test_keys_and_shoulders_go_round_the_tabs(with_tabs, key, order):
    for name in order.split():
        with_tabs.tap(key)
        assert open_tab(with_tabs) == name
        assert with_tabs.selected.label == ("Marathon" if name == "Solo" else "Card 0")


@pytest.mark.parametrize("device", ["small phone", "small phone on its side", "tablet on its side"])
def test_tabs_fit_a_touch_screen(with_tabs, device):
    with_tabs.send(System.TOUCH_SCREEN)
    display = settled(with_tabs.display)
    stage = staged(display, TOUCH_SCREENS[device])
    assert len(slots(stage.presenter, Tab)) == 3
    assert not set(pixel_faults(stage, display))


def test_a_click_opens_a_tab_and_the_tabs_stay_under_the_pointer(with_tabs):
    place = with_tabs.place_of("Learn")
    with_tabs.click("Learn")
    assert open_tab(with_tabs) == "Learn"
    assert with_tabs.place_of("Learn") == place
    assert "LEARN" in terminal_text(with_tabs.display)
