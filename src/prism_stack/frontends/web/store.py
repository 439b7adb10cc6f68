"""Storage in the browser, where page/store.js keeps each file as a text."""

import json
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Protocol
from zlib import crc32

from prism_stack.storage.store import BlobUpdater, NotFetchedYet, Steps

_STEP_BUDGET_SECONDS = 0.006  # the time that stepped jobs get in each frame
_STAMP_LENGTH = 8  # a text is its blob's checksum in hex, then one character for each byte
_WARNINGS_BY_FAULT = {
    "full": "This browser's storage is full, so new games and records may not be kept. "
    "Free some space, or delete games from the history.",
    "refused": "This browser refuses storage, so games and records last only until the tab "
    "closes. Allow site data and use https to keep them.",
}


class TextStore(Protocol):
    """The object that `openStore` in page/store.js returns. An empty text means no file."""

    fault: str

    def names(self) -> str: ...
    def is_unsaved(self, name: str) -> bool: ...
    def has_unsaved(self) -> bool: ...
    def is_fetched(self, name: str) -> bool: ...
    def read(self, name: str, length: int) -> str: ...
    def stamps(self, prefix: str) -> str: ...
    def write(self, name: str, text: str) -> None: ...


class BrowserStore:
    """The browser's implementation of `Store`.

    No write raises an error, because one that the browser refuses is still kept in memory until the
    tab closes.
    """

    def __init__(self, texts: TextStore) -> None:
        self._texts = texts
        self._jobs: deque[Callable[[], None]] = deque()
        self._stepped_jobs: deque[Steps] = deque()
        self._is_fetching = False
        self._has_warned = False

    def locate(self, name: str) -> str:
        return f"{name} in this site's data"

    def names(self) -> list[str]:
        return sorted(json.loads(self._texts.names()))

    def is_unsaved(self, name: str) -> bool:
        return self._texts.is_unsaved(name)

    def has_unsaved(self) -> bool:
        return self._texts.has_unsaved()

    def read(self, name: str, max_bytes: int) -> bytes | None:
        if max_bytes and not self._texts.is_fetched(name):
            self._is_fetching = True
            raise NotFetchedYet
        text = self._texts.read(name, _STAMP_LENGTH + max_bytes)
        return text[_STAMP_LENGTH:].encode("latin-1") if text else None

    def stamps(self, folder: str) -> dict[str, str]:
        stamps: dict[str, str] = json.loads(self._texts.stamps(f"{folder}/"))
        return stamps

    def update(self, name: str, max_bytes: int, updater: BlobUpdater) -> None:
        old = self.read(name, max_bytes)
        data = updater(old)
        if data is old:
            return
        text = "" if data is None else f"{crc32(data):08x}{data.decode('latin-1')}"
        self._texts.write(name, text)

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)

    def submit_steps(self, steps: Steps) -> None:
        self._stepped_jobs.append(steps)

    def work(self) -> None:
        """Run every waiting job, and then advance the stepped jobs for a few milliseconds.

        Waiting jobs are never put off, since any frame may be the tab's last.
        """
        awaiting_fetch = []
        while self._jobs:
            job = self._jobs.popleft()
            try:
                job()
            except NotFetchedYet:
                awaiting_fetch.append(job)
        self._jobs += awaiting_fetch

        self._is_fetching = False
        deadline = perf_counter() + _STEP_BUDGET_SECONDS
        while self._stepped_jobs and not self._is_fetching and perf_counter() < deadline:
            try:
                next(self._stepped_jobs[0])
            except StopIteration:
                self._stepped_jobs.popleft()

    def take_warnings(self) -> list[str]:
        """Return, once in a visit, a warning that the browser is not storing our data."""
        if self._has_warned or not self._texts.fault:
            return []
        self._has_warned = True
        return [_WARNINGS_BY_FAULT[self._texts.fault]]
