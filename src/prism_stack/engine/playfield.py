"""What can happen to a piece and to the stack. `Game` adds when it happens."""

from functools import lru_cache
from os import urandom

from prism_stack.engine.arguments import read_board, read_queue, whole_number
from prism_stack.engine.chance import MAX_SEED
from prism_stack.engine.events import (
    Cleared,
    Ended,
    Event,
    Held,
    Levelled,
    Locked,
    Moved,
    Spin,
    Turned,
)
from prism_stack.engine.goals import Goal, Progress, is_goal
from prism_stack.engine.grid import PROMOTING_OFFSET, grid_for
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement, locate, placements_in
from prism_stack.engine.reach import Pose, Rests, rests
from prism_stack.engine.rubble import Rubble
from prism_stack.engine.rules import Rules
from prism_stack.engine.scoring import Streak, award
from prism_stack.engine.search_state import SearchState
from prism_stack.engine.view import Phase, Piece, View, board_text

_MOVED = {direction: Moved(direction) for direction in (-1, 1)}
_TURNED = {quarters: Turned(quarters) for quarters in (1, 2, 3)}
_NO_TURN = -1
_NO_GRAVITY = 1, 1 << 62  # a row in more ticks than any game lasts
_recent_rests = lru_cache(maxsize=16)(rests)  # `play` asks what `placements` has just asked


