"""The words for a perfect clear."""

import pytest

from prism_stack.app.outputs.formatting import call_out, clears_by_kind
from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.engine.events import Cleared


def test_a_perfect_clear_is_called_out_before_its_own_name():
    clear = Cleared((19,), ("I" * 10,), "none", 100, False, 0, perfect=True)
    lines, _ = call_out([RecentEvent(clear, 0)])

    assert lines == (("perfect", "PERFECT CLEAR"), ("clear", "SINGLE"), ("points", "+100"))


@pytest.mark.parametrize(
    ("number", "words"), [(0, ""), (1, ", 1 perfect clear"), (2, ", 2 perfect clears")]
)
def test_perfect_clears_are_counted_last(number, words):
    assert clears_by_kind({("none", 1): 3}, number) == f"3 singles{words}"
