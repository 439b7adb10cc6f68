"""Tests of the coach's review: that its findings are true, legal and well ranked."""

import json
import random
import re
from itertools import combinations

import pytest

from prism_stack import CLASSIC, MARATHON, MODERN, POCKET, Dig, Game, Placement, Sprint
from prism_stack.bot.search import Move, SearchLimits, run_to_end
from prism_stack.cli import main
from prism_stack.coach.analysis import TurnAnalysis
from prism_stack.coach.review import Review, Turn
from support.simulated_players import (
    BlunderPlanter,
    bot,
    filled_cells,
    lock_outcome,
    random_mover,
    record,
    with_hold,
)


def finished_review(replay):
    review = Review(replay)
    progress = list(review.work())
    assert progress == sorted(progress)
    assert progress[-1] == 1
    assert review.is_done
    return review


def height(game, cells):
    return max((game.rules.well.height - y for _, y in cells), default=0)


def careless_player(seed):
    """Return the novice bot, with about one piece in eight placed at random."""
    rng, random_player, novice = random.Random(seed), random_mover(seed), bot("novice")

    def choose(game):
        return random_player(game) if rng.random() < 0.12 else novice(game)

    return choose


def check_reason(turn, finding):
    """Check what a finding tells the player against the two boards."""
    game, better = turn.before, finding.better
    covered, rows, board = lock_outcome(game, finding.played)
    other_covered, other_rows, other_board = lock_outcome(game, better.cells)
    fault, advice = finding.reason.split(". ")
    assert advice.startswith("Hold") == finding.uses_hold
    assert not advice.startswith("Holding") or advice.startswith(f"Holding for the {better.kind} ")
    numbers = [int(number) for number in re.findall(r"\d+", finding.reason.replace("none", "0"))]
    if fault.startswith("Covers"):
        assert numbers == [len(covered), len(other_covered)]
        assert numbers[0] > numbers[1]
    elif fault == "Blocks the well":
        assert numbers == [len(other_covered)]
        filled, width = filled_cells(game), game.rules.well.width
        ready = [x for x, y in covered if sum(b == y for _, b in filled) == width - 1]
        assert max(map(ready.count, ready)) >= 3
    elif fault.startswith("Misses"):
        assert numbers == [len(other_rows)]
        assert finding.grade == "mistake"
        assert (better.spin == "full" != turn.spin) if "T-spin" in fault else not rows
    elif fault.startswith("Stacks"):
        assert numbers == [height(game, board), height(game, other_board)]
    else:
        assert fault == "Ends the game"
        assert turn.loses
        other = with_hold(game, finding.uses_hold)
        other.play(better)
        assert other.view().phase != "over"


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("rules", "goal", "level"),
    [
        (MARATHON, None, None),
        (MARATHON, None, 20),
        (MODERN, Sprint(10), None),
        (MODERN, Dig(), None),
        (CLASSIC, None, None),
        (CLASSIC.resized(6, 9), None, None),
        (POCKET, None, None),
    ],
)
def test_reasons_are_true_and_better_placements_are_legal(rules, goal, level, seed):
    replay = record(rules, seed, careless_player(seed + 3), 45, goal, level)
    review = finished_review(replay)
    assert review.findings
    assert len(review.turns) == review.stats.pieces == replay.result.pieces
    assert all(abs(a.piece - b.piece) >= 10 for a, b in combinations(review.findings, 2))
    for finding in review.findings:
        turn = review.turns[finding.piece - 1]
        assert turn.before.view().pieces == finding.piece - 1
        assert finding.played == turn.cells != finding.better.cells
        assert finding.better in with_hold(turn.before, finding.uses_hold).placements()
        assert len(finding.reason) <= 64
        check_reason(turn, finding)


