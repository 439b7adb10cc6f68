"""One trial for each kind of file. A trial damages it, and returns "opened" or "refused"."""

import io
import json
import sys
import tomllib
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from datetime import date
from functools import cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zlib import crc32

from prism_stack import MARATHON, Action, Game, Replay, ReplayError, from_fumen, to_fumen
from prism_stack.app.inputs.events import OpenedFile, OpenedLink, Pasted
from prism_stack.app.outputs.page import Paragraph
from prism_stack.app.screens.lesson import open_lesson
from prism_stack.coach.review import Review
from prism_stack.commands import stats
from prism_stack.learn.course import CHAPTERS, Lesson
from prism_stack.replay.cursor import LogCursor
from prism_stack.replay.recorded_game import GameResult
from prism_stack.storage.backup import BackupExport
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.learn_progress import LearnProgress
from prism_stack.storage.profile import Profile
from prism_stack.storage.replay_files import replay_name
from prism_stack.storage.store import run_to_end
from support.learning import open_puzzles
from support.mutations import (
    damaged_bytes,
    damaged_json,
    damaged_spans,
    damaged_text,
    damaged_tree,
    with_checksum,
)
from support.past_games import past_game
from support.player import Player, steady_clock
from support.stores import MemoryStore

_TESTS = Path(__file__).parents[1]
_FOLDER = _TESTS / "storage/samples/data-v1"
_BLOBS = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in _FOLDER.glob("*/*")}
_FILES = [json.loads(path.read_bytes()) for path in sorted(_TESTS.glob("*/samples/**/*.prism"))]
_GAMES = [content for content in _FILES if "log" in content]
_MATCHES = [content for content in _FILES if "rounds" in content]
_SETTINGS = [json.loads(path.read_bytes()) for path in sorted(_TESTS.glob("**/settings*.json"))]
_PROGRESS = json.loads((_TESTS / "storage/samples/learn-v1.json").read_bytes())
_OWN_PROGRESS = {"schema_version": 1, "lessons": ["hold"]}
_LESSONS = [
    tomllib.loads(path.read_text("utf-8"))
    for path in sorted(Path(str(files("prism_stack.learn"))).glob("lessons/*/*.toml"))
]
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


def settings(rng):
    data = damaged_json(rng.choice(_SETTINGS), _SETTINGS, rng)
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
    data = damaged_json(_PROGRESS, [_PROGRESS], rng)
    player = Player(store := MemoryStore({"learn.json": data}), today=lambda: date(2030, 1, 1))
    warnings = player.warnings
    _try_learning(player)
    if warnings:
        assert store.blobs["learn.json"] == data
        return _check_refusal(*warnings, "learn.json")
    assert not LearnProgress(store).take_warnings()
    return "opened"


def _try_learning(player):
    player.tap("tab", "tab")
    player.choose("Daily")
    _try_keys(player, "escape")
    open_puzzles(player)
    _try_keys(player, "h", "space", "w")


def lesson(rng):
    content = deepcopy(rng.choice(_LESSONS))
    if rng.random() < 0.5:
        board = rng.choice(content["boards"])
        table, key = rng.choice(((board, "picture"), (board, "queue"), (content, "text")))
        table[key] = damaged_text(table[key], rng)
    else:
        content = damaged_tree(content, _LESSONS, rng)
    source = "".join(f"{json.dumps(key)} = {_as_toml(value)}\n" for key, value in content.items())
    if rng.random() < 0.15:
        source = damaged_text(source, rng)
    try:
        read = Lesson(CHAPTERS[0], "01-some.toml", source)
        assert read.exercises
    except ValueError as error:
        assert str(error).startswith("01-some.toml") and str(error).isprintable(), error
        return "refused"
    if len(read.text) < 1000:  # The course's own tests refuse a text that is far shorter.
        player = Player()
        open_lesson(player.app._context, read)
        _try_keys(player, "h", "space", "w")
    return "opened"


