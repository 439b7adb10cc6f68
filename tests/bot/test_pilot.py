"""Tests of the ladder's bots playing Versus in real time."""

from itertools import pairwise

import pytest

from bot.beginner import Beginner
from prism_stack import MARATHON, VERSUS, Action, Game, Match
from prism_stack.bot.decision import Decision
from prism_stack.bot.ladder import LADDER
from prism_stack.bot.pilot import Pilot
from prism_stack.bot.search import Move
from prism_stack.engine.events import Attacked, Cleared, GarbageRose, Locked
from support.boards import CAVE, IN_THE_CAVE, of_type, stack

SECOND = 120
PACES = dict(zip(LADDER, (0.35, 0.5, 0.65, 0.8, 1.0, 1.25, 1.5, 1.9, 2.4, 3.0), strict=True))
T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")


class Seat:
    """A game with a pilot at its buttons. It logs the presses, the events and each lock's tick."""

    def __init__(self, game, key, seed=1):
        self.game, self.presses, self.events, self.lock_ticks = game, [], [], []
        game.set_handling(LADDER[key].handling or VERSUS.handling)
        self.pilot = Pilot(self, LADDER[key], seed)

    def press(self, action):
        self.presses.append((self.game.view().ticks, action))
        self.log(self.game.press(action))

    def release(self, action):
        self.game.release(action)

    def log(self, events):
        self.events += events
        self.lock_ticks += [self.game.view().ticks for _ in of_type(Locked, events)]

    def think_and_step(self, slices=100_000):
        for _ in range(slices):
            if not self.pilot.think():
                break
        self.pilot.step()

    def tick(self, ticks=1, slices=100_000):
        for _ in range(ticks):
            self.think_and_step(slices)
            self.log(self.game.tick())

    def play(self, pieces, slices=100_000):
        until = len(self.lock_ticks) + pieces
        while len(self.lock_ticks) < until and not self.game.is_over:
            self.tick(slices=slices)
        return self


def at_top_level(seed=1, **setup):
    game = Game(VERSUS, seed=seed, **setup)
    game.set_gravity(False)
    game.tick(14 * 30 * SECOND)
    game.set_gravity(True)
    assert game.view().level == 15
    return game


def clears(seat):
    return [(clear.spin, len(clear.rows)) for clear in of_type(Cleared, seat.events)]


@pytest.mark.parametrize("key", LADDER)
def test_each_bot_comes_close_to_its_pace_and_never_exceeds_it(key):
    seat = Seat(Game(VERSUS, seed=3), key).play(12)
    ticks = [b - a for a, b in pairwise([0, *seat.lock_ticks])]
    assert min(ticks) >= SECOND / PACES[key]
    assert SECOND * len(ticks) / sum(ticks) >= 0.93 * PACES[key]
    assert min(b - a for (a, _), (b, _) in pairwise(seat.presses)) >= 2


def test_a_slow_bot_keeps_to_its_pace_when_gravity_would_lock_its_pieces_sooner():
    game = at_top_level()
    began = game.view().ticks
    seat = Seat(game, "talc").play(15)
    assert 15 * SECOND / (seat.lock_ticks[14] - began) <= PACES["talc"]


@pytest.mark.parametrize("key", ["quartz", "diamond"])
def test_it_makes_a_t_spin_within_its_pace(key):
    seat = Seat(Game(VERSUS, seed=1, board=T_SLOT, queue="TOSZJL"), key).play(2)
    assert ("full", 2) in clears(seat)
    assert seat.lock_ticks[-1] <= 2 * SECOND / PACES[key] * 1.1


@pytest.mark.parametrize("key", ["apatite", "quartz", "topaz", "sapphire", "diamond"])
def test_it_stops_in_mid_air_to_tuck(key, monkeypatch):
    monkeypatch.setattr(Decision, "moves", lambda self: [Move(False, IN_THE_CAVE)])
    seat = Seat(Game(VERSUS, seed=1, board=CAVE, queue="O"), key).play(1)
    assert of_type(Locked, seat.events)[0].cells == IN_THE_CAVE.cells


@pytest.mark.parametrize("slices", [1, 100_000])
def test_it_digs_through_rising_garbage_at_the_top_level_however_little_it_thinks(slices):
    seat = Seat(at_top_level(), "quartz")
    for _ in range(8):
        seat.game.receive(2)
        seat.play(9, slices)
    assert not seat.game.is_over
    assert sum(rise.rows for rise in of_type(GarbageRose, seat.events)) >= 6
    assert len(stack(seat.game)) <= 12


