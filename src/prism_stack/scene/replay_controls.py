"""A replay's controls as a card, for the Prism and Classic looks."""

from collections.abc import Iterator
from functools import lru_cache

from prism_stack.app.outputs.frame import ReplayControl, ReplayControls
from prism_stack.engine.actions import Action
from prism_stack.scene.buttons import SIGNS
from prism_stack.scene.draw import Area, Box, Canvas, Drawn, Polygon, Shape, Target, Text
from prism_stack.scene.lettering import baseline, fitted, label
from prism_stack.scene.palette import PRISM, Theme
from prism_stack.scene.widgets import Widgets

NARROW_HEIGHT = 306
_WIDE = 360  # from this width, the steppers stand side by side and the buttons in one row
_GAP = 6


def upright_card(canvas: Canvas) -> Area:
    return Area(8, canvas.height - 206, canvas.width - 16, 194)


@lru_cache(maxsize=2)
def draw_transport(
    canvas: Canvas,
    replay_controls: ReplayControls,
    buttons: tuple[Action, ...],
    card: Area,
    theme: Theme = PRISM,
) -> Drawn:
    is_wide = card.width >= _WIDE
    inside = card.grown(-16 if is_wide else -10)
    x, y, width, _ = inside
    widgets = Widgets(canvas, -1, theme)
    shapes, targets = widgets.shapes, widgets.targets
    shapes.append(Box(*card, theme.panel, theme.radius, theme.edge))

    play = Area(x, y, 40, 40)
    if is_wide:
        track = Area(play.right + 20, y + 30, width - 68, 6)
        time = Text(track.x, y + 15, replay_controls.time, 15, theme.text)
        share = width * 0.6
        places = [Area(x, y + 56, share - _GAP, 50), Area(x + share, y + 56, width - share, 50)]
    else:
        track = Area(x + 8, y + 58, width - 16, 6)
        time = Text(inside.right, y + 26, replay_controls.time, 17, theme.text, align="right")
        places = [Area(x, y + 84 + row * (50 + _GAP), width, 50) for row in (0, 1)]
    shapes += [*_play_button(play, replay_controls.paused, theme), fitted(canvas, time, width - 46)]
    widgets.track(track, replay_controls.done, 8)
    targets += [
        Target(track.grown(19), ReplayControl.TIMELINE, track=track),
        Target(play.grown(2), ReplayControl.PLAY),
    ]

    steppers = (
        (ReplayControl.PIECE, "Piece", replay_controls.piece),
        (ReplayControl.SPEED, "Speed", replay_controls.speed),
    )
    for (handle, name, value), place in zip(steppers, places, strict=True):
        shapes.append(Box(*place, theme.sunken, theme.radius * 0.75))
        shapes.append(label(place.center_x, place.y + 18, name, "center", theme.secondary))
        widgets.stepper(handle, value, place._replace(y=place.y + 12, height=44), 15)

    columns, rows = (len(buttons), 1) if is_wide else (4, 2)
    each, top = (width + _GAP) / columns, inside.bottom + _GAP - rows * (36 + _GAP)
    for number, action in enumerate(buttons):
        row, column = divmod(number, columns)
        key = Area(x + column * each, top + row * (36 + _GAP), each - _GAP, 36)
        shapes += _key(canvas, key, SIGNS[action], action in replay_controls.pressed, theme)
    return widgets.drawn()


def _play_button(area: Area, paused: bool, theme: Theme) -> Iterator[Shape]:
    """It shows what a click would do."""
    x, y = area.center_x, area.center_y
    yield Box(*area, theme.accent, theme.radius * 2)
    if paused:
        yield Polygon(((x - 5, y - 9), (x + 10, y), (x - 5, y + 9)), theme.panel)
    else:
        yield from (Box(left, y - 8, 5, 16, theme.panel, 1) for left in (x - 7, x + 2))


def _key(canvas: Canvas, area: Area, sign: str, pressed: bool, theme: Theme) -> Iterator[Shape]:
    """A pressed key is filled, and sinks onto its base."""
    radius, size = theme.radius / 2, 19 if len(sign) == 1 else 13
    cap = area._replace(y=area.y + 4 * pressed, height=area.height - 4)
    if pressed:
        yield Box(*cap, theme.text, radius)
    else:
        yield Box(*area, theme.edge, radius)
        yield Box(*cap, theme.panel, radius, theme.edge)
    color = theme.panel if pressed else theme.secondary
    text = Text(cap.center_x, baseline(cap.center_y, size), sign, size, color, align="center")
    yield fitted(canvas, text, cap.width - 4)
