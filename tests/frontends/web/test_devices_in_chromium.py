"""Tests of keyboards, pens, phones and the quirks of other browsers, emulated in Chromium."""

import pytest

from prism_stack import from_fumen
from support.browser import PHONE, publish, stall_requests_for

ONE_BLOCK = "v115@bhA8SeAgH"
CTRL = 2  # as DevTools numbers the modifiers

# Notes whether each key was kept from the browser, and in which event each request was made.
# WebKit refuses a request that is made outside the handler of a key or a pointer.
WATCH = """
window.prevented = {};
addEventListener("keydown", (event) => {
  setTimeout(() => (prevented[event.code] = event.defaultPrevented));
});
window.askedIn = {};
for (const [owner, name] of [
  [navigator.clipboard ?? {}, "writeText"], // a tab starts on about:blank, which has no clipboard
  [navigator.clipboard ?? {}, "readText"],
  [HTMLElement.prototype, "click"],
]) {
  const original = owner[name];
  owner[name] = function (...given) {
    askedIn[name] = window.event?.type;
    if (window.refusesRequests) return Promise.reject(new DOMException("", "NotAllowedError"));
    return original.apply(this, given);
  };
}
"""
LIKE_AN_IPHONE = """
delete Document.prototype.fullscreenEnabled;
delete Element.prototype.requestFullscreen;
"""
LIKE_A_MAC = "Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })"
LIKE_FIREFOX_115 = """
delete Navigator.prototype.userActivation;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...given) {
  window.hasSounded = this.context.state === "running";
  start.apply(this, given);
};
"""
ANSWER_PERSIST = "(navigator.storage ?? {}).persist = async () => (window.wasAsked = true) && %s"
INTERCEPT_OPENED_FILE = """
import prism_stack.app.app as app_module
real_open_file = app_module.open_file
app_module.open_file = lambda context, file: setattr(current, "file", file)
"""
WOULD_ASK_BEFORE_LEAVING = """() => {
  const event = new Event("beforeunload", { cancelable: true });
  dispatchEvent(event);
  return event.defaultPrevented;
}"""


def bind(tab, action, key):
    tab.choose(action)
    tab.tap(key)


def start_practice(tab):
    tab.go_to_title()
    tab.choose_practice()
    tab.wait_until(lambda: tab.screen == "play")


def put_on_clipboard(tab, text):
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)


def has_pasted(tab):
    return tab.outcome["rows"] == list(from_fumen(ONE_BLOCK).view().rows)


def hints(tab):
    return tab.eval_python("[hint.does for hint in display.hints]")


