"""The Python side of the browser's game loop.

On every animation frame, page/game.js passes the time and the inputs to `Bridge.step`, and paints
the scene that it returns.
"""

import gc
import time
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, Protocol
from urllib.parse import unquote

from prism_stack.app.app import App
from prism_stack.app.framework.network_access import NetworkAccess
from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.events import (
    MAX_OPENED_BYTES,
    InfoMessage,
    Invitation,
    OpenedFile,
    OpenedLink,
    System,
    WarningMessage,
)
from prism_stack.app.outputs.frame import Copy, Download, Request
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.frontends.frame_times import FrameTimes
from prism_stack.frontends.web import keyboard
from prism_stack.frontends.web.messages import PageInput, SceneWriter, read_inputs
from prism_stack.frontends.web.mirror import Mirror, MirrorAction
from prism_stack.frontends.web.sound import PageSound
from prism_stack.frontends.web.storage_advice import Persistence, StorageAdvice
from prism_stack.frontends.web.store import BrowserStore
from prism_stack.network.connection import Socket
from prism_stack.network.links import RoomLink, is_code
from prism_stack.replay.errors import replay_error
from prism_stack.scene.draw import Font, Viewport
from prism_stack.shell.shell import Shell
from prism_stack.storage.profile import Profile
from prism_stack.storage.settings_file import FILE_NAME, READ_BYTES
from prism_stack.storage.store import UnreadableError

_MAX_CACHED_WIDTHS = 4096


class PageRooms(Protocol):
    """What page/rooms.js provides. It keeps the secret and the room through a reload."""

    server: str  # empty if the site has none
    secret: str
    last_code: str

    def connect(self, address: str) -> Socket: ...
    def remember(self, code: str) -> None: ...


class BrowserPage(Protocol):
    """The facts about the browser, and the services, that page/game.js provides."""

    prefers_reduced_motion: bool
    has_full_screen: bool
    is_apple: bool
    address: str
    persistence: Persistence
    rooms: PageRooms

    def measure(self, text: str, size: float, font: Font) -> float: ...
    def toggle_full_screen(self) -> None: ...
    def pick_file(self) -> None: ...
    def download(self, name: str, content: bytes) -> None: ...
    def copy_text(self, text: str) -> None: ...
    def paste_text(self) -> None: ...


class ArrayBuffer(Protocol):
    """A JavaScript ArrayBuffer, as seen through Pyodide."""

    def to_bytes(self) -> bytes: ...


