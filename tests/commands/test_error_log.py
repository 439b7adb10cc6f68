"""An error that nothing foresaw keeps the game, and says where its log is."""

import pytest

from prism_stack import Game, Replay
from prism_stack.app.inputs.events import Key
from prism_stack.app.screens.play import PlayScreen
from prism_stack.cli import main


@pytest.fixture
def crash(monkeypatch):
    """Drop a piece a second for six seconds, and then break a method and play on."""

    def run(folder, owner, method):
        def play(app, on_open):
            for tenth in range(100):
                drop = [Key("space", True), Key("space", False)] * (tenth % 10 == 5)
                app.frame(tenth * 100_000, drop)
                if tenth == 60:
                    broken.setattr(owner, method, lambda *_: 1 / 0)

        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        monkeypatch.setattr("prism_stack.frontends.window.loop.run", play)
        with monkeypatch.context() as broken:
            return main(["--mode", "marathon", "--seed", "1", "--data-dir", str(folder)])

    return run


def pieces_saved(folder):
    saved = folder / "saves" / "marathon.prism"
    assert main(["verify", str(saved)]) == 0
    return Replay.load(saved).game_at(10**6).view().pieces


def test_the_game_is_kept_to_its_last_piece_and_the_log_is_named(crash, tmp_path, capsys):
    assert crash(tmp_path, PlayScreen, "field") == 1
    message = capsys.readouterr().err
    assert str(tmp_path / "error.log") in message
    assert "Traceback" not in message
    log = (tmp_path / "error.log").read_text()
    assert log.startswith("Prism Stack ")
    assert "Traceback" in log and "ZeroDivisionError" in log
    assert pieces_saved(tmp_path) == 6


def test_an_error_within_a_move_leaves_the_last_whole_save(crash, tmp_path):
    assert crash(tmp_path, Game, "press") == 1
    assert pieces_saved(tmp_path) == 4  # a game is saved every four seconds


def test_with_nowhere_to_write_the_log_its_details_are_printed(crash, tmp_path, capsys):
    (tmp_path / "error.log").mkdir()
    assert crash(tmp_path, PlayScreen, "field") == 1
    message = capsys.readouterr().err
    assert "ZeroDivisionError: division by zero" in message
    assert "error.log cannot be written" in message


def test_a_fault_in_the_last_save_is_logged_and_warned_of(crash, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(
        "prism_stack.storage.replay_files.ReplayFiles.add_to_history", lambda *_: {}["lost"]
    )
    assert crash(tmp_path, PlayScreen, "field") == 1
    assert "Cannot save" in capsys.readouterr().err
    log = (tmp_path / "error.log").read_text()
    assert "KeyError" in log and "ZeroDivisionError" in log
