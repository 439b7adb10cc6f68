"""Tests of the coach's review: that it spares sound play, finds harm, and tells the truth."""

import json
import random
import re

import pytest

from prism_stack import (
    CLASSIC,
    MARATHON,
    MODERN,
    POCKET,
    VERSUS,
    Bot,
    Dig,
    Game,
    Replay,
    Sprint,
    record,
    review,
)
from prism_stack.bot.search import run_to_end
from prism_stack.cli import main
from prism_stack.coach.better_move import better_move
from prism_stack.coach.review import Review
from prism_stack.players.arena import play_round
from prism_stack.replay.recorded_game import StartConfig
from support import simulated_players
from support.planted_holes import HolePlanter, pieces_covered
from support.sample_players import careless_at, lowest
from support.simulated_players import bot, filled_cells, lock_outcome, random_mover
from support.sound_openers import DT_CANNON, PERFECT_CLEAR, TKI, find_opener
from support.sound_players import ComboPlayer, FlatStacker, QuadStacker


def finished_review(replay):
    coach = Review(replay)
    progress = []
    for share_done in coach.work():
        assert coach.is_done or not (coach.findings or coach.highlights)
        progress.append(share_done)
    assert progress == sorted(progress)
    assert (progress[-1], coach.is_done) == (1, True)
    return coach


@pytest.mark.parametrize(
    ("player", "mode"),
    [(QuadStacker(4), "marathon"), (FlatStacker(), "sprint"), (ComboPlayer(3), "ultra")],
)
def test_a_sound_style_has_no_finding(player, mode):
    report = review(record(player, mode, seed=1, pieces=40))
    assert (report.accuracy, report.mistakes) == (100, ())
    assert report.highlights


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(
    ("opener", "seed", "words"),
    [(TKI, 2, "TKI"), (DT_CANNON, 3, "DT cannon"), (PERFECT_CLEAR, 0, "perfect-clear opener")],
)
def test_an_opener_has_no_finding_and_is_named(opener, seed, words, mirrored):
    player = find_opener(opener, seed, mirrored=mirrored)
    report = review(record(player, "ultra", seed=seed, pieces=len(player.plan)))
    assert report.mistakes == ()
    assert words in report.highlights[0].reason


@pytest.mark.parametrize("seed", range(6))
def test_a_planted_hole_is_the_top_moment_if_it_stays_covered(seed):
    planter = HolePlanter(QuadStacker(), [9], seed)
    replay = record(planter, seed=seed, pieces=26)
    [planted], named = planter.planted, [each.piece for each in review(replay).mistakes]
    if pieces_covered(replay, planted) >= 5:
        assert named[0] == planted
    else:
        assert planted not in named


def test_accuracy_follows_from_the_findings():
    report = review(record(careless_at(9, 10, 21, 22), seed=1, pieces=40))
    lost = sum({"mistake": 4, "blunder": 10}[each.grade] for each in report.mistakes)
    assert lost > 0
    assert report.accuracy == round(100 * 40 / (40 + lost))


# Every sentence, against boards that are worked out with plain sets.


def careless_player(seed):
    """Return the novice bot, with about one piece in eight placed at random."""
    rng, random_player, novice = random.Random(seed), random_mover(seed), bot("novice")
    return lambda game: random_player(game) if rng.random() < 0.12 else novice(game)


def height(game, cells):
    return max((game.rules.well.height - y for _, y in cells), default=0)


def columns_in(sentence):
    first, last = re.search(r"columns? (\d+)(?: (?:and|to) (\d+))?", sentence).groups()
    return int(first) - 1, int(last or first) - 1


def span(cells):
    return min(x for x, _ in cells), max(x for x, _ in cells)


def follow(turns, number, cells):
    """Return for how many pieces these cells stayed covered, and whether they ever opened."""
    for turn in turns[number - 1 :]:
        _, cleared, settled = lock_outcome(turn.before, turn.lock.cells)
        filled = filled_cells(turn.after)
        risen = max(len(filled) - len(settled), 0) // (turn.before.rules.well.width - 1)
        moved = {
            (x, y + sum(row > y for row in cleared) - risen)
            for x, y in cells - set(turn.lock.cells)
        }
        cells = {(x, y) for x, y in moved if any(a == x and b < y for a, b in filled)}
        if not cells:
            return turn.number - number, True
    return len(turns) - number, False


