"""The exported site, served from a sub-path of a plain file host and played in Chromium."""

import json
from itertools import pairwise
from pathlib import Path
from zipfile import ZipFile

import pytest

from prism_stack import from_fumen
from prism_stack.commands import verify
from support.browser import PHONE, publish

SAMPLES = Path(__file__).parents[2] / "replay" / "samples"
# What followed the page's address in a link that version 0.2.0 copied.
POSITION_LINK = "#v115@RhilEeRpgli0AeR4AeRpJeAgWaAFLDmClcJSAVT7SAVG88AYe88A5tytCqCBAA"

# Notes each sound as [first sample, length, loudest]. A cue starts at once, so its first is 0.
RECORD_SOUNDS = """
window.heard = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when = 0) {
  const { length, sampleRate } = this.buffer;
  const loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b));
  heard.push([Math.round(when * sampleRate), length, loudest]);
  window.audio = this.context;
  start.call(this, when);
};
"""
FILL_UP = """() => {
  Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
  };
}"""
REFUSE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
NEVER_FINISH_WRITING = """() => {
  IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ put() {}, delete() {} }) });
}"""
JOURNAL_IS_EMPTY = "!Object.keys(localStorage).some((key) => key.startsWith('prism-stack/'))"
HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

# Counts the colour values that differ once all of the canvas has been painted afresh.
WRONG_VALUES = """() => new Promise((done) => {
  const canvas = document.getElementById("game");
  const read = () => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, canvas.width, canvas.height).data;
  };
  pyodide.runPython("current._writer.write = lambda scene: ''");
  const before = read();
  canvas.dispatchEvent(new Event("contextrestored"));
  requestAnimationFrame(() => requestAnimationFrame(() => {
    const after = read();
    pyodide.runPython("del current._writer.write");
    done(before.filter((value, at) => Math.abs(value - after[at]) > 40).length);
  }));
})"""


def verify_on_the_desktop(path, capsys):
    assert verify.run(path, as_json=True) == 0
    return json.loads(capsys.readouterr().out)


def test_the_game_is_compiled_so_needs_no_module_that_is_left_out(visit, host):
    with ZipFile(host / "games" / "stack" / "python" / "game.zip") as game:
        assert "prism_stack/app/app.pyc" in game.namelist()


