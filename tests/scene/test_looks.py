"""What Prism and Classic paint, also in high contrast and with reduced motion."""

from dataclasses import replace

import pytest

from prism_stack import MODERN, Game
from prism_stack.app.outputs.frame import Mark, RecentEvent
from prism_stack.app.outputs.page import Chart
from prism_stack.app.outputs.widgets import PieceBox, Stat, Wall, WellView
from prism_stack.engine.events import Cleared
from prism_stack.scene.blocks import ghost
from prism_stack.scene.draw import Box, Polygon, Stamp, Text
from prism_stack.scene.geometry import Area
from prism_stack.scene.palette import GOOD
from support.contrast import ratio
from support.gallery import gallery, in_high_contrast, rearranged
from support.layout_faults import (
    TOUCH_SCREENS,
    WINDOWS,
    lies_within,
    slots,
    staged,
    texts_in,
    words_shown,
)
from support.pictures import painted
from support.player import Player, store_with, text_area

DESIGN = WINDOWS["design"]


def scene_of(display):
    return staged(display, DESIGN).scene(display)


def with_field(display, **changes):
    return rearranged(display._replace(field=display.field._replace(**changes)))


@pytest.mark.parametrize("name", ["marathon clear", "classic clear"])
def test_in_high_contrast_the_ground_is_plain_and_every_block_has_its_letter(name):
    usual, plain = (scene_of(each) for each in (gallery()[name], in_high_contrast(gallery()[name])))
    assert [type(shape) for shape in plain.backdrop.shapes] == [Box]
    for scene, has_letters in ((usual, False), (plain, True)):
        assert (set("IOTSZJL") <= {text.text for text in texts_in(scene.shapes)}) == has_letters


@pytest.mark.parametrize("mode", ["marathon", "classic"])
def test_in_high_contrast_the_grid_is_bright(mode):
    player = Player(store_with(high_contrast=True), mode=mode)
    well, surface = player.box_of(WellView).inset(20), painted(player)
    colors = [
        surface.get_at((x, int(well.center_y) + 9)) for x in range(int(well.x), int(well.right))
    ]
    assert max(ratio(color, b"\0\0\0") for color in colors) >= 3


def test_in_high_contrast_the_ghost_is_thick():
    [usual], [thick] = (ghost("T", 32, is_high).shapes for is_high in (False, True))
    assert thick.edge_width >= 2 * usual.edge_width


def test_high_contrast_shows_at_once(player):
    player.choose("Settings", "High contrast")
    letters = {text.text for text in texts_in(player.scene().shapes)}
    assert letters >= set("".join(player.view.rows)) - {"."}


@pytest.mark.parametrize("reduced", [False, True])
def test_the_title_drifts_unless_motion_is_reduced(reduced):
    player = Player(store_with(reduced_motion=reduced))
    before = player.scene().shapes
    player.wait(1)
    assert (player.scene().shapes == before) == reduced


@pytest.mark.parametrize("reduced", [False, True])
def test_a_page_slides_in_within_150_ms_unless_motion_is_reduced(reduced):
    player = Player(store_with(reduced_motion=reduced))
    player.choose("Help")

    def texts():
        return list(texts_in(scene_of(player.display).shapes))

    first = texts()
    player.wait(0.149)
    second = texts()
    player.wait(1)
    assert (first == second, second) == (reduced, texts())


def test_reduced_motion_stops_nearly_all_particles():
    quad = Cleared((16, 17, 18, 19), ("I" * 10,) * 4, "none", 800, False, 0, perfect=True)
    still = gallery()["marathon play"]
    usual = with_field(still, recent=(RecentEvent(quad, 300),))
    reduced = usual._replace(settings=replace(usual.settings, reduced_motion=True))
    before, many, few = (
        sum(isinstance(shape, Stamp | Polygon) for shape in scene_of(each).shapes)
        for each in (still, usual, reduced)
    )
    assert many - before > 40
    assert few - before <= (many - before) / 10


@pytest.mark.parametrize(("name", "large"), [("sprint play", "40"), ("ultra play", "1:5")])
def test_what_is_left_of_a_race_stands_large_in_the_well(name, large):
    texts = texts_in(scene_of(gallery()[name]).shapes)
    assert any(t.text.startswith(large) and t.size > 64 and t.x == 640 for t in texts)


def test_classic_has_its_board_its_wall_and_its_status_side_by_side():
    presenter = staged(gallery()["classic play"], DESIGN).presenter
    board, wall, level = (slots(presenter, kind)[0].area for kind in (WellView, Wall, Stat))
    assert board.right <= wall.x < wall.right <= level.x
    assert "SCORE" not in words_shown(presenter)


def test_classics_status_is_as_large_beside_the_tallest_board_as_beside_the_usual():
    usual, tallest = (Player(mode="classic", board=size) for size in ((10, 20), (40, 60)))
    assert usual.box_of(Stat)[2:] == tallest.box_of(Stat)[2:]


@pytest.mark.parametrize("name", ["marathon paused", "classic paused"])
def test_a_paused_game_keeps_its_figures(name):
    display = gallery()[name]
    words = words_shown(staged(display, DESIGN).presenter)
    assert display.field.readout.headline.note.upper() in words


@pytest.mark.parametrize("values", [(), (5,), (7, 7, 7), (-9, -3), tuple(range(120))])
def test_a_chart_of_any_values_can_be_drawn_in_every_theme(values):
    display = gallery()["history, full"]
    chart = Chart("Progress", values, 0 if values else None, "least", "most")
    page = display.page._replace(items=(chart,), selected=-1)
    for look in ("prism", "classic", "pocket"):
        stage = staged(rearranged(display._replace(page=page, look=look)), DESIGN)
        assert ("MOST" in words_shown(stage.presenter)) == bool(values)


def test_a_review_shows_two_boards_the_held_piece_and_those_to_come():
    wide = staged(gallery()["review"], WINDOWS["design"]).presenter
    assert [box.content.widget.label for box in slots(wide, PieceBox)] == ["Hold", "Next"]
    phone = staged(gallery(True)["review"], TOUCH_SCREENS["small phone"]).presenter
    pieces = " ".join(gallery()["review"].field.view.next)
    assert any(words.endswith(f"NEXT: {pieces}") for words in words_shown(phone))
    assert len(slots(wide, WellView)) == len(slots(phone, WellView)) == 2


def test_the_label_of_a_piece_locked_above_the_well_stays_on_screen():
    mark = Mark(((4, -2), (5, -2), (4, -1), (5, -1)), "better", "Hint")
    shapes = scene_of(with_field(gallery()["review"], marks=(mark,))).shapes
    [label] = [text for text in texts_in(shapes) if text.text == "Hint"]
    assert lies_within(text_area(label), Area(0, 0, 1280, 800))


def test_a_label_goes_beside_the_blocks_that_roof_its_cells():
    view = Game(MODERN, seed=1, board=["XXXXX....."] * 3 + ["X....XXXX."]).view()
    mark = Mark(tuple((x, 19) for x in range(1, 5)), "better", "Hint")
    shapes = scene_of(with_field(gallery()["review"], view=view, marks=(mark,))).shapes
    [label] = [s for s in shapes if isinstance(s, Text) and s.text == "Hint"]
    rings = [s for s in shapes if isinstance(s, Box) and s.edge == GOOD]
    area, cell = text_area(label), rings[1].x - rings[0].x
    assert area.x > rings[3].x + rings[3].width or area.bottom < rings[0].y - 3 * cell