class TestAtAKeyboard:
    """Tests with a keyboard. Starting takes seconds, so they share a tab."""

    @pytest.fixture(scope="class")
    @classmethod
    def opened(cls, visit):
        profile = visit(WATCH, permissions=["clipboard-read", "clipboard-write"])
        yield profile, profile.open().wait_for_state()
        profile.context.close()

    @pytest.fixture
    def tab(self, opened):
        profile, tab = opened
        tab.go_to_title()
        tab.eval_python("current.app._notices.advance(10**9)")
        tab.page.evaluate("window.refusesRequests = false; askedIn = {}; prevented = {}")
        yield tab
        assert profile.faults == []

    @pytest.fixture
    def on_keys_screen(self, tab):
        tab.choose("Settings", "Keys")
        yield tab
        tab.go_to_title()
        tab.choose("Settings", "Keys", "Reset")

    @pytest.mark.parametrize(
        ("modifier", "name", "unstoppable"),
        [("Control", "left ctrl", "Ctrl+W"), ("Alt", "left alt", "Alt+F4")],
    )
    def test_a_bound_modifier_is_a_game_key_and_starts_no_shortcut(
        self, on_keys_screen, modifier, name, unstoppable
    ):
        tab = on_keys_screen
        bind(tab, "Soft drop", modifier)
        assert name in tab.eval_python("dict(display.settings.keys)['soft_drop']")
        [warning] = tab.warnings
        assert unstoppable in warning
        bind(tab, "Hold", "KeyV")
        put_on_clipboard(tab, ONE_BLOCK)
        start_practice(tab)
        kind, cells = tab.eval_python("[view.piece.kind, view.piece.cells]")

        tab.page.keyboard.down(modifier)
        tab.wait_until(lambda: tab.eval_python("view.piece.cells") != cells)
        tab.tap("KeyV")
        assert tab.page.evaluate(WOULD_ASK_BEFORE_LEAVING)
        tab.page.keyboard.up(modifier)
        tab.wait_two_frames()

        assert tab.eval_python("view.hold") == kind
        assert tab.page.evaluate("prevented.KeyV")
        assert not has_pasted(tab)
        assert not tab.page.evaluate(WOULD_ASK_BEFORE_LEAVING)

        tab.tap("Escape", "Control+KeyV")  # in a menu it is a modifier again
        tab.wait_until(lambda: has_pasted(tab))

    @pytest.mark.parametrize(
        ("key", "why"),
        [
            ("CapsLock", "Caps Lock is a switch, not a game key"),
            ("Tab", "The browser keeps Tab"),
            ("F5", "The browser keeps F5"),
            ("Meta", "The system keeps that key"),
            ("Pause", "The game has no name for that key"),
        ],
    )
    def test_a_key_that_cannot_be_bound_says_why(self, on_keys_screen, key, why):
        tab = on_keys_screen
        bind(tab, "Hold", key)
        assert why in tab.notices
        assert tab.eval_python("display.settings.keys") == []

    @pytest.mark.parametrize("modifier", ["Meta", "Control", "Alt"])
    def test_a_shortcut_is_no_game_key(self, tab, modifier):
        tab.tap(f"{modifier}+KeyM")
        assert not tab.eval_python("display.settings.muted")
        assert tab.page.evaluate("prevented.KeyM") is False

    @pytest.mark.parametrize("key_code", [86, 0], ids=["the browser pastes", "it does not"])
    def test_ctrl_v_pastes_on_a_russian_layout(self, tab, key_code):
        put_on_clipboard(tab, ONE_BLOCK)
        start_practice(tab)
        key = {"key": "м", "code": "KeyV", "windowsVirtualKeyCode": key_code, "modifiers": CTRL}
        for kind in ("rawKeyDown", "keyUp"):
            tab.devtools.send("Input.dispatchKeyEvent", {"type": kind, **key})
        tab.wait_until(lambda: has_pasted(tab))
        assert tab.page.evaluate("askedIn.readText") == (None if key_code else "keyup")

    def test_copy_paste_and_open_run_inside_the_gesture(self, tab):
        start_practice(tab)
        tab.tap("KeyF", "KeyI")
        tab.go_to_title()
        tab.choose("History")
        with tab.page.expect_file_chooser() as picker:
            tab.wait_two_frames()
            tab.tap("KeyO")
        assert picker.value.element.get_attribute("accept") is None
        assert tab.page.evaluate("askedIn") == dict.fromkeys(
            ("writeText", "readText", "click"), "keydown"
        )

    @pytest.mark.parametrize(("refuses", "message"), [(False, "copied"), (True, "refused to copy")])
    def test_copy_reports_success_or_refusal_and_never_both(self, tab, refuses, message):
        start_practice(tab)
        tab.page.evaluate("(refuses) => { window.refusesRequests = refuses }", refuses)
        tab.tap("KeyF")
        tab.wait_until(lambda: any("cop" in text for text in tab.notices))
        [notice] = [text for text in tab.notices if "cop" in text]
        assert message in notice

    def test_a_file_of_any_bytes_goes_out_and_comes_in_unchanged(self, tab, tmp_path):
        with tab.page.expect_download() as started:
            tab.eval_python("current._page.download('all.zip', bytes(range(256))) and None")
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        assert path.read_bytes() == bytes(range(256))

        tab.choose("History")
        tab.page.evaluate("(code) => pyodide.runPython(code)", INTERCEPT_OPENED_FILE)
        with tab.page.expect_file_chooser() as picker:
            tab.wait_two_frames()
            tab.tap("KeyO")
        picker.value.set_files(path)
        tab.wait_until(lambda: tab.eval_python("hasattr(current, 'file')"))
        tab.page.evaluate("pyodide.runPython('app_module.open_file = real_open_file')")
        assert tab.eval_python("[current.file.name, *current.file.read()]") == [
            "all.zip",
            *range(256),
        ]

    def test_full_screen_is_offered_where_it_works(self, tab):
        assert "Full screen" in hints(tab)
        tab.choose("Settings")
        assert "Full screen" in tab.labels


class TestOnAPhone:
    """Tests on an emulated iPhone. Starting takes seconds, so they share a tab."""

    @pytest.fixture(scope="class")
    @classmethod
    def opened(cls, visit):
        profile = visit(WATCH + LIKE_AN_IPHONE, **PHONE)
        yield profile, profile.open().wait_for_state()
        profile.context.close()

    @pytest.fixture
    def tab(self, opened):
        profile, tab = opened
        tab.go_to_title()
        yield tab
        assert profile.faults == []

    def test_an_iphone_is_not_offered_full_screen(self, tab):
        assert "Full screen" not in hints(tab)
        tab.choose("Settings")
        assert "Keys" in tab.labels
        assert "Full screen" not in tab.labels

    def test_a_pen_plays_as_a_finger_does_and_hovering_does_nothing(self, tab):
        def pen(kind, x, is_down):
            button = "left" if is_down or kind == "mouseReleased" else "none"
            event = {"type": kind, "x": x, "y": 400, "button": button, "buttons": int(is_down)}
            tab.devtools.send("Input.dispatchMouseEvent", event | {"pointerType": "pen"})
            tab.wait_two_frames()

        def left_edge():
            return tab.eval_python("min(x for x, _ in view.piece.cells)")

        start_practice(tab)
        before, column = left_edge(), tab.column_width
        pen("mouseMoved", 100, is_down=False)
        pen("mouseMoved", 250, is_down=False)
        assert left_edge() == before
        pen("mousePressed", 250, is_down=True)
        pen("mouseMoved", 250 - 2.4 * column, is_down=True)
        pen("mouseReleased", 250 - 2.4 * column, is_down=False)
        assert left_edge() == before - 2

    def test_open_runs_inside_a_tap(self, tab):
        tab.choose("History")
        [label] = [label for label in tab.labels if label.startswith("Open")]
        with tab.page.expect_file_chooser():
            tab.wait_two_frames()
            tab.press(label)
        assert tab.page.evaluate("askedIn.click") == "pointerup"

    def test_turning_the_phone_ends_the_stroke_and_pauses(self, tab):
        def finger(kind, *points):
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
            tab.devtools.send("Input.dispatchTouchEvent", touch)

        tab.choose("Pocket", "Start", "Play")
        tab.wait_until(lambda: tab.resume_if_paused() or tab.screen == "play")
        finger("touchStart", (200, 200))
        tab.page.set_viewport_size({"width": 844, "height": 390})
        finger("touchMove", (200, 380))
        finger("touchEnd")
        tab.wait_two_frames()

        assert tab.eval_python("page is not None and 'Resume' in str(page.items)")
        assert tab.outcome["score"] == 0  # a soft drop would have scored
        tab.page.set_viewport_size(PHONE["viewport"])


