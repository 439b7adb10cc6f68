"""The one way in: a clock reading and some input go in, a description of the frame comes out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from prism_stack.app.framework.context import Context, Interruption, Options, Screen
from prism_stack.app.inputs.events import (
    CORNER,
    Click,
    Gesture,
    Hover,
    InfoMessage,
    Input,
    Key,
    KeyboardLimits,
    KeyLabels,
    OpenedFile,
    PadState,
    PadUnplugged,
    Pasted,
    Scroll,
    Slide,
    System,
    WarningMessage,
)
from prism_stack.app.inputs.gamepad import Pads
from prism_stack.app.inputs.keymap import LONGEST_LABEL, TUNE_KEYS, Command, Meaning
from prism_stack.app.outputs.frame import Display, Field, Frame, Request
from prism_stack.app.outputs.page import Hint
from prism_stack.app.screens.title import TitleScreen
from prism_stack.storage.bindings import ALWAYS_PAUSES, Bindings, is_pad_button
from prism_stack.storage.profile import Profile

if TYPE_CHECKING:  # the first picture does not wait for replays
    from prism_stack.replay.replay import Replay

# Past this the game pauses: catching up would drop pieces that the player never saw.
STALL_US = 250_000


class App:
    def __init__(self, profile: Profile, options: Options) -> None:
        self._context = Context(profile, options)
        self._last_us: int | None = None
        self._drift_us = 0
        self._is_mid_frame = False
        self._down: set[str] = set()
        self._pads = Pads()
        title = TitleScreen(self._context)
        self._context.screens.append(title)
        self._shown: Screen | None = None
        if options.mode:
            title.start(options.mode)
        if replay := options.replay:
            self._watch(lambda: replay)

    def close(self) -> None:
        """Keep any game in progress. Call it however the program ends."""
        self._context.frame_failed = self._is_mid_frame
        self._context.leave_all()

    def take_warnings(self) -> list[str]:
        """Return the storage faults that no frame has shown yet."""
        return self._context.take_warnings()

    @property
    def running(self) -> bool:
        return self._context.running

    @property
    def _screen(self) -> Screen:
        return self._context.screens[-1]

    @property
    def bindings(self) -> Bindings:
        return self._context.profile.settings.keys

    def means(self, key: str, meaning: Meaning) -> bool:
        return self._context.keys.means(key, meaning)

    def is_game_key(self, key: str) -> bool:
        """Whether a key is bound to something, and a game is being played now.

        While a modifier such as Ctrl is one, it starts no shortcut.
        """
        return self._screen.is_gameplay and key in self._context.keys.claims

    def frame(self, now_us: int, inputs: Sequence[Input] = ()) -> Frame:
        """Let time pass up to `now_us`, then act on `inputs` in order. This never blocks."""
        context = self._context
        self._is_mid_frame = True
        if self._last_us is not None and System.CLOCK_STOPPED not in inputs:
            self._advance(max(now_us - self._last_us, 0))
        self._last_us = now_us
        for received in inputs:
            self._receive(received, now_us)
        for warning in self.take_warnings():
            context.warn(warning)

        screen = self._screen
        is_new_screen, self._shown = self._shown not in (None, screen), screen
        context.keys.in_menu = not screen.is_gameplay
        shows_hints = not context.by_touch
        display = Display(
            look=screen.look,
            caption=screen.caption,
            page=screen.page(),
            field=self._field(),
            hints=tuple(_narrow(screen.hints())) if shows_hints else (),
            corner=screen.corner if context.by_touch or not screen.is_gameplay else "",
            by_touch=context.by_touch,
            notices=tuple(context.notices),
            settings=context.profile.settings,
            drift_ms=self._drift_us // 1000,
        )
        frame = Frame(
            display,
            tuple(context.events),
            tuple(context.requests),
            screen.is_gameplay,
            screen.music(),
            takes_any_key=screen.takes_any_key,
            can_go_back=len(context.screens) > 1,
            is_new_screen=is_new_screen,
        )
        context.events.clear()
        context.requests.clear()
        self._is_mid_frame = False
        return frame

    def _watch(self, load: Callable[[], "Replay"]) -> None:
        from prism_stack.app.screens.replay import watch  # not before the first picture needs it

        watch(self._context, load)

    def _open_file(self, file: OpenedFile) -> None:
        from prism_stack.app.screens.open_file import open_file

        open_file(self._context, file)

    def _field(self) -> Field | None:
        field = self._screen.field()
        if field and not self._context.profile.settings.ghost:
            return field._replace(view=replace(field.view, ghost=()))
        return field

    def _advance(self, elapsed_us: int) -> None:
        if elapsed_us > STALL_US:
            stalled = self._screen
            stalled.interrupt(Interruption.STALLED)
            elapsed_us = STALL_US if self._screen is stalled else 0
        if self._screen.animates_background and not self._context.profile.settings.reduced_motion:
            self._drift_us += elapsed_us
        self._context.age_notices(elapsed_us)
        self._screen.advance(elapsed_us)

    def _receive(self, received: Input, now_us: int) -> None:
        match received:
            case Key(name, down):
                self._key_down(name) if down else self._key_up(name)
            case PadState():
                for key in self._pads.update(received, now_us):
                    self._receive(key, now_us)
            case PadUnplugged(pad):
                for key in self._pads.unplug(pad):
                    self._key_up(key.name)
                self._screen.interrupt(Interruption.PAD_UNPLUGGED)
            case Pasted(text):
                self._screen.paste(text)
            case Gesture(action):
                self._screen.gesture(action)
            case Click(item) if item == CORNER:
                self._screen.press_corner()
            case System.TOUCH_SCREEN:
                self._context.by_touch = True
            case Hover() | Click() | Slide() | Scroll():
                self._screen.point(received)
            case OpenedFile():
                self._screen.interrupt(Interruption.FILE_OPENED)
                self._open_file(received)
            case KeyLabels() | KeyboardLimits():
                self._context.keys.adapt(received)
            case WarningMessage(text):
                self._context.warn(text)
            case InfoMessage(text):
                self._context.inform(text)
            case System.COPIED:
                self._context.inform("Position copied as fumen")
            case System.HAS_FULL_SCREEN:
                self._context.has_full_screen = True
            case System.BACK:
                self._screen.key_down(ALWAYS_PAUSES)
            case System.INTERRUPTED:
                self._down.clear()
                self._screen.interrupt(Interruption.FOCUS_LOST)
            case System.SCREEN_ROTATED:
                self._screen.interrupt(Interruption.SCREEN_ROTATED)
            case System.QUIT:
                self._context.quit()
            case System.CLOCK_STOPPED:
                pass
            case _:
                assert_never(received)

    def _key_down(self, key: str) -> None:
        if key in self._down:  # the system's own repeat
            return
        self._down.add(key)
        context = self._context
        context.by_touch = False
        context.keys.labels_gamepad = is_pad_button(key)
        context.keys.in_menu = not self._screen.is_gameplay
        if self._screen.takes_any_key:
            self._screen.key_down(key)
        elif context.keys.means(key, Command.MUTE):
            muted = not context.profile.settings.muted
            context.profile.change(muted=muted)
            context.inform("Sound off" if muted else "Sound on")
        elif context.keys.means(key, Command.TUNE):
            context.profile.change(tune=TUNE_KEYS[key])
            context.inform(f"Tune {TUNE_KEYS[key]}")
        elif context.keys.means(key, Command.FULL_SCREEN):
            context.requests.append(Request.TOGGLE_FULL_SCREEN)
        elif context.keys.means(key, Command.QUIT) and not self._screen.is_gameplay:
            context.go_home() if context.options.in_browser else context.quit()
        elif context.keys.means(key, Command.PAUSE) and self._screen.is_pause:
            self._context.close()  # even Start, which in any other menu confirms
        else:
            self._screen.key_down(key)

    def _key_up(self, key: str) -> None:
        self._down.discard(key)
        self._screen.key_up(key)


def _narrow(hints: tuple[Hint, ...]) -> Iterator[Hint]:
    """Leave out a hint with no key, and give each of two long names a hint of its own."""
    for hint in hints:
        if len(hint.keys) > LONGEST_LABEL:
            yield from (Hint(label, hint.does) for label in dict.fromkeys(hint.keys.split()))
        elif hint.keys:
            yield hint
