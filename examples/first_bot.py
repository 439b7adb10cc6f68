"""A first bot. It tries every placement, and takes the one that leaves the tidiest board.

Run it:      python examples/first_bot.py
Watch it:    prism-stack watch examples/first_bot.py:choose
Measure it:  prism-stack arena examples/first_bot.py:choose calcite
"""

from itertools import pairwise

from prism_stack import MODERN, Game, Placement, Sprint


def choose(game: Game) -> Placement:
    """A player is a function like this one, from a game to a placement."""
    return max(game.placements(hold=True), key=lambda placement: value(game, placement))


def value(game: Game, placement: Placement) -> float:
    """Score the board that a placement leaves. Higher is better."""
    after = game.copy()
    after.play(placement)
    view = after.view()
    if view.phase == "over" and not view.finished:
        return float("-inf")

    # Each column as text, from its highest block down to the floor.
    rows = view.hidden_rows + view.rows
    columns = ["".join(column).lstrip(".") for column in zip(*rows, strict=True)]
    heights = [len(column) for column in columns]
    holes = sum(column.count(".") for column in columns)
    bumpiness = sum(abs(left - right) for left, right in pairwise(heights))
    return -sum(heights) - 4 * holes - bumpiness / 2


def main() -> None:
    game = Game(MODERN, seed=1, goal=Sprint(40))
    while game.view().phase != "over":
        game.play(choose(game))
    view = game.view()
    print(game)
    print(f"Cleared {view.lines} lines with {view.pieces} pieces.")


if __name__ == "__main__":
    main()
