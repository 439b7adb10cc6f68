"""The screen on which a match is played or watched, and its pause menu."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from prism_stack.app.framework.controls import Controls
from prism_stack.app.framework.screen import Context, Interruption, Screen
from prism_stack.app.gameplay.autosaver import new_seed
from prism_stack.app.gameplay.controller import countdown_number, sound_countdown
from prism_stack.app.gameplay.match_saver import MatchSaver
from prism_stack.app.gameplay.match_session import MatchSession
from prism_stack.app.gameplay.match_view import SIDE_TINTS, match_field, match_view
from prism_stack.app.gameplay.seats import PersonSeat, Seat, seat_for
from prism_stack.app.inputs.events import PadButton
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field, Music
from prism_stack.app.outputs.page import Button, Hint, Item
from prism_stack.app.screens.give_up import ask_before_giving_up
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.match_result import MatchResultScreen
from prism_stack.app.screens.pause import GamePauseMenu
from prism_stack.app.screens.play import show_gestures_once
from prism_stack.app.screens.player_controls import PlayerControlsMenu
from prism_stack.bot.ladder import Rung
from prism_stack.engine.actions import Action
from prism_stack.engine.rulesets import VERSUS
from prism_stack.players.player_pilot import AskedPlayer


def play_against(context: Context, bot: str | AskedPlayer, first_to: int) -> None:
    """Start a match between the player and a bot: an outside one, or a rung by its key."""
    services = context.services
    seats = PersonSeat(services.controls), seat_for(bot, services.options.clock)
    context.navigation.open(MatchScreen(context, seats, first_to))


class MatchScreen(Screen):
    """Gives every input to every seat, and each seat takes what is its own.

    `shared_controls` are those of two players at one machine.
    """

    caption = "Versus"
    corner = "pause"
    tint = SIDE_TINTS[0]

    def __init__(
        self,
        context: Context,
        seats: Sequence[Seat],
        first_to: int,
        shared_controls: Sequence[Controls] = (),
    ) -> None:
        super().__init__(context)
        self.shared_controls = shared_controls
        self.is_gameplay = any(seat.is_person for seat in seats)
        self.hides_key_bar = self.is_gameplay and not shared_controls
        self.match = MatchSession(seats, first_to, new_seed(self.services), self.services.emit)
        self.saver = MatchSaver(self.services, self.match)
        if self.is_gameplay and not shared_controls:
            show_gestures_once(context, VERSUS)
        self.services.restart_music()

    def leave(self) -> None:
        """Go back to the screen from which the match was started."""
        self.release_keys()
        self.saver.close()
        self.navigation.close(self)

    def restart(self) -> None:
        """Play a rematch. One that is under way is given up, after a question."""
        if self.match.is_decided or not self.is_gameplay:
            self._start_again()
        else:
            pieces = self.match.recorded().totals(0).pieces
            ask_before_giving_up(self.context, pieces, self._start_again)

    def _start_again(self) -> None:
        self.leave()
        seats, first_to = self.match.seats, self.match.ended.options.first_to
        self.navigation.open(MatchScreen(self.context, seats, first_to, self.shared_controls))

    def play_next(self, rung: Rung) -> None:
        self.leave()
        play_against(self.context, rung.key, self.match.ended.options.first_to)

    def on_resume(self) -> None:
        if self.is_gameplay:
            self.match.start_countdown()

    def on_leave(self) -> None:
        self.saver.close()

    def advance(self, elapsed_us: int) -> None:
        match = self.match
        countdown_us, was_round_over = match.countdown_us, match.is_round_over
        match.advance(elapsed_us)
        if match.is_round_over and not was_round_over:
            for seat in match.seats:
                if seat.forfeit:
                    self.context.notices.warn(f"Forfeit: {seat.forfeit}")
        sound_countdown(self.services, countdown_us, match.countdown_us)
        self.saver.advance(elapsed_us)
        if match.is_over:
            self._show_result()

    def _show_result(self) -> None:
        self.navigation.open(MatchResultScreen(self.context, self))

    def is_player_key(self, key: str) -> bool:
        return any(seat.uses_key(key) for seat in self.match.seats)

    def key_down(self, key: str) -> None:
        means = partial(self.keys.means, key)
        if self.is_player_key(key):
            for seat in self.match.seats:
                seat.key_down(key)
        elif means(Command.PAUSE) or (means(Command.BACK) and not self.is_gameplay):
            self._pause()
        elif means(Command.RESTART) and self.match.is_decided and not self.shared_controls:
            self.restart()  # Two players get their result first, as this key is close to theirs.

    def key_up(self, key: str) -> None:
        for seat in self.match.seats:
            seat.key_up(key)

    def pad_button(self, button: PadButton) -> bool:
        for seat in self.match.seats:
            seat.pad_button(button)
        return False

    def gesture(self, action: Action) -> None:
        for seat in self.match.seats:
            seat.gesture(action)

    def release_keys(self) -> None:
        for seat in self.match.seats:
            seat.release_keys()

    def interrupt(self, reason: Interruption) -> None:
        if self.is_gameplay:
            self._pause(reason)

    def _pause(self, reason: Interruption | None = None) -> None:
        if self.match.is_decided:
            self._show_result()
        else:
            self.navigation.open(_MatchPauseMenu(self.context, self, reason))
            self.saver.save()

    def field(self) -> Field:
        match = self.match
        fields = [self._seat_field(session.field()) for session in match.sessions]
        sent = [session.game.rows_sent for session in match.sessions]
        view = match_view(match.ended, fields, sent, match.is_round_over)
        if self.shared_controls:
            sides = (
                side._replace(hints=seat.hints())
                for side, seat in zip(view.sides, match.seats, strict=True)
            )
            view = view._replace(sides=tuple(sides), is_shared=True)
        return match_field(view)

    def _seat_field(self, field: Field) -> Field:
        match = self.match
        if not self.services.profile.settings.ghost:
            field = field._replace(view=replace(field.view, ghost=()))
        if not match.countdown_us:
            return field
        banner = "" if field.view.ticks else f"Round {match.round_number + 1}"
        return field._replace(countdown=str(countdown_number(match.countdown_us)), banner=banner)

    def music(self) -> Music | None:
        match = self.match
        intensity = match.sessions[0].tension.intensity
        return self.services.music(self.look, paused=match.is_round_over, intensity=intensity)

    def hints(self) -> tuple[Hint, ...]:
        own = () if self.shared_controls else self.match.seats[0].hints()
        return (*own, self.keys.hint("Pause", Command.PAUSE))


class _MatchPauseMenu(GamePauseMenu):
    """The pause menu of a match. Two players can each change their own controls here."""

    def __init__(self, context: Context, play: MatchScreen, reason: Interruption | None) -> None:
        super().__init__(context, play, reason)
        self._match_screen = play

    def items(self) -> tuple[Item, ...]:
        *usual, _help, _title = super().items()
        shared = self._match_screen.shared_controls
        players = (
            Button(f"{each.owner} controls", partial(self._open_controls, each)) for each in shared
        )
        return (
            *usual,
            Button("Help", lambda: self.navigation.open(HelpScreen(self.context, VERSUS, shared))),
            *players,
            Button("Leave", self._match_screen.leave),
        )

    def _open_controls(self, controls: Controls) -> None:
        self.navigation.open(PlayerControlsMenu(self.context, controls))

    def key_down(self, key: str) -> None:
        if not (self._lockout_us and self._match_screen.is_player_key(key)):
            super().key_down(key)
