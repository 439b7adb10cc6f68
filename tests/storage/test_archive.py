"""Saved games and the history stay whole, even when saves fail or two copies run at once."""

from contextlib import closing
from dataclasses import replace

import pytest

from prism_stack import Action, Replay, ReplayError
from prism_stack.storage.archive import Archive
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.store import SaveError
from support.past_games import past_game
from support.stores import MemoryStore, SlowStore

SLOT = "saves/marathon.prism"
FILED = "replays/2026-03-01-102030-marathon-0000000000000001.prism"


def games(store):
    """The number and length of each game under `replays`."""
    archive = Archive(MemoryStore({name: store.blobs[name] for name in store.stamps("replays")}))
    archive.refresh_history()
    return [(int(game.id, 16), game.pieces) for game in archive.history]


def test_saves_show_at_once_and_are_written_together():
    store = SlowStore()
    archive = Archive(store)
    for pieces in (1, 2, 3):
        archive.save_game(past_game(pieces=pieces))
    assert (archive.saved_game("marathon").result.pieces, store.writes) == (3, 0)
    store.run_jobs()
    assert store.writes == 1
    assert Archive(store).saved_game("marathon").result.pieces == 3
    assert Archive(store).saved_game("pocket") is None


@pytest.mark.parametrize(("pieces", "expected"), [(9, []), (10, [(1, 10)])])
@pytest.mark.parametrize("by_another_copy", [False, True])
def test_a_replaced_save_goes_to_the_history_if_it_has_ten_pieces(
    pieces, expected, by_another_copy
):
    store = SlowStore()
    archive = Archive(store)
    (Archive(store) if by_another_copy else archive).save_game(past_game(1, pieces))
    archive.save_game(past_game(2))
    store.run_jobs()
    assert games(store) == expected
    assert int(Archive(store).saved_game("marathon").id, 16) == 2


def test_a_game_is_added_to_the_history_once_in_its_latest_state():
    store = MemoryStore()
    archive = Archive(store)
    for pieces in (10, 12, 11):
        archive.add_to_history(past_game(pieces=pieces))
    archive.refresh_history()
    assert [(game.name, game.pieces) for game in archive.history] == [(FILED, 12)]
    assert games(store) == [(1, 12)]


def continued_game(pieces, then):
    """Game 1 as one copy took it on from its tenth piece."""
    return past_game(pieces=pieces, from_the_tenth=then)


def test_a_game_that_two_copies_played_on_differently_is_kept_both_ways():
    store = MemoryStore()
    for pieces in (11, 12):
        for then in (Action.ROTATE_CW, Action.HOLD, Action.ROTATE_CCW):
            Archive(store).add_to_history(continued_game(pieces, then))
    Archive(store).add_to_history(past_game(pieces=10))
    assert games(store) == [(0x10002, 12), (0x10001, 12), (1, 12)]


def test_two_endings_of_one_game_are_both_kept():
    store = MemoryStore()
    endings = [continued_game(200, then) for then in (Action.ROTATE_CW, Action.HOLD)]
    for ending in endings * 2:
        Archive(store).add_to_history(ending)
    filed = [Replay.from_bytes(store.blobs[name], name) for name in store.stamps("replays")]
    assert [game.log for game in filed] == [ending.log for ending in endings]


@pytest.mark.parametrize("step", [Archive.save_game, Archive.discard_saved_game])
def test_what_another_copy_left_in_the_slot_is_added_to_the_history_before_it_goes(step):
    store = MemoryStore()
    Archive(store).save_game(continued_game(13, Action.HOLD))
    step(Archive(store), continued_game(12, Action.ROTATE_CW))
    assert games(store) == [(1, 13)]


def test_a_game_can_be_continued_though_another_copy_took_it_to_its_end():
    slot, ended = continued_game(12, Action.HOLD), continued_game(200, Action.ROTATE_CW)
    store = MemoryStore({SLOT: slot.to_bytes(), FILED: ended.to_bytes()})
    assert Archive(store).saved_game("marathon") == slot


