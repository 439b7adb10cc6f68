"""The window itself: opening it, reading its events and showing scenes."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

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
from prism_stack.frontends.window.brush import Brush
from prism_stack.frontends.window.dropped_files import read_dropped_file
from prism_stack.frontends.window.keyboard import (
    KEY_NAMES,
    held_modifiers,
    is_paste,
    printed_labels,
)
from prism_stack.frontends.window.painter import DESIGN_SIZE, Painter
from prism_stack.scene.blocks import icon
from prism_stack.scene.draw import Scene, Stamp
from prism_stack.shell import Pointer

if TYPE_CHECKING:
    from prism_stack.frontends.window.pads import Controllers

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_SDL_SETTINGS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows stretches the finished frame
    "SDL_VIDEO_X11_WMCLASS": "prism-stack",
    "SDL_VIDEO_WAYLAND_WMCLASS": "prism-stack",
}


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """The design's size: less where bars and docks need the room, more on a big screen."""
    width, height = DESIGN_SIZE
    fits = min(desktop[0] / width, desktop[1] / height)
    scale = min(0.9 * fits, max(1, int(3 * fits) / 4))
    return round(width * scale), round(height * scale)


def _start_video() -> None:
    for name, value in _SDL_SETTINGS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise _no_display(f" ({error})") from error
    # With no display SDL falls back on a driver that shows nothing, and does not say so.
    driver = pygame.display.get_driver()
    if driver in _UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise _no_display("")


def _no_display(detail: str) -> NoDisplayError:
    return NoDisplayError(f"there is no display to open a window on{detail}")


class Window:
    """The game's window on the desktop, with its keyboard, mouse, gamepads and clipboard."""

    def __init__(self, is_game_key: Callable[[str], bool] = no_game_keys) -> None:
        _start_video()
        size = first_size(pygame.display.get_desktop_sizes()[0])
        try:
            self._window = pygame.Window("Prism Stack", size, resizable=True, allow_high_dpi=True)
            self.painter = Painter(self._window.get_surface().size)
        except pygame.error as error:
            raise _no_display(f" ({error})") from error
        self._window.set_icon(Brush(2).dab(Stamp(icon(), 0, 0)).surface)
        pygame.key.stop_text_input()  # or holding a letter opens an accent picker
        self._full_screen = self._away = self._is_quitting = self._knows_pointer = False
        self.refresh_rate = self._ask_refresh_rate()
        self._pending: list[Input] = []
        self._pads: Controllers | None = None
        self._is_game_key = is_game_key
        self.is_binding_key = False

    def labels(self) -> KeyLabels:
        return KeyLabels(printed_labels())

    def open_pads(self) -> None:
        """Start to listen to gamepads. Finding them is slow, so it follows the first picture."""
        from prism_stack.frontends.window.pads import Controllers

        try:
            self._pads = Controllers()
        except pygame.error as error:
            self._pending.append(
                WarningMessage(f"Gamepads cannot be read ({error}). Use the keyboard.")
            )
        self.stop_the_clock()

    def close(self) -> None:
        if self._pads:
            self._pads.close()
        self._window.destroy()
        pygame.display.quit()

    def ask_to_quit(self) -> None:
        self._is_quitting = True

    def stop_the_clock(self) -> None:
        """Keep the time until the next `read` from counting as play, or as a stall."""
        self._pending.append(System.CLOCK_STOPPED)

    def keep_screen_awake(self, awake: bool) -> None:
        """A gamepad does not count as activity on every desktop, so play has to say so."""
        if pygame.display.get_allow_screensaver() == awake:
            pygame.display.set_allow_screensaver(not awake)

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
        self.stop_the_clock()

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
        self.stop_the_clock()  # the program that holds the text may have been slow to answer

    def read(self) -> list[Input | Pointer]:
        inputs: list[Input | Pointer] = []
        events = pygame.event.get()
        if self._away and any(event.type == pygame.WINDOWFOCUSGAINED for event in events):
            # SDL reports the keys that were held on the way back as if they had just been pressed.
            events = [event for event in events if event.type != pygame.KEYDOWN]
            self._away = False
        for event in events:
            inputs += self._translate(event)
        inputs[:0], self._pending = self._pending, []
        if self._pads:
            inputs += self._pads.read(events, in_focus=not self._away)
        if self._is_quitting:
            inputs.append(System.QUIT)
        size = self._window.get_surface().size
        if size != self.painter.size:
            self.painter = Painter(size)
        return inputs

    def show(self, scene: Scene) -> None:
        if self.painter.starts_afresh(scene):
            self.stop_the_clock()
        if self.painter.paint(self._window.get_surface(), scene):
            self._window.flip()

    def _translate(self, event: pygame.Event) -> Iterator[Input | Pointer]:
        match event.type:
            case pygame.KEYDOWN:
                yield from self._press(event)
            case pygame.KEYUP if event.scancode in KEY_NAMES:
                yield Key(KEY_NAMES[event.scancode], False)
            case pygame.MOUSEMOTION if not self._knows_pointer:
                self._knows_pointer = True  # the window opened under it, and that is no choice
            case pygame.MOUSEMOTION:
                yield Pointer("move", *self._locate(event))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                yield Pointer("press", *self._locate(event))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                yield Pointer("release", *self._locate(event))
            case pygame.MOUSEWHEEL:
                yield Scroll(-event.y)
            case pygame.DROPFILE:
                yield OpenedFile(event.file, partial(read_dropped_file, Path(event.file)))
            case pygame.DROPTEXT:
                yield Pasted(event.text)
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self._away = True
                yield System.INTERRUPTED
            case pygame.QUIT | pygame.WINDOWCLOSE:
                yield System.QUIT
            case pygame.KEYMAPCHANGED:
                yield self.labels()
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self.painter.forget()
            case pygame.WINDOWDISPLAYCHANGED:
                self.refresh_rate = self._ask_refresh_rate()

    def _press(self, event: pygame.Event) -> Iterator[Input]:
        name = KEY_NAMES.get(event.scancode)
        in_shortcut = is_shortcut(name, held_modifiers(event), self._is_game_key)
        if name and not in_shortcut:
            yield Key(name, True)
        elif self.is_binding_key:
            yield CANNOT_BIND
        elif in_shortcut and is_paste(event):
            self.paste()

    def _locate(self, event: pygame.Event) -> tuple[float, float]:
        # On a high-density screen the mouse is in points, and the surface in pixels.
        density = self.painter.size[0] / self._window.size[0]
        return self.painter.to_design(event.pos[0] * density, event.pos[1] * density)

    @staticmethod
    def _ask_refresh_rate() -> int:
        """Serve the fastest screen: pygame cannot say which one holds the window."""
        return max(60, *pygame.display.get_desktop_refresh_rates())
