"""The screen that exports all of the player's data as one file, and imports such a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from prism_stack.app.framework.menu import Menu
from prism_stack.app.framework.screen import Context
from prism_stack.app.outputs.frame import Download, Request
from prism_stack.app.outputs.page import Button, Page, Paragraph
from prism_stack.schema.quoting import printable
from prism_stack.storage.backup import BackupError, BackupExport, BackupImport, backup_name
from prism_stack.storage.backup_files import (
    free_backup_path,
    newest_backup,
    read_backup,
    write_backup,
)
from prism_stack.storage.store import Steps

_ABOUT = (
    "Export puts your settings, records and games into one file. Import adds such a file to "
    "what is here, and never deletes anything."
)
_IN_A_BROWSER = "A browser may erase a site's data, so keep an exported copy."
_ON_A_DESKTOP = "Both use your Downloads folder."
_UNSAVED = "Not all of the import could be saved. Put that right, and import the file again."


class YourDataScreen(Menu):
    """Exports and imports. The work runs in the background, and leaving the screen stops it."""

    caption = "Your data"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._folder = context.services.options.backup_folder
        self._status = Paragraph(_ON_A_DESKTOP if self._folder else _IN_A_BROWSER)
        self._has_imported = False
        self._work: BackupExport | BackupImport | None = None
        self._when_done: Callable[[], None] | None = None  # set by the work, and called in a frame

    def compose(self) -> Page:
        work = self._work
        status = Paragraph(f"Working: {work.progress:.0%}", "accent") if work else self._status
        return Page(
            "sheet",
            "Your data",
            (
                Paragraph(_ABOUT, "plain"),
                Button("Export", self._export, inline=True, enabled=not work),
                Button("Import", self._choose_file, inline=True, enabled=not work),
                Button("Back", self.back, inline=True),
                status,
            ),
        )

    def advance(self, elapsed_us: int) -> None:
        super().advance(elapsed_us)
        if when_done := self._when_done:
            self._work = self._when_done = None
            when_done()
        profile = self.services.profile
        if self._has_imported and (profile.is_unsaved or profile.store.has_unsaved()):
            self._status = Paragraph(_UNSAVED, "bad")  # a save may fail some frames later

    def back(self) -> None:
        self.on_leave()
        super().back()

    def on_leave(self) -> None:
        if self._work:
            self.notices.warn("That was stopped half way. Start it again to complete it.")
        self._work = None

    def import_file(self, name: str, read: Callable[[], bytes]) -> None:
        context = self.context
        try:
            backup = BackupImport(context.services.profile.store, name, read())
            backup.merge_settings(context.services.profile)
            backup.merge_learning(context.services.learning)
        except BackupError as error:
            self._fail(error)
            return
        context.services.keys.bind(context.services.profile.settings.keys)
        self._start(backup, backup.steps(), partial(self._finish_import, backup))

    def _finish_import(self, backup: BackupImport) -> None:
        self.services.archive.reload_saved_games()
        self._status = Paragraph(backup.summary(), "warning" if backup.warnings else "good")
        self._has_imported = True

    def _choose_file(self) -> None:
        if not self._folder:
            self.services.request(Request.PICK_FILE)
        elif path := newest_backup(self._folder):
            self.import_file(path.name, partial(read_backup, path))
        else:
            folder = printable(str(self._folder), max_length=100)
            text = f"There is no prism-stack-DATE.zip in {folder}. Put an exported file there."
            self._status = Paragraph(text, "warning")

    def _export(self) -> None:
        export = BackupExport(self.services.profile.store)
        if self._folder:
            path = free_backup_path(self._folder)
            done = f"Your data is in {printable(str(path), max_length=100)}"
            self._start(export, _export_to(path, export), partial(self._succeed, done))
        else:
            self._start(export, export.steps(), partial(self._download, export))

    def _download(self, export: BackupExport) -> None:
        self.services.request(Download(backup_name(), export.content))
        self._succeed(f"Your browser is downloading {backup_name()}.")

    def _start(
        self, work: BackupExport | BackupImport, steps: Steps, when_done: Callable[[], None]
    ) -> None:
        def steps_until_stopped() -> Steps:
            try:
                for _ in steps:
                    if self._work is not work:
                        return
                    yield
            except BackupError as error:
                self._when_done = partial(self._fail, error)
            else:
                self._when_done = when_done

        self._work, self._has_imported = work, False
        self.services.profile.store.submit_steps(steps_until_stopped())

    def _succeed(self, text: str) -> None:
        self._status = Paragraph(text, "good")

    def _fail(self, error: BackupError) -> None:
        self._status, self._has_imported = Paragraph(str(error), "bad"), False


def _export_to(path: Path, export: BackupExport) -> Steps:
    yield from export.steps()
    write_backup(path, export.content)
