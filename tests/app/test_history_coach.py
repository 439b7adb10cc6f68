"""Tests of the coach in History: its charts, the habit that it names, and its stored figures."""

import json

import pytest

from prism_stack.app.gameplay import history_coach
from prism_stack.app.outputs.page import Chart, Paragraph
from support.past_games import past_game
from support.player import Player
from support.stores import MemoryStore


def history_of(games):
    """Each game drops its pieces where they appear, which covers many cells."""
    past = (past_game(number, 200, day=number) for number in range(1, games + 1))
    return MemoryStore({f"replays/{game.id}.prism": game.to_bytes() for game in past})


def opened(store):
    player = Player(store)
    player.choose("History")
    for _ in range(2000):
        player.wait(0.02)
        if summary(player) and "looking" not in summary(player):
            return player
    raise AssertionError("the coach never finishes")


def summary(player):
    return next(item.text for item in player.page.items if isinstance(item, Paragraph))


@pytest.fixture
def reviews(monkeypatch):
    """The ids of the games that History has reviewed."""
    ids, review_class = [], history_coach.Review

    def spy(replay):
        ids.append(replay.id)
        return review_class(replay)

    monkeypatch.setattr(history_coach, "Review", spy)
    return ids


def test_only_the_most_recent_games_are_reviewed_and_only_once(reviews, monkeypatch):
    assert history_coach.RECENT_GAMES == 20
    monkeypatch.setattr(history_coach, "RECENT_GAMES", 2)
    store = history_of(3)
    first = summary(opened(store))
    assert first.startswith("Commonest habit in your last 2 games: covering empty cells")
    assert reviews == [past_game(number).id for number in (3, 2)]
    assert summary(opened(store)) == first
    assert len(reviews) == 2


def test_progress_charts_accuracy_finesse_and_pace():
    player = opened(history_of(2))
    player.tap("l")
    charts = [item for item in player.page.items if isinstance(item, Chart)]
    assert [(chart.label.split(",")[0], len(chart.values)) for chart in charts] == [
        ("Accuracy", 2),
        ("Finesse", 2),
        ("Pieces a second", 2),
    ]
    assert max(charts[0].values) < 85


@pytest.mark.parametrize(
    ("change", "is_replaced"),
    [({"coach_version": 1}, True), ({"games": 3}, True), ({"schema_version": 2}, False)],
)
def test_stale_or_damaged_figures_are_worked_out_again(change, is_replaced, reviews):
    store = history_of(1)
    opened(store)
    good = store.blobs["reviews.json"]
    changed = store.blobs["reviews.json"] = json.dumps(json.loads(good) | change).encode()
    assert opened(store).warnings == []
    assert (len(reviews), store.blobs["reviews.json"]) == (2, good if is_replaced else changed)
