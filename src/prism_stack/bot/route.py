"""Pathfinding: from a chosen move to the timed button presses that make it.

The move generator ignores time, but gravity and the lock delay do not wait. So every press is
tried on a copy of the real game, and a move that cannot be made in time gives way to the next.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from prism_stack.bot.presses import TO_THE_STACK, Presses, PressFinder, SoftDrop, stops_in_the_air
from prism_stack.bot.search import Move
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Cleared, Ended, Event, Locked
from prism_stack.engine.game import Game
from prism_stack.engine.key_search import MOVES_AND_ROTATIONS
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement, placement_at

_SOFT_DROP_COST = 2  # a soft drop is slow, so it counts as two taps


class PlannedInput(NamedTuple):
    """A button that goes down or up at a tick."""

    tick: int
    action: Action
    down: bool


class Pace(NamedTuple):
    """How fast a route may be played."""

    ticks_between_presses: int
    earliest_drop: int  # the first tick for the hard drop


class Route:
    """A sequence of inputs for one piece, with a copy of the game as they leave it."""

    def __init__(self, game: Game, tick: int, inputs: tuple[PlannedInput, ...] = ()) -> None:
        self.game = game.copy()
        self.tick = tick
        self.inputs = inputs
        self.locked: Placement | None = None  # where the piece locked, once it has
        self.can_move = True

    def copy(self) -> "Route":
        """Return a route that can be continued without changing this one."""
        other = Route(self.game, self.tick, self.inputs)
        other.locked, other.can_move = self.locked, self.can_move
        return other

    def wait(self, ticks: int) -> None:
        """Let time pass, but stop as soon as the piece locks."""
        until = self.tick + ticks
        while self.can_move and self.tick < until:
            self.tick += 1
            if events := self.game.tick():
                self._handle_events(events)

    def tap(self, action: Action) -> None:
        """Press and release a button, unless the piece has locked."""
        if self.can_move:
            self._input(action, down=True)
            self._input(action, down=False)

    def soft_drop(self, drop: SoftDrop = TO_THE_STACK) -> None:
        """Hold soft drop until the piece has fallen that far."""
        if drop.is_done(self.game.search_state()):
            return
        self._input(Action.SOFT_DROP, down=True)
        while self.can_move and not drop.is_done(self.game.search_state()):
            self.wait(2 if drop == TO_THE_STACK else 1)  # looking less often makes a search quicker
        self._input(Action.SOFT_DROP, down=False)

    def finish(self, pace: Pace) -> None:
        """Hard drop the piece, and go on until the next one appears."""
        self.wait(pace.earliest_drop - self.tick)
        while self.can_move:  # the drop guard may swallow the first presses
            self.tap(Action.HARD_DROP)
            self.wait(pace.ticks_between_presses)
            while self.can_move and not self.game.rules.locking:  # only gravity locks the piece
                self.wait(1)
        for _ in range(max(self.game.rules.clear_ticks)):
            if self.game.view().phase != "clearing":
                break
            self.tick += 1
            self.game.tick()

    def _input(self, action: Action, down: bool) -> None:
        self.inputs += (PlannedInput(self.tick, action, down),)
        self._handle_events(self.game.press(action) if down else self.game.release(action))

    def _handle_events(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Locked):
                self.locked = Placement(event.kind, event.cells)
                self.can_move = False
            elif isinstance(event, Cleared) and self.locked:
                self.locked = Placement(self.locked.kind, self.locked.cells, event.spin)
            elif isinstance(event, Ended):
                self.can_move = False


def find_route(
    start: Route, moves: Sequence[Move], pace: Pace, slices: int
) -> Generator[None, None, Route]:
    """Return a finished route for the first of `moves` that can be made in time.

    It yields at most `slices` times. If no move can be made, the piece is dropped as it is.
    """
    after_hold = start.copy()
    after_hold.tap(Action.HOLD)
    after_hold.wait(pace.ticks_between_presses)
    without_hold = _Pathfinder(start, pace.ticks_between_presses)
    with_hold = _Pathfinder(after_hold, pace.ticks_between_presses)
    for rank, move in enumerate(moves):
        pathfinder, target = with_hold if move.uses_hold else without_hold, move.placement
        # The best move may use three quarters of the slices, and each other half of what is left.
        budget = slices - slices // 4 if rank == 0 else slices // 2
        for _ in islice(pathfinder.search_for(target), budget):
            slices -= 1
            yield
        if target in pathfinder.routes:
            route = pathfinder.routes[target].copy()
            route.finish(pace)
            if route.locked == target:
                return route
    route = start.copy()
    route.finish(pace)
    return route


class _OpenRoute(NamedTuple):
    """A route on the pathfinder's frontier, which has yet to be continued."""

    route: Route
    cost: int  # in presses
    column: float  # of the piece's centre
    outline: Cells
    is_grounded: bool


