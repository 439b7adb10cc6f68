"""Real playback, recorded by SDL's disk driver."""

import os
import sys
import time
from array import array
from itertools import count, pairwise
from types import SimpleNamespace

import pygame
import pytest

from prism_stack.app.outputs.frame import Display, Frame, Music
from prism_stack.frontends.speakers import DEVICE_LOST, NO_DEVICE, Speakers
from prism_stack.sound import cue_bank
from prism_stack.sound.cue_sounds import CUE_SOUNDS
from prism_stack.sound.cues import Cue
from prism_stack.sound.music_stream import FADE
from prism_stack.sound.synth import SAMPLE_RATE, render
from prism_stack.sound.track import Track
from prism_stack.storage.settings import Settings

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs ALSA or a named pipe")


@pytest.fixture
def output_file(tmp_path, monkeypatch):
    path = tmp_path / "played.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path))
    # On Windows SDL logs to a handle that pytest has since closed, and that this file may reuse.
    monkeypatch.setenv("SDL_LOGGING", "*=quiet")
    return path


@pytest.fixture
def speakers(output_file, monkeypatch):
    monkeypatch.setattr(cue_bank, "cues_for", tuple)  # so that frames name cues outright
    pygame.mixer.quit()
    speakers = Speakers()
    yield speakers
    speakers.close()


def frame(cues, volume, music=None, look="prism", music_volume=1.0):
    settings = Settings(master_volume=float(volume), music_volume=music_volume)
    display = Display(**dict.fromkeys(Display._fields) | {"look": look, "settings": settings})
    return Frame(display, tuple(cues), (), True, music)


def wait_until(condition):
    for _ in range(4000):
        if condition():
            return
        time.sleep(0.005)
    pytest.fail("The mixer never got there.")


def compute(speakers):
    while speakers.busy:
        assert speakers.update(frame((), 1)) is None


def played(speakers, output_file):
    wait_until(lambda: not pygame.mixer.get_busy())
    speakers.close()
    return [abs(sample) / 32768 for sample in array("h", output_file.read_bytes())]


def test_constructing_opens_nothing(speakers):
    assert pygame.mixer.get_init() is None
    assert speakers.busy


@pytest.mark.parametrize("volume", [1, 0.5, 0])
def test_a_cue_reaches_the_device_at_the_volume(speakers, output_file, volume):
    compute(speakers)
    speakers.update(frame([Cue.HARD_DROP], volume))

    assert max(played(speakers, output_file)) == pytest.approx(
        CUE_SOUNDS["prism"][Cue.HARD_DROP].peak * volume, rel=0.01
    )


