"""A simulated first-time player of Versus, which shares no code with the bot's evaluator."""

import random

from support.simulated_players import flat_stacker, is_straight_drop


class Beginner:
    """Drops a piece every `ticks_per_piece`, with no hold and no look ahead.

    It takes the flattest straight drop, but `slips` of the time one of the next three. It plays
    by `Game.play`, from wherever gravity has taken the piece by then.
    """

    def __init__(self, game, seed, ticks_per_piece=267, slips=0.15):
        self.game, self.rng = game, random.Random(seed)
        self.ticks_per_piece, self.slips = ticks_per_piece, slips
        self.waited = 0
        game.set_gravity(False)  # it has no buttons with which to steer a piece as it falls

    def step(self):
        self.waited += 1
        if self.waited < self.ticks_per_piece or self.game.is_over:
            return
        self.waited = 0
        ranked = [move.placement for move in flat_stacker(self.game)]
        drops = [p for p in ranked if p.spin == "none" and is_straight_drop(self.game, p)] or ranked
        choices = drops[1:4] if self.rng.random() < self.slips else []
        self.game.play(self.rng.choice(choices or drops[:1]))
