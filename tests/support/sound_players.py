"""Players of sound styles, which judge the coach and so share no code with it or with the bot.

They look a few previews ahead, on a board of their own: a number for each column, with a bit for
each filled cell, counted from the floor. `sound_openers` has the scripted openers, and
`planted_holes` spoils a game on purpose.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import and_
from typing import NamedTuple

from prism_stack import Game, Placement

WIDTH, HEIGHT = 10, 20

Columns = tuple[int, ...]

_PICTURES = {
    "I": ("####",),
    "O": ("##", "##"),
    "T": (".#.", "###"),
    "S": (".##", "##."),
    "Z": ("##.", ".##"),
    "J": ("#..", "###"),
    "L": ("..#", "###"),
}

# A hole costs more than anything that it could buy.
_HOLE_COST = 200
# The cost of a step between neighbours, by its size. Every piece has a use for a step of one.
_STEP_COSTS = (0, 1, 3, *(4 * size - 5 for size in range(3, 2 * HEIGHT)))
_SAFE_HEIGHT = 11


class _Shape(NamedTuple):
    columns: Columns
    bottoms: tuple[int, ...]


def _shapes(picture: tuple[str, ...]) -> list[_Shape]:
    """Each distinct turn of a piece."""
    shapes = set()
    for _ in range(4):
        upward = ["".join(column) for column in zip(*reversed(picture), strict=True)]
        columns = [sum(1 << y for y, cell in enumerate(text) if cell == "#") for text in upward]
        shapes.add(_Shape(tuple(columns), tuple(text.index("#") for text in upward)))
        picture = tuple(upward)  # read as rows, the columns are the next turn
    return sorted(shapes)


def _shapes_by_ground(picture: tuple[str, ...]) -> dict[tuple[int, ...], list[_Shape]]:
    """A piece's turns, by the steps of the ground on which they leave no gap."""
    found: dict[tuple[int, ...], list[_Shape]] = {}
    for shape in _shapes(picture):
        steps = tuple(right - left for left, right in pairwise(shape.bottoms))
        found.setdefault(steps, []).append(shape)
    return found


_SHAPES = {kind: _shapes_by_ground(picture) for kind, picture in _PICTURES.items()}


def _columns_of(game: Game) -> Columns:
    view = game.view()
    upward = [*view.hidden_rows, *view.rows][::-1]
    return tuple(sum(1 << y for y, row in enumerate(upward) if row[x] != ".") for x in range(WIDTH))


def _clear(columns: list[int]) -> tuple[Columns, int]:
    """Remove the full rows, and count them."""
    full = reduce(and_, columns)
    lines = full.bit_count()
    while full:
        y = full.bit_length() - 1
        below = (1 << y) - 1
        columns = [(column >> (y + 1) << y) | (column & below) for column in columns]
        full &= below
    return tuple(columns), lines


def _place(columns: Columns, placement: Placement) -> tuple[Columns, int]:
    placed = list(columns)
    for x, y in placement.cells:
        placed[x] |= 1 << (HEIGHT - 1 - y)
    return _clear(placed)


def _snug_drops(columns: Columns, kind: str) -> Iterator[tuple[Columns, int]]:
    """The board and the lines cleared after each drop that leaves no gap under the piece."""
    heights = [column.bit_length() for column in columns]
    steps = tuple(right - left for left, right in pairwise(heights))
    for ground, shapes in _SHAPES[kind].items():
        for x in range(WIDTH - len(ground)):
            if steps[x : x + len(ground)] != ground:
                continue
            for shape in shapes:
                placed = list(columns)
                for offset, column in enumerate(shape.columns):
                    placed[x + offset] |= column << (heights[x] - shape.bottoms[0])
                yield _clear(placed)


def _cost_of_holes(columns: Columns) -> int:
    """Each hole costs, and so does each cell over it, which makes a player dig."""
    cost = 0
    for column in columns:
        if column & (column + 1):
            lowest_hole = (~column & (column + 1)).bit_length() - 1
            cost += _HOLE_COST * (column.bit_length() - column.bit_count())
            cost += 6 * (column >> lowest_hole).bit_count()
    return cost


def _cost_of_surface(*parts: list[int]) -> int:
    """Each part is the heights of some neighbouring columns."""
    heights = [height for part in parts for height in part]
    steps = [abs(right - left) for part in parts for left, right in pairwise(part)]
    cost = sum([_STEP_COSTS[step] for step in steps])
    if 0 not in steps:
        cost += 4  # no place for an O
    if 1 not in steps:
        cost += 3  # no place for an S or a Z
    return cost + 4 * max(0, max(heights) - _SAFE_HEIGHT) ** 2


class _Plan(NamedTuple):
    """A sequence of moves that a player has in mind."""

    cost: float
    first: Placement
    columns: Columns
    hold: str | None
    coming: str
    cost_of_clears: float
    combo: int


