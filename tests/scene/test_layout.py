"""Every screen fits its design: wide, and on the tallest and the shortest phone."""

from itertools import combinations

import pytest

from prism_stack.app.outputs.frame import Notice
from prism_stack.app.outputs.page import Button, Toggle, shares_a_row
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.scene.draw import Area, Box, Stamp, Text, design_for
from prism_stack.scene.looks import draw_display
from support.gallery import WARNING, gallery
from support.player import text_area

WIDE, TALL, SHORT = (1280, 800), (390, 844), (390, 664)
each_size = pytest.mark.parametrize("size", [WIDE, TALL, SHORT])


def setting(size):
    canvas = WindowPainter(size, design_for(*size)).canvas
    return canvas, gallery(by_touch=canvas.is_upright)


def lies_within(area, whole):
    across = whole.x <= area.x and area.right <= whole.right
    return across and whole.y <= area.y and area.bottom <= whole.bottom


def faults(canvas, scene):
    """Name the words that are too small, off the screen, cut by a box or run into others."""
    whole, showing = Area(0, 0, scene.backdrop.width, scene.backdrop.height), []
    for shape in scene.shapes:
        if isinstance(shape, Text) and shape.text:
            area = text_area(canvas, shape)
            showing.append((shape.text, area))
            if shape.size < 12 or not lies_within(area, whole):
                yield shape
        elif isinstance(shape, Box) and len(shape.fill) == len("#RRGGBB"):
            cover = Area(*shape[:4])
            showing = [(words, area) for words, area in showing if not lies_within(area, cover)]
            yield from (("cut", words) for words, area in showing if area.overlaps(cover))
    for (one, here), (other, there) in combinations(showing, 2):
        if here.grown(1).overlaps(there):
            yield one, other
    for target in scene.targets:
        too_small = canvas.is_upright and not scene.pixel_art and min(target.area[2:]) < 44
        if too_small or not lies_within(target.area, whole):
            yield target


@each_size
def test_words_are_whole_and_apart_and_a_finger_can_hit_each_target(size):
    canvas, displays = setting(size)
    found = {name: [*faults(canvas, draw_display(canvas, d))] for name, d in displays.items()}
    assert {name: each for name, each in found.items() if each} == {}


def with_nine_rows(display, extra):
    rows = [item for item in display.page.items if not shares_a_row(item)]
    buttons = display.page.items[len(rows) :]
    items = (*rows, *[extra] * (9 - len(rows)), *buttons)
    return display._replace(page=display.page._replace(items=items))


@each_size
def test_the_title_takes_nine_modes_and_settings_nine_rows(size):
    canvas, displays = setting(size)
    mode = Button("Cascade", print, icon="S", detail="Loose blocks fall", value="Best 1,000")
    row = Toggle("Grid", "Lines between the cells", True, print)
    settings = next(d for d in displays.values() if d.page and d.page.title == "Settings")
    for display in (with_nine_rows(displays["title"], mode), with_nine_rows(settings, row)):
        scene = draw_display(canvas, display)
        assert not [*faults(canvas, scene)]
        assert scene.backdrop.height == size[1]
        rows = [target.area for target in scene.targets if not (target.step or target.track)]
        assert len(rows) == len(display.page.items)
        assert not any(one.overlaps(other) for one, other in combinations(rows, 2))
        assert max(row.bottom for row in rows) <= size[1] - (0 if canvas.is_upright else 60)


@pytest.mark.parametrize(
    ("screen", "design"),
    [((390, 844), TALL), ((375, 667), (390, 694)), ((360, 900), TALL), ((768, 1024), SHORT)],
)
def test_the_upright_design_takes_the_shape_of_the_screen_within_limits(screen, design):
    assert design_for(*screen) == design


def test_a_short_phone_shows_only_long_reading_at_a_smaller_scale():
    canvas, displays = setting(SHORT)
    shrunk = (d for d in displays.values() if draw_display(canvas, d).backdrop.height > SHORT[1])
    assert {display.page.title for display in shrunk} <= {"How to play", "Keys", "Review"}


@each_size
@pytest.mark.parametrize("notices", [(WARNING,), (Notice("Disk full. " * 90, True), WARNING)])
def test_no_notice_covers_a_target_in_pocket(size, notices):
    canvas, displays = setting(size)
    for name, display in displays.items():
        if display.look == "pocket":
            plain = draw_display(canvas, display._replace(notices=()))
            warned = draw_display(canvas, display._replace(notices=notices))
            [card] = {s for s in warned.shapes if isinstance(s, Stamp)} - set(plain.shapes)
            area = Area(card.x, card.y, card.sprite.width, card.sprite.height)
            assert lies_within(area, Area(0, 0, plain.backdrop.width, plain.backdrop.height))
            assert not any(area.overlaps(target.area) for target in plain.targets), name


@each_size
@pytest.mark.parametrize("name", ["title", "marathon play", "classic 40x3 play"])
def test_of_many_long_notices_the_newest_shows_and_none_leaves_the_screen(size, name):
    canvas, displays = setting(size)
    notices = tuple(Notice(f"Trouble{number} " + "word " * 200, True) for number in range(9))
    scene = draw_display(canvas, displays[name]._replace(notices=notices))
    assert not [*faults(canvas, scene)]
    lines = [shape.text for shape in scene.shapes if isinstance(shape, Text)]
    assert any(line.startswith("Trouble8") for line in lines)
    assert lines[-1].endswith("...")


@pytest.mark.parametrize("name", ["marathon paused", "classic paused"])
def test_a_paused_game_keeps_its_figures(name):
    canvas, displays = setting(WIDE)
    texts = [s.text for s in draw_display(canvas, displays[name]).shapes if isinstance(s, Text)]
    assert displays[name].field.readout.headline.note in texts


@each_size
def test_a_call_out_keeps_off_the_well(size):
    canvas, displays = setting(size)
    scene = draw_display(canvas, displays["marathon clear"])
    stamps = (shape for shape in scene.shapes if isinstance(shape, Stamp))
    frame = max(stamps, key=lambda stamp: stamp.sprite.height)
    well = Area(frame.x, frame.y - scene.column, frame.sprite.width, frame.sprite.height)
    texts = {s.text: text_area(canvas, s) for s in scene.shapes if isinstance(s, Text)}
    for words in ("BACK-TO-BACK", "MINI T-SPIN", "DOUBLE", "COMBO 12", "+17,200", "LEVEL 15"):
        assert not texts[words].overlaps(well)
