"""Tests of the JSON messages between Python and the page."""

import json

import pytest

from prism_stack.app.inputs.events import Key, KeyLabels, PadState, PadUnplugged, Scroll, System
from prism_stack.frontends.web.messages import MAX_SPRITES, SceneWriter, read_inputs
from prism_stack.scene.draw import Box, Glow, Gradient, Polygon, Scene, Sprite, Stamp, Text
from prism_stack.shell.pointer import Pointer
from prism_stack.shell.touch import Touch

BACKDROP = Sprite(1280, 800, [])


def sent(writer, *shapes, backdrop=BACKDROP):
    return json.loads(writer.write(Scene(backdrop, [shapes])))


def test_a_shape_is_its_kind_and_then_the_fields_that_the_page_unpacks():
    message = sent(
        SceneWriter(),
        Box(1, 2, 3, 4, "#112233", 5, "#445566", 6, 7, "#778899"),
        Polygon(((0, 0), (1, 0), (0, 1)), "#112233"),
        Text(1, 2, '"←" </b>', 12, "#112233", font="heavy", align="right", spacing=3),
        Gradient(1, 2, 3, 4, "#112233", "#445566"),
        Glow(1, 2, 3, 4, "#11223344"),
    )
    assert message["changed"]["0"][2] == [
        ["Box", 1, 2, 3, 4, "#112233", 5, "#445566", 6, 7, "#778899"],
        ["Polygon", [[0, 0], [1, 0], [0, 1]], "#112233"],
        ["Text", 1, 2, '"←" </b>', 12, "#112233", "heavy", "right", 3],
        ["Gradient", 1, 2, 3, 4, "#112233", "#445566"],
        ["Glow", 1, 2, 3, 4, "#11223344"],
    ]


def test_an_unchanged_scene_is_not_sent():
    writer = SceneWriter()
    small, large = (Box(0, 0, 1, 1, "#FFFFFF"),), (Box(0, 0, 1, 2, "#FFFFFF"),)
    assert writer.write(Scene(BACKDROP, [small]))
    assert not writer.write(Scene(BACKDROP, [small]))
    assert writer.write(Scene(BACKDROP, [large]))


def test_only_the_layers_that_changed_are_sent():
    writer = SceneWriter()
    still, before, after = ((Box(0, 0, 1, height, "#FFFFFF"),) for height in (1, 2, 3))
    writer.write(Scene(BACKDROP, [still, before, still]))
    message = json.loads(writer.write(Scene(BACKDROP, [still, after])))
    assert (message["layerCount"], list(message["changed"])) == (2, ["1"])


def test_a_sprite_is_sent_once_and_after_those_that_it_stamps():
    writer = SceneWriter()
    inner = Sprite(1, 2, [])
    outer = Sprite(3, 4, [Stamp(inner, 5, 6, 0.5)])
    (inner_number, *inner_rest), (outer_number, *outer_rest), _ = sent(
        writer, Stamp(outer, 0, 0), Stamp(outer, 9, 9)
    )["sprites"]
    assert inner_rest == [1, 2, []]
    assert outer_rest == [3, 4, [["Stamp", inner_number, 5, 6, 0.5]]]
    again = sent(writer, Stamp(outer, 7, 8))
    assert (again["sprites"], again["changed"]["0"][2]) == ([], [["Stamp", outer_number, 7, 8, 1]])


@pytest.mark.parametrize(
    ("before", "after", "edit"),
    [("123", "143", (1, 1, "4")), ("11", "111", (2, 0, "1")), ("121", "1", (1, 2, ""))],
)
def test_only_the_shapes_that_changed_in_a_layer_are_sent(before, after, edit):
    writer = SceneWriter()
    sent(writer, *(Box(int(x), 0, 1, 1, "#FFFFFF") for x in before))
    message = sent(writer, *(Box(int(x), 0, 1, 1, "#FFFFFF") for x in after))
    start, count, rows = message["changed"]["0"]
    assert (start, count, "".join(str(row[1]) for row in rows)) == edit


@pytest.mark.parametrize(
    ("size", "frames", "most"), [((1, 1), 2 * MAX_SPRITES, MAX_SPRITES), ((1280, 800), 20, 4)]
)
def test_the_page_holds_what_it_shows_and_never_too_much(size, frames, most):
    writer, held = SceneWriter(), set()
    seldom = Sprite(1, 1, [])
    for number in range(frames + 1):
        sprite = Sprite(*size, []) if number % frames else seldom
        message = sent(writer, Stamp(sprite, 0, 0))
        held |= {each[0] for each in message["sprites"]}
        assert held >= set(message["freed"])
        held -= set(message["freed"])
        assert {message["backdrop"], message["changed"]["0"][2][0][1]} <= held
        assert len(held) <= most


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (["key", "left shift", True], Key("left shift", True)),
        (["labels", {"z": "я", "-": "ß"}], KeyLabels({"z": "Я", "-": "ß"})),
        (["mouse", "press", 1.5, 2], Pointer("press", 1.5, 2)),
        (["touch", "press", 1.5, 2, 7], Touch("press", 1.5, 2, 7)),
        (["wheel", -2], Scroll(-2)),
        (["pad", 1, ["up", "a"], 0.5, -1, False], PadState(1, ("up", "a"), 0.5, -1, False)),
        (["unplugged", 1], PadUnplugged(1)),
        (["system", "INTERRUPTED"], System.INTERRUPTED),
    ],
)
def test_an_input_arrives_with_its_time_in_microseconds(row, expected):
    [(at_us, received)] = read_inputs(json.dumps([[16.7, *row]]))
    assert (at_us, received, type(received)) == (16_700, expected, type(expected))
