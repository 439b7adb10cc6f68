"""Garbage in Versus: what a clear attacks with, and the rows that wait to rise from the floor."""

from typing import NamedTuple

from prism_stack.engine.events import Spin
from prism_stack.engine.rubble import next_hole, row_with_hole
from prism_stack.engine.rules import GarbageRules

MAX_ATTACK = 100
MAX_HANDICAP = 10
# Holes use random streams of their own, so garbage never changes the deal.
_SEED_SALT = 0x6A2BA6E
_HANDICAP_SALT = 0x4A2D1CA9


def attack_rows(
    rules: GarbageRules, rows: int, spin: Spin, back_to_back: bool, combo: int, perfect: bool
) -> int:
    """Return the attack of a lock that cleared `rows`. `combo` is 0 for the first of a run."""
    if not rows:
        return 0
    table = {"none": rules.plain, "mini": rules.mini_spin, "full": rules.full_spin}[spin]
    attack = table[min(rows, len(table) - 1)] + rules.combo[min(combo, len(rules.combo) - 1)]
    if back_to_back:
        attack += rules.back_to_back
    if perfect:
        attack += rules.perfect_clear
    return attack


class Incoming(NamedTuple):
    """What is left of one attack that has been received."""

    rows: int
    ready_at: int  # the tick from which it can rise
    has_risen: bool = False  # whether some of it has, so that its column is already drawn


class Garbage(NamedTuple):
    """The state of a game's garbage."""

    rng_state: int
    incoming: tuple[Incoming, ...] = ()  # oldest first
    last_hole: int | None = None  # the column of the attack that rose last
    attacked: int = 0  # all of this player's own attacks, before cancelling
    sent: int = 0  # what was left of them after cancelling

    @staticmethod
    def start(seed: int) -> "Garbage":
        return Garbage(rng_state=seed ^ _SEED_SALT)

    @property
    def incoming_rows(self) -> tuple[int, ...]:
        return tuple([attack.rows for attack in self.incoming])

    def ready_rows(self, tick: int) -> int:
        return sum([attack.rows for attack in self.incoming if attack.ready_at <= tick])

    def received(self, rows: int, ready_at: int) -> "Garbage":
        return self._replace(incoming=(*self.incoming, Incoming(rows, ready_at)))

    def after_attack(self, rows: int) -> tuple[int, "Garbage"]:
        """Cancel incoming rows with an attack. Return the rows left to send, and the new state."""
        left, incoming = rows, self.incoming
        while left and incoming:
            cancelled = min(left, incoming[0].rows)
            left -= cancelled
            incoming = _without_first_rows(incoming, cancelled, incoming[0].has_risen)
        return left, self._replace(
            incoming=incoming, attacked=self.attacked + rows, sent=self.sent + left
        )

    def risen(self, tick: int, most: int, width: int) -> tuple[tuple[str, ...], "Garbage"]:
        """Return the rows that rise now, top first, and the state after they have risen."""
        rng_state, incoming, hole = self.rng_state, self.incoming, self.last_hole
        rows: list[str] = []
        while incoming and incoming[0].ready_at <= tick and len(rows) < most:
            if hole is None or not incoming[0].has_risen:
                hole, rng_state = next_hole(width, hole, rng_state)
            count = min(incoming[0].rows, most - len(rows))
            rows += [row_with_hole(width, hole)] * count
            incoming = _without_first_rows(incoming, count, has_risen=True)
        return tuple(rows), self._replace(rng_state=rng_state, incoming=incoming, last_hole=hole)


def handicap_board(rows: int, seed: int, width: int) -> list[str]:
    """Return the rows on which a handicap starts a player.

    No two neighbours share a column, since a straight shaft would be a gift of quads.
    """
    board, hole, rng_state = [], None, seed ^ _HANDICAP_SALT
    for _ in range(rows):
        hole, rng_state = next_hole(width, hole, rng_state)
        board.append(row_with_hole(width, hole))
    return board


def _without_first_rows(
    incoming: tuple[Incoming, ...], rows: int, has_risen: bool
) -> tuple[Incoming, ...]:
    """Take some rows, or all of them, from the oldest attack."""
    oldest, rest = incoming[0], incoming[1:]
    if rows == oldest.rows:
        return rest
    return (Incoming(oldest.rows - rows, oldest.ready_at, has_risen), *rest)
