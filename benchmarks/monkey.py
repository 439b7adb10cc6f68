"""Sends a million random events to the app, and exits with 1 if an invariant is broken."""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import count
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.invariants import unvisited_screens
from support.monkey import START_PATHS, Monkey

RUN_LENGTHS = (200, 200, 500, 2500)  # short runs stay near the rarer screens that they start on


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="that of the first run")
    asked = parser.parse_args()
    events: Counter[type] = Counter()
    checks: Counter[str] = Counter()
    failures = 0
    for seed in count(asked.seed):
        if events.total() >= asked.events:
            break
        monkey = Monkey(seed)
        try:
            monkey.run(RUN_LENGTHS[seed // len(START_PATHS) % len(RUN_LENGTHS)])
        except Exception:
            failures += 1
            print(f"FAILED; to see it again: --seed {seed} --events 1")
            print(traceback.format_exc(), flush=True)
            if not monkey.events:  # it never got as far as its first screen
                break
        events += monkey.events
        checks += monkey.checks

    print(f"{events.total():,} events in {seed - asked.seed:,} runs, of which {failures} failed")
    for screen, number in events.most_common():
        print(f"{number:>11,} on {screen.__name__}")
    for check, number in sorted(checks.items()):
        print(f"{number:>11,} {check}")
    if missed := unvisited_screens(events):
        print("Never visited:", *missed)
    return not failures and not missed


if __name__ == "__main__":
    sys.exit(not main())
