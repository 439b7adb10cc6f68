"""A game against the clock: turns time into ticks and remembers what happened lately."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from prism_stack.app.frame import Field, Moment
from prism_stack.app.signals import Happening
from prism_stack.coach.tally import Tally
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Cleared, Ended, Event
from prism_stack.engine.game import Game, charge
from prism_stack.engine.handling import TICKS_PER_SECOND, Handling

SECOND_US = 1_000_000
SPLIT_LINES = 10
LONGEST_EFFECT_US = 3 * SECOND_US


class Session:
    def __init__(self, game: Game, listener: Callable[[Happening], None] | None = None) -> None:
        self.game = game
        self._listener = listener
        self.is_over = game.view().phase == "over"
        self.tally = Tally(game.rules)
        self.splits: list[int] = []  # the tick at which each ten lines were reached
        self._clock_us = 0
        self._recent: deque[tuple[int, Happening]] = deque()

    def press(self, action: Action) -> None:
        self.tally.pressed(action)
        self._witness(self.game.press(action))

    def release(self, action: Action) -> None:
        self.game.release(action)

    def charge(self, action: Action, ticks: int) -> None:
        self.tally.pressed(action)
        self._witness(charge(self.game, action, ticks))

    def set_handling(self, handling: Handling) -> None:
        self.game.set_handling(handling)

    def advance(self, elapsed_us: int) -> None:
        """Run the ticks that fall due. The remainder is kept, so frame rate changes nothing."""
        before = self._clock_us * TICKS_PER_SECOND // SECOND_US
        self._clock_us += elapsed_us
        for _ in range(self._clock_us * TICKS_PER_SECOND // SECOND_US - before):
            self._witness(self.game.tick())
        self._forget_the_old()

    def _witness(self, events: Sequence[Event]) -> None:
        if not events:
            return
        self.tally.saw(events)
        self.report(events)
        if any(isinstance(event, Cleared) for event in events):
            view = self.game.view()
            self.splits += [view.ticks] * (view.lines // SPLIT_LINES - len(self.splits))

    def report(self, happenings: Iterable[Happening]) -> None:
        for happening in happenings:
            self._recent.append((self._clock_us, happening))
            self.is_over |= isinstance(happening, Ended)
            if self._listener:
                self._listener(happening)

    def field(self) -> Field:
        recent = tuple([Moment(what, (self._clock_us - at) // 1000) for at, what in self._recent])
        return Field(self.game.rules, self.game.view(), recent)

    def _forget_the_old(self) -> None:
        while self._recent and self._clock_us - self._recent[0][0] > LONGEST_EFFECT_US:
            self._recent.popleft()
