"""A plain sentence for each figure that a result can show."""

from prism_stack.app.outputs.page import Figure

SCORE = "Points for clears and drops. More rows at once, and higher levels, score more."
LINES = "The full rows that you cleared."
TIME = "How long the game lasted, without pauses."
LEVEL = "The level that you reached. Pieces fall faster at each one."
PIECES = "The pieces that you placed."
LEFT = "What was still to be cleared when the game ended."
PACE = "The pieces that you placed in each second, on average."
KEYS = "The keys that you pressed for each piece, on average. Fewer is faster."
COMBO = "Your longest run of clears, one piece after another, not counting the first."
FINESSE = "The share of your pieces that you placed with the fewest presses possible."
ACCURACY = "Accuracy is 100% without mistakes. Each lowers it, and a blunder lowers it more."
TOO_SHORT = "Accuracy needs a game of ten pieces or more."
MEDALS = "Your record earns bronze, silver, gold and then prism."
CHART = "This game from start to end, and your last best beside it."

_BY_QUANTITY = {"score": SCORE, "lines": LINES, "time": TIME}


def explained(figure: Figure) -> Figure:
    """Give a score, a count of lines or a time the explanation that suits it."""
    if figure.explanation or not figure.quantity:
        return figure
    return figure._replace(explanation=_BY_QUANTITY[figure.quantity])