def finding_for(game, cells):
    """Return the coach's finding, if any, for locking the active piece in these cells."""
    turn = Turn(1, game, game.view().piece.kind, tuple(cells), 0)
    verdict = run_to_end(TurnAnalysis([turn]).verdict(SearchLimits(4, 5)))
    if verdict:
        check_reason(turn, verdict.finding)
    return verdict and verdict.finding


def test_a_blocked_well_is_a_blunder():
    game = Game(MARATHON, seed=1, board=["XXXXXXXXX."] * 4, queue="OOJLIT")
    finding = finding_for(game, [(8, 14), (9, 14), (8, 15), (9, 15)])
    assert finding.grade == "blunder"
    assert finding.reason.startswith("Blocks the well.")


def test_a_missed_t_spin_is_only_a_mistake():
    board = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
    game = Game(MARATHON, seed=1, board=board, queue="TLJSZO")
    finding = finding_for(game, [(1, 15), (0, 16), (1, 16), (2, 16)])
    assert (finding.grade, finding.better.spin) == ("mistake", "full")


def test_the_roof_of_a_t_slot_is_no_blunder():
    game = Game(MARATHON, seed=1, board=["XXX...XXXX", "XXXX.XXXXX"], queue="ITOLJS")
    assert finding_for(game, [(0, 17), (1, 17), (2, 17), (3, 17)]) is None


def test_a_lock_that_placements_lacks_is_judged():
    game = Game(POCKET, seed=1, board=["XXXXXXXXX.", "..XXXXXXX.", "..XXXXXXX."], queue="OO")
    y = POCKET.well.height - 2
    sealed_in = ((0, y), (1, y), (0, y + 1), (1, y + 1))
    assert Placement("O", sealed_in) not in game.placements()
    assert finding_for(game, sealed_in) is None


def test_a_clear_out_of_reach_at_speed_is_not_asked_for():
    board, flat = ["XXXXXXXXX."] * 14, [(x, 5) for x in range(3, 7)]
    slow, fast = (Game(CLASSIC, seed=1, level=n, board=board, queue="IO") for n in (0, 15))
    assert finding_for(slow, flat).reason.startswith("Misses a clear")
    assert finding_for(fast, flat) is None


def test_the_error_that_built_the_stack_ranks_above_the_piece_that_ended_the_game():
    def gives_up_after_twelve(game):
        view = game.view()
        drop = [Move(False, Placement(view.piece.kind, view.ghost))]
        return drop if view.pieces >= 12 else bot("steady")(game)

    review = finished_review(record(MARATHON, 9, gives_up_after_twelve, 50))

    last, worst = review.turns[-1], review.findings[0]
    assert run_to_end(TurnAnalysis([last]).verdict(SearchLimits(1, 1))).finding.reason.startswith(
        "Ends the game"
    )
    assert 12 < worst.piece < last.number
    assert worst.grade == "blunder"
    assert len(lock_outcome(review.turns[worst.piece - 1].before, worst.played).covered) >= 2


def test_a_game_with_no_lock_has_no_findings():
    review = finished_review(record(MARATHON, 1, bot("novice"), 0))
    assert (review.turns, review.findings, review.accuracy) == ([], [], 100)


def test_the_command_names_a_planted_blunder(tmp_path, capsys):
    planter, path = BlunderPlanter(bot("steady"), 12, 1), tmp_path / "game.prism"
    record(MARATHON, 1, planter, 20).save(path)
    assert main(["review", str(path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert 0 <= report["accuracy"] <= 100
    worst = report["mistakes"][0]
    assert set(worst) == {"piece", "grade", "played", "better", "reason"}
    assert (worst["piece"], worst["grade"]) == (12, "blunder")
    assert main(["review", str(path)]) == 0
    assert f"piece 12, blunder: {worst['reason']}" in capsys.readouterr().out


def test_the_command_refuses_a_missing_file(tmp_path, capsys):
    assert main(["review", str(tmp_path / "gone.prism")]) == 1
    assert "gone.prism" in capsys.readouterr().err
