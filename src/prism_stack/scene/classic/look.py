"""Puts a whole display together in the Classic look."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.frame import Display
from prism_stack.app.page import Figures, Hint, Item, Page, Paragraph
from prism_stack.scene.buttons import buttons_of
from prism_stack.scene.chrome import corner_button, hint_bar, notice_cards
from prism_stack.scene.classic import art, board
from prism_stack.scene.classic.colors import RED, THEME
from prism_stack.scene.draw import Area, Box, Canvas, Scene, Shape, Sprite, Text
from prism_stack.scene.lettering import baseline, label
from prism_stack.scene.pages import Column, DrawnPage, draw_page
from prism_stack.scene.palette import BLACK, faded
from prism_stack.scene.transport import NARROW_HEIGHT, draw_transport, upright_card
from prism_stack.scene.widgets import Widgets, keycap

_CARD_WIDTH, _CARD_MARGIN = 560, 16
_TRANSPORT_WIDTH = 320


def draw_display(canvas: Canvas, display: Display) -> Scene:
    page, field, settings = display.page, display.field, display.settings
    shapes: list[Shape] = []
    drawn, button = DrawnPage((), ()), corner_button(canvas, display.corner, THEME)
    hints = () if canvas.is_upright else display.hints
    if field and field.readout:
        layout = board.layout_for(canvas, field.rules.well, bool(field.transport))
        backdrop = board.backdrop(canvas, layout, field.rules.well, settings.high_contrast)
        margin, column = layout.board.x, layout.cell
        shapes += board.draw_field(canvas, layout, field, field.readout, settings)
        if page:
            shapes.append(Box(0, 0, canvas.width, canvas.height, faded(BLACK, 0.45)))
        if field.view.phase == "over":
            shapes += _banner(canvas)
            drawn = _result(canvas, page) if page else drawn
        elif page:
            drawn = draw_page(canvas, page, False, settings.high_contrast, THEME)
        if field.transport:  # in the right margin, below the banner
            width = min(margin - 16, _TRANSPORT_WIDTH)
            x, y = canvas.width - (margin + width) / 2, canvas.height - 16 - NARROW_HEIGHT
            card = upright_card(canvas) if canvas.is_upright else Area(x, y, width, NARROW_HEIGHT)
            drawn = draw_transport(canvas, field.transport, buttons_of(field.rules), card, THEME)
        shapes += _hint_column(canvas, hints)
    else:
        backdrop, margin, column = _menu_backdrop(canvas), 290, 0
        drawn = _menu(canvas, page) if page else drawn
        shapes += hint_bar(canvas, hints, THEME)
    shapes += drawn.shapes + button.shapes
    if settings.muted and not (display.corner or canvas.is_upright):
        shapes.append(label(canvas.width - 24, 32, "Sound off", "right", THEME.secondary))
    corner = Area(12, 12, max(margin - 28, 270), canvas.height)
    shapes += notice_cards(canvas, display.notices, corner, False)
    return Scene(backdrop, shapes, drawn.targets + button.targets, column=column)


@lru_cache(maxsize=2)
def _hint_column(canvas: Canvas, hints: tuple[Hint, ...]) -> tuple[Shape, ...]:
    """The board takes the whole height, so hints stand in the margin."""
    shapes: list[Shape] = []
    tab = 24 + max((keycap(canvas, 0, 0, keys)[1] for keys, _ in hints), default=0)
    for number, (keys, does) in enumerate(reversed(hints)):
        middle = canvas.height - 32 - number * 32
        shapes += keycap(canvas, 16, middle, keys, THEME)[0]
        shapes.append(Text(tab, baseline(middle, 13), does, 13, THEME.secondary))
    return tuple(shapes)


def _banner_area(canvas: Canvas) -> Area:
    return Area(0, canvas.height * 7 / 16, canvas.width, canvas.height / 8)


def _banner(canvas: Canvas) -> Iterator[Shape]:
    area = _banner_area(canvas)
    yield Box(*area, RED)
    yield Box(area.x, area.y + 4, area.width, area.height - 8, BLACK)
    size = 42 if canvas.is_upright else 60
    y = baseline(area.center_y, size)
    yield Text(area.center_x, y, "GAME OVER", size, RED, True, "center", spacing=size / 6)


@lru_cache(maxsize=2)
def _result(canvas: Canvas, page: Page) -> DrawnPage:
    """Put the figures above the banner and all else below it."""
    banner, widgets = _banner_area(canvas), Widgets(canvas, page.selected, THEME)
    items = list(enumerate(page.items))
    rest: list[tuple[int, Item]] = [
        (index, item) for index, item in items if not isinstance(item, Figures)
    ]
    figures = [numbered for numbered in items if numbered not in rest]
    if page.tone != "plain":
        rest.insert(0, (-1, Paragraph(page.title.upper(), page.tone)))
    width = min(_CARD_WIDTH, canvas.width - 44)
    above, below = Column(canvas, figures, width), Column(canvas, rest, width)
    x, gap = banner.center_x - width / 2, _CARD_MARGIN + 8
    for column, y in ((above, banner.y - gap - above.height), (below, banner.bottom + gap)):
        card = Area(x, y, column.width, column.height).grown(_CARD_MARGIN)
        widgets.shapes.append(Box(*card, THEME.panel, THEME.radius, THEME.edge, 2))
        column.add_to(widgets, x, y)
    return DrawnPage(tuple(widgets.shapes), tuple(widgets.targets))


@lru_cache(maxsize=1)
def _menu_backdrop(canvas: Canvas) -> Sprite:
    middle = canvas.width / 2
    shapes: list[Shape] = [Box(0, 0, canvas.width, canvas.height, BLACK)]
    for x in (middle - 340, middle + 280):
        shapes += art.wall(Area(x, 0, 60, canvas.height), 30)
    shapes += art.logo(Area(middle - 108, 24, 216, 160))
    return Sprite(canvas.width, canvas.height, shapes)


@lru_cache(maxsize=2)
def _menu(canvas: Canvas, page: Page) -> DrawnPage:
    widgets, middle = Widgets(canvas, page.selected, THEME), canvas.width / 2
    title = Text(middle, 222, page.title.upper(), 22, THEME.text, True, "center", spacing=8)
    width = min(420, canvas.width - 24)
    Column(canvas, enumerate(page.items), width).add_to(widgets, middle - width / 2, 252)
    return DrawnPage((title, *widgets.shapes), tuple(widgets.targets))
