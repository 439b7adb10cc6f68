"""The desktop window, which turns pygame events into inputs and shows scenes."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame

from prism_stack.app.inputs.events import (
    Input,
    Key,
    KeyLabels,
    OpenedFile,
    Pasted,
    Scroll,
    System,
    WarningMessage,
)
from prism_stack.frontends import NoDisplayError
from prism_stack.frontends.shortcuts import CANNOT_BIND, is_shortcut, no_game_keys
from prism_stack.frontends.window.dropped_files import read_dropped_file
from prism_stack.frontends.window.keyboard import (
    KEY_NAMES,
    held_modifiers,
    is_paste,
    printed_labels,
)
from prism_stack.frontends.window.pads import Controllers
from prism_stack.frontends.window.painter import WindowPainter
from prism_stack.frontends.window.shape_cache import ShapeCache
from prism_stack.scene.draw import Scene, Stamp
from prism_stack.scene.gems import icon
from prism_stack.scene.pixel_theme import DESIGN_SIZE
from prism_stack.shell.pointer import Pointer

_NO_DISPLAY = "there is no display to open a window on"
_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_SDL_SETTINGS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows would stretch the finished frame
    "SDL_VIDEO_X11_WMCLASS": "prism-stack",
    "SDL_VIDEO_WAYLAND_WMCLASS": "prism-stack",
}


def initial_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Return the size at which the window opens on a desktop of this size."""
    width, height = DESIGN_SIZE
    desktop_width, desktop_height = desktop
    largest_scale = min(desktop_width / width, desktop_height / height)
    # Take three quarters of a large screen, rounded down to a quarter of the design's size.
    preferred_scale = max(1, int(3 * largest_scale) / 4)
    scale = min(preferred_scale, 0.9 * largest_scale)  # leave room for bars and docks
    return round(width * scale), round(height * scale)


def _start_video() -> None:
    for name, value in _SDL_SETTINGS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"{_NO_DISPLAY} ({error})") from error
    # With no display SDL falls back on a driver that shows nothing, and does not say so.
    driver = pygame.display.get_driver()
    if driver in _HEADLESS_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError(_NO_DISPLAY)


