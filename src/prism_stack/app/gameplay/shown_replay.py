"""What the replay viewer shows of a playback: one well for a game, and two for a match."""

from prism_stack.app.gameplay.match_view import SIDE_TINTS, match_field, match_view
from prism_stack.app.gameplay.modes import setup_of
from prism_stack.app.gameplay.recent_events import Listener, RecentEvents
from prism_stack.app.gameplay.scoreboard import Scoreboard
from prism_stack.app.outputs.frame import Field, Look
from prism_stack.engine.actions import Action
from prism_stack.replay.match_playback import MatchPlayback
from prism_stack.replay.playback import Playback
from prism_stack.replay.replay import Replay
from prism_stack.storage.profile import Profile


class ShownGame:
    """A solo game's playback, with its effects and figures."""

    round_number = 0

    def __init__(
        self, replay: Replay, playback: Playback, profile: Profile, listener: Listener
    ) -> None:
        setup = setup_of(replay.start)
        self.look, self.name, self.tint = setup.mode.look, setup.mode.name, setup.mode.icon
        self._playback = playback
        self._scoreboard = Scoreboard(setup, profile)
        self._recent = RecentEvents(listener)

    def age_effects(self, elapsed_us: int) -> None:
        self._recent.advance(elapsed_us)

    def clear_effects(self) -> None:
        self._recent.clear()

    def play(self, ticks: int) -> tuple[Action, ...]:
        """Play on, and return the presses."""
        events, presses = self._playback.advance(ticks)
        self._recent.add(events)
        return presses

    def field(self) -> Field:
        game = self._playback.game
        view = game.view()
        return Field(game.rules, view, self._recent.with_ages(), self._scoreboard.readout(view, ()))


class ShownMatch:
    """A match's playback. The listener hears the recording player's game."""

    look: Look = "prism"
    name = "Versus"
    tint = SIDE_TINTS[0]

    def __init__(self, playback: MatchPlayback, listener: Listener) -> None:
        self._playback = playback
        options = playback.match.options
        self._recent = [
            RecentEvents(listener if seat == options.seat else None)
            for seat in range(len(options.players))
        ]

    @property
    def round_number(self) -> int:
        return self._playback.round_number

    def age_effects(self, elapsed_us: int) -> None:
        for recent in self._recent:
            recent.advance(elapsed_us)

    def clear_effects(self) -> None:
        for recent in self._recent:
            recent.clear()

    def play(self, ticks: int) -> tuple[Action, ...]:
        """Play on, and return the recording player's presses."""
        events_by_seat, presses = self._playback.advance(ticks)
        for recent, events in zip(self._recent, events_by_seat, strict=True):
            recent.add(events)
        return presses

    def field(self) -> Field:
        playback = self._playback
        games, match, is_over = playback.games, playback.match, playback.is_round_over
        fields = [
            Field(game.rules, game.view(), recent.with_ages())
            for game, recent in zip(games, self._recent, strict=True)
        ]
        ended = match._replace(rounds=match.rounds[: playback.round_number + is_over])
        return match_field(match_view(ended, fields, [game.rows_sent for game in games], is_over))