def test_muting_silences_what_is_already_sounding(speakers, output_file):
    compute(speakers)
    speakers.update(frame([Cue.GAME_OVER], 1))
    still_in_buffers = 4096
    # Windows does not let the file be read while SDL has it open, so watch its size instead.
    sounding_from = output_file.stat().st_size // 2 + still_in_buffers
    wait_until(lambda: output_file.stat().st_size // 2 > sounding_from)
    speakers.update(frame((), 0))
    muted_from = output_file.stat().st_size // 2 + still_in_buffers
    samples = played(speakers, output_file)

    assert max(samples[:muted_from]) > 0
    assert max(samples[muted_from:]) == 0


def test_the_worst_pile_up_leaves_room_for_music(speakers, output_file):
    compute(speakers)
    speakers.update(frame([Cue.HARD_DROP] * 20, 1))
    for _ in range(10):
        speakers.update(frame(list(Cue), 1))

    assert 0.3 < max(played(speakers, output_file)) < 0.7


def test_a_held_soft_drop_does_not_pile_onto_itself(speakers, output_file):
    compute(speakers)
    for _ in range(10):
        speakers.update(frame([Cue.SOFT_DROP], 1))

    assert max(played(speakers, output_file)) == pytest.approx(
        CUE_SOUNDS["prism"][Cue.SOFT_DROP].peak, rel=0.01
    )


def test_each_cue_is_computed_once_and_none_on_demand(speakers, monkeypatch):
    rendered = []
    milliseconds = count()
    clock = SimpleNamespace(perf_counter=lambda: next(milliseconds) / 1000)
    monkeypatch.setattr(cue_bank, "time", clock)
    monkeypatch.setattr(cue_bank, "render", lambda p: rendered.append(p) or render(p))

    speakers.update(frame([Cue.RECORD], 1))
    assert rendered[0] == CUE_SOUNDS["prism"][Cue.MENU_MOVE]
    assert CUE_SOUNDS["prism"][Cue.RECORD] not in rendered

    compute(speakers)
    speakers.update(frame(list(Cue), 1))
    phrases = {phrase for sounds in CUE_SOUNDS.values() for phrase in sounds.values()}
    assert len(rendered) == len(phrases)
    assert set(rendered) == phrases


def test_the_look_picks_the_cues(speakers, output_file):
    compute(speakers)
    speakers.update(frame([Cue.HARD_DROP], 1, look="pocket"))

    assert max(played(speakers, output_file)) == pytest.approx(
        CUE_SOUNDS["pocket"][Cue.HARD_DROP].peak, rel=0.01
    )


def keep_playing(speakers, output_file, shown, seconds, pass_seconds=1 / 60):
    speakers.update(shown)
    until = output_file.stat().st_size + 2 * SAMPLE_RATE * seconds
    while output_file.stat().st_size < until:
        time.sleep(pass_seconds)
        speakers.update(shown)


@pytest.mark.parametrize("pass_seconds", [1 / 60, 0.2])
def test_the_device_gets_the_tune_sample_for_sample(speakers, output_file, pass_seconds):
    shown = frame((), 0.5, Music("B", "classic", False, 0), music_volume=0.5)
    keep_playing(speakers, output_file, shown, 2, pass_seconds)
    speakers.close()
    tune = Track("B", "classic").samples(FADE, SAMPLE_RATE * 3 // 2)

    assert array("h", [int(value / 4) for value in tune]).tobytes() in output_file.read_bytes()


def test_pause_mute_and_a_new_tune_reach_the_device_without_a_click(speakers, output_file):
    music = Music("A", "prism", False, 0)
    other = music._replace(tune="C")
    for volume, wish in [(1, music), (1, music._replace(paused=True)), (1, music), (1, other)]:
        keep_playing(speakers, output_file, frame((), volume, wish), 0.5)
    muted_from = output_file.stat().st_size // 2 + 4096
    keep_playing(speakers, output_file, frame((), 0, other), 0.6)
    speakers.close()
    samples = array("h", output_file.read_bytes())

    assert bytes(SAMPLE_RATE // 2) in output_file.read_bytes().strip(b"\0")
    assert not any(samples[muted_from:])
    assert max(abs(a - 2 * b + c) for (a, b), (_, c) in pairwise(pairwise(samples))) < 600


@linux_only
def test_a_missing_device_gives_one_notice_and_no_chatter(speakers, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "no-such-device")

    assert [speakers.update(frame([Cue.MOVE], 1)) for _ in range(3)] == [NO_DEVICE, None, None]
    assert not speakers.busy
    assert capfd.readouterr().err == ""


@linux_only
def test_an_unplugged_device_gives_one_notice(speakers, output_file):
    os.mkfifo(output_file)
    headphones = os.open(output_file, os.O_RDONLY | os.O_NONBLOCK)
    assert speakers.update(frame((), 1)) is None

    os.close(headphones)
    wait_until(lambda: speakers.update(frame([Cue.MOVE], 1)) == DEVICE_LOST)

    assert speakers.update(frame([Cue.MOVE], 1)) is None
    assert not speakers.busy


@linux_only
def test_only_libraries_are_hushed_and_only_until_closing(speakers, capfd):
    speakers.update(frame((), 1))
    os.write(2, b"underrun\n")
    print("a warning of ours", file=sys.stderr)
    speakers.close()
    os.write(2, b"afterwards\n")

    assert capfd.readouterr().err == "a warning of ours\nafterwards\n"
