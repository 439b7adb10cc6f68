"""The time that a frame of a busy game takes, beside a bare full-window blit and flip."""

import sys
from time import perf_counter

from bench import DESIGN, Size, own_screen, percentile, report
from rig import busy_game, playing

FRAMES = 2400


def measure(size: Size) -> bool:
    ours, bare, heights = [], [], []
    with own_screen(size), playing(size) as rig:
        surface = rig.native.get_surface()
        picture = surface.copy()
        for _ in busy_game(rig, FRAMES):
            start = perf_counter()
            rig.step()
            rig.step()
            ours.append((perf_counter() - start) * 1000)
            heights.append(sum(bool(row.strip(".")) for row in rig.app.view.rows))

            picture.blit(surface)  # so that the baseline leaves the game's picture as it was
            start = perf_counter()
            surface.blit(picture)
            rig.native.flip()
            bare.append((perf_counter() - start) * 1000)
    baseline = percentile(bare, 99)
    name = f"busy frame p99, {size[0]}x{size[1]}"
    met = report(name, percentile(ours, 99), baseline, 2 * baseline + 2, "ms")
    seen = rig.app.seen
    print(
        f"  median {percentile(ours, 50):.1f} (bare {percentile(bare, 50):.1f}),"
        f" worst {max(ours):.1f} (bare {max(bare):.1f}); {seen['HardDropped']} hard drops,"
        f" {seen['Cleared']} clears, {seen['Levelled']} level-ups,"
        f" median stack {percentile(heights, 50)} rows"
    )
    return met


if __name__ == "__main__":
    results = [measure(DESIGN), measure((3840, 2160))]
    sys.exit(not all(results))
