"""The replay file format: released files open, and a bad file is refused with its cause."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from prism_stack import Replay, ReplayError
from prism_stack.replay.input_log import InputLog

SAMPLES = Path(__file__).parent / "samples"
GOOD = (SAMPLES / "marathon-v1.prism").read_bytes()
CONTENT = json.loads(GOOD)


def edited(**changes):
    return json.dumps(CONTENT | changes).encode()


@pytest.mark.parametrize("rules", ["marathon", "modern", "classic", "pocket"])
def test_version_1_files_still_play_and_save_unchanged(rules, tmp_path):
    sample, copy = SAMPLES / f"{rules}-v1.prism", tmp_path / "copy.prism"
    replay = Replay.load(sample)
    replay.save(copy)
    assert replay.start.rules.id == f"{rules}/1" and replay.result.lines > 0
    assert json.loads(copy.read_bytes()) == json.loads(sample.read_bytes())
    assert list(tmp_path.iterdir()) == [copy]


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + GOOD,
        GOOD.replace(b"\n", b"\r\n") + b"\r\n  ",
        GOOD.decode().encode("utf-16"),
        json.dumps(CONTENT, indent=4, sort_keys=True).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "sorted"],
)
def test_the_way_a_file_is_saved_changes_nothing(data):
    assert Replay.from_bytes(data, "a") == Replay.from_bytes(GOOD, "b")


BAD = [
    (b"", "empty"),
    (GOOD[:-40], "cut off"),
    (GOOD.decode().encode("utf-16")[:-41], "cut off"),
    (b"[" + b"[]," * 6_000_000 + b"0]", "more values than any replay"),
    (b"\x89PNG\xff", "not a Prism Stack replay"),
    (b"[" * 100_000, "not a Prism Stack replay"),
    (b'{"schema_version": 1}', "not a Prism Stack replay"),
    (GOOD + b" " * 20_000_000, "20 MB"),
    (edited(version=3), "newer version.*Update"),
    (edited(rules="marathon/2\x1b[2J"), "unknown.*Update"),
    (edited(seed="7"), "edited.*checksum"),
    (edited(note="mine"), "edited.*checksum"),
    (edited(seed="9" * 20), "seed must"),
    (edited(date="2026-02-30T00:00:00Z"), "calendar"),
    (edited(size=[11, 20]), "one width"),
    (edited(log="5L?"), "character 3"),
    (edited(log="[1,2,3,4,99999]"), "drop_guard_ms"),
    (edited(log="[1,2,3,4,5,6]"), "five times"),
    (edited(log="L" * 2_000_001), "2,000,000"),
    (edited(result=CONTENT["result"] | {"ticks": 10**9}), "six hours"),
]


@pytest.mark.parametrize(("data", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_file_is_named_with_its_cause(data, cause):
    with pytest.raises(ReplayError, match=rf"^bad\?\.prism: .*{cause}") as refused:
        Replay.from_bytes(data, "bad\x1b.prism")
    assert str(refused.value).isprintable()


def test_a_full_log_of_the_densest_entries_opens():
    full = replace(Replay.from_bytes(GOOD, "good"), log=InputLog(("[0,0,0,0,0]" * 181_818,)))
    assert Replay.from_bytes(full.to_bytes(), "full") == full


@pytest.mark.parametrize("key", CONTENT)
def test_any_wrong_or_missing_value_is_refused(key):
    without = json.dumps({name: value for name, value in CONTENT.items() if name != key}).encode()
    wrong = [True, -1, float("nan"), "\ud800", [[], {}], {"dig": None}]
    for data in [without, *(edited(**{key: value}) for value in wrong)]:
        with pytest.raises(ReplayError):
            Replay.from_bytes(data, "bad.prism")


def test_a_path_that_cannot_be_used_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "no" / "such.prism"):
        with pytest.raises(ReplayError, match="cannot be read"):
            Replay.load(path)
        with pytest.raises(ReplayError, match="cannot be saved"):
            Replay.from_bytes(GOOD, "good").save(path)
