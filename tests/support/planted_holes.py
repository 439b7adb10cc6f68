"""Plants holes in a game, and follows covered cells through a replay with plain sets.

A cell is covered if it is empty and a filled cell lies anywhere above it in its column.
"""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from prism_stack import Game, Placement, Replay
from support.sound_players import HEIGHT, WIDTH

Cells = frozenset[tuple[int, int]]
Player = Callable[[Game], Placement]


def filled_cells(game: Game) -> Cells:
    view = game.view()
    rows = enumerate([*view.hidden_rows, *view.rows], start=-len(view.hidden_rows))
    return frozenset((x, y) for y, row in rows for x, cell in enumerate(row) if cell != ".")


def covered_cells(filled: Cells) -> Cells:
    tops: dict[int, int] = {}
    for x, y in filled:
        tops[x] = min(y, tops.get(x, HEIGHT))
    return frozenset((x, y) for x, top in tops.items() for y in range(top, HEIGHT)) - filled


def is_straight_drop(filled: Cells, placement: Placement) -> bool:
    return placement.spin == "none" and covered_cells(filled).isdisjoint(placement.cells)


class Lock:
    """What a placement does to a board."""

    def __init__(self, before: Cells, placement: Placement) -> None:
        self.placement = placement
        locked = before | frozenset(placement.cells)
        rows = {y for _, y in placement.cells}
        self.full_rows = {y for y in rows if all((x, y) in locked for x in range(WIDTH))}
        self.after = self.moved(locked)
        self.covered = covered_cells(self.after)
        self.newly_covered = self.covered - self.moved(covered_cells(before))

    def moved(self, cells: Cells) -> Cells:
        """Where cells are once the full rows have gone."""
        return frozenset(
            (x, y + sum(row > y for row in self.full_rows))
            for x, y in cells
            if y not in self.full_rows
        )


def locks_of(replay: Replay) -> list[Lock]:
    return [Lock(filled_cells(game), placement) for game, placement in replay.positions()]


def covering_pieces(replay: Replay) -> list[int]:
    """The pieces, from 1, that left a cell covered which was not covered before."""
    return [piece for piece, lock in enumerate(locks_of(replay), start=1) if lock.newly_covered]


def pieces_covered(replay: Replay, piece: int) -> int:
    """How many of the next pieces locked and left covered a cell that `piece`, from 1, covered."""
    planting, *later = locks_of(replay)[piece - 1 :]
    hole = planting.newly_covered
    for count, lock in enumerate(later):
        hole = lock.moved(hole) & lock.covered
        if not hole:
            return count
    return len(later)


@dataclass
class HolePlanter:
    """Plays as `player`, but at each of `pieces`, from 1, makes a random drop that covers a cell.

    If no drop of that piece covers one, the next piece does it. `planted` lists those that did.
    """

    player: Player
    pieces: Iterable[int]
    seed: int = 0

    def __post_init__(self) -> None:
        self.pieces = sorted(self.pieces)
        self.planted: list[int] = []

    def __call__(self, game: Game) -> Placement:
        piece = game.view().pieces + 1
        # Under fast gravity a player can be asked twice about one piece.
        self.planted = [earlier for earlier in self.planted if earlier < piece]
        if sum(due <= piece for due in self.pieces) > len(self.planted):
            filled = filled_cells(game)
            drops = [
                placement
                for placement in game.placements()
                if is_straight_drop(filled, placement) and Lock(filled, placement).newly_covered
            ]
            if drops:
                self.planted.append(piece)
                drops.sort(key=lambda drop: sorted(drop.cells))
                return random.Random(f"{self.seed} {piece}").choice(drops)
        return self.player(game)
