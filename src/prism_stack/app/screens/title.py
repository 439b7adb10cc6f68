"""The title screen: the modes, and the way to everything else."""

from prism_stack.app.context import Context
from prism_stack.app.demo import Demo
from prism_stack.app.frame import Field
from prism_stack.app.keys import Command
from prism_stack.app.menu import Menu
from prism_stack.app.modes import MODES
from prism_stack.app.page import Button, Hint, Page
from prism_stack.app.screens.help import Help
from prism_stack.app.screens.history import History
from prism_stack.app.screens.mode_menu import ModeMenu, Plan, TitleCard
from prism_stack.app.screens.play import Play
from prism_stack.app.screens.saved_game import SavedGame
from prism_stack.app.screens.settings import SettingsMenu
from prism_stack.app.setup import Setup


class Title(Menu):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = Demo()
        self._plans = {
            key: Plan(Setup.asked(mode, context.options.level, context.options.size))
            for key, mode in MODES.items()
        }

    def start(self, mode: str) -> None:
        Play.begin(self.context, self._plans[mode].setup)

    def compose(self) -> Page:
        context = self.context
        return Page(
            "front",
            "Prism Stack",
            (
                *map(self._card, self._plans.values()),
                Button("History", lambda: context.open(History(context)), inline=True),
                Button("Settings", lambda: context.open(SettingsMenu(context)), inline=True),
                Button("Help", lambda: context.open(Help(context)), inline=True),
                *([] if context.options.in_a_page else [Button("Quit", context.quit, inline=True)]),
            ),
        )

    def _card(self, plan: Plan) -> Button:
        context, mode = self.context, plan.setup.mode

        def new_game() -> None:
            if mode.has_menu:
                context.open((TitleCard if mode.has_title_card else ModeMenu)(context, plan))
            else:
                self.start(mode.key)

        def enter() -> None:
            if not mode.is_race and (saved := context.archive.look_again(mode.key)):
                context.open(SavedGame(context, saved, new_game))
            else:
                new_game()

        return Button(
            mode.name,
            enter,
            icon=mode.icon,
            detail=mode.tagline,
            value=plan.setup.records[0].best_note(context.profile),
            option=plan.card_option(),
        )

    def back(self) -> None:
        """There is nothing behind the title, and a stray Esc must not close the program."""

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        if not self.context.profile.settings.reduced_motion:
            self._demo.advance(elapsed_us)

    def field(self) -> Field:
        return self._demo.field()

    def hints(self) -> tuple[Hint, ...]:
        hint = self.context.hint
        control = self.control()
        option = control.option if isinstance(control, Button) else None
        return (
            hint("Choose", Command.UP, Command.DOWN),
            *([hint(option.label, Command.LEFT, Command.RIGHT)] if option else []),
            hint(
                "Play" if isinstance(control, Button) and control.icon else "Select",
                Command.CONFIRM,
            ),
            hint("Sound", Command.MUTE),
            hint("Full screen", Command.FULL_SCREEN),
        )
