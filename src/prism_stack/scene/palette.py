"""The colours of the Prism look, and ways to mix colours."""

from functools import lru_cache

from prism_stack.app.outputs.medal import ChapterGem, Gem, Medal, Mineral
from prism_stack.app.outputs.page import Tone

GROUND_TOP, GROUND_BOTTOM, GROUND_GLOW = "#17154A", "#090818", "#4636C9"
PANEL, PANEL_EDGE, CHOSEN = "#0D0C2B", "#3B3890", "#2C2877"
WELL, GRID, WELL_EDGE = "#08081F", "#15153A", "#5A4FD0"
BRIGHT_GRID = "#6C6AB0"
TEXT, SECONDARY, ACCENT = "#F1F0FF", "#A5A3D6", "#8F7BFF"
GOOD, WARNING, BAD = "#4BE38C", "#FFC24B", "#FF5C7C"
WHITE, BLACK = "#FFFFFF", "#000000"

PIECES = {
    "I": "#36D9F2",
    "O": "#FFD747",
    "T": "#B06BFF",
    "S": "#4BE38C",
    "Z": "#FF5C7C",
    "J": "#4F86FF",
    "L": "#FF9E45",
    "X": "#6D6C94",
}
MEDALS = {
    Medal.BRONZE: "#D98A52",
    Medal.SILVER: "#C9D2EE",
    Medal.GOLD: "#FFD747",
    Medal.PRISM: TEXT,
}
# From talc to diamond.
_MINERALS = (
    *("#B4C4B2", "#EBDDC0", "#F5B85A", "#A97BF0", "#35C9BE"),
    *("#F09A7C", "#F79AC8", "#FFD747", "#4F86FF", "#D2F4FF"),
)

TONES: dict[Tone, str] = {
    "plain": TEXT,
    "quiet": SECONDARY,
    "accent": ACCENT,
    "good": GOOD,
    "warning": WARNING,
    "bad": BAD,
}


def gem_color(gem: Gem) -> str:
    if isinstance(gem, ChapterGem):
        return PIECES[gem.letter]
    return _MINERALS[gem.hardness - 1] if isinstance(gem, Mineral) else MEDALS[gem]


def channels(color: str) -> tuple[int, int, int]:
    return int(color[1:3], 16), int(color[3:5], 16), int(color[5:7], 16)


@lru_cache(maxsize=1024)
def mix(color: str, other: str, amount: float) -> str:
    """Return `color` moved this fraction of the way to `other`."""
    pairs = zip(channels(color), channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * amount):02X}" for a, b in pairs)


def faded(color: str, alpha: float) -> str:
    return f"{color[:7]}{round(255 * min(max(alpha, 0), 1)):02X}"
