import os
import subprocess
import sys
from pathlib import Path

import pytest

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
