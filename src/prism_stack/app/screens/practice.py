"""Practice: a game with undo, hints and pasted boards. Nothing here is saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from prism_stack.app.framework.screen import Context, Interruption
from prism_stack.app.gameplay.controller import GameController, GameplayScreen
from prism_stack.app.gameplay.hint_search import HintSearch
from prism_stack.app.gameplay.key_words import finesse_in_words, presses_in_words
from prism_stack.app.gameplay.practice_session import PracticeSession
from prism_stack.app.gameplay.setup import handling_for
from prism_stack.app.inputs.events import Click, Pointing
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.formatting import clock_time, pieces_a_second
from prism_stack.app.outputs.frame import Field, Mark, Music, Readout, Request, Tool
from prism_stack.app.outputs.page import Button, Figure, Hint, Item, Toggle
from prism_stack.app.screens.editor import EditorScreen
from prism_stack.app.screens.game_over_menu import dialog_hints
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.pause import PauseMenu
from prism_stack.app.screens.replay_actions import copy_position
from prism_stack.app.screens.settings import SettingsMenu
from prism_stack.coach.finesse import PressSequence, has_finesse
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.position import Position
from prism_stack.engine.rules import Rules
from prism_stack.engine.rulesets import MODERN
from prism_stack.fumen import FumenPage, fumen_pages
from prism_stack.schema.quoting import printable

_PAGE_NOTICE_US = 6_000_000
_HINT_LINGERS_US = 100_000  # its keys are shown anew in each frame, until the piece has gone


def open_practice(context: Context, game: Game | None = None) -> None:
    """Open Practice over the present screen, on a copy of `game` or on an empty board."""
    context.navigation.open(PracticeScreen(context, game or _fresh_game(context, MODERN)))


def _fresh_game(context: Context, rules: Rules) -> Game:
    seed, level = context.services.options.seed, context.services.options.level
    return Game(rules, seed=seed, level=level if level in rules.levels.starts else None)


class PracticeScreen(GameplayScreen):
    """A game without a goal or, at first, gravity."""

    caption = "Practice"
    tint = "J"

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context)
        self.session = PracticeSession(
            game,
            context.services.emit,
            lambda rules: handling_for(rules, context.services.profile.settings),
            self._show_shortest,
        )
        self.controller = GameController(context.services.keys, self.session)
        self._hint_search: HintSearch | None = None
        self._shortest_keys_text = ""
        self._shortest_keys_turn: tuple[Game, int] | None = None
        self._pages: list[FumenPage] = []  # of a pasted fumen
        self._page = 0
        self._page_game: Game | None = None
        self._commands: dict[Command, Callable[[], None]] = {
            Command.PAUSE: self._pause,
            Command.RESTART: self.new_board,
            Command.UNDO: self.session.undo,
            Command.REDO: self.session.redo,
            Command.HINT: self._hint,
            Command.GRAVITY: lambda: self.set_gravity(not self.session.has_gravity),
            Command.TRAINER: lambda: self.set_trainer(not self.session.trains_finesse),
            Command.PASTE: self.ask_for_paste,
            Command.COPY: self.copy,
            Command.EDIT: self._edit,
            Command.PREVIOUS_PAGE: partial(self._turn_page, -1),
            Command.NEXT_PAGE: partial(self._turn_page, 1),
        }
        context.services.restart_music()

    @property
    def tools(self) -> list[tuple[Tool, Callable[[], None]]]:
        session = self.session
        tools = [
            (Tool("Undo", session.can_undo), session.undo),
            (Tool("Redo", session.can_redo), session.redo),
            (Tool("Hint", not session.is_over), self._hint),
            (Tool("Edit"), self._edit),
        ]
        if len(self._pages) > 1:
            tools += [
                (Tool("‹ Page", self._page > 0), partial(self._turn_page, -1)),
                (Tool("Page ›", self._page + 1 < len(self._pages)), partial(self._turn_page, 1)),
            ]
        return tools

    def _edit(self) -> None:
        self.navigation.open(EditorScreen(self.context, self.session.game, self.session.load))

    def _turn_page(self, step: int) -> None:
        if len(self._pages) > 1:
            self._show_page(min(max(self._page + step, 0), len(self._pages) - 1))

    def _show_page(self, number: int) -> None:
        position, _, comment = self._pages[number]
        self.session.load(position.game(MODERN, self.services.options.seed))
        self._page, self._page_game = number, self.session.game
        if len(self._pages) > 1:
            words = f"Page {number + 1:,} of {len(self._pages):,}. {printable(comment, 120)}"
            self.notices.inform(words.strip(), _PAGE_NOTICE_US)

    def copy_link(self) -> None:
        """Fumen is given only a game's previews, so this one previews its whole queue."""
        position = Position.with_whole_queue(self.session.game)
        rules = replace(self.session.game.rules, previews=max(len(position.queue) - 1, 1))
        copy_position(self.context, position.game(rules), as_link=True)

    def new_board(self) -> None:
        self._pages = []
        self.session.load(_fresh_game(self.context, self.session.game.rules))

    def set_gravity(self, on: bool) -> None:
        self.session.set_gravity(on)
        self.notices.inform("Gravity on" if on else "Gravity off")

    def set_trainer(self, on: bool) -> None:
        if on and not has_finesse(self.session.game.rules):
            self.notices.inform("These rules have no finesse to train")
            return
        self.session.trains_finesse = on
        self.notices.inform("Finesse trainer on" if on else "Finesse trainer off")

    def copy(self) -> None:
        copy_position(self.context, self.session.game)

    def ask_for_paste(self) -> None:
        self.services.request(Request.PASTE)

    def paste(self, text: str) -> None:
        try:
            self._pages = fumen_pages(text)
        except ValueError as error:
            self.notices.warn(f"Cannot paste: {error}")
        else:
            self._show_page(0)

    def _hint(self) -> None:
        if self.session.game.view().piece:
            self._hint_search = HintSearch(self.session.game, self.services.options.clock)

    def _show_shortest(self, keys: PressSequence) -> None:
        self._shortest_keys_text = f"Shortest: {finesse_in_words(self.services, keys)}"
        self._shortest_keys_turn = self.session.game, self.session.game.view().pieces
        self._repeat_shortest_keys()

    def _repeat_shortest_keys(self) -> None:
        """Keep the shortest keys on show until the piece has been placed."""
        game = self.session.game
        if self._shortest_keys_turn == (game, game.view().pieces):
            self.notices.inform(self._shortest_keys_text)

    def _pause(self, reason: Interruption | None = None) -> None:
        self.navigation.open(_PracticeMenu(self.context, self, reason))

    def advance(self, elapsed_us: int) -> None:
        self.controller.advance(elapsed_us)
        if self.session.trains_finesse and all(
            notice.is_warning for notice in self.notices.showing
        ):
            self._repeat_shortest_keys()
        if (hint := self._hint_search) and hint.applies_to(self.session.game):
            hint.advance()
            keys = presses_in_words(self.services, hint.presses)
            self.notices.inform(
                f"{hint.name}. Keys: {keys}" if keys else "Looking...", _HINT_LINGERS_US
            )

    def key_down(self, key: str) -> None:
        keys = self.keys
        if keys.action(key) and not keys.means(key, Command.PAUSE):
            self.session.only_taps = keys.limits.only_taps
            self.controller.key_down(key)
        elif command := next((each for each in self._commands if keys.means(key, each)), None):
            self._commands[command]()

    def gesture(self, action: Action) -> None:
        self.session.only_taps = True
        super().gesture(action)

    def point(self, pointing: Pointing) -> None:
        if isinstance(pointing, Click) and 0 <= pointing.item < len(self.tools):
            _tool, action = self.tools[pointing.item]
            action()

    def on_resume(self) -> None:
        self.session.update_handling()

    def interrupt(self, reason: Interruption) -> None:
        """Pause only under gravity. Without it, the player may look away to fetch a position."""
        if self.session.has_gravity:
            self._pause(reason)
        else:
            self.release_keys()

    def field(self) -> Field:
        session, hint_search = self.session, self._hint_search
        field = session.field()
        view = field.view
        note = "Gravity on" if session.has_gravity else "Gravity off"
        if session.is_over:
            note = "Finished" if view.finished else "Topped out"
        readout = Readout(
            Figure(
                "Score", f"{view.score:,}", "Finesse trainer on" if session.trains_finesse else ""
            ),
            (Figure("Lines", f"{view.lines:,}"), Figure("Pieces", f"{view.pieces:,}")),
            None,
            note,
            clock_time(view.ticks),
            pieces_a_second(view.pieces, view.ticks),
        )
        marks: tuple[Mark, ...] = ()
        if hint_search and hint_search.applies_to(session.game):
            marks = hint_search.marks
        elif len(self._pages) > 1 and session.game is self._page_game and not view.pieces:
            marks = (Mark(self._pages[self._page].piece, "better", ""),)
        return field._replace(
            readout=readout,
            marks=marks,
            tools=tuple(tool for tool, _ in self.tools),
        )

    def music(self) -> Music | None:
        return self.services.music(self.look, paused=False)

    def hints(self) -> tuple[Hint, ...]:
        """Copy and Paste would need a second line, so they are left to the pause menu."""
        hint = self.keys.hint
        in_play = (
            *self.control_hints(),
            hint("Hint", Command.HINT),
            hint("Gravity", Command.GRAVITY),
            hint("Trainer", Command.TRAINER),
        )
        return (
            *([hint("Fresh board", Command.RESTART)] if self.session.is_over else in_play),
            hint("Undo", Command.UNDO),
            hint("Redo", Command.REDO),
            hint("Edit", Command.EDIT),
            *([hint("Page", Command.NEXT_PAGE)] if len(self._pages) > 1 else []),
            hint("Pause", Command.PAUSE),
        )


