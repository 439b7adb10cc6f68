"""Scripted openers, fitted to a seed by a small search over the order of its pieces, with hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from prism_stack import MARATHON, Game, Placement
from support.planted_holes import Cells, Lock, Player, filled_cells, is_straight_drop
from support.sound_players import HEIGHT, WIDTH, QuadStacker

TKI, DT_CANNON, PERFECT_CLEAR = "TKI", "DT cannon", "perfect-clear opener"

# Each opener's layouts. Capitals are the first bag, and small letters the second.
_LAYOUTS = {
    TKI: (
        """
        ...JJJ....
        L..ZZJS...
        L...ZZSSOO
        LL.IIIISOO
        """,
        """
        .......J..
        L..ZZ.SJJJ
        L...ZZSSOO
        LL.IIIISOO
        """,
    ),
    DT_CANNON: (
        """
        ..lloo..i.
        ...loo.zi.
        jj.lsszziI
        j..ssTzSiI
        j...ZTTSSI
        OO.ZZTLJSI
        OO.ZLLLJJJ
        """,
        """
        ..zz....ll
        ...zzi.ssl
        jj.ooissSl
        j..ooiZZSS
        j...TiJZZS
        OO.TTTJJJL
        OO.IIIILLL
        """,
    ),
    PERFECT_CLEAR: (
        """
        LLL.....SS
        LOO....SST
        JOO...ZZTT
        JJJ....ZZT
        """,
        """
        JJJ.....SS
        OOJ....SST
        OOL...ZZTT
        LLL....ZZT
        """,
        """
        ILLL....SS
        ILOO...SST
        IJOO..ZZTT
        IJJJ...ZZT
        """,
        """
        IJJJ....SS
        IOOJ...SST
        IOOL..ZZTT
        ILLL...ZZT
        """,
    ),
}
OPENERS = tuple(_LAYOUTS)

# The lines that each of an opener's T-spins clears.
_SPINS = {TKI: (2,), DT_CANNON: (2, 3)}
_MIRRORED_KINDS = str.maketrans("JLSZ", "LJZS")

_Targets = frozenset[tuple[str, Cells]]


@dataclass
class Opener:
    """Plays the placements of `plan`, and goes on as `then`."""

    plan: list[Placement]
    then: Player

    def __call__(self, game: Game) -> Placement:
        played = game.view().pieces
        return self.plan[played] if played < len(self.plan) else self.then(game)


def find_opener(
    name: str, seed: int, *, mirrored: bool = False, then: Player | None = None
) -> Opener | None:
    """A player of the opener for that seed, or None if the seed's pieces do not allow it."""
    for layout in _LAYOUTS[name]:
        # Marathon has no half turn, so its moves can be made in Sprint and Ultra too.
        for game, built in _builds(Game(MARATHON, seed=seed), _targets(layout, mirrored), set()):
            if name == PERFECT_CLEAR:
                ending = _perfect_clear(game, 4, set())
            else:
                slot_columns = range(WIDTH - 3, WIDTH) if mirrored else range(3)
                ending = _spins(game, _SPINS[name], slot_columns)
            if ending:
                return Opener(built + ending, then or QuadStacker(0 if mirrored else WIDTH - 1))
    return None


def seeds_with_opener(name: str, *, mirrored: bool = False, start: int = 0) -> Iterator[int]:
    """Every seed from `start` on whose pieces allow the opener."""
    return (seed for seed in count(start) if find_opener(name, seed, mirrored=mirrored))


def _targets(layout: str, mirrored: bool) -> _Targets:
    rows = layout.split()
    cells: dict[str, set[tuple[int, int]]] = {}
    for y, row in enumerate(rows, start=HEIGHT - len(rows)):
        for x, letter in enumerate(row[::-1] if mirrored else row):
            if letter != ".":
                cells.setdefault(letter, set()).add((x, y))
    kinds = _MIRRORED_KINDS if mirrored else {}
    return frozenset(
        (letter.upper().translate(kinds), frozenset(piece)) for letter, piece in cells.items()
    )


def _played(game: Game, placement: Placement) -> Game:
    after = game.copy()
    after.play(placement)
    return after


def _builds(game: Game, targets: _Targets, seen: set) -> Iterator[tuple[Game, list[Placement]]]:
    """The ways to drop a piece on each target, one for each piece that can be left in hold."""
    state = (targets, game.view().hold)
    if state in seen:
        return
    seen.add(state)
    if not targets:
        yield game, []
        return
    filled = filled_cells(game)
    for placement in game.placements(hold=True):
        target = (placement.kind, frozenset(placement.cells))
        if target in targets and is_straight_drop(filled, placement):
            for built, rest in _builds(_played(game, placement), targets - {target}, seen):
                yield built, [placement, *rest]


def _spins(game: Game, spins: tuple[int, ...], slot_columns: range) -> list[Placement] | None:
    """Make each T-spin as soon as there is a T, and until then stack cleanly beside the slot."""
    if not spins:
        return []
    filled = filled_cells(game)
    locks = [Lock(filled, placement) for placement in game.placements(hold=True)]
    if any(lock.placement.kind == "T" for lock in locks):
        options = [
            lock
            for lock in locks
            if lock.placement.spin == "full" and len(lock.full_rows) == spins[0]
        ]
        spins = spins[1:]
    else:
        options = [
            lock
            for lock in locks
            if not lock.newly_covered
            and not any(x in slot_columns for x, _ in lock.placement.cells)
        ]
    if not options:
        return None
    lowest = max(options, key=lambda lock: sum(y for _, y in lock.placement.cells)).placement
    rest = _spins(_played(game, lowest), spins, slot_columns)
    return None if rest is None else [lowest, *rest]


def _perfect_clear(game: Game, rows: int, seen: set) -> list[Placement] | None:
    """Fill what is empty of the lowest `rows` rows."""
    filled = filled_cells(game)
    for placement in game.placements(hold=True):
        if any(y < HEIGHT - rows for _, y in placement.cells):
            continue
        lock = Lock(filled, placement)
        if not lock.after:
            return [placement]
        rows_left = rows - len(lock.full_rows)
        if not _has_room_for_whole_pieces(lock.after, rows_left):
            continue
        after = _played(game, placement)
        state = (lock.after, after.view().hold)
        if state not in seen:
            seen.add(state)
            if rest := _perfect_clear(after, rows_left, seen):
                return [placement, *rest]
    return None


def _has_room_for_whole_pieces(filled: Cells, rows: int) -> bool:
    """No piece can span two columns that share no empty row, so each side must take whole ones."""
    empty = [
        {y for y in range(HEIGHT - rows, HEIGHT) if (x, y) not in filled} for x in range(WIDTH)
    ]
    on_left = 0
    for x in range(WIDTH - 1):
        on_left += len(empty[x])
        if on_left % 4 and empty[x].isdisjoint(empty[x + 1]):
            return False
    return True
