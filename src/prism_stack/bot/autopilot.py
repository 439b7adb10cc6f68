"""The bot as a real-time player, which presses the buttons of a running game."""

from collections import deque
from collections.abc import Iterator
from typing import Protocol

from prism_stack.bot.route import Pace, PlannedInput, Route, find_route
from prism_stack.bot.search import rank_moves
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game

_SLICES_PER_TICK = 3
_MIN_TICKS_PER_PIECE = 64  # this leaves a viewer time to follow, and the bot time to search
_MAX_TICKS_BETWEEN_PRESSES = 8
_MIN_PATHFINDING_TICKS = 10


class GameControls(Protocol):
    """A running game and its buttons, such as the app's session."""

    game: Game

    def press(self, action: Action) -> None: ...

    def release(self, action: Action) -> None: ...


class Autopilot:
    """Plays a running game by its buttons, and plans each piece while it moves the one before.

    It must start while a piece is in play, and nothing else may press buttons after that.
    """

    def __init__(self, controls: GameControls, strength: str) -> None:
        self._controls, self._strength = controls, strength
        self._now = controls.game.view().ticks
        self._planned_inputs: deque[PlannedInput] = deque()
        self._planning = self._plan(Route(controls.game, self._now))

    def step(self) -> None:
        """Plan a little further, and send the inputs that are due. Call this before each tick."""
        for _ in range(_SLICES_PER_TICK):
            next(self._planning, None)
        while self._planned_inputs and self._planned_inputs[0].tick == self._now:
            due = self._planned_inputs.popleft()
            if due.down:
                self._controls.press(due.action)
            else:
                self._controls.release(due.action)
        self._now += 1

    def _plan(self, start: Route) -> Iterator[None]:
        """Plan piece after piece on a copy of the game, which runs ahead of the real one."""
        all_previews = previews = start.game.rules.previews
        while start.game.view().phase != "over":
            before, spawn_tick = start.game.search_state(), start.tick
            press_interval = _ticks_between_presses(start.game)
            moves = yield from rank_moves(start.game, self._strength, previews)

            # The route must be found before the real game reaches the tick of its first input.
            start.wait(max(press_interval, self._now + _MIN_PATHFINDING_TICKS - start.tick))
            slices = max(start.tick - self._now - 1, 0) * _SLICES_PER_TICK
            pace = Pace(press_interval, earliest_drop=spawn_tick + _MIN_TICKS_PER_PIECE)
            route = yield from find_route(start, moves, pace, slices)
            self._planned_inputs += route.inputs
            start = Route(route.game, route.tick)

            # The copy knows pieces and rubble that a player cannot see yet. To play fair, the next
            # search leaves out those previews, or else waits for the real game to catch up.
            after = start.game.search_state()
            first_hold = after.hold is not None and before.hold is None
            previews = all_previews - (2 if first_hold else 1)
            rubble_rose = after.rubble_rows > before.rubble_rows
            can_wait_for_a_preview = previews == 0 and press_interval > 2
            resume_after = spawn_tick
            if rubble_rose or can_wait_for_a_preview:
                resume_after, previews = start.tick, all_previews
            while self._now <= resume_after:
                yield


def _ticks_between_presses(game: Game) -> int:
    """Return an interval that allows two presses for each row that the piece falls."""
    gravity = game.rules.gravity_at(game.view().level)
    if gravity.ticks == 0:  # the piece is on the stack at once, so only the lock delay limits it
        return _MAX_TICKS_BETWEEN_PRESSES // 2
    ticks_per_row = gravity.ticks // gravity.rows
    return min(max(ticks_per_row // 2, 1), _MAX_TICKS_BETWEEN_PRESSES)
