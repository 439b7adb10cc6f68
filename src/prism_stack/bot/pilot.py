"""The bot at the controls of a running game. It plans each piece while it moves the one before."""

from collections import deque
from collections.abc import Iterator
from typing import Protocol

from prism_stack.bot.route import Pace, Route, Stroke, find_route
from prism_stack.bot.search import think
from prism_stack.engine.actions import Action
from prism_stack.engine.game import Game

_SLICES_A_TICK = 3
_PIECE_TICKS = 64  # no piece is dropped sooner, which leaves time to follow it and to think
_CALM_GAP = 8
_ROUTE_TICKS = 10  # the least that is set aside to find the presses


class Controls(Protocol):
    game: Game

    def press(self, action: Action) -> None: ...

    def release(self, action: Action) -> None: ...


class Pilot:
    """It must be the only one to press buttons, from a moment when a piece is in play."""

    def __init__(self, controls: Controls, strength: str) -> None:
        self._controls, self._strength = controls, strength
        self._now = controls.game.view().ticks
        self._strokes: deque[Stroke] = deque()
        self._planning = self._plan(Route(controls.game, self._now))

    def step(self) -> None:
        """Think a little, and press what is due. Call this once before each tick."""
        for _ in range(_SLICES_A_TICK):
            next(self._planning, None)
        while self._strokes and self._strokes[0].tick == self._now:
            _, action, down = self._strokes.popleft()
            (self._controls.press if down else self._controls.release)(action)
        self._now += 1

    def _plan(self, start: Route) -> Iterator[None]:
        """Follow the game from piece to piece on a copy, which runs ahead of the real one."""
        previews = start.game.rules.previews
        while start.game.view().phase != "over":
            before, appears_at, gap = start.game.search_state(), start.tick, _gap(start.game)
            choices = yield from think(start.game, self._strength, previews)
            start.wait(max(gap, self._now + _ROUTE_TICKS - start.tick))
            slices = max(start.tick - self._now - 1, 0) * _SLICES_A_TICK
            pace = Pace(gap, appears_at + _PIECE_TICKS)
            route = yield from find_route(start, choices, pace, slices)
            self._strokes += route.strokes
            start = Route(route.game, route.tick)

            # The copy knows more than a player does yet: later pieces, and rubble still to rise.
            after = start.game.search_state()
            previews = before.rules.previews - 1 - (bool(after.hold) and not before.hold)
            can_wait_for_a_preview = not previews and gap > 2
            if after.rubble_rows > before.rubble_rows or can_wait_for_a_preview:
                appears_at, previews = start.tick, before.rules.previews
            while self._now <= appears_at:
                yield


def _gap(game: Game) -> int:
    """Press twice for each row that the piece falls. One that is never in the air can wait."""
    rows, ticks = game.rules.gravity_at(game.view().level)
    return min(max(ticks // rows // 2, 1), _CALM_GAP) if ticks else _CALM_GAP // 2
