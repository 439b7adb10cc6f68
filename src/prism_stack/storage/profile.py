"""The player's preferences and records: in memory at once, in the store soon after."""

from collections import deque
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import reduce
from typing import Any, NamedTuple

from prism_stack.storage.settings import MAX_WHOLE_NUMBER, Settings
from prism_stack.storage.settings_file import (
    FILE_NAME,
    READ_BYTES,
    SettingsFile,
    Splits,
    decode,
    encode,
)
from prism_stack.storage.store import SaveError, Store, UnreadableError, display_path, save_warning


class Profile:
    """Only the constructor waits for the store. Storage faults become warnings, never errors."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._saver = _Saver(store)
        self._settings = self._saver.stored.settings
        self._records = dict(self._saver.stored.records)
        self._times: dict[str, Splits] = {}

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def is_unsaved(self) -> bool:
        """Whether changes are in memory only, because the file is unusable or a save failed.

        A save fails in the background, so this may turn true some frames after the change.
        """
        return self._saver.is_failing or self.store.is_unsaved(FILE_NAME)

    def change(self, **values: Any) -> None:
        """Apply and save some settings. Those that keep their value are not written."""
        before, self._settings = self._settings, replace(self._settings, **values)
        changed = {name: value for name, value in values.items() if value != getattr(before, name)}
        self._saver.save(_Changes(changed, {}, {}))

    def record(self, name: str) -> int:
        """The best so far, counting what other copies had saved by our last save; else 0."""
        return max(self._records.get(name, 0), self._saver.stored.records.get(name, 0))

    def offer_records(self, results: Mapping[str, int]) -> frozenset[str]:
        """Keep and save the results that beat their records, and return their names."""
        capped = {name: min(value, MAX_WHOLE_NUMBER) for name, value in results.items()}
        beaten = {name: value for name, value in capped.items() if value > self.record(name)}
        self._records.update(beaten)
        self._saver.save(_Changes({}, beaten, {}))
        return frozenset(beaten)

    def best_time(self, name: str) -> Splits:
        """The splits of the fastest race so far, or none."""
        return _fastest(self._times, self._saver.stored.times).get(name, ())

    def offer_time(self, name: str, splits: Splits) -> bool:
        best = self.best_time(name)
        beaten = {name: splits} if not best or splits[-1] < best[-1] else {}
        self._times.update(beaten)
        self._saver.save(_Changes({}, {}, beaten))
        return bool(beaten)

    def merge(self, data: bytes) -> None:
        """Take in another settings.json, and save the result.

        The better of two records wins. The other file's preferences apply only where ours are
        at their defaults, and its unknown keys only where we lack them. A damaged or newer file
        changes nothing, and raises UnreadableError with the cause as a clause.
        """
        other, defaults = decode(data), Settings()
        unset = [
            field.name
            for field in fields(Settings)
            if getattr(self._settings, field.name) == getattr(defaults, field.name)
        ]
        self.change(**{name: getattr(other.settings, name) for name in unset})
        self.change(
            choices=tuple((dict(other.settings.choices) | dict(self._settings.choices)).items())
        )
        self.offer_records(other.records)
        for name, splits in other.times.items():
            self.offer_time(name, splits)
        self._saver.save(_Changes({}, {}, {}, (other.raw_json,)))

    def retry(self) -> None:
        """Save whatever a failed save has left in memory."""
        self._saver.save(_Changes({}, {}, {}))

    def take_warnings(self) -> list[str]:
        """Return what the player has not been told yet."""
        warnings = self._saver.warnings
        return [warnings.popleft() for _ in range(len(warnings))]


class _Changes(NamedTuple):
    settings: dict[str, Any]
    records: dict[str, int]
    times: dict[str, Splits]
    merged_files: tuple[Mapping[str, Any], ...] = ()  # as read, for their unknown keys


class _Saver:
    """Merges changes into the stored file.

    The store may run `_save_changes` on another thread. It needs no lock: changes and
    warnings cross in deques, `stored` is replaced whole, and the rest is the job's alone.
    """

    def __init__(self, store: Store) -> None:
        self.stored = SettingsFile()
        self.warnings: deque[str] = deque()
        self._store = store
        self._changes: deque[_Changes] = deque()
        self._unsaved = _Changes({}, {}, {})
        self._may_save = True
        self._last_failure: str | None = None
        try:
            self._take_in(store.read(FILE_NAME, READ_BYTES))
        except UnreadableError as error:
            self._stop_saving(error)

    @property
    def is_failing(self) -> bool:
        return not self._may_save or self._last_failure is not None

    def save(self, changes: _Changes) -> None:
        self._changes.append(changes)
        self._store.submit(self._save_changes)

    def _save_changes(self) -> None:
        """Save every waiting change at once, leaving nothing for the jobs queued behind."""
        if not self._changes:
            return
        while self._changes:
            settings, records, times, merged_files = self._changes.popleft()
            merged_files = self._unsaved.merged_files + merged_files
            self._unsaved = self._unsaved._replace(merged_files=merged_files)
            self._unsaved.settings.update(settings)
            self._unsaved.records.update(records)
            self._unsaved.times.update(times)
        if not (self._may_save and any(self._unsaved)):
            return
        try:
            self._store.update(FILE_NAME, READ_BYTES, self._merge_into)
        except UnreadableError as error:
            self._stop_saving(error)
        except SaveError as error:
            self._report_failure(error)
        else:
            self.stored = self._with_unsaved()
            self._unsaved = _Changes({}, {}, {})
            self._last_failure = None

    def _merge_into(self, data: bytes | None) -> bytes:
        self._take_in(data)
        return encode(self._with_unsaved())

    def _take_in(self, data: bytes | None) -> None:
        """Note what is stored now. What we knew outlasts a deleted file or a lowered record."""
        if data is not None:
            found = decode(data)
            self.stored = replace(
                found,
                records=_best(found.records, self.stored.records),
                times=_fastest(found.times, self.stored.times),
            )

    def _with_unsaved(self) -> SettingsFile:
        return replace(
            self.stored,
            raw_json=reduce(_fill_gaps, self._unsaved.merged_files, self.stored.raw_json),
            settings=replace(self.stored.settings, **self._unsaved.settings),
            records=_best(self.stored.records, self._unsaved.records),
            times=_fastest(self.stored.times, self._unsaved.times),
        )

    def _stop_saving(self, cause: UnreadableError) -> None:
        self._may_save = False
        self.warnings.append(
            f"Cannot use {display_path(self._store, FILE_NAME)}: {cause}. It is left untouched, "
            "and no setting or record will be saved; fix or move it, then restart the game."
        )

    def _report_failure(self, cause: SaveError) -> None:
        # Dragging a slider on a full disk is one piece of news, not sixty a second.
        if str(cause) != self._last_failure:
            self._last_failure = str(cause)
            self.warnings.append(save_warning(self._store, FILE_NAME, cause))


def _fill_gaps(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> Mapping[str, Any]:
    """Add the keys that only the other JSON object has, at any depth."""
    filled = dict(ours)
    for key, value in theirs.items():
        if isinstance(filled.setdefault(key, value), dict) and isinstance(value, dict):
            filled[key] = _fill_gaps(filled[key], value)
    return filled


def _best(records: Mapping[str, int], others: Mapping[str, int]) -> dict[str, int]:
    return {**others, **{name: max(value, others.get(name, 0)) for name, value in records.items()}}


def _fastest(times: Mapping[str, Splits], others: Mapping[str, Splits]) -> dict[str, Splits]:
    slowest_first = sorted([*times.items(), *others.items()], key=lambda pair: -pair[1][-1])
    return dict(slowest_first)
