"""Tests of the moves that `Bot` chooses."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Action, Bot, Dig, Game, Sprint
from prism_stack.engine.events import Cleared, Held
from support.boards import of_type, stack, start

T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")


def play(bot, game, pieces):
    return [event for _ in range(pieces) for event in bot.play(game)]


def test_it_spins_a_t_into_a_slot_and_takes_it_from_the_queue_by_hold():
    game = start("OTIJLSZ", *T_SLOT)
    events = play(Bot(), game, 2)
    assert [(clear.spin, len(clear.rows)) for clear in of_type(Cleared, events)] == [("full", 2)]


def test_it_takes_a_quad():
    game = start("IOSZJL", *["XXXXXXXXX."] * 12)
    assert [len(clear.rows) for clear in of_type(Cleared, play(Bot(), game, 2))] == [4]


def test_it_sees_no_further_than_the_previews_and_always_chooses_alike():
    games = [Game(MARATHON, seed=seed, board=T_SLOT, queue="SZLJOI") for seed in range(4)]
    for game in games:
        Bot().play(game)
    assert len({(tuple(stack(game)), game.view().hold) for game in games}) == 1


@pytest.mark.parametrize("rules", [MARATHON, CLASSIC, POCKET, CLASSIC.resized(6, 14)])
def test_it_keeps_going_under_every_rule_set(rules):
    game = Game(rules, seed=5)
    play(Bot("steady"), game, 60)
    view = game.view()
    assert (view.phase, view.pieces, view.ticks) == ("falling", 60, 0)
    assert view.lines >= 60 * 4 / rules.well.width - 10


@pytest.mark.parametrize(("goal", "most_pieces"), [(Sprint(20), 65), (Dig(10), 45)])
def test_it_plays_for_the_goal(goal, most_pieces):
    game = Game(MODERN, seed=5, goal=goal)
    play(Bot("steady"), game, most_pieces)
    assert game.view().finished


def test_the_strengths_score_in_their_order_and_the_novice_never_holds():
    scores = []
    for strength in ("novice", "steady", "strong"):
        game = Game(MODERN, seed=2)
        events = play(Bot(strength), game, 70)
        scores.append(game.view().score)
        assert bool(of_type(Held, events)) == (strength != "novice")
    assert scores == sorted(set(scores))


def test_it_copes_with_any_moment_of_a_game():
    bot, game = Bot("steady"), start("IO", "XXX....XXX")
    game.tap(Action.HARD_DROP)
    bot.play(game)  # in a clear
    game.press(Action.HOLD)
    play(bot, game, 10)  # with hold used, and its button still down
    assert game.view().pieces == 12
    cramped = Game(CLASSIC.resized(4, 3), seed=1)
    play(bot, cramped, 200)
    assert (cramped.view().phase, bot.play(cramped)) == ("over", ())


def test_an_unknown_strength_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"strength.*'steady'"):
        Bot("grandmaster")


@pytest.mark.parametrize(
    ("rules", "row", "piece"), [(MODERN, "XXXXXXX...", "J"), (CLASSIC, "XXXXXX....", "I")]
)
def test_it_takes_a_win_at_once(rules, row, piece):
    game = Game(rules, seed=1, goal=Sprint(1), board=[row], queue=piece)
    Bot().play(game)
    assert game.view().finished


def test_what_is_not_a_game_is_refused():
    with pytest.raises(ValueError, match="game"):
        Bot().play(None)
