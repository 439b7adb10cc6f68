"""Small players for tests. They can be pickled, and the command can load them from this file."""

from pathlib import Path

FILE = Path(__file__)


def lowest(game):
    """Put the piece low, and over as few empty cells as possible."""
    rows = game.view().rows

    def value(placement):
        holes = sum(
            0 <= y + 1 < len(rows) and (x, y + 1) not in placement.cells and rows[y + 1][x] == "."
            for x, y in placement.cells
        )
        return sum(y for _, y in placement.cells) - 6 * holes

    return max(game.placements(hold=True), key=value)


def highest(game):
    """Top out as soon as possible."""
    return min(game.placements(), key=lambda placement: placement.cells[-1][1])


def careless_at(*pieces):
    """Return `lowest`, except that it stacks these pieces, counted from 1, as high as it can."""
    return lambda game: (highest if game.view().pieces + 1 in pieces else lowest)(game)


def raises_on_the_third_piece(game):
    if game.view().pieces == 2:
        raise ZeroDivisionError("no \x1b[31mluck")
    return lowest(game)


def returns_cells(game):
    return lowest(game).cells


def never_answers(game):
    while True:
        pass


def prints(game):
    print("thinking aloud")
    return highest(game)
