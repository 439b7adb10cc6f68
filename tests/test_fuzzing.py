"""Damaged input either opens and works, or is refused with a clear message."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux's cap on memory", allow_module_level=True)
from support.fuzzing import READERS, fuzz


@pytest.mark.parametrize("kind", READERS)
def test_damaged_input_is_refused_clearly_or_opens_and_works(kind):
    outcomes = fuzz(kind, 60)

    assert outcomes["opened"] and outcomes["refused"]
