"""Flags, messages and exit statuses."""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from prism_stack import MARATHON, Game
from prism_stack.cli import main
from support.desktop import COMMAND, environment


def exit_status(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    return stopped.value.code


@pytest.fixture
def first_display(monkeypatch, tmp_path):
    """Run the command with a front end that takes one frame and leaves."""

    def run(*arguments):
        frames = []
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        front_end = "prism_stack.frontends.window.loop.run"
        monkeypatch.setattr(front_end, lambda app, **_: frames.append(app.frame(0)))
        assert main(["--data-dir", str(tmp_path), *arguments]) == 0
        return frames[0].display

    return run


def test_help_lists_the_flags_and_the_keys(capsys):
    assert exit_status("--help") == 0
    text = capsys.readouterr().out
    for word in ("--seed", "--data-dir", "--level", "--mode", "--version", "Space", "Shift", "F11"):
        assert word in text
    assert "--terminal" in text and "--ascii" in text
    assert text.isascii()


def test_version_is_that_of_the_package(capsys):
    assert exit_status("--version") == 0
    assert capsys.readouterr().out == f"prism-stack {version('prism-stack')}\n"


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        *((("--seed", seed), f"0 to {2**64 - 1}") for seed in ("-1", str(2**64), "ten", "1.5", "")),
        *((("--level", level), "1 to 20") for level in ("0", "21")),
        (("--level", "high"), "--level"),
        (("--mode", "classic", "--level", "16"), "0 to 15"),
        (("--size", "10x20", "--level", "18"), "0 to 15"),
        (("--mode", "pocket", "--level", "21"), "0 to 20"),
        *((("--size", size), "4x3 to 40x60") for size in ("3x20", "10x61", "10", "1x2x3", "axb")),
        (("--mode", "pocket", "--size", "10x20"), "--mode classic"),
        (("verify",), "FILE"),
        (("stats", "--json", "--csv"), "not allowed"),
        (("--mode", "dig", "stats"), "do not go with stats"),
        (("--mode", "chess"), "marathon"),
        (("--data-dir", ""), "name a folder"),
        (("--see=1",), "--see"),
    ],
)
def test_a_wrong_call_gives_status_2_and_says_what_would_do(capsys, arguments, remedy):
    assert exit_status(*arguments) == 2
    output, errors = capsys.readouterr()
    assert output == ""
    assert remedy in errors.splitlines()[-1]


def test_with_no_flags_it_opens_at_the_title(first_display):
    assert first_display().page.title == "Prism Stack"


@pytest.mark.parametrize(
    ("mode", "seed", "level"), [("marathon", 0, 1), ("Marathon", 2**64 - 1, 20)]
)
def test_mode_seed_and_level_set_up_the_game(first_display, mode, seed, level):
    display = first_display("--mode", mode, "--seed", str(seed), "--level", str(level))
    assert display.page is None
    assert display.field.view == Game(MARATHON, seed=seed, level=level).view()


def test_a_damaged_file_in_the_data_directory_is_named_and_kept(first_display, tmp_path):
    (tmp_path / "settings.json").write_text("{")
    [notice] = first_display().notices
    assert "settings.json" in notice.text
    assert (tmp_path / "settings.json").read_text() == "{"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a system that can lack a display")
def test_with_no_display_it_says_so_and_gives_status_1(tmp_path):
    done = subprocess.run(
        [*COMMAND, "--data-dir", tmp_path],
        env=environment(XDG_RUNTIME_DIR=str(tmp_path)),
        capture_output=True,
        text=True,
        timeout=20,
    )
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert "no display" in line
    assert "not a terminal" in line


@pytest.mark.skipif(sys.platform != "linux", reason="needs a system that can lack a display")
@pytest.mark.parametrize(
    ("flags", "variables", "ascii_only"),
    [
        (["--terminal"], {"SDL_VIDEODRIVER": "dummy"}, False),
        (["--ascii"], {"SDL_VIDEODRIVER": "dummy"}, True),
        ([], {}, False),
        ([], {"SDL_VIDEODRIVER": "no such driver"}, False),
    ],
)
def test_the_terminal_is_used_when_asked_for_or_when_no_window_opens(
    tmp_path, flags, variables, ascii_only
):
    program = (
        "from prism_stack import cli; from prism_stack.frontends.terminal import loop;"
        "loop.run = lambda app, ascii_only: print(ascii_only); raise SystemExit(cli.main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "--data-dir", tmp_path, *flags],
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=20,
    )
    assert (done.returncode, done.stdout) == (0, f"{ascii_only}\n")


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_printing_and_leaving_loads_no_window_library(flag):
    command = [sys.executable, "-X", "importtime", "-m", "prism_stack", flag]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "prism_stack.cli" in imports
    assert "pygame" not in imports


@pytest.mark.parametrize("size", ["12x9", "12X9", "12×9", " 12 x 9 "])
def test_classics_size_is_read_however_it_is_typed(first_display, size):
    view = first_display("--mode", "classic", "--level", "0", "--size", size).field.view
    assert (len(view.rows[0]), len(view.rows), view.level) == (12, 9, 0)


@pytest.fixture
def sample():
    return next((Path(__file__).parent / "replay" / "samples").glob("*marathon*.prism"))


def test_replay_opens_the_viewer(first_display, sample):
    assert first_display("replay", str(sample)).caption in ("Loading", "Replay · Marathon")


@pytest.mark.parametrize("command", ["replay", "verify"])
def test_a_file_that_is_no_replay_gives_status_1_and_is_named(capsys, tmp_path, command):
    (tmp_path / "notes.prism").write_text("milk, eggs")
    assert main([command, str(tmp_path / "notes.prism"), "--data-dir", str(tmp_path)]) == 1
    assert "notes.prism" in capsys.readouterr().err


@pytest.mark.parametrize("flag_first", [False, True])
def test_the_data_folder_may_stand_before_or_after_a_command(capsys, tmp_path, sample, flag_first):
    (tmp_path / "replays").mkdir()
    (tmp_path / "replays" / "copied.prism").write_bytes(sample.read_bytes())
    flag, command = ["--data-dir", str(tmp_path)], ["stats", "--json"]
    assert main(flag + command if flag_first else command + flag) == 0
    assert [game["mode"] for game in json.loads(capsys.readouterr().out)] == ["marathon"]
