"""The colours of the Classic look."""

from prism_stack.scene.palette import Theme

RED = "#FF4038"
STEEL = "#46709C"
THEME = Theme(
    text="#FF6A60",
    secondary="#E0857E",
    accent=RED,
    panel="#0B0F15",
    edge="#33506E",
    chosen="#2B0A09",
    sunken="#22303F",
    radius=3,
)
COLORS = {
    "J": "#2F5BFF",
    "S": "#10D0DC",
    "I": "#1FC437",
    "T": "#FF8A14",
    "L": "#A53BE6",
    "Z": "#EE2222",
    "O": "#F5DC14",
    "X": "#808080",
}
