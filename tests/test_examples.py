"""The programs in examples/ run, and do what they say."""

import re
import sys
from pathlib import Path
from runpy import run_path

import pytest

from prism_stack import MODERN, Game, arena, from_fumen, to_fumen

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(monkeypatch, capsys):
    """A function that runs an example as a script, and returns what it printed."""

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def lines_in(output):
    return int(re.search(r"Cleared (\d+) lines", output)[1])


def test_the_first_bot_finishes_a_sprint(run):
    assert lines_in(run("first_bot.py")) >= 40


def test_the_first_bot_beats_a_player_that_does_not_look():
    choose = run_path(str(EXAMPLES / "first_bot.py"))["choose"]
    assert arena(choose, lambda game: game.placements()[0], rounds=2, seed=1).wins == (2, 0)


def test_the_agent_clears_lines_only_after_it_has_learnt(run):
    options = "--population", "20", "--pieces", "50", "--lines", "50"
    assert lines_in(run("learning_agent.py", *options, "--generations", "0")) < 5
    assert lines_in(run("learning_agent.py", *options, "--generations", "4")) >= 50


def test_the_solver_prints_links_to_its_opening(run):
    lines = run("solver.py").splitlines()
    assert lines
    for line in lines:
        assert from_fumen(line).view().rows[-1] == "JJJ....ZZT"


def test_the_solver_takes_a_fumen(run):
    board = ["XXXXXX...."] * 2
    output = run("solver.py", to_fumen(Game(MODERN, board=board, queue="OOSSSS")))
    assert [line.split()[0] for line in output.splitlines()] == ["OO", "OO"]
    output = run("solver.py", to_fumen(Game(MODERN, board=board, queue="SSSSSS")))
    assert "no perfect clear" in output
    with pytest.raises(SystemExit, match="no fumen"):
        run("solver.py", "hello")
