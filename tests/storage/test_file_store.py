"""The desktop's store saves atomically, takes turns with other copies, and reports faults."""

import errno
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import filelock
import pytest

from prism_stack.storage import file_store
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile

OLD = b'{"schema_version": 1, "high_score": 5}'
PRELUDE = """
import sys
from pathlib import Path
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.profile import Profile
store = FileStore(Path(sys.argv[1]))
profile = Profile(store)
"""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "settings.json"
    path.write_bytes(OLD)
    return path


def score_100(directory):
    """Run a whole visit that sets a record, and return its warnings."""
    store = FileStore(directory)
    profile = Profile(store)
    profile.offer_records({"high_score": 100})
    store.close()
    assert profile.record("high_score") == 100
    return profile.take_warnings()


def high_score(path):
    return json.loads(path.read_bytes())["high_score"]


def python(script, *arguments):
    return [sys.executable, "-c", PRELUDE + script, *map(str, arguments)]


def test_the_first_save_creates_the_folder(tmp_path):
    assert score_100(tmp_path / "a" / "b") == []
    assert high_score(tmp_path / "a" / "b" / "settings.json") == 100


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's XDG_DATA_HOME")
def test_the_default_folder_is_the_platforms(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    assert score_100(None) == []
    assert high_score(tmp_path / "prism-stack" / "settings.json") == 100


def test_a_launch_that_saves_nothing_creates_nothing(tmp_path):
    subprocess.run(python("store.close()", tmp_path / "data"), check=True)

    assert list(tmp_path.iterdir()) == []


def test_jobs_run_in_order_without_holding_up_the_caller(tmp_path):
    store, gate, done = FileStore(tmp_path), threading.Event(), []

    store.submit(lambda: gate.wait(10))
    store.submit(lambda: done.append(1))
    store.submit(lambda: done.append(2))
    assert done == []
    gate.set()
    store.close()

    assert done == [1, 2]


def test_a_job_that_breaks_stops_no_other_and_is_raised_at_the_end(tmp_path):
    store, done = FileStore(tmp_path), []

    store.submit(lambda: 1 / 0)
    store.submit(lambda: done.append(1))
    with pytest.raises(ZeroDivisionError):
        store.close()
    store.close()

    assert done == [1]


def test_crashes_leave_one_temporary_file_in_a_folder_and_the_next_save_removes_it(
    tmp_path, monkeypatch
):
    store = FileStore(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sys.exit)
        for name in "abc":
            with pytest.raises(SystemExit):
                store.update(f"replays/{name}", 0, lambda _: b"cut off")
    assert len(store.stamps("replays")) == 1

    store.update("replays/d", 0, lambda _: b"whole")

    assert list(store.stamps("replays")) == ["replays/d"]


def test_the_new_file_is_flushed_before_it_replaces_the_old(path, monkeypatch):
    seen, temporary = [], Path(f"{path}.tmp")
    monkeypatch.setattr(
        os, "fsync", lambda _: seen.append((high_score(path), high_score(temporary)))
    )

    score_100(path.parent)

    assert seen == [(5, 100)]


def test_a_temporary_file_left_by_a_crash_is_removed(path):
    Path(f"{path}.tmp").write_text("{half")

    assert score_100(path.parent) == []
    assert high_score(path) == 100
    assert not Path(f"{path}.tmp").exists()


def test_a_folder_in_place_of_the_temporary_file_is_named(path):
    Path(f"{path}.tmp").mkdir()

    [warning] = score_100(path.parent)

    assert "settings.json.tmp cannot be removed" in warning
    assert path.read_bytes() == OLD


@posix_only
def test_a_linked_file_stays_linked(path):
    link = path.parent / "data" / "settings.json"
    link.parent.mkdir()
    link.symlink_to(path)

    assert score_100(link.parent) == []
    assert link.is_symlink()
    assert high_score(path) == 100


@pytest.mark.parametrize("make", ["mkdir", pytest.param("mkfifo", marks=posix_only)])
def test_something_else_in_place_of_the_file_is_left_alone(tmp_path, make):
    path = tmp_path / "settings.json"
    getattr(os, make)(path)

    [warning] = score_100(tmp_path)

    assert "settings.json: it is not an ordinary file" in warning
    assert list(tmp_path.iterdir()) == [path]
    assert not path.is_file()


@posix_only
def test_a_file_in_place_of_the_folder_is_left_alone(path):
    [warning] = score_100(path)

    assert "a file stands where its folder should be" in warning
    assert path.read_bytes() == OLD


def test_a_file_past_the_limit_is_left_alone(path):
    path.write_bytes(OLD.ljust(3_000_000))

    [warning] = score_100(path.parent)

    assert "larger than 1 MB" in warning
    assert path.stat().st_size == 3_000_000


@pytest.mark.parametrize(
    ("owner", "call", "code", "expected"),
    [
        (os, "fsync", errno.ENOSPC, ("Cannot save", "the disk is full")),
        (filelock.FileLock, "acquire", errno.EROFS, ("Cannot save", "read-only file system")),
        (filelock.FileLock, "acquire", errno.EACCES, ("Cannot save", "permission denied")),
        (Path, "replace", errno.EACCES, ("Cannot save", "permission denied")),
        (Path, "open", errno.EACCES, ("Cannot use", "permission denied")),
    ],
    ids=["full disk", "read-only disk", "read-only folder", "file in use", "unreadable file"],
)
def test_a_refusal_by_the_system_warns_and_keeps_the_old_file(
    path, monkeypatch, owner, call, code, expected
):
    # Permission bits do not bind an administrator, so the system call is made to refuse.
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(owner, call, refuse)
        [warning] = score_100(path.parent)

    assert warning.startswith(expected[0])
    assert f"settings.json: {expected[1]}." in warning
    assert path.read_bytes() == OLD
    assert not Path(f"{path}.tmp").exists()


def test_a_held_lock_fails_the_save_and_protects_its_holders_temporary_file(path, monkeypatch):
    monkeypatch.setattr(file_store, "LOCK_WAIT_SECONDS", 0.05)
    Path(f"{path}.tmp").write_text("being written")

    with filelock.FileLock(f"{path}.lock"):
        [warning] = score_100(path.parent)

    assert "another copy" in warning
    assert path.read_bytes() == OLD
    assert Path(f"{path}.tmp").read_text() == "being written"


def test_two_processes_never_undo_each_others_saves(tmp_path):
    script = """
import prism_stack.storage.file_store
prism_stack.storage.file_store.LOCK_WAIT_SECONDS = 30
record, flag = sys.argv[2:]
print("ready", flush=True)
input()
profile.change(**{flag: True})
for value in range(1, 41):
    profile.offer_records({record: value})
    store.close()
    assert Profile(store).record(record) == value
assert profile.take_warnings() == []
"""
    copies = [
        subprocess.Popen(
            python(script, tmp_path, *names), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        for names in [("high_score", "muted"), ("best_lines", "high_contrast")]
    ]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n")
        copy.stdin.flush()
    for copy in copies:
        copy.communicate(timeout=60)

    assert [copy.returncode for copy in copies] == [0, 0]
    profile = Profile(FileStore(tmp_path))
    assert (profile.record("high_score"), profile.record("best_lines")) == (40, 40)
    assert (profile.settings.muted, profile.settings.high_contrast) == (True, True)


def test_names_lists_every_folder_without_locks_or_temporary_files(tmp_path):
    store = FileStore(tmp_path / "data")
    assert store.names() == []
    for name in ("settings.json", "replays/a.prism", "later/deep/b.bin"):
        store.update(name, 0, lambda _: b"x")
    (tmp_path / "data/replays/replays.tmp").touch()
    assert store.names() == ["later/deep/b.bin", "replays/a.prism", "settings.json"]


def test_saves_pass_long_work_and_closing_abandons_it(tmp_path):
    store, has_begun = FileStore(tmp_path), threading.Event()

    def endless():
        while True:
            has_begun.set()
            yield

    store.submit_steps(endless())
    assert has_begun.wait(10)
    store.submit(lambda: store.update("note", 0, lambda _: b"saved"))
    store.close()
    assert (tmp_path / "note").read_bytes() == b"saved"


def test_a_file_that_a_virus_scanner_holds_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def replace_once_free(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr("prism_stack.storage.file_store.RETRY_WAITS_SECONDS", (0, 0))
    monkeypatch.setattr(Path, "replace", replace_once_free)
    FileStore(tmp_path).update("note", 0, lambda _: b"saved")
    assert (tmp_path / "note").read_bytes() == b"saved"
