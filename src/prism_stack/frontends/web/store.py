"""The browser's store: each blob as a text that page/store.js keeps."""

import json
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Protocol
from zlib import crc32

from prism_stack.storage.store import BlobUpdater, NotFetchedYet, Steps

_LONG_WORK_SECONDS = 0.006  # in each frame
_STAMP_LENGTH = 8  # a text is its blob's checksum in hex, then one character for each byte
_TROUBLES = {
    "full": "This browser's storage is full, so new games and records may not be kept. "
    "Free some space, or delete games from the history.",
    "refused": "This browser refuses storage, so games and records last only until the tab "
    "closes. Allow site data and use https to keep them.",
}


class Texts(Protocol):
    """What `openStore` gives. An empty text stands for none."""

    fault: str

    def names(self) -> str: ...
    def is_unsaved(self, name: str) -> bool: ...
    def has_unsaved(self) -> bool: ...
    def is_fetched(self, name: str) -> bool: ...
    def read(self, name: str, length: int) -> str: ...
    def stamps(self, prefix: str) -> str: ...
    def write(self, name: str, text: str) -> None: ...


class BrowserStore:
    """A write that the browser turns down still lasts for the visit, so none raises."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._jobs: deque[Callable[[], None]] = deque()
        self._long_work: deque[Steps] = deque()
        self._is_fetching = self._has_told = False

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

    def update(self, name: str, max_bytes: int, revise: BlobUpdater) -> None:
        old = self.read(name, max_bytes)
        data = revise(old)
        if data is old:
            return
        text = "" if data is None else f"{crc32(data):08x}{data.decode('latin-1')}"
        self._texts.write(name, text)

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)

    def submit_steps(self, steps: Steps) -> None:
        self._long_work.append(steps)

    def work(self) -> None:
        """Run every waiting job, since any frame may be the tab's last, then some long work."""
        awaiting_fetch = []
        while self._jobs:
            job = self._jobs.popleft()
            try:
                job()
            except NotFetchedYet:
                awaiting_fetch.append(job)
        self._jobs += awaiting_fetch

        self._is_fetching = False
        deadline = perf_counter() + _LONG_WORK_SECONDS
        while self._long_work and not self._is_fetching and perf_counter() < deadline:
            try:
                next(self._long_work[0])
            except StopIteration:
                self._long_work.popleft()

    def take_troubles(self) -> list[str]:
        """Return, once in a visit, why things are not being kept."""
        if self._has_told or not self._texts.fault:
            return []
        self._has_told = True
        return [_TROUBLES[self._texts.fault]]
