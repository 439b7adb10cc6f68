"""What surrounds every screen: the ground, the header, key hints and the corner button."""

from collections.abc import Iterator
from functools import lru_cache
from math import sin

from prism_stack.app.inputs.events import CORNER
from prism_stack.app.outputs.frame import Corner
from prism_stack.app.outputs.page import Hint
from prism_stack.scene.blocks import outline
from prism_stack.scene.draw import (
    Area,
    Box,
    Canvas,
    Drawn,
    Glow,
    Gradient,
    Shape,
    Stamp,
    Target,
    Text,
)
from prism_stack.scene.lettering import baseline, label
from prism_stack.scene.palette import (
    ACCENT,
    GROUND_BOTTOM,
    GROUND_GLOW,
    GROUND_TOP,
    PRISM,
    TEXT,
    Theme,
    faded,
)
from prism_stack.scene.parts import keycap, keycap_width

# A piece, its distance from the left or (if negative) right side, and its share of the height.
_DRIFTERS = (
    ("L", 60, 0.14),
    ("T", 30, 0.5),
    ("S", 70, 0.78),
    ("J", -120, 0.21),
    ("Z", -100, 0.54),
    ("T", -140, 0.82),
)
_HINT_GAP = 26


def ground(canvas: Canvas) -> list[Shape]:
    width, height = canvas.width, canvas.height
    return [
        Gradient(0, 0, width, height, GROUND_TOP, GROUND_BOTTOM),
        # Two, apart, make a soft column of light where one would make a bright spot.
        *(
            Glow(
                width / 2,
                height * share,
                max(width, height) * 0.55,
                height * 0.85,
                faded(GROUND_GLOW, 0.34),
            )
            for share in (0.12, 0.56)
        ),
    ]


def drifters(canvas: Canvas, drift_ms: int) -> Iterator[Stamp]:
    for number, (kind, x, share) in enumerate(_DRIFTERS):
        phase = drift_ms / (5200 + 700 * number) + number * 2
        yield Stamp(
            outline(kind, 26, faded(ACCENT, 0.17)),
            x % canvas.width + round(14 * sin(phase * 0.7), 1),
            share * canvas.height + round(34 * sin(phase), 1),
        )


@lru_cache(maxsize=2)
def header(canvas: Canvas, caption: str, muted: bool, beside_a_button: bool) -> tuple[Shape, ...]:
    status = " · ".join(filter(None, ["Sound off" if muted else "", caption]))
    shapes: list[Shape] = [
        label(canvas.width - (124 if beside_a_button else 40), 48, status, "right")
    ]
    if caption:
        shapes.append(Text(40, 50, "PRISM STACK", 17, TEXT, True, spacing=4))
    return tuple(shapes)


@lru_cache(maxsize=4)
def corner_button(canvas: Canvas, corner: Corner, by_touch: bool, theme: Theme = PRISM) -> Drawn:
    """For a finger it is doubled in the wide design, which a phone shows at half its size."""
    if not corner:
        return Drawn()
    side, margin = (96 if by_touch and not canvas.is_upright else 48), 12 if by_touch else 20
    area, unit = Area(canvas.width - side - margin, margin, side, side), side / 48
    x, y = area.center_x, area.center_y
    shapes: list[Shape] = [Box(*area, theme.panel, theme.radius, theme.edge)]
    if corner == "pause":
        shapes += [
            Box(x + at * unit, y - 9 * unit, 5 * unit, 18 * unit, theme.text, 1) for at in (-8, 3)
        ]
    elif corner == "menu":
        bars = (y + at * unit for at in (-8, -1.5, 5))
        shapes += [Box(x - 10 * unit, top, 20 * unit, 3 * unit, theme.text, 1) for top in bars]
    else:
        shapes.append(Text(x, baseline(y, 20 * unit), "←", 24 * unit, theme.text, True, "center"))
    return Drawn(tuple(shapes), (Target(area, CORNER),))


@lru_cache(maxsize=4)
def hint_bar(canvas: Canvas, hints: tuple[Hint, ...], theme: Theme = PRISM) -> tuple[Shape, ...]:
    lines = {canvas.height - 36.5: hints}
    if _hints_width(canvas, hints) > canvas.width - 48:
        half = (len(hints) + 1) // 2
        lines = {canvas.height - 51.5: hints[:half], canvas.height - 22.5: hints[half:]}
    shapes: list[Shape] = []
    for middle, line in lines.items():
        x, y = (canvas.width - _hints_width(canvas, line)) / 2, baseline(middle, 13)
        for hint in line:
            shapes += keycap(canvas, x, middle, hint.keys, theme)
            after = x + keycap_width(canvas, hint.keys) + 8
            shapes.append(Text(after, y, hint.does, 13, theme.secondary))
            x += _hints_width(canvas, (hint,)) + _HINT_GAP
    return tuple(shapes)


def _hints_width(canvas: Canvas, hints: tuple[Hint, ...]) -> float:
    return _HINT_GAP * (len(hints) - 1) + sum(
        keycap_width(canvas, keys) + 8 + canvas.measure(does, 13, False) for keys, does in hints
    )
