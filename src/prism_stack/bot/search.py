"""A beam search over placements and hold, which sees only what a player sees.

The search plays the known pieces one after another. After each piece it keeps only the best few
positions, the beam, and it chooses the first move that leads to the best of the last beam.
Evaluating a position takes most of the time, so a wide search first makes a `shortlist`.

Long functions here are generators that yield after each slice of work, so that a screen can
spread a search over its frames. `run_to_end` runs one without pausing.
"""

from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from operator import attrgetter
from sys import maxsize
from typing import NamedTuple, TypeVar

from prism_stack.bot.evaluator import evaluator_for
from prism_stack.bot.shortlist import BY_GUESS, Lock, guesser_for
from prism_stack.bot.weights import Weights, aim_of, expert_weights, weights_for
from prism_stack.engine.bitboard import Grid, bit_indices
from prism_stack.engine.events import Spin
from prism_stack.engine.game import Game
from prism_stack.engine.movegen import Pose, RestingPlaces, resting_places
from prism_stack.engine.pieces import KINDS
from prism_stack.engine.placement import Placement, placement_at
from prism_stack.engine.search_state import SearchState

LOSS_REWARD = -1_000_000
_WIN_REWARD = 100_000_000
BY_VALUE = attrgetter("value")
_Result = TypeVar("_Result")


class SearchLimits(NamedTuple):
    """How wide and how deep a search goes, and whether it considers hold."""

    beam_width: int  # the positions that are kept after each piece
    depth: int  # in pieces
    may_hold: bool = True
    shortlist: int | None = None  # the locks that are evaluated for each piece; None for all
    is_expert: bool = False  # whether it plays solo games by the expert weights


STRENGTHS = {
    "strong": SearchLimits(beam_width=36, depth=7, shortlist=600, is_expert=True),
    "steady": SearchLimits(beam_width=6, depth=3),
    "novice": SearchLimits(beam_width=1, depth=1, may_hold=False),
}


class Move(NamedTuple):
    """What to do with one turn: whether to hold first, and where to lock the piece."""

    uses_hold: bool
    placement: Placement


@dataclass(slots=True)
class Node:
    """A position in the search tree. Only whoever makes it may change it."""

    value: int  # `reward`, plus the evaluation of the position
    board: int
    hold: str | None
    reward: int  # the sum of the rewards for the locks that led here
    back_to_back: bool
    rubble_rows: int  # how many are on the board
    rows_to_win: int
    first_move: Move | None  # the move from the root that led here; None for the root itself
    combo: int = 0  # the locks in a row that have just cleared rows
    # Only the search for Versus follows these.
    depth: int = 0  # the locks since the root
    incoming: int = 0  # the rows of garbage that wait
    risen: int = 0  # those that have risen since the root, which `board` leaves out

    @property
    def first_placement(self) -> Placement:
        assert self.first_move, "only the root has none"
        return self.first_move.placement


class Clear(NamedTuple):
    """What the full rows of one lock come to."""

    board: int  # without them
    rows: int
    dug: int  # how many of them were rubble
    is_difficult: bool  # a quad or a T-spin, which starts or extends a back-to-back chain
    reward: int


def rank_moves(
    game: Game,
    strength: str | SearchLimits = "strong",
    previews: int | None = None,
    weights: Weights | None = None,
) -> Generator[None, None, list[Move]]:
    """Return every move for this turn, best first. `previews` limits how many it may look at."""
    limits = STRENGTHS[strength] if isinstance(strength, str) else strength
    state = game.search_state()
    if limits.is_expert and not weights:
        weights = expert_weights(state.rules, state.goal)
    search = BeamSearch(state, weights, limits.may_hold, previews)
    ranked = search.first_moves()
    yield
    yield from deepen(search, ranked, limits)
    return first_moves_of(ranked)


def deepen(
    search: "BeamSearch", ranked: list[Node], limits: SearchLimits
) -> Generator[None, None, None]:
    """Search on from the ranked first moves, and put each depth's beam at the front of `ranked`.

    A move that lasts deeper into the search thus ranks higher, and the work may stop at any slice.
    """
    beam = ranked[: limits.beam_width]
    # When the previews run out, the held piece is still known, and can be played for the next one.
    for kind in [*search.queue, None][: limits.depth - 1]:
        if has_won(beam[0].value):
            break  # the first win that is found is the soonest
        beam = yield from search.next_beam(beam, kind, limits.beam_width, limits.shortlist)
        if not beam:
            break
        ranked[:0] = beam
        if all(node.first_move is beam[0].first_move for node in beam):
            break  # no deeper search can change the choice


def first_moves_of(ranked: list[Node]) -> list[Move]:
    """Return the moves that lead to these positions, in order and without repeats."""
    return list(dict.fromkeys([node.first_move for node in ranked if node.first_move]))