class Playfield:
    """The stack, the active piece, the queue and the score.

    Every slot holds an immutable value, so a shallow copy is a snapshot.
    """

    __slots__ = (
        "_buried",
        "_can_hold",
        "_chance",
        "_clear_in",
        "_fall",
        "_finished",
        "_goal",
        "_gravity",
        "_grid",
        "_grounded_ticks",
        "_hold",
        "_kind",
        "_last_offset",
        "_letters",
        "_level",
        "_lines",
        "_mask",
        "_orientation",
        "_phase",
        "_pieces",
        "_place",
        "_queue",
        "_resets",
        "_rubble",
        "_rules",
        "_score",
        "_seed",
        "_solid",
        "_start_level",
        "_streak",
        "_ticks",
        "_weightless",
    )

    def __init__(
        self,
        rules: Rules,
        seed: int | None,
        level: int | None,
        board: object,
        queue: object,
        goal: Goal | None,
    ) -> None:
        if not isinstance(rules, Rules):
            raise ValueError("rules must be a rule set, such as prism_stack.MARATHON")
        if goal is not None and not is_goal(goal):
            raise ValueError("goal must be a Sprint, an Ultra or a Dig, such as Sprint(40)")
        if seed is None:
            seed = int.from_bytes(urandom(8))
        starts = rules.levels.starts
        self._rules = rules
        self._grid = grid_for(rules.well, rules.shapes)
        self._seed = self._chance = whole_number("seed", seed, 0, MAX_SEED)
        self._start_level = self._level = whole_number(
            "level", starts[0] if level is None else level, starts[0], starts[-1]
        )
        self._weightless = False
        self._feel_gravity()
        self._letters = read_board(board, rules.well.width, rules.well.hidden + rules.well.height)
        self._solid = self._grid.occupancy(self._letters)
        self._queue = read_queue(queue)
        self._hold: str | None = None
        self._can_hold = rules.has_hold
        self._lines = rules.levels.credit(self._level)
        self._score = self._pieces = self._ticks = self._clear_in = 0
        self._streak = Streak()
        self._buried = self._finished = False
        self._goal = goal
        self._rubble = Rubble.start(goal.rubble_rows if goal else 0, self._seed)
        if self._rubble.waiting:
            self._raise_rubble()
        if self._buried:
            raise ValueError("board has too many rows to leave room for the rubble under it")
        self._phase: Phase = "falling"
        self._spawn(self._deal(), [])

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seed(self) -> int:
        """The seed that deals this game, also when it was drawn at random."""
        return self._seed

    def view(self) -> View:
        """Return what a player can see now."""
        hidden = self._rules.well.hidden
        piece, ghost = None, Cells()
        if self._phase == "falling":
            piece = Piece(self._kind, self._orientation, self._cells_at(self._place))
            if self._rules.has_ghost:
                ghost = self._cells_at(self._landing())
        return View(
            rows=self._letters[hidden:],
            hidden_rows=self._letters[:hidden],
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
        )

    def __str__(self) -> str:
        return board_text(self.view())

    def placements(self) -> tuple[Placement, ...]:
        """Return every way in which the active piece can come to rest, time aside.

        Tucks and spins are included. The same cells with and without a spin are two placements.
        """
        return placements_in(self._grid, self._kind, self._rests())

    def play(self, placement: Placement) -> tuple[Event, ...]:
        """Lock the piece there and go on to the next, with no ticks and no points for dropping.

        A placement that is not legal here raises `ValueError`.
        """
        self._orientation, self._place = locate(self._grid, self._kind, self._rests(), placement)
        self._mask = self._grid.masks[self._kind][self._orientation]
        events: list[Event] = []
        self._lock(events, placement.spin)
        if self._phase == "clearing":
            self._settle(events)
        return tuple(events)

    def search_state(self) -> SearchState:
        """Return what a player knows, in bitboard form. It is the game's own, and not promised."""
        return SearchState(
            self._rules,
            self._goal,
            self._grid,
            self._solid,
            self._pose(),
            self._hold,
            self._can_hold,
            self._queue[: self._rules.previews],
            self._streak.chain,
            self._rubble.on_board,
            self._remaining(),
            not self._gravity[1],
        )

    def _pose(self) -> Pose:
        return Pose(self._kind, self._orientation, self._place, self._spin())

    def _rests(self) -> Rests:
        if self._phase != "falling":
            return []
        has_spins = bool(self._rules.scoring.full_spin)
        return _recent_rests(self._grid, self._solid, self._pose(), has_spins, not self._gravity[1])

    def _progress(self) -> Progress:
        lines = self._lines - self._rules.levels.credit(self._start_level)
        return Progress(lines, self._ticks, self._rubble.on_board + self._rubble.waiting)

    def _remaining(self) -> int | None:
        return self._goal.remaining(self._progress()) if self._goal else None

    def _cells_at(self, place: int) -> Cells:
        return self._grid.cells(self._kind, self._orientation, place)

    def _landing(self) -> int:
        return self._grid.landing(self._solid, self._mask, self._place)

    def _is_grounded(self) -> bool:
        return (self._solid >> (self._place + self._grid.stride)) & self._mask != 0

    def _deal(self) -> str:
        while len(self._queue) <= self._rules.previews:
            letters, self._chance = self._rules.dealer(self._chance)
            self._queue += letters
        kind, self._queue = self._queue[0], self._queue[1:]
        return kind

    def _spawn(self, kind: str, events: list[Event]) -> None:
        self._kind = kind
        self._orientation = 0
        self._mask = self._grid.masks[kind][0]
        self._place = self._grid.spawn
        self._last_offset = _NO_TURN
        self._fall = self._grounded_ticks = self._resets = 0
        self._phase = "falling"
        if (self._solid >> self._place) & self._mask:
            self._end(events)
        else:
            self._sink()

    def _feel_gravity(self) -> None:
        self._gravity = _NO_GRAVITY if self._weightless else self._rules.gravity_at(self._level)

    def _sink(self) -> None:
        """Under instant gravity a piece is never seen in the air."""
        if not self._gravity[1]:
            self._place = self._landing()

    def _end(self, events: list[Event], finished: bool = False) -> None:
        self._phase, self._finished = "over", finished
        events.append(Ended(finished))

    def _swap_with_hold(self, events: list[Event]) -> None:
        if self._can_hold:
            self._can_hold = False
            events.append(Held(self._kind))
            incoming, self._hold = self._hold or self._deal(), self._kind
            self._spawn(incoming, events)

    def _shift(self, direction: int, events: list[Event], to_the_wall: bool = False) -> None:
        if (self._solid >> (self._place + direction)) & self._mask:
            return
        self._restart_timers()
        self._last_offset = _NO_TURN
        while True:
            self._place += direction
            self._sink()
            events.append(_MOVED[direction])
            if not to_the_wall or (self._solid >> (self._place + direction)) & self._mask:
                return

    def _turn(self, quarters: int, events: list[Event]) -> bool:
        turn = self._grid.kicks.get((self._kind, self._orientation, quarters))
        if not turn:
            return False
        orientation, offsets = turn
        mask = self._grid.masks[self._kind][orientation]
        for number, offset in enumerate(offsets):
            if not (self._solid >> (self._place + offset)) & mask:
                self._restart_timers()
                self._place += offset
                self._orientation, self._mask = orientation, mask
                self._last_offset = 0 if quarters == 2 else number  # half turns never promote
                self._sink()
                events.append(_TURNED[quarters])
                return True
        return False

    def _restart_timers(self) -> None:
        """Give a piece that is about to move or turn its time back."""
        locking = self._rules.locking
        if locking and self._is_grounded():
            self._fall = 0
            if self._resets != locking.resets:
                self._resets += 1
                self._grounded_ticks = 0

    def _drop_to(self, place: int, points_a_row: int) -> int:
        """Move the piece down by the player's own doing, and return by how many rows."""
        rows = (place - self._place) // self._grid.stride
        if rows:
            self._place = place
            self._last_offset = _NO_TURN
            self._score += rows * points_a_row
        return rows

    def _spin(self) -> Spin:
        if self._kind != "T" or self._last_offset == _NO_TURN or not self._rules.scoring.full_spin:
            return "none"
        promoted = self._last_offset == PROMOTING_OFFSET
        return self._grid.t_spin(self._solid, self._orientation, self._place, promoted)

    def _lock(self, events: list[Event], spin: Spin) -> None:
        kind, cells = self._kind, self._cells_at(self._place)
        hidden = self._rules.well.hidden
        letters = list(self._letters)
        for x, y in cells:
            row = letters[y + hidden]
            letters[y + hidden] = f"{row[:x]}{kind}{row[x + 1 :]}"
        self._letters = tuple(letters)
        self._solid |= self._mask << self._place
        self._pieces += 1
        events.append(Locked(kind, cells))

        full = self._grid.full_rows(self._solid)
        self._pay(full, spin, events)
        self._buried = self._rules.hidden_lock_ends and _is_out_of_sight(cells, full)
        if self._rubble.waiting and not full:
            self._raise_rubble()
        elif self._rubble.on_board:
            top = self._rules.well.height - self._rubble.on_board
            dug = sum(y >= top for y in full)
            self._rubble = self._rubble._replace(on_board=self._rubble.on_board - dug)
        self._clear_in = self._rules.clear_ticks[min(len(full), 4)]
        if self._end_if_goal_is_decided(events):
            return
        if self._clear_in:
            self._phase = "clearing"
        else:
            self._settle(events)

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
        rows, self._rubble = self._rubble.refilled(self._rules.well)
        if rows:
            self._buried |= any(row != self._grid.empty_row for row in self._letters[: len(rows)])
            self._letters = self._letters[len(rows) :] + rows
            self._solid = self._grid.occupancy(self._letters)

    def _pay(self, full: tuple[int, ...], spin: Spin, events: list[Event]) -> None:
        rules = self._rules
        points, back_to_back, self._streak = award(
            rules.scoring, len(full), spin, self._level, self._streak
        )
        if not full and spin == "none":
            return
        self._score += points
        self._lines += len(full)
        letters = tuple([self._letters[y + rules.well.hidden] for y in full])
        combo = max(self._streak.combo, 0)
        events.append(Cleared(full, letters, spin, points, back_to_back, combo))
        level = rules.levels.reached(self._start_level, self._lines)
        if level != self._level:
            self._level = level
            self._feel_gravity()
            events.append(Levelled(level))

    def _remove_full_rows(self) -> None:
        if full := self._grid.full_rows(self._solid):
            top = -self._rules.well.hidden
            kept = [row for y, row in enumerate(self._letters, top) if y not in full]
            self._letters = (self._grid.empty_row,) * len(full) + tuple(kept)
            self._solid = self._grid.without_rows(self._solid, full)

    def _settle(self, events: list[Event]) -> None:
        """Take full rows away and go on to the next piece."""
        self._remove_full_rows()
        if self._buried:
            self._end(events)
        else:
            self._can_hold = self._rules.has_hold
            self._spawn(self._deal(), events)


def _is_out_of_sight(cells: Cells, full: tuple[int, ...]) -> bool:
    """Tell whether the clear leaves some of a piece, and all of that in hidden rows."""
    if cells[0][1] >= 0:
        return False
    settled = [y + sum(row > y for row in full) for _, y in cells if y not in full]
    return bool(settled) and max(settled) < 0
