"""What the screens show of records, medals, streaks and a finished game."""

from dataclasses import replace

import pytest

from prism_stack.app.outputs.formatting import clears_by_kind
from prism_stack.app.outputs.frame import RecentEvent
from prism_stack.app.outputs.medal import Medal
from prism_stack.app.outputs.page import Award, Button, Chart, Definition, Figures, Medals
from prism_stack.app.outputs.widgets import Stat, WellView
from prism_stack.engine.events import Cleared
from prism_stack.scene.widgets.data import shares_of
from support.gallery import gallery, rearranged
from support.layout_faults import TOUCH_SCREENS, WINDOWS, slots, staged, words_shown
from support.player import Player, store_with
from support.terminal_text import terminal_text

DEVICES = WINDOWS | TOUCH_SCREENS
each_device = pytest.mark.parametrize(
    "device", ["design", "small phone", "small phone on its side"]
)
PERFECT = Cleared((19,), ("I" * 10,), "none", 100, False, 0, perfect=True)


def shown(display, device="design"):
    return " ".join(words_shown(staged(display, DEVICES[device]).presenter))


def screen(name, device):
    return gallery(device in TOUCH_SCREENS)[name]


def test_the_key_bar_leaves_play_after_three_finished_games(playing):
    for _ in range(3):
        assert "HARD DROP" in shown(playing.display)
        playing.lose()
        playing.wait(5)
        playing.choose("Play again")
    assert "HARD DROP" not in shown(playing.display)
    assert not Player(playing.store, mode="marathon").display.hints
    playing.tap("escape")
    assert playing.display.hints


@each_device
@pytest.mark.parametrize("mode", ["marathon", "pocket"])
def test_a_perfect_clear_is_called_out(device, mode):
    display = screen(f"{mode} play", device)
    field = display.field._replace(recent=(RecentEvent(PERFECT, 200),))
    display = rearranged(display._replace(field=field))
    assert "PERFECT CLEAR" in shown(display, device)
    assert "PERFECT CLEAR" in terminal_text(display)


def test_perfect_clears_are_counted_beside_the_other_clears():
    assert clears_by_kind({("none", 1): 2}, 2) == "2 singles, 2 perfect clears"


@each_device
def test_the_running_combo_and_chain_stay_after_the_call_out(device):
    display = screen("marathon play", device)
    view = replace(display.field.view, combo=3, back_to_back=2)
    words = shown(rearranged(display._replace(field=display.field._replace(view=view))), device)
    assert "COMBO" in words and "BACK-TO-BACK" in words


@pytest.mark.parametrize(
    ("score", "medal"), [(19_999, None), (20_000, Medal.BRONZE), (300_000, Medal.GOLD)]
)
def test_a_card_shows_its_record_and_the_medal_that_it_earns(score, medal):
    player = Player(store_with(high_score=score))
    assert player.item("Marathon").medal == medal
    assert f"{score:,}" in shown(player.display)
    assert f"{score:,}" in terminal_text(player.display)


@each_device
def test_a_card_tells_that_a_game_is_waiting(playing, device):
    playing.tap("space", "escape")
    playing.choose("Title")
    display = rearranged(playing.display._replace(by_touch=device in TOUCH_SCREENS))
    assert shown(display, device).count("GAME WAITING") == 1


@each_device
def test_a_result_shows_its_medal_and_a_chart_against_the_last_best(device):
    display = screen("sprint medal", device)
    presenter = staged(display, DEVICES[device]).presenter
    [award], [chart] = (slots(presenter, kind) for kind in (Award, Chart))
    assert award.content.widget.medal == Medal.PRISM  # forty lines in under 0:45
    assert chart.content.widget.rival[-1] == chart.content.widget.values[-1] == 40
    assert "PRISM" in shown(display, device)


def test_the_line_of_a_faster_race_ends_before_that_of_the_last_best():
    [chart] = (item for item in gallery()["sprint medal"].page.items if isinstance(item, Chart))
    assert chart.values.count(40) == 1
    assert len(chart.values) < len(chart.rival) / 2  # under 0:45, against 2:05


def test_a_chart_of_nothing_lies_on_its_floor():
    chart = Chart("Score", (0, 0, 0), None, "0", "0")
    assert shares_of(chart, chart.values) == [0, 0, 0]


@each_device
@pytest.mark.parametrize(
    ("name", "target"), [("marathon record", "20,000"), ("pocket result", "20")]
)
def test_a_result_names_the_next_target(device, name, target):
    assert f"BRONZE AT {target}" in shown(screen(name, device), device)


def test_a_result_arrives_in_order_the_figure_the_medal_and_the_rest():
    display = gallery()["sprint medal"]
    presenter, arrived = staged(display, WINDOWS["design"]).presenter, {}
    for age_ms in range(0, 701, 50):
        layers = presenter.present(display._replace(age_ms=age_ms))
        for box, layer in zip(presenter.boxes, layers, strict=False):
            if layer:
                arrived.setdefault(type(getattr(box.content, "widget", box.content)), age_ms)
    assert arrived[Stat] < arrived[Award] == arrived[Medals] < arrived[Chart] == arrived[Button]
    assert arrived[str] == arrived[Chart], "an empty panel shows before its figures"


@pytest.fixture
def finished(playing):
    playing.lose()
    playing.wait(5)
    return playing


def test_the_result_can_be_put_aside_to_see_the_final_board(finished):
    result, rows = finished.screen, finished.view.rows
    finished.click("Board")
    [well] = slots(finished.stage.presenter, WellView)
    assert (finished.page, well.content.widget.field.view.rows) == (None, rows)
    finished.tap("escape")
    assert finished.screen == result


@pytest.mark.parametrize("mode", ["marathon", "classic", "pocket"])
def test_each_figure_of_a_result_is_explained(mode):
    player = Player(mode=mode)
    player.lose()
    player.wait(5)
    groups = [item for item in player.page.aside + player.page.items if isinstance(item, Figures)]
    player.choose("Explain")
    entries = [item for item in player.page.items if isinstance(item, Definition)]
    figures = [figure for group in groups for figure in group.figures]
    labels = [*(figure.label for figure in figures), "Best combo", "Medals", "Chart"]
    for label, entry in zip(labels, entries, strict=True):
        assert entry.term.startswith(label)
        assert entry.meaning.endswith(".")
