"""A bot of the ladder as a real-time player of Versus, which presses the buttons of a game.

For each piece it decides on a move, finds the presses for it, and spreads them over the time that
its pace allows. It looks at the real game before every tick, and never at a copy.
"""

from collections.abc import Generator, Iterator
from math import ceil

from prism_stack.bot.autopilot import GameControls
from prism_stack.bot.decision import Decision, pressure_of, stack_height
from prism_stack.bot.ladder import Rung
from prism_stack.bot.presses import Presses, PressFinder, SoftDrop, leads_to, there_and_back
from prism_stack.bot.search import Move
from prism_stack.bot.weights import MOST_PRESSURE
from prism_stack.engine.actions import Action
from prism_stack.engine.handling import TICKS_PER_SECOND, ticks_in
from prism_stack.engine.movegen import Pose
from prism_stack.engine.placement import Placement
from prism_stack.engine.rng import MAX_SEED, random_below
from prism_stack.engine.search_state import SearchState

_USUAL_PRESSES = 5  # for one piece
_ROWS_TO_STEER = 4  # a search is cut short when the piece has fallen this near to the stack
_TICKS_TO_SPARE = 15  # of the lock delay


class Pilot:
    """Plays a running game by its buttons, at a rung's pace and in its style.

    Call `step` before every tick, and `think` as often as there is time for. `seed` decides its
    errors and its timing.
    """

    def __init__(self, controls: GameControls, rung: Rung, seed: int) -> None:
        rules = controls.game.rules
        if not (rules.garbage and rules.locking):
            raise ValueError(f"a pilot plays Versus, not {rules.id}")
        self._controls, self._style, self._rng_state = controls, rung.style, seed & MAX_SEED
        self._locking, self._garbage_delay = rules.locking, rules.garbage.delay_ticks
        self._ticks_per_piece = ceil(TICKS_PER_SECOND / rung.pieces_per_second)
        self._shortest_gap = max(self._ticks_per_piece // 24, 2)  # in ticks, between presses
        self._soft_drop_ticks = ticks_in((rung.handling or rules.handling).soft_drop_interval_ms)
        self._now = self._drop_at = 0
        self._soft_drop: SoftDrop | None = None  # the one that is being held
        self._thinking: Iterator[None] | None = None
        self._start_piece(controls.game.search_state())

    @property
    def is_late(self) -> bool:
        """Whether it would like to move, but is still thinking."""
        if self._thinking is None or self._controls.game.is_over:
            return False
        should_move_at = self._drop_at - _USUAL_PRESSES * self._gap
        return self._now >= should_move_at or self._is_out_of_time or bool(self._moves)

    def think(self) -> bool:
        """Do one short slice of thinking. Return false if there is nothing to think about now."""
        if self._thinking is None or self._controls.game.is_over:
            return False
        try:
            next(self._thinking)
        except StopIteration:
            self._thinking = None
        return True

    def step(self) -> None:
        """Look at the game, and press the button that is due. Call this before each tick."""
        if not self._controls.game.is_over:
            self._act(self._controls.game.search_state())
        self._now += 1

    # Thinking.

    def _start_piece(self, state: SearchState) -> None:
        self._stop_soft_drop()
        # If gravity locked the last piece early, this one makes up for it as far as it can.
        start = min(max(self._now, self._drop_at), self._now + 2 * self._ticks_per_piece)
        hesitation = self._random_below(self._ticks_per_piece // 20 + 1)
        self._drop_at = start + self._ticks_per_piece + hesitation
        self._gap = self._ticks_per_piece * (8 + self._random_below(6)) // 80
        self._board, self._pressed_at, self._press_count = state.board, self._now, 0
        self._has_reconsidered = False
        self._start_deciding(state)

    def _start_deciding(self, state: SearchState) -> None:
        self._incoming, self._origin_at_start = sum(state.incoming), state.pose.origin
        self._is_out_of_time = False
        self._moves: list[Move] = []
        self._target: Placement | None = None
        self._presses: Presses = ()
        self._timed_pose: Pose | None = None  # the pose for which `_press_at` was worked out
        self._press_at = 0
        self._thinking = self._decide()

    def _decide(self) -> Generator[None, None, None]:
        locks_soon = self._drop_at - self._now < self._garbage_delay
        seed = self._random_below(MAX_SEED)
        decision = Decision(self._controls.game, self._style, seed, locks_soon)
        for _ in decision.work():
            if self._is_out_of_time and decision.has_moves:
                break
            yield
        self._moves = decision.moves()
        yield
        yield from self._find_presses()

    def _find_presses(self) -> Generator[None, None, None]:
        """Find the presses for the best move that the piece can still make from where it is."""
        state = self._controls.game.search_state()
        finders = {state.pose.kind: PressFinder(state, state.pose)}
        self._target, self._presses, self._timed_pose = None, (Action.HARD_DROP,), None
        for move in self._moves:
            kind = move.placement.kind
            needs_hold = kind != state.pose.kind
            if needs_hold and not state.can_hold:
                continue
            if kind not in finders:
                finders[kind] = PressFinder(state, Pose(kind, 0, state.grid.spawn))
            if presses := (yield from finders[kind].presses_to(move.placement)):
                self._target = move.placement
                self._presses = (Action.HOLD, *presses) if needs_hold else presses
                return

    def _should_reconsider(self, state: SearchState) -> bool:
        """Tell whether rows have come in that could rise at this lock, or that mean danger."""
        if sum(state.incoming) <= self._incoming or not self._style.sees_incoming:
            return False
        self._incoming = sum(state.incoming)
        if self._has_reconsidered or _rows_above_stack(state) < 0:
            return False
        could_rise = self._drop_at - self._now >= self._garbage_delay
        return could_rise or pressure_of(state) == MOST_PRESSURE

    # Pressing.

    def _act(self, state: SearchState) -> None:
        if state.board != self._board:  # gravity has locked the piece
            self._start_piece(state)
        elif self._soft_drop:
            if self._soft_drop.is_done(state):
                self._stop_soft_drop()
        elif self._should_reconsider(state):
            self._has_reconsidered = True
            self._start_deciding(state)
        elif self._thinking is not None:
            has_fallen = state.pose.origin != self._origin_at_start
            is_near = has_fallen and _rows_above_stack(state) <= _ROWS_TO_STEER
            self._is_out_of_time = is_near or state.landing == state.pose.origin
        elif self._now >= self._pressed_at + self._shortest_gap:
            self._follow_presses(state)

    def _follow_presses(self, state: SearchState) -> None:
        if state.pose != self._timed_pose:
            if self._target and not leads_to(state, state.pose, self._presses, self._target):
                self._thinking = self._find_presses()
                return
            self._timed_pose, self._press_at = state.pose, self._next_press_tick(state)
        if self._now >= self._press_at:
            self._press_next()
        elif state.landing == state.pose.origin:
            self._put_off_locking(state)

    def _put_off_locking(self, state: SearchState) -> None:
        """Move a resting piece before its lock delay runs out, so as to keep to the pace."""
        ticks_left = self._locking.delay_ticks - self._controls.game.view().grounded_ticks
        has_resets_left = self._press_count + 2 <= (self._locking.resets or 0)
        if ticks_left == _TICKS_TO_SPARE and len(self._presses) == 1 and has_resets_left:
            may_fall = self._rows_falling_in(self._shortest_gap) > 0
            self._presses = there_and_back(state, may_fall) + self._presses
        if ticks_left <= _TICKS_TO_SPARE and len(self._presses) > 1:
            self._press_next()

    def _next_press_tick(self, state: SearchState) -> int:
        """Return the tick that leaves time for the other presses, or now if gravity is a threat."""
        presses, stride = self._presses, state.grid.stride
        if len(presses) == 1 or not self._target:
            return self._drop_at
        rows = 1 + self._rows_falling_in(len(presses) * self._shortest_gap)
        lower = state.pose._replace(origin=min(state.pose.origin + rows * stride, state.landing))
        if not leads_to(state, lower, presses, self._target):
            return self._now
        ticks = (len(presses) - 1) * self._gap
        if any(isinstance(press, SoftDrop) for press in presses):
            ticks += self._soft_drop_ticks * max(self._target.cells[0][1] - _top_row(state), 0)
        return self._drop_at - ticks

    def _rows_falling_in(self, ticks: int) -> int:
        game = self._controls.game
        gravity = game.rules.gravity_at(game.view().level)
        return ticks * gravity.rows // gravity.ticks

    def _press_next(self) -> None:
        controls, press = self._controls, self._presses[0]
        self._pressed_at, self._timed_pose = self._now, None
        self._press_count += 1
        if isinstance(press, SoftDrop):
            self._start_soft_drop(press)
        else:
            controls.press(press)
            controls.release(press)
        if press != Action.HARD_DROP:
            self._presses = self._presses[1:]
        elif (state := controls.game.search_state()).board != self._board:
            self._start_piece(state)  # or else the drop guard swallowed it, and it is tried again

    def _start_soft_drop(self, drop: SoftDrop) -> None:
        game = self._controls.game
        if not drop.is_done(game.search_state()):
            self._soft_drop = drop
            self._controls.press(Action.SOFT_DROP)
            if drop.is_done(game.search_state()):
                self._stop_soft_drop()

    def _stop_soft_drop(self) -> None:
        if self._soft_drop:
            self._soft_drop = None
            self._controls.release(Action.SOFT_DROP)

    def _random_below(self, bound: int) -> int:
        number, self._rng_state = random_below(bound, self._rng_state)
        return number


def _top_row(state: SearchState) -> int:
    """Return the y of the active piece's highest cell."""
    return state.grid.cells(*state.pose[:3])[0][1]


def _rows_above_stack(state: SearchState) -> int:
    """Return the empty rows between the active piece and the tallest column, negative if none."""
    _, bottom = state.grid.cells(*state.pose[:3])[-1]
    return state.grid.well.height - stack_height(state) - bottom - 1
