"""Damaged input either opens and works, or is refused with a clear message."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux's cap on memory", allow_module_level=True)
from support.fuzzed_files import FILE_TRIALS
from support.fuzzed_messages import BOT_TRIALS
from support.fuzzing import fuzz


@pytest.mark.parametrize("trial", [*FILE_TRIALS, *BOT_TRIALS])
def test_damaged_input_is_refused_clearly_or_opens_and_works(trial):
    outcomes = fuzz(trial.__name__, 40)

    assert outcomes["opened"] and outcomes["refused"]
