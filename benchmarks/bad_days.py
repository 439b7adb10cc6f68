"""Does all that was saved outlast 200 kills and failed saves?

Give an empty folder on a disk of under 4 MB, such as a tmpfs, to have that disk filled too.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.bad_days import Audit, endure, kill_copies

KILLS = 200


def kills(folder: Path, copies: int) -> None:
    audit = Audit(folder)
    writing = sum(kill_copies(audit, seed, copies) for seed in range(KILLS // copies))
    print(
        f"{KILLS} kills, {copies} at a time, {writing} of them within a save: kept "
        f"{len(audit.games)} states of games and {sum(audit.steps)} rounds of settings and "
        f"records; {len(list(folder.glob('*/*.prism')))} replays verify; "
        f"{len(list(folder.rglob('*.tmp')))} temporary files are left",
        flush=True,
    )


def hardship(folder: Path, name: str) -> None:
    warnings = endure(Audit(folder), name)
    assert warnings, f"{name} failed no save"
    print(f"{name}: nothing lost. The player was told:", *warnings, sep="\n  ", flush=True)


if __name__ == "__main__":
    for tiny_disk in sys.argv[1:]:
        hardship(Path(tiny_disk).resolve(), "full disk")
    for trial, how in ((hardship, "read-only"), (hardship, "size limit"), (kills, 1), (kills, 2)):
        with TemporaryDirectory() as scratch:
            trial(Path(scratch), how)
