"""The one layout of all pages in a terminal: a heading over a column of rows."""

from typing import NamedTuple

from prism_stack.app.outputs.page import (
    Button,
    Chart,
    Control,
    Figures,
    Item,
    Page,
    Row,
    Table,
    rows_of,
)
from prism_stack.frontends.terminal.cells import CellGrid
from prism_stack.frontends.terminal.layout.items import Spot, draw_item, height_of
from prism_stack.frontends.terminal.layout.skins import Skin
from prism_stack.scene.palette import SPECTRUM

_LETTERS = {
    "P": ("█▀▄", "█▀ "),
    "R": ("█▀▄", "█▀▄"),
    "I": ("█", "█"),
    "S": ("█▀▀", "▄▄█"),
    "M": ("█▄ ▄█", "█ ▀ █"),
    "T": ("▀█▀", " █ "),
    "A": ("▄▀▄", "█▀█"),
    "C": ("▄▀▀", "▀▄▄"),
    "K": ("█▄▀", "█ █"),
    "O": ("▄▀▄", "▀▄▀"),
    "E": ("██▀", "█▄▄"),
    " ": (" ", " "),
}
_HEADING_ROWS = {"front": 5, "sheet": 2, "dialog": 2, "study": 0}
_WIDEST_INLINE = 22


class Room(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class _Spacing(NamedTuple):
    between_like_rows: int
    between_unlike_rows: int
    shows_all_details: bool  # if not, only those of the chosen item


_AIRY_TO_CLOSE = (_Spacing(1, 1, True), _Spacing(0, 1, True), _Spacing(0, 1, False))
_CRAMMED = _Spacing(0, 0, False)


class _RowPlan(NamedTuple):
    spots: list[tuple[Item, Spot]]
    height: int


def draw_page(grid: CellGrid, skin: Skin, page: Page, room: Room) -> None:
    """Centre a page in its room, as airily as fits. A dialog gets a frame just outside it."""
    heading = _HEADING_ROWS[page.style]
    plans = (_plan(page, room.width, spacing) for spacing in _AIRY_TO_CLOSE)
    plan = next((p for p in plans if heading + p.height <= room.height), None)
    if plan is None:
        plan, heading = _plan(page, room.width, _CRAMMED), max(heading - 1, 0)
    height = heading + plan.height
    top = room.y + (max((room.height - height) // 2, 0) if heading else 0)
    if page.style == "dialog":
        _frame(grid, skin, Room(room.x - 2, top - 1, room.width + 4, height + 2))
    if page.style == "front":
        _logo(grid, skin, page.title.upper(), room.x, room.width, top)
    elif heading:
        grid.write_centred(room.x, room.width, top, page.title.upper(), skin.text(page.tone, True))
    for item, spot in plan.spots:
        draw_item(grid, skin, item, spot._replace(x=room.x + spot.x, y=top + heading + spot.y))


def _plan(page: Page, width: int, spacing: _Spacing) -> _RowPlan:
    spots: list[tuple[Item, Spot]] = []
    y, last_kind = 0, None
    for row in rows_of(enumerate(page.items)):
        first = row[0][1]
        inline = isinstance(first, Button) and first.inline
        kind = inline or isinstance(first, Control) or type(first)
        if kind is Chart:  # it may stand right under the figures that it belongs to
            kind = Figures
        if spots:
            is_like = kind == last_kind and not inline
            y += spacing.between_like_rows if is_like else spacing.between_unlike_rows
        between = 2 if isinstance(first, Table) else 1
        shares = (
            _inline_shares(row, width + 1) if inline else [(width + between) // len(row)] * len(row)
        )
        left = (width + between - sum(shares)) // 2
        height = 0
        for each, (index, item) in zip(shares, row, strict=True):
            chosen = index == page.selected
            spot = Spot(left, y, each - between, chosen, spacing.shows_all_details or chosen)
            spots.append((item, spot))
            left += each
            height = max(height, height_of(item, spot.width, spot.detailed))
        y, last_kind = y + height, kind
    return _RowPlan(spots, y)


def _inline_shares(row: Row, width: int) -> list[int]:
    """Buttons are of one width, unless that would crowd a label."""
    needs = [len(item.label) + 3 for _, item in row if isinstance(item, Button)]
    each = min(width // len(row), _WIDEST_INLINE)
    if each >= max(needs):
        return [each] * len(row)
    spare = (width - sum(needs)) // len(row)
    return [need + spare for need in needs]


def _frame(grid: CellGrid, skin: Skin, room: Room) -> None:
    grid.fill(*room, skin.panel)
    grid.write(room.x, room.y, f"╭{'─' * (room.width - 2)}╮", skin.edge)
    for x in (room.x, room.x + room.width - 1):
        grid.fill(x, room.y + 1, 1, room.height - 2, skin.edge, "│")
    grid.write(room.x, room.y + room.height - 1, f"╰{'─' * (room.width - 2)}╯", skin.edge)


def _logo(grid: CellGrid, skin: Skin, title: str, x: int, width: int, y: int) -> None:
    for number, letter in enumerate(SPECTRUM):
        tile = skin.block(letter)
        grid.write(x + (width - 20) // 2 + 3 * number, y, tile.low, tile.style)
    if grid.terminal.ascii_only or not set(title) <= set(_LETTERS):
        lines = [" ".join(title)]
    else:
        lines = [" ".join(_LETTERS[letter][half] for letter in title) for half in (0, 1)]
    for row, line in enumerate(lines, y + 2):
        grid.write_centred(x, width, row, line, skin.text(bold=True))