def check_cause(turn, cause):
    game, width = turn.before, turn.before.rules.well.width
    covered, cleared, board = lock_outcome(game, turn.lock.cells)
    filled = filled_cells(game)
    last_gaps = [(x, y) for x, y in covered if sum(b == y for _, b in filled) == width - 1]
    number = int((re.findall(r"\d+", cause) or [0])[0])
    assert cause.startswith(f"The {turn.lock.kind} ")
    if "grey row" in cause:
        assert any("X" in game.view().rows[y] and x == number - 1 for x, y in last_gaps)
    elif "blocked your well" in cause:
        columns = [x for x, _ in last_gaps]
        assert max(map(columns.count, columns)) == number >= 3
    elif "column" in cause:
        assert columns_in(cause) == span(covered)
        assert len(covered) == (1 if "a hole" in cause else number)
        if "flat ground" in cause:
            [(x, y)], floor = covered, game.rules.well.height - 1
            ground = {(a, y + 1) for a, b in (*turn.lock.cells, (x, y)) if b == y}
            assert len(ground) == 3 and (y == floor or ((x, y + 1) in filled and ground & filled))
    elif "rows high" in cause:
        assert number == height(game, board)
    elif "was ready" in cause:
        assert number == len(cleared) < 4 and game.view().back_to_back
    elif "T-slot" in cause:
        assert turn.lock.spin == "none"
    else:
        assert "no room" in cause and turn.loses


def check_cost(turns, turn, cost):
    numbers = [int(each) for each in re.findall(r"\d+", cost)]
    pieces, has_opened = follow(turns, turn.number, lock_outcome(turn.before, turn.lock.cells)[0])
    if "topped out" in cost:
        assert turns[-1].loses and numbers == [len(turns) - turn.number]
    if "came back down" in cost:
        half = turn.before.rules.well.height / 2
        assert all(
            height(each.after, filled_cells(each.after)) > half for each in turns[-numbers[0] :]
        )
    elif numbers:
        assert (numbers[0], " took " in cost) == (pieces, has_opened)
        assert pieces >= 5
        if "second" in cost:
            ticks = turns[turn.number + pieces - 1].after.view().ticks - turn.after.view().ticks
            assert abs(numbers[1] - ticks / 120) <= 0.5


def check_advice(turn, better, advice):
    game = turn.before
    covered, cleared, board = lock_outcome(game, better.cells)
    assert better in game.placements(hold=True)
    assert advice.startswith(f"The {better.kind}")
    active = game.view().piece.kind
    assert (f"(hold the {active} first)" in advice) == (better.kind != active)
    assert ("spun" in advice) == (better.spin != "none")
    assert columns_in(advice) == span(better.cells)
    assert (f"clears {len(cleared)} row" in advice) == bool(cleared)
    if "covers" in advice:
        assert (f"only {len(covered)} cell" if covered else "covers nothing") in advice
        assert len(covered) < len(lock_outcome(game, turn.lock.cells).covered)
    if "chain" in advice:
        assert len(cleared) in (0, 4) or better.spin != "none"
    if "high" in advice:
        assert f"leaves it {height(game, board)} row" in advice
    after = game.copy()
    after.play(better)
    assert after.view().phase != "over" or after.view().finished


def check_praise(turns, highlight):
    turn = turns[highlight.piece - 1]
    _, cleared, board = lock_outcome(turn.before, turn.lock.cells)
    numbers = [int(each) for each in re.findall(r"\d+", highlight.reason)]
    run = turns[turn.number - numbers[0] : turn.number] if numbers else []
    outcomes = [lock_outcome(each.before, each.lock.cells) for each in run]
    match highlight.name.split()[0]:
        case "Quad":
            assert len(cleared) == 4
        case "T-spin":
            assert turn.lock.spin == "full"
            assert highlight.name.endswith(("single", "double", "triple")[len(cleared) - 1])
        case "Combo":
            assert all(each.full_rows for each in outcomes)
        case "Clean":
            assert len(run) == numbers[0] and not any(each.covered for each in outcomes)
        case "Recovery":
            assert height(turn.after, filled_cells(turn.after)) == numbers[1]
        case "Back-to-back":
            assert turn.after.view().back_to_back == numbers[0]
        case _:
            assert not board


