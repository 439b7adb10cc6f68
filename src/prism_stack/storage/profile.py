"""The app's access to the player's settings and records."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import reduce
from typing import Any, Self

from prism_stack.storage.settings import MAX_WHOLE_NUMBER, Settings
from prism_stack.storage.settings_file import (
    FILE_NAME,
    READ_BYTES,
    SettingsFile,
    Splits,
    StoredCurve,
    decode,
    encode,
)
from prism_stack.storage.store import SaveError, Store, UnreadableError, display_path, save_warning


class Profile:
    """The player's settings, high scores and best times, and the curves of those records.

    A change takes effect in memory at once, and is written to the store in the background. Only
    the constructor waits for the store. A storage fault becomes a warning, never an error.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._saver = _ProfileSaver(store)
        self._settings = self._saver.stored.settings
        self._records = dict(self._saver.stored.records)
        self._times: dict[str, Splits] = {}
        self._curves: dict[str, StoredCurve] = {}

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
        before = self._settings
        self._settings = replace(before, **values)
        changed = {name: value for name, value in values.items() if value != getattr(before, name)}
        self._saver.save(_ProfileChanges(settings=changed))

    def remember_choice(self, name: str, value: int) -> None:
        """Save an option that was chosen before a game, such as "dig/goal"."""
        self.change(choices=tuple((dict(self._settings.choices) | {name: value}).items()))

    def record(self, name: str) -> int:
        """Return a record, or 0. It includes what other copies had saved by our last save."""
        return max(self._records.get(name, 0), self._saver.stored.records.get(name, 0))

    def offer_records(self, results: Mapping[str, int]) -> frozenset[str]:
        """Keep and save the results that beat their records, and return their names."""
        capped = {name: min(value, MAX_WHOLE_NUMBER) for name, value in results.items()}
        beaten = {name: value for name, value in capped.items() if value > self.record(name)}
        self._records.update(beaten)
        self._saver.save(_ProfileChanges(records=beaten))
        return frozenset(beaten)

    def best_time(self, name: str) -> Splits:
        """Return the splits of the fastest race so far, or an empty tuple."""
        return _merge_times(self._times, self._saver.stored.times).get(name, ())

    def offer_time(self, name: str, splits: Splits) -> bool:
        """Keep and save a race if it is the fastest so far, and return whether it is."""
        best = self.best_time(name)
        is_fastest = not best or _finishing_time(splits) < _finishing_time(best)
        beaten = {name: splits} if is_fastest else {}
        self._times.update(beaten)
        self._saver.save(_ProfileChanges(times=beaten))
        return is_fastest

    def curve(self, name: str) -> StoredCurve | None:
        """Return the curve of the game that set a record, if it is known.

        A version of the game that knows no curves may have beaten the record and left the old one.
        """
        for curves in (self._curves, self._saver.stored.curves):
            if name in curves and _belongs(curves[name], self.record(name), self.best_time(name)):
                return curves[name]
        return None

    def offer_curve(self, name: str, curve: StoredCurve) -> None:
        """Keep and save a curve if it belongs to a record that has none."""
        if not self.curve(name) and _belongs(curve, self.record(name), self.best_time(name)):
            self._curves[name] = curve
            self._saver.save(_ProfileChanges(curves={name: curve}))

    def merge(self, data: bytes) -> None:
        """Merge in another settings.json, and save the result.

        The better of two records wins, with its curve, and so does the higher count of finished
        games. The other file's preferences apply only where ours are at their defaults, and its
        unknown keys only where we lack them. A damaged or newer file changes nothing, and raises
        UnreadableError with the cause as a clause.
        """
        other, defaults = decode(data), Settings()
        at_default = [
            setting.name
            for setting in fields(Settings)
            if getattr(self._settings, setting.name) == getattr(defaults, setting.name)
        ]
        self.change(**{name: getattr(other.settings, name) for name in at_default})
        choices = dict(other.settings.choices) | dict(self._settings.choices)
        games_finished = max(self._settings.games_finished, other.settings.games_finished)
        self.change(choices=tuple(choices.items()), games_finished=games_finished)
        self.offer_records(other.records)
        for name, splits in other.times.items():
            self.offer_time(name, splits)
        for name, curve in other.curves.items():
            self.offer_curve(name, curve)
        self._saver.save(_ProfileChanges(merged_files=[other.raw_json]))

    def retry(self) -> None:
        """Save whatever a failed save has left in memory."""
        self._saver.save(_ProfileChanges())

    def take_warnings(self) -> list[str]:
        """Return the warnings that have not been shown yet, and forget them."""
        warnings = self._saver.warnings
        return [warnings.popleft() for _ in range(len(warnings))]


@dataclass
class _ProfileChanges:
    """A set of changes that have yet to be written to settings.json."""

    settings: dict[str, Any] = field(default_factory=dict)
    records: dict[str, int] = field(default_factory=dict)
    times: dict[str, Splits] = field(default_factory=dict)
    curves: dict[str, StoredCurve] = field(default_factory=dict)
    # These are the raw JSON of imported files, whose unknown keys are to be added to ours.
    merged_files: list[Mapping[str, Any]] = field(default_factory=list)

    def is_empty(self) -> bool:
        return not (self.settings or self.records or self.times or self.curves or self.merged_files)

    def add(self, later: Self) -> None:
        self.settings.update(later.settings)
        self.records.update(later.records)
        self.times.update(later.times)
        self.curves.update(later.curves)
        self.merged_files += later.merged_files


