"""Virtual pads, plugged into the real SDL while the window is open."""

import ctypes
import sys
from contextlib import closing
from pathlib import Path

import pygame
import pytest

from prism_stack.frontends.window.window import Window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds SDL through /proc")

# From SDL_joystick.h and SDL_gamecontroller.h.
GAME_CONTROLLER, FLIGHT_STICK = 1, 4
NAMES = {0: "a", 1: "b", 4: "select", 6: "start", 9: "left shoulder", 10: "right shoulder"}
NAMES |= {11: "up", 12: "down", 13: "left", 14: "right"}
BUTTONS = {name: number for number, name in NAMES.items()}


class VirtualPad:
    """A gamepad that is attached through SDL's virtual joystick interface."""

    def __init__(self, kind=GAME_CONTROLLER):
        maps = Path("/proc/self/maps").read_text().splitlines()
        path = next(line.split(maxsplit=5)[5] for line in maps if "/libSDL2-2" in line)
        self._sdl = ctypes.CDLL(path)
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._index = self._sdl.SDL_JoystickAttachVirtual(kind, 6, 15, 0)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        assert self._handle

    def hold(self, *names):
        for name, number in BUTTONS.items():
            self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, name in names)
        self._sdl.SDL_JoystickUpdate()

    def push(self, *place):
        for axis, value in enumerate(place):
            self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, round(value * 32767))
        self._sdl.SDL_JoystickUpdate()

    def unplug(self):
        assert self._sdl.SDL_JoystickDetachVirtual(self._index) == 0
        self._sdl.SDL_JoystickClose(self._handle)


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with closing(Window()) as window:
        window.open_pads()
        yield window


@pytest.fixture
def frame(window, playing):
    return lambda: playing.send(*window.read())


@pytest.fixture
def pad(frame):
    pad = VirtualPad()
    frame()
    return pad


@pytest.mark.parametrize("name", BUTTONS)
def test_each_button_has_its_name_and_a_tap_within_a_frame_is_kept(window, pad, name):
    pad.hold(name)
    pad.hold()
    assert [state.buttons for state in window.read()] == [(name,), ()]


def test_the_stick_moves_and_drops(playing, pad, frame):
    start = playing.column
    pad.push(-1, 0)
    frame()
    assert playing.column == start - 1
    pad.push(0, 0)
    frame()
    playing.wait(0.2)
    pad.push(0, -1)
    frame()
    assert playing.view.pieces == 1


def test_a_diagonal_on_the_d_pad_moves_without_dropping(playing, pad, frame):
    start = playing.column
    pad.hold("up", "right")
    frame()
    assert (playing.column, playing.view.pieces) == (start + 1, 0)


def test_unplugging_pauses_and_each_press_counts_once_after_plugging_in(playing, pad, frame):
    start = playing.column
    for presses in (1, 2, 3):
        pad.hold("left")
        frame()
        pad.unplug()
        frame()
        assert playing.screen == "Paused"
        pad = VirtualPad()
        frame()
        pad.hold("start")
        frame()
        playing.wait(0.4)
        assert (playing.screen, playing.column) == ("play", start - presses)


def test_a_pad_is_ignored_while_the_window_lacks_focus(playing, pad, frame):
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
    pad.hold("start")
    frame()
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSGAINED))
    frame()
    assert playing.screen == "Paused"
    pad.hold()
    pad.hold("start")
    frame()
    assert playing.screen == "play"


def test_a_device_that_sdl_cannot_map_is_ignored(window, pad):
    stick = VirtualPad(FLIGHT_STICK)
    assert window.read() == []
    stick.hold("a")
    assert window.read() == []
    stick.unplug()
    assert window.read() == []


@pytest.mark.usefixtures("pad")
def test_the_screensaver_stays_away():
    assert not pygame.display.get_allow_screensaver()