def check_every_sentence(coach):
    costs = [finding.cost for finding in coach.findings]
    assert costs == sorted(costs, reverse=True)
    for finding in coach.findings:
        turn = coach.turns[finding.piece - 1]
        cause, cost = finding.reason.split(". ")
        check_cause(turn, cause)
        check_cost(coach.turns, turn, cost)
        check_advice(turn, finding.better, finding.advice)
        assert finding.better == run_to_end(better_move(turn.before))
    for highlight in coach.highlights:
        check_praise(coach.turns, highlight)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("rules", "goal", "level"),
    [
        (MARATHON, None, None),
        (MARATHON, None, 20),
        (MODERN, Sprint(20), None),
        (MODERN, Dig(), None),
        (CLASSIC, None, None),
        (CLASSIC.resized(6, 9), None, None),
        (POCKET, None, None),
    ],
)
def test_every_sentence_is_true_of_the_boards(rules, goal, level, seed):
    replay = simulated_players.record(rules, seed, careless_player(seed + 3), 45, goal, level)
    coach = finished_review(replay)
    assert coach.findings
    assert len(coach.turns) == coach.stats.pieces == replay.result.pieces
    check_every_sentence(coach)


def test_every_sentence_is_true_of_a_match_with_its_garbage():
    match = play_round((Bot("gypsum"), Bot("quartz")), 1, 0).match
    for seat in (0, 1):
        coach = finished_review(Replay.of_match(match, "ab", "").side(0, seat))
        check_every_sentence(coach)
        assert coach.findings if seat == 0 else coach.highlights


# Single positions, which are played on by a list of moves.


def reviewed(game, *moves, monkeypatch):
    """Review a game from a set position. A move is a set of cells, or None for `lowest`."""
    monkeypatch.setattr(StartConfig, "game", lambda self: game.copy())
    waiting = list(moves)

    def player(position):
        if cells := waiting.pop(0):
            same = [each for each in position.placements(hold=True) if set(each.cells) == cells]
            return max(same, key=lambda each: each.spin == "full")
        return lowest(position)

    coach = finished_review(record(player, pieces=len(moves)))
    check_every_sentence(coach)
    return coach


def o_at(x, y):
    """Return the cells of an O with this top left cell."""
    return {(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)}


def upright_i(x, top):
    return {(x, top + row) for row in range(4)}


def test_a_blocked_well_is_named_only_once_it_has_done_harm(monkeypatch):
    game = Game(MARATHON, seed=1, board=["JJJJJJJJJ."] * 4, queue="O" * 12)
    moves = [o_at(8, 14), *(o_at(x, y) for y in (14, 12) for x in (0, 2, 4))]
    assert reviewed(game, *moves[:5], monkeypatch=monkeypatch).findings == []
    [finding] = reviewed(game, *moves[:6], monkeypatch=monkeypatch).findings
    assert finding.reason == (
        "The O blocked your well, with 4 rows ready to clear. "
        "It stayed covered for the last 5 pieces."
    )


@pytest.mark.parametrize(
    ("cells", "pieces", "grade"),
    [(1, 11, "mistake"), (1, 12, "blunder"), (4, 7, "mistake"), (4, 8, "blunder")],
)
def test_a_blunder_costs_12_pieces_and_each_further_cell_adds_a_fifth(
    cells, pieces, grade, monkeypatch
):
    game = Game(MARATHON, seed=1, board=["JJJJJJJJJ."] * cells, queue="O" * 20)
    top = 18 - cells
    later = [o_at(x, y) for y in range(top, 0, -2) for x in (0, 2, 4)]
    [finding] = reviewed(game, o_at(8, top), *later[:pieces], monkeypatch=monkeypatch).findings
    assert finding.grade == grade


T_SLOT = ["JJJJ......", "JJJ...JJJJ", "JJJJ.JJJJJ"]
IN_THE_SLOT, ON_THE_ROOF = (
    {(3, 18), (4, 18), (5, 18), (4, 19)},
    {(1, 15), (0, 16), (1, 16), (2, 16)},
)


