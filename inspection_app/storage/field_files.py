"""Field results from any file: a table, or another laptop's copy of the project."""

from pathlib import Path

from inspection_app.core.study.study import Study
from inspection_app.progress import Progress, unwatched
from inspection_app.reading.field_table import FieldTable, read_field_table
from inspection_app.reading.options import Pasted, ReadOptions
from inspection_app.storage.project import load_project, project_among


def read_field_file(
    source: Path | Pasted, options: ReadOptions, study: Study, progress: Progress = unwatched
) -> FieldTable:
    if isinstance(source, Path) and project_among([source]):
        return FieldTable(source.name, copy=load_project(source, progress), answers=options.ids)
    return read_field_table(source, options, study, progress)
