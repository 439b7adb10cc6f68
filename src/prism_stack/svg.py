"""A game as an SVG picture, drawn with the blocks and colours of the Prism look."""

from collections.abc import Iterable, Iterator
from reprlib import repr as brief

from prism_stack.engine.game import Game
from prism_stack.engine.pieces import EMPTY
from prism_stack.engine.view import View
from prism_stack.scene import palette
from prism_stack.scene.blocks import bevelled, spawn_cells
from prism_stack.scene.draw import Point, Polygon

_CELL = 24
_SMALL = 0.75  # the size of a block in hold or next, against one in the well
_MARGIN = 18
_WALL = 2
_PANEL_WIDTH = 96
_PANEL_HEADING = 26
_PANEL_SLOT = 52  # the height that each piece in a panel gets
_PANEL_CUT = 10
_FIGURE_HEIGHT = 44
_FONTS = "Oxanium, 'DejaVu Sans', Verdana, sans-serif"


class Svg(str):
    """The text of an SVG file, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def to_svg(game: Game) -> str:
    """Return a picture of the board, the active piece, hold, the previews and the totals."""
    if not isinstance(game, Game):
        raise ValueError(f"game must be a Game, not {brief(game)}")
    view, well = game.view(), game.rules.well
    left = _MARGIN + _WALL + (_PANEL_WIDTH if game.rules.has_hold else 0)
    top = _MARGIN + _CELL * _hidden_rows_in_use(view)
    right, floor = left + _CELL * well.width, top + _CELL * well.height
    totals = {"LEVEL": view.level, "LINES": view.lines}
    if any(game.rules.scoring.plain):
        totals["SCORE"] = view.score
    # On a low board, the column of previews and totals is taller than the well.
    bottom = max(floor, top + _panel_height(len(view.next)) + _FIGURE_HEIGHT * len(totals) + 8)
    width, height = right + _WALL + _PANEL_WIDTH + _MARGIN, bottom + _MARGIN

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" font-weight="600">',
        f"<title>{_description(view)}</title>",
        f"<defs>{''.join(map(_block_definition, palette.PIECES))}</defs>",
        *_ground(width, height),
        f'<g transform="translate({left} {top})">',
        *_well(well.width, well.height),
        *_contents(view),
        "</g>",
        *_panel("NEXT", view.next, right + _WALL, top),
        *_totals(totals, right + _WALL + _PANEL_WIDTH // 2, bottom),
    ]
    if game.rules.has_hold:
        parts += _panel("HOLD", view.hold or "", _MARGIN, top, is_dimmed=not view.can_hold)
    return Svg("\n".join([*parts, "</svg>"]))


def _hidden_rows_in_use(view: View) -> int:
    """Count the rows over the well that the stack or the piece reaches, and at least the first."""
    rows = enumerate(view.hidden_rows, -len(view.hidden_rows))
    used = [y for y, row in rows if row.strip(EMPTY)]
    if view.piece:
        used += [y for _, y in view.piece.cells]
    return -min([-1, *used])


def _description(view: View) -> str:
    active = view.piece.kind if view.piece else "none"
    return (
        f"Prism Stack. Piece: {active}. Hold: {view.hold or 'none'}. Next: {' '.join(view.next)}."
    )


def _block_definition(letter: str) -> str:
    """Define a block. Pictures on one page share their ids, so an id always means the same."""
    color, side = palette.PIECES[letter], _CELL - 1
    facets = [shape for shape in bevelled(color, side, 0.5) if isinstance(shape, Polygon)]
    face = f'<rect x="0.5" y="0.5" width="{side}" height="{side}" fill="{color}"/>'
    return f'<g id="prism-{letter}">{face}{"".join(_polygon(*facet) for facet in facets)}</g>'


def _ground(width: int, height: int) -> Iterator[str]:
    """Draw faint facets that darken toward the bottom."""
    corners = (0, 0), (width, 0), (width, height), (0, height)
    middle = width * 0.42, height * 0.45
    yield f'<rect width="{width}" height="{height}" fill="{palette.GROUND_TOP}"/>'
    for side, darkness in ((1, 0.22), (2, 0.6), (3, 0.38)):
        color = palette.mix(palette.GROUND_TOP, palette.GROUND_BOTTOM, darkness)
        yield _polygon((corners[side], corners[(side + 1) % 4], middle), color)


def _well(columns: int, rows: int) -> Iterator[str]:
    width, height, half = columns * _CELL, rows * _CELL, _WALL / 2
    lines = [f"M{x * _CELL} 0V{height}" for x in range(1, columns)]
    lines += [f"M0 {y * _CELL}H{width}" for y in range(1, rows)]
    yield f'<rect width="{width}" height="{height}" fill="{palette.WELL}"/>'
    yield f'<path d="{"".join(lines)}" stroke="{palette.GRID}"/>'
    yield (
        f'<path d="M{-half:g} 0V{height + half:g}H{width + half:g}V0" fill="none" '
        f'stroke="{palette.ACCENT}" stroke-width="{_WALL}"/>'
    )


def _contents(view: View) -> Iterator[str]:
    """Draw the stack, the ghost and the active piece, from the well's top left corner."""
    yield '<g class="stack">'
    for y, row in enumerate(view.hidden_rows + view.rows, -len(view.hidden_rows)):
        yield from (_block(letter, x, y) for x, letter in enumerate(row) if letter != EMPTY)
    yield "</g>"
    if not view.piece:
        return
    color, side = palette.PIECES[view.piece.kind], _CELL - 5
    yield f'<g class="ghost" fill="{color}" fill-opacity=".14" stroke="{color}" stroke-width="1.5">'
    for x, y in view.ghost:
        yield f'<rect x="{x * _CELL + 2.5}" y="{y * _CELL + 2.5}" width="{side}" height="{side}"/>'
    yield '</g><g class="piece">'
    yield from (_block(view.piece.kind, x, y) for x, y in view.piece.cells)
    yield "</g>"


