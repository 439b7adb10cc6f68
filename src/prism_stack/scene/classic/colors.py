"""The colours of the Classic look."""

RED, TEXT, SECONDARY = "#FF4038", "#FF6A60", "#E0857E"
STEEL, EDGE, SUNKEN = "#46709C", "#33506E", "#22303F"
PANEL, CHOSEN = "#0B0F15", "#2B0A09"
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
