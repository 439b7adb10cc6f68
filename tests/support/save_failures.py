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
from datetime import date
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, TemporaryFile

from prism_stack import Replay
from prism_stack.learn.course import all_lessons
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.learn_file import DailyTry, LearnState
from prism_stack.storage.learn_progress import LearnProgress
from prism_stack.storage.profile import Profile
from prism_stack.storage.replay_files import MIN_HISTORY_PIECES
from prism_stack.storage.store import run_to_end
from support.learning import STARTED, solve_lesson
from support.network import PlayerWithServer, start_against_talc
from support.player import Player
from support.versus import COUNTDOWN_SECONDS, ROUND_END_SECONDS, top_out

_TESTS = Path(__file__).parents[1]
_NOBODY = 65534
_VOLUMES = ("master_volume", "music_volume")  # one for each of two copies, so that it only rises
_STEPS = 1_000_000
_SHIFTS = (["left"] * 4, ["right"] * 4, [])
_MOST_WRITES = 25  # before a kill
_RUNS = ("marathon", "match", "lesson", "room", "pocket", "marathon", "match", "sprint")
_LOSSES = "versus/talc/losses"
_PERMANENT = {"settings.json", "learn.json", "history.jsonl", "replays", "saves"}
_TEMPORARY = {
    *("settings.json.tmp", "learn.json.tmp", "history.jsonl.tmp"),
    *("replays/replays.tmp", "saves/saves.tmp"),
}


