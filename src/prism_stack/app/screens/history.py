"""The history screen: past games by mode, with records and a chart of progress."""

from collections.abc import Callable
from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, RepeatingScreen
from prism_stack.app.gameplay.game_series import GameSeries, series_in
from prism_stack.app.inputs.events import Click, Pointing, Scroll
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Request
from prism_stack.app.outputs.page import (
    Button,
    Choice,
    Figure,
    Figures,
    Hint,
    Listing,
    Page,
    Paragraph,
)
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import download_replay, open_review
from prism_stack.replay.replay import Replay
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.store import NotFetchedYet

_ROWS, _ROWS_FOR_FINGERS = 8, 4
_ALSO_WAITING = Paragraph("This is your saved game: you could no longer continue it.", "warning")

_UseReplay = Callable[[Callable[[], Replay]], None]


class HistoryScreen(RepeatingScreen):
    caption = "History"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.services.archive.refresh_history()
        self._history: list[GameSummary] | None = None
        self._all = series_in(())
        self._place = self._chosen = self._top = 0
        self._shows_unfinished = False
        self._awaiting_replay: _UseReplay | None = None
        self._catch_up()

    def _catch_up(self) -> None:
        """The archive reads in the background, and hands over a new list with every change."""
        history = self.services.archive.history
        if history is None or history is self._history:
            return
        name, is_first = self._series.name, self._history is None
        self._history, self._all = history, series_in(history)
        if is_first and history:  # open on what was played last
            name = next((s.name for s in self._all if history[0] in s.games[:1]), name)
        self._place = next((n for n, s in enumerate(self._all) if s.name == name), 0)
        self._choose(self._chosen)

    @property
    def _room(self) -> int:
        return _ROWS_FOR_FINGERS if self.services.by_touch else _ROWS

    @property
    def _series(self) -> GameSeries:
        return self._all[self._place]

    @property
    def _games(self) -> list[GameSummary]:
        return self._series.games if self._shows_unfinished else self._series.ended

    @property
    def _game(self) -> GameSummary | None:
        return self._games[self._chosen] if self._games else None

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._catch_up()
        if self._awaiting_replay:
            self._with_replay(self._awaiting_replay)

    def on_resume(self) -> None:
        self._catch_up()

    def _with_replay(self, use: _UseReplay) -> None:
        """Use the chosen game's replay now or, if the browser has to fetch it, in a later frame."""
        self._awaiting_replay = None
        if game := self._game:
            try:
                use(partial(self.services.archive.load_replay, game))
            except NotFetchedYet:
                self._awaiting_replay = use

    def key_down(self, key: str) -> None:
        means = partial(self.keys.means, key)
        pages = means(Command.NEXT_PAGE) - means(Command.PREVIOUS_PAGE)
        if step := means(Command.DOWN) - means(Command.UP) + self._room * pages:
            self.repeat(key, lambda: self._move(step))
        elif step := means(Command.TO_END) - means(Command.TO_START):
            self._move(step * len(self._games))
        elif step := means(Command.RIGHT) - means(Command.LEFT):
            self._turn(step)
        elif means(Command.PLAY):
            self._watch()
        elif means(Command.REVIEW):
            self._review()
        elif means(Command.DELETE):
            self._delete()
        elif means(Command.UNFINISHED):
            self._toggle_unfinished()
        elif means(Command.DOWNLOAD) and self.services.options.in_browser:
            self._download()
        elif means(Command.OPEN) and self.services.options.in_browser:
            self._pick()
        elif means(Command.BACK):
            self.navigation.close()

    def point(self, pointing: Pointing) -> None:
        if isinstance(pointing, Scroll):
            self._move(pointing.rows)
        elif isinstance(pointing, Click):
            items, step = self.page().items, pointing.step
            match items[pointing.item] if pointing.item < len(items) else None:
                case Choice():
                    self._turn(step or 1)
                case Listing() if step:
                    distance = self._top + step - 1 - self._chosen
                    self._move(distance) if distance else self._watch()
                case Button(act=act):
                    act()

    def _move(self, step: int) -> None:
        before = self._chosen
        self._choose(before + step)
        if self._chosen != before:
            self.services.emit(UiEvent.MENU_MOVE)

    def _choose(self, number: int) -> None:
        count = len(self._games)
        self._chosen = max(min(number, count - 1), 0)
        self._top = max(
            min(self._top, self._chosen, count - self._room), self._chosen - self._room + 1, 0
        )

    def _turn(self, step: int) -> None:
        self._place = (self._place + step) % len(self._all)
        self._choose(0)
        self.services.emit(UiEvent.MENU_MOVE)

    def _toggle_unfinished(self) -> None:
        self._shows_unfinished = not self._shows_unfinished
        self._choose(0)

    def _watch(self) -> None:
        self._with_replay(partial(open_replay, self.context))

    def _review(self) -> None:
        self._with_replay(partial(open_review, self.context))

    def _delete(self) -> None:
        if game := self._game:
            self.navigation.open(_AskToDelete(self.context, self._series, game))

    def page(self) -> Page:
        series = self._series
        self._choose(self._chosen)  # the room changes between keys and fingers
        rows = tuple(map(series.row, self._games[self._top : self._top + self._room]))
        if self._history is None:
            when_empty = "Reading your games..."
        else:
            when_empty = "Only unfinished games so far." if series.games else "No games yet."
        chosen = self._chosen - self._top if rows else None
        return Page(
            "sheet",
            "History",
            (
                Choice("Mode", series.name, self._turn),
                Figures(series.figures(self.services.profile)),
                series.chart(self._game),
                Listing(series.heading, rows, self._room, chosen, when_empty),
                Button("Watch", self._watch, inline=True, enabled=bool(rows)),
                Button("Review", self._review, inline=True, enabled=bool(rows)),
                Button("Delete", self._delete, inline=True, enabled=bool(rows)),
                Button(self._unfinished_label(), self._toggle_unfinished, inline=True),
                *(self._file_buttons() if self.services.options.in_browser else ()),
                Button("Back", self.navigation.close, inline=True),
            ),
        )

    def _file_buttons(self) -> tuple[Button, ...]:
        return (
            Button("Download", self._download, inline=True, enabled=self._game is not None),
            Button("Open a file", self._pick, inline=True),
        )

    def _download(self) -> None:
        self._with_replay(partial(download_replay, self.context))

    def _pick(self) -> None:
        self.services.request(Request.PICK_FILE)

    def _unfinished_label(self) -> str:
        return "Ended only" if self._shows_unfinished else "Unfinished"

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        files = hint("Download", Command.DOWNLOAD), hint("Open", Command.OPEN)
        about_a_game = (
            hint("Game", Command.UP, Command.DOWN),
            hint("Watch", Command.CONFIRM),
            hint("Review", Command.REVIEW),
            hint("Delete", Command.DELETE),
        )
        return (
            hint("Mode", Command.LEFT, Command.RIGHT),
            *(about_a_game if self._game else ()),
            hint(self._unfinished_label(), Command.UNFINISHED),
            *(files if self.services.options.in_browser else ()),
            hint("Back", Command.BACK),
        )


class _AskToDelete(Menu):
    caption = "History"

    def __init__(self, context: Context, series: GameSeries, game: GameSummary) -> None:
        super().__init__(context)
        self._series = series
        self._game = game

    def compose(self) -> Page:
        series = self._series
        when, *values = series.row(self._game)
        is_waiting = not series.setup.mode.is_race and self.services.archive.is_saved_game(
            self._game
        )
        return Page(
            "dialog",
            "Delete this game?",
            (
                Figures(tuple(map(Figure, series.heading[1:4], values))),
                Paragraph(f"{series.name}, {when}. It goes for good; your records stay."),
                *([_ALSO_WAITING] if is_waiting else []),
                Button("Keep", self.back, inline=True),
                Button("Delete", self._delete, inline=True),
            ),
        )

    def _delete(self) -> None:
        self.services.archive.delete(self._game)
        self.back()
