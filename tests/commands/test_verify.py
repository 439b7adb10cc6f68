"""The `verify` subcommand prints a replay's result, and fails for an edited file."""

import json

from prism_stack import MARATHON, Action
from prism_stack.cli import main
from prism_stack.commands.verify import run
from prism_stack.replay.recorded_game import StartConfig
from prism_stack.replay.recorder import Recorder


def one_drop(path, is_cut=False):
    start = StartConfig("marathon", MARATHON, 7, 3, None, None)
    game, recorder = start.game(), Recorder(start, "ab", "2026-01-02T03:04:05Z")
    recorder.press(0, Action.HARD_DROP)
    game.press(Action.HARD_DROP)
    game.tick(5)
    view = game.view()
    if is_cut:
        recorder.stop(view)
        game.tick(5)
    recorder.replay(game.view()).save(path)
    return view


def test_json_gives_the_facts_of_the_game(tmp_path, capsys):
    view = one_drop(tmp_path / "a.prism")
    assert run(tmp_path / "a.prism", as_json=True) == 0
    assert json.loads(capsys.readouterr().out) == {
        "mode": "marathon",
        "rules": "marathon/1",
        "seed": 7,
        "score": view.score,
        "lines": 0,
        "level": 3,
        "pieces": 1,
        "ticks": 5,
        "rows": list(view.rows),
    }


def test_text_shows_the_board_and_says_when_the_log_stops_early(tmp_path, capsys):
    view = one_drop(tmp_path / "a.prism", is_cut=True)
    assert run(tmp_path / "a.prism", as_json=False) == 0
    out, err = capsys.readouterr()
    assert out.splitlines()[-22:] == ["ticks: 5", "rows:", *view.rows]
    assert "cannot be checked" in err


def test_an_edited_file_gives_status_1(tmp_path, capsys):
    path = tmp_path / "a.prism"
    one_drop(path)
    path.write_text(path.read_text().replace('"pieces": 1', '"pieces": 2'))
    assert main(["verify", str(path), "--json"]) == 1
    out, err = capsys.readouterr()
    assert not out and "a.prism: it has been edited" in err
