"""Tests of the browser's sound, on a fake audio device whose clock the test advances."""

from array import array
from itertools import pairwise

import pytest

from prism_stack.app.outputs.frame import Display, Frame, Music
from prism_stack.app.outputs.tree import NOTHING
from prism_stack.frontends.web.sound import PageSound
from prism_stack.sound import cue_bank
from prism_stack.sound.cues import Cue
from prism_stack.sound.headroom import CUE_CEILING
from prism_stack.sound.music_stream import FADE
from prism_stack.sound.synth import FULL_SCALE, SAMPLE_RATE
from prism_stack.sound.track import Track
from prism_stack.sound.tunes import TUNES
from prism_stack.storage.settings import Settings

MUSIC = Music(next(iter(TUNES)), "prism", paused=False, game_number=0)


class FakeAudioOutput:
    """An audio device that records the music on `tape` and the peak of each cue in `cues`."""

    def __init__(self):
        self.now = 0
        self.cues = []
        self.tape = []
        self.starts = []
        self.sound = PageSound(self)

    def position(self, sample_rate):
        return self.now

    def setCueVolume(self, volume):
        self.volume = volume

    def playCue(self, samples, gain):
        self.cues.append(max(map(abs, array("h", samples))) * gain / FULL_SCALE)

    def playMusic(self, samples, position, fade):
        assert position > self.now
        values = array("h", samples).tolist()
        values[-fade:] = [each * (fade - at) / fade for at, each in enumerate(values[-fade:])]
        self.tape = (self.tape + [0] * position)[:position] + values
        self.starts.append(position)

    def show(self, music=None, cues=(), was_slow=False, **settings):
        chosen = Settings(master_volume=1.0, music_volume=1.0, **settings)
        display = Display("prism", "", None, None, (), (), chosen, 0, NOTHING)
        self.sound.update(Frame(display, tuple(cues), (), True, music), was_slow)

    def run(self, seconds, music=None, per_second=60, **settings):
        for _ in range(round(seconds * per_second)):
            self.now += SAMPLE_RATE // per_second
            self.show(music, **settings)


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr(cue_bank, "cues_for", tuple)  # so that frames name cues outright
    return FakeAudioOutput()


def steepest(samples):
    return max(abs(after - before) for before, after in pairwise(samples))


@pytest.mark.parametrize("per_second", [5, 30, 144])
def test_the_tune_is_scheduled_sample_for_sample(device, per_second):
    device.run(2, MUSIC, per_second)

    top = device.starts[0]
    tune = Track(MUSIC.tune, "prism").samples(FADE, device.now - top)
    assert device.tape[top + FADE : device.now] == tune


def test_a_stall_a_pause_and_muting_do_not_click(device):
    device.run(0.5, MUSIC)
    device.run(1, MUSIC, per_second=1)
    device.run(0.5, MUSIC)
    device.run(0.2, MUSIC._replace(paused=True))
    device.run(0.5, MUSIC)
    muted_at = device.now
    device.run(0.5, MUSIC, muted=True)

    tune = Track(MUSIC.tune, "prism").samples(0, 3 * SAMPLE_RATE)
    assert steepest(device.tape) <= steepest(tune) + max(tune) / FADE + 1
    assert any(device.tape[muted_at - FADE : muted_at])
    assert not any(device.tape[muted_at + SAMPLE_RATE // 10 :])
    assert device.volume == 0


def test_a_pile_of_cues_shares_the_headroom_until_it_has_rung_out(device):
    while not device.cues:  # until the last one has been computed
        device.show(cues=[list(Cue)[-1]])
    for _ in range(2):
        device.run(5)
        device.cues.clear()
        device.show(cues=list(Cue))
        device.show(cues=list(Cue))
        assert sum(device.cues) == pytest.approx(CUE_CEILING, abs=0.001)


def test_nothing_is_scheduled_while_the_page_may_not_sound(device):
    device.now = -1
    for _ in range(50):
        device.show(MUSIC, list(Cue))

    assert (device.cues, device.tape) == ([], [])


def test_cues_get_computed_even_when_every_frame_writes_music(device):
    for _ in range(100):
        device.now += SAMPLE_RATE // 10
        device.show(MUSIC, [Cue.MENU_MOVE])

    assert device.cues


def test_a_slow_frame_leaves_the_music_for_later_but_never_lets_it_run_out(device):
    device.run(2, MUSIC)
    chunks = len(device.starts)
    device.run(0.05, MUSIC, was_slow=True)
    assert len(device.starts) == chunks
    device.run(1, MUSIC, was_slow=True)
    assert len(device.tape) > device.now + SAMPLE_RATE // 10
