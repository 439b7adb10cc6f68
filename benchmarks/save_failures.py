"""Checks that saved data survives 200 killed processes and each kind of failed save.

To test a full disk too, give an empty folder on a disk of under 4 MB, such as a tmpfs.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.save_failures import Audit, kill_copies, play_with_failing_saves

KILLS = 200


def check_kills(folder: Path, copies: int) -> None:
    audit = Audit(folder)
    writing = sum(kill_copies(audit, seed, copies) for seed in range(KILLS // copies))
    print(
        f"{KILLS} kills, {copies} at a time, {writing} of them within a save: kept "
        f"{len(audit.games)} states of games, {audit.match_states} of them of matches, "
        f"{len(audit.lessons)} lessons, and {sum(audit.steps)} rounds of settings, records and "
        f"daily tries; {len(list(folder.glob('*/*.prism')))} replays verify; "
        f"{len(list(folder.rglob('*.tmp')))} temporary files are left",
        flush=True,
    )


def check_failure(folder: Path, name: str) -> None:
    warnings = play_with_failing_saves(Audit(folder), name)
    assert warnings, f"{name} failed no save"
    print(f"{name}: nothing lost. The player was told:", *warnings, sep="\n  ", flush=True)


if __name__ == "__main__":
    for tiny_disk in sys.argv[1:]:
        check_failure(Path(tiny_disk).resolve(), "full disk")
    for name in ("read-only", "size limit"):
        with TemporaryDirectory() as scratch:
            check_failure(Path(scratch), name)
    for copies in (1, 2):
        with TemporaryDirectory() as scratch:
            check_kills(Path(scratch), copies)
