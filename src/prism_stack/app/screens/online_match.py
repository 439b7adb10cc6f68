"""A match in a room, which is played or watched. Nobody can pause it."""

from collections.abc import Callable
from dataclasses import replace

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, Screen
from prism_stack.app.gameplay.controller import COUNTDOWN_US, countdown_number
from prism_stack.app.gameplay.match_view import OUT, SIDE_TINTS, match_field, match_view
from prism_stack.app.gameplay.online_play import OnlinePlay
from prism_stack.app.gameplay.session import Session
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field, Music
from prism_stack.app.outputs.page import Button, Hint, Page, Paragraph
from prism_stack.app.screens.online_result import OnlineResultScreen
from prism_stack.app.screens.play import show_gestures_once
from prism_stack.engine.actions import Action
from prism_stack.engine.rulesets import VERSUS
from prism_stack.network.client import LiveMatch
from prism_stack.network.live_round import LiveRound

_LAST_ROUND_SHOWN_US = 2_500_000
_CUT_OFF, _BACK = "No connection. Play on while it is retried", "Connected again"
_NOTICE_US = {False: 20_000_000, True: 2_000_000}  # by whether the line is up


class OnlineMatchScreen(Screen):
    """It only shows the match, and passes keys on. The lobby below it runs the games."""

    corner = "menu"
    tint = SIDE_TINTS[0]

    def __init__(
        self,
        context: Context,
        play: OnlinePlay,
        match: LiveMatch[Session],
        leave_room: Callable[[], None],
    ) -> None:
        super().__init__(context)
        self._play, self._match, self._leave_room = play, match, leave_room
        self.is_gameplay = self.hides_key_bar = match.seat is not None
        self.caption = "Online" if self.is_gameplay else "Watching"
        self._over_us, self._was_live = 0, True
        if self.is_gameplay:
            show_gestures_once(context, VERSUS)
        else:
            self.notices.inform("You are watching this match")
        self.services.restart_music()

    @property
    def _round(self) -> LiveRound[Session]:
        assert self._match.round, "this screen opens with the first round that it sees"
        return self._match.round

    def advance(self, elapsed_us: int) -> None:
        if (is_live := self._play.client.connection.is_live) != self._was_live:
            self._was_live = is_live
            if not self._match.is_over:
                self.notices.inform(_BACK if is_live else _CUT_OFF, _NOTICE_US[is_live])
        self._over_us += elapsed_us * self._match.is_over
        if self._over_us >= _LAST_ROUND_SHOWN_US:
            self.release_keys()
            self.navigation.close(self)
            self.navigation.open(OnlineResultScreen(self.context, self._play, self._match))

    def is_player_key(self, key: str) -> bool:
        return self.is_gameplay and self._play.seat.uses_key(key)

    def key_down(self, key: str) -> None:
        if self.is_player_key(key):
            self._play.seat.key_down(key)
        elif self.keys.means(key, Command.PAUSE) or self.keys.means(key, Command.BACK):
            self.navigation.open(OnlineMatchMenu(self.context, self, self._leave_room))

    def key_up(self, key: str) -> None:
        self._play.seat.key_up(key)

    def gesture(self, action: Action) -> None:
        self._play.seat.gesture(action)

    def release_keys(self) -> None:
        self._play.seat.release_keys()

    def field(self) -> Field:
        live_round = self._round
        fields = [self._seat_field(seat) for seat in range(len(live_round.games))]
        sent = [session.game.rows_sent for session in live_round.games]
        view = match_view(self._match.ended, fields, sent, live_round.has_ended)
        return match_field(view)

    def _seat_field(self, seat: int) -> Field:
        live_round, countdown_us = self._round, self._play.countdown_us
        field = live_round.games[seat].field()
        if not self.services.profile.settings.ghost:
            field = field._replace(view=replace(field.view, ghost=()))
        if seat in live_round.out or field.view.phase == "over":
            return field._replace(banner=OUT)
        if countdown_us:
            number = str(countdown_number(countdown_us)) if countdown_us <= COUNTDOWN_US else ""
            return field._replace(countdown=number, banner=f"Round {live_round.number + 1}")
        return field

    def music(self) -> Music | None:
        intensity = self._round.games[self._match.seat or 0].tension.intensity
        return self.services.music(self.look, paused=self._round.has_ended, intensity=intensity)

    def hints(self) -> tuple[Hint, ...]:
        own = self._play.seat.hints() if self.is_gameplay else ()
        return (*own, self.keys.hint("Menu", Command.PAUSE))


class OnlineMatchMenu(Menu):
    """It lies over a match that goes on."""

    is_pause = True
    tint = OnlineMatchScreen.tint

    def __init__(
        self, context: Context, below: OnlineMatchScreen, leave_room: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self.caption, self._below, self._leave_room = below.caption, below, leave_room

    def compose(self) -> Page:
        items = (
            Paragraph("The match goes on: nobody can pause it.", "warning"),
            Button("Play on", self.back),
            Button("Leave the room", self._leave_room),
        )
        return Page("dialog", "Still playing", items)

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._below.advance(elapsed_us)

    def field(self) -> Field:
        return self._below.field()

    def music(self) -> Music | None:
        return self._below.music()
