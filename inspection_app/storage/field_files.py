"""Field results from any file: a table, or another laptop's copy of the project."""

from pathlib import Path

from inspection_app.core.field.returns import returned_in
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, unwatched
from inspection_app.reading.field_table import FieldTable, read_field_table
from inspection_app.reading.options import Pasted, ReadOptions
from inspection_app.storage.project import load_project, project_among


def read_field_file(
    source: Path | Pasted, options: ReadOptions, study: Study, progress: Progress = unwatched
) -> FieldTable:
    if not (isinstance(source, Path) and project_among([source])):
        return read_field_table(source, options, study, progress)
    copy = load_project(source, progress)
    ours, theirs = study.surveys[-1].name, copy.surveys[-1].name
    if ours and theirs and ours != theirs:
        raise InputError(
            tr(
                "{file} is about the survey “{theirs}”, and this project about “{ours}”.",
                file=source.name,
                theirs=theirs,
                ours=ours,
            )
        )
    return FieldTable(source.name, returned_in(copy, source.name))
