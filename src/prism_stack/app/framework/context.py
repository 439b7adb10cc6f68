"""What all screens share, and what the app asks of a screen."""

from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from prism_stack.app.gameplay.session import SECOND_US
from prism_stack.app.inputs.events import Pointing
from prism_stack.app.inputs.key_repeat import KeyRepeat
from prism_stack.app.inputs.keymap import Keymap, Meaning
from prism_stack.app.outputs.frame import (
    Copy,
    Corner,
    Download,
    Field,
    Look,
    Music,
    Notice,
    Request,
)
from prism_stack.app.outputs.page import Hint, Page
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.replay.errors import ReplayError
from prism_stack.storage.bindings import ALWAYS_PAUSES
from prism_stack.storage.profile import Profile

if TYPE_CHECKING:  # the first picture does not wait for replays
    from prism_stack.replay.replay import Replay
    from prism_stack.storage.archive import Archive

_REMARK_US = 3 * SECOND_US // 2
_WARNING_US = 12 * SECOND_US


class Options(NamedTuple):
    """What the player asked for when starting the program."""

    mode: str | None = None
    seed: int | None = None
    level: int | None = None
    size: tuple[int, int] | None = None
    replay: "Replay | None" = None
    in_browser: bool = False  # where nothing can quit, and files come and go by request
    backup_folder: Path | None = None  # where a desktop exports the player's data


class Interruption(Enum):
    """Why play stops although the player did not ask. Each value is what the pause menu says."""

    STALLED = "The game froze for a moment."
    FOCUS_LOST = "The game lost the focus."
    SCREEN_ROTATED = "The screen was turned."
    PAD_UNPLUGGED = "A gamepad was unplugged."
    FILE_OPENED = "A file was opened."


class Context:
    """The stack of open screens, the player's profile, and what this frame has to report."""

    def __init__(self, profile: Profile, options: Options) -> None:
        self.profile = profile
        self._archive: Archive | None = None
        self.options = options
        self.keys = Keymap(profile.settings.keys)
        self.screens: list[Screen] = []
        self.running = True
        self.frame_failed = False  # whether an error ended the last frame half way
        self.by_touch = False
        self.has_full_screen = False
        self.games_started = 0
        self.gestures_shown: set[tuple[str, str]] = set()
        self.events: list[AppEvent] = []
        self.requests: list[Request | Download | Copy] = []
        self.notices: dict[Notice, int] = {}  # each with the microseconds that it has left

    @property
    def archive(self) -> "Archive":
        if self._archive is None:
            from prism_stack.storage.archive import Archive

            self._archive = Archive(self.profile.store)
        return self._archive

    def take_warnings(self) -> list[str]:
        return self.profile.take_warnings() + (
            self._archive.take_warnings() if self._archive else []
        )

    def open(self, screen: "Screen") -> None:
        self.screens[-1].release_keys()
        self.screens.append(screen)

    def close(self) -> None:
        self.screens.pop()
        self.screens[-1].on_resume()

    def go_home(self) -> None:
        while len(self.screens) > 1:
            self.screens.pop().leave()

    def leave_all(self) -> None:
        for screen in self.screens:
            screen.leave()
        self.profile.retry()
        if self._archive:
            self._archive.retry()

    def quit(self) -> None:
        self.leave_all()
        self.running = False

    def loaded(self, load: Callable[[], "Replay"]) -> "Replay | None":
        """Read a replay, or tell the player why it cannot be read."""
        try:
            return load()
        except ReplayError as error:
            self.warn(str(error))
            return None

    def download(self, load: Callable[[], "Replay"]) -> None:
        from prism_stack.storage.replay_files import replay_name

        if replay := self.loaded(load):
            self.requests.append(
                Download(replay_name(replay).rpartition("/")[2], replay.to_bytes())
            )

    def copy_position(self, game: Game) -> None:
        from prism_stack.fumen import FumenExportError, to_fumen  # slow to load, and seldom needed

        try:
            self.requests.append(Copy(to_fumen(game)))
        except FumenExportError as error:
            self.warn(f"Cannot copy this position: {error.cause}. Share the game's replay instead.")

    def emit(self, event: AppEvent) -> None:
        self.events.append(event)

    def inform(self, text: str, duration_us: int = _REMARK_US) -> None:
        """Show a few words briefly, in place of the last such."""
        self.notices = {notice: us for notice, us in self.notices.items() if notice.is_warning}
        self.notices[Notice(text, is_warning=False)] = duration_us

    def warn(self, text: str) -> None:
        self.notices[Notice(text, is_warning=True)] = _WARNING_US

    def age_notices(self, elapsed_us: int) -> None:
        left = {notice: us - elapsed_us for notice, us in self.notices.items()}
        self.notices = {notice: us for notice, us in left.items() if us > 0}

    def music(self, voice: Look, paused: bool) -> Music | None:
        tune = self.profile.settings.tune
        return None if tune == "off" else Music(tune, voice, paused, self.games_started)

    def hint(self, does: str, *meanings: Meaning) -> Hint:
        return Hint(self.keys.first_labels(*meanings), does)


class Screen:
    """Only the top screen gets time and input. By default it ignores them and shows nothing."""

    look: Look = "prism"
    caption = ""
    animates_background = (
        True  # whether the background moves; a screen that may be left for long is still
    )
    is_gameplay = is_pause = False
    corner: Corner = ""
    takes_any_key = False  # even those that mute or fill the screen everywhere else

    def __init__(self, context: Context) -> None:
        self.context = context

    def advance(self, elapsed_us: int) -> None:
        pass

    def key_down(self, key: str) -> None:
        pass

    def key_up(self, key: str) -> None:
        pass

    def paste(self, text: str) -> None:
        pass

    def gesture(self, action: Action) -> None:
        pass

    def point(self, pointing: Pointing) -> None:
        pass

    def press_corner(self) -> None:
        self.key_down(ALWAYS_PAUSES)

    def release_keys(self) -> None:
        """Forget the keys that are held: their releases will go elsewhere."""

    def on_resume(self) -> None:
        """The screen above this one has closed."""

    def leave(self) -> None:
        """The player is going to the title, or out of the program."""

    def interrupt(self, reason: Interruption) -> None:
        """Stop anything that needs the player's attention."""
        self.release_keys()

    def page(self) -> Page | None:
        return None

    def field(self) -> Field | None:
        return None

    def music(self) -> Music | None:
        return None

    def hints(self) -> tuple[Hint, ...]:
        return ()


class RepeatingScreen(Screen):
    """A screen on which some keys repeat while they are held."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.key_repeat = KeyRepeat()

    def repeat(self, key: str, act: Callable[[], None]) -> None:
        act()
        self.key_repeat.hold(key, act)

    def advance(self, elapsed_us: int) -> None:
        self.key_repeat.advance(elapsed_us)

    def key_up(self, key: str) -> None:
        self.key_repeat.release(key)

    def release_keys(self) -> None:
        self.key_repeat.release()
