"""Files as version 0.2.0 wrote them, which every later version must go on reading."""

from contextlib import closing
from pathlib import Path

import pytest

from prism_stack import Replay
from prism_stack.cli import main
from prism_stack.storage import history_index
from prism_stack.storage.file_store import FileStore
from prism_stack.storage.history_index import MatchSummary
from prism_stack.storage.learn_progress import LearnProgress
from prism_stack.storage.profile import Profile
from prism_stack.storage.review_cache import ReviewCache, ReviewFigures
from support.player import Player
from support.stores import MemoryStore

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def games():
    """The summaries of match-v2.prism, online-v2.prism and marathon-v1.prism."""
    [entries] = history_index.decode((SAMPLES / "history-matches.jsonl").read_bytes())
    return [entry.game for entry in entries]


def test_an_index_lists_matches_beside_solo_games(games):
    assert [(game.id, game.mode, game.score) for game in games] == [
        ("5a3b1e", "versus", 39621),
        ("79f9f723e9454320", "versus", 10992),
        ("c0ffee", "marathon", 2124),
    ]
    against_a_bot, online, solo = games
    assert against_a_bot.match == MatchSummary(
        rounds=3,
        wins=(2, 1),
        opponent="Quartz",
        has_bots=True,
        own_wins=2,
        opponent_wins=1,
        ticks=9428 + 8585 + 8020,
        pieces=115 + 104 + 97,
        attack=64 + 67 + 66,
    )
    assert (online.match.wins, online.match.is_online) == ((1, 0, 0), True)
    assert solo.match is None


def test_the_coachs_figures_are_found_for_their_games(games):
    store = MemoryStore({"reviews.json": (SAMPLES / "reviews-v1.json").read_bytes()})
    cache = ReviewCache(store, coach_version=2)
    assert [cache.get(game) for game in games] == [
        ReviewFigures(accuracy=87, finesse=46, habits={"rubble": 2, "height": 1, "holes": 4}),
        ReviewFigures(accuracy=84, finesse=42, habits={"holes": 1}),
        ReviewFigures(accuracy=100, finesse=28, habits={}),
    ]


def test_a_backup_restores_settings_records_lessons_and_games(tmp_path):
    assert main(["import", str(SAMPLES / "backup-v1.zip"), "--data-dir", str(tmp_path)]) == 0
    [path] = tmp_path.glob("replays/*")
    assert Replay.load(path).result.score == 228
    with closing(FileStore(tmp_path)) as store:
        profile = Profile(store)
        assert (profile.settings.muted, profile.settings.games_finished) == (True, 1)
        assert profile.record("high_score") == profile.curve("high_score").values[-1] == 228
        assert LearnProgress(store).state.lessons == ("move-and-drop",)
        player = Player(store)
        player.choose("Pocket", "Continue")
        assert (player.view.pieces, player.view.rows[-1]) == (2, "...JJJ....")
