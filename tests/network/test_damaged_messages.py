"""A short fuzz test of a room's messages and links. The long form is benchmarks/fuzzing.py."""

from random import Random

import pytest

from support.fuzzed_messages import ROOM_TRIALS


@pytest.mark.parametrize("trial", ROOM_TRIALS)
def test_damaged_input_is_refused_clearly_or_harms_nobody(trial):
    assert {trial(Random(seed)) for seed in range(40)} == {"opened", "refused"}
