"""Puts a whole display together in the Classic look."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.outputs.frame import Display, Field, Readout
from prism_stack.app.outputs.page import Figures, Hint, Item, Page, Paragraph
from prism_stack.scene.buttons import buttons_of
from prism_stack.scene.chrome import corner_button, hint_bar
from prism_stack.scene.classic import art, board
from prism_stack.scene.classic.colors import RED, THEME
from prism_stack.scene.column import Column
from prism_stack.scene.draw import Area, Box, Canvas, Drawn, Scene, Shape, Sprite, Text
from prism_stack.scene.lettering import baseline, label
from prism_stack.scene.overlay import boxes_in, notice_cards, with_notices
from prism_stack.scene.pages import draw_page
from prism_stack.scene.palette import BLACK, faded
from prism_stack.scene.parts import keycap, keycap_width
from prism_stack.scene.replay_controls import NARROW_HEIGHT, draw_transport, upright_card
from prism_stack.scene.widgets import Widgets

_CARD_WIDTH, _CARD_MARGIN = 560, 16
_TRANSPORT_WIDTH = 320
_MENU_MARGIN, _MENU_TOP = 300, 252
_LEFT_OF_THE_NEXT_PIECE = 232


def draw_display(canvas: Canvas, display: Display) -> Scene:
    field = display.field
    if field and field.readout:
        layout = board.layout_for(canvas, field.rules.well, bool(field.replay_controls))
        scene, margin = _game(canvas, display, layout, field, field.readout), layout.board.x
        hints = _hint_column(canvas, display.hints)
    else:
        drawn = _menu(canvas, display.page) if display.page else Drawn()
        scene, margin = Scene(_menu_backdrop(canvas), *drawn), _MENU_MARGIN
        hints = hint_bar(canvas, display.hints, THEME)
    button = corner_button(canvas, display.corner, display.by_touch, THEME)
    shapes = [*scene.shapes, *button.shapes]
    if canvas.is_upright:  # over the status, and short of the board
        spare = Area(4, 4, canvas.width - (72 if display.corner else 8), 90)
        if not any(notice.is_warning for notice in display.notices):
            spare = spare._replace(width=_LEFT_OF_THE_NEXT_PIECE)
    else:
        spare = Area(12, 12, min(margin - 28, 320), canvas.height * 7 / 16 - 24)
        shapes += hints
        if display.settings.muted:
            right = canvas.width - (124 if display.corner else 24)
            shapes.append(label(right, 32, "Sound off", "right", THEME.secondary))
    cards = notice_cards(canvas, display.notices, spare, False, THEME)
    if cards and canvas.is_upright:  # the logo is part of the backdrop
        cards = (Box(0, 0, spare.right, boxes_in(cards)[-1].bottom, BLACK), *cards)
    targets = [*scene.targets, *button.targets]
    return scene._replace(shapes=with_notices(canvas, shapes, cards), targets=targets, bars=BLACK)


def _game(
    canvas: Canvas, display: Display, layout: board.ClassicLayout, field: Field, readout: Readout
) -> Scene:
    page, contrast, is_over = (
        display.page,
        display.settings.high_contrast,
        field.view.phase == "over",
    )
    shapes = list(board.draw_field(canvas, layout, field, readout, display.settings))
    drawn = Drawn()
    if page and is_over:
        drawn = _result(canvas, page)
    elif page:
        drawn = draw_page(canvas, page, layout.board.center_x, contrast, THEME)
    if page and not contrast:
        shapes.append(Box(*layout.board, faded(BLACK, 0.45)))
    if any(map(layout.status.overlaps, boxes_in(drawn.shapes))):  # rather than show half of it
        shapes.append(Box(*layout.status, BLACK))
    if is_over:
        shapes += _banner(canvas)
    if field.replay_controls:
        card = _transport_card(canvas, layout.board.x)
        drawn = draw_transport(canvas, field.replay_controls, buttons_of(field.rules), card, THEME)
    backdrop = board.backdrop(canvas, layout, field.rules.well, contrast)
    return Scene(backdrop, [*shapes, *drawn.shapes], drawn.targets, column=layout.cell)


def _transport_card(canvas: Canvas, margin: float) -> Area:
    """In the right margin, below the banner."""
    if canvas.is_upright:
        return upright_card(canvas)
    width = min(margin - 16, _TRANSPORT_WIDTH)
    x, y = canvas.width - (margin + width) / 2, canvas.height - 16 - NARROW_HEIGHT
    return Area(x, y, width, NARROW_HEIGHT)


@lru_cache(maxsize=2)
def _hint_column(canvas: Canvas, hints: tuple[Hint, ...]) -> tuple[Shape, ...]:
    """The board takes the whole height, so hints stand in the margin."""
    shapes: list[Shape] = []
    tab = 24 + max((keycap_width(canvas, keys) for keys, _ in hints), default=0)
    for number, (keys, does) in enumerate(reversed(hints)):
        middle = canvas.height - 32 - number * 32
        shapes += keycap(canvas, 16, middle, keys, THEME)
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
def _result(canvas: Canvas, page: Page) -> Drawn:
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
    x, gap = banner.center_x - width / 2, _CARD_MARGIN + 8
    above, below = (Column(canvas, part, width, banner.y - 2 * gap) for part in (figures, rest))
    for column, y in ((above, banner.y - gap - above.height), (below, banner.bottom + gap)):
        card = Area(x, y, column.width, column.height).grown(_CARD_MARGIN)
        widgets.shapes.append(Box(*card, THEME.panel, THEME.radius, THEME.edge, 2))
        column.add_to(widgets, x, y)
    return widgets.drawn()


@lru_cache(maxsize=1)
def _menu_backdrop(canvas: Canvas) -> Sprite:
    middle = canvas.width / 2
    shapes: list[Shape] = [Box(*canvas.area, BLACK)]
    for x in () if canvas.is_upright else (_MENU_MARGIN, canvas.width - _MENU_MARGIN - 60):
        shapes += art.wall(Area(x, 0, 60, canvas.height), 30)
    shapes += art.logo(Area(middle - 108, 24, 216, 160))
    return Sprite(canvas.width, canvas.height, shapes)


@lru_cache(maxsize=2)
def _menu(canvas: Canvas, page: Page) -> Drawn:
    widgets, middle = Widgets(canvas, page.selected, THEME), canvas.width / 2
    title = Text(middle, 222, page.title.upper(), 22, THEME.text, True, "center", spacing=8)
    widgets.shapes.append(title)
    width, below = min(420, canvas.width - 24), 10 if canvas.is_upright else 68
    column = Column(canvas, enumerate(page.items), width, canvas.height - _MENU_TOP - below)
    column.add_to(widgets, middle - width / 2, _MENU_TOP)
    return widgets.drawn()
