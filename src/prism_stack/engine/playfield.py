"""The playfield: how pieces spawn, move, rotate, lock and clear rows.

Nothing here knows of buttons or of time passing. `Game`, a subclass, decides when each step runs.
"""

from prism_stack.engine.arguments import read_board, read_hold, read_queue, read_seed, whole_number
from prism_stack.engine.bitboard import FULL_SPIN_KICK, grid_for
from prism_stack.engine.events import (
    Attacked,
    Cleared,
    Ended,
    Event,
    GarbageRose,
    Held,
    Levelled,
    Locked,
    Moved,
    Spin,
    Turned,
)
from prism_stack.engine.garbage import Garbage, attack_rows
from prism_stack.engine.goals import Goal, Progress, is_goal
from prism_stack.engine.pieces import Cells
from prism_stack.engine.rubble import Rubble
from prism_stack.engine.rules import Gravity, Rules
from prism_stack.engine.scoring import Streak, score_lock
from prism_stack.engine.view import Phase, Piece, View, board_text

# Events are frozen, so the most common ones are made once and shared.
_MOVED = {direction: Moved(direction) for direction in (-1, 1)}
_TURNED = {quarters: Turned(quarters) for quarters in (1, 2, 3)}
_NOT_ROTATED = -1
_NO_GRAVITY = Gravity(rows=1, ticks=1 << 62)  # a row in more ticks than any game lasts


