"""The schema layer reads JSON strictly, and names the first field that does not fit."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import pytest

from prism_stack.schema.constraints import Between, ExactKeys, Matches
from prism_stack.schema.reader import SchemaError, StoredAs, read_as


class Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class Message:
    sender: str
    ready: bool = False
    delay: float | None = None
    seed: Annotated[int, Matches("[0-9]+", "digits in quotes"), StoredAs(str, int)] = 0
    size: tuple[int, int] = (10, 20)
    path: tuple[Annotated[Point, ExactKeys(Point._fields)], ...] = ()
    scores: dict[str, list[Annotated[int, Between(0, 9)]]] = field(default_factory=dict)

    def __post_init__(self):
        if not self.sender:
            raise ValueError("a message needs a sender")


def test_values_become_their_declared_types_and_unknown_keys_are_ignored():
    stored = {"sender": "a", "seed": "7", "size": [4, 3], "path": [{"x": 1, "y": 2}], "later": 1}

    assert read_as(Message, stored) == Message("a", seed=7, size=(4, 3), path=(Point(1, 2),))


def test_a_whole_number_in_a_float_field_stays_whole():
    assert type(read_as(Message, {"sender": "a", "delay": 150}).delay) is int


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sender": 1}, "sender is 1 but must be text"),
        ({"sender": ""}, "a message needs a sender"),
        ({"ready": "false"}, 'ready is "false" but must be true or false'),
        ({"ready": 0}, "ready is 0 but must be true or false"),
        ({"delay": True}, "delay is true but must be a number"),
        ({"seed": 7}, "seed is 7 but must be digits in quotes"),
        ({"size": [4, True]}, "size[1] is true but must be a whole number"),
        ({"size": [4.0, 3]}, "size[0] is 4.0 but must be a whole number"),
        ({"size": [4]}, "size is [4] but must be a list of 2 values"),
        ({"path": ""}, 'path is "" but must be a list'),
        ({"path": [{}]}, "path[0] is {} but must be a JSON object with exactly the keys x, y"),
        ({"path": [{"x": 1, "y": "2"}]}, 'path[0].y is "2" but must be a whole number'),
        ({"scores": []}, "scores is [] but must be a JSON object"),
        ({"scores": {"\x1b": [10]}}, "scores.?[0] is 10 but must be a whole number from 0 to 9"),
    ],
)
def test_a_fault_is_named_with_its_path_its_value_and_what_would_fit(change, message):
    with pytest.raises(SchemaError) as raised:
        read_as(Message, {"sender": "a"} | change)

    assert str(raised.value) == message


def test_a_missing_field_is_named():
    with pytest.raises(SchemaError, match=r"^it has no sender$"):
        read_as(Message, {})