def _as_toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {_as_toml(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return json.dumps(value)


def reviews(rng):
    """Damage the coach's figures. They give no warning, and are worked out again instead."""
    blobs = _reviewed_history()
    content = json.loads(blobs["reviews.json"])
    data = damaged_json(content, [content], rng)
    store = MemoryStore(blobs | {"reviews.json": data})
    player = Player(store, clock=steady_clock(0.004))
    player.choose("History")
    was_refused = _is_reviewing(player)
    if rng.random() < 0.1:
        _finish_reviewing(player)
    _try_keys(player, "l", "escape")
    assert not player.warnings
    return "refused" if was_refused else "opened"


@cache
def _reviewed_history():
    game = past_game(pieces=200)
    player = Player(MemoryStore({replay_name(game): game.to_bytes()}))
    player.choose("History")
    _finish_reviewing(player)
    return player.store.blobs


def _is_reviewing(player):
    return "is looking through" in _last_paragraph(player).text


def _finish_reviewing(player):
    while _is_reviewing(player):
        player.step(0)


def _last_paragraph(player):
    return [item for item in player.page.items if isinstance(item, Paragraph)][-1]


def backup(rng):
    """Import a damaged zip file, or a whole one with a damaged file in it."""
    contents = {"learn.json": _PROGRESS, "settings.json": rng.choice(_SETTINGS)}
    contents["saves/versus.prism"] = rng.choice(_MATCHES)
    blobs = {name: json.dumps(content).encode() for name, content in contents.items()}
    name = rng.choice((*contents, "learn.json", None, None))
    if name:
        blobs[name] = damaged_json(contents[name], [contents[name]], rng)
    data = exported(blobs) if name else b"PK" + damaged_spans(exported(blobs)[2:], rng)
    store = MemoryStore({"learn.json": json.dumps(_OWN_PROGRESS).encode()})
    player = Player(store, today=lambda: date(2030, 1, 1))
    player.send(OpenedFile("some.zip", lambda: data))
    player.wait(0.1)
    status = _last_paragraph(player)
    assert "some.zip" in status.text and status.text.isprintable(), status.text
    _try_keys(player, "escape")
    _try_learning(player)
    progress = LearnProgress(store)
    assert "hold" in progress.state.lessons
    assert not progress.take_warnings() and not Profile(store).take_warnings()
    if name and status.tone != "good":
        assert blobs[name] in store.blobs.values(), "what is not merged must be kept"
    return "opened" if status.tone == "good" else "refused"


def exported(blobs):
    """Return a backup without the time in it, so that a seed always gives the same bytes."""
    export, packed = BackupExport(MemoryStore(blobs)), io.BytesIO()
    run_to_end(export.steps())
    with ZipFile(io.BytesIO(export.content)) as dated, ZipFile(packed, "w") as undated:
        for name in dated.namelist():
            undated.writestr(ZipInfo(name), dated.read(name), ZIP_DEFLATED)
    return packed.getvalue()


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


@cache
def _indexed_blobs():
    matches = {f"replays/{each['id']}.prism": json.dumps(each).encode() for each in _MATCHES}
    store = MemoryStore(_BLOBS | matches)
    history = HistoryScanner(store, sys.exit)
    run_to_end(history.scan())
    run_to_end(history.save_index())
    return store.blobs


def index(rng):
    """Damage the history index. It gives no warning, and is rebuilt from the replays instead."""
    store = MemoryStore(dict(_indexed_blobs()))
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


def _damaged_fumen(rng):
    text = rng.choice(_FUMENS)
    if rng.random() < 0.3:
        return damaged_bytes(text.encode(), rng).decode(errors="surrogateescape")
    at = rng.randrange(text.index("@") + 1, len(text) + 1)
    digits = "".join(rng.choices(_FUMEN_DIGITS, k=rng.randint(1, 3)))
    return text[:at] + digits * rng.choice((1, 1, 1, 3000)) + text[at + len(digits) :]


def fumen(rng):
    text = _damaged_fumen(rng)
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


def position_link(rng):
    """Open what follows the # of a page's address, some of which a browser has escaped."""
    fragment = quote(_damaged_fumen(rng), rng.choice(("", "@/+?")), errors="surrogateescape")
    player = Player(in_browser=True, address="https://example.org/")
    player.send(OpenedLink(fragment))
    if player.warnings:
        [warning] = player.warnings
        assert "fumen" in warning and warning.isprintable() and len(warning) < 500, warning
        return "refused"
    _try_keys(player, "page down", "page down", "space", "escape")
    player.choose("Copy link")
    return "opened"


FILE_TRIALS = (
    *(settings, learn_progress, lesson, reviews, backup),
    *(replay, match, saved_game, index, fumen, position_link),
)


def _damaged_game(content, rng):
    """Damage a replay. Most get a correct checksum and result, so that later checks are reached."""
    if rng.random() < 0.2:
        return damaged_json(content, _GAMES, rng)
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
    player = Player(store, clock=steady_clock(0.004))  # which leaves the coach little time
    player.choose("History")
    _try_keys(player, "n", *["right"] * 11, "d")
