"""The loading screen, which plays a replay through before another screen uses it."""

from collections.abc import Callable, Iterator
from itertools import islice

from prism_stack.app.framework.screen import Context, Screen
from prism_stack.app.inputs.keymap import Command
from prism_stack.app.outputs.page import Hint, Page, Paragraph
from prism_stack.replay.errors import ReplayError

_SLICES_A_FRAME = 8


class LoadingScreen(Screen):
    """Does a little of some work in each frame, shows its progress, and then calls `then`."""

    caption = "Loading"

    def __init__(self, context: Context, work: Iterator[float], then: Callable[[], None]) -> None:
        super().__init__(context)
        self._work = work
        self._then = then
        self._done = 0.0

    @staticmethod
    def run(context: Context, work: Iterator[float], then: Callable[[], None]) -> None:
        """Start the work. If it is short, it is over before this screen is seen."""
        screen = LoadingScreen(context, work, then)
        context.navigation.open(screen)
        screen.advance(0)

    def advance(self, elapsed_us: int) -> None:
        try:
            progress = list(islice(self._work, _SLICES_A_FRAME))
        except ReplayError as error:
            self.navigation.close()
            self.notices.warn(str(error))
            return
        if len(progress) == _SLICES_A_FRAME:
            self._done = progress[-1]
        else:
            self.navigation.close()
            self._then()

    def key_down(self, key: str) -> None:
        if self.keys.means(key, Command.BACK):
            self.navigation.close()

    def page(self) -> Page:
        return Page("dialog", "Loading", (Paragraph(f"{self._done:.0%}"),))

    def hints(self) -> tuple[Hint, ...]:
        return (self.keys.hint("Cancel", Command.BACK),)
