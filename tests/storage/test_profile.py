"""Settings and records apply at once, and are merged into settings.json in the background."""

import json

import pytest

from prism_stack.storage.profile import Profile
from prism_stack.storage.settings import Settings
from prism_stack.storage.store import UnreadableError
from support.stores import MemoryStore

FILE = "settings.json"


def saved(store):
    return json.loads(store.blobs[FILE])


def test_a_first_run_has_defaults_and_writes_only_when_something_changes():
    store = MemoryStore()
    profile = Profile(store)

    profile.change(muted=False)
    profile.offer_records({"high_score": 0})

    assert profile.settings == Settings()
    assert profile.record("high_score") == 0
    assert profile.take_warnings() == []
    assert store.blobs == {}


def test_only_a_better_result_beats_a_record():
    store = MemoryStore()
    Profile(store).offer_records({"high_score": 500, "best_lines": 4})

    assert Profile(store).offer_records({"high_score": 500, "best_lines": 5}) == {"best_lines"}
    assert Profile(store).offer_records({"high_score": 100}) == frozenset()
    assert (saved(store)["high_score"], saved(store)["best_lines"]) == (500, 5)


def test_nothing_that_would_spoil_the_file_reaches_it():
    store = MemoryStore()
    profile = Profile(store)

    with pytest.raises(ValueError, match="master_volume"):
        profile.change(master_volume=1.5)
    profile.offer_records({"schema_version": 2})
    profile.offer_records({"high_score": 10**30})

    assert Profile(store).settings == Settings()
    assert Profile(store).record("high_score") == 2**53 - 1


def test_changes_apply_at_once_and_those_that_wait_share_one_write():
    store, jobs = MemoryStore(), []
    store.submit = jobs.append
    profile = Profile(store)

    for step in range(51):
        profile.change(master_volume=step / 100)
    assert (profile.settings.master_volume, store.writes) == (0.5, 0)
    for job in jobs:
        job()

    assert (saved(store)["settings"]["master_volume"], store.writes) == (0.5, 1)


def test_two_copies_keep_the_best_of_each_record():
    store = MemoryStore()
    first, second = Profile(store), Profile(store)

    first.offer_records({"high_score": 900, "best_lines": 2})
    second.offer_records({"high_score": 300, "best_lines": 7})

    assert (saved(store)["high_score"], saved(store)["best_lines"]) == (900, 7)
    assert second.record("high_score") == 900


def test_a_copy_writes_only_the_preferences_that_it_changed_since_its_last_save():
    store = MemoryStore()
    first, second = Profile(store), Profile(store)

    first.change(master_volume=0.1)
    second.change(master_volume=0.2, muted=True)
    first.change(high_contrast=True)

    assert Profile(store).settings == Settings(0.2, muted=True, high_contrast=True)


def test_unknown_keys_added_during_a_run_survive():
    store = MemoryStore()
    profile = Profile(store)
    store.blobs[FILE] = b'{"schema_version": 1, "extra": 1, "settings": {"extra": 2}}'

    profile.change(muted=True)

    assert (saved(store)["extra"], saved(store)["settings"]["extra"]) == (1, 2)


def test_a_file_deleted_during_a_run_is_written_again_whole():
    store = MemoryStore()
    profile = Profile(store)
    profile.change(muted=True)
    profile.offer_records({"high_score": 900})
    store.blobs.clear()

    profile.change(high_contrast=True)

    assert Profile(store).settings == Settings(muted=True, high_contrast=True)
    assert saved(store)["high_score"] == 900


@pytest.mark.parametrize("bad_from_the_start", [True, False])
def test_a_bad_file_warns_once_and_is_never_saved_over(bad_from_the_start):
    bad = {FILE: b'{"schema_version": 2}'}
    store = MemoryStore(bad if bad_from_the_start else {})
    profile = Profile(store)
    store.blobs.update(bad)

    profile.change(muted=True)
    profile.offer_records({"high_score": 100})

    [warning] = profile.take_warnings()
    assert warning.startswith("Cannot use settings.json: its schema_version is 2")
    assert profile.take_warnings() == []
    assert (profile.settings.muted, profile.record("high_score")) == (True, 100)
    assert store.blobs == bad

    store.blobs.clear()
    profile.change(muted=False)
    assert store.blobs == {}


def test_a_failed_save_warns_once_and_is_retried_at_the_next_change():
    store = MemoryStore()
    profile = Profile(store)
    store.save_failure = "the disk is full"

    profile.offer_records({"high_score": 100})
    profile.change(muted=True)
    [warning] = profile.take_warnings()
    assert warning.startswith("Cannot save settings.json: the disk is full.")

    store.save_failure = None
    profile.change(high_contrast=True)
    assert Profile(store).settings == Settings(muted=True, high_contrast=True)
    assert saved(store)["high_score"] == 100

    store.save_failure = "the disk is full"
    profile.change(muted=False)
    assert profile.take_warnings() == [warning]


def test_a_warning_makes_the_folders_name_printable():
    store = MemoryStore({FILE: b""})
    store.locate = lambda name: "/\x1b[2J\n\udcff" + "long/" * 500 + name

    [warning] = Profile(store).take_warnings()

    assert warning.isprintable()
    assert len(warning) < 300
    assert "/settings.json: it is empty" in warning


def settings_file(**content):
    return json.dumps({"schema_version": 1, **content}).encode()


def test_merging_keeps_the_better_records_our_choices_and_all_unknown_keys():
    ours = settings_file(
        high_score=900,
        times={"sprint/40": [5000], "dig/10": [700]},
        settings={"tune": "B", "ghost": True, "both": "ours"},
        extra={"a": 1},
    )
    theirs = settings_file(
        high_score=300,
        best_lines=7,
        records={"ultra": 50},
        times={"sprint/40": [4000], "dig/10": [800]},
        settings={"tune": "C", "ghost": False, "keys": {"hold": ["v"]}, "both": 0, "new": 2},
        extra={"a": 9, "b": 2},
    )
    store = MemoryStore({FILE: ours})
    profile = Profile(store)

    profile.merge(theirs)

    for each in (profile, Profile(store)):
        assert [each.record(name) for name in ("high_score", "best_lines", "ultra")] == [900, 7, 50]
        assert (each.best_time("sprint/40"), each.best_time("dig/10")) == ((4000,), (700,))
        assert (each.settings.tune, each.settings.ghost) == ("B", False)
        assert list(dict(each.settings.keys)["hold"]) == ["v"]
    assert saved(store)["extra"] == {"a": 1, "b": 2}
    assert (saved(store)["settings"]["both"], saved(store)["settings"]["new"]) == ("ours", 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"{half", "not valid JSON"), (b'{"schema_version": 2, "high_score": 5}', "version")],
)
def test_merging_a_damaged_or_newer_file_names_the_cause_and_changes_nothing(data, cause):
    store = MemoryStore()
    profile = Profile(store)

    with pytest.raises(UnreadableError, match=cause):
        profile.merge(data)

    assert (profile.record("high_score"), store.blobs) == (0, {})


def test_a_save_that_the_store_loses_afterwards_counts_as_unsaved():
    store = MemoryStore()
    profile = Profile(store)
    profile.offer_records({"high_score": 100})
    assert not profile.is_unsaved

    store.is_unsaved = lambda name: name == FILE

    assert profile.is_unsaved
