"""The Prism look: puts a whole display together."""

from functools import lru_cache

from prism_stack.app.frame import Display, Field, Readout
from prism_stack.scene import chrome, study, upright
from prism_stack.scene.buttons import buttons_of
from prism_stack.scene.draw import Area, Box, Canvas, Scene, Shape, Sprite, Target
from prism_stack.scene.effects import confetti
from prism_stack.scene.lettering import label
from prism_stack.scene.marks import draw_marks
from prism_stack.scene.pages import aside_area, draw_page
from prism_stack.scene.palette import GROUND_BOTTOM, GROUND_TOP, WELL, faded
from prism_stack.scene.play import draw_play, furniture, play_layout
from prism_stack.scene.transport import draw_transport, upright_card
from prism_stack.scene.well import draw_well, well_within


@lru_cache(maxsize=2)
def _backdrop(canvas: Canvas, panels: tuple[bool, int] | None) -> Sprite:
    shapes = chrome.ground(canvas) + (furniture(canvas, *panels) if panels else [])
    return Sprite(canvas.width, canvas.height, shapes)


def draw_display(canvas: Canvas, display: Display) -> Scene:
    page, field, settings = display.page, display.field, display.settings
    is_wide, in_game = not canvas.is_upright, bool(field and field.readout)
    shapes: list[Shape] = [*chrome.drifters(canvas, display.drift_ms)] if is_wide else []
    targets: list[Target] = []
    is_front = bool(page and page.style == "front")
    well = aside_area(canvas) if is_wide else None
    if field and field.readout:
        well = _draw_game(canvas, display, field, field.readout, shapes, targets)
    elif field and page and page.style == "study":
        shapes += study.draw_board(canvas, field, settings)
    elif field and well:
        shapes += draw_well(field, well, settings)
        shapes.append(label(well.center_x, well.y - 44, field.caption, "center"))
        if is_front:
            shapes.append(Box(*well, faded(WELL, 0.3)))
    elif field and is_front:  # a phone has room for it only behind the menu
        whole = Area(0, 0, canvas.width, canvas.height)
        shapes += draw_well(field, Area(0, canvas.height - 780, 390, 780), settings)
        shapes.append(Box(*whole, faded(GROUND_TOP, 0.75)))
    elif field and page and page.selected < 0:  # the well has the player's attention, not the page
        page, well = None, upright.well_area(field)._replace(x=40)
        shapes += [*draw_well(field, well, settings), label(16, 38, field.caption)]
    if page:
        drawn = (
            study.draw_study(canvas, page)
            if page.style == "study"
            else draw_page(canvas, page, bool(field) and not in_game, settings.high_contrast)
        )
        shapes += drawn.shapes
        targets += drawn.targets
    if is_wide:
        shapes += chrome.header(canvas, display.caption, settings.muted, bool(display.corner))
        shapes += chrome.hint_bar(canvas, display.hints)
    corner = chrome.corner_button(canvas, display.corner)
    shapes += corner.shapes
    targets += corner.targets
    shapes += _notices(canvas, display)
    column = well.width / field.rules.well.width if well and field else 0
    panels = (field.rules.has_hold, field.rules.previews) if field and in_game and is_wide else None
    return Scene(_backdrop(canvas, panels), shapes, targets, column=column)


def _draw_game(
    canvas: Canvas,
    display: Display,
    field: Field,
    readout: Readout,
    shapes: list[Shape],
    targets: list[Target],
) -> Area:
    """Add the game to the lists, and return where its well is."""
    if canvas.is_upright:
        well, card = upright.well_area(field), upright_card(canvas)
        first_tool = upright.FIRST_TOOL
        shapes += upright.draw_play(canvas, field, readout, display.settings)
    else:
        layout = play_layout(canvas)
        well, card = well_within(layout.well, field.rules.well), layout.transport
        first_tool = layout.first_tool
        shapes += draw_play(canvas, field, readout, display.settings)
    shapes += draw_marks(canvas, field.marks, well, well.width / field.rules.well.width)
    if not display.page:  # a page numbers its own items
        drawn = chrome.tool_buttons(field.tools, first_tool)
        shapes += drawn.shapes
        targets += drawn.targets
    if field.transport:
        drawn = draw_transport(canvas, field.transport, buttons_of(field.rules), card)
        shapes += drawn.shapes
        targets += drawn.targets
    if display.page:
        whole = Area(0, 0, canvas.width, canvas.height)
        shapes.append(Box(*whole, faded(GROUND_BOTTOM, 0.7)))
        shapes += confetti(field.recent, whole, display.settings.reduced_motion)
    return well


def _notices(canvas: Canvas, display: Display) -> tuple[Shape, ...]:
    field = display.field
    if canvas.is_upright:
        return chrome.notice_cards(canvas, display.notices, chrome.UPRIGHT_NOTICES, False)
    if field and field.readout:  # a notice must not hide the pieces as they appear
        layout = play_layout(canvas)
        spare = layout.spare_in_a_replay if field.transport else layout.spare
        return chrome.notice_cards(canvas, display.notices, spare, False)
    return chrome.notice_cards(
        canvas, display.notices, Area(canvas.width / 2 - 400, 12, 800, 60), True
    )