def has_won(value: int) -> bool:
    """Tell whether a node's value includes the reward for meeting the goal."""
    return value > _WIN_REWARD // 2


def has_lost(value: int) -> bool:
    """Tell whether a node's value includes the penalty for topping out."""
    return value < LOSS_REWARD // 2


def run_to_end(work: Generator[None, None, _Result]) -> _Result:
    """Run a generator that works in slices without pausing, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


class BeamSearch:
    """Generates and scores the positions that can follow from one state.

    `hold` is the piece that pressing hold would bring in, and `queue` has the pieces after it.
    """

    # Each makes a slice of about a third of a millisecond.
    _LOCKS_PER_SLICE = 48
    _PARENTS_PER_SLICE = 4

    def __init__(
        self,
        state: SearchState,
        weights: Weights | None = None,
        may_hold: bool = True,
        previews: int | None = None,
    ) -> None:
        grid, goal = state.grid, state.goal
        weights = weights or weights_for(aim_of(state.rules, goal))
        self._state, self._grid, self._weights = state, grid, weights
        self._has_spins = state.rules.scoring.has_spins
        self._evaluate = evaluator_for(grid, weights, self._has_spins).evaluate
        self._guesser = guesser_for(grid, weights)
        self._only_rubble_counts = goal is not None and goal.rubble_rows > 0
        self._clear_rewards = _clear_rewards(weights)
        self._wasted_t = weights.wasted_t if self._has_spins else 0
        self._hold_values = _hold_values(weights, self._has_spins)

        self.hold: str | None = None
        self.queue = state.previews[:previews]
        if may_hold and state.rules.has_hold:
            self.hold = state.hold
            if not self.hold and self.queue:
                # With an empty slot, hold brings in the next piece, just as if that were held.
                self.hold, self.queue = self.queue[0], self.queue[1:]

        self.root = Node(
            value=0,
            board=state.board,
            hold=None,
            reward=0,
            back_to_back=state.back_to_back,
            rubble_rows=state.rubble_rows,
            rows_to_win=(state.remaining or 0) if goal and not goal.counts_time else maxsize,
            first_move=None,
            combo=state.combo,
        )

        # The search counts any cell in a hidden row, or where pieces appear, as a loss.
        self._losing_cells = grid.cells_above(0)
        for masks in grid.masks.values():
            self._losing_cells |= masks[0] << grid.spawn

    def first_moves(self) -> list[Node]:
        """Return the position after each way to play the active or the held piece, best first."""
        return run_to_end(self.first_moves_in_slices())

    def first_moves_in_slices(self) -> Generator[None, None, list[Node]]:
        """Return `first_moves`, a few placements at a time."""
        active, hold, grid = self._state.pose, self.hold, self._grid
        turns = [(False, active, hold)]
        if hold and self._state.can_hold and hold != active.kind:
            turns.append((True, self._spawned(hold), active.kind))
        children: list[Node] = []
        for uses_hold, pose, held in turns:
            all_places = self._resting_places(self.root.board, pose)
            for places in all_places:
                orientation, spin = places.orientation, places.spin
                for origin in bit_indices(places.origins):
                    piece = grid.masks[pose.kind][orientation] << origin
                    child = self._child(self.root, pose.kind, piece, spin, held)
                    placement = placement_at(grid, pose.kind, orientation, origin, spin)
                    child.first_move = Move(uses_hold, placement)
                    children.append(child)
                    if not len(children) % self._LOCKS_PER_SLICE:
                        yield
        return sorted(children, key=BY_VALUE, reverse=True)

    def next_beam(
        self, beam: list[Node], kind: str | None, width: int, shortlist: int | None = None
    ) -> Generator[None, None, list[Node]]:
        """Return the best positions after a piece of this kind is dealt, with hold and without.

        A kind of `None` is a piece not yet seen, which can only go into hold.
        With a `shortlist`, only that many locks are evaluated: those that look best at a glance.
        """
        locks = yield from self._locks_after(beam, kind)
        if shortlist and len(locks) > shortlist:
            locks = sorted(locks, key=BY_GUESS, reverse=True)[:shortlist]
            yield
        children: dict[tuple[int, str | None], Node] = {}
        for start in range(0, len(locks), self._LOCKS_PER_SLICE):
            for _, origin, turn in locks[start : start + self._LOCKS_PER_SLICE]:
                parent, played, mask, spin, held = turn
                child = self._child(beam[parent], played, mask << origin, spin, held)
                # Of two ways to one position, the better rewarded is kept.
                known = children.setdefault((child.board, held), child)
                if known.value < child.value:
                    children[child.board, held] = child
            yield
        return nlargest(width, children.values(), key=BY_VALUE)

    def _spawned(self, kind: str) -> Pose:
        return Pose(kind, 0, self._grid.spawn)

    def _resting_places(self, board: int, pose: Pose) -> list[RestingPlaces]:
        return _resting_places(
            self._grid, board, pose, self._has_spins, self._state.instant_gravity
        )

    def _locks_after(self, beam: list[Node], kind: str | None) -> Generator[None, None, list[Lock]]:
        """List every way to play the dealt or the held piece, with a guess at its value."""
        locks: list[Lock] = []
        for number, node in enumerate(beam):
            turns = [(kind, node.hold)] if kind else []
            if node.hold and node.hold != kind:
                turns.append((node.hold, kind))
            for played, held in turns:
                value = node.value + self._hold_values[held] - self._hold_values[node.hold]
                if played == "T":
                    value += self._wasted_t
                places = self._resting_places(node.board, self._spawned(played))
                locks += self._guesser.locks(number, node.board, value, played, held, places)
            if not (number + 1) % self._PARENTS_PER_SLICE:
                yield
        return locks

    def _child(self, parent: Node, kind: str, piece: int, spin: Spin, hold: str | None) -> Node:
        """Return the position after a lock in the cells of `piece`. This is the innermost step."""
        grid, weights = self._grid, self._weights
        board, reward, back_to_back = parent.board | piece, parent.reward, parent.back_to_back
        rubble_rows, rows_to_win, combo = parent.rubble_rows, parent.rows_to_win, 0
        # Of two orders of the same locks, the one with the good lock first can still change the
        # other when the next piece is seen.
        reward += parent.value * weights.on_the_way // 100
        if kind == "T" and spin != "full":
            reward += self._wasted_t
        # Most locks clear nothing. The carry that `Grid.full_rows` explains finds those that do.
        if ((board & grid.inside) + grid.left_column) & grid.walls:
            board, rows, dug, back_to_back, clear_reward = self._clear(parent, board, spin)
            reward += clear_reward + weights.combo * parent.combo
            rubble_rows, combo = rubble_rows - dug, parent.combo + 1
            rows_to_win -= dug if self._only_rubble_counts else rows
            if rows_to_win <= 0:
                reward += _WIN_REWARD
        elif spin == "full":
            reward += weights.t_spin_0
        if board & self._losing_cells:
            reward += LOSS_REWARD

        value = reward + self._hold_values[hold] + self._evaluate(board, rubble_rows)
        if back_to_back:
            value += weights.back_to_back
        return Node(
            value, board, hold, reward, back_to_back, rubble_rows, rows_to_win, parent.first_move,
            combo,
        )  # fmt: skip

    def _clear(self, parent: Node, board: int, spin: Spin) -> Clear:
        """Take the full rows off a board on which a piece has just locked."""
        grid, weights = self._grid, self._weights
        full_rows = grid.full_rows(board)
        rows = len(full_rows)
        dug = sum([y >= grid.well.height - parent.rubble_rows for y in full_rows])
        is_difficult = rows >= 4 or spin != "none"
        reward = self._clear_rewards[spin][min(rows, 4) - 1] + weights.rubble_row * dug
        if is_difficult and parent.back_to_back:
            reward += weights.chained
        return Clear(grid.without_rows(board, full_rows), rows, dug, is_difficult, reward)


@lru_cache(maxsize=512)  # enough for the next search to find those of this one
def _resting_places(
    grid: Grid, board: int, pose: Pose, has_spins: bool, instant_gravity: bool
) -> list[RestingPlaces]:
    mask = grid.masks[pose.kind][pose.orientation]
    if (board >> pose.origin) & mask:
        return []  # the piece has no room to appear
    if instant_gravity:
        pose = pose._replace(origin=grid.landing(board, mask, pose.origin))
    return resting_places(grid, board, pose, has_spins, instant_gravity)


def _hold_values(weights: Weights, has_spins: bool) -> dict[str | None, int]:
    """Return the value of each piece in hold. J and L, and an unknown piece, are the baseline."""
    values: dict[str | None, int] = dict.fromkeys([None, *KINDS], 0)
    values.update(I=weights.held_i, O=weights.held_o, S=weights.held_sz, Z=weights.held_sz)
    values.update(T=weights.held_t if has_spins else 0)
    return values


def _clear_rewards(weights: Weights) -> dict[Spin, tuple[int, ...]]:
    """Return the reward for a clear by its spin, and then by its rows, from one to four."""
    mini, triple = weights.mini_t_spin, weights.t_spin_3
    return {
        "none": (weights.single, weights.double, weights.triple, weights.quad),
        "mini": (mini, mini, mini, mini),
        "full": (weights.t_spin_1, weights.t_spin_2, triple, triple),
    }
