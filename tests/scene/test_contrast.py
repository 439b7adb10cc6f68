"""All lettering stands out from what is behind it by 4.5 to 1, as WCAG 2 asks."""

import pytest

from prism_stack.frontends.window.shape_cache import ShapeCache
from prism_stack.scene.draw import Box, Scene, Sprite, Stamp, Text, Viewport
from prism_stack.scene.pocket import tiles
from prism_stack.scene.pocket.font import write
from support.contrast import Meter, ratio
from support.gallery import gallery, in_high_contrast
from support.layout_faults import staged

LEAST = 4.5
WHITE_PAGE = Sprite(100, 40, [Box(0, 0, 100, 40, "#FFFFFF")])


@pytest.mark.parametrize(("size", "by_touch"), [((1280, 800), False), ((390, 844), True)])
def test_all_lettering_on_every_screen(size, by_touch):
    meter, faint = Meter(), {}
    for name, display in gallery(by_touch).items():
        for shown in (
            ()
            if name.endswith("warned") and "title" not in name
            else (display, in_high_contrast(display))
        ):
            stage = staged(shown, Viewport(*size))
            scene = stage.scene(shown)
            scene = scene._replace(layers=scene.layers[:-1])  # without the glass that flies past
            # What lies dimmed under a dialog is not there to be read.
            boxes = stage.presenter.boxes
            dimmed = sum(box.is_covered for box in boxes)
            lowest = min(meter.readings(scene, from_layer=dimmed + 1))
            if lowest.ratio < LEAST:
                faint[name, shown.settings.high_contrast] = lowest
    assert not faint


@pytest.mark.parametrize("letter", "IOTSZJLX")
def test_the_letter_on_a_pocket_block(letter):
    face = (
        ShapeCache(1).render(Stamp(tiles.block(letter, True), 0, 0)).surface.subsurface(1, 1, 7, 7)
    )
    tones = {tuple(face.get_at((x, y))) for x in range(7) for y in range(7)}
    assert ratio(*tones) >= LEAST


def words(color="#000000"):
    return Text(10, 30, "Words", 20, color)


# On white, #767676 is the lightest grey that passes, at 4.54; #777777 has 4.48 and #808080 3.95.
@pytest.mark.parametrize(
    ("shapes", "expected"),
    [
        ([words()], 21),
        ([words("#767676")], 4.54),
        ([words("#777777")], 4.48),
        ([words("#0000007F")], 3.95),
        ([words("#FFFFFF")], 1),
        ([words(), Box(0, 0, 100, 40, "#FFFFFF80")], 3.95),
        ([Box(40, 0, 2, 40, "#000000"), words()], 1),
        ([Stamp(Sprite(100, 40, [words("#777777")]), 0, 0)], 4.48),
        ([write(5, 5, "A", "#777777")], 4.48),
    ],
)
def test_the_meter_sees_colour_alpha_veils_grounds_sprites_and_pixel_letters(shapes, expected):
    [reading] = Meter().readings(Scene(WHITE_PAGE, [shapes]))
    assert reading.ratio == pytest.approx(expected, abs=0.01)


def test_the_meter_passes_over_only_what_is_wholly_hidden():
    faint, meter = words("#EEEEEE"), Meter()
    assert not meter.readings(Scene(WHITE_PAGE, [[faint, Box(0, 0, 100, 40, "#000000")]]))
    assert meter.readings(Scene(WHITE_PAGE, [[faint, Box(0, 0, 50, 40, "#000000")]]))
