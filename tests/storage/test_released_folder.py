"""A whole data folder as version 0.1.0 wrote it, and the sheet that it printed for it."""

import json
import os
import re
import shutil
from contextlib import closing
from pathlib import Path
from zlib import crc32

import pytest

from prism_stack import Replay
from prism_stack.cli import main
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.profile import Profile
from prism_stack.storage.store import run_to_end
from support.player import Player

SAMPLES = Path(__file__).parent / "samples"
FOLDER = SAMPLES / "data-v1"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FOLDER, tmp_path / "data")


def test_its_settings_and_records_open(folder):
    profile = Profile(FileStore(folder))
    assert (profile.settings.muted, profile.settings.repeat_delay_ms) == (True, 100)
    assert [profile.record(name) for name in ("high_score", "ultra", "pocket")] == [1354, 2850, 8]
    assert profile.best_time("sprint/40") == (828, 1356, 1956, 2556)
    assert profile.take_warnings() == []


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.prism")), ids=lambda path: path.stem)
def test_each_of_its_games_gives_its_result_and_is_written_back_the_same(path):
    assert json.loads(Replay.load(path).to_bytes()) == json.loads(path.read_bytes())


def test_its_statistics_are_unchanged(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    assert main(["stats", "--csv", "--data-dir", "."]) == 0
    expected = (SAMPLES / "data-v1-stats.csv").read_text().replace("/", os.sep)
    assert capsys.readouterr() == (expected, "")


def test_its_index_is_trusted_without_reading_a_replay(folder):
    index = folder / "history.jsonl"
    header, body = index.read_bytes().split(b"\n", 1)
    # Windows keeps a file's time in steps of 100 ns, so round the times in the stamps to that.
    rounded = re.sub(rb'(?m)^(\["\d+:\d+)\d\d"', rb'\g<1>00"', body)
    header = header.replace(b"%d" % crc32(body), b"%d" % crc32(rounded))
    index.write_bytes(header + b"\n" + rounded)
    for line in rounded.splitlines():
        stamp, name, *_ = json.loads(line)
        size, time_ns = map(int, stamp.split(":"))
        (folder / name).write_bytes(b"?" * size)
        os.utime(folder / name, ns=(time_ns, time_ns))
    history = HistoryScanner(FileStore(folder), pytest.fail)
    run_to_end(history.scan())
    assert [game.score for game in history.game_list.games] == [
        1002,
        1292,
        2850,
        19134,
        8376,
        8,
        0,
        1354,
    ]


@pytest.mark.parametrize(
    ("mode", "floor", "games"), [("Marathon", "OOJZS.LITT", 8), ("Pocket", "OOTTTIIII.", 9)]
)
def test_its_saved_games_go_on_to_their_end_and_are_added_to_the_history_once(
    folder, mode, floor, games
):
    with closing(FileStore(folder)) as store:
        player = Player(store)
        player.choose(mode, "Continue")
        assert (player.screen, player.view.rows[-1]) == ("Paused", floor)
        player.tap("escape")
        player.lose()
    assert len([Replay.load(path) for path in folder.glob("replays/*")]) == games
    assert not (folder / f"saves/{mode.lower()}.prism").exists()
