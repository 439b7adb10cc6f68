"""The rewards that take the whole screen for a moment: a perfect clear and a record."""

from collections.abc import Iterator, Sequence
from math import cos, pi, sin

from prism_stack.app.outputs.frame import SPECTRUM, RecentEvent
from prism_stack.app.outputs.ui_events import UiEvent
from prism_stack.engine.events import Cleared
from prism_stack.scene.blocks import scatter
from prism_stack.scene.draw import Box, Layer, Shape, Stamp, Text
from prism_stack.scene.geometry import Area
from prism_stack.scene.palette import PANEL, PIECES, WHITE, faded
from prism_stack.scene.pixel_theme import Device
from prism_stack.scene.prism.effects import shard

_PERFECT_MS = 1300
_RECORD_MS = 2600


def perfect_clear(recent: Sequence[RecentEvent], screen: Area, device: Device) -> Layer:
    """A band across the screen, below where the next piece appears, and a burst of glass."""
    for event, age_ms in recent:
        if isinstance(event, Cleared) and event.perfect and age_ms < _PERFECT_MS:
            done = age_ms / _PERFECT_MS
            alpha = round(min(4 - 4 * done, 1), 1)
            size = int(min(screen.width / 10.5, screen.height / 8))
            band = screen.centered(screen.width, size * 1.7).moved(0, size // 2)
            step = band.width / len(SPECTRUM)
            shapes: list[Shape] = [Box(*band, faded(PANEL, 0.95 * alpha))]
            for number, letter in enumerate(SPECTRUM):
                for y in (band.y - 5, band.bottom):
                    shapes.append(
                        Box(band.x + number * step, y, step, 5, faded(PIECES[letter], alpha))
                    )
            x, y, color = band.center_x, band.center_y + size * 0.35, faded(WHITE, alpha)
            shapes.append(Text(x, y, "PERFECT CLEAR", size, color, "heavy", "center", size * 0.06))
            return (*shapes, *(() if device.reduced_motion else _burst(screen, done, 70)))
    return ()


def record(recent: Sequence[RecentEvent], source: Area, device: Device) -> Layer:
    for event, age_ms in recent:
        if event is UiEvent.RECORD and age_ms < _RECORD_MS and not device.reduced_motion:
            return tuple(_burst(source.grown(source.height / 5), age_ms / _RECORD_MS, 56))
    return ()


def _burst(area: Area, done: float, count: int) -> Iterator[Stamp]:
    flown = 1 - (1 - done) ** 4
    for number in range(count):
        turn, speed, bulk = scatter(number)
        reach = (0.35 + speed * 0.65) * flown / 2
        x = area.center_x + cos(turn * 2 * pi) * reach * area.width
        y = area.center_y + (sin(turn * 2 * pi) * reach + 0.2 * bulk * done**2) * area.height
        sprite = shard(PIECES[SPECTRUM[number % 7]], 9 + 4 * round(2 * bulk), number % 4)
        yield Stamp(sprite, int(x), int(y), min(3 - 3 * done, 1))