class Playfield:
    """The stack, the active piece, the queue and the score.

    Every slot holds an immutable value, so a shallow copy is a snapshot.
    """

    __slots__ = (  # noqa: RUF023 (grouped by meaning, not sorted)
        # The setup.
        "_rules",
        "_grid",
        "_goal",
        "_seed",
        "_start_level",
        # The stack is kept twice: as letters for the view, and as a bitboard for collisions.
        "_rows",
        "_board",
        "_rubble",
        "_garbage",
        "_sent_attacks",  # those that a match has yet to collect, or None outside a match
        # The active piece.
        "_kind",
        "_orientation",
        "_origin",
        "_mask",
        "_last_kick",  # which kick its last action took, or _NOT_ROTATED if that was no rotation
        # The pieces to come.
        "_queue",
        "_rng_state",
        "_queue_ends",  # whether the randomizer adds nothing more
        "_hold",
        "_can_hold",
        # Gravity and timers.
        "_gravity",
        "_gravity_off",
        "_gravity_progress",  # gains `_gravity.rows` a tick; the piece falls at `_gravity.ticks`
        "_grounded_ticks",
        "_lock_resets",
        "_clear_ticks_left",
        # The totals.
        "_score",
        "_lines",
        "_level",
        "_pieces",
        "_ticks",
        "_streak",
        # How far the game has come.
        "_phase",
        "_topped_out",  # the game is lost, and will end once any line clear is over
        "_finished",  # the goal was met
    )

    def __init__(
        self,
        rules: Rules,
        seed: int | None,
        level: int | None,
        board: object,
        queue: object,
        hold: object,
        goal: Goal | None,
    ) -> None:
        if not isinstance(rules, Rules):
            raise ValueError("rules must be a rule set, such as prism_stack.MARATHON")
        if goal is not None and not is_goal(goal):
            raise ValueError("goal must be a Sprint, an Ultra or a Dig, such as Sprint(40)")
        starts = rules.levels.starts
        self._rules = rules
        self._grid = grid_for(rules.well, rules.shapes)
        self._seed = self._rng_state = read_seed(seed)
        self._start_level = self._level = whole_number(
            "level", starts[0] if level is None else level, starts[0], starts[-1]
        )
        self._gravity_off = False
        self._update_gravity()
        self._rows = read_board(board, rules.well.width, rules.well.hidden + rules.well.height)
        self._board = self._grid.board_from(self._rows)
        self._queue, self._queue_ends = read_queue(queue), False
        self._hold = read_hold(hold, rules.has_hold)
        self._can_hold = rules.has_hold
        self._lines = rules.levels.credit(self._level)
        self._score = self._pieces = self._ticks = self._clear_ticks_left = 0
        self._streak = Streak()
        self._topped_out = self._finished = False
        self._goal = goal
        self._rubble = Rubble.start(goal.rubble_rows if goal else 0, self._seed)
        self._garbage = Garbage.start(self._seed)
        self._sent_attacks: tuple[int, ...] | None = None
        if self._rubble.waiting:
            self._raise_rubble()
        if self._topped_out:
            raise ValueError("board has too many rows to leave room for the rubble under it")
        self._phase: Phase = "falling"
        self._spawn(self._take_next_piece(), [])

    @property
    def rules(self) -> Rules:
        """The rule set of this game."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed that deals this game, also when it was drawn at random."""
        return self._seed

    def view(self) -> View:
        """Return what a player can see now."""
        hidden = self._rules.well.hidden
        piece, ghost, garbage = None, Cells(), self._garbage
        if self._phase == "falling":
            piece = Piece(self._kind, self._orientation, self._cells_at(self._origin))
            if self._rules.has_ghost:
                ghost = self._cells_at(self._landing())
        return View(
            rows=self._rows[hidden:],
            hidden_rows=self._rows[:hidden],
            piece=piece,
            ghost=ghost,
            hold=self._hold,
            can_hold=self._can_hold,
            next=tuple(self._queue[: self._rules.previews]),
            score=self._score,
            lines=self._lines,
            level=self._level,
            pieces=self._pieces,
            ticks=self._ticks,
            grounded_ticks=self._grounded_ticks if piece else 0,
            phase=self._phase,
            finished=self._finished,
            remaining=self._remaining(),
            combo=self._streak.combo,
            back_to_back=self._streak.back_to_back,
            incoming=garbage.incoming_rows if garbage.incoming else (),
            incoming_ready=garbage.ready_rows(self._ticks) if garbage.incoming else 0,
            attack=garbage.attacked,
        )

    def __str__(self) -> str:
        return board_text(self.view())

    # Questions about the current state.

    def _progress(self) -> Progress:
        lines = self._lines - self._rules.levels.credit(self._start_level)
        return Progress(lines, self._ticks, self._rubble.on_board + self._rubble.waiting)

    def _remaining(self) -> int | None:
        return self._goal.remaining(self._progress()) if self._goal else None

    def _cells_at(self, origin: int) -> Cells:
        return self._grid.cells(self._kind, self._orientation, origin)

    def _landing(self) -> int:
        return self._grid.landing(self._board, self._mask, self._origin)

    def _is_grounded(self) -> bool:
        return (self._board >> (self._origin + self._grid.stride)) & self._mask != 0

    # Spawning and moving the active piece.

    def _take_next_piece(self) -> str:
        """Take the first piece from the queue, leaving enough there for the previews."""
        while len(self._queue) <= self._rules.previews and not self._queue_ends:
            letters, self._rng_state = self._rules.randomizer(self._rng_state)
            self._queue += letters
        kind, self._queue = self._queue[0], self._queue[1:]
        return kind

    def _spawn(self, kind: str, events: list[Event]) -> None:
        """Put a new piece at the top. If it has no room there, the game is lost."""
        self._kind = kind
        self._orientation = 0
        self._mask = self._grid.masks[kind][0]
        self._origin = self._grid.spawn
        self._last_kick = _NOT_ROTATED
        self._gravity_progress = self._grounded_ticks = self._lock_resets = 0
        self._phase = "falling"
        if (self._board >> self._origin) & self._mask:
            self._end(events)
        else:
            self._apply_instant_gravity()

    def _update_gravity(self) -> None:
        self._gravity = _NO_GRAVITY if self._gravity_off else self._rules.gravity_at(self._level)

    def _apply_instant_gravity(self) -> None:
        """Move the piece straight to the stack if gravity is instant."""
        if self._gravity.ticks == 0:
            self._origin = self._landing()

    def _end(self, events: list[Event], finished: bool = False) -> None:
        self._phase, self._finished = "over", finished
        events.append(Ended(finished))

    def _swap_with_hold(self, events: list[Event]) -> None:
        if self._can_hold:
            self._can_hold = False
            events.append(Held(self._kind))
            incoming = self._hold or self._take_next_piece()
            self._hold = self._kind
            self._spawn(incoming, events)

    def _shift(self, direction: int, events: list[Event], to_the_wall: bool = False) -> None:
        """Move the piece sideways if it has room: by one column, or as far as it can go."""
        if (self._board >> (self._origin + direction)) & self._mask:
            return
        self._reset_lock_delay()
        self._last_kick = _NOT_ROTATED
        while True:
            self._origin += direction
            self._apply_instant_gravity()
            events.append(_MOVED[direction])
            if not to_the_wall or (self._board >> (self._origin + direction)) & self._mask:
                return

    def _rotate(self, quarters: int, events: list[Event]) -> bool:
        """Rotate the piece with the first kick that fits, and tell whether any did."""
        kicks = self._grid.kicks.get((self._kind, self._orientation, quarters))
        if kicks is None:
            return False
        mask = self._grid.masks[self._kind][kicks.end]
        for number, offset in enumerate(kicks.offsets):
            if not (self._board >> (self._origin + offset)) & mask:
                self._reset_lock_delay()
                self._origin += offset
                self._orientation, self._mask = kicks.end, mask
                # No kick of a half turn makes a mini T-spin a full one.
                self._last_kick = 0 if quarters == 2 else number
                self._apply_instant_gravity()
                events.append(_TURNED[quarters])
                return True
        return False

    def _reset_lock_delay(self) -> None:
        """Restart the timers of a grounded piece that is about to move or rotate."""
        locking = self._rules.locking
        if locking and self._is_grounded():
            self._gravity_progress = 0
            if self._lock_resets != locking.resets:
                self._lock_resets += 1
                self._grounded_ticks = 0

    def _drop_to(self, origin: int, points_per_row: int) -> int:
        """Move the piece down for a soft or hard drop, and return by how many rows."""
        rows = (origin - self._origin) // self._grid.stride
        if rows:
            self._origin = origin
            self._last_kick = _NOT_ROTATED
            self._score += rows * points_per_row
        return rows

    def _spin(self) -> Spin:
        """Return the T-spin, if any, that the piece would score if it locked now."""
        is_rotated_t = self._kind == "T" and self._last_kick != _NOT_ROTATED
        if not is_rotated_t or not self._rules.scoring.has_spins:
            return "none"
        full_spin_kick = self._last_kick == FULL_SPIN_KICK
        return self._grid.t_spin(self._board, self._orientation, self._origin, full_spin_kick)

    # Locking it, and what follows.

    def _lock(self, events: list[Event], spin: Spin) -> None:
        """Add the piece to the stack, score it, and start a line clear or the next piece."""
        kind, cells = self._kind, self._cells_at(self._origin)
        hidden = self._rules.well.hidden
        rows = list(self._rows)
        for x, y in cells:
            row = rows[y + hidden]
            rows[y + hidden] = f"{row[:x]}{kind}{row[x + 1 :]}"
        self._rows = tuple(rows)
        self._board |= self._mask << self._origin
        self._pieces += 1
        events.append(Locked(kind, cells))

        full_rows = self._grid.full_rows(self._board)
        self._score_lock(full_rows, spin, events)
        self._topped_out = self._rules.hidden_lock_ends and _is_lock_out(cells, full_rows)
        if self._rubble.waiting and not full_rows:
            self._raise_rubble()
        elif self._rubble.on_board:
            rubble_top = self._rules.well.height - self._rubble.on_board
            dug = sum(y >= rubble_top for y in full_rows)
            self._rubble = self._rubble._replace(on_board=self._rubble.on_board - dug)
        if self._garbage.incoming and not full_rows:
            self._raise_garbage(events)
        self._clear_ticks_left = self._rules.clear_ticks[min(len(full_rows), 4)]
        if self._end_if_goal_is_decided(events):
            return
        if self._clear_ticks_left:
            self._phase = "clearing"
        else:
            self._finish_lock(events)

    def _end_if_goal_is_decided(self, events: list[Event]) -> bool:
        """End the game if its goal has just been won or failed, and tell whether it has."""
        if self._goal is None or self._phase == "over":
            return False
        status = self._goal.status(self._progress())
        if status == "playing":
            return False
        self._remove_full_rows()
        self._end(events, finished=status == "won")
        return True

    def _raise_rubble(self) -> None:
        """Push the stack up with new rubble rows, in place of those that were cleared."""
        rows, self._rubble = self._rubble.refilled(self._rules.well)
        self._push_up(rows)

    def _raise_garbage(self, events: list[Event]) -> None:
        assert self._rules.garbage, "only rules with garbage receive any"
        most, width = self._rules.garbage.most_per_lock, self._rules.well.width
        rows, self._garbage = self._garbage.risen(self._ticks, most, width)
        if rows:
            self._push_up(rows)
            events.append(GarbageRose(len(rows)))

    def _push_up(self, rows: tuple[str, ...]) -> None:
        """Put rows under the stack. If that pushes a cell off the top, the game is lost."""
        if rows:
            pushed_out = self._rows[: len(rows)]
            if any(row != self._grid.empty_row for row in pushed_out):
                self._topped_out = True
            self._rows = self._rows[len(rows) :] + rows
            self._board = self._grid.board_from(self._rows)

    def _score_lock(self, full_rows: tuple[int, ...], spin: Spin, events: list[Event]) -> None:
        """Update the streak, and for a clear or a T-spin the score, lines and level."""
        if not full_rows and spin == "none":
            if self._streak.combo:
                self._streak = Streak(back_to_back=self._streak.back_to_back)
            return
        rules = self._rules
        points, back_to_back, combo, self._streak = score_lock(
            rules.scoring, len(full_rows), spin, self._level, self._streak
        )
        self._score += points
        self._lines += len(full_rows)
        letters = tuple([self._rows[y + rules.well.hidden] for y in full_rows])
        perfect = len(full_rows) + self._rows.count(self._grid.empty_row) == len(self._rows)
        events.append(Cleared(full_rows, letters, spin, points, back_to_back, combo, perfect))
        if rules.garbage:
            attack = attack_rows(rules.garbage, len(full_rows), spin, back_to_back, combo, perfect)
            self._attack(attack, events)
        self._update_level(events)

    def _attack(self, rows: int, events: list[Event]) -> None:
        if rows:
            sent, self._garbage = self._garbage.after_attack(rows)
            events.append(Attacked(rows, sent))
            if sent and self._sent_attacks is not None:
                self._sent_attacks += (sent,)

    def _update_level(self, events: list[Event]) -> None:
        level = self._rules.levels.reached(self._start_level, self._lines, self._ticks)
        if level != self._level:
            self._level = level
            self._update_gravity()
            events.append(Levelled(level))

    def _remove_full_rows(self) -> None:
        if full_rows := self._grid.full_rows(self._board):
            top = -self._rules.well.hidden
            kept = [row for y, row in enumerate(self._rows, top) if y not in full_rows]
            self._rows = (self._grid.empty_row,) * len(full_rows) + tuple(kept)
            self._board = self._grid.without_rows(self._board, full_rows)

    def _finish_lock(self, events: list[Event]) -> None:
        """Remove any full rows, and then spawn the next piece or end a lost game."""
        self._remove_full_rows()
        if self._topped_out:
            self._end(events)
        elif self._queue or not self._queue_ends:
            kind = self._take_next_piece()
            self._allow_hold()
            self._spawn(kind, events)
        elif self._hold:  # when a queue ends, the held piece is played last
            kind = self._hold
            self._hold, self._can_hold = None, False
            self._spawn(kind, events)
        else:
            self._end(events)

    def _allow_hold(self) -> None:
        self._can_hold = self._rules.has_hold and bool(self._hold or self._queue)


def _is_lock_out(cells: Cells, full_rows: tuple[int, ...]) -> bool:
    """Tell whether what is left of a piece after a clear lies wholly in hidden rows."""
    _, top = cells[0]
    if top >= 0:
        return False
    settled = [y + sum(row > y for row in full_rows) for _, y in cells if y not in full_rows]
    return bool(settled) and max(settled) < 0
