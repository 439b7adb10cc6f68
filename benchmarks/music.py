"""Measures what music with all its layers adds to a frame, changing tune or voice every 3 s."""

import os
import sys
import time
from contextlib import closing
from itertools import product

from bench import percentile, report
from window_harness import RecordingApp, temporary_profile

from prism_stack.app.outputs.frame import Frame, Music
from prism_stack.frontends.speakers import Speakers
from prism_stack.sound.layers import LAYER_PARTS
from prism_stack.sound.tunes import TUNES
from prism_stack.sound.voices import INSTRUMENTS

FRAME_MS = 1000 / 60
FRAMES_A_TUNE = 180


def costs(speakers: Speakers, frame: Frame) -> list[float]:
    spent = []
    for _ in range(FRAMES_A_TUNE):
        start = time.perf_counter()
        if warning := speakers.update(frame):
            raise SystemExit(warning)
        spent.append((time.perf_counter() - start) * 1000)
        time.sleep(max(0, FRAME_MS - spent[-1]) / 1000)
    return spent


def measure() -> bool:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with temporary_profile() as profile, closing(Speakers()) as speakers:
        quiet = RecordingApp(profile).frame(0)._replace(music=None, events=())
        start = time.process_time()
        while speakers.busy:
            speakers.update(quiet)
        cues_ms = (time.process_time() - start) * 1000
        silence = costs(speakers, quiet)
        runs = [
            costs(speakers, quiet._replace(music=Music(tune, look, False, 0, len(LAYER_PARTS))))
            for tune, look in product(TUNES, INSTRUMENTS)
        ]
    steady = [cost for run in runs for cost in run[1:]]
    starts = [run[0] for run in runs]
    results = [
        report("music in a frame, p99", percentile(steady, 99), percentile(silence, 99), 3, "ms"),
        report("starting a tune, worst", max(starts), max(silence), FRAME_MS * 2 / 3, "ms"),
    ]
    print(
        f"  mean {sum(steady) / len(steady):.2f}, worst {max(steady):.1f}, median start"
        f" {percentile(starts, 50):.1f}; all cues and openings took {cues_ms:.0f} ms of CPU"
    )
    return all(results)


if __name__ == "__main__":
    sys.exit(not measure())
