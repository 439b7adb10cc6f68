"""Presses the buttons for a player in real time, under any rules, at two pieces a second."""

from typing import Protocol

from prism_stack.bot.autopilot import GameControls
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Held
from prism_stack.engine.game import Game
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.movegen import Pose
from prism_stack.engine.placement import Placement

_PIECES_PER_SECOND = 2
_TICKS_BETWEEN_PRESSES = 6
_TICKS_BETWEEN_SOFT_DROPS = 1


class AskedPlayer(Protocol):
    """A player that is asked for a move now, and may answer later."""

    @property
    def name(self) -> str: ...

    def ask(self, game: Game) -> None:
        """Give it a copy of the game, to keep."""

    def answer(self) -> Placement | None:
        """Return a move that was legal in that copy, or None for now. It may raise `Forfeit`."""


class PlayerPilot:
    """Makes each move exactly: if gravity is about to spoil it, the last keys come all at once.

    The game must have its rule set's own handling. A player that answers too late is asked again.
    """

    def __init__(self, controls: GameControls, player: AskedPlayer) -> None:
        self._controls, self._player = controls, player
        self._is_waiting = False
        self._piece = -1  # how many had locked when the player was asked
        self._target: Placement | None = None
        self._keys: tuple[Action, ...] = ()
        self._pose: Pose | None = None  # the pose from which the keys lead to the target
        self._press_at = self._drop_at = 0

    def has_move(self) -> bool:
        """Ask the player or take its answer, as needed. Return false while it is thinking."""
        game = self._controls.game
        view = game.view()
        if view.phase != "falling":
            return True
        if not self._is_waiting and (view.pieces != self._piece or self._target is None):
            self._player.ask(game.copy())
            self._is_waiting, self._piece, self._target = True, view.pieces, None
            self._press_at = view.ticks + _TICKS_BETWEEN_PRESSES
            self._drop_at = view.ticks + TICKS_PER_SECOND // _PIECES_PER_SECOND - 1
        if self._is_waiting and (answer := self._player.answer()):
            self._is_waiting, self._pose = False, None
            if view.pieces == self._piece and _needs_hold(game, answer) is not None:
                self._target = answer
        return self._target is not None

    def step(self) -> None:
        """Press whatever is due. Call this before each tick."""
        game = self._controls.game
        if not self.has_move() or game.view().phase != "falling" or not self._target:
            return
        if game.search_state().pose != self._pose or not self._keys:
            self._keys = game.keys_for(self._target)
        now = game.view().ticks
        is_last_drop = self._keys == (Action.HARD_DROP,)
        if self._keys and now >= (self._drop_at if is_last_drop else self._press_at):
            is_soft_drop = self._keys[0] == Action.SOFT_DROP
            gap = _TICKS_BETWEEN_SOFT_DROPS if is_soft_drop else _TICKS_BETWEEN_PRESSES
            self._press_at = now + gap
            self._tap_next()
        if self._keys and self._next_tick_spoils(self._target):
            while self._keys:
                self._tap_next()
        self._pose = game.search_state().pose
        self.has_move()  # ask about a new piece before gravity has moved it

    def _tap_next(self) -> None:
        action, self._keys = self._keys[0], self._keys[1:]
        self._controls.press(action)
        self._controls.release(action)

    def _next_tick_spoils(self, target: Placement) -> bool:
        game = self._controls.game
        ahead = game.copy()
        ahead.tick()
        if ahead.view().pieces != self._piece:
            return True
        has_fallen = ahead.search_state().pose != game.search_state().pose
        return has_fallen and _needs_hold(ahead, target) != (self._keys[0] == Action.HOLD)


def _needs_hold(game: Game, placement: Placement) -> bool | None:
    """Tell whether a placement needs hold, or return None if it cannot be reached at all."""
    try:
        return isinstance(game.copy().play(placement)[0], Held)
    except ValueError:
        return None
