"""Checks that saved data survives killed processes and each kind of failed save."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.save_failures import Audit, kill_copies, play_with_failing_saves


def check_kills(folder: Path, kills: int, copies: int) -> None:
    audit = Audit(folder)
    writing = sum(kill_copies(audit, seed, copies) for seed in range(kills // copies))
    print(
        f"{kills} kills, {copies} at a time, {writing} of them within a save: kept "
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
    parser = ArgumentParser(description=__doc__)
    about = "to test a full disk too: an empty folder on a disk of under 4 MB, such as a tmpfs"
    parser.add_argument("tiny_disk", nargs="?", type=Path, help=about)
    parser.add_argument("--kills", type=int, default=200)
    asked = parser.parse_args()
    if asked.tiny_disk:
        check_failure(asked.tiny_disk.resolve(), "full disk")
    for name in ("read-only", "size limit"):
        with TemporaryDirectory() as scratch:
            check_failure(Path(scratch), name)
    for copies in (1, 2):
        with TemporaryDirectory() as scratch:
            check_kills(Path(scratch), asked.kills, copies)
