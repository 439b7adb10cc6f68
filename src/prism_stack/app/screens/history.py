"""The history screen: past games by mode, with records and a chart of progress."""

from collections.abc import Callable
from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, RepeatingScreen
from prism_stack.app.gameplay.game_series import series_in
from prism_stack.app.gameplay.history_coach import HistoryCoach
from prism_stack.app.gameplay.series import Series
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
from prism_stack.app.screens.lesson import open_lesson
from prism_stack.app.screens.progress import ProgressScreen
from prism_stack.app.screens.replay import open_replay
from prism_stack.app.screens.replay_actions import download_replay, open_review
from prism_stack.replay.replay import Replay
from prism_stack.storage.history_index import GameSummary
from prism_stack.storage.store import NotFetchedYet

_ROWS, _ROWS_FOR_FINGERS = 6, 4
_IS_SAVED_GAME = Paragraph("This is your saved game: you could no longer continue it.", "warning")

_UseReplay = Callable[[Callable[[], Replay]], None]


class HistoryScreen(RepeatingScreen):
    """Lists the games of one series at a time, and opens, reviews or deletes them."""

    caption = "History"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.services.archive.refresh_history()
        self._history: list[GameSummary] | None = None
        self._all_series = series_in(())
        self._series_index = self._chosen = self._first_visible = 0
        self._shows_unfinished = False
        self._awaiting_replay: _UseReplay | None = None
        self._coach = HistoryCoach(context.services)
        self._update_from_archive()

    def _update_from_archive(self) -> None:
        """The archive reads in the background, and hands over a new list with every change."""
        history = self.services.archive.history
        if history is None or history is self._history:
            return
        name, is_first = self._series.name, self._history is None
        self._history, self._all_series = history, series_in(history)
        self._coach.follow(history)
        if is_first and history:  # open on what was played last
            name = next(
                (series.name for series in self._all_series if history[0] in series.games[:1]), name
            )
        self._series_index = next(
            (index for index, series in enumerate(self._all_series) if series.name == name), 0
        )
        self._choose(self._chosen)

    @property
    def _visible_rows(self) -> int:
        return _ROWS_FOR_FINGERS if self.services.by_touch else _ROWS

    @property
    def _series(self) -> Series:
        return self._all_series[self._series_index]

    @property
    def _games(self) -> list[GameSummary]:
        return self._series.games if self._shows_unfinished else self._series.ended

    @property
    def _game(self) -> GameSummary | None:
        return self._games[self._chosen] if self._games else None

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._update_from_archive()
        self._coach.advance()
        if self._awaiting_replay:
            self._with_replay(self._awaiting_replay)

    def on_resume(self) -> None:
        self._update_from_archive()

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
        pages = self.keys.step(key, Command.PREVIOUS_PAGE, Command.NEXT_PAGE)
        if step := self.keys.step(key, Command.UP, Command.DOWN) + self._visible_rows * pages:
            self.repeat(key, lambda: self._move(step))
        elif step := self.keys.step(key, Command.TO_START, Command.TO_END):
            self._move(step * len(self._games))
        elif step := self.keys.step(key, Command.LEFT, Command.RIGHT):
            self._change_series(step)
        elif means(Command.PLAY):
            self._watch()
        elif means(Command.REVIEW):
            self._review()
        elif means(Command.DELETE):
            self._delete()
        elif means(Command.UNFINISHED):
            self._toggle_unfinished()
        elif means(Command.CHARTS):
            self._show_progress()
        elif means(Command.DOWNLOAD) and self.services.options.in_browser:
            self._download()
        elif means(Command.OPEN) and self.services.options.in_browser:
            self._pick_file()
        elif means(Command.BACK):
            self.navigation.close()

    def point(self, pointing: Pointing) -> None:
        if isinstance(pointing, Scroll):
            self._move(pointing.rows)
        elif isinstance(pointing, Click):
            items, step = self.page().items, pointing.step
            match items[pointing.item] if pointing.item < len(items) else None:
                case Choice():
                    self._change_series(step or 1)
                case Listing() if step:
                    distance = self._first_visible + step - 1 - self._chosen
                    if distance:
                        self._move(distance)
                    else:
                        self._watch()
                case Button(on_press=on_press):
                    on_press()

    def _move(self, step: int) -> None:
        before = self._chosen
        self._choose(before + step)
        if self._chosen != before:
            self.services.emit(UiEvent.MENU_MOVE)

    def _choose(self, number: int) -> None:
        count = len(self._games)
        self._chosen = max(min(number, count - 1), 0)
        # Scroll as little as keeps the chosen game in view and the list full.
        highest = min(self._chosen, count - self._visible_rows)
        lowest = self._chosen - self._visible_rows + 1
        self._first_visible = max(min(self._first_visible, highest), lowest, 0)

    def _change_series(self, step: int) -> None:
        self._series_index = (self._series_index + step) % len(self._all_series)
        self._choose(0)
        self.services.emit(UiEvent.MENU_MOVE)

    def _toggle_unfinished(self) -> None:
        self._shows_unfinished = not self._shows_unfinished
        self._choose(0)

    def _show_progress(self) -> None:
        self.navigation.open(ProgressScreen(self.context, self._series, self._coach))

    def _open_lesson(self) -> None:
        if lesson := self._coach.lesson:
            open_lesson(self.context, lesson)

    def _watch(self) -> None:
        self._with_replay(partial(open_replay, self.context))

    def _review(self) -> None:
        self._with_replay(partial(open_review, self.context))

    def _delete(self) -> None:
        if game := self._game:
            self.navigation.open(_DeleteQuestion(self.context, self._series, game))

    def page(self) -> Page:
        series = self._series
        self._choose(self._chosen)  # the room changes between keys and fingers
        rows = tuple(
            map(
                series.row,
                self._games[self._first_visible : self._first_visible + self._visible_rows],
            )
        )
        if self._history is None:
            when_empty = "Reading your games..."
        else:
            when_empty = "Only unfinished games so far." if series.games else "No games yet."
        has_more = len(rows) < len(self._games)
        chosen = self._chosen - self._first_visible if rows else None
        return Page(
            "sheet",
            "History",
            (
                Choice("Mode", series.name, self._change_series),
                Figures(series.figures(self.services.profile)),
                series.chart(self._game),
                Listing(series.heading, rows, self._visible_rows, chosen, when_empty, has_more),
                Paragraph(self._coach.summary(), "plain", lines=2),
                Button("Replay", self._watch, inline=True, enabled=bool(rows)),
                Button("Review", self._review, inline=True, enabled=bool(rows)),
                Button("Delete", self._delete, inline=True, enabled=bool(rows)),
                Button(
                    self._unfinished_label(),
                    self._toggle_unfinished,
                    inline=True,
                    widest="Ended only",
                ),
                Button("Progress", self._show_progress, inline=True),
                Button("Lesson", self._open_lesson, True, enabled=self._coach.habit is not None),
                *(self._file_buttons() if self.services.options.in_browser else ()),
                Button("Back", self.navigation.close, inline=True),
            ),
        )

    def _file_buttons(self) -> tuple[Button, ...]:
        return (
            Button("Download", self._download, inline=True, enabled=self._game is not None),
            Button("Open a file", self._pick_file, inline=True),
        )

    def _download(self) -> None:
        self._with_replay(partial(download_replay, self.context))

    def _pick_file(self) -> None:
        self.services.request(Request.PICK_FILE)

    def _unfinished_label(self) -> str:
        return "Ended only" if self._shows_unfinished else "Unfinished"

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        files = hint("Download", Command.DOWNLOAD), hint("Open", Command.OPEN)
        about_a_game = (
            hint("Game", Command.UP, Command.DOWN),
            hint("Replay", Command.CONFIRM),
            hint("Review", Command.REVIEW),
            hint("Delete", Command.DELETE),
        )
        return (
            hint("Mode", Command.LEFT, Command.RIGHT),
            *(about_a_game if self._game else ()),
            hint("Progress", Command.CHARTS),
            hint(self._unfinished_label(), Command.UNFINISHED),
            *(files if self.services.options.in_browser else ()),
            hint("Back", Command.BACK),
        )


class _DeleteQuestion(Menu):
    """Asks whether to delete a game."""

    caption = "History"

    def __init__(self, context: Context, series: Series, game: GameSummary) -> None:
        super().__init__(context)
        self._series = series
        self._game = game

    def compose(self) -> Page:
        series = self._series
        when, *values = series.row(self._game)
        is_saved = series.can_be_continued and self.services.archive.is_saved_game(self._game)
        return Page(
            "dialog",
            "Delete this game?",
            (
                Figures(tuple(map(Figure, series.heading[1:4], values))),
                Paragraph(f"{series.name}, {when}. It goes for good; your records stay."),
                *([_IS_SAVED_GAME] if is_saved else []),
                Button("Keep", self.back, inline=True),
                Button("Delete", self._delete, inline=True),
            ),
        )

    def _delete(self) -> None:
        self.services.archive.delete(self._game)
        self.back()
