"""Fuzz tests for each reader: damaged input must be refused clearly, or open and be usable.

`fuzz` runs the trials in a child process, which the system stops at a cap on memory and time.
To repeat one trial: `python -m support.fuzzing KIND SEED 1`, from `tests/`.
"""

import json
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from time import process_time

from support.fuzzed_files import FILE_TRIALS
from support.fuzzed_messages import BOT_TRIALS, ROOM_TRIALS

MAX_BYTES = 500_000_000
MAX_SECONDS = 20  # of processor time, for one input
READERS = {trial.__name__: trial for trial in (*FILE_TRIALS, *BOT_TRIALS, *ROOM_TRIALS)}

_TESTS = Path(__file__).parents[1]


def fuzz(kind, count):
    """Return how many inputs were "opened" and "refused", and the "slowest" in seconds."""
    command = [sys.executable, "-m", "support.fuzzing", kind, "0", str(count)]
    child = subprocess.run(command, cwd=_TESTS, capture_output=True, text=True)
    last_line = child.stdout.splitlines()[-1:]
    assert child.returncode == 0, f"status {child.returncode} at {last_line}\n{child.stderr}"
    return json.loads(*last_line)


def _run_capped(kind, first, count):
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _, hard_limit = resource.getrlimit(resource.RLIMIT_CPU)
    outcomes, slowest = Counter(), 0
    for seed in range(first, first + count):
        print(kind, seed, flush=True)
        began = process_time()
        resource.setrlimit(resource.RLIMIT_CPU, (round(began) + MAX_SECONDS, hard_limit))
        outcomes[READERS[kind](Random(seed))] += 1
        slowest = max(slowest, process_time() - began)
    print(json.dumps({**outcomes, "slowest": round(slowest, 2)}))


if __name__ == "__main__":
    _run_capped(sys.argv[1], *map(int, sys.argv[2:]))