class Bridge:
    """The object that the page calls. It runs the app and carries out the app's requests."""

    def __init__(self, page: BrowserPage, store: BrowserStore, sound: PageSound) -> None:
        self._page = page
        self._store = store
        self._sound = sound
        profile = Profile(store)
        with suppress(UnreadableError):  # the profile reports this itself
            if page.prefers_reduced_motion and store.read(FILE_NAME, READ_BYTES) is None:
                profile.change(reduced_motion=True)
        rooms = page.rooms
        network = NetworkAccess(rooms.connect, rooms.server, rooms.secret) if rooms.server else None
        options = Options(in_browser=True, address=page.address, network=network)
        self.app = App(profile, options)
        self._room: RoomLink | None = None
        self._shell = Shell(self.app)
        self._writer = SceneWriter()
        self._mirror = Mirror()
        self._measure = lru_cache(_MAX_CACHED_WIDTHS)(lambda *arguments: page.measure(*arguments))
        self._advice = StorageAdvice(page.persistence)
        self._now_us = 0
        self._frame_times = FrameTimes()
        self._unplayed_events: list[AppEvent] = []
        self._pending: list[PageInput] = []
        if network and is_code(rooms.last_code):
            link = RoomLink(rooms.server, rooms.last_code)
            self._pending.append(Invitation(link, may_create=False))
        self._viewport = Viewport(1, 1)
        self._is_clock_stopped = True
        self._has_started_sound = False
        capabilities: list[PageInput] = [keyboard.limits(page.is_apple, page.has_full_screen)]
        if page.has_full_screen:
            capabilities.append(System.HAS_FULL_SCREEN)
        self.frame = self._shell.frame(0, capabilities)

    @property
    def can_go_back(self) -> bool:
        return self.frame.can_go_back

    @property
    def is_binding_key(self) -> bool:
        return self.frame.takes_any_key

    def wants_key(self, key: str) -> bool:
        """Whether Ctrl or Alt, if pressed now, is a game key and not the start of a shortcut."""
        return self.is_binding_key or self.app.is_game_key(key)

    def act(self, inputs: str) -> None:
        """Apply each input at its own time, so that handling is the same at any frame rate."""
        for at_us, group in groupby(read_inputs(inputs), attrgetter("at_us")):
            received: list[PageInput] = []
            for _, each in group:
                if isinstance(each, MirrorAction):
                    received += self._mirror.inputs_for(each, self.frame.display)
                else:
                    received.append(each)
            self._run_frame(at_us, received)

    def resize(self, width: float, height: float, pixel_ratio: float, *insets: float) -> None:
        """Take in the size of the page, and its safe-area insets from the top, clockwise."""
        top, right, bottom, left = insets
        self._viewport = Viewport(width, height, pixel_ratio, (top, right, bottom, left))

    def step(self, now_ms: float, inputs: str) -> str:
        """Play up to now, and return the scene, or "" if it is unchanged."""
        began = time.perf_counter()
        self.act(inputs)
        pending, self._pending = self._pending, []
        self._run_frame(round(now_ms * 1000), pending)
        frame = self.frame._replace(events=tuple(self._unplayed_events))
        self.frame = frame = self._advice.added_to(frame, self._now_us)
        self._unplayed_events.clear()
        self._is_clock_stopped = False
        self._store.work()
        self._pending += map(WarningMessage, self._store.take_warnings())

        stage = self._shell.stage
        scene = self._shell.scene(self._viewport, self._measure, frame.display)
        if self._shell.stage is not stage:  # painting a new theme is slow, and is not playing time
            self.stop_clock()
        message = self._writer.write(scene)
        if stage:  # the first picture does not wait for sound
            self._play_sound(time.perf_counter() - began)
        return message

    def describe(self) -> str:
        """Return the last step's screen as named controls, or "" if they are unchanged."""
        stage = self._shell.stage
        return self._mirror.write(self.frame, stage, self._now_us) if stage else ""

    def stop_clock(self) -> None:
        """Keep the time until the next step from counting as play, or as a stall."""
        self._is_clock_stopped = True

    def check_file_size(self, name: str, size: int) -> bool:
        """Return whether a file is small enough to open, and warn the player if it is not."""
        if size > MAX_OPENED_BYTES:
            self._refuse_file(name, f"it is larger than {MAX_OPENED_BYTES // 10**6} MB")
        return size <= MAX_OPENED_BYTES

    def cannot_read(self, name: str) -> None:
        self._refuse_file(name, "it cannot be read")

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
        text = f"The browser refused to paste. Press {shortcut}, or allow this page the clipboard."
        self._pending.append(WarningMessage(text))

    def open_link(self, fragment: str) -> None:
        """Open the position or the room that follows the # of the page's address."""
        if "@" in unquote(fragment):  # as every fumen has
            self._pending.append(OpenedLink(fragment))
        elif is_code(fragment):
            # A link wins over the room that this tab was in before a reload.
            self._pending = [each for each in self._pending if not isinstance(each, Invitation)]
            self._pending.append(Invitation(RoomLink(self._page.rooms.server, fragment.upper())))

    def open_file(self, name: str, content: ArrayBuffer) -> None:
        data = content.to_bytes()
        self._pending.append(OpenedFile(name, lambda: data))

    def close(self) -> None:
        """Save the game in progress. The page calls this after a crash."""
        try:
            self.app.close()
        finally:
            self._store.work()

    def _play_sound(self, frame_seconds: float) -> None:
        """Sound comes last, so that its work can go to the frames that have time to spare."""
        self._frame_times.add(frame_seconds)
        self._sound.update(self.frame, self._frame_times.was_slow)
        if not self._has_started_sound:  # starting sound is slow, and is not playing time
            self._has_started_sound = True
            self.stop_clock()

    def _refuse_file(self, name: str, cause: str) -> None:
        self._pending.append(
            WarningMessage(str(replay_error(name, cause, "Choose a replay or a backup")))
        )

    def _run_frame(self, at_us: int, inputs: list[PageInput]) -> None:
        self._now_us = max(self._now_us, at_us)  # an event may arrive after a later frame
        if self._is_clock_stopped:
            inputs.append(System.CLOCK_STOPPED)
        was_binding_key, bindings = self.is_binding_key, self.app.bindings
        self.frame = self._shell.frame(self._now_us, inputs)
        self._unplayed_events += self.frame.events
        if self.app.room != self._room:
            self._room = self.app.room
            self._page.rooms.remember(self._room.code if self._room else "")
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


def start(page: BrowserPage, store: Any, audio: Any) -> Bridge:
    """Create the bridge. page/game.js calls this once."""
    global current  # a page has one game, and its tests look it up here
    current = Bridge(page, BrowserStore(store), PageSound(audio))
    gc.freeze()  # or a full collection goes through every module, and drops frames
    return current
