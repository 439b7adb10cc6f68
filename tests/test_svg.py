"""Tests of `to_svg`, which read the picture back as XML."""

from xml.etree import ElementTree

import pytest

from prism_stack import CLASSIC, MARATHON, POCKET, VERSUS, Action, Game, to_svg

CELL = 24
# From the art direction.
COLORS = {"I": "#36D9F2", "O": "#FFD747", "T": "#B06BFF", "S": "#4BE38C", "X": "#6D6C94"}


def picture(game):
    return ElementTree.fromstring(to_svg(game))


def blocks(root, part):
    """Return the letter and cell of each block in one part of the picture."""
    uses = root.findall(f".//*[@class='{part}']//{{*}}use")
    return [
        (use.get("href")[-1], float(use.get("x")) / CELL, float(use.get("y")) / CELL)
        for use in uses
    ]


def letters(root, part):
    return "".join(letter for letter, _, _ in blocks(root, part)[::4])


def test_it_is_text_that_a_notebook_shows():
    text = to_svg(Game(MARATHON))
    assert isinstance(text, str)
    assert text._repr_svg_() == text
    assert ElementTree.fromstring(text).tag == "{http://www.w3.org/2000/svg}svg"


def test_the_stack_the_piece_hold_and_next_are_drawn():
    game = Game(MARATHON, board=["S.........", "X........I"], queue="OTIJLZ", hold="S")
    before, root = game.view(), picture(game)
    assert blocks(root, "stack") == [("S", 0, 18), ("X", 0, 19), ("I", 9, 19)]
    assert blocks(root, "piece") == [("O", 4, -1), ("O", 5, -1), ("O", 4, 0), ("O", 5, 0)]
    ghost = root.find(".//*[@class='ghost']")
    assert {float(cell.get("y")) // CELL for cell in ghost} == {18, 19}
    assert (letters(root, "hold"), letters(root, "next")) == ("S", "TIJLZ")
    assert game.view() == before


def test_blocks_have_the_colours_of_the_game():
    root = picture(Game(MARATHON))
    faces = {letter: root.find(f".//*[@id='prism-{letter}']")[0].get("fill") for letter in COLORS}
    assert faces == COLORS


def test_classic_has_no_hold_ghost_or_score():
    root = picture(Game(CLASSIC, queue="TO"))
    assert [text.text for text in root.findall(".//{*}text")] == [
        "NEXT",
        "LINES",
        "0",
        "LEVEL",
        "0",
    ]
    assert (len(root.find(".//*[@class='ghost']")), letters(root, "next")) == (0, "O")


def test_a_lost_game_has_no_active_piece():
    game = Game(MARATHON, seed=1)
    game.tap(*[Action.HARD_DROP] * 30)
    root = picture(game)
    assert blocks(root, "piece") == []
    assert len(blocks(root, "stack")) == 4 * game.view().pieces


@pytest.mark.parametrize(
    "game",
    [
        Game(POCKET),
        Game(VERSUS, board=["X........."] * 40),
        Game(CLASSIC.resized(4, 3)),
        Game(CLASSIC.resized(40, 60), board=["X" * 39 + "."]),
    ],
)
def test_every_block_of_the_well_is_inside_the_picture(game):
    root = picture(game)
    transform = root.find(".//*[@class='stack']/..").get("transform")
    left, top = map(int, transform.removeprefix("translate(").removesuffix(")").split())
    for _, x, y in blocks(root, "stack") + blocks(root, "piece"):
        assert 0 <= left + x * CELL <= int(root.get("width")) - CELL
        assert 0 <= top + y * CELL <= int(root.get("height")) - CELL


def test_what_is_not_a_game_is_refused():
    with pytest.raises(ValueError, match="game must be a Game"):
        to_svg(Game(MARATHON).view())
