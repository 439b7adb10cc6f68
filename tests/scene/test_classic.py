import pytest

from prism_stack.scene.draw import Box, Text
from support.pictures import painted
from support.player import Player, store_with, text_area

# At 1280×800 the usual picture is 17.5 blocks of 40 pixels, in the middle.
LEFT, CELL = 290, 40


def test_the_board_the_wall_and_the_status_stand_side_by_side():
    player = Player(mode="classic")
    surface = painted(player)

    def color(x, y):
        return surface.get_at((int(LEFT + x * CELL), int(y * CELL)))

    lit = {(x, y) for x in range(10) for y in range(20) if max(color(x + 0.6, y + 0.6)[:3]) > 99}
    assert lit == set(player.view.piece.cells)
    wall = color(10.6, 10.2)
    assert wall.b > wall.g > wall.r
    level, lines = player.area_of("Level 0"), player.area_of("Lines 0")
    assert level.center_x == lines.center_x == pytest.approx(LEFT + 14.5 * CELL)
    assert (level.center_y, lines.center_y) == pytest.approx((240, 320))


@pytest.mark.parametrize("size", [(4, 3), (40, 3), (4, 60), (10, 20), (40, 60)])
def test_all_text_is_readable_and_on_screen_at_any_board_size(size):
    player = Player(store_with(high_contrast=True), mode="classic", level=15, board=size)
    texts = [shape for shape in player.scene().shapes if isinstance(shape, Text)]
    assert len(texts) > 2
    for text in texts:
        area = text_area(player.painter.canvas, text)
        assert text.size >= 12
        assert 0 <= area.x < area.right <= 1280


def test_the_status_is_as_large_beside_the_tallest_board_as_beside_the_usual():
    usual, tallest = (Player(mode="classic", board=size) for size in ((10, 20), (40, 60)))
    assert usual.area_of("Level 0").height == tallest.area_of("Level 0").height


def test_the_banner_spans_the_middle_and_the_result_can_be_clicked():
    player = Player(mode="classic")
    player.lose()
    player.wait(2)
    assert (0, 350, 1280, 100) in [s[:4] for s in player.scene().shapes if isinstance(s, Box)]
    player.click("Play again")
    assert (player.screen, player.view.pieces) == ("play", 0)
