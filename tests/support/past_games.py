"""Short recorded games, for tests that need a history."""

from prism_stack import MARATHON, Action, Game
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder

SEED = 7


def past_game(
    number=1, pieces=12, *, day=1, mode="marathon", rules=MARATHON, goal=None, from_the_tenth=None
):
    """One piece a second, dealt left, right and centre. With 200 pieces the game is lost.

    `from_the_tenth` is one more button to tap for each piece after the tenth.
    """
    game = Game(rules, seed=SEED, goal=goal)
    start = StartConfig(mode, rules, SEED, game.view().level, goal, None)
    recorder = Recorder(start, f"{number:016x}", f"2026-03-{day:02}T10:20:30Z")
    for piece in range(pieces):
        game.tick(120)
        if game.view().phase == "over":
            break
        extra = [from_the_tenth] if from_the_tenth and piece >= 10 else []
        shift = ([Action.LEFT] * 3, [Action.RIGHT] * 3, [])[piece % 3]
        for action in [*extra, *shift, Action.HARD_DROP]:
            if game.view().phase != "over":
                recorder.press(game.view().ticks, action)
                recorder.release(game.view().ticks, action)
                game.tap(action)
    return recorder.replay(game.view())
