"""Tests of the Learn tab: lessons, puzzles, the daily challenge, and the progress that is kept."""

import json
from datetime import date
from pathlib import Path

import pytest

from prism_stack import Action, Replay, cli
from prism_stack.app.inputs.events import Gesture, PadState, System
from prism_stack.app.outputs.frame import Copy
from prism_stack.app.outputs.page import Calendar, ChapterCard, Note
from prism_stack.learn.course import all_lessons
from prism_stack.storage.backup import BackupExport, BackupImport
from prism_stack.storage.learn_progress import LearnProgress
from prism_stack.storage.store import run_to_end
from support.learning import brief, open_puzzles, play_placement, solve_board, solve_lesson
from support.player import Player, store_with
from support.stacker import stack
from support.stores import MemoryStore

MONDAY = date(2026, 12, 28)
SAMPLE = Path(__file__).parents[1] / "storage/samples/learn-v1.json"


def stored(store):
    return json.loads(store.blobs["learn.json"])


def in_lesson(lesson, store=None):
    player = Player(store, lesson=lesson)
    player.wait(0.1)
    return player


def test_the_title_offers_first_steps_to_a_newcomer_and_enter_still_starts_marathon(player):
    assert player.selected.label == "Marathon"
    player.choose("New? First steps")
    assert brief(player).title == "Move and drop"
    solve_lesson(player)
    player.choose("Next lesson")
    assert brief(player).title == all_lessons()["turning"].title
    again = Player(player.store)
    assert "New? First steps" not in [item.label for item in again.page.items]
    again.tap("tab", "tab")
    card = next(item for item in again.page.items if isinstance(item, ChapterCard))
    assert (card.done[:2], card.place) == ((True, False), 1)


@pytest.mark.parametrize("lesson", all_lessons())
def test_every_lesson_can_be_done_with_the_keys(lesson):
    player = Player(lesson=lesson)
    solve_lesson(player)
    assert (player.screen, stored(player.store)["lessons"]) == ("Lesson done", [lesson])


def test_each_board_gives_less_help_and_a_hint_gives_it_back():
    player, helps = in_lesson("t-spin-double"), []
    assert (
        brief(player).status
        == "To the rings: turn right (X), soft drop (hold ↓), turn right (X), drop (Space)."
    )
    player.tap("x")
    player.wait(0.1)
    assert brief(player).status.startswith("To the rings: soft drop")
    for board in range(3):
        player.tap("r")
        player.wait(0.1)
        helps.append(
            (bool(player.display.field.marks), brief(player).status.startswith("To the rings"))
        )
        if board < 2:
            solve_board(player)
    assert helps == [(True, True), (True, False), (False, False)]
    player.tap("h")
    player.wait(0.1)
    assert player.display.field.marks and brief(player).status.startswith("To the rings: ")


@pytest.mark.parametrize("key", ["r", "u", "space", "enter"])
def test_a_failure_says_what_went_wrong_and_one_key_tries_again(key):
    player = in_lesson("t-spin-double")
    start = player.view
    player.tap("space")
    player.wait(1)
    assert brief(player).status.startswith("The T did not spin.")
    player.tap(key)
    assert (player.view.rows, player.view.piece) == (start.rows, start.piece)
    solve_board(player)
    assert brief(player).label == "Board 2 of 3"


def test_show_me_plays_the_answer_with_its_keys_and_then_hands_the_board_back():
    player = in_lesson("t-spin-double")
    start, seen = player.view, set()
    player.tap("w")
    for _ in range(60):
        player.wait(0.1)
        seen.add((player.view.lines, brief(player).status.partition(".")[0]))
    assert {(0, "Now: soft drop (hold ↓)"), (2, "Now: drop (Space)")} <= seen
    assert (player.view.rows, brief(player).label) == (start.rows, "Board 1 of 3")


def test_a_finesse_lesson_fails_extra_presses():
    player = in_lesson("shorter-turn")
    player.tap("x", "z")
    play_placement(player, all_lessons()["shorter-turn"].exercises[0].answer[0])
    assert "2 too many" in brief(player).status


