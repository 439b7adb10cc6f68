"""Saves a game while it is played, and puts it in the history when it ends."""

from os import urandom

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.framework.screen import Context
from prism_stack.app.framework.services import Services
from prism_stack.app.gameplay.progress_log import ProgressLog
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import Setup, handling_for
from prism_stack.coach.stats import GameStats
from prism_stack.engine.game import Game
from prism_stack.engine.handling import Handling
from prism_stack.replay.playback import Playback
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder, new_id_and_date
from prism_stack.replay.replay import Replay
from prism_stack.storage.replay_files import MIN_HISTORY_PIECES

SAVE_EVERY_US = 4 * SECOND_US  # with a second to write it in, a crash loses five at most
_TOO_LONG = "This game is longer than a replay can hold. It goes on, but its replay stops here."


class Autosaver:
    """Owns a recorded game, and decides when to save it and when to file it in the history."""

    def __init__(self, context: Context, setup: Setup, game: Game, recorder: Recorder) -> None:
        self.setup = setup
        self.session = Session(game, context.services.emit, recorder)
        self._services, self._notices = context.services, context.notices
        self._recorder = recorder
        self._handling: Handling | None = None
        self._unsaved_us = 0
        self._is_closed = self._has_warned_of_length = False

    @staticmethod
    def begin(context: Context, setup: Setup, seed: int | None = None) -> "Autosaver":
        """Start recording a new game."""
        handling = handling_for(setup.rules, context.services.profile.settings)
        start = StartConfig(
            setup.mode.key,
            setup.rules,
            new_seed(context.services) if seed is None else seed,
            setup.level,
            setup.goal,
            handling,
        )
        autosaver = Autosaver(context, setup, start.game(), Recorder(start, *new_id_and_date()))
        autosaver._handling = handling
        return autosaver

    @staticmethod
    def resume(
        context: Context,
        setup: Setup,
        saved: Replay,
        played: Playback,
        stats: GameStats,
        progress: ProgressLog,
    ) -> "Autosaver":
        """Go on recording a saved game, which `played` has played through to its end."""
        autosaver = Autosaver(context, setup, played.end_game(), Recorder.continuing(saved))
        autosaver.session.stats = stats
        autosaver.session.progress = progress
        for action in sorted(played.end_held):
            autosaver.session.release(action)
        return autosaver

    def update_handling(self) -> None:
        handling = handling_for(self.setup.rules, self._services.profile.settings)
        if handling != self._handling:
            self._handling = handling
            self.session.set_handling(handling)

    def replay(self) -> Replay:
        return self._recorder.replay(self.session.game.view())

    def advance(self, elapsed_us: int) -> None:
        self._unsaved_us += elapsed_us
        if self.session.is_cut and not self._has_warned_of_length:
            self._has_warned_of_length = True
            self._notices.warn(_TOO_LONG)
        if self._unsaved_us >= SAVE_EVERY_US:
            self.save()

    def save(self) -> None:
        self._unsaved_us = 0
        if self.session.is_over:
            return
        if self.session.is_cut:  # it cannot be continued, but its result can be kept
            self._file_as_ended()
        elif self._should_replace_saved_game():
            self._services.archive.save_game(self.replay())

    def _should_replace_saved_game(self) -> bool:
        """Whether this should be its mode's saved game, in place of any other.

        A race is never continued. It is saved only so that a crash leaves it in the history.
        """
        replay = self.replay()
        if not (self.session.stats.presses and replay.result.pieces):
            return False
        if replay.result.pieces >= MIN_HISTORY_PIECES:
            return True
        if self.setup.mode.is_race:
            return False
        waiting = self._services.archive.saved_game(self.setup.mode.key)
        return waiting is None or waiting.result.pieces < MIN_HISTORY_PIECES

    def leave(self) -> None:
        """The player has left the game, and may continue it later."""
        if self._is_closed:
            return
        self._is_closed = True
        if self._services.frame_failed and not is_playable(self.replay()):
            return
        if self.setup.mode.is_race:
            self._file_as_ended()
        else:
            self._services.archive.add_to_history(self.replay())
            self.save()

    def close(self) -> None:
        """The game has ended, or been given up."""
        if not self._is_closed:
            self._is_closed = True
            self._file_as_ended()

    def _file_as_ended(self) -> None:
        archive, replay = self._services.archive, self.replay()
        archive.add_to_history(replay)
        archive.discard_saved_game(replay)


def new_seed(services: Services) -> int:
    seed = services.options.seed
    return int.from_bytes(urandom(8)) if seed is None else seed


def is_playable(replay: Replay) -> bool:
    """Check a log, because an error within a move can leave it worse than the last save."""
    try:
        for _ in replay.playback().prepare():
            pass
    except Exception:  # the same error again, or a result that the log does not give
        return False
    return True
