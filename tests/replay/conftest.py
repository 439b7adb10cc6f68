"""A fixture that plays a live game and records it."""

import random

import pytest

from prism_stack import Action, Handling
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder
from support.stacker import presses_for

HANDLINGS = [Handling(), Handling(80.0, 0, 17, 0, 50), Handling(None, 16.5)]


class Recording:
    """A live game beside its recorder. `views` holds each tick's view after all its inputs."""

    def __init__(self, rules, goal=None, seed=2**64 - 1):
        start = StartConfig(rules.id.split("/")[0], rules, seed, rules.levels.starts[0], goal, None)
        self.game, self.recorder = start.game(), Recorder(start, "c0ffee", "2026-01-02T03:04:05Z")
        self.views, self.events, self.presses = {}, [], []

    @property
    def now(self):
        return self.game.view().ticks

    def press(self, action):
        self.recorder.press(self.now, action)
        self.presses.append(action)
        self.events += self.game.press(action)

    def release(self, action):
        self.recorder.release(self.now, action)
        self.game.release(action)

    def tap(self, *actions):
        for action in actions:
            self.press(action)
            self.release(action)

    def wait(self, ticks):
        for _ in range(ticks):
            self.views[self.now] = self.game.view()
            self.events += self.game.tick()

    def stack(self, pieces):
        for _ in range(pieces):
            if self.game.view().piece:
                self.tap(*presses_for(self.game.rules, self.game.view()))
            self.wait(31)

    def play_randomly(self, seed, steps):
        rng = random.Random(seed)
        for _ in range(steps):
            action = rng.choice(list(Action))
            match rng.randrange(12):
                case 0:
                    handling = rng.choice(HANDLINGS)
                    self.recorder.set_handling(self.now, handling)
                    self.game.set_handling(handling)
                case 1:
                    self.recorder.charge(self.now, action, 14)
                    self.presses.append(action)
                    self.events += self.game.charge(action, 14)
                case number:
                    (self.press if number < 6 else self.release)(action)
            self.wait(rng.choice([0, 0, 1, 7, 40]))

    def replay(self):
        self.views[self.now] = self.game.view()
        return self.recorder.replay(self.game.view())


@pytest.fixture
def record():
    return Recording
