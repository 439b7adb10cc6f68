"""A plain search for perfect clears, by the public interface alone, to compare the solver with."""

from itertools import permutations

from prism_stack import MARATHON, Game

# solution-finder's sample, which 514 of the 840 orders of four different pieces can clear.
PUBLISHED_BOARD = ("XXXXX....X", "XXXXXX...X", "XXXXXXX..X", "XXXXXX...X")
PUBLISHED_SUCCESSES = 514


def published_games():
    orders = map("".join, permutations("IOTSZJL", 4))
    return [Game(MARATHON, seed=1, board=PUBLISHED_BOARD, queue=order) for order in orders]


def plain_search(game, rows, pieces, played=()):
    """Yield each way to empty the board with at most `pieces` pieces, none above `rows` rows."""
    before = game.view()
    for placement in game.placements(hold=True):
        _, top = placement.cells[0]
        if top < len(before.rows) - rows:
            continue
        after = game.copy()
        after.play(placement)
        view = after.view()
        if not "".join(view.rows).strip("."):
            yield (*played, placement)
        elif pieces > 1:
            rows_left = rows - (view.lines - before.lines)
            yield from plain_search(after, rows_left, pieces - 1, (*played, placement))