class TestInOneVisit:
    """Tests that need no fresh profile. Starting takes seconds, so they share a tab."""

    @pytest.fixture(scope="class")
    @classmethod
    def opened(cls, visit):
        profile = visit(RECORD_SOUNDS)
        yield profile, profile.open().wait_for_state()
        profile.context.close()

    @pytest.fixture
    def tab(self, opened):
        profile, tab = opened
        tab.go_to_title()
        yield tab
        assert profile.faults == []

    @pytest.mark.parametrize("rules", ["marathon", "modern", "classic", "pocket"])
    def test_a_desktop_replay_verifies_in_the_page(self, tab, rules, capsys):
        sample = SAMPLES / f"{rules}-v1.prism"
        tab.choose("History")
        with tab.page.expect_file_chooser() as picker:
            tab.wait_two_frames()  # Playwright takes a moment to begin catching pickers
            tab.tap("KeyO")
        picker.value.set_files(sample)
        tab.wait_until(lambda: tab.eval_python("display.caption").startswith("Replay"))
        tab.tap("End")

        assert tab.outcome.items() <= verify_on_the_desktop(sample, capsys).items()
        assert tab.outcome["score"] == json.loads(sample.read_bytes())["result"]["score"]

    @pytest.mark.parametrize(
        ("rules", "menus"),
        [
            ("marathon", ["Marathon"]),
            ("modern", ["Ultra"]),
            ("classic", ["Classic", "Play"]),
            ("pocket", ["Pocket", "Start", "Play"]),
        ],
    )
    def test_a_whole_game_by_keys_verifies_on_the_desktop(
        self, tab, rules, menus, tmp_path, capsys
    ):
        tab.choose(*menus)
        tab.lose(lambda: tab.tap("ArrowLeft", "KeyX", "ArrowRight", "Space"))

        facts = verify_on_the_desktop(tab.download(tmp_path), capsys)
        assert facts["rules"] == f"{rules}/1"
        assert facts["pieces"] >= 5  # the fewest that can fill twenty rows
        assert tab.outcome.items() <= facts.items()

    def test_a_match_against_a_bot_verifies_on_the_desktop(self, tab, tmp_path, capsys):
        def has_result():
            tab.resume_if_paused()
            tab.tap("ArrowLeft", "ArrowRight", "Space")
            return "Rematch" in tab.labels

        tab.tap("PageDown")
        tab.choose("Ladder", "Talc")
        tab.wait_until(has_result)

        facts = verify_on_the_desktop(tab.download(tmp_path), capsys)
        assert (facts["rules"], facts["wins"]) == ("versus/1", [0, 2])
        assert tab.outcome.items() <= facts.items()

    @pytest.mark.parametrize(
        "menus", [["Settings"], ["Watch", "Start"], ["Pocket", "Start", "Play"]]
    )
    def test_painting_only_what_changes_leaves_no_traces(self, tab, menus):
        tab.choose(*menus)
        for key in ["ArrowDown", "Space", "KeyX", "ArrowUp", "KeyC"] * 3:
            tab.tap(key)
        assert tab.page.evaluate(WRONG_VALUES) == 0
        if "Play" in menus:  # a game left unfinished would be offered to the next test
            tab.lose(lambda: tab.tap("Space", "Space"))

    def test_cues_and_music_are_scheduled_until_the_tab_is_hidden(self, tab):
        def heard(is_music):
            return [each for each in tab.page.evaluate("heard") if bool(each[0]) == is_music]

        tab.page.evaluate("heard.length = 0")
        tab.choose("Pocket", "Start", "Play")
        tab.wait_until(lambda: tab.resume_if_paused() or len(heard(is_music=True)) > 20)
        music = heard(is_music=True)
        # A stretch ends in 20 ms that the next one replaces.
        joins = [after[0] - (before[0] + before[1] - 441) for before, after in pairwise(music)]
        assert joins.count(0) > len(joins) / 2  # a busy machine may starve the rest
        for sounds in (music, heard(is_music=False)):
            assert 0.01 < max(loudest for *_, loudest in sounds) < 1

        tab.page.evaluate(HIDE, True)
        tab.wait_until(lambda: tab.page.evaluate("audio.state") == "suspended")
        assert tab.screen == "Paused"
        tab.page.evaluate(HIDE, False)
        tab.wait_until(lambda: tab.page.evaluate("audio.state") == "running")

    def test_a_position_goes_through_the_clipboard(self, tab):
        tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.choose_practice()
        tab.tap("Space", "KeyF")
        rows = tab.outcome["rows"]
        copied = tab.page.evaluate("navigator.clipboard.readText()")
        assert list(from_fumen(copied).view().rows) == rows
        for paste in ("KeyI", "Control+KeyV"):
            tab.tap("KeyR")
            assert tab.outcome["rows"] != rows
            tab.tap(paste)
            tab.wait_until(lambda: tab.outcome["rows"] == rows)

    def test_a_link_opens_its_position_and_is_taken_out_of_the_address(self, tab):
        address = tab.page.url
        tab.page.goto(address + POSITION_LINK)
        tab.wait_until(lambda: tab.eval_python("display.caption") == "Practice")
        assert tab.outcome["rows"][-3:] == ["..........", "LLL.....OO", "LJJJ.SS.OO"]
        assert tab.eval_python("[view.hold, view.piece.kind, *view.next]") == list("ZTIOSJL")
        assert tab.page.url == address

    def test_full_storage_is_told_and_play_goes_on(self, tab):
        tab.page.evaluate(FILL_UP)
        tab.choose("Marathon")
        tab.tap("Space", "Escape")
        tab.wait_until(lambda: tab.warnings)
        [warning] = tab.warnings
        assert "storage is full" in warning

        tab.lose(lambda: tab.tap("Space", "Space"))
        assert tab.warnings in ([], [warning])


def test_a_whole_game_by_touch(new_profile):
    tab = new_profile(**PHONE).open().wait_for_state()
    tab.press("Marathon")
    column = tab.column_width

    def left_edge():
        tab.resume_if_paused()
        return tab.eval_python("min(x for x, _ in view.piece.cells)")

    def flick():
        # It begins away from the card that was tapped, or it could count as a double tap.
        tab.swipe((200, 420), (200, 500), (200, 580))

    before = left_edge()
    tab.swipe((250, 400), (250 - 1.2 * column, 400), (250 - 2.4 * column, 400))
    assert left_edge() == before - 2
    tab.swipe((300, 400))
    assert tab.eval_python("view.piece.orientation") == 1
    tab.swipe((90, 400))
    assert tab.eval_python("view.piece.orientation") == 0
    flick()
    assert tab.eval_python("view.pieces") == 1
    tab.lose(flick)
    assert tab.screen == "New record"


