"""What surrounds every screen: the ground, the header, key hints and notices."""

from collections.abc import Iterator
from functools import lru_cache
from math import sin

from prism_stack.app.frame import Corner, Notice, Tool
from prism_stack.app.inputs import CORNER
from prism_stack.app.page import Hint
from prism_stack.scene.blocks import outline
from prism_stack.scene.draw import Area, Box, Canvas, Glow, Gradient, Shape, Stamp, Target, Text
from prism_stack.scene.lettering import baseline, label, wrapped
from prism_stack.scene.pages import DrawnPage
from prism_stack.scene.palette import (
    ACCENT,
    GROUND_BOTTOM,
    GROUND_GLOW,
    GROUND_TOP,
    PANEL,
    PRISM,
    TEXT,
    WARNING,
    Theme,
    faded,
)
from prism_stack.scene.widgets import keycap

# A piece, its distance from the left or (if negative) right side, and its share of the height.
_DRIFTERS = (
    ("L", 60, 0.14),
    ("T", 30, 0.5),
    ("S", 70, 0.78),
    ("J", -120, 0.21),
    ("Z", -100, 0.54),
    ("T", -140, 0.82),
)
_NOTICE_SIZE, _NOTICE_LINE, _NOTICE_LINES = 13, 18, 8
_HINT_GAP = 26
UPRIGHT_NOTICES = Area(8, 8, 314, 100)  # clear of the corner button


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


def header(canvas: Canvas, caption: str, muted: bool, beside_a_button: bool) -> list[Shape]:
    status = " · ".join(filter(None, ["Sound off" if muted else "", caption]))
    shapes: list[Shape] = [
        label(canvas.width - (124 if beside_a_button else 40), 48, status, "right")
    ]
    if caption:
        shapes.append(Text(40, 50, "PRISM STACK", 17, TEXT, True, spacing=4))
    return shapes


@lru_cache(maxsize=4)
def corner_button(canvas: Canvas, corner: Corner, theme: Theme = PRISM) -> DrawnPage:
    """It is twice as large in the wide design, which a phone shows at half its size."""
    if not corner:
        return DrawnPage((), ())
    side = 48 if canvas.is_upright else 96
    area, unit = Area(canvas.width - side - 12, 12, side, side), side / 48
    x, y = area.center_x, area.center_y
    shapes: list[Shape] = [Box(*area, theme.panel, theme.radius, theme.edge)]
    if corner == "pause":
        shapes += [
            Box(x + at * unit, y - 9 * unit, 5 * unit, 18 * unit, theme.text, 1) for at in (-8, 3)
        ]
    else:
        shapes.append(Text(x, baseline(y, 20 * unit), "←", 24 * unit, theme.text, True, "center"))
    return DrawnPage(tuple(shapes), (Target(area, CORNER),))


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
            cap, cap_width = keycap(canvas, x, middle, hint.keys, theme)
            shapes += [*cap, Text(x + cap_width + 8, y, hint.does, 13, theme.secondary)]
            x += _hints_width(canvas, (hint,)) + _HINT_GAP
    return tuple(shapes)


def _hints_width(canvas: Canvas, hints: tuple[Hint, ...]) -> float:
    return _HINT_GAP * (len(hints) - 1) + sum(
        keycap(canvas, 0, 0, keys)[1] + 8 + canvas.measure(does, 13, False) for keys, does in hints
    )


@lru_cache(maxsize=2)
def tool_buttons(tools: tuple[Tool, ...], first: Area) -> DrawnPage:
    shapes: list[Shape] = []
    targets = []
    for index, tool in enumerate(tools):
        area = first._replace(y=first.y + index * (first.height + 8))
        color, y = TEXT if tool.on else faded(TEXT, 0.4), baseline(area.center_y, 15)
        shapes.append(Box(*area, PANEL, PRISM.radius, ACCENT if tool.on else PRISM.edge))
        shapes.append(Text(area.center_x, y, tool.label, 15, color, align="center"))
        targets.append(Target(area, index))
    return DrawnPage(tuple(shapes), tuple(targets))


@lru_cache(maxsize=2)
def notice_cards(
    canvas: Canvas, notices: tuple[Notice, ...], area: Area, centred: bool
) -> tuple[Shape, ...]:
    """Stack the notices from the top of `area`, each card as wide as its text."""
    shapes: list[Shape] = []
    y = area.y
    for text, is_warning in notices:
        lines = wrapped(canvas, text, _NOTICE_SIZE, area.width - 32)[:_NOTICE_LINES]
        width = max(canvas.measure(line, _NOTICE_SIZE, False) for line in lines) + 32
        height = len(lines) * _NOTICE_LINE + 16
        x = area.center_x - width / 2 if centred else area.x
        shapes.append(Box(x, y, width, height, PANEL, 10, WARNING if is_warning else ACCENT))
        shapes += [
            Text(x + 16, y + 22 + number * _NOTICE_LINE, line, _NOTICE_SIZE, TEXT)
            for number, line in enumerate(lines)
        ]
        y += height + 6
    return tuple(shapes)
