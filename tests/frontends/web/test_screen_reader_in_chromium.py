"""The named controls over the canvas, checked in Chromium's accessibility tree."""

import pytest

from support.browser import PHONE

RECORD_NEWS = """
window.announced = [];
addEventListener("DOMContentLoaded", () => {
  const region = document.querySelector("[aria-live]");
  const note = (changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    announced.push(...added.map((line) => line.textContent));
  };
  new MutationObserver(note).observe(region, { childList: true });
});
"""
# What Chromium sends to an element when a screen reader presses it.
PRESS = """(element) => {
  const pointer = { bubbles: true, pointerId: 1, pointerType: "mouse" };
  const { x, y, width, height } = element.getBoundingClientRect();
  const middle = { clientX: x + width / 2, clientY: y + height / 2 };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    element.dispatchEvent(new PointerEvent(type, { ...pointer, ...middle }));
  }
}"""
ON_ITS_SIDE = PHONE | {"viewport": {"width": 568, "height": 320}}


def tree(tab):
    """The accessibility tree's nodes, as dictionaries of role, name and states."""
    tab.wait_two_frames()
    return [
        {each["name"]: each["value"].get("value") for each in node.get("properties", ())}
        | {
            part: node.get(part, {}).get("value")
            for part in ("role", "name", "description", "value")
        }
        for node in tab.devtools.send("Accessibility.getFullAXTree")["nodes"]
        if not node["ignored"]
    ]


def named(tab, role):
    return {node["name"]: node for node in tree(tab) if node["role"] == role}


def focused(tab):
    return [node["name"] for node in tree(tab) if node.get("focused")][-1]


def tab_to(tab, name):
    for _ in range(80):
        if tab.page.evaluate("document.activeElement.ariaLabel") == name:
            return
        tab.tap("Tab")
    pytest.fail(f"Tab does not reach {name}")


def tab_and_enter(tab, *names):
    for name in names:
        tab_to(tab, name)
        tab.tap("Enter")


def control(tab, name):
    return tab.page.get_by_label(name, exact=True)


