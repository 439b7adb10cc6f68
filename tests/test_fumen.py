"""Tests of fumen import and export. Exports are read back by rumen, an independent decoder."""

import os
import sys
from random import Random
from urllib.parse import quote

import pytest
from py_fumen_py import Field, Page, encode

from prism_stack import (
    CLASSIC,
    MARATHON,
    MODERN,
    POCKET,
    VERSUS,
    Action,
    Dig,
    Game,
    from_fumen,
    fumen,
    to_fumen,
)
from prism_stack.fumen import FumenExportError

CELL_CODES = ".ILOZTJSX"
EMPTY_ROW = "." * 10
FOUR_GREY_AND_A_T = "v115@bhD8Pe1QYCAouBAA"


def pages_by_rumen(text):
    if sys.platform == "win32" and "WINEPREFIX" in os.environ:
        pytest.skip("rumen needs bcryptprimitives.dll, which Wine 8 lacks")
    import rumen

    return list(rumen.parse(text))


def read_by_rumen(text):
    (page,) = pages_by_rumen(text)
    return rows_and_comment(page)


def rows_and_comment(page):
    *rows, garbage = ("".join(CELL_CODES[code] for code in row) for row in page.to_matrix())
    assert garbage == EMPTY_ROW
    return tuple(rows), page.notes


def position(game):
    view = game.view()
    return view.hidden_rows, view.rows, view.piece.kind, view.hold, view.next


def random_game(seed):
    rng = Random(seed)
    rows = ["".join(rng.choices("...." + CELL_CODES, k=10)) for _ in range(rng.randrange(19))]
    game = Game(MARATHON, seed=seed, board=rows)
    if seed % 2:
        game.tap(Action.HOLD)
    return game, rows


def with_comment(comment):
    return encode([Page(comment=comment)])


@pytest.mark.parametrize("seed", range(60))
def test_a_random_position_is_what_rumen_reads_and_comes_back(seed):
    game, rows = random_game(seed)
    view, text = game.view(), to_fumen(game)
    assert read_by_rumen(text) == (
        (EMPTY_ROW,) * (23 - len(rows)) + tuple(rows),
        f"#Q=[{view.hold or ''}]({view.piece.kind}){''.join(view.next)}",
    )
    assert position(from_fumen(text)) == position(game)


def test_without_a_quiz_the_piece_on_the_page_is_active():
    game = from_fumen(FOUR_GREY_AND_A_T)
    view = game.view()
    assert view.rows == (EMPTY_ROW,) * 19 + ("XXXX......",)
    assert (game.rules, view.piece.kind, view.hold) == (MODERN, "T", None)


def test_version_110_has_a_field_of_21_rows():
    # 200 empty cells, 4 grey and 16 empty, then a page with no piece.
    assert from_fumen("v110@neD3vbAAA").view().rows[-2:] == (EMPTY_ROW, "XXXX......")


@pytest.mark.parametrize(
    "start",
    [
        "",
        "\ufeff  ",
        "https://fumen.zui.jp/?",
        "https://harddrop.com/fumen/?",
        "https://knewjade.github.io/fumen-for-mobile/#?d=",
    ],
)
@pytest.mark.parametrize("prefix", "vmdD")
def test_every_pasted_form_gives_the_same_position(start, prefix):
    game, _ = random_game(3)
    data = prefix + to_fumen(game)[1:]
    assert set("?+/") <= set(data)
    for form in (
        data,
        data.replace("?", ""),
        data.replace("?", "\r\n") + " \r\n",
        quote(data, safe=""),
        data + "&lng=en",
        data + "#english.js",
    ):
        assert position(from_fumen(start + form)) == position(game)


@pytest.mark.parametrize(
    ("comment", "hold", "queue"),
    [
        ("#Q=[S](T)IOL", "S", "TIOL"),
        ("#Q=[s](t) i o l ", "S", "TIOL"),
        ("#Q=[](Z)ZZ;Stack IT LOW", None, "ZZZ"),
        ("#Q=[J]()OO", "J", "OO"),
        ("#Q=[](T)IO, then clear", None, "TIO"),
    ],
)
def test_a_quiz_gives_hold_and_queue(comment, hold, queue):
    view = from_fumen(with_comment(comment)).view()
    assert view.hold == hold
    assert (view.piece.kind + "".join(view.next)).startswith(queue)


def test_the_held_piece_can_be_swapped_in():
    game = from_fumen(with_comment("#Q=[S](T)I"))
    game.tap(Action.HOLD)
    view = game.view()
    assert (view.piece.kind, view.hold, view.next[0]) == ("S", "T", "I")


def test_only_the_first_page_is_used_and_its_garbage_row_stays_out():
    pages = [Page(field=Field("LL________", "XXXXXXXXX_")), Page(field=Field("JJJ_______"))]
    assert from_fumen(encode(pages)).view().rows[-2:] == (EMPTY_ROW, "LL........")


