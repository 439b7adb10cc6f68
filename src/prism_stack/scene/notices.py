"""Finds a place for the notices that covers no well, control or row of medals."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import Any

from prism_stack.app.outputs.frame import Notice
from prism_stack.app.outputs.page import Medals
from prism_stack.app.outputs.widgets import Headroom, WellView
from prism_stack.scene.geometry import Area, Size
from prism_stack.scene.layout import Layout
from prism_stack.scene.theme import Theme
from prism_stack.scene.widgets.catalog import size_of

_COVERING_COST = 1000  # hiding anything else is far worse than being a little out of the corner
_MOST_LETTERS = 240


def newest_notices(notices: Sequence[Notice]) -> list[Notice]:
    """Return as many of the newest notices as leave room for the screen itself."""
    kept: list[Notice] = []
    for notice in reversed(notices):
        if kept and sum(len(each.text) for each in (notice, *kept)) > _MOST_LETTERS:
            break
        dots = "..." if len(notice.text) > _MOST_LETTERS else ""
        kept.insert(0, notice._replace(text=notice.text[:_MOST_LETTERS] + dots))
    return kept


def notice_areas(theme: Theme[Any], notices: Sequence[Notice], room: Area) -> list[Area]:
    """Return an area for each notice, one below the other from the top of the room."""
    areas, y = [], room.y
    for notice in notices:
        width, height = map(ceil, size_of(notice, theme, Size(room.width, room.height)))
        areas.append(Area(room.x + (room.width - width) // 2, y, width, height))
        y += height + int(theme.metrics.space.height)
    return areas


def free_place(theme: Theme[Any], notices: Sequence[Notice], layout: Layout) -> list[Area] | None:
    """Return the free areas that hide least and lie nearest the top right, if there are any."""
    forbidden = [layout.scroller.window] if layout.scroller else []
    others = []
    for content, area, is_covered, _ in layout.boxes:
        if isinstance(content, str):
            forbidden += [area] if content == "dialog" else []
        elif isinstance(content.widget, WellView):
            headroom = theme.metrics.headroom
            forbidden.append(Area(area.x, area.y - headroom, area.width, area.height + headroom))
        elif (content.id is not None or isinstance(content.widget, Medals)) and not is_covered:
            forbidden.append(area)
        elif not isinstance(content.widget, Headroom):
            others.append(area)

    def cost(areas: list[Area]) -> float:
        hidden = sum(_shared_area(area, other) for area in areas for other in others)
        return _COVERING_COST * hidden + areas[-1].bottom + (theme.area.right - areas[0].right) / 4

    candidates = (
        areas
        for areas in _candidates(theme, notices, forbidden + others)
        if not any(area.overlaps(each) for area in areas for each in forbidden)
    )
    return min(candidates, key=cost, default=None)


def _candidates(
    theme: Theme[Any], notices: Sequence[Notice], boxes: list[Area]
) -> Iterator[list[Area]]:
    """Try a few widths, against the sides of the screen and below each box."""
    screen, widths = theme.area, theme.metrics.widths
    tops = sorted({screen.y, *(box.bottom for box in boxes)})
    beside_corner = min(screen.width - theme.metrics.target, widths["menu"])
    standard = (widths["dialog"], widths["narrow"], widths["side"], widths["controls"])
    for width in sorted({min(each, screen.width) for each in (beside_corner, *standard)}):
        areas = notice_areas(theme, notices, Area(0, 0, width, screen.height))
        left, used = min(area.x for area in areas), max(area.width for area in areas)
        height = areas[-1].bottom
        xs = screen.x, screen.right - used, screen.x + (screen.width - used) // 2
        for x, y in product(xs, [*tops, screen.bottom - height]):
            if screen.y <= y <= screen.bottom - height:
                yield [area.moved(x - left, y) for area in areas]


def _shared_area(one: Area, other: Area) -> float:
    width = min(one.right, other.right) - max(one.x, other.x)
    height = min(one.bottom, other.bottom) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)
