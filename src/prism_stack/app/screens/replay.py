"""The replay viewer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from prism_stack.app.framework.clock import TickClock
from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, RepeatingScreen
from prism_stack.app.gameplay.shown_replay import ShownGame, ShownMatch
from prism_stack.app.inputs.events import Click, Pointing, Slide
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import clock_time
from prism_stack.app.outputs.frame import Field, ReplayControl, ReplayControls
from prism_stack.app.outputs.page import Button, Hint, Page
from prism_stack.app.outputs.ui_events import AppEvent
from prism_stack.app.screens.loading import LoadingScreen
from prism_stack.app.screens.practice import open_practice
from prism_stack.app.screens.replay_actions import copy_position, load_or_warn, open_review
from prism_stack.engine.actions import Action
from prism_stack.replay.match_playback import MatchPlayback
from prism_stack.replay.playback import Playback
from prism_stack.replay.replay import Replay
from prism_stack.storage.bindings import ALWAYS_PAUSES


class _Speed(NamedTuple):
    """A speed of playback, as it is shown and in quarters of real time."""

    label: str
    quarters: int


_SPEEDS = (
    _Speed("¼×", 1),
    _Speed("½×", 2),
    _Speed("1×", 4),
    _Speed("2×", 8),
    _Speed("4×", 16),
    _Speed("8×", 32),
)
_NORMAL_SPEED = 2  # an index into _SPEEDS
_PRESS_SHOWN_US = 90_000  # a press too brief to see is shown for this long
_JUMPS = 10  # this many presses of Page Down cross the whole replay


def open_replay(
    context: Context, load: Callable[[], Replay], from_piece: int | None = None
) -> None:
    """Open a replay in the viewer, or say why it cannot be opened. A review passes `from_piece`."""
    if replay := load_or_warn(context, load):
        playback = replay.playback()
        viewer = partial(ReplayScreen, context, replay, playback, from_piece)
        LoadingScreen.run(context, playback.prepare(), lambda: context.navigation.open(viewer()))


class ReplayScreen(RepeatingScreen):
    """Plays a replay at any speed, and seeks in it."""

    animates_background = False
    corner = "menu"

    def __init__(
        self,
        context: Context,
        replay: Replay,
        playback: Playback | MatchPlayback,
        from_piece: int | None,
    ) -> None:
        super().__init__(context)
        self._replay, self._playback = replay, playback
        self._shown: ShownGame | ShownMatch = (
            ShownMatch(playback, self._play_sound)
            if isinstance(playback, MatchPlayback)
            else ShownGame(replay, playback, context.services.profile, self._play_sound)
        )
        self.look, self.tint = self._shown.look, self._shown.tint
        self.caption = f"Replay · {self._shown.name}"
        self._clock = TickClock()
        self._speed = _NORMAL_SPEED
        self._paused = False
        self._was_opened_by_review = from_piece is not None
        self._recent_presses: dict[Action, int] = {}
        playback.seek(playback.length)
        self._pieces = playback.pieces
        playback.seek_piece(from_piece or 0)
        if replay.is_cut:
            context.notices.warn("This game went on for longer than its replay.")

    def _play_sound(self, event: AppEvent) -> None:
        if self._speed <= _NORMAL_SPEED + 1:  # any faster is only noise
            self.services.emit(event)

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._shown.age_effects(elapsed_us * max(_SPEEDS[self._speed].quarters, 4) // 4)
        self._recent_presses = {
            action: us - elapsed_us
            for action, us in self._recent_presses.items()
            if us > elapsed_us
        }
        if not self._paused:
            ticks = self._clock.ticks_in(elapsed_us * _SPEEDS[self._speed].quarters // 4)
            presses = self._shown.play(ticks)
            self._recent_presses |= dict.fromkeys(presses, _PRESS_SHOWN_US)
            self._paused = self._playback.at_end

    def key_down(self, key: str) -> None:
        means = partial(self.keys.means, key)
        if means(Command.PLAY) or (means(Command.PAUSE) and key != ALWAYS_PAUSES):
            self._play_or_pause()
        elif means(Command.BACK):
            self.navigation.close()
        elif means(Command.REVIEW):
            self.review()
        elif means(Command.PLAY_FROM_HERE):
            self.play_from_here()
        elif means(Command.COPY):
            self.copy()
        elif step := self.keys.step(key, Command.LEFT, Command.RIGHT):
            self.repeat(key, lambda: self._step(step))
        elif step := self.keys.step(key, Command.DOWN, Command.UP):
            self._change_speed(step)
        elif step := self.keys.step(key, Command.PREVIOUS_PAGE, Command.NEXT_PAGE):
            jump = step * max(self._playback.length // _JUMPS, 1)
            self.repeat(key, lambda: self._seek(self._playback.tick + jump))
        elif means(Command.TO_START):
            self._seek(0)
        elif means(Command.TO_END):
            self._seek(self._playback.length + 1)  # also past the inputs of a game with no ticks

    def press_corner(self) -> None:
        self.navigation.open(_ReplayMenu(self.context, self))

    def point(self, pointing: Pointing) -> None:
        match pointing:
            case Slide(ReplayControl.TIMELINE, fraction):
                self._seek(round(fraction * self._playback.length))
            case Click(ReplayControl.PIECE, step) if step:
                self._step(step)
            case Click(ReplayControl.SPEED, step):
                self._change_speed(step)
            case Click(ReplayControl.PLAY):
                self._play_or_pause()

    def review(self) -> None:
        self._paused = True
        if self._was_opened_by_review:
            self.navigation.close()
        else:
            open_review(self.context, lambda: self._replay, self._shown.round_number)

    def play_from_here(self) -> None:
        self._paused = True
        game = self._playback.game
        if game.view().phase == "over":
            self.notices.inform("The game is over here; step back first")
        else:
            open_practice(self.context, game)

    def copy(self) -> None:
        copy_position(self.context, self._playback.game)

    def _play_or_pause(self) -> None:
        self._paused = not self._paused
        if self._playback.at_end and not self._paused:
            self._seek(0)

    def _change_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)

    def _step(self, step: int) -> None:
        self._paused = True
        self._shown.clear_effects()
        self._playback.seek_piece(self._playback.pieces + step)

    def _seek(self, tick: int) -> None:
        self._shown.clear_effects()
        if tick > 0:
            self._playback.seek(min(tick, self._playback.length))
        else:
            self._playback.seek_piece(0)  # before even the inputs of the first tick

    def field(self) -> Field:
        playback = self._playback
        replay_controls = ReplayControls(
            done=playback.tick / playback.length if playback.length else playback.at_end,
            time=f"{clock_time(playback.tick)} / {clock_time(playback.length)}",
            piece=f"{playback.pieces:,} / {self._pieces:,}",
            speed=_SPEEDS[self._speed].label,
            paused=self._paused,
            pressed=playback.held.union(self._recent_presses),
        )
        return self._shown.field()._replace(replay_controls=replay_controls)

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        return (
            hint("Play" if self._paused else "Pause", Command.PLAY),
            hint("Piece", Command.LEFT, Command.RIGHT),
            hint("Speed", Command.UP, Command.DOWN),
            hint("Review", Command.REVIEW),
            hint("Play from here", Command.PLAY_FROM_HERE),
            hint("Copy", Command.COPY),
            hint("Back", Command.BACK),
        )


class _ReplayMenu(Menu):
    """A menu of what the viewer has keys for, so that a finger or a mouse can do it too."""

    def __init__(self, context: Context, viewer: ReplayScreen) -> None:
        super().__init__(context)
        self._viewer = viewer
        self.look, self.caption = viewer.look, viewer.caption

    def compose(self) -> Page:
        viewer = self._viewer
        actions = {
            "Review": viewer.review,
            "Play from here": viewer.play_from_here,
            "Copy position": viewer.copy,
            "Leave": self.navigation.close,
        }
        buttons = [
            Button(label, partial(self.back_and_then, action)) for label, action in actions.items()
        ]
        return Page("dialog", "Replay", (Button("Watch on", self.back), *buttons))
