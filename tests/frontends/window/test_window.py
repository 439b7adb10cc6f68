"""Tests of the window's size, its shortcuts and its clipboard, with SDL's dummy driver."""

from contextlib import closing

import pygame
import pytest

from prism_stack.app.inputs.events import Key, Pasted
from prism_stack.frontends.window.window import Window, initial_size


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with closing(Window()) as window:
        yield window


def inputs_from(window, kind, **fields):
    pygame.event.post(pygame.Event(kind, fields))
    return [each for each in window.read() if isinstance(each, Key | Pasted)]


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        (pygame.KMOD_LCTRL, Pasted("v115@é")),
        (pygame.KMOD_RGUI, Pasted("v115@é")),
        (0, Key("v", True)),
    ],
)
def test_v_either_pastes_or_is_a_key(window, held, expected):
    window.copy("v115@é")
    v = {"key": pygame.K_v, "scancode": pygame.KSCAN_V}
    assert inputs_from(window, pygame.KEYDOWN, **v, mod=held) == [expected]


def test_dropped_text_is_pasted(window):
    assert inputs_from(window, pygame.DROPTEXT, text="v115@vhAAgH") == [Pasted("v115@vhAAgH")]


@pytest.mark.parametrize(
    "screen", [(640, 480), (1366, 768), (1280, 800), (1080, 1920), (3840, 2160)]
)
def test_the_first_window_has_the_designs_shape_and_leaves_room_for_its_frame(screen):
    width, height = initial_size(screen)
    assert width / height == pytest.approx(1280 / 800, abs=0.01)
    assert width <= screen[0] - 40
    assert height <= screen[1] - 60
    assert max(width / screen[0], height / screen[1]) > 0.5


def test_a_bound_ctrl_is_a_game_key_and_starts_no_paste(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with closing(Window(is_game_key={"left ctrl", "v"}.__contains__)) as window:
        v = {"key": pygame.K_v, "scancode": pygame.KSCAN_V}
        assert inputs_from(window, pygame.KEYDOWN, **v, mod=pygame.KMOD_LCTRL) == [Key("v", True)]


def test_ctrl_v_pastes_on_a_russian_layout(window):
    window.copy("v115@")
    em = {"key": ord("м"), "scancode": pygame.KSCAN_V}
    assert inputs_from(window, pygame.KEYDOWN, **em, mod=pygame.KMOD_LCTRL) == [Pasted("v115@")]


def test_a_system_shortcut_is_no_game_key(window):
    m = {"key": pygame.K_m, "scancode": pygame.KSCAN_M}
    assert inputs_from(window, pygame.KEYDOWN, **m, mod=pygame.KMOD_LGUI) == []


def test_the_screen_may_sleep_outside_play(window):
    for awake in (True, False):
        window.keep_screen_awake(awake)
        assert pygame.display.get_allow_screensaver() is not awake
