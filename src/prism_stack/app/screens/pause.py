"""The pause menus: their base class, and the one over a game."""

from abc import abstractmethod
from collections.abc import Callable

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context, Interruption
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field, Music
from prism_stack.app.outputs.page import Button, Hint, Item, Page, Paragraph
from prism_stack.app.screens.game_over_menu import RestartableScreen, dialog_hints
from prism_stack.app.screens.give_up import GiveUpQuestion
from prism_stack.app.screens.help import HelpScreen
from prism_stack.app.screens.settings import SettingsMenu

_INPUT_LOCKOUT_US = 500_000


class PauseMenu(Menu):
    """A pause. If the player did not ask for it, it says why, and briefly ignores game keys."""

    is_pause = True
    animates_background = False

    def __init__(self, context: Context, reason: Interruption | None) -> None:
        super().__init__(context)
        paused = context.navigation.top
        self.look, self.caption, self.tint = paused.look, paused.caption, paused.tint
        self._reason = reason
        self._lockout_us = _INPUT_LOCKOUT_US if reason else 0

    @abstractmethod
    def items(self) -> tuple[Item, ...]:
        """What the menu offers below Resume."""

    @abstractmethod
    def restart(self) -> None:
        """What the restart key does."""

    def compose(self) -> Page:
        reason = [Paragraph(self._reason.value)] if self._reason else []
        return Page("dialog", "Paused", (*reason, Button("Resume", self.back), *self.items()))

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        self._lockout_us = max(self._lockout_us - elapsed_us, 0)

    def key_down(self, key: str) -> None:
        keys = self.keys
        if self._lockout_us and keys.action(key):
            return
        if keys.means(key, Command.RESTART):
            self.restart()
        else:
            super().key_down(key)

    def music(self) -> Music | None:
        return self.services.music(self.look, paused=True)


class GamePauseMenu(PauseMenu):
    """The pause menu of the player's game, or of the bot's."""

    def __init__(
        self,
        context: Context,
        play: RestartableScreen,
        reason: Interruption | None = None,
        cost_of_leaving: str = "",
    ) -> None:
        super().__init__(context, reason)
        self._play, self._cost_of_leaving = play, cost_of_leaving

    def ask_to_leave(self, leave: Callable[[], object]) -> None:
        if self._cost_of_leaving:
            self.navigation.open(GiveUpQuestion(self.context, leave, self._cost_of_leaving))
        else:
            leave()

    def items(self) -> tuple[Item, ...]:
        context, rules = self.context, self._play.field().rules
        return (
            Button("Restart", self.restart),
            Button("Settings", lambda: context.navigation.open(SettingsMenu(context))),
            Button("Help", lambda: context.navigation.open(HelpScreen(context, rules))),
            Button("Title", lambda: self.ask_to_leave(context.navigation.go_to_title)),
        )

    def restart(self) -> None:
        self._play.restart()

    def field(self) -> Field:
        return self._play.field()

    def hints(self) -> tuple[Hint, ...]:
        return dialog_hints(self, restart_does="Restart", back_does="Resume")
