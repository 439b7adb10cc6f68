"""The `stats` subcommand prints the history as a table, JSON or CSV."""

import csv
import json

import pytest

from prism_stack import MODERN, Ultra
from prism_stack.commands import stats
from prism_stack.storage.file_store import FileStore
from support.past_games import SEED, past_game
from support.stores import MemoryStore

HEADER = "date,mode,outcome,score,lines,level,pieces,ticks,seconds,seed,size,goal,file"


@pytest.fixture
def store():
    ultra = past_game(3, day=3, mode="ultra", rules=MODERN, goal=Ultra(2))
    games = {"a": past_game(1, 12), "b": past_game(2, 200, day=2), "c": ultra}
    return MemoryStore({f"replays/{name}.prism": game.to_bytes() for name, game in games.items()})


@pytest.mark.parametrize(
    ("form", "text"),
    [("table", "No games have been recorded yet."), ("json", "[]"), ("csv", HEADER)],
)
def test_an_empty_history_prints_little_and_creates_nothing(form, text, capsys):
    store = MemoryStore()
    assert stats.run(store, form) == 0
    assert capsys.readouterr() == (text + "\n", "")
    assert store.blobs == {}


def test_json_lists_every_game_and_names_a_bad_file(store, capsys):
    store.blobs["replays/bad.prism"] = b"?"
    assert stats.run(store, "json") == 0
    out, err = capsys.readouterr()
    rows = json.loads(out)
    assert [row["outcome"] for row in rows] == ["finished", "lost", "unfinished"]
    assert [row["goal"] for row in rows] == [2, None, None]
    expected = {"pieces": 12, "ticks": 1440, "seconds": 12, "seed": SEED, "size": "10x20"}
    assert expected.items() <= rows[2].items()
    assert "bad.prism" in err


def test_the_table_lines_up(store, capsys):
    stats.run(store, "table")
    header, *lines = capsys.readouterr().out.splitlines()
    assert header.split() == HEADER.split(",")
    assert [line.index("replays/") for line in lines] == [header.index("file")] * 3


def test_a_path_stays_text_in_a_spreadsheet(store, capsys):
    store.locate = lambda _: '=SUM(1,"2")\x1b\n'
    stats.run(store, "csv")
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    assert [row["file"] for row in rows] == ['\'=SUM(1,"2")??'] * 3


def test_a_folder_that_cannot_be_read_is_a_failure(tmp_path, capsys):
    (tmp_path / "replays").touch()
    assert stats.run(FileStore(tmp_path), "json") == 1
    assert "a file stands where its folder should be" in capsys.readouterr().err
