"""The curves of records and the count of finished games, in settings.json and in a merge."""

import json

import pytest

from prism_stack.storage.profile import Profile
from prism_stack.storage.settings_file import StoredCurve, decode
from prism_stack.storage.store import UnreadableError
from support.stores import MemoryStore


def file_of(**members):
    return json.dumps({"schema_version": 1, **members}).encode()


def curve_to(score):
    return StoredCurve(14_400, (0,) * 32 + (score,))


def ultra(score):
    return file_of(records={"ultra": score}, curves={"ultra": curve_to(score)._asdict()})


def saved(store):
    return json.loads(store.blobs["settings.json"])


def test_neither_key_is_written_until_it_is_used():
    store = MemoryStore()
    Profile(store).offer_records({"ultra": 5})

    assert "curves" not in saved(store)
    assert "games_finished" not in saved(store)["settings"]


def test_a_curve_that_does_not_end_at_its_record_is_not_trusted():
    content = file_of(records={"ultra": 900}, curves={"ultra": curve_to(500)._asdict()})

    assert Profile(MemoryStore({"settings.json": content})).curve("ultra") is None


@pytest.mark.parametrize(("ours", "theirs"), [(500, 900), (900, 500)])
def test_a_merge_keeps_the_curve_of_the_better_record(ours, theirs):
    store = MemoryStore({"settings.json": ultra(ours)})
    Profile(store).merge(ultra(theirs))

    assert Profile(store).curve("ultra") == curve_to(900)


@pytest.mark.parametrize("scores", [(500, 900), (900, 500)])
def test_two_copies_keep_the_curve_of_the_better_record(scores):
    store = MemoryStore()
    copies = Profile(store), Profile(store)
    for profile, score in zip(copies, scores, strict=True):
        profile.offer_records({"ultra": score})
        profile.offer_curve("ultra", curve_to(score))

    assert Profile(store).curve("ultra") == curve_to(900)


@pytest.mark.parametrize(("ours", "theirs"), [(0, 7), (2, 7), (7, 2)])
def test_a_merge_keeps_the_higher_count_of_games_however_often_it_is_made(ours, theirs):
    store = MemoryStore({"settings.json": file_of(settings={"games_finished": ours})})
    for _ in range(2):
        Profile(store).merge(file_of(settings={"games_finished": theirs}))

    assert saved(store)["settings"]["games_finished"] == 7


@pytest.mark.parametrize(
    ("curve", "fault"),
    [
        ({"ticks": 5, "values": [1]}, "must be a list of 33 whole numbers"),
        ({"ticks": -5, "values": [1] * 33}, "curves.ultra.ticks is -5"),
        ({"values": [1] * 33}, "it has no curves.ultra.ticks"),
        ([5], "must be a JSON object"),
    ],
)
def test_a_damaged_curve_is_named(curve, fault):
    with pytest.raises(UnreadableError, match=fault):
        decode(file_of(curves={"ultra": curve}))
