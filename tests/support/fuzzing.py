"""Fuzz tests for each reader: damaged input must be refused clearly, or open and be usable.

`fuzz` runs the trials in a child process, which the system stops at a cap on memory and time.
To repeat one trial: `python -m support.fuzzing KIND SEED 1`, from `tests/`.
"""

import io
import json
import resource
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from datetime import date
from itertools import islice
from pathlib import Path
from random import Random
from time import process_time
from zlib import crc32

from prism_stack import MARATHON, Action, Game, Replay, ReplayError, from_fumen, to_fumen
from prism_stack.app.inputs.events import OpenedFile, Pasted
from prism_stack.coach.review import Review
from prism_stack.commands import stats
from prism_stack.replay.cursor import LogCursor
from prism_stack.replay.recorded_game import GameResult
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.learn_progress import LearnProgress
from prism_stack.storage.profile import Profile
from prism_stack.storage.store import run_to_end
from support.learning import open_puzzles
from support.mutations import damaged_bytes, damaged_tree, with_checksum
from support.player import Player
from support.stores import MemoryStore

MAX_BYTES = 500_000_000
MAX_SECONDS = 20  # of processor time, for one input

_TESTS = Path(__file__).parents[1]
_FOLDER = _TESTS / "storage/samples/data-v1"
_BLOBS = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in _FOLDER.glob("*/*")}
_FILES = [json.loads(path.read_bytes()) for path in sorted(_TESTS.glob("*/samples/**/*.prism"))]
_GAMES = [content for content in _FILES if "log" in content]
_MATCHES = [content for content in _FILES if "rounds" in content]
_SETTINGS = [json.loads(path.read_bytes()) for path in sorted(_TESTS.glob("**/settings*.json"))]
_PROGRESS = json.loads((_TESTS / "storage/samples/learn-v1.json").read_bytes())
_LOG_ENTRIES = (
    *("L", "R", "S", "D", "C", "A", "F", "H", "l", "s", "Dd" * 50, "9999.", "L(999999999)", "D(0)"),
    *("[0,0,0,0,0]", "[null,1e4,1e4,1e4,1e4]", "[1e999,0,0,0,0]", "[null,null,0,0,0]"),
)
_ARRIVALS = ("G(0,0,4)", "G(1,9999999,100)", "G(9,0,1)", "G(1,0,0)", "G(1,7,1)" * 2000)
_FUMENS = (
    to_fumen(Game(MARATHON, seed=1, board=["JJJ..LLIT.", "OOJZS.LITT"] * 11)),
    "https://fumen.zui.jp/?v115@bhD8Pe1QYCAouBAA",
    "v110@neD3vbAAA",
    "v115@vhDRQJUmBKpBTtB",
)
_FUMEN_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def fuzz(kind, count):
    """Return how many inputs were "opened" and "refused", and the "slowest" in seconds."""
    command = [sys.executable, "-m", "support.fuzzing", kind, "0", str(count)]
    child = subprocess.run(command, cwd=_TESTS, capture_output=True, text=True)
    last_line = child.stdout.splitlines()[-1:]
    assert child.returncode == 0, f"status {child.returncode} at {last_line}\n{child.stderr}"
    return json.loads(*last_line)


def settings(rng):
    data = _damaged(rng.choice(_SETTINGS), _SETTINGS, rng)
    store = MemoryStore({"settings.json": data})
    player = Player(store, mode=rng.choice(("marathon", "sprint", "classic", "pocket")))
    _try_keys(player, "left", "space", "escape")
    profile = Profile(store)
    profile.change(ghost=not profile.settings.ghost)
    if warnings := profile.take_warnings():
        assert store.blobs["settings.json"] == data
        return _check_refusal(*warnings, "settings.json")
    assert Profile(store).settings == profile.settings
    return "opened"


def learn_progress(rng):
    data = _damaged(_PROGRESS, [_PROGRESS], rng)
    player = Player(store := MemoryStore({"learn.json": data}), today=lambda: date(2030, 1, 1))
    warnings = player.warnings
    player.tap("tab", "tab")
    player.choose("Daily")
    _try_keys(player, "escape")
    open_puzzles(player)
    _try_keys(player, "h", "space", "w")
    if warnings:
        assert store.blobs["learn.json"] == data
        return _check_refusal(*warnings, "learn.json")
    assert not LearnProgress(store).take_warnings()
    return "opened"


def replay(rng):
    return _try_replay(_damaged_game(rng.choice(_GAMES), rng), rng)


def match(rng):
    content = deepcopy(rng.choice(_MATCHES))
    if rng.random() < 0.3:
        seat = rng.choice(rng.choice(content["rounds"]))
        at = rng.randrange(len(seat["log"]))
        entry = rng.choice((*_LOG_ENTRIES, *_ARRIVALS))
        seat["log"] = seat["log"][:at] + entry + seat["log"][at:]
    else:
        content = damaged_tree(content, _MATCHES, rng)
    return _try_replay(with_checksum(content), rng)


