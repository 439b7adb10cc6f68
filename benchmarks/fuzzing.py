"""Feeds damaged input to each reader. Name the readers to try, or none for all of them."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.fuzzing import MAX_BYTES, MAX_SECONDS, READERS, fuzz

INPUTS = 10_000

if __name__ == "__main__":
    print(f"{INPUTS:,} inputs each, within {MAX_BYTES // 10**6} MB and {MAX_SECONDS} s an input")
    for kind in sys.argv[1:] or READERS:
        outcomes = fuzz(kind, INPUTS)
        print(
            f"{kind}: {outcomes['opened']:,} opened and worked, {outcomes['refused']:,} were "
            f"refused; the slowest took {outcomes['slowest']} s",
            flush=True,
        )
