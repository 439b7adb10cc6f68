"""The analysis of one turn, which compares the player's lock with the other moves on offer.

Losses and costs are in the units of the bot's weights. A loss is how much better the search rates
another move. A cost is a loss plus a penalty for covered cells, and is what ranks the findings.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from prism_stack.bot.bot import play_move
from prism_stack.bot.route import Pace, Route, find_route
from prism_stack.bot.search import BeamSearch, Move, Node, SearchLimits, has_won
from prism_stack.coach.reasons import (
    Reason,
    count_holes,
    effect_of,
    has_t_slot,
    reason_for,
    reason_for_top_out,
)
from prism_stack.coach.turns import Turn
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement

_COST_PER_COVERED_CELL = 200
_MISTAKE_THRESHOLD = 100
_MAX_COUNTED_LOSS = 1500
_T_SLOT_CELLS = 4  # the covered cells that a T-slot excuses
_CANDIDATE_MOVES = 6  # how many of the bot's favourite moves are compared with the lock
_SEARCHED_ALTERNATIVES = 3  # how many of those, if plainly better, are searched in depth
_REACTION_TICKS = 24
_HUMAN_PACE = Pace(ticks_between_presses=12, earliest_drop=0)
_PATHFINDING_SLICES = 32


class Finding(NamedTuple):
    """An error that the coach reports, with the move that would have been better."""

    piece: int  # the number of the turn, from 1
    grade: Literal["blunder", "mistake"]
    played: Cells
    better: Placement
    uses_hold: bool  # whether the better move uses hold
    reason: str


class Verdict(NamedTuple):
    """A finding and its cost."""

    cost: int
    finding: Finding


class _Alternative(NamedTuple):
    """A move that is plainly better than the lock at first sight, and the position after it."""

    node: Node
    move: Move
    reason: Reason


class TurnAnalysis:
    """Analyses the first of `turns`. The later ones show what the player had in mind."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._turns, self._turn = turns, turns[0]
        self._state = self._turn.before.search_state()
        self._search = BeamSearch(self._state)
        self._candidates = self._search.first_moves()[:_CANDIDATE_MOVES]
        lock, active = self._turn.lock, self._state.pose.kind
        hold = self._search.hold if lock.kind == active else active
        self._played = self._search.after_lock(self._search.root, lock, hold)
        self._effect = effect_of(self._state, lock)

    def estimated_cost(self) -> int:
        """Estimate the cost without looking ahead. It is 0 if no other move is plainly better."""
        best = next(self._alternatives(), None)
        if best is None:
            return 0
        return max(_cost(best.node.value - self._played.value, best.reason), 1)

    def verdict(self, limits: SearchLimits) -> Generator[None, None, Verdict | None]:
        """Search on from the lock and its alternatives, and report the best one within reach."""
        played_value = yield from self._best_value_after([self._played], limits)
        played_line = self._played_line(limits.depth)
        search_depth = min(limits.depth, len(self._search.queue) + 1)
        if len(played_line) == search_depth:  # the player may have done better than the search
            played_value = max(played_value, played_line[-1].value)
        if has_won(played_value):
            return None

        losses: dict[Move, int] = {}
        alternatives = list(islice(self._alternatives(), _SEARCHED_ALTERNATIVES))
        for alternative in alternatives:
            value = yield from self._best_value_after([alternative.node], limits)
            losses[alternative.move] = value - played_value
        alternatives.sort(key=lambda alternative: losses[alternative.move], reverse=True)
        for alternative in alternatives:
            verdict = self._grade(alternative, losses[alternative.move])
            if verdict and (yield from self._can_reach(alternative.move)):
                return verdict
        return None

    def loss_per_piece(self, limits: SearchLimits) -> Generator[None, None, int]:
        """Return how far the player's next few locks fell short of the search's, on average."""
        played_line = self._played_line(limits.depth)
        played_value, pieces = played_line[-1].value, len(played_line)
        if has_won(played_value):
            return 0
        beam = self._candidates[: limits.beam_width] or [self._played]
        best_value = yield from self._best_value_after(beam, limits._replace(depth=pieces))
        return max(best_value - played_value, 0) // pieces

    def _alternatives(self) -> Iterator[_Alternative]:
        """Yield the candidate moves that are better for a reason that can be put into words."""
        for node in self._candidates:
            move = node.first_move
            if not move or set(move.placement.cells) == set(self._turn.cells):
                continue
            if self._turn.loses:
                game = self._turn.before.copy()
                play_move(game, move)
                if game.view().phase != "over":
                    yield _Alternative(node, move, reason_for_top_out(move))
            elif reason := reason_for(self._state, self._effect, self._turn.spin == "full", move):
                yield _Alternative(node, move, reason)

    def _grade(self, alternative: _Alternative, loss: int) -> Verdict | None:
        """Grade the lock against one alternative, or return `None` if the loss is too small."""
        reason = alternative.reason
        if reason.extra_covered and has_t_slot(self._state, self._effect):
            reason = reason._replace(extra_covered=max(reason.extra_covered - _T_SLOT_CELLS, 0))
        cost = _cost(loss, reason)
        # The bot minds holes little, since it can spin pieces into them. For a player they count
        # extra, unless a T-spin soon shows that they were made on purpose.
        covers_needlessly = reason.extra_covered > 1 and loss > 0
        severity = cost if covers_needlessly and not self._was_t_spin_setup() else loss
        if severity < _MISTAKE_THRESHOLD:
            return None
        finding = Finding(
            piece=self._turn.number,
            grade="blunder" if covers_needlessly or self._turn.loses else "mistake",
            played=self._turn.cells,
            better=alternative.move.placement,
            uses_hold=alternative.move.uses_hold,
            reason=reason.text,
        )
        return Verdict(cost, finding)

    def _was_t_spin_setup(self) -> bool:
        """Tell whether a T-spin soon followed, and left no more holes than there had been."""
        grid = self._state.grid
        holes = count_holes(grid, self._state.board)
        return any(
            turn.spin == "full" and count_holes(grid, later.before.search_state().board) <= holes
            for turn, later in pairwise(self._turns[1:])
        )

    def _played_line(self, depth: int) -> list[Node]:
        """Return the positions after the player's real locks, as far as they could be foreseen."""
        line = [self._played]
        for turn, dealt in zip(self._turns[1:depth], self._search.queue, strict=False):
            node = line[-1]
            if turn.before.search_state().board != node.board:
                break  # rubble rose
            hold = node.hold if turn.kind == dealt else dealt
            line.append(self._search.after_lock(node, turn.lock, hold))
        return line

    def _best_value_after(
        self, beam: list[Node], limits: SearchLimits
    ) -> Generator[None, None, int]:
        """Search on from these positions, and return the best value at the end."""
        for kind in self._search.queue[: limits.depth - 1]:
            if has_won(beam[0].value):
                break
            deeper = yield from self._search.next_beam(beam, kind, limits.beam_width)
            if deeper:
                beam = deeper
        return beam[0].value

    def _can_reach(self, move: Move) -> Generator[None, None, bool]:
        """Tell whether a person could have made this move in time."""
        start = Route(self._turn.before, 0)
        start.wait(_REACTION_TICKS)
        route = yield from find_route(start, [move], _HUMAN_PACE, _PATHFINDING_SLICES)
        return route.locked == move.placement


def _cost(loss: int, reason: Reason) -> int:
    return min(loss, _MAX_COUNTED_LOSS) + _COST_PER_COVERED_CELL * reason.extra_covered
