"""Tests of the moves that the ladder's bots choose, and of their search."""

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, VERSUS, Bot, Game, Sprint
from prism_stack.bot.bot import play_move
from prism_stack.bot.decision import Decision
from prism_stack.bot.ladder import LADDER
from prism_stack.bot.presses import PressFinder, SoftDrop
from prism_stack.bot.search import run_to_end
from prism_stack.bot.versus_search import VersusSearch
from prism_stack.bot.weights import VersusWeights
from prism_stack.engine.actions import Action
from prism_stack.engine.events import Cleared, Held, Locked
from support.boards import of_type, stack, start
from support.simulated_players import is_straight_drop

T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
WELL = "XXXXXXXXX."


def play(key, game, pieces):
    bot = Bot(key)
    return [event for _ in range(pieces) for event in bot.play(game)]


def search_by(game, **weights):
    """Return a search that values nothing but what is named."""
    return VersusSearch(game.search_state(), VersusWeights(**weights), may_hold=False)


def best_attack(game, pieces):
    search = search_by(game, attack=1)
    beam = search.first_moves()
    for kind in search.queue[: pieces - 1]:
        beam = run_to_end(search.next_beam(beam, kind, width=50))
    return beam[0].value


@pytest.mark.parametrize(
    ("queue", "board", "attack"),
    [
        ("I", [WELL] * 5, 4),
        ("T", T_SLOT, 4),
        ("I", [WELL] * 4, 4 + 10),  # a perfect clear
        ("II", [WELL] * 9, 4 + 4 + 1),  # back-to-back
        ("OOO", ["XXXXXXXX.."] * 7, 1 + 1 + 1 + 1),  # three doubles, and a combo for the third
    ],
)
def test_the_search_counts_attack_as_the_rules_do(queue, board, attack):
    assert best_attack(start(queue, *board, rules=VERSUS), len(queue)) == attack


def test_the_search_cancels_incoming_rows_or_lets_eight_of_the_ready_ones_rise():
    game = start("I", *[WELL] * 5, rules=VERSUS)
    game.receive(10)
    game.tick(60)
    game.receive(1)
    outcomes = {(node.incoming, node.risen) for node in search_by(game).first_moves()}
    assert outcomes == {(11 - 4, 0), (11 - 8, 8)}


@pytest.mark.parametrize("key", ["quartz", "diamond"])
def test_it_clears_a_row_when_any_other_lock_would_let_garbage_top_it_out(key):
    board = ["XXXXXX....", *["XXXX.XXXXX", "XXXXX.XXXX"] * 6]
    game = start("OISZJL", *board, rules=VERSUS)
    game.receive(8)
    game.tick(60)
    play(key, game, 1)
    assert (game.is_over, game.view().lines) == (False, 1)


def test_diamond_finds_a_perfect_clear():
    game = start("JOLSZT", "XXXXXX....", "XXXXXX....", "XXXXXX....", rules=VERSUS)
    assert any(clear.perfect for clear in of_type(Cleared, play("diamond", game, 3)))


def test_talc_takes_singles_and_apatite_quads_and_quartz_t_spins():
    events = {key: play(key, Game(VERSUS, seed=2), 70) for key in ("talc", "apatite", "quartz")}
    clears = {
        key: [(clear.spin, len(clear.rows)) for clear in of_type(Cleared, events[key])]
        for key in events
    }
    assert clears["talc"].count(("none", 1)) > len(clears["talc"]) / 2
    assert clears["apatite"].count(("none", 4)) >= 3
    assert clears["quartz"].count(("full", 2)) >= 4
    assert [bool(of_type(Held, each)) for each in events.values()] == [False, True, True]


def first_move(game, style, seed):
    decision = Decision(game, style, seed)
    run_to_end(decision.work())
    return decision.moves()[0]


def test_a_casual_bot_only_drops_pieces_straight_down():
    game = start("O", "XXXXXX....", ".........X", ".........X", rules=VERSUS)
    for seed in range(15):
        move = first_move(game, LADDER["gypsum"].style, seed)
        assert is_straight_drop(game, move.placement)
        play_move(game, move)


def test_a_misdrop_lands_one_column_from_the_move_that_was_meant():
    game = start("O", "XXXX..XXXX", "XXXX..XXXX", rules=VERSUS)
    careful = LADDER["talc"].style._replace(misjudgement=0, misdrops=0)
    columns = [
        {first_move(game, style, seed).placement.cells[0][0] for seed in range(12)}
        for style in (careful, careful._replace(misdrops=1000))
    ]
    assert columns == [{4}, {3, 5}]


@pytest.mark.parametrize("key", LADDER)
def test_a_position_always_gives_the_same_choice_whatever_is_hidden(key):
    games = [Game(VERSUS, seed=seed, board=T_SLOT, queue="SZLJOI") for seed in range(3)]
    for game in games:
        game.receive(3)
        Bot(key).play(game)
    assert len({(tuple(stack(game)), game.view().hold) for game in games}) == 1


@pytest.mark.parametrize("key", ["talc", "fluorite", "topaz"])
@pytest.mark.parametrize("rules", [MARATHON, CLASSIC, POCKET, CLASSIC.resized(6, 14)])
def test_they_play_under_every_rule_set(rules, key):
    game = Game(rules, seed=5)
    play(key, game, 25)
    assert (game.view().pieces, game.view().lines >= 3) == (25, True)
    cramped = Game(CLASSIC.resized(4, 3), seed=1)
    play(key, cramped, 200)
    assert cramped.is_over


@pytest.mark.parametrize("rules", [MODERN, VERSUS])
def test_they_play_for_a_goal(rules):
    game = Game(rules, seed=5, goal=Sprint(10))
    play("quartz", game, 35)
    assert game.view().finished


def press_all(game, presses):
    """Tap each button, and soft drop row by row. Return the events of the last."""
    for press in presses[:-1]:
        if isinstance(press, SoftDrop):
            while not press.is_done(game.search_state()):
                game.tap(Action.SOFT_DROP)
        else:
            game.tap(press)
    return game.tap(presses[-1])


@pytest.mark.parametrize("kind", "IOTSZJL")
def test_the_presses_that_are_found_make_each_placement_in_the_real_game(kind):
    board = ["XX........", "X.....XX..", "X.XX...X..", "X..XX.XXX."]
    game = Game(VERSUS, seed=1, board=board, queue=kind)
    state = game.search_state()
    finder = PressFinder(state, state.pose)
    for placement in game.placements():
        presses = run_to_end(finder.presses_to(placement))
        events = press_all(game.copy(), presses)
        spins = [clear.spin for clear in of_type(Cleared, events)] or ["none"]
        assert presses[-1] == Action.HARD_DROP
        assert (of_type(Locked, events)[0].cells, spins) == (placement.cells, [placement.spin])


def test_every_description_fits_its_line():
    assert max(len(rung.description) for rung in LADDER.values()) <= 40