def _try_replay(data, rng):
    try:
        game = Replay.from_bytes(data, "some.prism")
        game.game_at(rng.randrange(game.log_result.ticks + 1)).tap(*Action)
    except ReplayError as error:
        return _check_refusal(str(error), "some.prism")
    assert Replay.from_bytes(game.to_bytes(), "copy.prism") == game
    list(islice(Review(game.side()).work(), None if rng.random() < 0.05 else 100))
    player = Player()
    player.send(OpenedFile("some.prism", game.to_bytes))
    while player.screen == "Loading":
        player.step(0)
    _try_keys(player, "right", "end", "left", "v", "escape", "t", "space")
    _browse(MemoryStore({"replays/some.prism": game.to_bytes()}))
    return "opened"


def saved_game(rng):
    mode = rng.choice(("marathon", "pocket"))
    slot = f"saves/{mode}.prism"
    data = _damaged_game(json.loads(_BLOBS[slot]), rng)
    player = Player(store := MemoryStore({slot: data}))
    player.choose(mode.title())
    player.tap("enter")
    while player.screen == "Loading":
        player.step(0)
    if player.warnings:
        assert data in store.blobs.values()
        return _check_refusal(*player.warnings, slot)
    _try_keys(player, "escape", "left", "space")
    player.app.close()
    if store.blobs.get(slot, data) != data:
        Replay.from_bytes(store.blobs[slot], slot).game_at(0)
    return "opened"


def index(rng):
    """Damage the history index. It gives no warning, and is rebuilt from the replays instead."""
    store = MemoryStore(_BLOBS | {"replays/match.prism": json.dumps(_MATCHES[0]).encode()})
    history = HistoryScanner(store, sys.exit)
    run_to_end(history.scan())
    run_to_end(history.save_index())
    valid = store.blobs["history.jsonl"]
    if rng.random() < 0.3:
        data = damaged_bytes(valid, rng)
    else:
        lines = [json.loads(line) for line in valid.splitlines()[1:]]
        body = "".join(json.dumps(line) + "\n" for line in damaged_tree(lines, lines, rng))
        data = f'{{"schema_version": 1, "crc32": {crc32(body.encode())}}}\n{body}'.encode()
    store.blobs["history.jsonl"] = data
    _browse(store)
    return "opened" if store.blobs["history.jsonl"] == data else "refused"


def fumen(rng):
    text = rng.choice(_FUMENS)
    if rng.random() < 0.3:
        text = damaged_bytes(text.encode(), rng).decode(errors="surrogateescape")
    else:
        at = rng.randrange(text.index("@") + 1, len(text) + 1)
        digits = "".join(rng.choices(_FUMEN_DIGITS, k=rng.randint(1, 3)))
        text = text[:at] + digits * rng.choice((1, 1, 1, 3000)) + text[at + len(digits) :]
    try:
        game = from_fumen(text)
    except ValueError as error:
        assert "fumen" in str(error) and ";" in str(error) and str(error).isprintable(), error
        return "refused"
    assert from_fumen(to_fumen(game)).view().rows == game.view().rows
    player = Player(mode="practice")
    player.send(Pasted(text))
    _try_keys(player, "c", "x", "space")
    return "opened"


READERS = {
    trial.__name__: trial
    for trial in (settings, learn_progress, replay, match, saved_game, index, fumen)
}


def _damaged(tree, valid_trees, rng):
    if rng.random() < 0.3:
        return damaged_bytes(json.dumps(tree).encode(), rng)
    return json.dumps(damaged_tree(tree, valid_trees, rng)).encode()


def _damaged_game(content, rng):
    """Damage a replay. Most get a correct checksum and result, so that later checks are reached."""
    if rng.random() < 0.2:
        return _damaged(content, _GAMES, rng)
    if rng.random() < 0.3:
        at = rng.randrange(len(content["log"]))
        entries = "".join(rng.choices(_LOG_ENTRIES, k=rng.randint(1, 6)))
        content = content | {"log": content["log"][:at] + entries}
    else:
        content = damaged_tree(content, _GAMES, rng)
    with suppress(ReplayError):
        game = Replay.from_bytes(with_checksum(content), "")
        cursor = LogCursor(game.start.game(), game.log.text)
        cursor.run(tick=100_000)
        if rng.random() < 0.8:
            content["cut" if game.is_cut else "result"] = GameResult.from_view(
                cursor.game.view()
            )._asdict()
    return with_checksum(content)


def _check_refusal(message, name):
    """A refusal names the file, and has a sentence for the cause and another for the remedy."""
    assert name in message and ". " in message and message.endswith("."), message
    assert message.isprintable() and len(message) < 500, message
    return "refused"


def _try_keys(player, *keys):
    for key in keys:
        player.tap(key)
        player.wait(0.1, frame_us=100_000)
        player.scene()


def _browse(store):
    for form in ("table", "json", "csv"):
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            assert stats.run(store, form) == 0
    player = Player(store)
    player.choose("History")
    _try_keys(player, "n", *["right"] * 11, "d")


def _run_capped(kind, first, count):
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _, hard_limit = resource.getrlimit(resource.RLIMIT_CPU)
    outcomes, slowest = Counter(), 0
    for seed in range(first, first + count):
        print(kind, seed, flush=True)
        began = process_time()
        resource.setrlimit(resource.RLIMIT_CPU, (round(began) + MAX_SECONDS, hard_limit))
        outcomes[READERS[kind](Random(seed))] += 1
        slowest = max(slowest, process_time() - began)
    print(json.dumps({**outcomes, "slowest": round(slowest, 2)}))


if __name__ == "__main__":
    _run_capped(sys.argv[1], *map(int, sys.argv[2:]))
