"""The player's part in a room: it runs their game and saves the match, whatever is on screen."""

from prism_stack.app.framework.network_access import NetworkAccess
from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.controller import COUNTDOWN_US, sound_countdown
from prism_stack.app.gameplay.seats import PersonSeat
from prism_stack.app.gameplay.session import Session
from prism_stack.app.inputs.events import Invitation
from prism_stack.app.outputs.ui_events import AppEvent, UiEvent
from prism_stack.engine.events import Ended
from prism_stack.engine.game import Game
from prism_stack.network.client import LiveMatch, RoomClient, new_secret
from prism_stack.network.live_round import LiveRound
from prism_stack.network.protocol import Hello
from prism_stack.replay.recorded_match import round_winner
from prism_stack.replay.recorder import Recorder


class OnlinePlay:
    """`seat` takes the player's keys, and does nothing with them while they are not in a round."""

    def __init__(self, services: Services, access: NetworkAccess, invitation: Invitation) -> None:
        self._services, self._connect, self.link = services, access.connect, invitation.link
        name = invitation.name or services.profile.settings.name
        self._hello = Hello(access.secret or new_secret(), name, invitation.may_create)
        self.seat = PersonSeat(services.controls)
        self.countdown_us = 0
        self._round: LiveRound[Session] | None = None
        self._unfiled: LiveMatch[Session] | None = None  # the match that is not in the history yet
        self._last_match: LiveMatch[Session] | None = None
        self._rounds_saved = 0
        self._now_us: int | None = None
        self.client = self._new_client()

    def _new_client(self) -> RoomClient[Session]:
        return RoomClient(self.link, self._hello, self._connect, self._new_session)

    def _new_session(self, game: Game, recorder: Recorder, is_own: bool) -> Session:
        return Session(game, self._hear if is_own else None, recorder)

    def _hear(self, event: AppEvent) -> None:
        """The end of a round has a sound of its own."""
        if not isinstance(event, Ended):
            self._services.emit(event)

    def try_again(self) -> None:
        self.client = self._new_client()

    def leave(self) -> None:
        self.client.connection.leave()
        self._file_match()

    def advance(self, now_us: int) -> None:
        elapsed_us = 0 if self._now_us is None else now_us - self._now_us
        self._now_us = now_us
        self.client.receive(now_us / 1000)
        match = self.client.match
        if match and match.round:
            self._follow_round(match.round)
            for session in match.round.games:
                session.recent.advance(elapsed_us)
        self.client.play()
        if match:
            self._follow_results(match)

    def _follow_round(self, live_round: LiveRound[Session]) -> None:
        until_start_ms = live_round.starts_at - self.client.connection.server_time
        until_start_us = max(round(until_start_ms * 1000), 0)
        if live_round is not self._round:
            self._round, self.countdown_us = live_round, until_start_us
            if own := live_round.own_game:
                self.seat.begin_round(own, 0)
                self.seat.start_countdown(until_start_us)
        before_us, self.countdown_us = self.countdown_us, min(self.countdown_us, until_start_us)
        self.seat.advance(before_us - self.countdown_us)
        if self.countdown_us <= COUNTDOWN_US:
            sound_countdown(self._services, before_us, self.countdown_us)
        if not live_round.own_game or self.client.connection.failure:
            self.seat.end_round()

    def _follow_results(self, match: LiveMatch[Session]) -> None:
        if match is not self._last_match:
            self._file_match()
            self._unfiled, self._last_match, self._rounds_saved = match, match, 0
        if match is not self._unfiled:
            return
        if len(match.ended.rounds) > self._rounds_saved:
            self._rounds_saved = len(match.ended.rounds)
            is_won = match.seat in (None, round_winner(match.ended.rounds[-1]))
            self._services.emit(UiEvent.ROUND_WON if is_won else UiEvent.ROUND_LOST)
            if match.seat is not None and not match.is_over:  # so that a crash loses no round
                self._services.archive.save_game(match.replay())
        if match.is_over or self.client.connection.failure:
            self._file_match()

    def _file_match(self) -> None:
        match, self._unfiled = self._unfiled, None
        if match and match.seat is not None and match.ended.rounds:
            self._services.archive.add_to_history(match.replay())
            self._services.archive.discard_saved_game(match.replay())
