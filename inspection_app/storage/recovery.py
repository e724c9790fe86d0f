"""A copy of unsaved work, in a folder of its own, to outlive a crash or a flat battery.

The data is written as a project, and only when it has changed. The settings and the report's
fields change far more often, so they go in the small note that names that project.
"""

import json
import shutil
import uuid
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import msgspec

from inspection_app.core.settings import Selected
from inspection_app.core.study.records import ReportFields
from inspection_app.core.study.study import Study
from inspection_app.progress import Progress
from inspection_app.storage.project import load_project, save_project
from inspection_app.storage.safe_write import patiently, replacing
from inspection_app.storage.stored_settings import (
    StoredSettings,
    restored_settings,
    stored_settings,
)

NOTE = "note.json"


class Note(msgspec.Struct):
    name: str
    time: datetime
    data: str
    settings: StoredSettings
    selected: Selected
    report: ReportFields
    inputs: list[str]
    project: str | None
    fingerprint: str | None


@dataclass(frozen=True)
class LeftWork:
    """Holds the unsaved work that an earlier run left."""

    data: Path
    time: datetime
    # None where it cannot be read. The data then has the settings of when it last changed.
    note: Note | None

    def load(self, progress: Progress) -> Study:
        study = load_project(self.data, progress)
        if self.note is None:
            return study
        settings = replace(restored_settings(self.note.settings), selected=self.note.selected)
        return replace(study, report=self.note.report).with_settings(settings)


class RecoveryCopy:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written: tuple[Study, str] | None = None

    def write(
        self,
        study: Study,
        name: str,
        inputs: tuple[Path, ...],
        project: Path | None,
        fingerprint: str | None,
        progress: Progress,
    ) -> None:
        """Write a copy of the study. The earlier one stays whole until the note names the new."""
        study = study.viewing(None)  # as it will be opened: the note is about the latest survey
        if not (self._written and _same_but_for_the_note(self._written[0], study)):
            data = f"{uuid.uuid4().hex}.inspection"
            save_project(study, self.folder / data, progress=progress, with_photos=False)
            self._written = study, data
        note = Note(
            name,
            datetime.now(),
            self._written[1],
            stored_settings(study.settings),
            study.settings.selected,
            study.report,
            [str(path.absolute()) for path in inputs],
            str(project.absolute()) if project else None,
            fingerprint,
        )
        with replacing(self.folder / NOTE) as file:
            file.write(json.dumps(msgspec.to_builtins(note)).encode())
        for old in self.folder.glob("*.inspection"):
            if old.name != note.data:
                with suppress(OSError):  # the next copy tries again
                    old.unlink()

    def left_work(self) -> LeftWork | None:
        """Return the copy that the folder holds, if any. Raise `OSError` if that cannot be told."""
        files = {it.name: it for it in self.folder.iterdir()}
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            note = msgspec.convert(json.loads(patiently((self.folder / NOTE).read_bytes)), Note)
            restored_settings(note.settings)
            if note.data in files:
                return LeftWork(files[note.data], note.time, note)
        written = {it: it.stat().st_mtime for it in files.values() if it.suffix == ".inspection"}
        if not written:
            return None
        newest = max(written, key=written.__getitem__)
        return LeftWork(newest, datetime.fromtimestamp(written[newest]), None)

    @property
    def is_empty(self) -> bool:
        """Return whether no file here was ever finished. No other folder is deleted unasked."""
        return all(it.suffix == ".part" for it in self.folder.iterdir())

    def discard(self) -> None:
        self._written = None
        shutil.rmtree(self.folder, ignore_errors=True)


def _same_but_for_the_note(one: Study, other: Study) -> bool:
    def records(study: Study) -> tuple[object, ...]:
        earlier_answers = [it.selected for it in study.surveys[: study.latest]]
        links = study.areas, study.outlines, study.visit_folders
        return study.decisions, study.corrections, study.seasons, earlier_answers, links

    return one.has_data_of(other) and records(one) == records(other)
