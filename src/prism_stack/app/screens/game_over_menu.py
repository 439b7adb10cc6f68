"""The base class of result screens, and the key hints of any menu over a game."""

from typing import Generic, Protocol, TypeVar

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.gameplay.session import Session
from prism_stack.app.gameplay.setup import Setup
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import Hint


class RestartableScreen(Protocol):
    """What a pause menu or a result needs from the game or the match below it."""

    def restart(self) -> None: ...

    def field(self) -> Field: ...


class GameScreen(RestartableScreen, Protocol):
    """The screen of a solo game."""

    setup: Setup
    session: Session


_Played = TypeVar("_Played", bound=RestartableScreen)


class GameOverMenu(Menu, Generic[_Played]):
    """A menu over a game that has ended."""

    animates_background = False

    def __init__(self, context: Context, play: _Played) -> None:
        super().__init__(context)
        below = context.navigation.top
        self.look, self.caption, self.tint = below.look, below.caption, below.tint
        self.play = play

    def key_down(self, key: str) -> None:
        if self.keys.means(key, Command.RESTART):
            self.play.restart()
        else:
            super().key_down(key)

    def back(self) -> None:
        self.navigation.go_to_title()

    def field(self) -> Field:
        return self.play.field()

    def hints(self) -> tuple[Hint, ...]:
        return dialog_hints(self, restart_does="Play again", back_does="Title")


def dialog_hints(menu: Menu, restart_does: str, back_does: str) -> tuple[Hint, ...]:
    context, hint = menu.context, menu.context.services.keys.hint
    quit_does = "Title" if context.services.options.in_browser else "Quit"
    return (
        menu.choosing_hint(menu.compose()),
        hint("Select", Command.CONFIRM),
        hint(restart_does, Command.RESTART),
        *([] if quit_does == back_does else [hint(quit_does, Command.QUIT)]),
        hint(back_does, Command.BACK),
    )
