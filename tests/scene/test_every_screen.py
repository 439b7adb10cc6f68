"""The rules of layout, on every screen of the gallery and on every kind of device."""

from dataclasses import replace

import pytest

from prism_stack.app.inputs.events import CORNER
from prism_stack.app.outputs.frame import Notice
from prism_stack.app.outputs.page import Button, Card, Medals, Page, Toggle
from prism_stack.app.outputs.widgets import CallOut, KeyBar, WellView
from prism_stack.scene.draw import Viewport
from prism_stack.scene.geometry import Area
from support.gallery import WARNING, gallery, in_high_contrast, rearranged
from support.layout_faults import (
    TOUCH_SCREENS,
    WINDOWS,
    lies_within,
    pixel_faults,
    slots,
    staged,
    words_shown,
)

DEVICES = TOUCH_SCREENS | WINDOWS
SOME_DEVICES = ["small phone", "small phone on its side", "tablet", "design"]
GAMES = ["marathon play", "classic play", "pocket play"]


def displays_for(device):
    return gallery(device in TOUCH_SCREENS)


def faults_on(device, display):
    stage = staged(display, DEVICES[device])
    return {*pixel_faults(stage, display), *covered_by_notices(stage)}


def covered_by_notices(stage):
    presenter = stage.presenter
    kept_clear = [box.area for box in slots(presenter, WellView) + slots(presenter, Medals)]
    for _, area in presenter._notices:
        if any(map(area.overlaps, kept_clear + [target.area for target in presenter.targets()])):
            yield "a notice covers the well, the medals or a control"
        if not lies_within(area, stage.theme.area):
            yield "a notice is outside the safe area"


@pytest.mark.parametrize("device", DEVICES)
def test_all_is_whole_apart_within_reach_and_large_enough(device):
    found = {name: faults_on(device, display) for name, display in displays_for(device).items()}
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("look", ["classic", "pocket"])
@pytest.mark.parametrize("device", SOME_DEVICES)
def test_any_theme_can_show_the_pages_of_another(device, look):
    found = {
        name: faults_on(device, rearranged(display._replace(look=look, field=None)))
        for name, display in displays_for(device).items()
        if display.look == "prism" and display.page and display.page.style in ("dialog", "result")
    }
    assert found
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("device", SOME_DEVICES)
@pytest.mark.parametrize("name", ["title", "review", "marathon clear", "classic play"])
def test_high_contrast_keeps_the_rules(device, name):
    found = faults_on(device, in_high_contrast(displays_for(device)[name]))
    assert {fault for fault in found if fault[2:] != "' is too small to read"} == set()


def test_the_rules_notice_a_label_that_is_too_long():
    page = Page("dialog", "Test", (Button("Far too long " * 9, print),))
    for look in ("prism", "pocket"):
        display = rearranged(gallery(True)["title"]._replace(look=look, page=page, field=None))
        assert any("cut short" in fault for fault in faults_on("small phone", display))


@pytest.mark.parametrize("name", ["marathon play", "marathon clear, warned", "sprint play"])
def test_the_well_is_320_by_640_in_the_middle_at_1280_by_800(name):
    stage = staged(gallery()[name], Viewport(1280, 800))
    [box] = slots(stage.presenter, WellView)
    cells = stage.theme.cells_area(box.area, box.content.widget.field.rules.well)
    assert (cells.width, cells.height, cells.center_x) == (320, 640, 640)


@pytest.mark.parametrize("size", [(420, 950), (600, 950), (960, 1040)])
def test_the_well_takes_most_of_the_height_or_half_the_width_of_a_tall_window(size):
    stage = staged(gallery()["marathon play"], Viewport(*size))
    [box] = slots(stage.presenter, WellView)
    width, height = stage.theme.size
    assert box.area.height > 0.6 * height or box.area.width > 0.5 * width


@pytest.mark.parametrize("size", [(1280, 720), (1280, 800), (1920, 1080)])
def test_pockets_kitten_has_room_in_common_windows(size):
    stage = staged(gallery()["pocket play"], Viewport(*size))
    assert slots(stage.presenter, CallOut)
    assert stage.theme.scale >= 3


@pytest.mark.parametrize("device", WINDOWS)
@pytest.mark.parametrize("name", [*GAMES, "marathon replay", "classic replay", "pocket replay"])
def test_any_window_has_every_key_hint_and_a_corner_button(device, name):
    display = gallery()[name]
    presenter = staged(display, WINDOWS[device]).presenter
    assert slots(presenter, KeyBar) and display.hints
    assert {hint.does.upper() for hint in display.hints} <= set(words_shown(presenter))
    assert CORNER in [target.item for target in presenter.targets()]


@pytest.mark.parametrize("device", SOME_DEVICES)
@pytest.mark.parametrize("name", GAMES)
def test_muted_sound_is_marked_in_play(device, name):
    display = displays_for(device)[name]
    muted = rearranged(display._replace(settings=replace(display.settings, muted=True)))
    assert "SOUND OFF" not in words_shown(staged(display, DEVICES[device]).presenter)
    assert "SOUND OFF" in words_shown(staged(muted, DEVICES[device]).presenter)
    assert not faults_on(device, muted)


@pytest.mark.parametrize("device", SOME_DEVICES)
@pytest.mark.parametrize("kind", [Card, Toggle])
def test_a_page_takes_nine_more_rows(device, kind):
    display, model = next(
        (display, item)
        for display in displays_for(device).values()
        for item in (display.page.items if display.page else ())
        if isinstance(item, kind)
    )
    page = display.page._replace(items=(model,) * 9 + display.page.items)
    assert not faults_on(device, rearranged(display._replace(page=page)))


@pytest.mark.parametrize("device", SOME_DEVICES)
@pytest.mark.parametrize("name", ["title", "classic 40x3 play", *GAMES])
def test_of_many_long_notices_the_newest_shows_and_the_screen_stays_whole(device, name):
    notices = (WARNING, *(Notice(f"Trouble{n} " + "word " * 200, True) for n in range(9)))
    display = displays_for(device)[name]._replace(notices=notices)
    [(notice, _)] = staged(display, DEVICES[device]).presenter._notices
    assert notice.text.startswith("Trouble8") and notice.text.endswith("...")
    assert not faults_on(device, display)


@pytest.mark.parametrize("device", ["small phone", "notched phone on its side", "very wide"])
@pytest.mark.parametrize("name", GAMES)
def test_the_ground_reaches_every_edge(device, name):
    display, (width, height, _, _) = displays_for(device)[name], DEVICES[device]
    stage = staged(display, DEVICES[device])
    ground, scale = stage.scene(display).backdrop, stage.theme.scale
    assert Area(0, 0, ground.width * scale, ground.height * scale) == pytest.approx(
        (0, 0, width, height)
    )
