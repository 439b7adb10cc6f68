"""What screens use to reach the player's data and the front end."""

from prism_stack.app.framework.controls import Controls
from prism_stack.app.framework.options import Options
from prism_stack.app.inputs.gamepad import Gamepads
from prism_stack.app.inputs.keymap import Keymap
from prism_stack.app.outputs.frame import Copy, Download, Look, Music, Request
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.network.links import RoomLink
from prism_stack.storage.archive import Archive
from prism_stack.storage.learn_progress import LearnProgress
from prism_stack.storage.profile import Profile


class Services:
    """The stored data, the keys, what is known of the device, and this frame's output."""

    def __init__(self, profile: Profile, options: Options) -> None:
        self.options = options
        self.profile = profile
        self.archive = Archive(profile.store)
        self.learning = LearnProgress(profile.store)
        self.keys = Keymap(profile.settings.keys)
        self.controls = Controls(profile, self.keys)
        self.gamepads = Gamepads()
        self.by_touch = False  # whether the last input came from a finger
        self.has_full_screen = False
        self.gestures_shown: set[tuple[str, str]] = set()
        self.frame_failed = False  # whether an error ended the last frame half way
        self.copied_notice = ""  # what to say once the last request to copy has been met
        self.room: RoomLink | None = None  # the one that the player is in
        self._game_number = 0
        self._events: list[AppEvent] = []
        self._requests: list[Request | Download | Copy] = []

    def emit(self, event: AppEvent) -> None:
        """Report an event in this frame, so that it gets its sound."""
        self._events.append(event)

    def request(self, request: Request | Download | Copy) -> None:
        """Ask the front end for something that only it can do."""
        self._requests.append(request)
        if isinstance(request, Copy):
            self.copied_notice = request.notice

    def take_events(self) -> tuple[AppEvent, ...]:
        events, self._events = self._events, []
        return tuple(events)

    def take_requests(self) -> tuple[Request | Download | Copy, ...]:
        requests, self._requests = self._requests, []
        return tuple(requests)

    def music(self, look: Look, paused: bool, intensity: int = 0) -> Music | None:
        """Return the player's chosen tune as this look plays it, or None if music is off."""
        tune = self.profile.settings.tune
        return None if tune == "off" else Music(tune, look, paused, self._game_number, intensity)

    def restart_music(self) -> None:
        self._game_number += 1

    def take_storage_warnings(self) -> list[str]:
        return (
            self.profile.take_warnings()
            + self.archive.take_warnings()
            + self.learning.take_warnings()
        )

    def retry_failed_saves(self) -> None:
        self.profile.retry()
        self.archive.retry()
        self.learning.retry()