def test_a_slot_left_behind_by_a_crash_gives_way_to_the_game_in_the_history():
    store = MemoryStore({SLOT: past_game(pieces=11).to_bytes(), FILED: past_game().to_bytes()})
    assert Archive(store).saved_game("marathon") == past_game()


def test_a_game_is_added_to_the_history_beside_another_that_was_given_its_name():
    store = MemoryStore({FILED: past_game(2).to_bytes()})
    Archive(store).add_to_history(past_game(1, 11))
    assert set(games(store)) == {(2, 12), (0x10001, 11)}


def test_a_game_deleted_while_saves_fail_does_not_come_back():
    store = MemoryStore({FILED: past_game(pieces=11).to_bytes()})
    archive = Archive(store)
    archive.save_game(past_game(pieces=11))
    archive.refresh_history()
    store.save_failure = "the disk is full"
    archive.save_game(past_game())
    archive.delete(*archive.history)
    store.save_failure = None
    archive.retry()
    assert list(store.blobs) == ["history.jsonl"]


def test_discarding_a_game_leaves_another_game_in_the_slot():
    store = MemoryStore()
    Archive(store).save_game(past_game(2))
    Archive(store).discard_saved_game(past_game(1))
    assert SLOT in store.blobs
    Archive(store).discard_saved_game(past_game(2))
    assert SLOT not in store.blobs


def test_a_failed_history_write_keeps_the_slot_warns_once_and_is_retried():
    class NoReplays(MemoryStore):
        """A store that cannot write to the replays folder."""

        is_broken = True

        def update(self, name, max_bytes, updater):
            if self.is_broken and name.startswith("replays/"):
                raise SaveError("the disk is full")
            super().update(name, max_bytes, updater)

    store, game = NoReplays(), past_game()
    archive = Archive(store)
    for step in (archive.save_game, archive.add_to_history, archive.discard_saved_game):
        step(game)
    assert archive.saved_game("marathon") is None
    archive.save_game(past_game(2))
    assert store.blobs[SLOT] == game.to_bytes()
    [warning] = archive.take_warnings()
    assert "the disk is full" in warning
    store.is_broken = False
    archive.save_game(past_game(2))
    assert games(store) == [(1, 12)]
    assert store.blobs[SLOT] == past_game(2).to_bytes()


def test_a_slot_left_by_a_crash_after_the_end_is_not_offered():
    ended = past_game(pieces=200).to_bytes()
    store = MemoryStore({SLOT: past_game().to_bytes(), FILED: ended})
    assert Archive(store).saved_game("marathon") is None
    assert store.blobs == {FILED: ended}


@pytest.mark.parametrize("is_read_first", [False, True])
def test_a_bad_slot_is_moved_aside(is_read_first):
    store = MemoryStore({SLOT: b"{half"})
    archive = Archive(store)
    if is_read_first:
        assert archive.saved_game("marathon") is None
    archive.save_game(past_game())
    [aside] = store.stamps("damaged")
    [warning] = archive.take_warnings()
    assert store.blobs[aside] == b"{half"
    assert SLOT in warning
    assert aside in warning


def test_deleting_shows_at_once_and_takes_every_copy():
    store = SlowStore({FILED: past_game().to_bytes(), "replays/b.prism": past_game(2).to_bytes()})
    store.blobs["replays/copy.PRISM"] = store.blobs[FILED]
    archive = Archive(store)
    archive.refresh_history()
    assert archive.history is None
    store.run_jobs()
    kept, doomed = archive.history
    archive.delete(doomed)
    assert archive.history == [kept]
    store.run_jobs()
    assert archive.history == [kept]
    assert list(store.stamps("replays")) == ["replays/b.prism"]
    assert archive.load_replay(kept).id == kept.id
    with pytest.raises(ReplayError, match="moved or deleted"):
        archive.load_replay(doomed)


