"""The title screen: the modes, and the way to everything else."""

from collections.abc import Callable
from functools import partial

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, Screen
from prism_stack.app.gameplay.demo import BotDemo
from prism_stack.app.gameplay.mode_choices import ModeChoices
from prism_stack.app.gameplay.modes import MODES
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import Button, Hint, Page
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.history import HistoryScreen
from prism_stack.app.screens.mode_menu import ModeMenu, TitleCard
from prism_stack.app.screens.play import PlayScreen
from prism_stack.app.screens.practice import open_practice
from prism_stack.app.screens.saved_game import offer_to_continue
from prism_stack.app.screens.settings import SettingsMenu
from prism_stack.app.screens.watch import WatchMenu

PRACTICE = "practice"  # named like a mode, but with no records, history or replays


class TitleScreen(Menu):
    """The first screen: a card for each mode, and the bot playing beside them."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = BotDemo(context.services.options.seed)
        self._choices_by_mode = {
            key: ModeChoices(mode, context.services.options, context.services.profile)
            for key, mode in MODES.items()
        }

    def start(self, mode: str) -> None:
        if mode == PRACTICE:
            self._open_practice()
        else:
            PlayScreen.begin(self.context, self._choices_by_mode[mode].setup)

    def _open_practice(self) -> None:
        open_practice(self.context)

    def compose(self) -> Page:
        buttons = [
            self._button_to("Watch", WatchMenu),
            self._button_to("History", HistoryScreen),
            self._button_to("Settings", SettingsMenu),
            self._button_to("Help", HelpScreen),
        ]
        if not self.services.options.in_browser:
            buttons.append(Button("Quit", self.navigation.quit, inline=True))
        cards = [
            *map(self._card, self._choices_by_mode.values()),
            Button(
                "Practice", self._open_practice, icon="J", detail="Undo, hints and your own boards"
            ),
        ]
        return Page("front", "Prism Stack", (*cards, *buttons))

    def _card(self, choices: ModeChoices) -> Button:
        mode = choices.setup.mode
        return Button(
            mode.name,
            partial(self._enter, choices),
            icon=mode.icon,
            detail="Played last" if choices is self._last_played() else mode.tagline,
            value=choices.setup.records[0].best_note(self.services.profile),
            option=choices.card_option(),
        )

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

    def field(self) -> Field:
        is_still = self.services.profile.settings.reduced_motion
        return self._demo.field()._replace(caption="" if is_still else "The bot is playing")

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        control = self.control()
        option = control.option if isinstance(control, Button) else None
        return (
            hint("Choose", Command.UP, Command.DOWN),
            *([hint(option.label, Command.LEFT, Command.RIGHT)] if option else []),
            hint(
                "Play" if isinstance(control, Button) and control.icon else "Select",
                Command.CONFIRM,
            ),
            *([hint("Last mode", Command.RESTART)] if self._last_played() else []),
            hint("Sound", Command.MUTE),
            hint("Full screen", Command.FULL_SCREEN),
        )
