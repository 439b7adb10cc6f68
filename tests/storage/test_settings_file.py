"""The format of settings.json: what opens, what is refused, and what is written back."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from prism_stack.storage.settings import Settings
from prism_stack.storage.settings_file import SettingsFile, decode, encode
from prism_stack.storage.store import SaveError, UnreadableError

VERSION_1 = (Path(__file__).parent / "samples" / "settings-v1.json").read_text()


def file_with(members):
    return b'{"schema_version": 1, %s}' % members.encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", " \n\n"])
def test_version_1_opens_however_an_editor_saved_it(encoding, newline):
    file = decode(VERSION_1.replace("\n", newline).encode(encoding))

    assert file.records == {"high_score": 48200, "best_lines": 73}
    assert file.settings == Settings(0.25, muted=True, reduced_motion=True, high_contrast=True)


def test_a_new_file_has_the_documented_keys_and_defaults():
    written = json.loads(encode(SettingsFile()))
    promised = {
        "master_volume": 0.7,
        "muted": False,
        "reduced_motion": False,
        "high_contrast": False,
    }

    assert written.pop("settings").items() >= promised.items()
    assert written == {"schema_version": 1, "high_score": 0, "best_lines": 0}


def test_missing_keys_mean_defaults():
    assert decode(file_with('"best_lines": 4')).records == {"high_score": 0, "best_lines": 4}
    assert decode(file_with('"settings": {"muted": true}')).settings == Settings(muted=True)


@pytest.mark.parametrize("volume", [0, 1])
def test_volume_may_be_written_as_a_whole_number(volume):
    data = file_with(f'"settings": {{"master_volume": {volume}}}')

    assert decode(data).settings.master_volume == volume


REFUSED = [
    (b"", "empty"),
    (b'{\n"schema_version": ', "not valid JSON at line 2"),
    (b'{"note": "caf\xe9"}', "not UTF-8"),
    (b"[]", "instead of a JSON object"),
    (b"{}", "no schema_version"),
    (b'{"schema_version": 2}', "schema_version is 2"),
    (b'{"schema_version": true}', "schema_version is true"),
    (b"[" * 200_000, "nested more than 32"),
    (file_with('"x": ' + "[" * 32 + "]" * 32), "nested more than 32"),
    (file_with('"x": 0').ljust(1_000_001), "larger than 1 MB"),
    (file_with('"high_score": true'), "high_score is true"),
    (file_with('"high_score": "12"'), 'high_score is "12"'),
    (file_with('"high_score": 1.5'), "whole number"),
    (file_with('"best_lines": -1'), "best_lines is -1"),
    (file_with('"best_lines": NaN'), "best_lines is NaN"),
    (file_with(f'"high_score": {2**53}'), "to 9,007,199,254,740,991"),
    (file_with('"high_score": ' + "9" * 5000), "thousands of digits"),
    (file_with('"high_score": 9, "high_score": 1'), '"high_score" appears twice'),
    (file_with('"settings": null'), "settings is null"),
    (file_with('"settings": {"muted": "false"}'), "must be true or false"),
    (file_with('"settings": {"muted": 1}'), "muted is 1"),
    (file_with('"settings": {"master_volume": true}'), "master_volume is true"),
    (file_with('"settings": {"master_volume": NaN}'), "master_volume is NaN"),
    (file_with('"settings": {"master_volume": 1.01}'), "from 0.0 to 1.0"),
    (file_with('"settings": {"master_volume": -0.1}'), "from 0.0 to 1.0"),
    (file_with('"settings": {"master_volume": ' + "9" * 400 + "}"), "from 0.0 to 1.0"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        decode(data)


def test_a_file_at_the_limits_opens():
    data = file_with('"best_lines": 3, "x": ' + "[" * 31 + "]" * 31).ljust(1_000_000)

    assert decode(data).records["best_lines"] == 3


def test_a_cause_never_echoes_control_characters_or_a_long_value():
    value = json.dumps("\x1b[2J\x7f\u202e" * 10_000)

    with pytest.raises(UnreadableError) as refusal:
        decode(file_with(f'"high_score": {value}'))

    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 150


def test_unknown_keys_survive_at_both_levels():
    data = file_with(r'"\ud800": ["é", "\\\udfff"], "settings": {"skin": {"hue": null}}')

    saved = json.loads(encode(decode(data)).decode("utf-8"))

    assert saved["\ud800"] == ["é", "\\\udfff"]
    assert saved["settings"]["skin"] == {"hue": None}


def test_a_file_too_large_to_open_again_is_never_written():
    file = decode(file_with(f'"x": "{"x" * 999_950}"'))

    with pytest.raises(SaveError, match="1 MB"):
        encode(file)


def test_version_1_with_every_key_opens_whole_and_is_written_back_the_same():
    data = (Path(__file__).parent / "samples" / "settings-every-key.json").read_bytes()
    file = decode(data)

    assert (file.settings.tune, file.settings.repeat_interval_ms) == ("B", 0)
    assert dict(file.settings.keys) == {"hold": ("v", "pad select")}
    assert (file.records["classic/10x20"], file.times["dig/18"]) == (41, (5772,))
    assert json.loads(encode(replace(file, raw_json={}))) == json.loads(data)


def test_the_keys_for_matches_and_rooms_open_whole_and_are_written_back_the_same():
    data = (Path(__file__).parent / "samples" / "settings-versus.json").read_bytes()
    file = decode(data)
    settings = file.settings

    assert (settings.name, settings.last_server) == ("Zoë", "192.168.1.20")
    assert (settings.player_1.repeat_delay_ms, settings.repeat_delay_ms) == (100, None)
    assert dict(settings.player_2.keys) == {"hard_drop": ("right shift", "pad up")}
    assert (dict(settings.choices)["versus/first_to"], file.records["versus/talc/wins"]) == (3, 2)
    assert json.loads(encode(replace(file, raw_json={}))) == json.loads(data)
