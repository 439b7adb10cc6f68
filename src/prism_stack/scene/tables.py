"""The items of a page that are mostly read: figures, tables, listings and prose."""

from collections.abc import Iterator

from prism_stack.app.outputs.page import Figures, Listing, Paragraph, Table
from prism_stack.scene.draw import Align, Area, Box, Canvas, Shape, Text
from prism_stack.scene.lettering import SMALLEST, baseline, label, width_of, wrapped
from prism_stack.scene.palette import Theme, faded
from prism_stack.scene.parts import PAD, keycap, keycap_width

TABLE_MARGINS, LISTING_MARGINS = 54, 46
PROSE_SIZE, PROSE_LINE = 15, 23
_FIGURE_GAP = 12
_SMALLEST_EVEN_FIGURE = 22


def _heading(canvas: Canvas, x: float, y: float, name: str, align: Align, theme: Theme) -> Text:
    if canvas.is_upright:  # spaced capitals are too wide for a phone's columns
        return Text(x, y, name, 13, theme.secondary, align=align)
    return label(x, y, name, align, theme.secondary)


def _rule(area: Area, y: float, theme: Theme) -> Box:
    return Box(area.x + PAD, y, area.width - 2 * PAD, 1, faded(theme.edge, 0.6))


def draw_paragraph(canvas: Canvas, prose: Paragraph, area: Area, theme: Theme) -> Iterator[Text]:
    lines = wrapped(canvas, prose.text, PROSE_SIZE, area.width)
    first = baseline(area.center_y - (len(lines) - 1) * PROSE_LINE / 2, PROSE_SIZE)
    for number, line in enumerate(lines):
        y = first + number * PROSE_LINE
        yield Text(area.center_x, y, line, PROSE_SIZE, theme.color(prose.tone), align="center")


def draw_figures(
    canvas: Canvas, item: Figures, area: Area, theme: Theme, largest: int = 28
) -> Iterator[Text]:
    largest = 52 if item.large else largest
    size, widths = _figure_columns(canvas, item, area.width, theme, largest)
    x, y = area.x, area.y + 20 + (size + largest) / 2
    for (name, value, note, tone, _), width in zip(item.figures, widths, strict=True):
        middle, x = x + width / 2, x + width
        yield _heading(canvas, middle, area.y + 14, name, "center", theme)
        yield Text(middle, y, value, size, theme.color(tone), True, "center")
        yield Text(middle, y + 22, note, 13, theme.note_color(tone), align="center")


def _figure_columns(
    canvas: Canvas, item: Figures, room: float, theme: Theme, largest: int
) -> tuple[int, list[float]]:
    """Return one size for all values, and columns that are even unless that makes it too small."""
    count = len(item.figures)
    names = [width_of(canvas, _heading(canvas, 0, 0, f.label, "left", theme)) for f in item.figures]
    for size in range(largest, SMALLEST - 1, -1):
        values = [canvas.measure(each.value, size, True) + _FIGURE_GAP for each in item.figures]
        if max(values) * count <= room:
            return size, [room / count] * count
        needs = [max(name + 4, value) for name, value in zip(names, values, strict=True)]
        if size <= _SMALLEST_EVEN_FIGURE and sum(needs) <= room:
            break
    return size, [need + (room - sum(needs)) / count for need in needs]


def draw_table(canvas: Canvas, table: Table, area: Area, theme: Theme) -> list[Shape]:
    left, right, column = area.x + PAD, area.right - PAD, 58 if canvas.is_upright else 80
    pitch = (area.height - TABLE_MARGINS) / max(len(table.rows), 1)
    shapes: list[Shape] = [Box(*area, theme.panel, theme.radius, theme.edge)]
    shapes.append(_heading(canvas, left, area.y + 30, table.heading[0], "left", theme))
    for back, name in enumerate(reversed(table.heading[1:])):
        shapes.append(_heading(canvas, right - back * column, area.y + 30, name, "right", theme))
    for number, (name, *cells) in enumerate(table.rows):
        top = area.y + 44 + number * pitch
        middle = top + pitch / 2
        y, x = baseline(middle, 15), right
        shapes += [_rule(area, top, theme), Text(left, y, name, 15, theme.text)]
        for cell in reversed(cells):
            if table.keycaps:
                x -= keycap_width(canvas, cell) + 6
                shapes += keycap(canvas, x + 6, middle + 0.5, cell, theme)
            else:
                shapes.append(Text(x, y, cell, 15, theme.text, align="right"))
                x -= column
    return shapes


def listing_rows(listing: Listing, area: Area) -> list[Area]:
    pitch = (area.height - LISTING_MARGINS) // listing.room
    first = Area(area.x + 8, area.y + LISTING_MARGINS - 8, area.width - 16, pitch)
    return [first._replace(y=first.y + number * pitch) for number in range(len(listing.rows))]


def draw_listing(canvas: Canvas, listing: Listing, area: Area, theme: Theme) -> Iterator[Shape]:
    """A phone has room for the first two columns."""
    left, right = area.x + PAD, area.right - PAD
    others = 1 if canvas.is_upright else len(listing.heading) - 1
    each = (right - left) * 0.8 / others
    columns: list[tuple[float, Align]] = [(left, "left")]
    columns += [(right - back * each, "right") for back in reversed(range(others))]
    yield Box(*area, theme.panel, theme.radius, theme.edge)
    for name, (x, align) in zip(listing.heading, columns, strict=False):
        yield _heading(canvas, x, area.y + 26, name, align, theme)
    if not listing.rows:
        y = area.center_y + 16
        yield Text(area.center_x, y, listing.when_empty, 15, theme.secondary, align="center")
    for number, row in enumerate(listing_rows(listing, area)):
        chosen = number == listing.chosen
        if chosen:
            yield Box(*row, theme.chosen, theme.radius * 0.7, theme.accent, 2)
        elif number - 1 != listing.chosen:
            yield _rule(area, row.y, theme)
        y, color = baseline(row.center_y, 15), theme.text if chosen else theme.secondary
        for cell, (x, align) in zip(listing.rows[number], columns, strict=False):
            yield Text(x, y, cell, 15, color, align=align)
