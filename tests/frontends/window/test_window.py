import pytest

from prism_stack.frontends.window.window import first_size


@pytest.mark.parametrize(
    "screen", [(640, 480), (1366, 768), (1280, 800), (1080, 1920), (3840, 2160)]
)
def test_the_first_window_has_the_designs_shape_and_leaves_room_for_its_frame(screen):
    width, height = first_size(screen)
    assert width / height == pytest.approx(1280 / 800, abs=0.01)
    assert width <= screen[0] - 40
    assert height <= screen[1] - 60
    assert max(width / screen[0], height / screen[1]) > 0.5