def test_back_goes_one_screen_back_and_leaves_only_from_the_title(new_profile):
    def back_to(screen):
        tab.page.evaluate("history.back()")
        tab.wait_until(lambda: tab.screen == screen)
        wait_for_the_history()

    def wait_for_the_history():
        index = 1 if tab.screen == "Prism Stack" else 2  # after the blank page that a tab opens on
        tab.wait_until(
            lambda: tab.devtools.send("Page.getNavigationHistory")["currentIndex"] == index
        )
        tab.wait_two_frames()

    tab = new_profile().open().wait_for_state()
    tab.choose("Settings", "Keys")
    back_to("Settings")
    back_to("Prism Stack")
    tab.choose("Marathon")
    tab.wait_until(lambda: tab.resume_if_paused() or tab.screen == "play")
    back_to("Paused")
    tab.reload()
    wait_for_the_history()
    tab.choose("Help")
    tab.tap("Escape")
    wait_for_the_history()

    tab.page.evaluate("history.back()")
    tab.page.wait_for_url("about:blank")


def test_a_mac_has_the_full_screen_button_but_is_not_told_of_f11(new_profile):
    tab = new_profile(LIKE_A_MAC).open().wait_for_state()
    assert "Full screen" not in hints(tab)
    tab.choose("Settings")
    assert "Full screen" in tab.labels


def test_there_is_sound_in_a_browser_that_does_not_report_gestures(new_profile):
    tab = new_profile(LIKE_FIREFOX_115).open().wait_for_state()
    tab.wait_until(lambda: tab.tap("ArrowDown") or tab.page.evaluate("window.hasSounded"))
    assert tab.page.evaluate("navigator.userActivation") is None


def test_the_kept_copy_starts_if_the_host_hangs_in_mid_update(new_profile, host):
    site = host / "games" / "stack"
    tab = new_profile().open().wait_for_state()
    tab.page.wait_for_function("navigator.serviceWorker.controller")
    kept = (site / "NOTICE.txt").read_text()
    publish(site, "NOTICE.txt", b"newer")

    with stall_requests_for("NOTICE.txt") as was_asked:
        tab.reload()
        assert was_asked.is_set()
        assert tab.page.evaluate("fetch('NOTICE.txt').then((file) => file.text())") == kept
        tab.choose("Settings")
        tab.page.evaluate("void (window.oldWorker = navigator.serviceWorker.controller)")
    # Polling by fetch would keep the old worker busy, which can put off the change.
    tab.wait_until(lambda: tab.page.evaluate("navigator.serviceWorker.controller != oldWorker"))
    assert tab.page.evaluate("fetch('NOTICE.txt').then((file) => file.text())") == "newer"
    assert tab.screen == "Settings"  # the update did not reload the page under the player


def advice(tab):
    return [text for text in tab.notices if "may erase" in text]


def play_a_little(tab):
    start_practice(tab)
    tab.tap("Space")
    assert advice(tab) == []
    tab.go_to_title()


def test_a_player_whose_data_may_be_erased_is_told_once_and_never_in_play(new_profile):
    tab = new_profile(ANSWER_PERSIST % "false", **PHONE).open().wait_for_state()
    assert not tab.page.evaluate("window.wasAsked")  # there is nothing to lose yet
    play_a_little(tab)
    tab.wait_until(lambda: advice(tab))
    [text] = advice(tab)
    assert "Home Screen" in text
    assert "Settings > Your data" in text
    play_a_little(tab)

    tab.page.wait_for_function("localStorage.getItem('prism-stack-told-of-erasing')")
    tab.reload()
    play_a_little(tab)
    tab.wait_two_frames()
    assert advice(tab) == []
    assert not tab.page.evaluate("window.wasAsked")


def test_a_player_whose_browser_promises_to_keep_the_data_is_not_warned(new_profile):
    tab = new_profile(ANSWER_PERSIST % "true").open().wait_for_state()
    play_a_little(tab)
    tab.page.wait_for_function("window.wasAsked")
    tab.wait_two_frames()
    assert advice(tab) == []
