"""Puts a whole Pocket display together."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from prism_stack.app.outputs.frame import Display, Field
from prism_stack.app.outputs.page import Figures, Page
from prism_stack.scene.buttons import buttons_of
from prism_stack.scene.draw import Area, Canvas, Scene, Shape, Sprite, Stamp, Target
from prism_stack.scene.pocket import chrome, kitten, panels, replay_controls, scenery, well
from prism_stack.scene.pocket.layout import SQUARE, UPRIGHT, PocketLayout
from prism_stack.scene.pocket.pages import Card, draw_page
from prism_stack.scene.pocket.pixels import INK
from prism_stack.scene.pocket.tiles import CELL

_Stage = Literal["front", "menu", "play", "result"]
_WELLS = {SQUARE: (88, 42), UPRIGHT: (6, 73)}
_WELL_ASIDE = 11, 42  # where the well stands while the result is beside it
# A page's left, width and middle.
_CARDS = {
    SQUARE: {
        "front": (94, 68, 204),
        "menu": (48, 160, 122),
        "play": (93, 70, 112),
        "result": (102, 149, 118),
    },
    UPRIGHT: {
        "front": (25, 80, 224),
        "menu": (2, 125, 146),
        "play": (11, 70, 143),
        "result": (2, 125, 150),
    },
}


def draw_display(canvas: Canvas, display: Display) -> Scene:
    """The picture has a size of its own: the canvas only picks its shape."""
    layout = UPRIGHT if canvas.is_upright else SQUARE
    page, field, settings = display.page, display.field, display.settings
    stage = _stage(display)
    drift_ms = 0 if settings.reduced_motion else display.drift_ms
    shapes: list[Shape] = []
    targets: list[Target] = []
    if stage == "front":
        shapes += [*scenery.stars(layout, drift_ms), *scenery.logo(layout, drift_ms)]
        shapes += kitten.pocketed(kitten.idling(drift_ms), layout.width // 2, 136, 2)
    elif field and stage == "result" and not layout.is_upright:
        shapes += well.contents(field, *_WELL_ASIDE, settings)
    elif field and stage == "play":
        shapes += _game(layout, display, field, drift_ms)
        if field.replay_controls:
            targets += replay_controls.targets(layout)
    if page:
        card, controls = _page(layout, display, page, stage)
        shapes += [card, *_peeking(page, card, stage, drift_ms)]
        targets = list(controls)
    if settings.muted:
        shapes.append(chrome.muted(layout))
    shapes += chrome.footer(layout, display, targets)
    if display.corner:
        button, target = chrome.corner_button(layout, display.corner)
        shapes += button
        targets.append(target)
    backdrop = _backdrop(layout, stage, settings.high_contrast)
    column = 0 if page else CELL
    return Scene(
        backdrop,
        shapes,
        tuple(targets),
        bars=INK,
        pixel_art=True,
        column=column,
        hold=panels.HOLD_BOX[layout],
    )


def _page(layout: PocketLayout, display: Display, page: Page, stage: _Stage) -> Card:
    left, width, middle = _CARDS[layout][stage]
    top = chrome.CORNER_SIDE if display.corner else 0
    bottom = layout.hem if display.hints else layout.height
    return draw_page(page, Area(left, top, width, bottom - 2 - top), middle, layout.is_upright)


def _peeking(page: Page, card: Stamp, stage: _Stage, drift_ms: int) -> Iterator[Stamp]:
    """The kitten looks over a card that leaves it room."""
    middle = card.x + card.sprite.width // 2 - 1
    if stage == "menu" and card.y >= 2 * kitten.CHIN_DEPTH:
        yield kitten.peeking(kitten.idling(drift_ms), middle, card.y - 1, 2)
    elif stage == "result" and card.y >= kitten.CHIN_DEPTH:
        yield kitten.peeking("sad" if page.tone == "plain" else "glad", middle, card.y)


def _game(layout: PocketLayout, display: Display, field: Field, drift_ms: int) -> Iterator[Shape]:
    if field.readout:
        yield from panels.figures(layout, field, field.readout)
    yield from panels.onlooker(layout, field, bool(display.page), drift_ms)
    if display.page:
        yield well.covered(*_WELLS[layout])
    else:
        yield from panels.pieces_to_come(layout, field, display.settings.high_contrast)
        yield from well.contents(field, *_WELLS[layout], display.settings)
    if field.replay_controls:
        yield from replay_controls.keypad(
            layout, buttons_of(field.rules), field.replay_controls.pressed
        )
        yield from replay_controls.controls(layout, field.replay_controls)


def _stage(display: Display) -> _Stage:
    page = display.page
    if page and not (page.style == "dialog" and display.field):
        return "front" if page.style == "front" else "menu"
    return "result" if page and any(isinstance(i, Figures) for i in page.items) else "play"


@lru_cache(maxsize=8)
def _backdrop(layout: PocketLayout, stage: _Stage, high_contrast: bool) -> Sprite:
    shapes = scenery.town(layout, high_contrast) if stage == "front" else scenery.wall(layout)
    if stage == "play":
        shapes += panels.furniture(layout) + well.frame(*_WELLS[layout], high_contrast)
    elif stage == "result" and not layout.is_upright:
        shapes += well.frame(*_WELL_ASIDE, high_contrast)
    return Sprite(layout.width, layout.height, shapes)
