"""One turn, weighed against what else the player could see and reach."""

from collections.abc import Generator, Sequence
from itertools import islice, pairwise
from operator import itemgetter
from typing import Literal, NamedTuple

from prism_stack.bot.bot import carry_out
from prism_stack.bot.route import Pace, Route, find_route
from prism_stack.bot.search import Choice, Effort, Node, Search, has_won
from prism_stack.coach.reasons import Reason, effect_of, has_t_slot, holes_in, reason_for
from prism_stack.coach.turns import Turn
from prism_stack.engine.pieces import Cells
from prism_stack.engine.placement import Placement

# Costs are in the units of the bot's weights.
_COVERED_COST = 200
_MISTAKE_LOSS = 100
_GREATEST_LOSS = 1500
_SLOT_CELLS = 4  # the covered cells that a T-slot can account for
_OPTIONS = 6  # the best few other locks are looked at
_RIVALS = 3  # and this many of them searched
_REACTION_TICKS = 24
_HUMAN_PACE = Pace(gap=12, drop_at=0)
_ROUTE_SLICES = 32


class Finding(NamedTuple):
    piece: int
    grade: Literal["blunder", "mistake"]
    played: Cells
    better: Placement
    holds: bool
    reason: str


class Verdict(NamedTuple):
    cost: int
    finding: Finding


class Moment:
    """`turns` begins with the turn to judge; those after it show what the player had in mind."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self._turns, self._turn = turns, turns[0]
        self._outlook = outlook = self._turn.before.search_state()
        self._search = search = Search(outlook)
        self._options = search.first_moves()[:_OPTIONS]
        lock, active, spare = self._turn.lock, outlook.pose.kind, search.spare
        self._played = search.follow(search.root, lock, spare if lock.kind == active else active)
        self._effect = effect_of(outlook, lock)

    def suspicion(self) -> int:
        """Guess the cost with no look ahead: 0 if no other lock is plainly better."""
        for node, _, reason in islice(self._rivals(), 1):
            return max(_cost(node[0] - self._played[0], reason), 1)
        return 0

    def verdict(self, effort: Effort) -> Generator[None, None, Verdict | None]:
        """Search the lock and its rivals alike, and name the best that could be reached."""
        own = self._own_line(effort.depth)
        worth = yield from self._best_after([self._played], effort)
        if len(own) == min(effort.depth, len(self._search.queue) + 1):
            worth = max(worth, own[-1][0])
        if has_won(worth):
            return None
        losses = []
        for node, choice, reason in islice(self._rivals(), _RIVALS):
            losses.append(((yield from self._best_after([node], effort)) - worth, choice, reason))
        for loss, choice, reason in sorted(losses, key=itemgetter(0), reverse=True):
            if reason.covered and has_t_slot(self._outlook, self._effect):
                reason = reason._replace(covered=max(reason.covered - _SLOT_CELLS, 0))
            # The bot thinks little of holes, since it can spin them away; a player has to show it.
            covers_in_vain = reason.covered > 1 and loss > 0
            is_damage = covers_in_vain and not self._was_a_set_up()
            counted = _cost(loss, reason) if is_damage else loss
            if counted >= _MISTAKE_LOSS and (yield from self._can_reach(choice)):
                is_blunder = covers_in_vain or self._turn.loses
                finding = Finding(
                    self._turn.number,
                    "blunder" if is_blunder else "mistake",
                    self._turn.cells,
                    choice.placement,
                    choice.holds,
                    reason.text,
                )
                return Verdict(_cost(loss, reason), finding)
        return None

    def shortfall(self, effort: Effort) -> Generator[None, None, int]:
        """Return how far the next few locks fell short of the search's, for each of them."""
        own = self._own_line(effort.depth)
        if has_won(own[-1][0]):
            return 0
        start = self._options[: effort.beam] or own[:1]
        best = yield from self._best_after(start, effort._replace(depth=len(own)))
        return max(best - own[-1][0], 0) // len(own)

    def _rivals(self) -> Generator[tuple[Node, Choice, Reason], None, None]:
        for node in self._options:
            choice = node[6]
            if not choice or set(choice.placement.cells) == set(self._turn.cells):
                continue
            if self._turn.loses:
                game = self._turn.before.copy()
                carry_out(game, choice)
                if game.view().phase != "over":
                    way = "Hold" if choice.holds else "The other spot"
                    yield node, choice, Reason(f"Ends the game. {way} keeps it going.")
            elif why := reason_for(self._outlook, self._effect, self._turn.spin == "full", choice):
                yield node, choice, why

    def _was_a_set_up(self) -> bool:
        """Tell whether a T-spin soon followed, and left no more holes than there had been."""
        grid = self._outlook.grid
        holes = holes_in(grid, self._outlook.solid)
        return any(
            turn.spin == "full" and holes_in(grid, after.before.search_state().solid) <= holes
            for turn, after in pairwise(self._turns[1:])
        )

    def _own_line(self, depth: int) -> list[Node]:
        """Follow the real locks, as far as the player could see their pieces and their board."""
        line = [self._played]
        for turn, dealt in zip(self._turns[1:depth], self._search.queue, strict=False):
            node = line[-1]
            if turn.before.search_state().solid != node[1]:
                break  # rubble rose
            spare = node[2] if turn.kind == dealt else dealt
            line.append(self._search.follow(node, turn.lock, spare))
        return line

    def _best_after(self, beam: list[Node], effort: Effort) -> Generator[None, None, int]:
        for kind in self._search.queue[: effort.depth - 1]:
            if has_won(beam[0][0]):
                break
            beam = (yield from self._search.deeper(beam, kind, effort.beam)) or beam
        return beam[0][0]

    def _can_reach(self, choice: Choice) -> Generator[None, None, bool]:
        start = Route(self._turn.before, 0)
        start.wait(_REACTION_TICKS)
        route = yield from find_route(start, [choice], _HUMAN_PACE, _ROUTE_SLICES)
        return route.locked == choice.placement


def _cost(loss: int, reason: Reason) -> int:
    return min(loss, _GREATEST_LOSS) + _COVERED_COST * reason.covered
