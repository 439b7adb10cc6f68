"""No saved data is lost when the game is killed or its saves fail."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

pytest.importorskip("resource", reason="needs POSIX processes")
from support.save_failures import Audit, kill_copies, play_with_failing_saves


@pytest.fixture
def audit():
    # Another user must reach it, who may be shut out of pytest's own folder and of TMPDIR.
    with TemporaryDirectory(dir="/tmp") as folder:
        yield Audit(Path(folder))


def test_two_copies_that_are_killed_lose_nothing_that_they_had_saved(audit):
    for seed in range(20):
        kill_copies(audit, seed, copies=2)
        if seed and len(audit.games) > audit.match_states > 0 and all(audit.steps):
            return
    pytest.fail("the copies saved nothing")


@pytest.mark.parametrize(
    ("failure", "cause"), [("read-only", "permission denied"), ("size limit", "file too large")]
)
def test_saves_that_fail_harm_nothing_and_are_made_good_on_quitting(audit, failure, cause):
    warnings = play_with_failing_saves(audit, failure)

    for name in ("settings.json", "marathon", "versus", "learn.json"):
        assert any(name in each for each in warnings), name
    assert all(each.startswith("Cannot save") and cause in each for each in warnings)
    assert (len(audit.games), audit.match_states, audit.losses, len(audit.lessons)) == (4, 1, 1, 1)
