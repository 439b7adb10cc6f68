"""Tests of each date's challenge, of runs of days, and of puzzles and when they return."""

from datetime import date, timedelta

import pytest

from prism_stack import record
from prism_stack.coach.review import Review
from prism_stack.learn.daily import WEEK, challenge_on, longest_run, run_of_days, seed_on
from prism_stack.learn.puzzles import (
    after_missing,
    after_solving,
    due_keys,
    exercise_of,
    puzzles_from,
)
from prism_stack.storage.learn_file import LearnState
from support.sample_players import careless_at

TODAY = date(2026, 12, 28)  # a Monday


def splitmix64(state):
    """Written from Steele, Lea and Flood's paper, apart from the engine's."""
    z = (state + 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def test_a_dates_challenge_never_changes():
    week = [challenge_on(TODAY + timedelta(n)) for n in range(7)]
    assert [(each.rules.id, each.level, each.goal.kind, each.goal.size) for each in week] == [
        ("modern/1", 1, "sprint", 40),
        ("modern/1", 1, "dig", 18),
        ("modern/1", 1, "ultra", 120),
        ("marathon/1", 9, "sprint", 30),
        ("modern/1", 1, "dig", 32),
        ("classic/1", 2, "sprint", 20),
        ("modern/1", 1, "sprint", 70),
    ]
    assert seed_on(TODAY) == splitmix64(0xDA11_7000_0000 + 739_978)
    assert len({each.goal.size for each in WEEK}) == 7


def test_a_dates_medals_never_change():
    def ticks(*seconds):
        return tuple(120 * each for each in seconds)

    assert [challenge_on(TODAY + timedelta(n)).medals for n in range(7)] == [
        ticks(180, 120, 75, 45),
        ticks(150, 90, 55, 30),
        (5_000, 12_000, 25_000, 50_000),
        ticks(150, 100, 65, 40),
        ticks(270, 160, 100, 55),
        ticks(180, 110, 70, 45),
        ticks(315, 210, 130, 80),
    ]


@pytest.mark.parametrize(
    ("days_ago", "run", "longest"),
    [((), 0, 0), ((0, 1, 2, 4), 3, 3), ((1, 2), 2, 2), ((2, 3, 4), 0, 3), ((-400, 0), 1, 1)],
)
def test_a_run_of_days_lasts_until_a_whole_day_is_missed(days_ago, run, longest):
    played = {str(TODAY - timedelta(n)) for n in days_ago}
    assert (run_of_days(played, TODAY), longest_run(played)) == (run, longest)


@pytest.fixture(scope="module")
def review():
    coach = Review(record(careless_at(9, 10, 21, 22), seed=1, pieces=40))
    for _ in coach.work():
        pass
    return coach


def test_a_puzzle_is_the_games_position_with_a_goal_that_only_a_better_move_meets(review):
    puzzles = puzzles_from(review, TODAY).values()
    assert 1 <= len(puzzles) <= 3
    for puzzle in puzzles:
        finding = next(each for each in review.findings if each.reason == puzzle.reason)
        turn, exercise = review.turns[finding.piece - 1], exercise_of(puzzle)
        view, before = exercise.game().view(), turn.before.view()
        assert (view.rows, view.piece, view.hold, view.next) == (
            (before.rows, before.piece, before.hold, before.next)
        )
        assert exercise.attempt([finding.better])[1].status == "won"
        assert exercise.attempt([turn.lock])[1].status == "failed"


def test_a_puzzle_returns_after_1_3_7_and_21_days_and_sooner_after_a_miss(review):
    puzzle, day = next(iter(puzzles_from(review, TODAY).values())), TODAY
    for days in (1, 3, 7, 21):
        assert due_keys({"a": puzzle}, day) == ["a"]
        puzzle = after_solving(puzzle, day)
        assert due_keys({"a": puzzle}, day + timedelta(days - 1)) == []
        day += timedelta(days)
    missed = after_missing(puzzle, day)
    assert due_keys({"a": missed}, day) == ["a"]
    assert after_solving(missed, day).due == str(day + timedelta(1))
    assert due_keys({"a": after_solving(puzzle, day)}, day + timedelta(999)) == []


def test_the_longest_overdue_puzzle_comes_first_and_then_the_costliest(review):
    puzzle = next(iter(puzzles_from(review, TODAY).values()))
    puzzles = {
        "cheap": puzzle._replace(cost=5),
        "costly": puzzle._replace(cost=30),
        "overdue": puzzle._replace(cost=4, due=str(TODAY - timedelta(1))),
    }
    assert due_keys(puzzles, TODAY) == ["overdue", "costly", "cheap"]


def test_a_puzzle_that_a_wrong_clock_put_off_for_years_is_due(review):
    puzzle = next(iter(puzzles_from(review, TODAY).values()))
    assert due_keys({"a": after_solving(puzzle, date.max)}, TODAY) == ["a"]


def test_the_200_most_useful_puzzles_are_kept(review):
    puzzle = next(iter(puzzles_from(review, TODAY).values()))
    puzzles = {str(cost): puzzle._replace(cost=cost) for cost in range(202)}
    puzzles["0"] = after_missing(puzzles["0"], TODAY)
    puzzles["201"] = puzzles["201"]._replace(solved=5)
    kept = LearnState().merged(LearnState(puzzles=puzzles)).puzzles
    assert puzzles.keys() - kept.keys() == {"1", "201"}


@pytest.mark.parametrize(
    "change", [{"rules": "later/9"}, {"goal": ("fly",)}, {"board": ("X",)}, {"size": (0, 0)}]
)
def test_a_stored_puzzle_that_cannot_be_played_is_passed_over(review, change):
    puzzle = next(iter(puzzles_from(review, TODAY).values()))
    assert exercise_of(puzzle._replace(**change)) is None
