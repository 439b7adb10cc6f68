"""The same work for each engine. `engine.py` runs one trial at a time, in that engine's own Python.

Each trial prints the microseconds of processor time that one piece took.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from time import process_time

SECONDS = 0.25
LEFT, RIGHT, CLOCKWISE, COUNTER_CLOCKWISE, HARD_DROP = range(5)


def random_presses() -> Iterator[list[int]]:
    """For each piece: a turn or two or none, up to five steps to one side, and a hard drop."""
    chance = Random(1)
    for _ in range(500):
        turns = chance.choice(([], [CLOCKWISE], [CLOCKWISE] * 2, [COUNTER_CLOCKWISE]))
        yield [*turns, *[chance.choice((LEFT, RIGHT))] * chance.randrange(6), HARD_DROP]


def ragged_positions() -> Iterator[tuple[list[str], str]]:
    """Ten boards, top row first, with columns 2 to 10 high and caves; every piece on each."""
    chance = Random(1)
    for _ in range(10):
        tops = [chance.randint(2, 10) for _ in range(10)]
        rows = []
        for y in reversed(range(max(tops))):
            row = ["X" if y < top and chance.random() < 0.85 else "." for top in tops]
            row[chance.randrange(10)] = "."
            rows.append("".join(row))
        for kind in "IOTSZJL":
            yield rows, kind


def microseconds_each(work: Callable[[], object], pieces: int) -> float:
    work()  # fills every engine's caches
    start, rounds = process_time(), 0
    while (spent := process_time() - start) < SECONDS:
        work()
        rounds += 1
    return spent / rounds / pieces * 1e6


def random_play(new_game: Callable, press: Callable, buttons: list, is_lost: Callable) -> float:
    script = [[buttons[button] for button in piece] for piece in random_presses()]

    def work() -> None:
        game = new_game()
        for piece in script:
            for button in piece:
                press(game, button)
            if is_lost(game):
                game = new_game()

    return microseconds_each(work, len(script))


def generation(calls: list[Callable]) -> float:
    if not all(len(call()) for call in calls):
        raise SystemExit("An engine found no placement on an open board.")
    return microseconds_each(lambda: [call() for call in calls], len(calls))


def our_play() -> float:
    from prism_stack import MARATHON, Action, Game

    seeds = count()
    buttons = [Action.LEFT, Action.RIGHT, Action.ROTATE_CW, Action.ROTATE_CCW, Action.HARD_DROP]
    # As with the peers, the end is read from a field rather than from a picture of the whole game.
    return random_play(
        lambda: Game(MARATHON, seed=next(seeds)), Game.tap, buttons, lambda g: g._phase == "over"
    )


def tetris_play() -> float:
    from tetris import BaseGame, Move

    buttons = [Move.left(), Move.right(), Move.rotate(1), Move.rotate(-1), Move.hard_drop()]
    return random_play(BaseGame, BaseGame.push, buttons, lambda game: game.lost)


def botris_play() -> float:
    from botris.engine import Move, TetrisGame

    buttons = [Move.move_left, Move.move_right, Move.rotate_cw, Move.rotate_ccw, Move.hard_drop]
    return random_play(TetrisGame, TetrisGame.execute_move, buttons, lambda game: game.dead)


def our_placements() -> float:
    from prism_stack import MARATHON, Game

    games = [Game(MARATHON, seed=1, board=rows, queue=kind) for rows, kind in ragged_positions()]
    return generation([game.placements for game in games])


def botris_placements() -> float:
    from botris.engine import Piece, generate_moves

    calls = []
    for rows, kind in ragged_positions():
        board = [["G" if mark == "X" else None for mark in row] for row in reversed(rows)]
        calls.append(partial(generate_moves, board, Piece.from_str(kind), None, 20, 10))
    return generation(calls)


def core_placements() -> float:
    from botris.core import CBoard, CPieceType, god_movegen

    calls = []
    for rows, kind in ragged_positions():
        board = CBoard()
        for y, row in enumerate(reversed(rows)):
            for x, mark in enumerate(row):
                if mark == "X":
                    board.set(x, y)
        calls.append(partial(god_movegen, board, getattr(CPieceType, kind)))
    return generation(calls)


if __name__ == "__main__":
    print(globals()[sys.argv[1]]())
