"""Plays out some placements on a copy of a game, one key at a time and slowly enough to follow."""

from collections.abc import Iterable, Iterator

from prism_stack.app.gameplay.recent_events import Listener
from prism_stack.app.gameplay.session import Session
from prism_stack.bot.presses import Press, Presses, PressFinder, SoftDrop
from prism_stack.bot.search import run_to_end
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement

_BEFORE_A_PIECE_US, _AFTER_A_PRESS_US, _AFTER_A_ROW_US = 600_000, 380_000, 35_000
_AT_THE_END_US = 1_100_000


def presses_for(game: Game, placement: Placement) -> Presses:
    """Return the presses that a person would use: soft drop is held down, and not tapped."""
    game = _without_gravity(game)
    hold: Presses = (Action.HOLD,) if game.keys_for(placement)[0] == Action.HOLD else ()
    if hold:
        game.tap(Action.HOLD)
    state = game.search_state()
    presses = run_to_end(PressFinder(state, state.pose).presses_to(placement))
    assert presses, "every legal placement can be reached"
    return *hold, *presses


class MoveDemo:
    """`presses` are those of the piece that is being played, and `pressing` is the latest."""

    def __init__(
        self, game: Game, placements: Iterable[Placement], listener: Listener | None = None
    ) -> None:
        self.session = Session(_without_gravity(game), listener)
        self.presses: Presses = ()
        self.pressing: Press | None = None
        self.is_done = False
        self._steps = self._play(placements)
        self._wait_us = next(self._steps)

    def advance(self, elapsed_us: int) -> None:
        self.session.advance(elapsed_us)
        self._wait_us -= elapsed_us
        while self._wait_us <= 0 and not self.is_done:
            self._wait_us += next(self._steps, 0)

    def _play(self, placements: Iterable[Placement]) -> Iterator[int]:
        """Press the keys, and yield the time to wait after each."""
        game = self.session.game
        for placement in placements:
            while game.view().phase == "clearing":
                self.session.tick()
            self.presses, self.pressing = presses_for(game, placement), None
            yield _BEFORE_A_PIECE_US
            for press in self.presses:
                self.pressing = press
                if isinstance(press, SoftDrop):
                    while not press.is_done(game.search_state()):
                        self._tap(Action.SOFT_DROP)
                        yield _AFTER_A_ROW_US
                else:
                    self._tap(press)
                yield _AFTER_A_PRESS_US
        yield _AT_THE_END_US
        self.is_done = True

    def _tap(self, action: Action) -> None:
        self.session.press(action)
        self.session.release(action)


def _without_gravity(game: Game) -> Game:
    copy = game.at_next_turn()
    copy.drop_time_limit()
    copy.set_gravity(False)
    copy.set_handling(copy.rules.handling)
    return copy
