"""Plays out some placements on a copy of a game, one key at a time and slowly enough to follow."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from prism_stack.app.gameplay.recent_events import Listener
from prism_stack.app.gameplay.session import Session
from prism_stack.bot.presses import Press, Presses, PressFinder, SoftDrop
from prism_stack.bot.search import run_to_end
from prism_stack.coach.finesse import fewest_presses, has_finesse
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game
from prism_stack.engine.placement import Placement
from prism_stack.replay.positions import placement_locked

_BEFORE_A_PIECE_US, _AFTER_A_PRESS_US, _AFTER_A_ROW_US = 600_000, 380_000, 35_000
_AT_THE_END_US = 1_100_000


class ToWall(NamedTuple):
    """A direction, held until the piece stops."""

    action: Action


ShownPress = Press | ToWall
ShownPresses = tuple[ShownPress, ...]


def presses_for(game: Game, placement: Placement, with_finesse: bool = False) -> ShownPresses:
    """Return the presses that a person would use: soft drop is held down, and not tapped.

    With finesse, so is a direction, wherever that saves presses.
    """
    game = _without_gravity(game)
    hold: Presses = (Action.HOLD,) if game.keys_for(placement)[0] == Action.HOLD else ()
    if hold:
        game.tap(Action.HOLD)
    state = game.search_state()
    presses = run_to_end(PressFinder(state, state.pose).presses_to(placement))
    assert presses, "every legal placement can be reached"
    shorter = _finesse_presses(game, placement) if with_finesse else ()
    return *hold, *(shorter if 0 < len(shorter) < len(presses) else presses)


def _finesse_presses(game: Game, placement: Placement) -> ShownPresses:
    """Return the presses for an empty board, unless the stack or a move so far spoils them."""
    if not has_finesse(game.rules) or placement.spin != "none":
        return ()
    trial, steering = game.copy(), fewest_presses(game.rules, placement.kind, placement.cells)
    for action, to_wall in steering:
        trial.tap(*[action] * (game.rules.well.width if to_wall else 1))
    if placement_locked(trial.tap(Action.HARD_DROP)) != placement:
        return ()
    held = (ToWall(action) if to_wall else action for action, to_wall in steering)
    return *held, Action.HARD_DROP


class MoveDemo:
    """`presses` are those of the piece that is being played, and `pressing` is the latest."""

    def __init__(
        self,
        game: Game,
        placements: Iterable[Placement],
        listener: Listener | None = None,
        with_finesse: bool = False,
    ) -> None:
        self._with_finesse = with_finesse
        self.session = Session(_without_gravity(game), listener)
        self.presses: ShownPresses = ()
        self.pressing: ShownPress | None = None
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
            self.presses, self.pressing = presses_for(game, placement, self._with_finesse), None
            yield _BEFORE_A_PIECE_US
            for press in self.presses:
                self.pressing = press
                if isinstance(press, SoftDrop):
                    while not press.is_done(game.search_state()):
                        self._tap(Action.SOFT_DROP)
                        yield _AFTER_A_ROW_US
                elif isinstance(press, ToWall):
                    for _ in range(game.rules.well.width // 2):
                        self._tap(press.action)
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
