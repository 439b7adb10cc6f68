"""One message of each type in version 1 of the protocol, as it went over a line."""

import json
from pathlib import Path
from typing import get_args

import pytest

from prism_stack.network import protocol

LINES = (Path(__file__).parent / "samples" / "protocol-v1.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("sender", "decode", "union"),
    [
        ("client", protocol.decode_from_client, protocol.ClientMessage),
        ("server", protocol.decode_from_server, protocol.ServerMessage),
    ],
)
def test_every_type_of_message_is_read_and_written_back_the_same(sender, decode, union):
    texts = [line.removeprefix(sender) for line in LINES if line.startswith(sender)]
    messages = [decode(text) for text in texts]
    assert {type(message) for message in messages} == set(get_args(union))
    for text, message in zip(texts, messages, strict=True):
        assert json.loads(protocol.encode(message)) == json.loads(text)