class _PracticeMenu(PauseMenu):
    """The pause menu of Practice, which also has a button for each of its tools."""

    def __init__(
        self, context: Context, practice: PracticeScreen, reason: Interruption | None
    ) -> None:
        super().__init__(context, reason)
        self._practice = practice

    def items(self) -> tuple[Item, ...]:
        context, practice, session = self.context, self._practice, self._practice.session
        return (
            *(self._resume_button(tool.label, action) for tool, action in practice.tools),
            Toggle("Gravity", "", session.has_gravity, practice.set_gravity),
            Toggle("Finesse trainer", "", session.trains_finesse, practice.set_trainer),
            self._resume_button("Copy", practice.copy),
            *(
                [self._resume_button("Copy link", practice.copy_link)]
                if self.services.options.address
                else []
            ),
            self._resume_button("Paste", practice.ask_for_paste),
            self._resume_button("Fresh board", practice.new_board, inline=False),
            Button("Settings", lambda: context.navigation.open(SettingsMenu(context)), inline=True),
            Button(
                "Help",
                lambda: context.navigation.open(HelpScreen(context, session.game.rules)),
                inline=True,
            ),
            Button("Leave practice", self._leave),
        )

    def _resume_button(self, label: str, action: Callable[[], None], inline: bool = True) -> Button:
        return Button(label, partial(self.back_and_then, action), inline)

    def _leave(self) -> None:
        self.navigation.close(self._practice)

    def restart(self) -> None:
        self.back_and_then(self._practice.new_board)

    def hints(self) -> tuple[Hint, ...]:
        return dialog_hints(self, restart_does="Fresh board", back_does="Resume")

    def paste(self, text: str) -> None:
        self.back_and_then(partial(self._practice.paste, text))

    def field(self) -> Field:
        return self._practice.field()._replace(tools=())
