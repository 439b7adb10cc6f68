"""The shapes of the pieces and the ways in which they turn."""

from dataclasses import dataclass, replace

from prism_stack.engine.events import Cell

KINDS = "IOTSZJL"
RUBBLE = "X"
EMPTY = "."

Cells = tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn by some clockwise quarters between two orientations, and the offsets that it tries."""

    start: int
    quarters: int
    end: int
    offsets: Cells


@dataclass(frozen=True, slots=True)
class Shape:
    """One kind of piece: its cells from its origin in each orientation, and its turns.

    A turn that is not listed always fails.
    """

    kind: str
    orientations: tuple[Cells, ...]
    turns: tuple[Turn, ...]


def in_reading_order(cells: Cells) -> Cells:
    return tuple(sorted(cells, key=lambda cell: (cell[1], cell[0])))


def _quarter_turns(*clockwise: Cells) -> tuple[Turn, ...]:
    """Add to the clockwise turns from 0, 1, 2 and 3 their opposites, which negate the offsets."""
    return tuple(
        turn
        for start, offsets in enumerate(clockwise)
        for turn in (
            Turn(start, 1, (start + 1) % 4, offsets),
            Turn((start + 1) % 4, 3, start, tuple((-dx, -dy) for dx, dy in offsets)),
        )
    )


def _boxed(kind: str, box: int, cells: Cells, turns: tuple[Turn, ...]) -> Shape:
    orientations = [cells]
    while len(orientations) < 4:
        orientations.append(tuple((box - 1 - y, x) for x, y in orientations[-1]))
    return Shape(kind, tuple(map(in_reading_order, orientations)), turns)


_IN_PLACE = _quarter_turns(*[((0, 0),)] * 4)
_KICKS = _quarter_turns(
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
)
_I_KICKS = _quarter_turns(
    ((0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)),
    ((0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)),
    ((0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)),
    ((0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)),
)

# The Super Rotation System. The origin is the top left of the box in which a piece turns.
SRS = (
    _boxed("I", 4, ((0, 1), (1, 1), (2, 1), (3, 1)), _I_KICKS),
    Shape("O", (((1, 0), (2, 0), (1, 1), (2, 1)),) * 4, _IN_PLACE),
    _boxed("T", 3, ((1, 0), (0, 1), (1, 1), (2, 1)), _KICKS),
    _boxed("S", 3, ((1, 0), (2, 0), (0, 1), (1, 1)), _KICKS),
    _boxed("Z", 3, ((0, 0), (1, 0), (1, 1), (2, 1)), _KICKS),
    _boxed("J", 3, ((0, 0), (0, 1), (1, 1), (2, 1)), _KICKS),
    _boxed("L", 3, ((2, 0), (0, 1), (1, 1), (2, 1)), _KICKS),
)

# From orientations 0, 1, 2 and 3.
_HALF_TURN_KICKS = (
    ((0, 0), (0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0)),
    ((0, 0), (1, 0), (1, -2), (1, -1), (0, -2), (0, -1)),
    ((0, 0), (0, 1), (-1, 1), (1, 1), (-1, 0), (1, 0)),
    ((0, 0), (-1, 0), (-1, -2), (-1, -1), (0, -2), (0, -1)),
)


def with_half_turns(shape: Shape) -> Shape:
    tries = {"O": 1, "I": 2}.get(shape.kind)
    halves = (Turn(n, 2, (n + 2) % 4, kicks[:tries]) for n, kicks in enumerate(_HALF_TURN_KICKS))
    return replace(shape, turns=(*shape.turns, *halves))


def _drawn(kind: str, picture: str) -> Shape:
    """Read a shape whose orientations are drawn side by side, each a counter-clockwise turn on."""
    boxes = zip(*(line.split() for line in picture.strip().splitlines()), strict=True)
    orientations = tuple(
        tuple((x, y) for y, row in enumerate(box) for x, mark in enumerate(row) if mark == "#")
        for box in boxes
    )
    turns = (
        Turn(n, quarters, (n - quarters) % 4, ((0, 0),)) for n in range(4) for quarters in (1, 3)
    )
    return Shape(kind, orientations * (4 // len(orientations)), tuple(turns))


# Pieces that turn on the spot or not at all. Each appears with its top in the box's third row.
UNKICKED = (
    _drawn("I", """
        .... ..#.
        .... ..#.
        #### ..#.
        .... ..#."""),
    _drawn("O", """
        ....
        ....
        .##.
        .##."""),
    _drawn("T", """
        .... .... .... ....
        .... .... .... ....
        ..#. ..#. .... ..#.
        .### .##. .### ..##
        .... ..#. ..#. ..#."""),
    _drawn("S", """
        .... ....
        .... ....
        ..## .#..
        .##. .##.
        .... ..#."""),
    _drawn("Z", """
        .... ....
        .... ....
        .##. ..#.
        ..## .##.
        .... .#.."""),
    _drawn("J", """
        .... .... .... ....
        .... .... .... ....
        .#.. ..#. .... ..##
        .### ..#. .### ..#.
        .... .##. ...# ..#."""),
    _drawn("L", """
        .... .... .... ....
        .... .... .... ....
        ...# .##. .... ..#.
        .### ..#. .### ..#.
        .... ..#. .#.. ..##"""),
)  # fmt: skip
