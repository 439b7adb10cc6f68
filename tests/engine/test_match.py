"""`Match`: one round, in which attacks are carried between games until one player is left."""

from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from prism_stack import VERSUS, Action, Bot, Game, Match
from prism_stack.engine.events import Attacked, GarbageRose
from prism_stack.engine.garbage import handicap_board
from prism_stack.engine.match import round_seed

QUADS = ["XXXXXXXXX."] * 16 + ["XXXXXXXX.X"]


def with_quads(players):
    """Return a round in which every seat has four quads to make: 4, 5, 6 and 6 rows of attack."""
    return Match.between(
        [Game(VERSUS, seed=1, board=QUADS, queue="I" * 30) for _ in range(players)]
    )


def quad(game):
    game.tap(Action.ROTATE_CW, *[Action.RIGHT] * 5, Action.HARD_DROP)


def top_out(game):
    while game.view().phase != "over":
        game.tap(Action.HARD_DROP)


def incoming(match):
    return [game.view().incoming for game in match.games]


def test_everyone_gets_the_same_pieces():
    match = Match(6, seed=5)
    assert len(match.games) == 6
    assert {game.view() for game in match.games} == {Game(VERSUS, seed=5).view()}
    assert len({game.seed for game in Match(3).games}) == 1


@pytest.mark.parametrize("players", [1, 7, 2.0, True, "2"])
def test_a_round_has_two_to_six_players(players):
    with pytest.raises(ValueError, match="players must be a whole number from 2 to 6"):
        Match(players)


def test_an_attack_is_delivered_at_the_start_of_the_next_tick():
    match = with_quads(2)
    quad(match.games[0])
    assert incoming(match) == [(), ()]
    match.tick()
    assert incoming(match) == [(), (4,)]
    match.tick(58)
    assert match.games[1].view().incoming_ready == 0
    match.tick()
    assert match.games[1].view().incoming_ready == 4


def test_attacks_between_the_same_ticks_cross_without_cancelling():
    match = with_quads(2)
    for game in match.games:
        quad(game)
    match.tick()
    assert incoming(match) == [(4,), (4,)]


def test_attacks_that_arrive_together_queue_in_the_same_order_at_every_seat():
    queues = set()
    for receiver in range(3):
        match = with_quads(3)
        quad(match.games[receiver - 1])
        for _ in range(2):
            quad(match.games[receiver - 2])
        match.tick()
        queues.add(incoming(match)[receiver])
    assert queues in ({(4, 5)}, {(5, 4)})


def test_a_copy_of_a_game_sends_nothing():
    match = with_quads(2)
    quad(match.games[0].copy())
    match.tick()
    assert incoming(match) == [(), ()]


def test_attacks_go_to_the_others_in_turn_from_the_next_seat_up():
    match = with_quads(4)
    for _ in range(4):
        quad(match.games[2])
        match.tick()
    assert incoming(match) == [(5,), (6,), (), (4, 6)]


def test_a_seat_that_is_out_is_passed_over():
    match = with_quads(3)
    top_out(match.games[1])
    for _ in range(2):
        quad(match.games[0])
    match.tick()
    assert incoming(match) == [(), (), (4, 5)]
    assert (match.over, match.winner) == (False, None)


def test_an_attack_that_only_cancels_does_not_move_the_turn_on():
    match = with_quads(3)
    match.games[0].receive(4)
    for _ in range(2):
        quad(match.games[0])
        match.tick()
    assert incoming(match) == [(), (5,), ()]


@pytest.mark.parametrize("loser", [0, 1])
def test_the_last_player_in_wins_and_time_then_stops(loser):
    match = Match(seed=1)
    match.tick(5)
    top_out(match.games[loser])
    match.tick(100)
    top_out(match.games[1 - loser])
    assert (match.over, match.winner) == (True, 1 - loser)
    assert [game.view().ticks for game in match.games] == [5, 5]


def test_the_round_is_drawn_if_the_last_ones_go_out_between_the_same_ticks():
    match = Match(3, seed=1)
    top_out(match.games[0])
    match.tick()
    for game in match.games[1:]:
        top_out(game)
    assert (match.over, match.winner) == (True, None)


def test_two_players_who_press_nothing_draw():
    match = Match(seed=3)
    match.tick(10**6)
    assert (match.over, match.winner) == (True, None)


def test_a_handicap_is_rows_of_garbage_with_no_shaft_through_them():
    board = handicap_board(10, seed=4, width=10)
    assert [sorted(row) for row in board] == [sorted("." + "X" * 9)] * 10
    assert all(upper != lower for upper, lower in pairwise(board))


def test_each_round_of_each_match_has_a_seed_of_its_own():
    seeds = {round_seed(seed, number) for seed in (0, 1, 2, 2**64 - 1) for number in range(100)}
    assert len(seeds) == 400


@cache
def played_out(seed, paces):
    """Play a round between bots that lock a piece every so many ticks. Count each seat's rows."""
    match, bot = Match(len(paces), seed=seed), Bot("steady")
    counts = [Counter() for _ in paces]

    def count(seat, events):
        for event in events:
            if isinstance(event, Attacked):
                counts[seat].update(attacked=event.rows, sent=event.sent)
            elif isinstance(event, GarbageRose):
                counts[seat].update(risen=event.rows)

    for tick in range(1, 4000):
        for seat, game in enumerate(match.games):
            if tick % paces[seat] == 0:
                before = sum(game.view().incoming), counts[seat]["risen"]
                count(seat, bot.play(game))
                gone = before[0] - sum(game.view().incoming)
                counts[seat].update(cancelled=gone - (counts[seat]["risen"] - before[1]))
        if match.over:
            break
        waiting = [sum(game.view().incoming) for game in match.games]
        match.tick()
        for seat, game in enumerate(match.games):
            counts[seat].update(received=sum(game.view().incoming) - waiting[seat])
    return match, counts


@pytest.mark.parametrize(("seed", "paces"), [(1, (30, 40)), (2, (45, 20)), (3, (30, 50, 35, 60))])
def test_rows_are_conserved(seed, paces):
    match, counts = played_out(seed, paces)
    for game, count in zip(match.games, counts, strict=True):
        view = game.view()
        assert view.attack == count["attacked"] == count["cancelled"] + count["sent"]
        assert count["received"] == count["cancelled"] + count["risen"] + sum(view.incoming)
    total = sum(counts, Counter())
    undelivered = sum(sum(game.copy().take_sent_attacks()) for game in match.games)
    assert total["sent"] == total["received"] + undelivered
    assert total["cancelled"] and total["risen"]


@pytest.mark.parametrize(("seed", "paces"), [(1, (30, 40)), (2, (45, 20)), (3, (30, 50, 35, 60))])
def test_moving_every_player_one_seat_on_moves_the_result_with_them(seed, paces):
    match, _ = played_out(seed, paces)
    moved, _ = played_out(seed, (paces[-1], *paces[:-1]))
    views = [game.view() for game in match.games]
    assert [game.view() for game in moved.games] == [views[-1], *views[:-1]]
    assert match.winner is not None
    assert moved.winner == (match.winner + 1) % len(paces)