class Audit:
    """A check that a data folder holds everything that any copy has reported as saved."""

    def __init__(self, folder):
        self.folder = folder
        self.steps, self.high_score, self.losses = [0, 0], 0, 0
        self.lessons, self.days = set(), set()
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
                case ["losses", losses]:
                    self.losses = max(self.losses, losses)
                case ["lesson", lesson]:
                    self.lessons.add(lesson)
                case ["day", day]:
                    self.days.add(day)
                case ["game", *state]:
                    self.games.setdefault(tuple(state), None)
        return writes > 0

    def check(self):
        profile = Profile(FileStore(self.folder))
        assert profile.take_warnings() == []
        assert profile.record("high_score") >= self.high_score
        assert profile.record(_LOSSES) >= self.losses
        progress = LearnProgress(FileStore(self.folder))
        assert progress.take_warnings() == []
        assert self.lessons <= set(progress.state.lessons)
        assert self.days <= progress.state.daily.keys()
        for copy, step in enumerate(self.steps):
            assert profile.record(f"steps/{copy}") >= step
            assert step / _STEPS <= getattr(profile.settings, _VOLUMES[copy])
            assert not step or getattr(profile.settings, _VOLUMES[copy]) < 0.5  # not the default
            assert not step or profile.best_time(f"steps/{copy}")[-1] <= _STEPS - step
        self._check_games()
        names = {path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*")}
        other_files = {name.removesuffix(".lock") for name in names if not name.endswith(".prism")}
        assert other_files <= _PERMANENT | _TEMPORARY, other_files

    @property
    def match_states(self):
        return sum(mode == "versus" for mode, *_ in self.games)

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
    """Kill each copy in or soon after a random save, and return how many of them were writing."""
    rng = Random(seed)
    children = [_start("play", audit.folder, seed, copy) for copy in range(copies)]
    reports = [[] for _ in children]
    try:
        for child in children:
            child.stdout.readline()
        for child in children:
            child.stdin.write("go\n")
            child.stdin.flush()
        for child, lines in zip(children, reports, strict=True):
            writes = rng.randint(1, _MOST_WRITES)
            while lines.count('["writes", 1]') < writes:
                line = child.stdout.readline()
                assert line, "a copy has ended by itself"
                lines.append(line.strip())
            time.sleep(rng.uniform(0, rng.choice((0.002, 0.05))))
            child.kill()
    finally:
        for child in children:
            child.kill()
        for child, lines in zip(children, reports, strict=True):
            with child:
                lines += child.stdout.read().split("\n")[:-1]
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


def _state(mode, view, round_number=0):
    return mode, round_number, view.ticks, view.score, "".join(view.rows), view.phase == "over"


def _holds(replay, state):
    mode, round_number, ticks, *_ = state
    if replay.start.mode != mode or replay.round_count <= round_number:
        return False
    may_hold = replay.side(round_number).result.ticks >= ticks
    return (
        may_hold and _state(mode, replay.game_at(ticks, round_number).view(), round_number) == state
    )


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


class _Run:
    """One run of the program, by a `player` who saves to a `store`."""

    _warnings = ()

    def warnings(self):
        """Wait for every save, and return the warnings so far. None means that all was saved."""
        self.store.close()
        new = self.player.warnings + self.player.app.take_warnings()
        self._warnings = list(dict.fromkeys([*self._warnings, *new]))
        return self._warnings


class _GameRun(_Run):
    """A game alone, which continues the mode's saved game if there is one."""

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

    def play(self):
        """Drop some pieces, with pauses that save the game."""
        self.player.tap("m")
        for _ in range(self.rng.randint(1, 4)):
            self.drop(self.rng.randint(1, 8))
            if self.player.view.phase != "over" and self.mode != "sprint":
                self.player.tap("escape")
                if not self.warnings():
                    self.report_saved()
                self.player.tap("escape")
                self.player.wait(0.05)

    def report_saved(self):
        view = self.player.view
        if view.phase == "over" or view.pieces >= MIN_HISTORY_PIECES:
            _report("game", *_state(self.mode, view))
        if view.phase == "over" and self.mode == "marathon":
            _report("high score", view.score)


class _MatchRun(_Run):
    """A match that is lost to the gentlest bot."""

    def __init__(self, store, rng):
        self.store = store
        self.player = Player(store, seed=rng.getrandbits(64), mode="versus", bot="talc")
        self._match = self.player.app._screen.match

    def play(self):
        """Lose round after round, with a pause between them that saves the match."""
        player = self.player
        while True:
            player.wait(COUNTDOWN_SECONDS + 0.25, frame_us=250_000)
            top_out(player)
            player.wait(0.05)
            if self._match.is_decided:
                return
            player.tap("escape")
            if not self.warnings():
                self.report_saved()
            player.tap("escape")
            player.wait(ROUND_END_SECONDS, frame_us=250_000)

    def report_saved(self):
        view = self._match.sessions[0].game.view()
        if self._match.is_decided or view.pieces >= MIN_HISTORY_PIECES:
            _report("game", *_state("versus", view, self._match.round_number))
        if self._match.is_decided:
            _report("losses", self.player.app._services.profile.record(_LOSSES))


class _RoomRun(_Run):
    """A match in a room, which is lost to the gentlest bot. Each round is saved as it ends."""

    def __init__(self, store, rng):
        self.store = store
        self.player = PlayerWithServer(store, server_seed=rng.getrandbits(64))
        start_against_talc(self.player)
        self._match = self.player.app._screen._match

    def play(self):
        while not self._match.is_over:
            rounds = len(self._match.ended.rounds)
            while len(self._match.ended.rounds) == rounds:
                self.player.tap("space")
                self.player.wait(0.1, frame_us=100_000)
            if not self.warnings():
                self.report_saved()

    def report_saved(self):
        view = self._match.round.games[0].game.view()
        _report("game", *_state("versus", view, self._match.round.number))


class _LessonRun(_Run):
    """A lesson that has not been done yet, if any is left."""

    def __init__(self, store, rng):
        left = all_lessons().keys() - LearnProgress(store).state.lessons
        self.store, self._lesson = store, rng.choice(sorted(left or all_lessons()))
        self.player = Player(store, lesson=self._lesson)

    def play(self):
        solve_lesson(self.player)

    def report_saved(self):
        _report("lesson", self._lesson)


def _child_until_killed(folder, seed, copy):
    copy, store = int(copy), _ReportingStore(Path(folder))
    rng = Random(f"{seed}/{copy}")
    _warm_up()
    _report("ready")
    input()
    profile, progress = Profile(store), LearnProgress(store)
    kinds = islice(cycle(_RUNS), int(seed) + copy, None)
    for step in count(profile.record(f"steps/{copy}") + 1):
        profile.change(**{_VOLUMES[copy]: step / _STEPS})
        profile.offer_time(f"steps/{copy}", (_STEPS - step,))
        profile.offer_records({f"steps/{copy}": step})
        day = str(date.fromordinal(2 * step + copy))
        progress.add(LearnState(daily={day: DailyTry("0bad", STARTED, step, 0, 0)}))
        match next(kinds):
            case "match":
                run = _MatchRun(store, rng)
            case "room":
                run = _RoomRun(store, rng)
            case "lesson":
                run = _LessonRun(store, rng)
            case mode:
                run = _GameRun(store, rng, mode, copy)
        run.play()
        run.player.app.close()
        if not (run.warnings() or profile.is_unsaved or progress.is_unsaved):
            run.report_saved()
            _report("day", day)
            _report("step", copy, step)


def _warm_up():
    """Play once, to load every module before switching to a user who may not read them."""
    all_lessons()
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
        folder.chmod(0o755)  # a new tmpfs is open to everyone, unlike a data folder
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
        runs = run, _MatchRun(store, rng), _LessonRun(store, rng)
        for each in runs[1:]:
            each.play()
        _report("warnings", *(warning for each in runs for warning in each.warnings()))
        input()
    for each in runs:
        each.player.app.close()
        store.close()
        each.report_saved()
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
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, limits[1]))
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
