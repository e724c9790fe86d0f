"""A copy of unsaved work, in a folder of its own, to outlive a crash or a flat battery.

The data is written as a project, and only when it has changed. The settings and the report's
fields change far more often, so they go in the small note that names that project.
"""

import json
import shutil
import uuid
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import msgspec

from inspection_app.core.settings import Selected
from inspection_app.core.study.report_fields import ReportFields
from inspection_app.core.study.study import Study
from inspection_app.progress import Progress
from inspection_app.storage.project import load_project, save_project
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.stored_settings import StoredSettings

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
        """The earlier copy stays whole until the note names the new one."""
        study = study.viewing(None)  # as it will be opened: the note is about the latest survey
        if not (self._written and _same_but_for_the_note(self._written[0], study)):
            data = f"{uuid.uuid4().hex}.inspection"
            save_project(study, self.folder / data, progress=progress)
            self._written = study, data
        note = Note(
            name,
            datetime.now(),
            self._written[1],
            StoredSettings.of(study.settings),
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
                old.unlink(missing_ok=True)

    def note(self) -> Note | None:
        """None where the first copy was never finished."""
        try:
            return msgspec.convert(json.loads((self.folder / NOTE).read_bytes()), Note)
        except (OSError, ValueError):
            return None

    def load(self, note: Note, progress: Progress) -> Study:
        study = replace(load_project(self.folder / note.data, progress), report=note.report)
        return study.with_settings(replace(note.settings.restored(), selected=note.selected))

    def discard(self) -> None:
        self._written = None
        shutil.rmtree(self.folder, ignore_errors=True)


def _same_but_for_the_note(one: Study, other: Study) -> bool:
    def records(study: Study) -> tuple[object, ...]:
        seasons = [it.season for it in study.surveys]
        earlier_answers = [it.selected for it in study.surveys[: study.latest]]
        return study.decisions, study.corrections, seasons, earlier_answers

    return one.has_data_of(other) and records(one) == records(other)
