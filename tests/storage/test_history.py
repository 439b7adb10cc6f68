"""The list of past games follows the replay files, whatever state the index is in."""

from zlib import crc32

import pytest

from prism_stack.storage import history_index
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.history import HistoryScanner
from prism_stack.storage.store import run_to_end
from support.past_games import past_game
from support.stores import MemoryStore

INDEX = "history.jsonl"


def read(store):
    history = HistoryScanner(store, pytest.fail)
    run_to_end(history.scan())
    run_to_end(history.save_index())
    return [(game.name.removeprefix("replays/"), game.pieces) for game in history.game_list.games]


@pytest.fixture
def store():
    old, new = past_game(2, 10, day=1), past_game(1, 11, day=2)
    store = MemoryStore({"replays/old.prism": old.to_bytes(), "replays/new.PRISM": new.to_bytes()})
    assert read(store) == [("new.PRISM", 11), ("old.prism", 10)]
    return store


def test_added_changed_and_removed_files_are_noticed(store):
    del store.blobs["replays/new.PRISM"]
    store.blobs["replays/old.prism"] = past_game(2, 12).to_bytes()
    store.blobs["replays/z earlier copy.prism"] = past_game(2, 11).to_bytes()
    store.blobs["replays/notes.txt"] = b"not a game"
    assert read(store) == [("old.prism", 12)]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-9], lambda data: data.replace(b", 11, ", b", 99, ")],
)
def test_a_damaged_index_is_rebuilt(store, damage):
    sound = store.blobs[INDEX]
    store.blobs[INDEX] = damage(sound)
    assert store.blobs[INDEX] != sound
    assert read(store) == [("new.PRISM", 11), ("old.prism", 10)]
    assert store.blobs[INDEX] == sound


def test_an_index_of_version_1_spares_reading_the_replays():
    body = (
        b'["0", "replays/a.prism", "01", "2026-03-01T10:20:30Z", "sprint", "modern/1", '
        b"10, 20, 40, 7, 1, 900, 40, 1, 101, 7200, true, true]\n"
        b'["0", "replays/b.prism"]\n'
    )
    header = b'{"schema_version": 1, "crc32": %d}\n' % crc32(body)
    assert read(MemoryStore({INDEX: header + body, "replays/a.prism": b""})) == [("a.prism", 101)]


@pytest.mark.parametrize(
    "change",
    [
        *({"rules": "marathon/2"}, {"width": 11}, {"height": 0}, {"ticks": 10**400}),
        *({"date": "\ud800"}, {"date": "2026-02-30T00:00:00Z"}, {"mode": "\0"}, {"id": "\ud800"}),
    ],
)
def test_a_line_that_no_game_could_give_is_read_again_from_its_replay(store, change):
    [entries] = history_index.decode(store.blobs[INDEX])
    store.blobs[INDEX] = history_index.encode(
        history_index.encode_line(
            history_index.IndexEntry(stamp, game._replace(pieces=99, **change))
        )
        for stamp, game in entries
    )
    assert read(store) == [("new.PRISM", 11), ("old.prism", 10)]


def test_bad_files_warn_once_and_hide_no_other(tmp_path):
    (tmp_path / "replays/folder.prism").mkdir(parents=True)
    (tmp_path / "replays/cut.prism").write_bytes(past_game(2).to_bytes()[:50])
    (tmp_path / "replays/good.prism").write_bytes(past_game().to_bytes())
    warnings = []
    history = HistoryScanner(FileStore(tmp_path), warnings.append)
    run_to_end(history.scan())
    run_to_end(history.scan())
    assert [game.name for game in history.game_list.games] == ["replays/good.prism"]
    cut, folder = warnings
    assert "cut.prism" in cut
    assert "folder.prism" in folder
