"""Puts a whole Pocket display together."""

from functools import lru_cache
from typing import Literal

from prism_stack.app.frame import Display
from prism_stack.app.page import Button
from prism_stack.scene.buttons import buttons_of
from prism_stack.scene.draw import Canvas, Scene, Shape, Sprite, Target
from prism_stack.scene.pocket import chrome, kitten, panels, scenery, transport, well
from prism_stack.scene.pocket.pages import draw_page
from prism_stack.scene.pocket.pixels import INK, SIDE

_Stage = Literal["front", "menu", "play", "result"]
_WELL_LEFT = 88
_WELL_ASIDE = 11  # where the well stands while the result is beside it
# A page's left, width and middle.
_CARDS = {
    "front": (94, 68, 204),
    "menu": (48, 160, 122),
    "play": (93, 70, 112),
    "result": (102, 149, 118),
}


def draw_display(canvas: Canvas, display: Display) -> Scene:
    """The picture has a size of its own, whatever the canvas."""
    page, field, settings = display.page, display.field, display.settings
    stage, contrast = _stage(display), settings.high_contrast
    drift_ms = 0 if settings.reduced_motion else display.drift_ms
    shapes: list[Shape] = []
    targets: tuple[Target, ...] = ()
    if stage == "front":
        shapes += [*scenery.stars(drift_ms), *scenery.logo(drift_ms)]
        shapes += kitten.pocketed(kitten.idling(drift_ms), SIDE // 2, 136, 2)
    elif field and stage == "result":
        shapes += well.contents(field, _WELL_ASIDE, settings)
    elif field and field.readout and stage == "play":
        shapes += panels.figures(field, field.readout)
        shapes += panels.onlooker(field, bool(page), drift_ms)
        if page:
            shapes.append(well.covered(_WELL_LEFT))
        else:
            shapes += panels.pieces_to_come(field, contrast)
            shapes += well.contents(field, _WELL_LEFT, settings)
        if field.transport:
            shapes += transport.keypad(buttons_of(field.rules), field.transport.pressed)
            shapes += transport.controls(field.transport)
            targets = transport.TARGETS
    if page:
        card, targets = draw_page(page, *_CARDS[stage])
        shapes.append(card)
        middle = card.x + card.sprite.width // 2 - 1
        if stage == "menu" and card.y >= 2 * kitten.CHIN_DEPTH:
            shapes.append(kitten.peeking(kitten.idling(drift_ms), middle, card.y - 1, 2))
        elif stage == "result" and card.y >= kitten.CHIN_DEPTH:
            shapes.append(kitten.peeking("sad" if page.tone == "plain" else "glad", middle, card.y))
    if settings.muted:
        shapes.append(chrome.MUTED)
    shapes += chrome.footer(display.hints, display.notices, bool(field and field.transport))
    return Scene(_backdrop(stage, contrast), shapes, targets, bars=INK, pixel_art=True)


def _stage(display: Display) -> _Stage:
    page = display.page
    if page and not (page.style == "dialog" and display.field):
        return "front" if page.style == "front" else "menu"
    return "result" if page and not all(isinstance(i, Button) for i in page.items) else "play"


@lru_cache(maxsize=8)
def _backdrop(stage: _Stage, high_contrast: bool) -> Sprite:
    shapes = scenery.town(high_contrast) if stage == "front" else scenery.wall()
    if stage == "play":
        shapes += panels.furniture() + well.frame(_WELL_LEFT, high_contrast)
    elif stage == "result":
        shapes += well.frame(_WELL_ASIDE, high_contrast)
    return Sprite(SIDE, SIDE, shapes)
