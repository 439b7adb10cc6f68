"""Copies of the game that really save, and say what they have saved; and an audit of their word.

Each copy is a child process that prints one JSON list a line.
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
_LASTING = {"settings.json", "history.jsonl", "replays", "saves"}
_TEMPORARY = {"settings.json.tmp", "history.jsonl.tmp", "replays/replays.tmp", "saves/saves.tmp"}


class Audit:
    """Holds a data folder to everything that any copy has ever said was saved."""

    def __init__(self, folder):
        self.folder = folder
        self.steps, self.high_score = [0, 0], 0
        self.games = {}  # each state that was saved, with the content of a file that holds it
        self._replays = {}  # by content

    def hear(self, lines):
        """Return whether the copy was in the middle of a write as it fell silent."""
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
        litter = {name.removesuffix(".lock") for name in names if not name.endswith(".prism")}
        assert litter <= _LASTING | _TEMPORARY, litter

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
        filed = [self._replays[files[path]] for path in files if path.parent.name == "replays"]
        listed = {
            (game.id, game.ticks, game.score)
            for game in history.game_list.games
            if game.name.startswith("replays/")
        }
        assert listed <= {(game.id, game.result.ticks, game.result.score) for game in filed}
        covered = {
            name for game in history.game_list.games for name in history.game_list.files_of(game)
        }
        assert covered >= {
            f"replays/{path.name}" for path in files if path.parent.name == "replays"
        }
        assert warnings == []


def kill_copies(audit, seed, copies):
    """Kill each copy at a random moment, and return how many of them were writing."""
    chance = Random(seed)
    children = [_start("play", audit.folder, seed, copy) for copy in range(copies)]
    try:
        for child in children:
            child.stdout.readline()
        for child in children:
            child.stdin.write("go\n")
            child.stdin.flush()
        for child in children:
            time.sleep(chance.uniform(0, 0.4))
            assert child.poll() is None
            child.kill()
    finally:
        for child in children:
            child.kill()
        said = [child.communicate()[0].split("\n")[:-1] for child in children]
    writing = sum(map(audit.hear, said))
    audit.check()
    return writing


def endure(audit, hardship):
    """Play a game in `hardship`, which ends just before the quit. Return the warnings shown."""
    with _start("endure", audit.folder, hardship) as child:
        before = []
        while (line := child.stdout.readline()) and not line.startswith('["warnings"'):
            before.append(line)
        audit.hear(before)
        audit.check()
        after, _ = child.communicate("go\n", timeout=60)
    assert child.returncode == 0
    audit.hear(after.splitlines())
    audit.check()
    return json.loads(line)[1:]


def _start(*arguments):
    command = [sys.executable, "-m", "support.bad_days", *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=_TESTS, stdin=pipe, stdout=pipe, text=True)


def _state(mode, view):
    return mode, view.ticks, view.score, "".join(view.rows), view.phase == "over"


def _holds(replay, state):
    mode, ticks, *_ = state
    may_hold = replay.start.mode == mode and replay.result.ticks >= ticks
    return may_hold and _state(mode, replay.game_at(ticks).view()) == state


def _say(*facts):
    os.write(sys.stdout.fileno(), json.dumps(facts).encode() + b"\n")


class _WatchedStore(FileStore):
    def update(self, name, max_bytes, updater):
        _say("writes", 1)
        try:
            super().update(name, max_bytes, updater)
        finally:
            _say("writes", -1)


class _Visit:
    """One run of the game, which takes a mode's saved game on if there is one."""

    def __init__(self, store, chance, mode, copy=0):
        self.store, self.chance, self.mode = store, chance, mode
        # Were two copies to press just the same keys, the longer game would stand for both.
        self._turns = (4 * copy, 4 * copy + 1)
        self.player = player = Player(store, seed=chance.getrandbits(64))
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
                player.tap(
                    *_SHIFTS[player.view.pieces % 3], *["x"] * self.chance.choice(self._turns)
                )
                player.tap("space")
                player.wait(0.05, frame_us=50_000)

    def warnings(self):
        """Wait for every save. No warning is how a player is told that all is saved."""
        self.store.close()
        return self.player.warnings + self.player.app.take_warnings()

    def vouch(self):
        view = self.player.view
        if view.phase == "over" or view.pieces >= MIN_HISTORY_PIECES:
            _say("game", *_state(self.mode, view))
        if view.phase == "over" and self.mode == "marathon":
            _say("high score", view.score)


def _play(folder, seed, copy):
    copy, store = int(copy), _WatchedStore(Path(folder))
    chance = Random(f"{seed}/{copy}")
    _warm_up()
    _say("ready")
    input()
    profile = Profile(store)
    for step in count(profile.record(f"steps/{copy}") + 1):
        profile.change(**{_VOLUMES[copy]: step / _STEPS})
        profile.offer_time(f"steps/{copy}", (_STEPS - step,))
        profile.offer_records({f"steps/{copy}": step})
        mode = chance.choice(("marathon", "marathon", "pocket", "sprint"))
        visit = _Visit(store, chance, mode, copy)
        visit.player.tap("m")
        for _ in range(chance.randint(1, 4)):
            visit.drop(chance.randint(1, 8))
            if visit.player.view.phase != "over" and visit.mode != "sprint":
                visit.player.tap("escape")
                if not visit.warnings():
                    visit.vouch()
                visit.player.tap("escape")
                visit.player.wait(0.05)
        visit.player.app.close()
        if not (visit.warnings() or profile.is_unsaved):
            visit.vouch()
            _say("step", copy, step)


def _warm_up():
    """Load all that the game loads late, which nobody else may be allowed to read."""
    with TemporaryDirectory() as folder:
        visit = _Visit(FileStore(Path(folder)), Random(0), "marathon")
        visit.drop(200)
        visit.player.app.close()
        visit.warnings()


def _endure(folder, hardship):
    folder, chance = Path(folder), Random(1)
    _warm_up()
    if os.geteuid() == 0:  # whom no permission binds
        os.chown(folder, _NOBODY, _NOBODY)
        os.setuid(_NOBODY)
    store = FileStore(folder)
    for pieces in (200, MIN_HISTORY_PIECES):
        visit = _Visit(store, chance, "marathon")
        visit.drop(pieces)
        visit.player.app.close()
        assert visit.warnings() == []
        visit.vouch()
    with HARDSHIPS[hardship](folder):
        visit = _Visit(store, chance, "marathon")
        visit.player.tap("m")
        visit.drop(200)
        _say("warnings", *visit.warnings())
        input()
    visit.player.app.close()
    store.close()
    visit.vouch()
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
    with TemporaryFile(dir=folder, buffering=0) as ballast:
        with suppress(OSError):
            for _ in range(1000):  # enough for a tiny disk only
                ballast.write(bytes(4096))
        yield


HARDSHIPS = {"read-only": _read_only, "size limit": _size_limit, "full disk": _full_disk}

if __name__ == "__main__":
    {"play": _play, "endure": _endure}[sys.argv[1]](*sys.argv[2:])
