"""Feeds damaged input to each reader, and exits with 1 if any of them has a fault."""

import sys
from argparse import ArgumentParser
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.fuzzing import MAX_BYTES, MAX_SECONDS, READERS, fuzz


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=READERS, default=list(READERS))
    parser.add_argument("--inputs", type=int, default=10_000, help="for each reader")
    asked = parser.parse_args()
    limits = f"{MAX_BYTES // 10**6} MB and {MAX_SECONDS} s"
    print(f"{asked.inputs:,} inputs each, within {limits} an input")
    is_sound = True
    for kind in asked.only:
        try:
            outcomes = fuzz(kind, asked.inputs)
        except AssertionError as fault:
            is_sound = False
            print(f"{kind}: FAILED with {fault}", flush=True)
        else:
            print(
                f"{kind}: {outcomes.get('opened', 0):,} opened and worked, "
                f"{outcomes.get('refused', 0):,} were refused; "
                f"the slowest took {outcomes['slowest']} s",
                flush=True,
            )
    return is_sound


if __name__ == "__main__":
    sys.exit(not main())