# The expected values are those of tetris-fumen 1.1.3.
@pytest.mark.parametrize(
    ("text", "bottom_row", "pieces"),
    [
        pytest.param("v115@bhA8SeTJJ", "X.........", "O", id="the piece overlaps a block"),
        pytest.param("v115@bhA8SeAgHvhATpB", "X.........", "", id="an overlap on page 2"),
        pytest.param("v115@bhA8SeAgHvhAA4B", "X.........", "", id="rise on page 2"),
        pytest.param("v115@vhAAYJ", EMPTY_ROW, "", id="rise on page 1"),
        pytest.param(
            "v115@vhBRQYUAFLDmClcJSAVDEHBEooRBUoAVBAAA", EMPTY_ROW, "T", id="a two-page quiz"
        ),
    ],
)
def test_what_happens_after_the_first_page_is_shown_does_not_matter(text, bottom_row, pieces):
    view = from_fumen(text).view()
    assert view.rows == (EMPTY_ROW,) * 19 + (bottom_row,)
    assert view.piece.kind.startswith(pieces)


@pytest.mark.parametrize(
    "message", ["Try {} and tell me", "See ({}).", "これ {} です", "one:\n{}\ntwo:\nv115@vhAAgH"]
)
def test_words_around_a_fumen_are_ignored(message):
    view = from_fumen(message.format(FOUR_GREY_AND_A_T)).view()
    assert (view.rows[-1], view.piece.kind) == ("XXXX......", "T")


@pytest.mark.parametrize("rules", [MARATHON, POCKET])
def test_hidden_rows_are_kept_up_to_the_23rd(rules):
    tower = ("J.........",) * 23
    text = to_fumen(Game(rules, board=tower))
    assert read_by_rumen(text)[0] == tower
    assert from_fumen(text).view().hidden_rows == (EMPTY_ROW, *tower[:3])


def test_during_a_clear_the_full_rows_are_gone_and_the_next_piece_is_active():
    game = Game(MARATHON, board=["L.........", "XXX....XXX"], queue="ITOSZJ")
    game.tap(Action.HARD_DROP)
    assert game.view().phase == "clearing"
    assert read_by_rumen(to_fumen(game)) == ((EMPTY_ROW,) * 22 + ("L.........",), "#Q=[](T)OSZJ")


def test_a_stack_over_the_spawn_gives_a_lost_game():
    text = to_fumen(Game(MARATHON, board=["XXXXXXXXX."] * 22))
    assert from_fumen(text).view().phase == "over"


@pytest.mark.parametrize("height", [6, 20, 60])
def test_a_classic_board_10_wide_rests_on_the_floor(height):
    game = Game(CLASSIC.resized(10, height), board=["SS......ZZ"], queue="OI")
    assert read_by_rumen(to_fumen(game)) == ((EMPTY_ROW,) * 22 + ("SS......ZZ",), "#Q=[](O)I")


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Game(CLASSIC.resized(9, 20)), "10 wide, and this one is 9"),
        (Game(CLASSIC.resized(12, 20)), "10 wide, and this one is 12"),
        (Game(CLASSIC.resized(10, 40), board=["X........."] * 24), "only 23 rows"),
        (Game(MARATHON, board=["X........."] * 24), "only 23 rows"),
        (MARATHON, "must be a Game"),
    ],
)
def test_what_fumen_cannot_hold_is_refused(game, cause):
    with pytest.raises(ValueError, match=cause):
        to_fumen(game)


def test_an_export_error_gives_its_cause_apart_from_the_remedy():
    with pytest.raises(FumenExportError) as caught:
        to_fumen(Game(CLASSIC.resized(9, 20)))

    assert caught.value.cause == "fumen holds only boards 10 wide, and this one is 9"
    assert str(caught.value) == f"{caught.value.cause}; use str(game) to share it"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "must be text"),
        (FOUR_GREY_AND_A_T.encode(), "must be text"),
        ("", "no fumen"),
        ("https://fumen.zui.jp/", "no fumen"),
        ("v105@7eEfAAA", "supported version"),
        ("v115@", "damaged"),
        ("v115@???", "damaged"),
        (FOUR_GREY_AND_A_T[:-1], "damaged"),
        ("v115@bhAASeAgH", "damaged"),  # a cell below empty
        ("v115@bhA8TeAgH", "damaged"),  # one cell too many
        (with_comment("#Q=[ST](I)O"), "quiz"),
        (with_comment("#Q=TIO"), "quiz"),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        from_fumen(text)


def test_the_limit_is_10000_characters():
    assert from_fumen(FOUR_GREY_AND_A_T.ljust(10_000)).view().piece.kind == "T"
    with pytest.raises(ValueError, match="at most 10,000 characters; export fewer pages"):
        from_fumen(FOUR_GREY_AND_A_T.ljust(10_001))


def test_a_mistyped_character_gives_a_game_or_an_error_about_the_fumen():
    rng = Random(1)
    refusals = []
    for text in (FOUR_GREY_AND_A_T, to_fumen(random_game(5)[0])) * 200:
        at = rng.randrange(len(text))
        try:
            from_fumen(text[:at] + rng.choice("AQgw4z9+/%é") + text[at + 1 :])
        except ValueError as error:
            refusals.append(str(error))
    assert refusals
    assert all("fumen" in refusal for refusal in refusals)


