"""The browser's store: data that version 0.1.0 left, replays read on demand, and backups."""

from pathlib import Path
from zipfile import ZipFile
from zlib import crc32

SAMPLE = Path(__file__).parents[2] / "storage" / "samples" / "data-v1"

# Store format 1: each blob as its checksum and its bytes, with games in progress in localStorage.
WRITE_VERSION_1 = """(texts) => new Promise((done) => {
  const opening = indexedDB.open("prism-stack", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("blobs");
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("blobs", "readwrite");
    for (const [name, text] of Object.entries(texts)) {
      if (name.startsWith("saves/")) localStorage.setItem(`prism-stack/${name}`, text);
      else transaction.objectStore("blobs").put(text, name);
    }
    transaction.oncomplete = () => done(opening.result.close());
  };
})"""
GAMES = "len(current.app._services.archive.history or ())"


def released_blobs():
    files = (path for path in SAMPLE.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(SAMPLE).as_posix(): path.read_bytes() for path in files}


def with_released_data(profile):
    page = profile.context.new_page()
    page.goto(f"{profile.address}manifest.json")
    texts = {
        name: f"{crc32(data):08x}{data.decode('latin-1')}"
        for name, data in released_blobs().items()
    }
    page.evaluate(WRITE_VERSION_1, texts)
    page.close()
    profile.faults.clear()  # that was no page of the game's, so it had no icon
    return profile.open().wait_for_state()


def test_a_released_store_opens_whole_and_its_replays_are_fetched_on_demand(new_profile, tmp_path):
    tab = with_released_data(new_profile())
    replays = sorted(name for name in released_blobs() if name.startswith("replays/"))
    for _ in range(2):  # the first start adds the stamps, and the second uses them
        assert not tab.eval_python(f"current._store._texts.is_fetched({replays[0]!r})")
        tab.choose("History")
        tab.wait_until(lambda: tab.eval_python(GAMES) == 8)
        tab.tap("Enter")
        tab.wait_until(lambda: tab.eval_python("display.caption").startswith("Replay"))
        tab.reload()

    tab.choose("Marathon", "Continue")
    tab.wait_until(lambda: tab.screen == "Paused")
    assert tab.outcome["rows"][-1] == "OOJZS.LITT"
    tab.tap("Escape")
    tab.lose(lambda: tab.tap("Space"))
    tab.reload()
    tab.choose("History")
    tab.wait_until(lambda: tab.eval_python(GAMES) == 8)
    assert tab.eval_python("current.app._services.archive.history[0].over")


def test_a_backup_carries_everything_to_another_browser(new_profile, tmp_path):
    tab = with_released_data(new_profile())
    tab.choose("Settings", "Your data")
    with tab.page.expect_download() as started:
        tab.choose("Export")
    started.value.save_as(tmp_path / "mine.zip")
    with ZipFile(tmp_path / "mine.zip") as backup:
        for name, data in released_blobs().items():
            assert name == "history.jsonl" or backup.read(name) == data

    other = new_profile().open().wait_for_state()
    other.choose("Settings", "Your data")
    with other.page.expect_file_chooser() as picker:
        other.choose("Import")
    picker.value.set_files(tmp_path / "mine.zip")
    other.wait_until(lambda: "Imported" in other.eval_python("page.items[-1].text"))
    other.reload()
    other.choose("History")
    other.wait_until(lambda: other.eval_python(GAMES) == 8)
