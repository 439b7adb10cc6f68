"""The title screen: the modes, and the way to everything else."""

from prism_stack.app.context import Context
from prism_stack.app.demo import Demo
from prism_stack.app.frame import Field
from prism_stack.app.keys import Command
from prism_stack.app.menu import Menu, step_through
from prism_stack.app.modes import MODES, Mode
from prism_stack.app.page import Button, Choice, Hint, Page
from prism_stack.app.screens.help import Help
from prism_stack.app.screens.play import Play
from prism_stack.app.screens.settings import SettingsMenu


class Title(Menu):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._demo = Demo()
        asked = context.options.level
        self._levels = {
            key: mode.rules.levels.starts[0] if asked is None else asked
            for key, mode in MODES.items()
        }

    def start(self, mode: Mode) -> None:
        self.context.open(Play(self.context, mode, self._levels[mode.key]))

    def compose(self) -> Page:
        context = self.context
        return Page(
            "front",
            "Prism Stack",
            (
                *map(self._card, MODES.values()),
                Button("Settings", lambda: context.open(SettingsMenu(context)), inline=True),
                Button("Help", lambda: context.open(Help(context)), inline=True),
                Button("Quit", context.quit, inline=True),
            ),
        )

    def _card(self, mode: Mode) -> Button:
        level = self._levels[mode.key]
        best = self.context.profile.record(mode.records[0].name)

        def step_level(step: int) -> None:
            self._levels[mode.key] = step_through(mode.rules.levels.starts, level, step)

        return Button(
            mode.name,
            lambda: self.start(mode),
            icon=mode.icon,
            detail=mode.tagline,
            value=f"Best {best:,}" if best else "",
            option=Choice("Start level", f"Level {level}", step_level),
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
        control = self._selected(self.compose())[1]
        option = control.option if isinstance(control, Button) else None
        return (
            hint("Choose", Command.UP, Command.DOWN),
            *([hint(option.label, Command.LEFT, Command.RIGHT)] if option else []),
            hint("Play" if option else "Select", Command.CONFIRM),
            hint("Sound", Command.MUTE),
            hint("Full screen", Command.FULL_SCREEN),
        )
