"""The timed trials of `engine.py`, which give the same work to each engine.

Each run is one trial, in the Python environment that has that engine, and prints the microseconds
of processor time that one piece took. No environment has every engine, so a trial is handed its
own by `TRIALS`.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import count
from random import Random
from time import process_time
from types import ModuleType

SECONDS = 0.25
LEFT, RIGHT, CLOCKWISE, COUNTER_CLOCKWISE, HARD_DROP = range(5)


def random_presses() -> Iterator[list[int]]:
    """Yield each piece's presses: up to two rotations, up to five steps sideways, and a drop."""
    rng = Random(1)
    for _ in range(500):
        turns = rng.choice(([], [CLOCKWISE], [CLOCKWISE] * 2, [COUNTER_CLOCKWISE]))
        yield [*turns, *[rng.choice((LEFT, RIGHT))] * rng.randrange(6), HARD_DROP]


def ragged_positions() -> Iterator[tuple[list[str], str]]:
    """Yield every piece on each of ten boards, which have caves and columns 2 to 10 high."""
    rng = Random(1)
    for _ in range(10):
        tops = [rng.randint(2, 10) for _ in range(10)]
        rows = []
        for y in reversed(range(max(tops))):
            row = ["X" if y < top and rng.random() < 0.85 else "." for top in tops]
            row[rng.randrange(10)] = "."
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
    """Time the same random presses on one engine."""
    script = [[buttons[button] for button in piece] for piece in random_presses()]

    def work() -> None:
        game = new_game()
        for piece in script:
            for button in piece:
                press(game, button)
            if is_lost(game):
                game = new_game()

    return microseconds_each(work, len(script))


def move_generation(calls: list[Callable]) -> float:
    """Time one engine's move generator on the ragged positions."""
    if not all(len(call()) for call in calls):
        raise SystemExit("An engine found no placement on an open board.")
    return microseconds_each(lambda: [call() for call in calls], len(calls))


def our_play(prism_stack: ModuleType) -> float:
    seeds, action = count(), prism_stack.Action
    buttons = [action.LEFT, action.RIGHT, action.ROTATE_CW, action.ROTATE_CCW, action.HARD_DROP]
    return random_play(
        new_game=lambda: prism_stack.Game(prism_stack.MARATHON, seed=next(seeds)),
        press=prism_stack.Game.tap,
        buttons=buttons,
        # As with the peers, this reads one field rather than making a view of the whole game.
        is_lost=lambda game: game._phase == "over",
    )


def tetris_play(tetris: ModuleType) -> float:
    move = tetris.Move
    buttons = [move.left(), move.right(), move.rotate(1), move.rotate(-1), move.hard_drop()]
    return random_play(tetris.BaseGame, tetris.BaseGame.push, buttons, lambda game: game.lost)


def botris_play(botris: ModuleType) -> float:
    move, game_class = botris.Move, botris.TetrisGame
    buttons = [move.move_left, move.move_right, move.rotate_cw, move.rotate_ccw, move.hard_drop]
    return random_play(game_class, game_class.execute_move, buttons, lambda game: game.dead)


def our_placements(prism_stack: ModuleType) -> float:
    games = [
        prism_stack.Game(prism_stack.MARATHON, seed=1, board=rows, queue=kind)
        for rows, kind in ragged_positions()
    ]
    return move_generation([game.placements for game in games])


def botris_placements(botris: ModuleType) -> float:
    calls = []
    for rows, kind in ragged_positions():
        board = [["G" if mark == "X" else None for mark in row] for row in reversed(rows)]
        piece = botris.Piece.from_str(kind)
        calls.append(partial(botris.generate_moves, board, piece, None, 20, 10))
    return move_generation(calls)


def core_placements(core: ModuleType) -> float:
    calls = []
    for rows, kind in ragged_positions():
        board = core.CBoard()
        for y, row in enumerate(reversed(rows)):
            for x, mark in enumerate(row):
                if mark == "X":
                    board.set(x, y)
        calls.append(partial(core.god_movegen, board, getattr(core.CPieceType, kind)))
    return move_generation(calls)


# Each trial's function, and the module of the engine that it is given.
TRIALS = {
    "our_play": (our_play, "prism_stack"),
    "tetris_play": (tetris_play, "tetris"),
    "botris_play": (botris_play, "botris.engine"),
    "our_placements": (our_placements, "prism_stack"),
    "botris_placements": (botris_placements, "botris.engine"),
    "core_placements": (core_placements, "botris.core"),
}

if __name__ == "__main__":
    trial, module_name = TRIALS[sys.argv[1]]
    print(trial(import_module(module_name)))
