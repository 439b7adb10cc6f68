"""Checks that saved data survives a killed process, a read-only folder and a full disk.

Each copy of the game is a child process that saves to real files and reports what it has saved, as
one JSON list on each line. `Audit` compares the data folder with those reports.
"""

import json
import os
import resource
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, TemporaryFile

from prism_stack import Replay
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.profile import Profile
from prism_stack.storage.replay_files import MIN_HISTORY_PIECES
from prism_stack.storage.store import run_to_end
from support.player import Player

_TESTS = Path(__file__).parents[1]
_NOBODY = 65534
_VOLUMES = ("master_volume", "music_volume")  # one for each of two copies, so that it only rises
_STEPS = 1_000_000
_SHIFTS = (["left"] * 4, ["right"] * 4, [])
_PERMANENT = {"settings.json", "history.jsonl", "replays", "saves"}
_TEMPORARY = {"settings.json.tmp", "history.jsonl.tmp", "replays/replays.tmp", "saves/saves.tmp"}


class Audit:
    """A check that a data folder holds everything that any copy has reported as saved."""

    def __init__(self, folder):
        self.folder = folder
        self.steps, self.high_score = [0, 0], 0
        self.games = {}  # each state that was saved, with the content of a file that holds it
        self._replays = {}  # by content

    def read_reports(self, lines):
        """Record a copy's reports, and return whether it stopped in the middle of a write."""
        writes = 0
        for line in lines:
            match json.loads(line):
                case ["writes", change]:
                    writes += change
                case ["step", copy, step]:
                    self.steps[copy] = step
                case ["high score", score]:
                    self.high_score = max(self.high_score, score)
                case ["game", *state]:
                    self.games.setdefault(tuple(state), None)
        return writes > 0

    def check(self):
        profile = Profile(FileStore(self.folder))
        assert profile.take_warnings() == []
        assert profile.record("high_score") >= self.high_score
        for copy, step in enumerate(self.steps):
            assert profile.record(f"steps/{copy}") >= step
            assert step / _STEPS <= getattr(profile.settings, _VOLUMES[copy])
            assert not step or getattr(profile.settings, _VOLUMES[copy]) < 0.5  # not the default
            assert not step or profile.best_time(f"steps/{copy}")[-1] <= _STEPS - step
        self._check_games()
        names = {path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*")}
        other_files = {name.removesuffix(".lock") for name in names if not name.endswith(".prism")}
        assert other_files <= _PERMANENT | _TEMPORARY, other_files

    def _check_games(self):
        files = {path: path.read_bytes() for path in self.folder.glob("*/*.prism")}
        for path, data in files.items():
            if data not in self._replays:
                self._replays[data] = Replay.load(path)
        present = set(files.values())
        newest_first = [data for data in reversed(self._replays) if data in present]
        for state, data in self.games.items():
            if data not in present:
                holders = (data for data in newest_first if _holds(self._replays[data], state))
                self.games[state] = next(holders, None)
                assert self.games[state], f"this game is lost: {state}"
        warnings = []
        history = HistoryScanner(FileStore(self.folder), warnings.append)
        run_to_end(history.scan())
        in_history = [self._replays[files[path]] for path in files if path.parent.name == "replays"]
        listed = {
            (game.id, game.ticks, game.score)
            for game in history.game_list.games
            if game.name.startswith("replays/")
        }
        assert listed <= {(game.id, game.result.ticks, game.result.score) for game in in_history}
        covered = {
            name for game in history.game_list.games for name in history.game_list.files_of(game)
        }
        assert covered >= {
            f"replays/{path.name}" for path in files if path.parent.name == "replays"
        }
        assert warnings == []


def kill_copies(audit, seed, copies):
    """Kill each copy at a random moment, and return how many of them were writing."""
    rng = Random(seed)
    children = [_start("play", audit.folder, seed, copy) for copy in range(copies)]
    try:
        for child in children:
            child.stdout.readline()
        for child in children:
            child.stdin.write("go\n")
            child.stdin.flush()
        for child in children:
            time.sleep(rng.uniform(0, 0.4))
            assert child.poll() is None
            child.kill()
    finally:
        for child in children:
            child.kill()
        reports = [child.communicate()[0].split("\n")[:-1] for child in children]
    writing = sum(map(audit.read_reports, reports))
    audit.check()
    return writing


def play_with_failing_saves(audit, failure):
    """Play a game while saves fail, let them work again, and quit. Return the warnings shown."""
    with _start("failing saves", audit.folder, failure) as child:
        before = []
        while (line := child.stdout.readline()) and not line.startswith('["warnings"'):
            before.append(line)
        audit.read_reports(before)
        audit.check()
        after, _ = child.communicate("go\n", timeout=60)
    assert child.returncode == 0
    audit.read_reports(after.splitlines())
    audit.check()
    return json.loads(line)[1:]


def _start(*arguments):
    command = [sys.executable, "-m", "support.save_failures", *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=_TESTS, stdin=pipe, stdout=pipe, text=True)


def _state(mode, view):
    return mode, view.ticks, view.score, "".join(view.rows), view.phase == "over"


def _holds(replay, state):
    mode, ticks, *_ = state
    may_hold = replay.start.mode == mode and replay.result.ticks >= ticks
    return may_hold and _state(mode, replay.game_at(ticks).view()) == state


def _report(*facts):
    os.write(sys.stdout.fileno(), json.dumps(facts).encode() + b"\n")


class _ReportingStore(FileStore):
    """A file store that reports the start and the end of each write."""

    def update(self, name, max_bytes, updater):
        _report("writes", 1)
        try:
            super().update(name, max_bytes, updater)
        finally:
            _report("writes", -1)


class _GameRun:
    """One run of the game, which continues the mode's saved game if there is one."""

    def __init__(self, store, rng, mode, copy=0):
        self.store, self.rng, self.mode = store, rng, mode
        # The copies press different keys. Otherwise the longer game could pass for both.
        self._turns = (4 * copy, 4 * copy + 1)
        self.player = player = Player(store, seed=rng.getrandbits(64))
        player.choose(mode.title())
        if player.page and player.selected.label == "Continue":
            player.tap("enter")
            while player.screen == "Loading":
                player.step(0)
        while player.page:
            player.tap("enter")
        player.wait(2 if player.display.field.countdown else 0.1, frame_us=200_000)

    def drop(self, pieces):
        player = self.player
        for _ in range(pieces):
            if player.view.phase != "over":
                player.tap(*_SHIFTS[player.view.pieces % 3], *["x"] * self.rng.choice(self._turns))
                player.tap("space")
                player.wait(0.05, frame_us=50_000)

    def warnings(self):
        """Wait for every save, and return the warnings. None means that everything was saved."""
        self.store.close()
        return self.player.warnings + self.player.app.take_warnings()

    def report_saved(self):
        view = self.player.view
        if view.phase == "over" or view.pieces >= MIN_HISTORY_PIECES:
            _report("game", *_state(self.mode, view))
        if view.phase == "over" and self.mode == "marathon":
            _report("high score", view.score)


def _child_until_killed(folder, seed, copy):
    copy, store = int(copy), _ReportingStore(Path(folder))
    rng = Random(f"{seed}/{copy}")
    _warm_up()
    _report("ready")
    input()
    profile = Profile(store)
    for step in count(profile.record(f"steps/{copy}") + 1):
        profile.change(**{_VOLUMES[copy]: step / _STEPS})
        profile.offer_time(f"steps/{copy}", (_STEPS - step,))
        profile.offer_records({f"steps/{copy}": step})
        mode = rng.choice(("marathon", "marathon", "pocket", "sprint"))
        run = _GameRun(store, rng, mode, copy)
        run.player.tap("m")
        for _ in range(rng.randint(1, 4)):
            run.drop(rng.randint(1, 8))
            if run.player.view.phase != "over" and run.mode != "sprint":
                run.player.tap("escape")
                if not run.warnings():
                    run.report_saved()
                run.player.tap("escape")
                run.player.wait(0.05)
        run.player.app.close()
        if not (run.warnings() or profile.is_unsaved):
            run.report_saved()
            _report("step", copy, step)


def _warm_up():
    """Play once, to load every module before switching to a user who may not read them."""
    with TemporaryDirectory() as folder:
        run = _GameRun(FileStore(Path(folder)), Random(0), "marathon")
        run.drop(200)
        run.player.app.close()
        run.warnings()


def _child_with_failing_saves(folder, failure):
    folder, rng = Path(folder), Random(1)
    _warm_up()
    if os.geteuid() == 0:  # root would ignore the read-only permissions
        os.chown(folder, _NOBODY, _NOBODY)
        os.setuid(_NOBODY)
    store = FileStore(folder)
    for pieces in (200, MIN_HISTORY_PIECES):
        run = _GameRun(store, rng, "marathon")
        run.drop(pieces)
        run.player.app.close()
        assert run.warnings() == []
        run.report_saved()
    with FAILURES[failure](folder):
        run = _GameRun(store, rng, "marathon")
        run.player.tap("m")
        run.drop(200)
        _report("warnings", *run.warnings())
        input()
    run.player.app.close()
    store.close()
    run.report_saved()
    assert Profile(store).settings.muted


@contextmanager
def _read_only(folder):
    folders = [folder, *(path for path in folder.iterdir() if path.is_dir())]
    for each in folders:
        each.chmod(0o555)
    yield
    for each in folders:
        each.chmod(0o755)


@contextmanager
def _size_limit(_):
    """Like a full disk, this stops a write part of the way through."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    yield
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def _full_disk(folder):
    with TemporaryFile(dir=folder, buffering=0) as filler:
        with suppress(OSError):
            for _ in range(1000):  # enough for a tiny disk only
                filler.write(bytes(4096))
        yield


FAILURES = {"read-only": _read_only, "size limit": _size_limit, "full disk": _full_disk}

if __name__ == "__main__":
    {"play": _child_until_killed, "failing saves": _child_with_failing_saves}[sys.argv[1]](
        *sys.argv[2:]
    )
