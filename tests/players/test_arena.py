"""Tests of the arena's rules and totals."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from prism_stack import MARATHON, Action, Bot, Game, Replay, arena
from prism_stack.players import arena as arena_module
from prism_stack.players.arena import play_round, wilson_interval
from prism_stack.players.player import Forfeit
from support.sample_players import highest, lowest, raises_on_the_third_piece, returns_cells


def test_the_better_player_wins_from_either_side():
    one_way, other_way = arena(lowest, highest, rounds=4), arena(highest, lowest, rounds=4)
    assert (one_way.rounds, one_way.draws, one_way.wins) == (4, 0, (4, 0))
    assert other_way.wins == (0, 4)


def test_the_seats_lock_30_ticks_apart_swap_each_round_and_have_no_gravity():
    asked = []

    def spy(seat):
        def choose(game):
            view = game.view()
            asked.append((view.pieces, view.ticks, seat))
            game.tick(1000)
            assert game.view().piece == view.piece
            return highest(game)

        return choose

    arena(spy(0), spy(1), rounds=2, seed=1)
    first_two_pieces = [(tick, seat) for pieces, tick, seat in asked if pieces < 2]
    assert first_two_pieces == [
        *[(30, 0), (60, 1), (90, 0), (120, 1)],
        *[(30, 1), (60, 0), (90, 1), (120, 0)],
    ]


def test_each_round_deals_new_pieces_and_both_seats_get_the_same():
    deals = []

    def choose(game):
        if game.view().pieces == 0:
            deals.append(game.view().next)
        return highest(game)

    arena(choose, choose, rounds=3, seed=1)
    assert deals[0::2] == deals[1::2]
    assert len(set(deals)) == 3


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_forfeit_gives_the_round_to_the_other_seat(seat, number):
    def gives_up(game):
        raise Forfeit("It gave up.")

    players = [lowest, lowest]
    players[seat] = gives_up
    played = play_round(players, 1, number)
    assert (played.match.winner, played.forfeit) == (1 - seat, "It gave up.")


def test_a_round_is_drawn_when_both_last(monkeypatch):
    assert arena_module.PIECES_TO_DRAW == 1000
    monkeypatch.setattr(arena_module, "PIECES_TO_DRAW", 12)
    match = play_round((lowest, lowest), 1, 0).match
    assert [match.totals(seat).pieces for seat in (0, 1)] == [12, 12]
    result = arena(lowest, lowest, rounds=2, seed=1)
    assert (result.draws, result.wins, result.interval) == (2, (0, 0), (0, 1))


def test_a_round_is_a_replay_that_verifies_and_gives_the_attack_figures():
    players = Bot("apatite"), lowest
    match = play_round(players, 5, 0).match
    replay = Replay.from_bytes(Replay.of_match(match, "ab", "2026-01-01T00:00:00Z").to_bytes(), "")
    ends = [replay.game_at(10**6, seat=seat).view() for seat in (0, 1)]
    assert [player.name for player in replay.match.options.players] == ["Apatite", "lowest"]
    assert any("X" in row for row in ends[1].rows)
    result = arena(*players, rounds=1, seed=5)
    assert result.attack_per_piece == tuple(end.attack / end.pieces for end in ends)
    assert min(result.think_ms) > 0


@pytest.mark.parametrize(
    "make_executor",
    [lambda: ThreadPoolExecutor(2), lambda: ProcessPoolExecutor(1, get_context("spawn"))],
)
def test_an_executor_gives_the_same_result(make_executor):
    players = Bot("gypsum").choose, lowest
    with make_executor() as executor:
        shared_out = arena(*players, rounds=3, seed=2, executor=executor)
        with pytest.raises(ZeroDivisionError):
            arena(lowest, raises_on_the_third_piece, rounds=2, executor=executor)
    assert shared_out == arena(*players, rounds=3, seed=2)


def test_a_player_cannot_change_the_real_game():
    def vandal(game):
        move = lowest(game)
        game.tap(*[Action.HARD_DROP] * 30)
        return move

    assert arena(vandal, highest, rounds=2, seed=1) == arena(lowest, highest, rounds=2, seed=1)


def test_an_exception_propagates_and_an_illegal_move_names_its_player():
    with pytest.raises(ZeroDivisionError):
        arena(raises_on_the_third_piece, lowest)
    with pytest.raises(ValueError, match=r"returns_cells returned .* illegal move"):
        arena(lowest, returns_cells)


@pytest.mark.parametrize(
    "bad", [{"first": "talc"}, {"second": None}, {"rounds": 0}, {"seed": -1}, {"executor": 2}]
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must"):
        arena(**{"first": lowest, "second": lowest} | bad)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    # From Newcombe (1998), "Two-sided confidence intervals for the single proportion", table I.
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=0.0001)


@pytest.mark.parametrize("name", ["steady", "quartz"])
def test_a_bot_chooses_what_it_would_play_and_leaves_the_game_unchanged(name):
    game, bot = Game(MARATHON, seed=3), Bot(name)
    for _ in range(8):
        before, chosen = game.view(), game.copy()
        chosen.play(bot.choose(game))
        assert game.view() == before
        bot.play(game)
        assert chosen.view().rows == game.view().rows
    while not game.is_over:
        game.play(highest(game))
    with pytest.raises(ValueError, match="no piece"):
        bot.choose(game)
