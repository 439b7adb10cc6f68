"""The draw list of each screen."""

from prism_stack.app.inputs.events import WarningMessage
from prism_stack.app.outputs.page import Control
from prism_stack.scene.draw import Area, Box, Text
from support.player import Player, store_with, text_area, tour

WELL = Area(480, 80, 320, 640)


def texts(player):
    return [shape for shape in player.scene().shapes if isinstance(shape, Text) and shape.text]


def test_the_pointer_finds_every_control_at_its_label(player):
    for _ in tour(player):
        for item in player.page.items if player.page else ():
            if isinstance(item, Control):
                index = player.page.items.index(item)
                labels = [t for t in texts(player) if t.text == item.label]
                areas = [text_area(player.painter.canvas, label) for label in labels]
                found = {
                    target.item
                    for target in player.scene().targets
                    for area in areas
                    if target.area.holds(area.center_x, area.center_y)
                }
                assert found == {index}, item.label


def test_a_long_warning_is_drawn_and_leaves_the_well_uncovered(playing):
    before = set(playing.scene().shapes)
    playing.send(WarningMessage("Cannot save " + "/folder" * 22 + ": the disk is full."))
    added = [shape for shape in playing.scene().shapes if shape not in before]
    assert "full." in " ".join(shape.text for shape in added if isinstance(shape, Text))
    for shape in added:
        area = Area(*shape[:4]) if isinstance(shape, Box) else None
        if isinstance(shape, Text):
            area = text_area(playing.painter.canvas, shape)
        assert not (area and (area.overlaps(WELL) or area.right > 1280)), shape


def test_the_title_moves_unless_motion_is_reduced():
    for reduced in (False, True):
        player = Player(store_with(reduced_motion=reduced))
        before = player.scene().shapes
        player.wait(1)
        assert (player.scene().shapes == before) == reduced


def test_high_contrast_shows_at_once(player):
    player.choose("Settings")
    player.select("High contrast")

    def letters(shapes):
        inner = [letters(shape.sprite.shapes) for shape in shapes if hasattr(shape, "sprite")]
        return {shape.text for shape in shapes if isinstance(shape, Text)}.union(*inner)

    before = letters(player.scene().shapes)
    player.tap("enter")
    lettered = letters(player.scene().shapes) - before
    assert lettered >= set("".join(player.view.rows)) - {"."}
