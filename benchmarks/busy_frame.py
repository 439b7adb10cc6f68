"""Measures a frame of a busy game, beside a bare full-window blit and flip."""

import sys
from time import perf_counter

from bench import DESIGN, Size, own_screen, percentile, report
from window_harness import busy_game, playing

FRAMES = 2400


def measure(size: Size) -> bool:
    ours, bare, heights = [], [], []
    with own_screen(size), playing(size) as harness:
        surface = harness.pygame_window.get_surface()
        picture = surface.copy()
        for _ in busy_game(harness, FRAMES):
            start = perf_counter()
            harness.step()
            harness.step()
            ours.append((perf_counter() - start) * 1000)
            heights.append(sum(bool(row.strip(".")) for row in harness.app.view.rows))

            picture.blit(surface)  # so that the baseline leaves the game's picture as it was
            start = perf_counter()
            surface.blit(picture)
            harness.pygame_window.flip()
            bare.append((perf_counter() - start) * 1000)
    baseline = percentile(bare, 99)
    name = f"busy frame p99, {size[0]}x{size[1]}"
    met = report(name, percentile(ours, 99), baseline, 2 * baseline + 2, "ms")
    event_counts = harness.app.event_counts
    print(
        f"  median {percentile(ours, 50):.1f} (bare {percentile(bare, 50):.1f}),"
        f" worst {max(ours):.1f} (bare {max(bare):.1f}); {event_counts['HardDropped']} hard drops,"
        f" {event_counts['Cleared']} clears, {event_counts['Levelled']} level-ups,"
        f" median stack {percentile(heights, 50)} rows"
    )
    return met


if __name__ == "__main__":
    results = [measure(DESIGN), measure((3840, 2160))]
    sys.exit(not all(results))
