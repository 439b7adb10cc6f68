"""Checks that the bot reaches level 20 with real buttons, and measures its cost in a frame.

It plays ten seeds, or as many as the argument says.
"""

import sys
from statistics import median
from time import process_time

from prism_stack.app.framework.clock import SECOND_US
from prism_stack.app.gameplay.session import Session
from prism_stack.bot.autopilot import Autopilot
from prism_stack.engine.game import Game
from prism_stack.engine.handling import TICKS_PER_SECOND
from prism_stack.engine.rulesets import MARATHON

LEVEL = 20


def reaches_the_level(seed: int) -> bool:
    session = Session(Game(MARATHON, seed=seed))
    autopilot = Autopilot(session, "strong")
    frames_ms = []
    while not session.is_over and session.game.view().level < LEVEL:
        began = process_time()
        session.advance(SECOND_US // 60, autopilot.step)
        frames_ms.append((process_time() - began) * 1000)
    view = session.game.view()
    print(
        f"seed {seed}: level {view.level}, {view.score:,} points, "
        f"{view.pieces * TICKS_PER_SECOND / view.ticks:.2f} pieces/s; processor time a frame: "
        f"median {median(frames_ms):.2f} ms, worst {max(frames_ms):.1f} ms"
    )
    return view.level >= LEVEL


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 10
    reached = sum(map(reaches_the_level, range(seeds)))
    print(f"level {LEVEL} on {reached} of {seeds} seeds")
    sys.exit(reached < seeds)
