"""A private X desktop on which the real command gets real keys and clicks."""

import os
import shlex
import struct
import subprocess
import sys
import time
from contextlib import ExitStack

import pygame

from support.pictures import crop, differing_pixels, painted, to_pixel
from support.programs import require

COMMAND = (sys.executable, "-m", "prism_stack")
SCREEN = (1024, 768)
_TIMEOUT_SECONDS = 20
_COLOR_TOLERANCE = 90  # a highlight changes a pixel by less than this, and another letter by more
# X keycodes, which stand for a place on the keyboard whatever the layout.
_KEYCODES = {
    **dict(zip("qwertyuiop", range(24, 34), strict=True)),
    **dict(zip("asdfghjkl", range(38, 47), strict=True)),
    **dict(zip("zxcvbnm", range(52, 59), strict=True)),
    "escape": "Escape",
    "enter": 36,
    "space": 65,
    "caps lock": 66,
    "f11": 95,
    "left shift": 50,
    "right shift": 62,
    "up": 111,
    "left": 113,
    "right": 114,
    "down": 116,
}


def environment(**extra):
    """Our environment, cut off from the real desktop and speakers."""
    dropped_prefixes = ("SDL_", "DISPLAY", "WAYLAND_", "XDG_", "DBUS_", "SESSION_MANAGER")
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(dropped_prefixes)
    }
    return kept | {"SDL_AUDIODRIVER": "dummy", "SDL_FRAMEBUFFER_ACCELERATION": "0"} | extra


def wait_until(condition, what, seconds=_TIMEOUT_SECONDS):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Desktop(ExitStack):
    """Xvfb and a window manager. Leaving the `with` block ends all that was started on it."""

    def __init__(self, folder):
        require("Xvfb", "openbox", "xdotool", "xwininfo", "setxkbmap")
        super().__init__()
        self._folder = folder
        self._env = environment(XDG_CONFIG_HOME=str(folder), XDG_CACHE_HOME=str(folder))

    def boot(self):
        screen = "{}x{}x24".format(*SCREEN)
        options = ("-displayfd", "1", "-noreset", "-nocursor", "-fbdir", self._folder)
        server = self._start(["Xvfb", "-screen", "0", screen, *options], stdout=subprocess.PIPE)
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self._env |= {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        ready = self._folder / "ready"
        self._start(["openbox", "--sm-disable", "--startup", shlex.join(["touch", str(ready)])])
        wait_until(ready.exists, "the window manager")

    def launch(self, *arguments, **env):
        """Start the game, and return its window once that has the keyboard."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self._start([*COMMAND, *map(str, arguments)], env, **pipes)

        def focused_window():
            assert process.poll() is None, process.stderr.read()
            window = self.xdotool("getactivewindow", check=False)
            owner = window and self.xdotool("getwindowpid", window, check=False)
            return window if owner == str(process.pid) else None

        return GameWindow(self, process, wait_until(focused_window, "the game's window"))

    def open(self, *command, **env):
        """Start another program on this desktop, with its output in a file, and return it."""
        with (self._folder / "programs.log").open("a") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            return self._start([*map(str, command)], env, **streams)

    def set_layout(self, layout):
        self.tap("left shift")  # X switches to xdotool's keyboard, and its layout, at its first key
        self.run("setxkbmap", layout)

    def press(self, key):
        self.xdotool("keydown", _KEYCODES[key])

    def release(self, key):
        self.xdotool("keyup", _KEYCODES[key])

    def tap(self, *keys):
        """Keys are named as the app names them: by their place on a US keyboard."""
        self.xdotool("key", *(_KEYCODES[key] for key in keys))

    def xdotool(self, *arguments, check=True):
        return self.run("xdotool", *map(str, arguments), check=check)

    def run(self, *command, check=True):
        done = subprocess.run(
            command, env=self._env, capture_output=True, text=True, timeout=_TIMEOUT_SECONDS
        )
        assert not (check and done.returncode), done.stderr
        return done.stdout.strip()

    def screenshot(self):
        # Xvfb keeps its screen in this file, in XWD format, with the pixels last.
        dump = (self._folder / "Xvfb_screen0").read_bytes()
        header_size, *_, colors = struct.unpack_from(">20I", dump)
        pixels = dump[header_size + 12 * colors :][: SCREEN[0] * SCREEN[1] * 4]
        shot = pygame.Surface(SCREEN, depth=32)
        shot.get_buffer().write(pixels)
        return shot

    def _start(self, command, env=(), **options):
        process = subprocess.Popen(command, env=self._env | dict(env), text=True, **options)
        self.callback(_stop, process)
        return process


def _stop(process):
    """End a process and print its stderr, which explains a window that has vanished."""
    process.terminate()
    with process:
        if process.stderr and not process.stderr.closed:
            print(process.stderr.read(), end="", file=sys.stderr)


class GameWindow:
    """The window of a running game.

    Some methods take a `reference`: a `Player` that is given the same input, and so knows what the
    window should show.
    """

    def __init__(self, desktop, process, window):
        self._desktop = desktop
        self._process = process
        self._window = window

    @property
    def size(self):
        lines = self._desktop.xdotool("getwindowgeometry", "--shell", self._window).split()
        geometry = dict(line.split("=") for line in lines)
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])

    @property
    def title(self):
        return self._desktop.xdotool("getwindowname", self._window)

    def activate(self):
        self._desktop.xdotool("windowactivate", "--sync", self._window)

    def resize(self, size):
        self._desktop.xdotool("windowmove", self._window, 0, 0, "windowsize", self._window, *size)
        wait_until(lambda: self.size == size, f"a window of {size}")

    def screenshot(self):
        shot = pygame.Surface(self.size, depth=32)
        left, top = self._corner()  # off the screen while a window is being restored
        shot.blit(self._desktop.screenshot(), (-left, -top))
        return shot

    def wait_to_show(self, reference, words):
        """Wait until these words stand where the reference has them, and look the same."""
        reference.resize(self.size)
        area = reference.area_of(words).grown(3)
        expected = crop(painted(reference), reference, area)

        def shown():
            found = crop(self.screenshot(), reference, area)
            return found.size == expected.size and not differing_pixels(
                found, expected, _COLOR_TOLERANCE
            )

        wait_until(shown, f"{words!r} on {reference.screen!r}")

    def tap(self, reference, *keys):
        self._desktop.tap(*keys)
        reference.tap(*keys)

    def click(self, reference, words):
        self.wait_to_show(reference, words)
        x, y = to_pixel(reference, *reference.place_of(words))
        self._desktop.xdotool("mousemove", "--window", self._window, x, y, "click", 1)
        reference.click(words)

    def signal(self, number):
        self._process.send_signal(number)

    def finish(self):
        """Wait for the program to end, and return its status, output and errors."""
        output, errors = self._process.communicate(timeout=_TIMEOUT_SECONDS)
        return self._process.returncode, output, errors

    def _corner(self):
        # xdotool counts the window's frame twice in its position.
        lines = self._desktop.run("xwininfo", "-id", self._window).splitlines()
        return tuple(int(line.split()[-1]) for line in lines if "Absolute upper-left" in line)
