"""A game in play: buttons go in, ticks pass, events come out."""

from collections.abc import Iterable
from copy import copy, deepcopy
from reprlib import repr as brief
from sys import maxsize
from typing import Any, Self

from prism_stack.engine.actions import DIRECTIONS, QUARTERS, Action
from prism_stack.engine.arguments import whole_number
from prism_stack.engine.events import Event, HardDropped, SoftDropped
from prism_stack.engine.goals import Goal
from prism_stack.engine.handling import Handling, timing_of
from prism_stack.engine.playfield import Playfield
from prism_stack.engine.rules import Rules

_BITS = {action: 1 << number for number, action in enumerate(Action)}
_LEFT, _RIGHT = _BITS[Action.LEFT], _BITS[Action.RIGHT]
_SOFT_DROP, _HARD_DROP = _BITS[Action.SOFT_DROP], _BITS[Action.HARD_DROP]
_DIRECTIONS = {_BITS[action]: direction for action, direction in DIRECTIONS.items()}
_QUARTERS = {_BITS[action]: quarters for action, quarters in QUARTERS.items()}
_ONE_ROW = SoftDropped(1)


class Game(Playfield):
    """One game. The same rules, seed and inputs give the same game on every platform.

    `level` is the start level. `board` is rows of text, top first, that rest on the floor: `.` is
    empty, and a piece letter or `X` is filled. `queue` is dealt before the randomizer's first
    piece. `handling` replaces the rule set's own timing. Meeting a `goal` ends the game. A bad
    argument raises a `ValueError` that names it.

    `press`, `release`, `tap` and `tick` return the events that they caused, in order. After the
    end they do nothing.

    `charge`, `release_all`, `at_next_turn`, `put_in_hold`, `set_gravity`, `drop_time_limit` and
    `search_state` serve Prism Stack's own screens, replays and bot. They are not part of the
    library's promised interface, and may change in any release.
    """

    __slots__ = ("_direction", "_down", "_guard_until", "_repeat_in", "_soft_drop_in", "_timing")

    def __init__(
        self,
        rules: Rules,
        *,
        seed: int | None = None,
        level: int | None = None,
        board: Iterable[str] = (),
        queue: str = "",
        handling: Handling | None = None,
        goal: Goal | None = None,
    ) -> None:
        self._down = self._direction = self._repeat_in = self._soft_drop_in = self._guard_until = 0
        super().__init__(rules, seed, level, board, queue, goal)
        self.set_handling(rules.handling if handling is None else handling)

    def set_handling(self, handling: Handling) -> None:
        """Change how buttons behave from now on."""
        self._timing = timing_of(handling)

    def copy(self) -> Self:
        """Return an independent game with the same future."""
        return copy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A game's own values are immutable, so only what a subclass adds is copied deeply."""
        twin = memo[id(self)] = copy(self)
        if type(self) is not Game:
            state: Any = object.__getstate__(self)
            attributes, slots = state
            for name, value in ((attributes or {}) | slots).items():
                if name not in Game.__slots__ and name not in Playfield.__slots__:
                    setattr(twin, name, deepcopy(value, memo))
        return twin

    def press(self, action: Action) -> tuple[Event, ...]:
        """Put a button down. It acts now, between ticks, unless it was down already."""
        events: list[Event] = []
        self._press(_bit(action), events)
        return tuple(events)

    def release(self, action: Action) -> tuple[Event, ...]:
        """Let a button go."""
        self._release(_bit(action))
        return ()

    def tap(self, *actions: Action) -> tuple[Event, ...]:
        """Press and release each button in turn. No time passes."""
        events: list[Event] = []
        for button in [_bit(action) for action in actions]:
            self._press(button, events)
            self._release(button)
        return tuple(events)

    def tick(self, n: int = 1) -> tuple[Event, ...]:
        """Let `n` ticks pass; 120 make a second."""
        events: list[Event] = []
        is_timed = self._goal is not None and self._goal.counts_time
        for _ in range(whole_number("n", n, 0, maxsize)):
            if self._phase == "over":
                break
            self._tick(events)
            if is_timed:
                self._end_if_goal_is_decided(events)
        return tuple(events)

    # The game's own methods, which the library does not promise.

    def charge(self, action: Action, ticks: int) -> tuple[Event, ...]:
        """Press a button that has been held for `ticks` already, so that it repeats sooner."""
        events = self.press(action)
        if _bit(action) in _DIRECTIONS:
            self._repeat_in -= ticks
        return events

    def release_all(self) -> None:
        """Release every button, so that another player can take the game over."""
        for action in Action:
            self.release(action)

    def at_next_turn(self) -> Self:
        """Return a copy with every button released, and with any line clear played to its end."""
        game = self.copy()
        game.release_all()
        while game._phase == "clearing":
            game.tick()
        return game

    def put_in_hold(self, kind: str) -> None:
        """Put a piece in the hold slot, to set up a position that starts with one."""
        self._hold = kind

    def set_gravity(self, on: bool) -> None:
        """Switch gravity on or off.

        Without gravity a piece neither falls nor locks by itself, and a hard drop always locks.
        """
        was_on = not self._weightless
        if on == was_on:
            return
        self._weightless = not on
        self._fall = self._grounded_ticks = 0
        self._feel_gravity()
        if self._phase == "falling":
            self._sink()

    def drop_time_limit(self) -> None:
        """Remove a goal that counts time, so that the game goes on as long as the player likes."""
        if self._goal and self._goal.counts_time:
            self._goal = None

    # Buttons and timers.

    def _press(self, button: int, events: list[Event]) -> None:
        if self._down & button:
            return
        self._down |= button
        if button in _DIRECTIONS:
            self._steer(_DIRECTIONS[button])
        elif button == _SOFT_DROP:
            self._soft_drop_in = self._soft_drop_interval()
        if self._phase != "falling":
            return
        if button in _DIRECTIONS:
            self._shift(self._direction, events)
        elif button in _QUARTERS:
            if self._turn(_QUARTERS[button], events):
                self._cut_repeat()
                if self._is_sliding():
                    self._shift(self._direction, events, to_the_wall=True)
        elif button == _HARD_DROP:
            if self._ticks >= self._guard_until:
                self._hard_drop(events)
        elif button == _SOFT_DROP:
            self._soft_drop(events)
        else:
            self._swap_with_hold(events)

    def _release(self, button: int) -> None:
        self._down &= ~button
        if _DIRECTIONS.get(button) == self._direction:
            self._steer(_DIRECTIONS.get(self._down & (_LEFT | _RIGHT), 0))

    def _steer(self, direction: int) -> None:
        self._direction = direction
        self._repeat_in = self._timing.repeat_delay or 0

    def _spawn(self, kind: str, events: list[Event]) -> None:
        super()._spawn(kind, events)
        self._cut_repeat()

    def _cut_repeat(self) -> None:
        if self._direction:
            self._repeat_in = max(self._repeat_in, self._timing.repeat_cut)

    def _is_sliding(self) -> bool:
        """Tell whether a direction is charged, with an instant repeat."""
        delay, interval = self._timing[:2]
        return bool(self._direction) and delay is not None and not interval and self._repeat_in <= 0

    def _soft_drop_interval(self) -> int:
        """A soft drop stands in for gravity, so it must never be the slower of the two."""
        rows, ticks = self._gravity
        interval = self._timing.soft_drop_interval
        return min(interval, ticks // rows) if self._rules.locking else interval

    def _soft_drop(self, events: list[Event]) -> None:
        if self._rules.locking:
            self._fall = 0
        if self._is_grounded():
            return
        points = self._rules.scoring.soft_drop
        if self._timing.soft_drop_interval:
            self._drop_to(self._place + self._grid.stride, points)
            events.append(_ONE_ROW)
        else:
            events.append(SoftDropped(self._drop_to(self._landing(), points)))

    def _hard_drop(self, events: list[Event]) -> None:
        rows = self._drop_to(self._landing(), self._rules.scoring.hard_drop)
        events.append(HardDropped(self._kind, self._cells_at(self._place), rows))
        if self._rules.locking or self._weightless:
            self._lock(events, self._spin())

    def _tick(self, events: list[Event]) -> None:
        self._ticks += 1
        # Both beats run on through a clear, so that a held key is never dead afterwards.
        repeats, soft_drops = self._repeat_is_due(), self._soft_drop_is_due()
        if self._phase == "clearing":
            self._clear_in -= 1
            if not self._clear_in:
                self._settle(events)
            return

        was_grounded = self._is_grounded()
        if repeats:
            self._shift(self._direction, events, to_the_wall=not self._timing.repeat_interval)
        locking = self._rules.locking
        if not locking:
            self._keep_the_beat(soft_drops, events)
        elif not self._is_grounded():
            if soft_drops:
                self._soft_drop(events)
            elif not self._down & _SOFT_DROP and self._gravity_is_due():
                self._place += self._grid.stride
        elif was_grounded and not self._weightless:  # the tick of landing is not counted
            self._grounded_ticks += 1
            if self._grounded_ticks >= locking.delay_ticks:
                self._lock_by_timer(events)

    def _keep_the_beat(self, soft_drops: bool, events: list[Event]) -> None:
        if soft_drops:
            self._soft_drop(events)
        if self._gravity_is_due():
            if self._is_grounded():
                self._lock_by_timer(events)
            else:
                self._place += self._grid.stride

    def _lock_by_timer(self, events: list[Event]) -> None:
        self._guard_until = self._ticks + self._timing.drop_guard
        self._lock(events, self._spin())

    def _repeat_is_due(self) -> bool:
        if not self._direction or self._timing.repeat_delay is None:
            return False
        self._repeat_in -= 1
        if self._repeat_in > 0:
            return False
        self._repeat_in = self._timing.repeat_interval
        return True

    def _soft_drop_is_due(self) -> bool:
        if not self._down & _SOFT_DROP:
            return False
        self._soft_drop_in -= 1
        if self._soft_drop_in > 0:
            return False
        self._soft_drop_in = self._soft_drop_interval()
        return True

    def _gravity_is_due(self) -> bool:
        rows, ticks = self._gravity
        self._fall += rows
        if self._fall < ticks:
            return False
        self._fall -= ticks
        return True


def _bit(action: Action) -> int:
    try:
        return _BITS[action]
    except (KeyError, TypeError):
        raise ValueError(f"action must be a member of Action, not {brief(action)}") from None
