"""The entry point of the app: the time and the inputs go in, and a described frame comes out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from prism_stack.app.arrangements.chrome import Chrome
from prism_stack.app.framework.motion import PageMotion
from prism_stack.app.framework.navigation import Navigation
from prism_stack.app.framework.notices import Notices
from prism_stack.app.framework.options import Options
from prism_stack.app.framework.screen import Context, Interruption, Screen
from prism_stack.app.framework.services import Services
from prism_stack.app.inputs.events import (
    CORNER,
    Click,
    Gesture,
    Hover,
    InfoMessage,
    Input,
    Invitation,
    Key,
    KeyboardLimits,
    KeyLabels,
    OpenedFile,
    OpenedLink,
    PadButton,
    PadState,
    PadUnplugged,
    Paint,
    Pasted,
    Scroll,
    Slide,
    System,
    WarningMessage,
)
from prism_stack.app.inputs.keymap import LONGEST_LABEL, TUNE_KEYS, Command, Meaning
from prism_stack.app.outputs.frame import SETTLED_MS, Display, Frame, Request
from prism_stack.app.outputs.page import Hint
from prism_stack.app.screens.online import enter_room
from prism_stack.app.screens.open_file import open_file
from prism_stack.app.screens.practice import open_practice
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.routes import follow_route
from prism_stack.app.screens.title import TitleScreen
from prism_stack.network.links import RoomLink
from prism_stack.storage.bindings import ALWAYS_PAUSES, Bindings, is_pad_button
from prism_stack.storage.profile import Profile

# Past this the game pauses: catching up would drop pieces that the player never saw.
STALL_US = 250_000
_GAMES_WITH_KEY_BAR = 3


class App:
    """The whole game, without a device. A front end calls `frame` again and again."""

    def __init__(self, profile: Profile, options: Options) -> None:
        self._navigation = Navigation[Screen](lambda route: follow_route(self._context, route))
        self._notices = Notices()
        self._services = Services(profile, options)
        self._context = Context(self._navigation, self._notices, self._services)
        self._keys = self._services.keys
        self._motion = PageMotion()
        self._gamepads = self._services.gamepads
        self._keys_down: set[str] = set()
        self._last_frame_us: int | None = None
        self._last_screen: Screen | None = None
        self._background_us = 0
        self._is_mid_frame = False

        title = TitleScreen(self._context)
        self._navigation.open(title)
        if options.mode:
            title.start(options.mode)
        if options.lesson:
            title.start_lesson(options.lesson)
        if replay := options.replay:
            open_replay(self._context, lambda: replay)
        if options.invitation:
            enter_room(self._context, options.invitation)

    def close(self) -> None:
        """Save any game in progress. Call it however the program ends."""
        self._services.frame_failed = self._is_mid_frame
        self._navigation.quit()
        self._services.retry_failed_saves()

    def take_warnings(self) -> list[str]:
        """Return the storage faults that no frame has shown yet."""
        return self._services.take_storage_warnings()

    @property
    def running(self) -> bool:
        return self._navigation.running

    @property
    def bindings(self) -> Bindings:
        return self._services.profile.settings.keys

    @property
    def room(self) -> RoomLink | None:
        return self._services.room

    @property
    def _screen(self) -> Screen:
        return self._navigation.top

    def means(self, key: str, meaning: Meaning) -> bool:
        return self._keys.means(key, meaning)

    def is_game_key(self, key: str) -> bool:
        """Whether a key is bound to something, and a game is being played now.

        While a modifier such as Ctrl is a game key, it starts no shortcut.
        """
        screen = self._screen
        return screen.is_gameplay and (
            key in self._keys.meanings_by_key or screen.is_player_key(key)
        )

    def frame(self, now_us: int, inputs: Sequence[Input] = ()) -> Frame:
        """Let time pass up to `now_us`, then act on `inputs` in order. This never blocks."""
        self._is_mid_frame = True
        if self._last_frame_us is not None and System.CLOCK_STOPPED not in inputs:
            self._advance(max(now_us - self._last_frame_us, 0))
        self._last_frame_us = now_us
        for open_screen in self._navigation.screens:
            open_screen.keep_up(now_us)
        for received in inputs:
            self._receive(received, now_us)
        if not self.running:
            self._services.retry_failed_saves()
        for warning in self.take_warnings():
            self._notices.warn(warning)

        screen = self._screen
        is_new_screen = self._last_screen not in (None, screen)
        self._notices.end_frame(is_new_screen)
        frame = Frame(
            display=self._display(),
            events=self._services.take_events(),
            requests=self._services.take_requests(),
            playing=screen.is_gameplay,
            music=screen.music(),
            takes_any_key=screen.takes_any_key,
            can_go_back=self._navigation.can_go_back,
            is_new_screen=is_new_screen,
        )
        self._last_screen = screen
        self._is_mid_frame = False
        return frame

    def _display(self) -> Display:
        screen, settings = self._screen, self._services.profile.settings
        by_touch = self._services.by_touch
        self._keys.in_menu = not screen.is_gameplay
        is_practised = settings.games_finished >= _GAMES_WITH_KEY_BAR and screen.hides_key_bar
        shows_hints = not (by_touch or is_practised)
        hints = tuple(_fit_hints(screen.hints())) if shows_hints else ()
        page, field = screen.page(), screen.field()
        if field and not settings.ghost:
            field = field._replace(view=replace(field.view, ghost=()))
        motion = self._motion
        motion.follow(
            (screen, page is None), page.selected if page else None, settings.reduced_motion
        )
        chrome = Chrome(
            screen.look,
            screen.caption,
            screen.tint,
            screen.corner,
            None if by_touch else hints,
            settings.muted,
        )
        return Display(
            look=screen.look,
            caption=screen.caption,
            page=page,
            field=field,
            hints=hints,
            notices=self._notices.showing,
            settings=settings,
            drift_ms=self._background_us // 1000,
            tree=screen.tree(page, field, chrome),
            corner=screen.corner,
            by_touch=by_touch,
            tint=screen.tint,
            page_number=motion.page_number,
            age_ms=motion.age_ms if page else SETTLED_MS,
            selection_age_ms=motion.selection_age_ms if page else SETTLED_MS,
        )

    def _advance(self, elapsed_us: int) -> None:
        if elapsed_us > STALL_US:
            stalled = self._screen
            stalled.interrupt(Interruption.STALLED)
            elapsed_us = STALL_US if self._screen is stalled else 0
        if self._screen.animates_background and not self._services.profile.settings.reduced_motion:
            self._background_us += elapsed_us
        self._notices.advance(elapsed_us)
        self._motion.advance(elapsed_us)
        self._screen.advance(elapsed_us)

    def _receive(self, received: Input, now_us: int) -> None:
        match received:
            case Key(name, down=True):
                self._key_down(name)
            case Key(name):
                self._key_up(name)
            case PadState():
                self._update_pad(received, now_us)
            case PadUnplugged(pad):
                for key in self._gamepads.unplug(pad):
                    self._key_up(key.name)
                self._screen.interrupt(Interruption.PAD_UNPLUGGED)
            case Pasted(text):
                self._screen.paste(text)
            case Gesture(action):
                self._screen.gesture(action)
            case Click(item) if item == CORNER:
                self._screen.press_corner()
            case System.TOUCH_SCREEN:
                self._services.by_touch = True
            case Hover() | Click() | Slide() | Paint() | Scroll():
                self._screen.point(received)
            case OpenedFile():
                self._screen.interrupt(Interruption.FILE_OPENED)
                open_file(self._context, received)
            case OpenedLink(fragment):
                self._screen.interrupt(Interruption.FILE_OPENED)
                open_practice(self._context)
                self._screen.paste(fragment)
            case Invitation():
                enter_room(self._context, received)
            case KeyLabels() | KeyboardLimits():
                self._keys.adapt(received)
            case WarningMessage(text):
                self._notices.warn(text)
            case InfoMessage(text):
                self._notices.inform(text)
            case System.COPIED:
                self._notices.inform(self._services.copied_notice)
            case System.HAS_FULL_SCREEN:
                self._services.has_full_screen = True
            case System.BACK:
                self._screen.key_down(ALWAYS_PAUSES)
            case System.INTERRUPTED:
                self._keys_down.clear()
                self._screen.interrupt(Interruption.FOCUS_LOST)
            case System.SCREEN_ROTATED:
                self._screen.interrupt(Interruption.SCREEN_ROTATED)
            case System.QUIT:
                self._navigation.quit()
            case System.CLOCK_STOPPED:
                pass
            case _:
                assert_never(received)

    def _update_pad(self, state: PadState, now_us: int) -> None:
        pad, screen = state.pad, self._screen
        before = self._gamepads.held(pad)
        keys = self._gamepads.update(state, now_us)
        after = self._gamepads.held(pad)
        buttons = [PadButton(pad, name, False) for name in before if name not in after]
        if state.in_focus:
            buttons += [PadButton(pad, name, True) for name in after if name not in before]
        taken = [button.name for button in buttons if screen.pad_button(button)]
        for key in keys:
            if key.name not in taken:
                self._receive(key, now_us)

    def _key_down(self, key: str) -> None:
        """Handle the keys that work on every screen, and give the rest to the top screen."""
        if key in self._keys_down:  # the system's own key repeat
            return
        self._keys_down.add(key)
        keys, screen, profile = self._keys, self._screen, self._services.profile
        self._services.by_touch = False
        keys.labels_gamepad = is_pad_button(key)
        keys.in_menu = not screen.is_gameplay
        if screen.takes_any_key or screen.is_player_key(key):
            screen.key_down(key)
        elif keys.means(key, Command.MUTE):
            profile.change(muted=not profile.settings.muted)
            self._notices.inform("Sound off" if profile.settings.muted else "Sound on")
        elif keys.means(key, Command.TUNE):
            profile.change(tune=TUNE_KEYS[key])
            self._notices.inform(f"Tune {TUNE_KEYS[key]}")
        elif keys.means(key, Command.FULL_SCREEN):
            self._services.request(Request.TOGGLE_FULL_SCREEN)
        elif keys.means(key, Command.QUIT) and not screen.is_gameplay:
            navigation, in_browser = self._navigation, self._services.options.in_browser
            screen.ask_to_leave(navigation.go_to_title if in_browser else navigation.quit)
        elif keys.means(key, Command.PAUSE) and screen.is_pause:
            self._navigation.close()  # even a gamepad's Start, which confirms in other menus
        else:
            screen.key_down(key)

    def _key_up(self, key: str) -> None:
        self._keys_down.discard(key)
        self._screen.key_up(key)


def _fit_hints(hints: tuple[Hint, ...]) -> Iterator[Hint]:
    """Leave out a hint with no key, and give each of two long names a hint of its own."""
    for hint in hints:
        if len(hint.keys) > LONGEST_LABEL:
            yield from (Hint(label, hint.does) for label in dict.fromkeys(hint.keys.split()))
        elif hint.keys:
            yield hint