class _ProfileSaver:
    """The background writer that merges changes into the stored settings.json.

    The store may run `_save_changes` on another thread. No lock is needed: changes and warnings
    pass between the threads in deques, `stored` is replaced whole, and only jobs change the rest.
    """

    def __init__(self, store: Store) -> None:
        self.stored = SettingsFile()
        self.warnings: deque[str] = deque()
        self._store = store
        self._queued_changes: deque[_ProfileChanges] = deque()
        self._unsaved = _ProfileChanges()
        self._may_save = True
        self._last_failure: str | None = None
        try:
            self._update_stored(store.read(FILE_NAME, READ_BYTES))
        except UnreadableError as error:
            self._stop_saving(error)

    @property
    def is_failing(self) -> bool:
        return not self._may_save or self._last_failure is not None

    def save(self, changes: _ProfileChanges) -> None:
        self._queued_changes.append(changes)
        self._store.submit(self._save_changes)

    def _save_changes(self) -> None:
        """Save every waiting change at once, leaving nothing for the jobs queued behind."""
        if not self._queued_changes:
            return
        while self._queued_changes:
            self._unsaved.add(self._queued_changes.popleft())
        if not self._may_save or self._unsaved.is_empty():
            return
        try:
            self._store.update(FILE_NAME, READ_BYTES, self._merge_into)
        except UnreadableError as error:
            self._stop_saving(error)
        except SaveError as error:
            self._report_failure(error)
        else:
            self.stored = self._stored_with_unsaved()
            self._unsaved = _ProfileChanges()
            self._last_failure = None

    def _merge_into(self, data: bytes | None) -> bytes:
        self._update_stored(data)
        return encode(self._stored_with_unsaved())

    def _update_stored(self, data: bytes | None) -> None:
        """Set `stored` from the file, but keep any better records that we had read before."""
        if data is not None:
            found = decode(data)
            self.stored = _with_better_records(found, self.stored)

    def _stored_with_unsaved(self) -> SettingsFile:
        return replace(
            _with_better_records(self.stored, self._unsaved),
            raw_json=reduce(_add_missing_keys, self._unsaved.merged_files, self.stored.raw_json),
            settings=replace(self.stored.settings, **self._unsaved.settings),
        )

    def _stop_saving(self, cause: UnreadableError) -> None:
        self._may_save = False
        self.warnings.append(
            f"Cannot use {display_path(self._store, FILE_NAME)}: {cause}. It is left untouched, "
            "and no setting or record will be saved; fix or move it, then restart the game."
        )

    def _report_failure(self, cause: SaveError) -> None:
        # Warn once for each cause, or dragging a slider on a full disk would warn in every frame.
        if str(cause) != self._last_failure:
            self._last_failure = str(cause)
            self.warnings.append(save_warning(self._store, FILE_NAME, cause))


def _add_missing_keys(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> Mapping[str, Any]:
    """Add the keys that only the other JSON object has, at any depth."""
    filled = dict(ours)
    for key, value in theirs.items():
        if isinstance(filled.setdefault(key, value), dict) and isinstance(value, dict):
            filled[key] = _add_missing_keys(filled[key], value)
    return filled


def _with_better_records(file: SettingsFile, other: SettingsFile | _ProfileChanges) -> SettingsFile:
    """Return a file with the better of each record, and with the curve that belongs to it."""
    records = _merge_records(file.records, other.records)
    times = _merge_times(file.times, other.times)
    fitting_curves = {
        name: curve
        for name, curve in other.curves.items()
        if _belongs(curve, records.get(name, 0), times.get(name, ()))
    }
    return replace(file, records=records, times=times, curves={**file.curves, **fitting_curves})


def _belongs(curve: StoredCurve, record: int, splits: Splits) -> bool:
    """Tell whether a curve ends at the best time, or where there is none, at the record."""
    if splits:
        return curve.ticks == _finishing_time(splits)
    return record > 0 and curve.values[-1] == record


def _merge_records(records: Mapping[str, int], others: Mapping[str, int]) -> dict[str, int]:
    """Return the records of both mappings, with the higher value where both have one."""
    merged = dict(others)
    for name, value in records.items():
        merged[name] = max(value, others.get(name, 0))
    return merged


def _merge_times(times: Mapping[str, Splits], others: Mapping[str, Splits]) -> dict[str, Splits]:
    """Return the races of both mappings, with the faster one where both have one."""

    def time_of(race: tuple[str, Splits]) -> int:
        _, splits = race
        return _finishing_time(splits)

    slowest_first = sorted([*times.items(), *others.items()], key=time_of, reverse=True)
    return dict(slowest_first)  # Of two races with one name, the later and faster one is kept.


def _finishing_time(splits: Splits) -> int:
    return splits[-1]
