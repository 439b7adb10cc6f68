"""The `Game` class, which turns button presses and ticks into moves on the playfield."""

from collections.abc import Iterable
from copy import copy, deepcopy
from reprlib import repr as brief
from sys import maxsize
from typing import Any, Self

from prism_stack.engine.actions import DIRECTIONS, QUARTERS, Action
from prism_stack.engine.arguments import whole_number
from prism_stack.engine.events import Event, HardDropped, SoftDropped
from prism_stack.engine.garbage import MAX_ATTACK
from prism_stack.engine.goals import Goal
from prism_stack.engine.handling import Handling, timing_of
from prism_stack.engine.placement_playfield import PlacementPlayfield
from prism_stack.engine.playfield import Playfield
from prism_stack.engine.rules import Rules
from prism_stack.engine.scoring import Streak

# Each button is one bit, so that the set of buttons that are down is an immutable integer.
_BUTTON_BITS = {action: 1 << number for number, action in enumerate(Action)}
_LEFT, _RIGHT = _BUTTON_BITS[Action.LEFT], _BUTTON_BITS[Action.RIGHT]
_SOFT_DROP, _HARD_DROP = _BUTTON_BITS[Action.SOFT_DROP], _BUTTON_BITS[Action.HARD_DROP]
_DIRECTIONS = {_BUTTON_BITS[action]: direction for action, direction in DIRECTIONS.items()}
_QUARTERS = {_BUTTON_BITS[action]: quarters for action, quarters in QUARTERS.items()}
_SOFT_DROPPED_ONE_ROW = SoftDropped(1)


