"""The Prism look: puts a whole display together."""

from dataclasses import replace
from functools import lru_cache

from prism_stack.app.outputs.frame import Display, Field, Readout
from prism_stack.app.outputs.page import Page
from prism_stack.scene import chrome
from prism_stack.scene.draw import UPRIGHT, Area, Box, Canvas, Drawn, Gradient, Scene, Shape, Sprite
from prism_stack.scene.lettering import label
from prism_stack.scene.overlay import notice_cards, take_one_line, with_notices
from prism_stack.scene.pages import aside_area, draw_page, has_room_for
from prism_stack.scene.palette import GROUND_BOTTOM, GROUND_TOP, faded, mix
from prism_stack.scene.well import draw_well, well_within
from prism_stack.storage.settings import Settings

_BESIDE_A_WELL = 190  # how far left of the middle a page then stands


def draw_display(canvas: Canvas, display: Display) -> Scene:
    page, field, settings = display.page, display.field, display.settings
    if page and canvas.is_upright and (page.style == "study" or not has_room_for(canvas, page)):
        canvas = canvas._replace(height=UPRIGHT[1])  # which a shorter phone shows smaller
    is_wide = not canvas.is_upright
    if field and field.readout:
        scene = _game(canvas, display, field, field.readout)
    elif field and page and page.style == "study":
        scene = _study(canvas, page, field, settings)
    else:
        scene = _menu(canvas, display)
    corner = chrome.corner_button(canvas, display.corner, display.by_touch)
    shapes: list[Shape] = [*chrome.drifters(canvas, display.drift_ms)] if is_wide else []
    shapes += scene.shapes
    if is_wide:
        shapes += chrome.header(canvas, display.caption, settings.muted, bool(display.corner))
        shapes += chrome.hint_bar(canvas, display.hints)
    shapes = with_notices(canvas, [*shapes, *corner.shapes], _notices(canvas, display))
    bars = scene.bars if is_wide else mix(GROUND_TOP, GROUND_BOTTOM, 0.4)
    return scene._replace(shapes=shapes, targets=[*scene.targets, *corner.targets], bars=bars)


@lru_cache(maxsize=3)
def _backdrop(canvas: Canvas, furniture: tuple[Shape, ...]) -> Sprite:
    return Sprite(canvas.width, canvas.height, [*chrome.ground(canvas), *furniture])


def _game(canvas: Canvas, display: Display, field: Field, readout: Readout) -> Scene:
    from prism_stack.scene import (  # the first picture does not wait for these
        game,
        play,
        sidebar,
        upright,
    )

    page, settings, rules = display.page, display.settings, field.rules
    well = game.well_area(canvas, field)
    if page:
        dialog = draw_page(canvas, page, well.center_x, settings.high_contrast)
        under = game.under_a_dialog(canvas, field, readout, settings, dialog)
        drawn = dialog._replace(shapes=(*under, *dialog.shapes))
    else:
        drawn = game.draw_game(canvas, field, readout, settings)
    panels = () if canvas.is_upright else play.furniture(canvas, rules.has_hold, rules.previews)
    if canvas.is_upright:
        hold = sidebar.hold_box(upright.upright_layout(canvas, bool(field.replay_controls)).side)
    else:
        hold = play.play_layout(canvas).hold
    column = well.width / rules.well.width
    return Scene(
        _backdrop(canvas, panels), *drawn, column=column, hold=hold if rules.has_hold else None
    )


def _study(canvas: Canvas, page: Page, field: Field, settings: Settings) -> Scene:
    from prism_stack.scene import study  # nor for this

    board, drawn = study.draw_board(canvas, field, settings), study.draw_study(canvas, page)
    return Scene(_backdrop(canvas, ()), [*board, *drawn.shapes], drawn.targets)


def _menu(canvas: Canvas, display: Display) -> Scene:
    page, field, settings = display.page, display.field, display.settings
    shapes: list[Shape] = []
    middle, column = canvas.width / 2, 0.0
    if field and not canvas.is_upright:
        well = aside_area(canvas)
        middle, column = middle - _BESIDE_A_WELL, well.width / field.rules.well.width
        shapes.append(label(well.center_x, well.y - 44, field.caption, "center"))
        shapes += draw_well(field, well, settings)
    elif field and page and page.style == "front":
        shapes += _behind_the_menu(canvas, field, settings)
    elif field and page and page.selected < 0:  # the well has the player's attention, not the page
        well = well_within(Area(40, 124, 310, canvas.height - 148), field.rules.well)
        page, column = None, well.width / field.rules.well.width
        shapes += [*draw_well(field, well, settings), label(16, 40, field.caption)]
    drawn = draw_page(canvas, page, middle, settings.high_contrast) if page else Drawn()
    return Scene(_backdrop(canvas, ()), [*shapes, *drawn.shapes], drawn.targets, column=column)


def _behind_the_menu(canvas: Canvas, field: Field, settings: Settings) -> list[Shape]:
    """On a phone the title's well is a faint pattern, which fades out below the logo."""
    width, height = canvas.width, canvas.height
    well = Area(0, height - 2 * width, width, 2 * width)
    return [
        *draw_well(field, well, replace(settings, high_contrast=False)),
        Box(0, 0, width, height // 3, GROUND_TOP),
        Gradient(0, height // 3, width, height - height // 3, GROUND_TOP, faded(GROUND_TOP, 0.7)),
    ]


def _notices(canvas: Canvas, display: Display) -> tuple[Shape, ...]:
    """In a game they keep clear of the pieces, even as those appear, and of the corner button."""
    if not display.notices:
        return ()
    in_game = bool(display.field and display.field.readout)
    if canvas.is_upright:
        area = Area(8, 8, canvas.width - (76 if display.corner else 16), 122)
        if in_game and take_one_line(canvas, display.notices, area.width):
            area = area._replace(y=canvas.height - 40)  # over the footer, to spare the score
    elif in_game:
        area = Area(canvas.width / 2 + 406, 116 if display.corner else 74, 224, 408)
    else:
        area = Area(canvas.width / 2 - 400, 12, 800, 122)
    return notice_cards(canvas, display.notices, area, not (in_game or canvas.is_upright))