def middle_of(tab, name):
    box = control(tab, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def announced(tab):
    tab.wait_two_frames()
    return tab.page.evaluate("announced.splice(0)")


def selection(tab):
    return tab.eval_python("page.items[page.selected].label")


def sprint_length(tab):
    return tab.eval_python(f"page.items[{tab.labels.index('Sprint')}].option.value")


class TestAtADesk:
    """Tests with a keyboard and a mouse. Starting takes seconds, so they share a tab."""

    @pytest.fixture(scope="class")
    @classmethod
    def opened(cls, visit):
        profile = visit(RECORD_NEWS)
        yield profile, profile.open().wait_for_state()
        profile.context.close()

    @pytest.fixture
    def tab(self, opened):
        profile, tab = opened
        tab.go_to_title()
        announced(tab)
        yield tab
        assert profile.faults == []

    def test_the_title_has_named_controls_over_what_is_drawn(self, tab):
        buttons = named(tab, "button")
        assert set(tab.labels) <= {*buttons, *named(tab, "tab")}
        assert set(named(tab, "tab")) == {"Solo", "Versus", "Learn"}
        assert buttons["Sprint"]["description"] == "Race the clock"
        assert named(tab, "heading")["Prism Stack"]["level"] == 1
        assert named(tab, "spinbutton")["Marathon start level"]
        assert control(tab, "Marathon start level").get_attribute("aria-valuetext") == "Level 1"
        for label in tab.labels:
            assert middle_of(tab, label) == pytest.approx(tab.place_of(label), abs=1)

    def test_focus_and_selection_follow_each_other(self, tab):
        tab.select("Ultra")
        assert focused(tab) == "Ultra"
        tab.tap("Tab")
        assert (focused(tab), selection(tab)) == ("Dig", "Dig")
        tab.tap("ArrowDown")
        assert (focused(tab), selection(tab)) == ("Classic", "Classic")
        tab.page.mouse.move(0, 0)
        tab.page.mouse.move(*tab.place_of("Help"))
        assert (focused(tab), selection(tab)) == ("Help", "Help")

    def test_an_option_changes_without_starting_the_game(self, tab):
        tab_and_enter(tab, "Marathon start level, next")
        assert announced(tab) == ["Marathon start level: Level 2"]
        tab.tap("Shift+Tab", "Space")
        assert announced(tab) == ["Marathon start level: Level 1"]
        assert tab.screen == "Prism Stack"

    def test_no_key_or_click_acts_twice(self, tab):
        tab_and_enter(tab, "Settings")
        assert announced(tab) == ["Settings"]
        name = next(iter(named(tab, "switch")))
        tab_to(tab, name)
        for flip in (
            lambda: tab.tap("Enter"),
            lambda: tab.tap("Tab", "Shift+Tab", "Space"),
            lambda: control(tab, name).evaluate(PRESS),
            lambda: tab.page.mouse.click(*middle_of(tab, name)),
        ):
            before = named(tab, "switch")[name]["checked"]
            flip()
            assert {before, named(tab, "switch")[name]["checked"]} == {"true", "false"}

    def test_a_slider_moves_one_step_by_its_buttons_and_by_arrows(self, tab):
        tab_and_enter(tab, "Settings")
        name, slider = next(iter(named(tab, "slider").items()))
        tab_and_enter(tab, f"{name}, less")
        assert named(tab, "slider")[name]["value"] == slider["value"] - 1
        tab.tap("Shift+Tab", "ArrowRight")
        assert named(tab, "slider")[name]["value"] == slider["value"]

    def test_help_has_tables(self, tab):
        tab_and_enter(tab, "Help")
        assert named(tab, "table")
        assert named(tab, "columnheader")
        assert "Hard drop" in named(tab, "cell")

    def test_play_is_quiet_and_results_are_announced_and_listed(self, tab):
        for _ in range(2):
            tab.go_to_title()
            tab_and_enter(tab, "Ultra")
            tab.wait_until(lambda: tab.resume_if_paused() or named(tab, "application"))
            assert "Pause" in named(tab, "button")
            assert any(text.startswith("Score: ") for text in named(tab, "StaticText"))
            announced(tab)
            tab.lose(lambda: tab.tap("Space"))
            news = announced(tab)
            [result] = (text for text in news if f"Score: {tab.outcome['score']:,}" in text)
            assert result.startswith(tab.screen)
            assert result in tab.page.locator("#news p").all_text_contents()  # not yet replaced
            others = set(news) - {result, *tab.notices}
            assert all(text.startswith(("Ultra", "Paused")) for text in others)
            assert focused(tab) == "Play again"

        tab.go_to_title()
        tab_and_enter(tab, "History")
        tab.wait_until(lambda: len(tab.eval_python("page.items[3].rows")) == 2)
        assert [node["selected"] for node in tree(tab) if node["role"] == "option"] == [True, False]
        tab_and_enter(tab, "List, next", "Delete")
        assert announced(tab)[-1].startswith("Delete this game?")
        tab_and_enter(tab, "Keep")
        assert [node["selected"] for node in tree(tab) if node["role"] == "option"] == [False, True]
        tab_and_enter(tab, "Replay")
        tab.wait_until(lambda: "Time" in named(tab, "slider"))
        assert {"Piece", "Speed"} <= set(named(tab, "spinbutton"))

    def test_a_notice_is_announced_once_and_stays_text(self, tab):
        tab.eval_python("current.cannot_read('<img src=x>')")
        [news] = announced(tab)
        assert "<img src=x>" in news
        assert tab.page.locator("#surface img").count() == 0
        tab.tap("ArrowDown")
        assert announced(tab) == []

    def test_tabs_are_a_tab_list(self, tab):
        assert named(tab, "tablist")
        tab_and_enter(tab, "Versus")
        tabs = named(tab, "tab")
        assert (tabs["Solo"]["selected"], tabs["Versus"]["selected"]) == (False, True)
        assert focused(tab) == "Versus"
        tab_and_enter(tab, "Solo")


def test_on_a_phone_a_tap_acts_once_and_what_is_out_of_view_can_be_reached(new_profile):
    tab = new_profile(**ON_ITS_SIDE).open().wait_for_state()
    tab.page.wait_for_timeout(800)  # the page slides in
    assert sprint_length(tab) == "40 lines"
    tab.page.touchscreen.tap(*middle_of(tab, "Sprint lines, next"))
    tab.page.wait_for_timeout(600)
    assert sprint_length(tab) == "100 lines"

    assert middle_of(tab, "Settings")[1] > 320
    control(tab, "Settings").evaluate(PRESS)
    tab.wait_until(lambda: "Your data" in named(tab, "button"))
    assert middle_of(tab, "Your data")[1] > 320
    tab_to(tab, "Your data")
    assert middle_of(tab, "Your data") == pytest.approx(tab.place_of("Your data"), abs=1)
    assert middle_of(tab, "Your data")[1] < 320