class _Planner:
    """Follows its best few plans through the previews. A style says what things cost."""

    pieces_ahead = 3
    plans_kept = 6

    def cost_of_board(self, columns: Columns) -> float:
        raise NotImplementedError

    def cost_of_clear(self, before: Columns, lines: int, combo: int) -> float:
        """`combo` counts the locks in a row that cleared before this one."""
        raise NotImplementedError

    def __call__(self, game: Game) -> Placement:
        plans = self._best(self._first_moves(game))
        # A hole is never made by choice, even one that a later clear would open.
        plans = [plan for plan in plans if not _cost_of_holes(plan.columns)] or plans
        for _ in range(self.pieces_ahead):
            plans = self._best([new for plan in plans for new in self._next_moves(plan)]) or plans
        return plans[0].first

    def _best(self, plans: list[_Plan]) -> list[_Plan]:
        distinct = {}
        for plan in sorted(plans, key=lambda plan: plan.cost):
            distinct.setdefault((plan.columns, plan.hold), plan)
            if len(distinct) == self.plans_kept:
                break
        return list(distinct.values())

    def _first_moves(self, game: Game) -> list[_Plan]:
        view, before = game.view(), _columns_of(game)
        plans = []
        for placement in game.placements(hold=True):
            hold, coming = view.hold, "".join(view.next)
            if placement.kind != view.piece.kind:
                hold, coming = view.piece.kind, coming if view.hold else coming[1:]
            start = _Plan(0, placement, before, hold, coming, 0, view.combo)
            plans.append(self._after(start, *_place(before, placement)))
        return plans

    def _next_moves(self, plan: _Plan) -> Iterator[_Plan]:
        if not plan.coming:
            return
        active, coming = plan.coming[0], plan.coming[1:]
        choices = [(active, plan._replace(coming=coming))]
        if plan.hold and plan.hold != active:
            choices.append((plan.hold, plan._replace(hold=active, coming=coming)))
        elif coming and not plan.hold:
            choices.append((coming[0], plan._replace(hold=active, coming=coming[1:])))
        for kind, start in choices:
            for columns, cleared in _snug_drops(plan.columns, kind):
                yield self._after(start, columns, cleared)

    def _after(self, plan: _Plan, columns: Columns, cleared: int) -> _Plan:
        clears = plan.cost_of_clears + self.cost_of_clear(plan.columns, cleared, plan.combo)
        cost = clears + _cost_of_holes(columns) + self.cost_of_board(columns)
        combo = plan.combo + 1 if cleared else 0
        return _Plan(cost, plan.first, columns, plan.hold, plan.coming, clears, combo)


class FlatStacker(_Planner):
    """Keeps the stack low and level, and takes each line as it comes."""

    def cost_of_board(self, columns: Columns) -> float:
        heights = [column.bit_length() for column in columns]
        return _cost_of_surface(heights) + max(heights)

    def cost_of_clear(self, before: Columns, lines: int, combo: int) -> float:
        return -2 * lines


def _must_dig(game: Game) -> bool:
    """Over a hole, a player that clings to its well can stack up to a loss."""
    columns = _columns_of(game)
    return _cost_of_holes(columns) > 0 and max(columns).bit_length() > _SAFE_HEIGHT


class QuadStacker(_Planner):
    """Keeps the column `well` open for quads. It burns only to stay clean and low, or to dig."""

    def __init__(self, well: int = WIDTH - 1) -> None:
        self.well = well

    def __call__(self, game: Game) -> Placement:
        return FlatStacker()(game) if _must_dig(game) else super().__call__(game)

    def cost_of_board(self, columns: Columns) -> float:
        heights = [column.bit_length() for column in columns]
        left, right = heights[: self.well], heights[self.well + 1 :]
        stack = left + right
        blocked_rows = max(0, heights[self.well] - min(stack))
        # A side that lags holds up the quad, however level each side is.
        lag = abs(min(left) - min(right)) if left and right else 0
        return _cost_of_surface(left, right) + 2 * lag + 60 * blocked_rows

    def cost_of_clear(self, before: Columns, lines: int, combo: int) -> float:
        if lines == 4:
            return -25
        return 40 if lines and not _cost_of_holes(before) else 0


class ComboPlayer(_Planner):
    """Builds beside a well of 2 to 4 columns, and then clears with as many pieces in a row as it
    can. It remembers which of the two it is doing, so each game needs a new one.
    """

    _ROWS_TO_START = 8

    def __init__(self, width: int = 3, *, on_left: bool = False) -> None:
        self._well = slice(0, width) if on_left else slice(WIDTH - width, WIDTH)
        self._tower = slice(width, WIDTH) if on_left else slice(0, WIDTH - width)
        # Without a few cells left in it, a wide well takes two pieces to fill a row.
        self._spare_cells = width - 1
        self._is_building = True

    def __call__(self, game: Game) -> Placement:
        if _must_dig(game):
            return FlatStacker()(game)
        heights = [column.bit_length() for column in _columns_of(game)]
        tower = heights[self._tower]
        rows_ready = min(tower) - min(heights[self._well])
        if rows_ready >= self._ROWS_TO_START or max(tower) > _SAFE_HEIGHT:
            self._is_building = False
        elif rows_ready <= 1 and not game.view().combo:
            self._is_building = True
        return super().__call__(game)

    def cost_of_board(self, columns: Columns) -> float:
        heights = [column.bit_length() for column in columns]
        well, tower = heights[self._well], heights[self._tower]
        if not self._is_building:
            return _cost_of_surface(tower) + _cost_of_surface(well) + sum(well)
        floor = min(heights)
        in_well = sum(well) - floor * len(well)
        return _cost_of_surface(tower) + 12 * max(0, in_well - self._spare_cells)

    def cost_of_clear(self, before: Columns, lines: int, combo: int) -> float:
        if self._is_building:
            return 20 if lines and not _cost_of_holes(before) else 0
        if not lines:
            return 40 if combo else 0
        return -30 + 6 * lines  # a single leaves more rows for the combo
