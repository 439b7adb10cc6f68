"""The offer to continue a game that was left."""

from collections.abc import Callable

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.autosaver import Autosaver
from prism_stack.app.gameplay.modes import setup_of
from prism_stack.app.gameplay.progress_log import ProgressLog
from prism_stack.app.gameplay.setup import Mode
from prism_stack.app.outputs.formatting import clock_time
from prism_stack.app.outputs.page import Button, Figure, Figures, Page
from prism_stack.app.screens.give_up import ask_before_giving_up
from prism_stack.app.screens.loading import LoadingScreen
from prism_stack.app.screens.play import PlayScreen
from prism_stack.coach.stats import GameStats
from prism_stack.engine.events import Event
from prism_stack.engine.game import Game
from prism_stack.replay.playback import Playback
from prism_stack.replay.replay import Replay


def offer_to_continue(context: Context, mode: Mode, new_game: Callable[[], object]) -> None:
    """Offer the mode's saved game. If there is none, call `new_game` at once."""
    if not mode.is_race and (saved := context.services.archive.reread_saved_game(mode.key)):
        context.navigation.open(SavedGameMenu(context, saved, new_game))
    else:
        new_game()


class SavedGameMenu(Menu):
    """Shows a saved game's figures, and offers to continue it or to start a new one."""

    def __init__(self, context: Context, saved: Replay, new_game: Callable[[], object]) -> None:
        super().__init__(context)
        self._saved = saved
        self._setup = setup_of(saved.start)
        self._new_game = new_game
        self.look, self.caption = self._setup.mode.look, self._setup.mode.name

    def compose(self) -> Page:
        result, record = self._saved.result, self._setup.main_record
        figures = (
            record.figure(result),
            Figure("Level", str(result.level)),
            Figure("Time", clock_time(result.ticks)),
        )
        return Page(
            "dialog",
            self.caption,
            (
                Figures(figures),
                Button("Continue", self._continue),
                Button("New game", self._give_up),
                Button("Back", self.back),
            ),
        )

    def _give_up(self) -> None:
        ask_before_giving_up(self.context, self._saved.result.pieces, self._start_anew)

    def _start_anew(self) -> None:
        self.services.archive.add_to_history(self._saved)
        self.services.archive.discard_saved_game(self._saved)
        self.back_and_then(self._new_game)

    def _continue(self) -> None:
        context, playback, stats = self.context, Playback(self._saved), GameStats(self._setup.rules)
        progress = ProgressLog(playback.game.view())

        def count_events(events: tuple[Event, ...], game: Game) -> None:
            stats.count_events(events)
            progress.count_events(events, game)

        def resume() -> None:
            play = PlayScreen(
                context,
                Autosaver.resume(context, self._setup, self._saved, playback, stats, progress),
            )
            context.navigation.open(play)
            play.pause()

        work = playback.prepare(stats.count_press, count_events)
        LoadingScreen.run(context, work, resume)