class Window:
    """The game's window on the desktop, with its keyboard, mouse, gamepads and clipboard."""

    def __init__(self, is_game_key: Callable[[str], bool] = no_game_keys) -> None:
        _start_video()
        size = initial_size(pygame.display.get_desktop_sizes()[0])
        try:
            self._window = pygame.Window("Prism Stack", size, resizable=True, allow_high_dpi=True)
            self.painter = WindowPainter(self._window.get_surface().size)
        except pygame.error as error:
            raise NoDisplayError(f"{_NO_DISPLAY} ({error})") from error
        self._window.set_icon(ShapeCache(2).render(Stamp(icon(), 0, 0)).surface)
        pygame.key.stop_text_input()  # otherwise a held letter opens an accent picker
        self._full_screen = False
        self._lacks_focus = False
        self._is_quitting = False
        self._has_seen_mouse = False
        self.refresh_rate = self._query_refresh_rate()
        self._pending: list[Input] = []
        self._pads: Controllers | None = None
        self._is_game_key = is_game_key
        self.is_binding_key = False

    def labels(self) -> KeyLabels:
        return KeyLabels(printed_labels())

    def open_pads(self) -> None:
        """Start listening to gamepads. This is slow, so call it after the first frame."""
        try:
            self._pads = Controllers()
        except pygame.error as error:
            self._pending.append(
                WarningMessage(f"Gamepads cannot be read ({error}). Use the keyboard.")
            )
        self.stop_clock()

    def close(self) -> None:
        if self._pads:
            self._pads.close()
        self._window.destroy()
        pygame.display.quit()

    def ask_to_quit(self) -> None:
        self._is_quitting = True

    def stop_clock(self) -> None:
        """Keep the time until the next `read` from counting as play, or as a stall."""
        self._pending.append(System.CLOCK_STOPPED)

    def keep_screen_awake(self, awake: bool) -> None:
        """Block or allow the screensaver, since some desktops ignore gamepad activity."""
        if pygame.display.get_allow_screensaver() == awake:
            pygame.display.set_allow_screensaver(not awake)

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
        self.stop_clock()

    def copy(self, text: str) -> None:
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            self._pending.append(WarningMessage(f"Nothing was copied ({error}). Try again."))
        else:
            self._pending.append(System.COPIED)

    def paste(self) -> None:
        """Give the clipboard's text to the next `read`."""
        try:
            self._pending.append(Pasted(pygame.scrap.get_text()))
        except (pygame.error, UnicodeDecodeError):
            self._pending.append(
                WarningMessage("The clipboard cannot be read. Copy the text again.")
            )
        self.stop_clock()  # the program that holds the text may have been slow to answer

    def read(self) -> list[Input | Pointer]:
        """Return the inputs that have arrived since the last call."""
        inputs: list[Input | Pointer] = []
        events = pygame.event.get()
        if self._lacks_focus and any(event.type == pygame.WINDOWFOCUSGAINED for event in events):
            # SDL reports the keys that were held on the way back as if they had just been pressed.
            events = [event for event in events if event.type != pygame.KEYDOWN]
            self._lacks_focus = False
        for event in events:
            inputs += self._translate(event)
        inputs = [*self._pending, *inputs]  # last, since translating a paste adds to these
        self._pending = []
        if self._pads:
            inputs += self._pads.read(events, in_focus=not self._lacks_focus)
        if self._is_quitting:
            inputs.append(System.QUIT)
        size = self._window.get_surface().size
        if size != self.painter.size:
            self.painter = WindowPainter(size)
        return inputs

    def show(self, scene: Scene) -> None:
        if self.painter.will_be_slow(scene):
            self.stop_clock()
        if self.painter.paint(self._window.get_surface(), scene):
            self._window.flip()

    def _translate(self, event: pygame.Event) -> Iterator[Input | Pointer]:
        match event.type:
            case pygame.KEYDOWN:
                yield from self._press(event)
            case pygame.KEYUP if event.scancode in KEY_NAMES:
                yield Key(KEY_NAMES[event.scancode], False)
            case pygame.MOUSEMOTION if not self._has_seen_mouse:
                # The first motion only says that the window opened under the mouse.
                self._has_seen_mouse = True
            case pygame.MOUSEMOTION:
                yield Pointer("move", *self._design_position(event))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                yield Pointer("press", *self._design_position(event))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                yield Pointer("release", *self._design_position(event))
            case pygame.MOUSEWHEEL:
                yield Scroll(-event.y)
            case pygame.DROPFILE:
                yield OpenedFile(event.file, partial(read_dropped_file, Path(event.file)))
            case pygame.DROPTEXT:
                yield Pasted(event.text)
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._lacks_focus = True
                yield System.INTERRUPTED
            case pygame.QUIT | pygame.WINDOWCLOSE:
                yield System.QUIT
            case pygame.KEYMAPCHANGED:
                yield self.labels()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self.painter.invalidate()
            case pygame.WINDOWDISPLAYCHANGED:
                self.refresh_rate = self._query_refresh_rate()

    def _press(self, event: pygame.Event) -> Iterator[Input]:
        name = KEY_NAMES.get(event.scancode)
        in_shortcut = is_shortcut(name, held_modifiers(event), self._is_game_key)
        if name and not in_shortcut:
            yield Key(name, True)
        elif self.is_binding_key:
            yield CANNOT_BIND
        elif in_shortcut and is_paste(event):
            self.paste()

    def _design_position(self, event: pygame.Event) -> tuple[float, float]:
        # On a high-density screen the mouse is in points, and the surface in pixels.
        density = self.painter.size[0] / self._window.size[0]
        return self.painter.to_design(event.pos[0] * density, event.pos[1] * density)

    @staticmethod
    def _query_refresh_rate() -> int:
        """Return the fastest screen's rate, since pygame cannot say which holds the window."""
        return max(60, *pygame.display.get_desktop_refresh_rates())