def test_a_lesson_names_the_players_own_keys_buttons_or_gestures():
    player = in_lesson("move-and-drop", store_with(keys={"hard_drop": ["k", "pad x"]}))
    assert "press K to drop" in brief(player).text
    player.send(PadState(0, ("left",)), PadState(0))
    assert "press X to drop" in brief(player).text
    player.send(System.TOUCH_SCREEN, Gesture(Action.RIGHT))
    assert "Drag sideways" in brief(player).text and "flick down" in brief(player).text


def test_help_explains_terms_with_boards_from_a_pause(playing):
    playing.tap("escape")
    playing.choose("Help", "Terms", "Combo")
    note = playing.page.items[0]
    assert (note.title, len(note.diagram.rows)) == ("Combo", 7)


def test_the_commands_list_and_open_lessons(capsys):
    assert cli.main(["lessons", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert listed[0] == {"id": "move-and-drop", "chapter": "First steps", "title": "Move and drop"}
    assert len({each["chapter"] for each in listed}) == 6
    with pytest.raises(SystemExit, match="2"):
        cli.main(["--lesson", "flying"])
    assert "prism-stack lessons" in capsys.readouterr().err


# Puzzles.


def test_a_lost_game_gives_puzzles_which_are_put_off_when_solved_and_stay_when_missed():
    player = Player(mode="marathon", today=lambda: MONDAY)
    player.lose()
    player.wait(4)
    note = next(item for item in player.page.items if isinstance(item, Note))
    assert note.text.endswith("Kept as a puzzle.")
    player.choose("Title")
    player.tap("tab", "tab")
    open_puzzles(player)
    player.tap("h")
    solve_lesson(player)
    due = sorted((each["due"], each["misses"]) for each in stored(player.store)["puzzles"].values())
    assert due[:2] == [("2026-12-28", 1), ("2026-12-29", 0)]
    assert player.figure("Due").value == "1"


def test_history_links_its_habit_to_a_lesson(playing):
    playing.lose()
    playing.wait(2)
    playing.choose("Title", "History")
    playing.wait(2)
    playing.click("Lesson")
    assert brief(playing).title == all_lessons()["no-holes"].title


# The daily challenge.


def daily(store=None, day=MONDAY, seed=None):
    player = Player(store, mode="daily", today=lambda: day, seed=seed)
    player.wait(1.6)
    return player


def test_everyone_gets_the_same_game_for_a_date_whatever_their_seed():
    one, other, next_week = daily(), daily(seed=5), daily(day=date(2027, 1, 4))
    assert one.view.next == other.view.next != next_week.view.next


def test_only_the_first_try_counts_and_it_earns_a_medal_a_run_and_a_text_to_share():
    player = daily()
    stack(player, until=lambda view: False)
    player.wait(4)
    first = stored(player.store)["daily"]["2026-12-28"]
    assert (first["result"], first["medal"]) == (player.view.ticks, 4)
    [name] = [name for name in player.store.blobs if name.startswith("replays/")]
    assert Replay.from_bytes(player.store.blobs[name], name).game_at(10**6).view().finished
    player.choose("Share")
    [copy] = player.frame.requests
    assert isinstance(copy, Copy)
    assert copy.text.startswith("Prism Stack Daily 2026-12-28 · Sprint · 0:")
    assert copy.text.endswith("· Prism · 1 day in a row")

    player.tap("r")
    player.wait(1.6)
    player.lose()
    player.wait(4)
    assert stored(player.store)["daily"] == {"2026-12-28": first}
    player.choose("Calendar")
    [calendar] = [item for item in player.page.items if isinstance(item, Calendar)]
    assert calendar.weeks[-1][0] == (28, True, 4, True)


@pytest.mark.parametrize("pieces", [0, 1])
def test_a_try_counts_from_its_first_lock_even_if_the_program_is_killed(pieces):
    player = daily()
    player.tap(*["space"] * pieces)
    player.wait(0.1)
    later = daily(player.store)
    stack(later, until=lambda view: False)
    assert (stored(later.store)["daily"]["2026-12-28"]["result"] == 0) == bool(pieces)


@pytest.mark.parametrize("days", range(1, 7))
def test_every_kind_of_day_can_be_played_and_is_listed_in_history(days):
    player = daily(day=date(2027, 1, 4 + days))
    player.lose()
    player.wait(4)
    player.choose("Title", "History")
    player.wait(0.1)
    assert player.page.items[0].value.startswith("Daily · ")
    player.tap("v")
    assert player.display.caption.startswith("Review · Daily · ")


def test_a_clock_that_jumps_loses_nothing():
    store = MemoryStore()
    for day in (MONDAY, date.max, date.min, date(2026, 12, 29)):
        player = daily(store, day)
        player.tap("space")
        player.wait(0.1)
    assert len(stored(store)["daily"]) == 4
    player.tap("escape")
    player.choose("Title", "Give up")
    player.tap("tab", "tab")
    player.choose("Daily")
    assert player.figure("Days in a row").value == "2"


# The file.


def test_the_sample_of_version_1_opens_whole_and_unknown_keys_are_kept():
    content = json.loads(SAMPLE.read_bytes()) | {"later": [1]}
    player = in_lesson("turning", MemoryStore({"learn.json": json.dumps(content).encode()}))
    solve_lesson(player)
    assert player.warnings == []
    assert stored(player.store) == content | {"lessons": sorted([*content["lessons"], "turning"])}


@pytest.mark.parametrize(
    "data", [b"{", b'{"schema_version": 2}', b'{"schema_version": 1, "daily": {"soon": {}}}']
)
def test_a_damaged_file_is_kept_and_named_and_does_not_stop_play(data):
    player = in_lesson("turning", MemoryStore({"learn.json": data}))
    assert ["learn.json" in warning for warning in player.warnings] == [True]
    solve_lesson(player)
    assert (player.screen, player.store.blobs["learn.json"]) == ("Lesson done", data)


def test_two_copies_of_the_game_and_a_backup_add_to_each_other():
    store, elsewhere = MemoryStore(), MemoryStore()
    copies = [in_lesson("hold", store), in_lesson("quad", store), in_lesson("tuck", elsewhere)]
    for player in copies:
        solve_lesson(player)
    run_to_end((export := BackupExport(elsewhere)).steps())
    backup = BackupImport(store, "backup.zip", export.content)
    backup.merge_learning(LearnProgress(store))
    run_to_end(backup.steps())
    assert stored(store)["lessons"] == ["hold", "quad", "tuck"]
    assert not any(name.startswith("imported/") for name in store.blobs)


def test_a_finesse_lesson_shows_the_keys_that_pass_it_and_a_soft_drop_is_no_way_round():
    player = in_lesson("wall-and-back")
    assert brief(player).status == "To the rings: hold left to the wall, right, drop (Space)."
    player.tap("w")
    assert "hold left to the wall, right" in brief(player).status
    player.tap("r", "left", "left", "left", "down", "space")
    assert player.display.field.banner == "Not yet"


def test_first_steps_leads_to_a_game():
    player = in_lesson("quad")
    solve_lesson(player)
    player.choose("Play Marathon")
    assert (player.display.caption, player.page) == ("Marathon", None)


def test_restarting_the_try_that_counts_asks_first_and_the_next_says_that_it_is_practice():
    player = daily()
    player.tap("space")
    player.wait(0.1)
    player.tap("r")
    assert player.screen == "Give up?"
    player.tap("r")
    assert player.display.caption.endswith("· practice")


def test_the_offer_to_a_newcomer_goes_once_a_game_is_finished(playing):
    playing.lose()
    playing.wait(2)
    playing.choose("Title")
    assert playing.selected.label == "Marathon" and "New?" not in str(playing.page)


@pytest.mark.parametrize(
    "leave", [lambda player: player.tap("q"), lambda player: player.choose("Title")]
)
def test_leaving_the_try_that_counts_asks_first(leave):
    player = Player(mode="daily", in_browser=True)
    player.wait(4)
    player.tap("space")
    player.wait(2)
    player.tap("escape")
    leave(player)
    assert player.screen == "Give up?" and "the one try that counts" in player.page.items[0].text
    player.choose("Give up")
    assert player.screen == "Prism Stack"