class _Pathfinder:
    """A best-first search over button presses for one piece.

    `routes` has a route for each placement found so far, which a hard drop would complete.
    """

    def __init__(self, start: Route, ticks_between_presses: int) -> None:
        self.routes: dict[Placement, Route] = {}
        self._ticks_between_presses = ticks_between_presses
        self._seen: set[tuple[Placement, int, bool]] = set()
        self._frontier: list[_OpenRoute] = []
        self._start = start
        self._add(start, cost=0)

    def search_for(self, target: Placement) -> Iterator[None]:
        """Work in slices until `routes` has the target, or nothing is left to try."""
        state = self._start.game.search_state()
        if target not in self.routes and state.grid.is_under_cover(state.board, target.cells):
            presses = yield from PressFinder(state, state.pose).presses_to(target)
            if presses and stops_in_the_air(presses):
                self._follow(presses[:-1], target)
                return
        while self._frontier and target not in self.routes:
            self._explore_toward(target)
            yield

    def _follow(self, presses: Presses, target: Placement) -> None:
        """Take a way that stops in mid-air. Once it has, the taps come quickly, before gravity."""
        route, gap = self._start.copy(), self._ticks_between_presses
        for press in presses:
            if isinstance(press, SoftDrop):
                route.soft_drop(press)
                gap = 1
            else:
                route.tap(press)
                route.wait(gap)
        self.routes[target] = route

    def _explore_toward(self, target: Placement) -> None:
        """Try each button after the most promising route."""
        column, outline = _column_and_outline(target.cells)

        def estimated_cost(candidate: _OpenRoute) -> float:
            needs_rotation = candidate.outline != outline
            return candidate.cost + 2 * abs(candidate.column - column) + needs_rotation

        best = min(self._frontier, key=estimated_cost)
        self._frontier.remove(best)
        for action in MOVES_AND_ROTATIONS:
            if action != Action.ROTATE_180 or best.route.game.rules.has_half_turns:
                route = best.route.copy()
                route.tap(action)
                route.wait(self._ticks_between_presses)
                self._add(route, best.cost + 1)
        if not best.is_grounded:
            route = best.route.copy()
            route.soft_drop()
            self._add(route, best.cost + _SOFT_DROP_COST)

    def _add(self, route: Route, cost: int) -> None:
        """Record where a route leads, and put it on the frontier if that is somewhere new."""
        if not route.can_move:
            if route.locked:
                self.routes.setdefault(route.locked, route)
            return
        state = route.game.search_state()
        pose, landing = state.pose, state.landing
        is_grounded = landing == pose.origin
        spin = pose.spin if is_grounded else "none"  # a hard drop from the air undoes a spin
        placement = placement_at(state.grid, pose.kind, pose.orientation, landing, spin)
        key = placement, pose.orientation, is_grounded
        if key not in self._seen:
            self._seen.add(key)
            self.routes.setdefault(placement, route)
            column, outline = _column_and_outline(placement.cells)
            self._frontier.append(_OpenRoute(route, cost, column, outline, is_grounded))


def _column_and_outline(cells: Cells) -> tuple[float, Cells]:
    """Return the mean x of a piece's cells, and the cells relative to the first of them."""
    first_x, first_y = cells[0]
    column = sum(x for x, _ in cells) / len(cells)
    return column, tuple([(x - first_x, y - first_y) for x, y in cells])