def test_games_outlast_a_closed_tab_a_second_tab_and_an_offline_reload(new_profile):
    profile = new_profile()
    first = profile.open().wait_for_state()
    first.page.wait_for_function("navigator.serviceWorker.controller")
    second = profile.open().wait_for_state("waiting")
    assert "open in another tab" in second.page.inner_text("body")

    first.page.bring_to_front()
    first.page.evaluate(NEVER_FINISH_WRITING)  # as when a tab closes the moment a game ends
    first.choose("Marathon")
    first.lose(lambda: first.tap("Space", "Space"))
    score = first.outcome["score"]
    assert second.page.get_attribute("body", "data-state") == "waiting"
    first.page.close()

    tab = second.wait_for_state()
    tab.page.wait_for_function(JOURNAL_IS_EMPTY)  # so the rest comes from IndexedDB
    tab.choose("Marathon")
    tab.wait_until(lambda: tab.resume_if_paused() or tab.tap("Space") or tab.outcome["pieces"] >= 3)
    in_progress = tab.outcome
    profile.context.set_offline(True)
    tab.reload()

    assert f"{score:,}" in tab.eval_python("page.items[page.selected].value")
    tab.choose("History")
    tab.wait_until(lambda: f"'{score:,}'" in tab.eval_python("str(page.items[3].rows)"))
    tab.go_to_title()
    tab.choose("Marathon", "Continue")
    tab.wait_until(lambda: tab.screen == "Paused")
    assert tab.outcome == in_progress


def test_a_fault_keeps_the_game_and_reloading_brings_the_mended_export(new_profile, host):
    profile = new_profile()
    tab = profile.open().wait_for_state()
    tab.page.wait_for_function("navigator.serviceWorker.controller")
    tab.choose("Marathon")
    tab.wait_until(lambda: tab.resume_if_paused() or tab.tap("Space") or tab.outcome["pieces"] >= 3)
    in_progress = tab.outcome
    tab.eval_python("setattr(current._shell, 'scene', lambda *_: int('<b>boom</b>'))")
    tab.wait_for_state("failed")

    message = tab.page.inner_text("body")
    assert all(words in message for words in ("Reload", "continue", "console", "'<b>boom</b>'"))
    assert not tab.page.is_visible("canvas")
    assert "Traceback" in profile.faults.pop()

    publish(host / "games" / "stack", "NOTICE.txt", b"mended")
    tab.page.keyboard.press("Tab")
    with tab.page.expect_navigation():
        tab.page.keyboard.press("Enter")
    tab.wait_for_state()
    profile.context.set_offline(True)
    assert tab.page.evaluate("fetch('NOTICE.txt').then((file) => file.text())") == "mended"
    tab.choose("Marathon", "Continue")
    tab.wait_until(lambda: tab.screen == "Paused")
    assert tab.outcome == in_progress


@pytest.mark.parametrize("device", [{}, PHONE])
def test_the_page_s_own_words_can_be_read_while_it_loads_and_when_it_fails(new_profile, device):
    profile = new_profile(**device)
    held = []
    profile.context.route("**/python/game.zip", lambda route: held.append(route))
    profile.context.route("**/python/*.mjs", lambda route: None)  # so that Python never starts
    tab = profile.open()
    tab.wait_until(lambda: held)
    loading = tab.contrasts()
    held[0].fulfill(status=404)
    failed = tab.wait_for_state("failed").contrasts()

    assert {"PRISM STACK", "STACK", "Loading…", "Licences"} == set(loading)
    assert {"Reload", "python/game.zip: the server answered 404"} < set(failed)
    assert min(*loading.values(), *failed.values()) >= 4.5
    profile.faults.clear()


def test_refused_storage_is_told_once_and_play_goes_on(new_profile):
    tab = new_profile(REFUSE).open().wait_for_state()
    tab.wait_until(lambda: tab.warnings)
    [warning] = tab.warnings
    assert "refuses storage" in warning

    tab.choose("Marathon")
    tab.lose(lambda: tab.tap("Space", "Space"))
    assert tab.screen == "New record"
    assert tab.warnings in ([], [warning])
    assert tab.page.evaluate("localStorage.length") == 0  # what it could not read, it leaves alone