def test_a_t_saved_for_later_is_no_fault_but_a_slot_that_is_never_used_is(monkeypatch):
    game = Game(MARATHON, seed=1, board=T_SLOT, queue="TOTOOOO")
    used = reviewed(game, ON_THE_ROOF, o_at(8, 16), IN_THE_SLOT, monkeypatch=monkeypatch)
    assert used.findings == []
    [finding] = reviewed(game, ON_THE_ROOF, o_at(4, 17), monkeypatch=monkeypatch).findings
    assert (finding.piece, finding.grade, finding.better.spin) == (1, "mistake", "full")


def test_a_roof_is_no_harm_however_long_its_t_spin_takes(monkeypatch):
    game = Game(MARATHON, seed=1, board=T_SLOT[1:], queue="I" + "O" * 16 + "T")
    roof = {(x, 17) for x in range(4)}
    waiting = [o_at(x, y) for y in range(16, 4, -2) for x in (6, 8)]
    waiting += [o_at(0, y) for y in (15, 13, 11, 9)]
    assert reviewed(game, roof, *waiting, IN_THE_SLOT, monkeypatch=monkeypatch).findings == []


def test_a_chain_broken_while_a_quad_was_ready_is_a_mistake(monkeypatch):
    moves = upright_i(9, 16), o_at(0, 14), {(8, 15), (9, 15), (9, 16), (9, 17)}
    game = Game(MARATHON, seed=1, board=["JJJJJJJJJ."] * 8, queue="IOLIOOOO")
    [finding] = reviewed(game, *moves, monkeypatch=monkeypatch).findings
    assert finding.reason == (
        "The L cleared 2 rows while a quad was ready. That ended your back-to-back chain."
    )
    no_quad = Game(MARATHON, seed=1, board=["JJJJJJJJJ."] * 8, queue="IOLSOOOO")
    assert reviewed(no_quad, *moves, monkeypatch=monkeypatch).findings == []


def test_a_small_clear_that_lowers_a_high_stack_may_break_the_chain(monkeypatch):
    moves = upright_i(9, 16), o_at(0, 8), {(8, 9), (9, 9), (9, 10), (9, 11)}
    game = Game(MARATHON, seed=1, board=["JJJJJJJJJ."] * 14, queue="IOLIOOOO")
    assert reviewed(game, *moves, monkeypatch=monkeypatch).findings == []


def test_a_loss_without_holes_is_traced_to_the_start_of_its_slide(monkeypatch):
    game = Game(MARATHON, seed=1, queue="O" * 20)
    tower = [o_at(4, y) for y in range(18, -1, -2)]
    findings = reviewed(game, *tower, monkeypatch=monkeypatch).findings
    assert findings[0].reason == (
        "The O left the stack 12 rows high. "
        "It never came back down, and you topped out 4 pieces later."
    )
    assert findings[1].reason.endswith("That ended the game.")


def test_a_move_that_is_out_of_reach_at_speed_is_not_asked_for():
    board = ["XXXXXXXXX."] * 14
    slow, fast = (Game(CLASSIC, seed=1, level=n, board=board, queue="IO") for n in (0, 15))
    assert {x for x, _ in run_to_end(better_move(slow)).cells} == {9}
    at_speed = run_to_end(better_move(fast))
    assert at_speed is None or {x for x, _ in at_speed.cells} != {9}


def test_the_better_move_knows_no_piece_beyond_the_previews():
    games = [Game(VERSUS, seed=seed, board=T_SLOT, queue="SZLJOI") for seed in range(4)]
    assert len({run_to_end(better_move(game)) for game in games}) == 1


def test_a_game_with_no_lock_has_no_findings():
    report = review(record(lowest, pieces=0))
    assert (report.accuracy, report.mistakes, report.highlights) == (100, (), ())


def test_the_command_prints_the_findings(tmp_path, capsys):
    record(careless_at(9, 10), seed=1, pieces=40).save(path := tmp_path / "game.prism")
    assert main(["review", str(path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    worst = report["mistakes"][0]
    assert set(report) == {"accuracy", "mistakes", "highlights"}
    assert set(worst) == {"piece", "grade", "played", "better", "reason"}
    assert main(["review", str(path)]) == 0
    assert f"piece {worst['piece']}, {worst['grade']}: {worst['reason']}" in capsys.readouterr().out


def test_the_command_refuses_a_missing_file(tmp_path, capsys):
    assert main(["review", str(tmp_path / "gone.prism")]) == 1
    assert "gone.prism" in capsys.readouterr().err
