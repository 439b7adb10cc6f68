"""The browser's store: data that each version left, replays read on demand, and backups."""

import json
from pathlib import Path
from zipfile import ZipFile
from zlib import crc32

SAMPLE = Path(__file__).parents[2] / "storage" / "samples" / "data-v1"
STORE_WITH_STAMPS = Path(__file__).parent / "samples" / "store-with-stamps.json"

FILL_STORAGE = """(stored) => new Promise((done) => {
  Object.assign(localStorage, stored.localStorage);
  const opening = indexedDB.open("prism-stack", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("blobs");
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("blobs", "readwrite");
    const table = transaction.objectStore("blobs");
    for (const [key, text] of Object.entries(stored.indexedDB)) table.put(text, key);
    transaction.oncomplete = () => done(opening.result.close());
  };
})"""
READ_STORE = """async () => {
  const { acquireTabLock, openStore } = await import("./store.js");
  await acquireTabLock();
  const store = await openStore();
  const texts = {};
  for (const name of JSON.parse(store.names())) {
    while (!store.is_fetched(name)) await new Promise((done) => setTimeout(done));
    texts[name] = store.read(name, Infinity);
  }
  return texts;
}"""
GAMES = "len(current.app._services.archive.history or ())"


def released_blobs():
    files = (path for path in SAMPLE.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(SAMPLE).as_posix(): path.read_bytes() for path in files}


def page_with_storage(profile, stored):
    """Fill the site's storage from a page that does not start the game."""
    page = profile.context.new_page()
    page.goto(f"{profile.address}manifest.json")
    page.evaluate(FILL_STORAGE, stored)
    return page


def with_released_data(profile):
    """Version 0.1.0 kept each blob as its checksum and its bytes, and had no stamps."""
    stored = {"indexedDB": {}, "localStorage": {}}
    for name, data in released_blobs().items():
        text = f"{crc32(data):08x}{data.decode('latin-1')}"
        if name.startswith("saves/"):
            stored["localStorage"][f"prism-stack/{name}"] = text
        else:
            stored["indexedDB"][name] = text
    page_with_storage(profile, stored).close()
    profile.faults.clear()  # that was no page of the game's, so it had no icon
    return profile.open().wait_for_state()


def test_a_store_with_stamps_gives_back_every_file(visit):
    stored, profile = json.loads(STORE_WITH_STAMPS.read_bytes()), visit()
    texts = page_with_storage(profile, stored).evaluate(READ_STORE)
    profile.context.close()

    files = {key: text for key, text in stored["indexedDB"].items() if "stamp:" not in key}
    saved_game = stored["localStorage"]["prism-stack/saves/marathon.prism"]
    assert texts == files | {"saves/marathon.prism": saved_game}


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
