"""What the menus that lie over a game have in common."""

from typing import Protocol

from prism_stack.app.context import Context
from prism_stack.app.frame import Field
from prism_stack.app.keys import Command
from prism_stack.app.menu import Menu
from prism_stack.app.page import Hint
from prism_stack.app.session import Session
from prism_stack.app.setup import Setup


class GameScreen(Protocol):
    setup: Setup
    session: Session

    def restart(self) -> None: ...

    def field(self) -> Field: ...


class Dialog(Menu):
    drifts = False
    back_does: str

    def __init__(self, context: Context, play: GameScreen) -> None:
        super().__init__(context)
        self.look, self.caption = play.setup.mode.look, context.screens[-1].caption
        self.play = play

    def key_down(self, key: str) -> None:
        if self.context.keys.means(key, Command.RESTART):
            self.play.restart()
        elif self.context.keys.means(key, Command.QUIT):
            self.context.go_home() if self.context.options.in_a_page else self.context.quit()
        else:
            super().key_down(key)

    def field(self) -> Field:
        return self.play.field()

    def hints(self) -> tuple[Hint, ...]:
        return dialog_hints(self.context, restart_does="Restart", back_does=self.back_does)


def dialog_hints(context: Context, restart_does: str, back_does: str) -> tuple[Hint, ...]:
    hint = context.hint
    return (
        hint("Choose", Command.UP, Command.DOWN),
        hint("Select", Command.CONFIRM),
        hint(restart_does, Command.RESTART),
        hint("Leave" if context.options.in_a_page else "Quit", Command.QUIT),
        hint(back_does, Command.BACK),
    )
