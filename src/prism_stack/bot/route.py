"""From a choice to timed presses, each of them tried on a copy of the real game."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from prism_stack.bot.search import Choice
from prism_stack.engine.actions import DIRECTIONS, QUARTERS, Action
from prism_stack.engine.events import Cleared, Ended, Event, Locked
from prism_stack.engine.game import Game
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement, placement_at

_TAPS = (*QUARTERS, *DIRECTIONS)


class Stroke(NamedTuple):
    tick: int
    action: Action
    down: bool


class Pace(NamedTuple):
    gap: int  # the ticks between two presses
    drop_at: int  # the earliest tick for the hard drop


class Route:
    """Some presses, and the game as they leave it."""

    def __init__(self, game: Game, tick: int, strokes: tuple[Stroke, ...] = ()) -> None:
        self.game, self.tick, self.strokes = game.copy(), tick, strokes
        self.locked: Placement | None = None
        self.is_open = True  # whether the piece can still be moved

    def branch(self) -> "Route":
        other = Route(self.game, self.tick, self.strokes)
        other.locked, other.is_open = self.locked, self.is_open
        return other

    def wait(self, ticks: int) -> None:
        """Let time pass, but none after the piece has locked."""
        until = self.tick + ticks
        while self.is_open and self.tick < until:
            self.tick += 1
            if events := self.game.tick():
                self._handle_events(events)

    def tap(self, action: Action) -> None:
        if self.is_open:
            self._stroke(action, down=True)
            self._stroke(action, down=False)

    def sink(self) -> None:
        self._stroke(Action.SOFT_DROP, down=True)
        floor = self.game.search_state().landing
        while self.is_open and self.game.search_state().pose.place != floor:
            self.wait(2)
        self._stroke(Action.SOFT_DROP, down=False)

    def finish(self, pace: Pace) -> None:
        """Drop the piece, again if the drop guard is up, and go on until the next one appears."""
        self.wait(pace.drop_at - self.tick)
        while self.is_open:
            self.tap(Action.HARD_DROP)
            self.wait(pace.gap)
            while self.is_open and not self.game.rules.locking:  # only the beat locks it
                self.wait(1)
        for _ in range(max(self.game.rules.clear_ticks)):
            if self.game.view().phase != "clearing":
                break
            self.tick += 1
            self.game.tick()

    def _stroke(self, action: Action, down: bool) -> None:
        self.strokes += (Stroke(self.tick, action, down),)
        self._handle_events(self.game.press(action) if down else self.game.release(action))

    def _handle_events(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Locked):
                self.locked = Placement(event.kind, event.cells)
            elif isinstance(event, Cleared) and self.locked:
                self.locked = Placement(self.locked.kind, self.locked.cells, event.spin)
            self.is_open &= not isinstance(event, Locked | Ended)


def find_route(
    start: Route, choices: Sequence[Choice], pace: Pace, slices: int
) -> Generator[None, None, Route]:
    """Return a finished route to the best choice that can be made in time.

    It yields at most `slices` times. With no choice in reach, the piece is dropped as it is.
    """
    held = start.branch()
    held.tap(Action.HOLD)
    held.wait(pace.gap)
    maps = {False: _Map(start, pace.gap), True: _Map(held, pace.gap)}
    for number, (holds, placement) in enumerate(choices):
        known = maps[holds]
        # Only half of what is left goes on one choice, unless it is the best.
        allowed = slices // 2 if number else slices - slices // 4
        while allowed and placement not in known.routes and known.explore_toward(placement):
            allowed, slices = allowed - 1, slices - 1
            yield
        if placement in known.routes:
            route = known.routes[placement].branch()
            route.finish(pace)
            if route.locked == placement:
                return route
    route = start.branch()
    route.finish(pace)
    return route


class _Lead(NamedTuple):
    """A route that has yet to be followed further."""

    route: Route
    presses: int
    column: float
    form: Cells
    is_grounded: bool


class _Map:
    """Where one piece has been brought so far, and what a drop from there would give."""

    def __init__(self, start: Route, gap: int) -> None:
        self.routes: dict[Placement, Route] = {}
        self._gap = gap
        self._seen: set[object] = set()
        self._leads: list[_Lead] = []
        self._note(start, 0)

    def explore_toward(self, goal: Placement) -> bool:
        """Try each button after the most promising route. Return false if none is left."""
        if not self._leads:
            return False
        column, form = _column_and_form(goal.cells)
        lead = min(
            self._leads,
            key=lambda lead: lead.presses + 2 * abs(lead.column - column) + (lead.form != form),
        )
        self._leads.remove(lead)
        for action in _TAPS:
            if action != Action.ROTATE_180 or lead.route.game.rules.has_half_turns:
                route = lead.route.branch()
                route.tap(action)
                route.wait(self._gap)
                self._note(route, lead.presses + 1)
        if not lead.is_grounded:
            route = lead.route.branch()
            route.sink()
            self._note(route, lead.presses + 2)  # it is slow, so it counts double
        return True

    def _note(self, route: Route, presses: int) -> None:
        if not route.is_open:
            if route.locked:
                self.routes.setdefault(route.locked, route)
            return
        outlook = route.game.search_state()
        grid, (kind, orientation, place, spin), floor = outlook.grid, outlook.pose, outlook.landing
        is_grounded = floor == place
        placement = placement_at(grid, kind, orientation, floor, spin if is_grounded else "none")
        if (placement, orientation, is_grounded) not in self._seen:
            self._seen.add((placement, orientation, is_grounded))
            self.routes.setdefault(placement, route)
            self._leads.append(
                _Lead(route, presses, *_column_and_form(placement.cells), is_grounded)
            )


def _column_and_form(cells: Cells) -> tuple[float, Cells]:
    left, top = cells[0]
    return sum(x for x, _ in cells) / len(cells), tuple([(x - left, y - top) for x, y in cells])
