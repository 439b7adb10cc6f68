"""A simulated first-time player of Versus, which shares no code with the bot's evaluator."""

import random

from prism_stack import Action
from support.simulated_players import flat_stacker, is_straight_drop

_TICKS_TO_LOOK = 110  # at a new piece, before the first key
_TICKS_BETWEEN_KEYS = 30
_TICKS_WHEN_HURRIED = 20  # for both, once the piece is about to land


class Beginner:
    """Plays by single taps under real gravity, with no hold and no look ahead.

    It takes the flattest straight drop, but `slips` of the time one of the next three. It does not
    think again if gravity spoils its keys, and it drops a piece every `ticks_per_piece` at most.
    """

    def __init__(self, game, seed, ticks_per_piece=267, slips=0.15):
        self.game, self.rng = game, random.Random(seed)
        self.ticks_per_piece, self.slips = ticks_per_piece, slips
        self.pieces = None

    def step(self):
        view = self.game.view()
        if view.phase == "over":
            return
        if view.pieces != self.pieces:
            self.pieces, self.appeared_at, self.pressed_at = view.pieces, view.ticks, view.ticks
            self.keys = self.choose_keys()
        if self.keys:
            is_first = self.pressed_at == self.appeared_at
            wait = _TICKS_TO_LOOK if is_first else _TICKS_BETWEEN_KEYS
            if view.ghost[0][1] - view.piece.cells[0][1] < 4:
                wait = _TICKS_WHEN_HURRIED
            if view.ticks >= self.pressed_at + wait:
                self.game.tap(self.keys.pop(0))
                self.pressed_at = view.ticks
        elif view.ticks >= self.appeared_at + self.ticks_per_piece:
            self.game.tap(Action.HARD_DROP)

    def choose_keys(self):
        ranked = [move.placement for move in flat_stacker(self.game)]
        drops = [p for p in ranked if p.spin == "none" and is_straight_drop(self.game, p)] or ranked
        choices = drops[1:4] if self.rng.random() < self.slips else []
        return list(self.game.keys_for(self.rng.choice(choices or drops[:1]))[:-1])
