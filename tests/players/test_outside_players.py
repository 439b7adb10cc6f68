"""Tests of players in child processes, and of the `arena` command that runs them."""

import json
import os
import signal
import subprocess
import sys

import pytest

from prism_stack import MARATHON, Game, Replay, arena, cli
from prism_stack.players import python_player
from prism_stack.players.player import Forfeit
from prism_stack.players.python_player import PythonPlayer
from support import sample_players
from support.sample_players import FILE, highest, lowest


def line_of(text):
    lines = FILE.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def run_arena(capfd, *arguments):
    status = cli.main(["arena", *map(str, arguments)])
    return status, *capfd.readouterr()


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_agrees_with_the_library_and_saves_each_round(jobs, capfd, tmp_path):
    flags = "--rounds", 2, "--seed", 7, "--jobs", jobs, "--json", "--save", tmp_path / "new"
    status, output, errors = run_arena(capfd, f"{FILE}:lowest", f"{FILE}:prints", *flags)
    printed, expected = json.loads(output), arena(lowest, highest, rounds=2, seed=7)
    assert (status, printed["rounds"], printed["draws"], printed["wins"]) == (0, 2, 0, [2, 0])
    assert printed["attack_per_piece"] == list(expected.attack_per_piece)
    assert "thinking aloud" in errors
    assert "[2/2] 2-0" in errors
    assert [Replay.load(each).match.wins for each in (tmp_path / "new").iterdir()] == [(1, 0)] * 2


@pytest.mark.parametrize(
    ("function", "cause", "line"),
    [
        ("raises_on_the_third_piece", "raised ZeroDivisionError: no ?[31mluck", "raise Zero"),
        ("returns_cells", "illegal move", "def returns_cells"),
        ("never_answers", "took 0.2 seconds", None),
    ],
)
def test_a_fault_forfeits_the_round_and_points_at_the_code(
    function, cause, line, capfd, tmp_path, monkeypatch
):
    assert python_player.MOVE_SECONDS == 10
    if not line:
        monkeypatch.setattr(python_player, "MOVE_SECONDS", 0.2)
    flags = "--rounds", 1, "--save", tmp_path
    status, output, errors = run_arena(capfd, f"{FILE}:{function}", "TALC", *flags)
    assert status == 0
    assert f"round 1 is forfeited: {function}" in errors
    assert cause in errors
    assert f"{FILE}, line {line_of(line) if line else ''}" in errors
    assert "Traceback" not in errors
    assert "won 0% of the decided rounds" in output
    [[forfeiter, talc]] = Replay.load(next(tmp_path.iterdir())).match.rounds
    assert (forfeiter.exit.reason, talc.exit) == ("forfeited", None)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def other(game): pass", "choose is not a function in {}. Its functions: other"),
        ("\ndef choose(game)", "raised SyntaxError"),
        ("\nimport no_such_module", "No module named 'no_such_module', at {}, line 2"),
        ("raise SystemExit(3)", "raised SystemExit: 3"),
        ("import os; os._exit(4)", "ended with status 4"),
    ],
)
def test_a_file_that_cannot_be_loaded_is_an_error(source, cause, tmp_path, capfd):
    (path := tmp_path / "bot.py").write_text(source)
    status, output, errors = run_arena(capfd, "talc", f"{path}:choose")
    assert (status, output) == (1, "")
    assert cause.format(path) in errors


def test_a_file_loads_as_people_save_it_and_beside_its_neighbours(tmp_path):
    (tmp_path / "neighbour.py").write_text(FILE.read_text())
    source = (
        "\ufefffrom neighbour import lowest as choose\r\n"
        "if __name__ == '__main__':\r\n    raise SystemExit\r\n"
    )
    (path := tmp_path / "my bot.py").write_bytes(source.encode())
    game = Game(MARATHON, seed=1)
    with PythonPlayer("choose", str(path)).open() as choose:
        assert choose(game) == sample_players.lowest(game)


def test_a_player_that_cannot_be_interrupted_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(python_player, "MOVE_SECONDS", 0.1)
    (path := tmp_path / "bot.py").write_text("def choose(game): sum(range(10**15))")
    with PythonPlayer("choose", str(path)).open() as choose, pytest.raises(Forfeit, match="within"):
        choose(Game(MARATHON))


@pytest.mark.parametrize(
    ("bot", "remedy"),
    [
        ("granite", "one of talc"),
        ("bot.py", "bot.py:choose"),
        ("missing.py:choose", "no file missing.py"),
        ("tbp:", "give a command"),
        ("tbp:'open", "quote"),
        ("x" * 5000, "at most 4,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_name_is_refused_with_a_remedy(bot, remedy, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["arena", "talc", bot])
    assert remedy in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_the_arena_and_a_player_that_is_stuck(jobs, tmp_path):
    (path := tmp_path / "bot.py").write_text(
        "def choose(game):\n    print('stuck')\n    sum(range(10**15))"
    )
    command = [sys.executable, "-m", "prism_stack", "arena", f"{path}:choose", "talc"]
    with subprocess.Popen(
        [*command, "--jobs", jobs], stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        assert "stuck" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=8)  # a survivor would keep the pipe open
    assert (process.returncode, errors.replace("stuck", "").strip()) == (130, "")
