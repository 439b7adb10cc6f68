"""The question that is asked before a game with progress in it is given up."""

from collections.abc import Callable

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.frame import Field, Music
from prism_stack.app.outputs.page import Button, Hint, Page, Paragraph
from prism_stack.storage.replay_files import MIN_HISTORY_PIECES

_USUAL_COST = "You cannot continue this game later."
_KEY_REPEAT_US = 200_000  # a held key repeats more often than this


def ask_before_giving_up(context: Context, pieces: int, give_up: Callable[[], object]) -> None:
    """Give up a game of this many pieces: at once if it has hardly begun, or else after asking."""
    if pieces < MIN_HISTORY_PIECES:
        give_up()
    else:
        context.navigation.open(GiveUpQuestion(context, give_up))


class GiveUpQuestion(Menu):
    """Asks whether to give up a game. The safe answer comes first, and the restart key confirms."""

    animates_background = False

    def __init__(
        self, context: Context, give_up: Callable[[], object], cost: str = _USUAL_COST
    ) -> None:
        super().__init__(context)
        self._below = context.navigation.top
        self.look, self.caption = self._below.look, self._below.caption
        self.tint = self._below.tint
        self._give_up, self._cost = give_up, cost
        self._quiet_in_us = 0
        self._restart_presses = 0

    def compose(self) -> Page:
        return Page(
            "dialog",
            "Give up?",
            (
                Paragraph(self._cost),
                Button("Keep it", self.back),
                Button("Give up", self._confirm),
            ),
        )

    def _confirm(self) -> None:
        self.back_and_then(self._give_up)

    def key_down(self, key: str) -> None:
        keys = self.keys
        if not keys.means(key, Command.RESTART):
            super().key_down(key)
        elif keys.limits.only_taps:
            self._restart_presses += 1
            self._quiet_in_us = _KEY_REPEAT_US
        else:
            self._confirm()

    def advance(self, elapsed_us: int) -> None:
        """A plain terminal reports a held key as many presses, so only a lone press confirms."""
        super().advance(elapsed_us)
        self._quiet_in_us -= elapsed_us
        if self._quiet_in_us <= 0:
            presses, self._restart_presses = self._restart_presses, 0
            if presses == 1:
                self._confirm()

    def field(self) -> Field | None:
        return self._below.field()

    def music(self) -> Music | None:
        return self._below.music()

    def hints(self) -> tuple[Hint, ...]:
        hint = self.keys.hint
        return (
            hint("Choose", Command.UP, Command.DOWN),
            hint("Select", Command.CONFIRM),
            hint("Give up", Command.RESTART),
            hint("Keep it", Command.BACK),
        )
