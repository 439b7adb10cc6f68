"""The game as page/game.js drives it: inputs and the time go in, a scene comes out."""

from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, Protocol

from prism_stack.app.app import App
from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.events import (
    MAX_OPENED_BYTES,
    InfoMessage,
    OpenedFile,
    System,
    WarningMessage,
)
from prism_stack.app.outputs.frame import Copy, Download, Request
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.frontends.web import keyboard
from prism_stack.frontends.web.advice import Persistence, StorageAdvice
from prism_stack.frontends.web.sound import PageSound
from prism_stack.frontends.web.store import BrowserStore
from prism_stack.frontends.web.wire import Received, SceneWriter, read_inputs
from prism_stack.replay.errors import replay_error
from prism_stack.scene.draw import Canvas, Sprite, design_for
from prism_stack.shell import Shell
from prism_stack.storage.profile import Profile
from prism_stack.storage.settings_file import FILE_NAME, READ_BYTES
from prism_stack.storage.store import UnreadableError

_KEPT_WIDTHS = 4096


class Page(Protocol):
    """What page/game.js does for us."""

    prefers_reduced_motion: bool
    has_full_screen: bool
    is_apple: bool
    persistence: Persistence

    def measure(self, text: str, size: float, bold: bool) -> float: ...
    def toggle_full_screen(self) -> None: ...
    def pick_file(self) -> None: ...
    def download(self, name: str, content: bytes) -> None: ...
    def copy_text(self, text: str) -> None: ...
    def paste_text(self) -> None: ...


class Bytes(Protocol):
    """An ArrayBuffer, as Pyodide shows it."""

    def to_bytes(self) -> bytes: ...


class Bridge:
    """Runs the app for the page, and carries out its requests there."""

    def __init__(self, page: Page, store: BrowserStore, sound: PageSound) -> None:
        self._page = page
        self._store = store
        self._sound = sound
        profile = Profile(store)
        with suppress(UnreadableError):  # the profile has a warning ready
            if page.prefers_reduced_motion and store.read(FILE_NAME, READ_BYTES) is None:
                profile.change(reduced_motion=True)
        self.app = App(profile, Options(in_browser=True))
        self._shell = Shell(self.app)
        self._writer = SceneWriter()
        self._measure = lru_cache(_KEPT_WIDTHS)(lambda *text: page.measure(*text))
        self._advice = StorageAdvice(page.persistence)
        self._now_us = 0
        self._unheard: list[AppEvent] = []
        self._pending: list[Received] = []
        self._backdrop: Sprite | None = None
        self._is_clock_stopped = True
        self._has_sounded = False
        abilities: list[Received] = [keyboard.limits(page.is_apple, page.has_full_screen)]
        if page.has_full_screen:
            abilities.append(System.HAS_FULL_SCREEN)
        self.frame = self._shell.frame(0, abilities)

    @property
    def can_go_back(self) -> bool:
        return self.frame.can_go_back

    @property
    def is_binding_key(self) -> bool:
        return self.frame.takes_any_key

    def wants_key(self, key: str) -> bool:
        """Whether Ctrl or Alt would be the game's if pressed now, and so start no shortcut."""
        return self.is_binding_key or self.app.is_game_key(key)

    def act(self, inputs: str) -> None:
        """Act on each input at its own time, so that handling is the same at any frame rate."""
        for at_us, together in groupby(read_inputs(inputs), itemgetter(0)):
            self._tell(at_us, [received for _, received in together])

    def step(self, now_ms: float, inputs: str, width: float, height: float) -> str:
        """Play up to now, and return the scene for this viewport, or "" if it is unchanged."""
        self.act(inputs)
        pending, self._pending = self._pending, []
        self._tell(round(now_ms * 1000), pending)
        frame = self.frame._replace(events=tuple(self._unheard))
        self.frame = frame = self._advice.added_to(frame, self._now_us)
        self._unheard.clear()
        self._is_clock_stopped = False
        if self._backdrop:  # the first picture does not wait for sound
            self._sound.update(frame)
            self._is_clock_stopped, self._has_sounded = not self._has_sounded, True
        self._store.work()
        self._pending += map(WarningMessage, self._store.take_troubles())

        scene = self._shell.scene(Canvas(*design_for(width, height), self._measure), frame.display)
        if scene.backdrop is not self._backdrop:
            self._backdrop = scene.backdrop
            self.stop_clock()
        return self._writer.write(scene)

    def stop_clock(self) -> None:
        """Keep the time until the next step from counting as play, or as a stall."""
        self._is_clock_stopped = True

    def may_read(self, name: str, size: int) -> bool:
        """Tell whether a file is small enough to open. If not, the player is told."""
        if size > MAX_OPENED_BYTES:
            self._refuse(name, f"it is larger than {MAX_OPENED_BYTES // 10**6} MB")
        return size <= MAX_OPENED_BYTES

    def cannot_read(self, name: str) -> None:
        self._refuse(name, "it cannot be read")

    def cannot_bind(self, code: str) -> None:
        self._pending.append(InfoMessage(keyboard.why_not_bindable(code)))

    def copied(self) -> None:
        self._pending.append(System.COPIED)

    def cannot_copy(self) -> None:
        self._pending.append(
            WarningMessage(
                "The browser refused to copy. Allow this page the clipboard, and try again."
            )
        )

    def cannot_paste(self) -> None:
        shortcut = "Cmd+V" if self._page.is_apple else "Ctrl+V"
        remedy = f"Press {shortcut}, or allow this page the clipboard."
        self._pending.append(WarningMessage(f"The browser refused to paste. {remedy}"))

    def open_file(self, name: str, content: Bytes) -> None:
        data = content.to_bytes()
        self._pending.append(OpenedFile(name, lambda: data))

    def close(self) -> None:
        """After a crash, keep the game in progress."""
        try:
            self.app.close()
        finally:
            self._store.work()

    def _refuse(self, name: str, cause: str) -> None:
        self._pending.append(
            WarningMessage(str(replay_error(name, cause, "Choose a replay or a backup")))
        )

    def _tell(self, at_us: int, inputs: list[Received]) -> None:
        self._now_us = max(self._now_us, at_us)  # an event may arrive after a later frame
        if self._is_clock_stopped:
            inputs.append(System.CLOCK_STOPPED)
        was_binding_key, bindings = self.is_binding_key, self.app.bindings
        self.frame = self._shell.frame(self._now_us, inputs)
        self._unheard += self.frame.events
        for request in self.frame.requests:
            self._carry_out(request)
        if was_binding_key:
            warnings = keyboard.shortcut_warnings(bindings, self.app.bindings, self._page.is_apple)
            self._pending += map(WarningMessage, warnings)

    def _carry_out(self, request: Request | Download | Copy) -> None:
        match request:
            case Request.TOGGLE_FULL_SCREEN:
                self._page.toggle_full_screen()
            case Request.PICK_FILE:
                self._page.pick_file()
            case Request.PASTE:
                self._page.paste_text()
            case Copy(text):
                self._page.copy_text(text)
            case Download(name, content):
                self._page.download(name, content)


current: Bridge | None = None


def start(page: Page, store: Any, audio: Any) -> Bridge:
    global current  # a page has one game, and its tests look it up here
    current = Bridge(page, BrowserStore(store), PageSound(audio))
    return current