def low_placement(game, rng):
    """Pick among the lowest placements, so that the game lasts and rows clear."""
    placements = list(game.placements(hold=True))
    rng.shuffle(placements)
    return max(placements, key=lambda placement: sum(y for _, y in placement.cells))


@pytest.mark.parametrize(
    "game",
    [
        Game(MARATHON, seed=1),
        Game(VERSUS, seed=2, hold="T"),
        Game(POCKET, seed=3),
        Game(CLASSIC.resized(10, 22), seed=4),
        Game(MODERN, seed=5, goal=Dig(100)),
    ],
    ids=["marathon", "versus", "pocket", "classic", "dig"],
)
def test_each_placement_is_a_page_that_shows_the_game_before_it(game):
    rng, trial, views, placements = Random(1), game.copy(), [], []
    while len(placements) < 70 and not "".join(trial.view().rows[:3]).strip("."):
        views.append(trial.view())
        placements.append(low_placement(trial, rng))
        trial.play(placements[-1])
    assert trial.view().lines

    pages = pages_by_rumen(to_fumen(game, iter(placements)))

    assert game.view() == views[0]
    for page, view, placement in zip(pages, views, placements, strict=True):
        above = 23 - len(view.rows)
        assert rows_and_comment(page) == (
            (EMPTY_ROW,) * above + view.rows,
            f"#Q=[{view.hold or ''}]({view.piece.kind}){''.join(view.next)}",
        )
        assert (CELL_CODES[int(page.flag.mino)], page.flag.lock) == (placement.kind, True)
        assert {(x, y - above) for x, y in page.flag.positions()} == set(placement.cells)


@pytest.mark.parametrize("rules", [MARATHON, CLASSIC])
@pytest.mark.parametrize("kind", "IOTSZJL")
def test_every_orientation_and_column_covers_the_same_cells_in_fumen(rules, kind):
    game = Game(rules, queue=kind)
    for placement in game.placements():
        (page,) = pages_by_rumen(to_fumen(game, [placement]))
        assert {(x, y - 3) for x, y in page.flag.positions()} == set(placement.cells)


def test_the_first_page_of_a_sequence_comes_back_as_the_game():
    game, _ = random_game(4)
    assert position(from_fumen(to_fumen(game, game.placements(hold=True)[-1:]))) == position(game)


def test_an_illegal_placement_is_refused_by_its_number():
    game = Game(MARATHON, queue="OOO")
    first = game.placements()[0]
    for wrong in (first, "O", None):
        with pytest.raises(ValueError, match="placement 2 is not legal"):
            to_fumen(game, [first, wrong])
    with pytest.raises(ValueError, match="must be a list of Placements"):
        to_fumen(game, first)
    assert game.view().pieces == 0


def test_a_piece_above_the_23rd_row_is_refused():
    game = Game(CLASSIC.resized(10, 40), board=["X........."] * 23, queue="O")
    highest = min(game.placements(), key=lambda placement: placement.cells[0][1])
    with pytest.raises(FumenExportError, match="only 23 rows"):
        to_fumen(game, [highest])


def test_the_pages_have_a_limit(monkeypatch):
    monkeypatch.setattr(fumen, "MAX_PAGES", 2)
    game = Game(MARATHON, queue="OOO")
    squares = [placement for placement in game.placements() if placement.cells[0][0] % 2 == 0]
    assert len(pages_by_rumen(to_fumen(game, squares[:2]))) == 2
    with pytest.raises(ValueError, match="at most 2"):
        to_fumen(game, squares[:3])


def blocks(page):
    return [row for row in page.position.board if row != EMPTY_ROW]


def test_later_pages_follow_the_lock_the_clear_and_the_quiz():
    game = Game(MODERN, board=["XXXXXX...."], queue="IOT")
    clear = next(each for each in game.placements() if {x for x, _ in each.cells} == {6, 7, 8, 9})
    after = game.copy()
    after.play(clear)
    pages = fumen.fumen_pages(to_fumen(game, [clear, after.placements()[0]]) + " and some words")
    assert [blocks(page) for page in pages] == [["XXXXXX...."], []]
    assert sorted(pages[0].piece) == sorted(clear.cells)
    assert pages[1].position.queue.startswith("OT")


def test_a_page_can_raise_the_garbage_row_and_mirror_the_board():
    # Runs of 220 empty cells, 1 grey, 9 empty, then a garbage row of 8 grey and 2 empty.
    runs = [(8, 220), (16, 1), (8, 9), (16, 8), (8, 2)]
    field = "".join(digits(change * 240 + length - 1, 2) for change, length in runs)
    no_piece, rise, mirror = 0, 8 * 4 * 240, 2 * 8 * 4 * 240
    unchanged = "vhA"
    text = f"v115@{field}{digits(rise + mirror, 3)}{unchanged}{digits(no_piece, 3)}"
    assert [blocks(page) for page in fumen.fumen_pages(text)] == [
        ["X........."],
        [".........X", "..XXXXXXXX"],
    ]


def digits(value, count):
    table = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    return "".join(table[value >> 6 * place & 63] for place in range(count))