def test_with_little_time_to_think_it_is_late_and_slow_but_makes_the_same_moves():
    quick, slow = (Seat(Game(VERSUS, seed=2), "sapphire") for _ in range(2))
    assert not slow.pilot.is_late
    slow.tick(SECOND // 2, slices=0)
    assert (slow.pilot.is_late, slow.presses) == (True, [])
    quick.play(6)
    slow.play(6, slices=1)
    assert stack(slow.game) == stack(quick.game)
    assert slow.lock_ticks[-1] > 2 * quick.lock_ticks[-1]


def test_it_starts_afresh_when_gravity_has_locked_a_piece_before_it_could_think():
    seat = Seat(at_top_level(), "apatite")
    seat.play(1, slices=0)
    assert seat.presses == []
    seat.play(30)
    assert [action for _, action in seat.presses].count(Action.HARD_DROP) == 30
    assert seat.game.view().lines >= 4


def test_it_finds_its_way_again_when_the_piece_is_not_where_it_was():
    undisturbed, seat = (Seat(Game(VERSUS, seed=4), "quartz") for _ in range(2))
    undisturbed.play(1)
    seat.tick(undisturbed.lock_ticks[0] - 3)
    seat.game.tap(Action.ROTATE_CW, Action.LEFT, Action.LEFT)
    assert stack(seat.play(1).game) == stack(undisturbed.game)


def test_it_changes_its_mind_to_cancel_an_attack_that_comes_in():
    calm, attacked = (
        Seat(Game(VERSUS, seed=1, board=["XXXXXXXXX."] * 3, queue="IOZJLS"), "quartz")
        for _ in range(2)
    )
    calm.play(1)
    attacked.tick(5)
    attacked.game.receive(12)
    attacked.play(1)
    assert of_type(Attacked, calm.events) == []
    assert of_type(Attacked, attacked.events) == [Attacked(rows=2, sent=0)]


def test_it_knows_neither_the_pieces_after_the_previews_nor_where_holes_will_be():
    seats = [Seat(Game(VERSUS, seed=seed, queue="SZLJOI"), "diamond") for seed in range(5)]
    for seat in seats:
        seat.game.receive(6)
        seat.game.tick(60)
        seat.play(1)
    assert len({stack(seat.game)[-1] for seat in seats}) > 1
    assert len({seat.game.view().next for seat in seats}) > 1
    assert len({tuple(seat.presses) for seat in seats}) == 1


def test_the_seed_alone_decides_its_errors_and_timing():
    first, again, other = (
        Seat(Game(VERSUS, seed=1), "quartz", seed).play(14) for seed in (1, 1, 2)
    )
    assert first.presses == again.presses
    assert first.lock_ticks != other.lock_ticks
    assert stack(first.game) != stack(other.game)


def play_round(match, *steps):
    while not match.over:
        for step in steps:
            step()
        match.tick()
    return match.winner


def test_two_equal_bots_do_not_draw_and_the_loser_falls_still():
    high_stack = ["XXXX.XXXXX", "XXXXX.XXXX"] * 7
    match = Match.between([Game(VERSUS, seed=1, board=high_stack) for _ in range(2)])
    seats = [Seat(game, "calcite", seed) for seed, game in enumerate(match.games)]
    winner = play_round(match, *(seat.think_and_step for seat in seats))
    assert winner is not None
    loser = seats[1 - winner]
    loser.presses.clear()
    loser.tick(SECOND)
    assert (loser.presses, loser.pilot.think(), loser.pilot.is_late) == ([], False, False)


@pytest.mark.parametrize("seed", range(2))
def test_a_beginner_beats_talc_in_a_few_minutes_and_talc_keeps_trying(seed):
    match = Match(seed=seed)
    beginner, talc = Beginner(match.games[0], seed), Seat(match.games[1], "talc", seed)
    assert play_round(match, beginner.step, talc.think_and_step) == 0
    view = talc.game.view()
    assert 60 * SECOND < view.ticks < 6 * 60 * SECOND
    assert view.lines >= 5
    assert view.pieces * SECOND / view.ticks > 0.3


def test_it_refuses_rules_without_garbage():
    with pytest.raises(ValueError, match="Versus"):
        Seat(Game(MARATHON, seed=1), "talc")
