"""The Prism look: puts a whole display together."""

from functools import lru_cache

from prism_stack.app.frame import Display
from prism_stack.scene import chrome
from prism_stack.scene.buttons import buttons_of
from prism_stack.scene.draw import Area, Box, Canvas, Scene, Shape, Sprite, Target
from prism_stack.scene.effects import confetti
from prism_stack.scene.lettering import label
from prism_stack.scene.pages import aside_area, draw_page
from prism_stack.scene.palette import GROUND_BOTTOM, faded
from prism_stack.scene.play import draw_play, furniture, play_layout
from prism_stack.scene.transport import draw_transport
from prism_stack.scene.well import draw_well


@lru_cache(maxsize=2)
def _backdrop(canvas: Canvas, for_play: bool) -> Sprite:
    shapes = chrome.ground(canvas) + (furniture(canvas) if for_play else [])
    return Sprite(canvas.width, canvas.height, shapes)


def draw_display(canvas: Canvas, display: Display) -> Scene:
    page, field, settings = display.page, display.field, display.settings
    whole = Area(0, 0, canvas.width, canvas.height)
    layout = play_layout(canvas)
    in_game = bool(field and field.readout)
    shapes: list[Shape] = [*chrome.drifters(canvas, display.drift_ms)]
    targets: tuple[Target, ...] = ()
    if field and field.readout:
        shapes += draw_play(canvas, field, field.readout, settings)
        if field.transport:
            buttons = buttons_of(field.rules)
            drawn, targets = draw_transport(canvas, field.transport, buttons, layout.transport)
            shapes += drawn
        if page:
            shapes.append(Box(*whole, faded(GROUND_BOTTOM, 0.7)))
            shapes += confetti(field.recent, whole, settings.reduced_motion)
    elif field:
        aside = aside_area(canvas)
        shapes += draw_well(field, aside, settings)
        shapes.append(label(aside.center_x, aside.y - 44, field.caption, "center"))
    if page:
        drawn, targets = draw_page(
            canvas, page, bool(field) and not in_game, settings.high_contrast
        )
        shapes += drawn
    shapes += chrome.header(canvas, display.caption, settings.muted)
    shapes += chrome.hint_bar(canvas, display.hints)
    if in_game:  # a notice must not hide the pieces as they appear
        spare = layout.spare_in_a_replay if field and field.transport else layout.spare
        shapes += chrome.notice_cards(canvas, display.notices, spare, False)
    else:
        strip = Area(whole.center_x - 400, 12, 800, 60)
        shapes += chrome.notice_cards(canvas, display.notices, strip, True)
    return Scene(_backdrop(canvas, in_game), shapes, targets)
