"""A backup holds everything, and importing one merges and never deletes."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from prism_stack import Action
from prism_stack.app.inputs.events import OpenedFile
from prism_stack.app.outputs.frame import Download
from prism_stack.cli import main
from prism_stack.storage.archive import Archive
from prism_stack.storage.backup import BackupError, BackupExport, BackupImport
from prism_stack.storage.profile import Profile
from prism_stack.storage.store import run_to_end
from support.past_games import past_game
from support.player import Player, store_with
from support.stores import MemoryStore

SLOT = "saves/marathon.prism"


def exported(blobs):
    export = BackupExport(MemoryStore(blobs))
    run_to_end(export.steps())
    return export.content


def merge(store, content):
    backup = BackupImport(store, "mine.zip", content)
    backup.merge_settings(Profile(store))
    run_to_end(backup.steps())
    return backup


def lengths(store):
    archive = Archive(store)
    archive.refresh_history()
    return sorted(game.pieces for game in archive.history)


def test_everything_arrives_even_kinds_of_data_that_do_not_exist_yet():
    blobs = {"replays/a b.prism": past_game().to_bytes(), "later/progress.json": b"{}"}
    store = MemoryStore()
    assert merge(store, exported(blobs)).added == 2
    assert store.blobs == blobs
    assert merge(store, exported(blobs)).added == 0


def test_the_better_records_win_and_our_own_preferences_stay():
    store = store_with(high_score=900, best_lines=5, master_volume=0.2)
    theirs = store_with(high_score=100, best_lines=50, master_volume=1.0, high_contrast=True)
    merge(store, exported(theirs.blobs))
    saved = json.loads(store.blobs["settings.json"])
    assert (saved["high_score"], saved["best_lines"]) == (900, 50)
    assert (saved["settings"]["master_volume"], saved["settings"]["high_contrast"]) == (0.2, True)


@pytest.mark.parametrize(
    ("theirs", "waiting", "games"),
    [
        (past_game(1, 14), 14, [14]),
        (past_game(1, 11), 12, [12]),
        (past_game(2, 3), 12, [3, 12]),
        (past_game(1, 13, from_the_tenth=Action.HOLD), 12, [12, 13]),
    ],
)
def test_two_saved_games_for_one_slot_both_survive(theirs, waiting, games):
    store = MemoryStore({SLOT: past_game(1, 12).to_bytes()})
    merge(store, exported({SLOT: theirs.to_bytes()}))
    assert (Archive(store).saved_game("marathon").result.pieces, lengths(store)) == (waiting, games)


@pytest.mark.parametrize(
    "name", ["../out", "/etc/out", "a\\..\\out", "C:out", "replays.lock", "ours.txt"]
)
def test_a_name_that_is_taken_or_leaves_the_folder_is_kept_under_imported(name):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("prism-stack-backup.txt", b"")
        archive.writestr(name, b"theirs")
    store = MemoryStore({"ours.txt": b"ours"})
    merge(store, packed.getvalue())
    [aside] = store.stamps("imported")
    assert store.blobs == {"ours.txt": b"ours", aside: b"theirs"}
    assert aside.count("/") == 1


def test_what_is_no_backup_is_refused_with_its_cause():
    other = BytesIO()
    with ZipFile(other, "w") as archive:
        archive.writestr("photo.jpg", b"")
    with pytest.raises(BackupError, match="not a Prism Stack backup"):
        merge(MemoryStore(), other.getvalue())
    with pytest.raises(BackupError, match="not a whole zip file"):
        merge(MemoryStore(), exported({"notes.txt": b""})[:-10])


def test_the_commands_carry_data_between_folders_and_overwrite_no_file(tmp_path, capsys):
    old, new, file = tmp_path / "old", tmp_path / "new", str(tmp_path / "mine.zip")
    (old / "saves").mkdir(parents=True)
    (old / SLOT).write_bytes(past_game().to_bytes())
    (old / "settings.json").write_text('{"schema_version": 1, "high_score": 77}')
    assert main(["export", file, "--data-dir", str(old)]) == 0
    assert main(["export", file, "--data-dir", str(old)]) == 1
    assert "Choose another name" in capsys.readouterr().err
    assert main(["import", file, "--data-dir", str(new)]) == 0
    assert (new / SLOT).read_bytes() == past_game().to_bytes()
    assert json.loads((new / "settings.json").read_text())["high_score"] == 77


def test_a_page_downloads_a_backup_that_a_window_takes_by_a_drop():
    page = Player(store_with(high_score=77, keys={"hold": ["v"]}), in_browser=True)
    page.choose("Settings", "Your data", "Export")
    page.step(0)
    [download] = page.frame.requests
    assert isinstance(download, Download)
    window = Player()
    window.send(OpenedFile(download.name, lambda: download.content))
    window.step(0)
    assert (window.screen, window.saved["high_score"]) == ("Your data", 77)
    assert window.app.means("v", Action.HOLD)


def test_a_desktop_exports_to_its_downloads_folder_and_imports_from_there(tmp_path):
    fresh = Player(backup_folder=tmp_path)
    fresh.choose("Settings", "Your data", "Import")
    assert "There is no" in fresh.page.items[-1].text
    Player(store_with(high_score=77), backup_folder=tmp_path).choose(
        "Settings", "Your data", "Export"
    )
    fresh.choose("Import")
    assert fresh.saved["high_score"] == 77


def with_entries(entries):
    packed = BytesIO(exported({"a.txt": b""}))
    with ZipFile(packed, "a") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_an_entry_with_no_name_or_with_a_folders_name_is_put_aside():
    store = MemoryStore()
    merge(store, with_entries({"replays": b"1", "zzzz": b"2"}).replace(b"zzzz", b"\0zzz"))
    aside = [data for name, data in store.blobs.items() if name.startswith("imported/")]
    assert (sorted(aside), "replays" in store.blobs) == ([b"1", b"2"], False)


def test_records_of_a_newer_version_are_not_said_to_be_merged():
    summary = merge(MemoryStore(), with_entries({"settings.json": b'{"schema_version": 99}'}))
    assert "Records are merged" not in summary.summary()


def test_an_import_that_cannot_be_saved_says_so():
    player = Player(MemoryStore({"settings.json": b"{damaged"}))
    player.send(OpenedFile("mine.zip", lambda: exported(store_with(high_score=5).blobs)))
    player.wait(0.2)
    assert "could be saved" in player.page.items[-1].text


def test_a_restored_game_is_offered_at_once(playing):
    playing.tap("space", "escape")
    backup = exported(playing.store.blobs)
    playing.tap("r", "escape")
    playing.choose("Title")
    playing.send(OpenedFile("mine.zip", lambda: backup))
    playing.wait(0.2)
    playing.tap("escape")
    playing.choose("Marathon")
    assert playing.selected.label == "Continue"


def test_exporting_a_folder_with_no_data_is_refused(tmp_path, capsys):
    assert main(["export", str(tmp_path / "e.zip"), "--data-dir", str(tmp_path / "typo")]) == 1
    assert "nothing to export" in capsys.readouterr().err