def _panel_height(pieces: int) -> int:
    return _PANEL_HEADING + _PANEL_SLOT * max(pieces, 1) + 4


def _panel(
    heading: str, letters: Iterable[str], left: int, top: int, is_dimmed: bool = False
) -> Iterator[str]:
    """Draw a panel with two corners cut, and a column of pieces in it."""
    letters = list(letters)
    right, bottom, cut = left + _PANEL_WIDTH, top + _panel_height(len(letters)), _PANEL_CUT
    outline = (
        *((left + cut, top), (right, top), (right, bottom - cut)),
        *((right - cut, bottom), (left, bottom), (left, top + cut)),
    )
    middle = left + _PANEL_WIDTH // 2
    yield f'<g stroke="{palette.PANEL_EDGE}">{_polygon(outline, palette.PANEL)}</g>'
    yield _label(heading, middle, top + 20)
    yield f'<g class="{heading.lower()}" opacity="{0.4 if is_dimmed else 1}">'
    for slot, letter in enumerate(letters):
        cells = spawn_cells(letter)
        columns, rows = max(x for x, _ in cells) + 1, max(y for _, y in cells) + 1
        centre = top + _PANEL_HEADING + _PANEL_SLOT * (slot + 0.5)
        yield f'<g transform="translate({middle} {centre:g}) scale({_SMALL})">'
        yield from (_block(letter, x - columns / 2, y - rows / 2) for x, y in cells)
        yield "</g>"
    yield "</g>"


def _totals(totals: dict[str, int], middle: int, bottom: int) -> Iterator[str]:
    for place, (name, total) in enumerate(reversed(totals.items())):
        baseline, text = bottom - place * _FIGURE_HEIGHT, f"{total:,}"
        size = max(min(18, 130 // len(text)), 12)  # a long score has to fit the column
        yield _label(name, middle, baseline - 20)
        yield (
            f'<text x="{middle}" y="{baseline}" text-anchor="middle" font-size="{size}" '
            f'font-weight="800" fill="{palette.TEXT}">{text}</text>'
        )


def _label(text: str, x: int, y: int) -> str:
    return (
        f'<text x="{x}" y="{y}" text-anchor="middle" font-size="12" letter-spacing="1.5" '
        f'fill="{palette.SECONDARY}">{text}</text>'
    )


def _block(letter: str, x: float, y: float) -> str:
    return f'<use href="#prism-{letter}" x="{x * _CELL:g}" y="{y * _CELL:g}"/>'


def _polygon(points: Iterable[Point], color: str) -> str:
    """Draw a polygon. Not every viewer reads `#RRGGBBAA`, so an alpha is written apart."""
    corners = " ".join(f"{x:g},{y:g}" for x, y in points)
    opacity = f' fill-opacity="{int(color[7:], 16) / 255:.2f}"' if color[7:] else ""
    return f'<polygon points="{corners}" fill="{color[:7]}"{opacity}/>'
