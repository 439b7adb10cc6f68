"""Print links to the perfect clears of a position, with a page for each piece.

Give it a fumen with a quiz comment such as #Q=[I](T)SZO, or nothing for a well-known opening.
"""

import sys
from itertools import islice

from prism_stack import MODERN, Game, from_fumen, perfect_clears, to_fumen

MOST_WAYS = 5
OPENING = (
    "LLL.....SS",
    "LOO....SST",
    "JOO...ZZTT",
    "JJJ....ZZT",
)


def main() -> None:
    if len(sys.argv) > 1:
        try:
            game = from_fumen(sys.argv[1])
        except ValueError as error:
            sys.exit(str(error))
    else:
        game = Game(MODERN, board=OPENING, hold="I", queue="TJLOSZ")

    ways = list(islice(perfect_clears(game), MOST_WAYS))
    for way in ways:
        order = "".join(placement.kind for placement in way)
        print(f"{order} https://fumen.zui.jp/?{to_fumen(game, way)}")
    if not ways:
        print("The visible pieces give no perfect clear within four rows.")


if __name__ == "__main__":
    main()
