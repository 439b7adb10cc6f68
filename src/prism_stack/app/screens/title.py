"""The title screen: the modes, and the way to everything else."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, Screen
from prism_stack.app.gameplay.demo import BotDemo
from prism_stack.app.gameplay.ladder_records import hardest_beaten, mineral_of, suggested_rung
from prism_stack.app.gameplay.match_choices import first_to
from prism_stack.app.gameplay.medals import medal_for, medal_progress
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.gameplay.modes import MODES, PRACTICE
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import (
    Award,
    Button,
    Card,
    ChapterCard,
    Figure,
    Figures,
    Hint,
    Item,
    Note,
    Page,
    Tab,
)
from prism_stack.app.screens import online
from prism_stack.app.screens.daily import play_daily
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.history import HistoryScreen
from prism_stack.app.screens.ladder import LadderScreen
from prism_stack.app.screens.learn_tab import LearnTab
from prism_stack.app.screens.lesson import open_lesson
from prism_stack.app.screens.match import play_against
from prism_stack.app.screens.mode_menu import ModeMenu, TitleCard
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.practice import open_practice
from prism_stack.app.screens.saved_game import offer_to_continue
from prism_stack.app.screens.settings import SettingsMenu
from prism_stack.app.screens.two_players import TwoPlayersScreen
from prism_stack.app.screens.watch import BotGameScreen, WatchMenu, watch_match
from prism_stack.bot.ladder import LADDER
from prism_stack.coach.sentences import counted
from prism_stack.learn import daily
from prism_stack.learn.course import CHAPTERS, all_lessons, lessons_in
from prism_stack.replay.recorded_match import MODE as VERSUS_MODE

_VERSUS_TAB, _LEARN_TAB = 1, 2
_NO_BEST = "-"


class TitleTab(NamedTuple):
    """A tab of the title: its name, and the function that lists its cards."""

    name: str
    cards: Callable[[], Sequence[Item]]


class TitleScreen(Menu):
    """The first screen: a card for each mode, and the bot playing beside them."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = BotDemo(context.services.options.seed)
        self._choices_by_mode = {
            key: ModeChoices(mode, context.services.options, context.services.profile)
            for key, mode in MODES.items()
        }
        self._featured = next(iter(self._choices_by_mode.values()))
        self._open_tab_index = 0
        self._learn = LearnTab(context)
        self._offers_first_steps = self._is_newcomer()
        self._chosen = int(self._offers_first_steps)  # Enter starts Marathon all the same

    def _is_newcomer(self) -> bool:
        profile = self.services.profile
        has_played = profile.settings.games_finished or profile.record("high_score")
        return not (has_played or self.services.learning.state.lessons)

    def on_resume(self) -> None:
        self._learn.forget_picks()
        if self._offers_first_steps and not self._is_newcomer():
            self._offers_first_steps = False
            self._chosen = max(self._chosen - (self._open_tab_index == 0), 0)

    def start_lesson(self, lesson_id: str) -> None:
        lesson = all_lessons()[lesson_id]
        self._open_tab_index, self._chosen = _LEARN_TAB, CHAPTERS.index(lesson.chapter)
        open_lesson(self.context, lesson)

    def start(self, mode: str) -> None:
        if mode == PRACTICE:
            open_practice(self.context)
        elif mode == VERSUS_MODE:
            self._start_versus()
        elif mode == daily.MODE:
            play_daily(self.context)
        elif watched := self.services.options.watched:
            setup = self._choices_by_mode[mode].setup
            self.navigation.open(BotGameScreen(self.context, setup, watched[0]))
        else:
            PlayScreen.begin(self.context, self._choices_by_mode[mode].setup)

    def _start_versus(self) -> None:
        options = self.services.options
        self._open_tab_index, self._chosen = _VERSUS_TAB, 0
        opponent = options.bot or next(iter(LADDER))
        if options.watched:
            watch_match(self.context, options.watched)
        elif isinstance(opponent, str):
            ladder = LadderScreen(self.context)
            self.navigation.open(ladder)
            ladder.play(LADDER[opponent])
        else:
            play_against(self.context, opponent, first_to(self.services.profile))

    def tabs(self) -> Sequence[TitleTab]:
        return [
            TitleTab("Solo", self._solo_cards),
            TitleTab("Versus", self._versus_cards),
            TitleTab("Learn", self._learn.items),
        ]

    def compose(self) -> Page:
        tabs = self.tabs()
        names = [
            Tab(tab.name, index == self._open_tab_index, partial(self._show_tab, index))
            for index, tab in enumerate(tabs)
        ]
        buttons = [
            replace(self._button_to("Watch", WatchMenu), starts_row=True),
            self._button_to("History", HistoryScreen),
            self._button_to("Settings", SettingsMenu),
            self._button_to("Help", HelpScreen),
        ]
        if not self.services.options.in_browser:
            buttons.append(Button("Quit", self.navigation.quit, inline=True))
        cards = tabs[self._open_tab_index].cards()
        items: tuple[Item, ...] = (*names, *cards, *buttons)
        return Page("front", "Prism Stack", items)

    def page(self) -> Page | None:
        """Beside the cards stands the best of the mode that was selected last."""
        page = self.compose()
        selected = self._selected_index(page)
        card = page.items[selected]
        if isinstance(card, Card):
            self.tint = card.icon
            self._featured = self._choices_by_mode.get(card.id, self._featured)
        if isinstance(card, ChapterCard):
            self._learn.featured = CHAPTERS[self._chosen]
        panels = (
            partial(self._best_panel, self._featured.setup),
            self._ladder_panel,
            self._learn.preview,
        )
        return page._replace(selected=selected, aside=panels[self._open_tab_index]())

    def open_tab(self, tab: Tab) -> None:
        super().open_tab(tab)
        self._chosen = int(self._offers_first_steps and self._open_tab_index == 0)

    def _show_tab(self, index: int) -> None:
        self._open_tab_index = index

    def _solo_cards(self) -> list[Item]:
        cards: list[Item] = [*map(self._card, self._choices_by_mode.values())]
        if self._offers_first_steps:
            cards.insert(0, Button("New? First steps", self._first_steps, tone="good"))
        return cards

    def _first_steps(self) -> None:
        self.start_lesson(lessons_in(CHAPTERS[0])[0].id)

    def _versus_cards(self) -> list[Card]:
        context, services = self.context, self.services

        def card(label: str, detail: str, icon: str, screen: Callable[[Context], Screen]) -> Card:
            return Card(
                label, lambda: self.navigation.open(screen(context)), detail=detail, icon=icon
            )

        suggested = suggested_rung(services.profile).name
        fits_two = self.keys.limits.fits_two_players and not services.by_touch
        pair = card("Two players", "Share a keyboard, or bring gamepads", "Z", TwoPlayersScreen)
        watch = partial(WatchMenu, opens_on_versus=True)
        return [
            card("Ladder", f"Ten bots to beat. Next: {suggested}", "I", LadderScreen),
            *([pair] if fits_two else []),
            *self._online_cards(),
            card("Bot match", "Watch any two bots fight", "S", watch),
        ]

    def _online_cards(self) -> list[Card]:
        if not (access := self.services.options.network):
            return []
        host, join = (partial(each, self.context, access) for each in (online.host, online.join))
        return [
            Card("Host", host, detail="Make a room for up to six players", icon="T"),
            Card("Join", join, detail="Enter a friend's room by its code", icon="L"),
        ]

    def _ladder_panel(self) -> tuple[Item, ...]:
        rung = hardest_beaten(self.services.profile)
        if not rung:
            return Figures((Figure("Hardest beaten", _NO_BEST, tone="quiet"),)), self._today()
        award = Award(mineral_of(rung), f"{rung.hardness} of {len(LADDER)}")
        return Figures((Figure("Hardest beaten", rung.name),)), award, self._today()

    def _today(self) -> Note:
        today, tries = self.services.options.today(), self.services.learning.state.daily
        text = "Open the Learn tab"
        if str(today) in tries:
            text = f"{counted(daily.run_of_days(tries, today), 'day')} in a row"
        return Note("Daily challenge", daily.challenge_on(today).name, text)

    def _card(self, choices: ModeChoices) -> Card:
        setup = choices.setup
        mode, record, well = setup.mode, setup.main_record, setup.rules.well
        best = record.best(self.services.profile)
        is_waiting = not mode.is_race and self.services.archive.saved_game(mode.key) is not None
        detail = "Played last" if choices is self._last_played() else mode.tagline
        return Card(
            mode.name,
            partial(self._enter, choices),
            detail="Game waiting" if is_waiting else detail,
            value=record.with_unit(best) if best else "",
            value_note=f"{well.width}×{well.height}" if best and well.widths else "",
            id=mode.key,
            icon=mode.icon,
            option=choices.card_option(),
            is_waiting=is_waiting,
            medal=medal_for(setup, best),
            has_medals=True,
        )

    def _best_panel(self, setup: Setup) -> tuple[Item, ...]:
        record = setup.main_record
        best = record.best(self.services.profile)
        label = f"{setup.mode.name} best"
        figure = (
            Figure(label, record.format(best)) if best else Figure(label, _NO_BEST, tone="quiet")
        )
        return Figures((figure,)), *medal_progress(setup, best), self._today()

    def _last_played(self) -> ModeChoices | None:
        """The last mode, unless that is the first card, which Enter starts anyway."""
        key = self.services.profile.settings.last_mode
        return None if key == next(iter(MODES)) else self._choices_by_mode.get(key)

    def key_down(self, key: str) -> None:
        if self.keys.means(key, Command.RESTART) and (last := self._last_played()):
            self._enter(last)
        else:
            super().key_down(key)

    def _enter(self, choices: ModeChoices) -> None:
        """Offer the mode's saved game if there is one, or else go on toward a new game."""
        offer_to_continue(self.context, choices.setup.mode, partial(self._new_game, choices))

    def _new_game(self, choices: ModeChoices) -> None:
        mode = choices.setup.mode
        if mode.has_title_card:
            self.navigation.open(TitleCard(self.context, choices))
        elif mode.has_menu:
            self.navigation.open(ModeMenu(self.context, choices))
        else:
            PlayScreen.begin_new_game(self.context, choices.setup)

    def _button_to(self, label: str, screen: Callable[[Context], Screen]) -> Button:
        return Button(label, lambda: self.navigation.open(screen(self.context)), inline=True)

    def back(self) -> None:
        """There is nothing behind the title, and a stray Esc must not close the program."""

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        if not self.services.profile.settings.reduced_motion:
            self._demo.advance(elapsed_us)

    def field(self) -> Field | None:
        if self._open_tab_index == _LEARN_TAB:
            return None
        is_still = self.services.profile.settings.reduced_motion
        return self._demo.field()._replace(caption="" if is_still else "The bot is playing")

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        control = self.control()
        option = control.option if isinstance(control, Card) else None
        tabs = self.tabs()
        tab_key = hint(tabs[(self._open_tab_index + 1) % len(tabs)].name, Command.NEXT_TAB)
        return (
            hint("Choose", Command.UP, Command.DOWN),
            *([hint(option.label, Command.LEFT, Command.RIGHT)] if option else []),
            hint(
                "Play" if isinstance(control, Card) else "Select",
                Command.CONFIRM,
            ),
            Hint(tab_key.keys or hint("", Command.NEXT_PAGE).keys, tab_key.does),
            *([hint("Last mode", Command.RESTART)] if self._last_played() else []),
            hint("Sound", Command.MUTE),
            hint("Full screen", Command.FULL_SCREEN),
        )
