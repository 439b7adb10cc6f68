"""The command copes with output streams that are closed, full or abandoned."""

import errno
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from prism_stack.cli import main

SAMPLE = Path(__file__).parents[1] / "replay/samples/marathon-v1.prism"


def verify_into(output):
    command = [sys.executable, "-m", "prism_stack", "verify", SAMPLE]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, env=buffered)
    return done.returncode, done.stderr


def test_a_reader_that_has_left_is_no_failure():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as output:
        assert verify_into(output) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /dev/full")
def test_output_to_a_full_disk_fails_with_its_cause():
    with Path("/dev/full").open("w") as output:
        status, message = verify_into(output)
    [line] = message.splitlines()
    assert status == 1
    assert "the output cannot be written (No space left on device)" in line


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_with_its_output_closed_it_still_gives_its_status(tmp_path):
    command = [sys.executable, "-m", "prism_stack", "verify", SAMPLE, "--data-dir", tmp_path]
    done = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *command], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
BUFFERED = os.environ | {"PYTHONUNBUFFERED": ""}


@pytest.fixture
def abandoned_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture
def folder(tmp_path):
    """A data folder with one good replay, and one that draws a warning."""
    (tmp_path / "replays").mkdir()
    shutil.copy(SAMPLE, tmp_path / "replays")
    (tmp_path / "replays/bad.prism").write_text("no replay")
    return tmp_path


def command_line(folder, *arguments):
    return [sys.executable, "-m", "prism_stack", "--data-dir", folder, *arguments]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--help"], 0),
        (["--version"], 0),
        (["stats"], 0),
        (["review", SAMPLE], 0),
        (["verify", "missing.prism"], 1),
        (["--no-such-flag"], 2),
    ],
)
def test_with_no_reader_of_either_stream_the_status_is_as_ever(
    folder, abandoned_pipe, arguments, status
):
    command = command_line(folder, *arguments)
    done = subprocess.run(command, stdout=abandoned_pipe, stderr=abandoned_pipe, env=BUFFERED)
    assert done.returncode == status
    assert not (folder / "error.log").exists()


@needs_a_shell
@pytest.mark.parametrize("closing", ["2>&-", "2>&- <&-"])
def test_with_standard_error_closed_no_warning_lands_in_the_json(folder, closing):
    command = ["sh", "-c", f'"$@" {closing}', "sh", *command_line(folder, "stats", "--json")]
    done = subprocess.run(command, capture_output=True, check=True)
    assert [game["mode"] for game in json.loads(done.stdout)] == ["marathon"]


@needs_a_shell
def test_no_file_takes_the_number_of_a_closed_stream(tmp_path):
    program = """
import os, sys
from prism_stack.commands.output import ignoring_closed_streams
with ignoring_closed_streams(), open(sys.argv[1], "w"):
    os.write(2, b"a sound driver complains")
"""
    command = [sys.executable, "-c", program, tmp_path / "save"]
    subprocess.run(["sh", "-c", '"$@" 2>&-', "sh", *command], check=True)
    assert (tmp_path / "save").read_text() == ""


def test_the_window_plays_on_when_nobody_reads_its_greeting(tmp_path, abandoned_pipe, monkeypatch):
    played = []

    def play(app, on_open):
        on_open()
        played.append(app.running)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("prism_stack.frontends.window.loop.run", play)
    with os.fdopen(abandoned_pipe, "w", closefd=False) as output, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", output)
        assert main(["--data-dir", str(tmp_path)]) == 0
    assert played == [True]


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 1)])
def test_an_invalid_argument_means_a_closed_pipe_on_windows_only(
    tmp_path, monkeypatch, platform, status
):
    class ClosedPipe(io.TextIOWrapper):
        """A stream that fails as a closed pipe does on Windows."""

        def write(self, text):
            if text:
                raise OSError(errno.EINVAL, "Invalid argument")

    with ClosedPipe((tmp_path / "pipe").open("wb")) as output, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", output)
        patch.setattr(sys, "platform", platform)
        assert main(["verify", str(SAMPLE)]) == status