def test_on_disk_the_folders_hold_nothing_but_games(tmp_path):
    with closing(FileStore(tmp_path)) as store:
        archive = Archive(store)
        archive.save_game(past_game(1))
        store.close()
        archive.save_game(past_game(2, 3))
        archive.discard_saved_game(past_game(2, 3))
    assert archive.take_warnings() == []
    assert list(tmp_path.glob("*/*")) == [tmp_path / FILED]


def test_an_error_in_writing_one_game_is_reported_and_blocks_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "prism_stack.storage.replay_files.ReplayFiles.add_to_history", lambda *_: 1 / 0
    )
    store = FileStore(tmp_path)
    archive = Archive(store)
    archive.add_to_history(past_game(1))
    archive.save_game(past_game(2))
    with pytest.raises(ZeroDivisionError):
        store.close()
    assert Replay.load(tmp_path / SLOT).id == past_game(2).id
    [warning] = archive.take_warnings()
    assert "a fault of its own" in warning


def listed(store):
    archive = Archive(store)
    archive.refresh_history()
    return archive


def test_one_id_with_two_logs_is_two_games_and_deleting_one_leaves_the_other():
    here, there = continued_game(12, Action.HOLD), continued_game(14, Action.ROTATE_CW)
    store = MemoryStore({FILED: here.to_bytes(), "replays/synced.prism": there.to_bytes()})
    store.blobs["replays/earlier.prism"] = continued_game(11, Action.ROTATE_CW).to_bytes()
    archive = listed(store)
    by_length = {game.pieces: game for game in archive.history}
    assert sorted(game.pieces for game in archive.history) == [12, 14]
    archive.delete(by_length[14])
    assert list(store.stamps("replays")) == [FILED]


def test_one_id_and_one_log_with_two_seeds_is_two_games():
    game = past_game()
    other = replace(game, start=game.start._replace(seed=8))
    store = MemoryStore({FILED: game.to_bytes(), "replays/b.prism": other.to_bytes()})
    assert len(listed(store).history) == 2


@pytest.mark.parametrize(("pieces", "expected"), [(9, []), (10, [10])])
def test_a_saved_game_is_listed_from_ten_pieces(pieces, expected):
    store = MemoryStore({SLOT: past_game(pieces=pieces).to_bytes()})
    assert [game.pieces for game in listed(store).history] == expected


def test_a_saved_game_that_was_stored_as_a_branch_is_listed_once():
    store = MemoryStore({FILED: continued_game(200, Action.ROTATE_CW).to_bytes()})
    archive = Archive(store)
    archive.save_game(continued_game(12, Action.HOLD))
    archive.add_to_history(continued_game(12, Action.HOLD))
    archive.refresh_history()
    assert [archive.is_saved_game(game) for game in archive.history] == [True, False]


@pytest.mark.parametrize("change", [(b'"version": 1', b'"version": 99'), (b"marathon/1", b"x/9")])
def test_a_newer_versions_files_are_left_alone(change):
    newer = past_game().to_bytes().replace(*change)
    theirs = {SLOT: newer, FILED: newer, "history.jsonl": b'{"schema_version": 2}\n'}
    store = MemoryStore(theirs)
    archive = Archive(store)
    assert archive.saved_game("marathon") is None
    assert "Update Prism Stack" in archive.take_warnings()[0]
    for step in (archive.save_game, archive.add_to_history, archive.discard_saved_game):
        step(past_game())
    archive.refresh_history()
    assert {name: store.blobs[name] for name in theirs} == theirs
    assert [game.pieces for game in archive.history] == [12]
    assert not store.stamps("damaged")


def test_adding_a_game_to_the_history_touches_no_other_file():
    class OneGameOnly(MemoryStore):
        """A store that lets only one game's file be touched."""

        def stamps(self, folder):
            pytest.fail("filing listed a folder")

        def read(self, name, max_bytes):
            assert name == FILED
            return super().read(name, max_bytes)

    store = OneGameOnly()
    Archive(store).add_to_history(past_game())
    assert list(store.blobs) == [FILED]
