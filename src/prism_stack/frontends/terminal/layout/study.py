"""A study in a terminal: the board on the left, and the page that speaks of it on the right."""

from prism_stack.app.outputs.frame import Field
from prism_stack.app.outputs.page import Page
from prism_stack.frontends.terminal.cells import CellGrid
from prism_stack.frontends.terminal.layout import well as wells
from prism_stack.frontends.terminal.layout.pages import Room, draw_page
from prism_stack.frontends.terminal.layout.skins import Skin

_NARROWEST_PAGE, _WIDEST_PAGE = 54, 72
_MARGINS = 4  # both sides, and between the board and the page
_PAGE_ROWS = 22


def draw_study(grid: CellGrid, skin: Skin, page: Page, field: Field) -> None:
    columns, rows, _, _ = grid.terminal
    well = field.rules.well
    well_columns, well_rows = wells.well_size(field.rules, 1)[0], well.height + 4
    needs = well_columns + _MARGINS + _NARROWEST_PAGE, max(well_rows, wells.SMALLEST[1])
    top = (rows - _PAGE_ROWS) // 2
    if columns >= needs[0] and rows >= needs[1]:
        width = min(columns - well_columns - _MARGINS, _WIDEST_PAGE)
        left = (columns - well_columns - 2 - width) // 2
        x = left + well_columns + 2
        wells.draw_well(grid, skin, field, wells.Place(left + 1, (rows - well.height) // 2, 1))
        _legend(grid, skin, field, x + width, top)
    else:
        width = _WIDEST_PAGE
        x = (columns - width) // 2
        text = "The board needs a terminal of {}×{}.".format(*needs)
        grid.write_right(x + width, top, text, skin.text("warning"))
    grid.write(x, top, field.caption, skin.text(bold=True))
    held = f"Hold {field.view.hold or '-'}  " if field.rules.has_hold else ""
    grid.write(x, top + 1, f"{held}Next {' '.join(field.view.next)}", skin.text("quiet"))
    draw_page(grid, skin, page, Room(x, top + 2, width, _PAGE_ROWS - 2))


def _legend(grid: CellGrid, skin: Skin, field: Field, right: int, y: int) -> None:
    for mark in reversed(field.marks):
        tile = skin.mark(mark.role)
        right = grid.write_right(right, y, f"{tile.low} {mark.label}", tile.style) - 2