class Game(PlacementPlayfield):
    """One game. The same rules, seed and inputs give the same game on every platform.

    `level` is the start level. `board` is rows of text, top first, that rest on the floor: `.` is
    empty, and a piece letter or `X` is filled. `queue` is dealt before the randomizer's first
    piece, and `hold` is a letter to start with in hold. `handling` replaces the rule set's own
    timing. Meeting a `goal` ends the game. A bad argument raises a `ValueError` that names it.

    `press`, `release`, `tap` and `tick` return the events that they caused, in order. After the
    end they do nothing.

    `charge`, `release_all`, `at_next_turn`, `whole_queue`, `end_queue_after`, `set_streak`,
    `set_gravity`, `drop_time_limit`, `is_over`, `rows_sent`, `keep_sent_attacks`,
    `take_sent_attacks`, `resting_places_by_piece` and `search_state` serve Prism Stack's own
    screens, replays and bots. They are not part of the library's promised interface, and may
    change in any release.
    """

    __slots__ = (
        "_buttons_down",
        "_direction",
        "_drop_guard_until",
        "_repeat_ticks_left",
        "_soft_drop_ticks_left",
        "_timing",
    )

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
        hold: str | None = None,
    ) -> None:
        self._buttons_down = 0
        self._direction = 0  # the held direction that repeats: -1 for left, 1 for right, or 0
        self._repeat_ticks_left = 0
        self._soft_drop_ticks_left = 0
        self._drop_guard_until = 0  # hard drops are ignored before this tick
        super().__init__(rules, seed, level, board, queue, hold, goal)
        self.set_handling(rules.handling if handling is None else handling)

    def set_handling(self, handling: Handling) -> None:
        """Change how buttons behave from now on."""
        self._timing = timing_of(handling)

    def copy(self) -> Self:
        """Return an independent game with the same future."""
        return copy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Copy the game. Its own values are immutable, so only a subclass's are copied deeply."""
        duplicate = memo[id(self)] = copy(self)
        if type(self) is not Game:
            state: Any = object.__getstate__(self)
            attributes, slots = state
            for name, value in ((attributes or {}) | slots).items():
                if name not in Game.__slots__ and name not in Playfield.__slots__:
                    setattr(duplicate, name, deepcopy(value, memo))
        return duplicate

    def press(self, action: Action) -> tuple[Event, ...]:
        """Put a button down. It acts now, between ticks, unless it was down already."""
        events: list[Event] = []
        self._press(_button_bit(action), events)
        return tuple(events)

    def release(self, action: Action) -> tuple[Event, ...]:
        """Let a button go."""
        self._release(_button_bit(action))
        return ()

    def tap(self, *actions: Action) -> tuple[Event, ...]:
        """Press and release each button in turn. No time passes."""
        events: list[Event] = []
        for button in [_button_bit(action) for action in actions]:
            self._press(button, events)
            self._release(button)
        return tuple(events)

    def tick(self, n: int = 1) -> tuple[Event, ...]:
        """Let `n` ticks pass; 120 make a second."""
        events: list[Event] = []
        is_timed = self._goal is not None and self._goal.counts_time
        level_ticks = self._rules.levels.ticks_each
        for _ in range(whole_number("n", n, 0, maxsize)):
            if self._phase == "over":
                break
            self._tick(events)
            if level_ticks and not self._ticks % level_ticks:
                self._raise_level_by_time(events)
            if is_timed:
                self._end_if_goal_is_decided(events)
        return tuple(events)

    def receive(self, rows: int) -> None:
        """Queue one attack of 1 to 100 rows. Only `VERSUS` allows it. After the end it is lost."""
        if not self._rules.garbage:
            raise ValueError(f"{self._rules.id} has no garbage; use prism_stack.VERSUS")
        whole_number("rows", rows, 1, MAX_ATTACK)
        if self._phase != "over":
            ready_at = self._ticks + self._rules.garbage.delay_ticks
            self._garbage = self._garbage.received(rows, ready_at)

    # The game's own methods, which the library does not promise.

    @property
    def is_over(self) -> bool:
        """Whether the game has ended. This is much quicker to ask than `view`."""
        return self._phase == "over"

    @property
    def rows_sent(self) -> int:
        """All the rows that this game's attacks have sent, after cancelling."""
        return self._garbage.sent

    def keep_sent_attacks(self) -> None:
        """From now on, keep the rows of each attack that is sent for `take_sent_attacks`."""
        self._sent_attacks = ()

    def take_sent_attacks(self) -> tuple[int, ...]:
        """Return the attacks that have been kept since the last call."""
        attacks, self._sent_attacks = self._sent_attacks, ()
        return attacks or ()

    def charge(self, action: Action, ticks: int) -> tuple[Event, ...]:
        """Press a button that has been held for `ticks` already, so that it repeats sooner."""
        events = self.press(action)
        if _button_bit(action) in _DIRECTIONS:
            self._repeat_ticks_left -= ticks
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

    @property
    def whole_queue(self) -> str:
        """The previews, and whatever has been given or drawn beyond them."""
        return self._queue

    def end_queue_after(self, pieces: int) -> None:
        """Deal only this many more pieces. The game ends once they and the held one are played."""
        self._queue, self._queue_ends = self._queue[:pieces], True
        self._allow_hold()

    def set_streak(self, combo: int, back_to_back: int) -> None:
        """Take over the running combo and chain of a position from another program."""
        self._streak = Streak(combo=combo, back_to_back=back_to_back)

    def set_gravity(self, on: bool) -> None:
        """Switch gravity on or off.

        Without gravity a piece neither falls nor locks by itself, and a hard drop always locks.
        """
        was_on = not self._gravity_off
        if on == was_on:
            return
        self._gravity_off = not on
        self._gravity_progress = self._grounded_ticks = 0
        self._update_gravity()
        if self._phase == "falling":
            self._apply_instant_gravity()

    def drop_time_limit(self) -> None:
        """Remove a goal that counts time, so that the game goes on as long as the player likes."""
        if self._goal and self._goal.counts_time:
            self._goal = None

    # Buttons and timers.

    def _press(self, button: int, events: list[Event]) -> None:
        if self._buttons_down & button:
            return
        self._buttons_down |= button
        if button in _DIRECTIONS:
            self._set_direction(_DIRECTIONS[button])
        elif button == _SOFT_DROP:
            self._soft_drop_ticks_left = self._soft_drop_interval()
        if self._phase != "falling":
            return
        if button in _DIRECTIONS:
            self._shift(self._direction, events)
        elif button in _QUARTERS:
            if self._rotate(_QUARTERS[button], events):
                self._cut_repeat()
                if self._repeats_instantly():
                    self._shift(self._direction, events, to_the_wall=True)
        elif button == _HARD_DROP:
            if self._ticks >= self._drop_guard_until:
                self._hard_drop(events)
        elif button == _SOFT_DROP:
            self._soft_drop(events)
        else:
            self._swap_with_hold(events)

    def _release(self, button: int) -> None:
        self._buttons_down &= ~button
        if _DIRECTIONS.get(button) == self._direction:
            still_down = self._buttons_down & (_LEFT | _RIGHT)  # the other direction takes over
            self._set_direction(_DIRECTIONS.get(still_down, 0))

    def _set_direction(self, direction: int) -> None:
        """Make this the direction that auto-repeats, and start its delay."""
        self._direction = direction
        self._repeat_ticks_left = self._timing.repeat_delay or 0

    def _spawn(self, kind: str, events: list[Event]) -> None:
        super()._spawn(kind, events)
        self._cut_repeat()

    def _cut_repeat(self) -> None:
        """Hold back auto-repeat after a rotation or a spawn. Players call this DAS cut."""
        if self._direction:
            self._repeat_ticks_left = max(self._repeat_ticks_left, self._timing.repeat_cut)

    def _repeats_instantly(self) -> bool:
        """Tell whether a held direction is past its delay, and repeats with no interval."""
        if not self._direction or self._timing.repeat_delay is None:
            return False
        return self._timing.repeat_interval == 0 and self._repeat_ticks_left <= 0

    def _soft_drop_interval(self) -> int:
        """Return the ticks between two rows of a soft drop."""
        interval = self._timing.soft_drop_interval
        if self._rules.locking:
            # A soft drop replaces gravity under these rules, so it must not be the slower one.
            return min(interval, self._gravity.ticks // self._gravity.rows)
        return interval

    def _soft_drop(self, events: list[Event]) -> None:
        if self._rules.locking:
            self._gravity_progress = 0
        if self._is_grounded():
            return
        points = self._rules.scoring.soft_drop
        if self._timing.soft_drop_interval:
            self._drop_to(self._origin + self._grid.stride, points)
            events.append(_SOFT_DROPPED_ONE_ROW)
        else:
            events.append(SoftDropped(self._drop_to(self._landing(), points)))

    def _hard_drop(self, events: list[Event]) -> None:
        rows = self._drop_to(self._landing(), self._rules.scoring.hard_drop)
        events.append(HardDropped(self._kind, self._cells_at(self._origin), rows))
        if self._hard_drop_locks():
            self._lock(events, self._spin())

    def _tick(self, events: list[Event]) -> None:
        """Run one tick: a line clear, or else auto-repeat, falling and the lock delay."""
        self._ticks += 1
        # Auto-repeat and soft-drop timers keep counting during a line clear, so that a held key
        # acts on the next piece without a new delay.
        repeats, soft_drops = self._repeat_is_due(), self._soft_drop_is_due()
        if self._phase == "clearing":
            self._clear_ticks_left -= 1
            if not self._clear_ticks_left:
                self._finish_lock(events)
            return

        was_grounded = self._is_grounded()
        if repeats:
            self._shift(self._direction, events, to_the_wall=not self._timing.repeat_interval)
        locking = self._rules.locking
        if not locking:
            self._fall_without_lock_delay(soft_drops, events)
        elif not self._is_grounded():
            if soft_drops:
                self._soft_drop(events)
            elif not self._buttons_down & _SOFT_DROP and self._gravity_is_due():
                self._origin += self._grid.stride
        elif was_grounded and not self._gravity_off:  # the tick of landing is not counted
            self._grounded_ticks += 1
            if self._grounded_ticks >= locking.delay_ticks:
                self._lock_by_timer(events)

    def _raise_level_by_time(self, events: list[Event]) -> None:
        """Go on to the next level. The piece stays as far through its row as it was."""
        if self._phase != "over":
            old_ticks = self._gravity.ticks
            self._update_level(events)
            self._gravity_progress = self._gravity_progress * self._gravity.ticks // old_ticks

    def _fall_without_lock_delay(self, soft_drops: bool, events: list[Event]) -> None:
        """Run gravity as Classic does: at a fixed rate, locking a piece that cannot fall."""
        if soft_drops:
            self._soft_drop(events)
        if self._gravity_is_due():
            if self._is_grounded():
                self._lock_by_timer(events)
            else:
                self._origin += self._grid.stride

    def _lock_by_timer(self, events: list[Event]) -> None:
        """Lock a piece that ran out of time, and guard the next from a late hard drop."""
        self._drop_guard_until = self._ticks + self._timing.drop_guard
        self._lock(events, self._spin())

    def _repeat_is_due(self) -> bool:
        """Count one tick of auto-repeat, and tell whether the piece should move now."""
        if not self._direction or self._timing.repeat_delay is None:
            return False
        self._repeat_ticks_left -= 1
        if self._repeat_ticks_left > 0:
            return False
        self._repeat_ticks_left = self._timing.repeat_interval
        return True

    def _soft_drop_is_due(self) -> bool:
        """Count one tick of a held soft drop, and tell whether the piece should drop now."""
        if not self._buttons_down & _SOFT_DROP:
            return False
        self._soft_drop_ticks_left -= 1
        if self._soft_drop_ticks_left > 0:
            return False
        self._soft_drop_ticks_left = self._soft_drop_interval()
        return True

    def _gravity_is_due(self) -> bool:
        """Count one tick of gravity, and tell whether the piece should fall a row now."""
        self._gravity_progress += self._gravity.rows
        if self._gravity_progress < self._gravity.ticks:
            return False
        self._gravity_progress -= self._gravity.ticks
        return True


def _button_bit(action: Action) -> int:
    try:
        return _BUTTON_BITS[action]
    except (KeyError, TypeError):
        raise ValueError(f"action must be a member of Action, not {brief(action)}") from None
