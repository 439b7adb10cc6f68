"""What a lock did to the board, and the plain difference between two locks."""

from typing import NamedTuple

from prism_stack.bot.search import Choice
from prism_stack.bot.weights import aim_of
from prism_stack.engine.grid import Grid
from prism_stack.engine.placement import Placement
from prism_stack.engine.reach import Pose, rests
from prism_stack.engine.search_state import SearchState


class Effect(NamedTuple):
    solid: int  # the board afterwards
    covered: tuple[tuple[int, int], ...]  # empty cells that were open to the sky, and are not now
    rows: tuple[int, ...]
    height: int


class Reason(NamedTuple):
    text: str
    covered: int = 0  # how many more cells the lock covered than the better one


def stack_height(grid: Grid, solid: int) -> int:
    floor = grid.place(0, grid.well.height)
    board = solid & grid.inside | 1 << floor
    return floor // grid.stride - ((board & -board).bit_length() - 1) // grid.stride


def holes_in(grid: Grid, solid: int) -> int:
    shade = board = solid & grid.inside
    while (longer := (shade | shade << grid.stride) & grid.inside) != shade:
        shade = longer
    return (shade ^ board).bit_count()


def effect_of(outlook: SearchState, lock: Placement) -> Effect:
    grid, before = outlook.grid, outlook.solid
    filled = before | sum(1 << grid.place(x, y) for x, y in lock.cells)
    rows = grid.full_rows(filled)
    covered = []
    for x, top in {x: y for x, y in lock.cells if y not in rows}.items():
        column = before & grid.row_starts << x | 1 << grid.place(x, grid.well.height)
        surface = ((column & -column).bit_length() - 1 - grid.place(x, 0)) // grid.stride
        covered += [(x, y) for y in range(top + 1, surface) if (x, y) not in lock.cells]
    after = grid.without_rows(filled, rows)
    return Effect(after, tuple(covered), rows, stack_height(grid, after))


def has_t_slot(outlook: SearchState, effect: Effect) -> bool:
    """Tell whether a T could now spin in among the cells that were covered, and clear a row."""
    grid = outlook.grid
    if not outlook.rules.scoring.full_spin:
        return False
    covered = sum(
        1 << grid.place(x, y + sum(row > y for row in effect.rows)) for x, y in effect.covered
    )
    for orientation, spin, places in rests(grid, effect.solid, Pose("T", 0, grid.spawn), True):
        while places and spin == "full":
            place = places.bit_length() - 1
            places ^= 1 << place
            piece = grid.masks["T"][orientation] << place
            if piece & covered and grid.full_rows(effect.solid | piece):
                return True
    return False


def reason_for(outlook: SearchState, played: Effect, spun: bool, better: Choice) -> Reason | None:
    """Say what is plainly wrong with a lock beside another. A matter of taste gives nothing."""
    other = effect_of(outlook, better.placement)
    way = f"Holding for the {better.placement.kind}" if better.holds else "The other spot"
    aim, well = aim_of(outlook.rules, outlook.goal), outlook.grid.well
    extra = len(played.covered) - len(other.covered)
    if extra < 0:
        return None
    if extra and not other.covered:
        cells = _count(extra, "cell")
        harm = "Blocks the well" if _blocks_a_well(outlook, played) else f"Covers {cells}"
        return Reason(f"{harm}. {way} covers none.", extra)
    if extra > 1:
        text = f"Covers {len(played.covered)} cells. {way} covers {len(other.covered)}."
        return Reason(text, extra)

    clears = f"{way} clears {_count(len(other.rows), 'row')}."
    if aim == "score" and better.placement.spin == "full" and len(other.rows) > 1 and not spun:
        return Reason(f"Misses a T-spin. {clears}")
    is_in_danger = played.height > well.height * 2 // 3
    digs = any(y >= well.height - outlook.rubble_rows for y in other.rows)
    if other.rows and not played.rows and (len(other.rows) == 4 or digs or is_in_danger):
        return Reason(f"Misses a clear. {clears}")
    if is_in_danger and played.height > other.height + 1:
        return Reason(f"Stacks {played.height} rows high. {way} leaves {other.height}.")
    return None


def _blocks_a_well(outlook: SearchState, played: Effect) -> bool:
    """A well is three or more rows that lack only their cell in one column."""
    grid = outlook.grid
    for column in {x for x, _ in played.covered}:
        plug = sum(1 << grid.place(x, y) for x, y in played.covered if x == column)
        if len(grid.full_rows(outlook.solid | plug)) >= 3:
            return True
    return False


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
