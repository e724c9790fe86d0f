"""Project format 1, in which each model held its own ids, true grades and columns. Read only."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec import Struct

from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.importing.gathering import Rows, gathered
from inspection_app.core.notices import Notice
from inspection_app.core.study.column import Column
from inspection_app.core.study.records import ReportFields
from inspection_app.core.study.source import Source
from inspection_app.core.study.stock import number_ids
from inspection_app.core.study.study import Study, identity_of
from inspection_app.core.study.survey import Predictions
from inspection_app.id_questions import AS_STORED
from inspection_app.storage.archive import Archive
from inspection_app.storage.stored_settings import StoredSettings, restored_settings

# Today these are worked out from the study, and not stored.
_DERIVED_NOTICES = ("repeated_ids", "model_uninspected")


class StoredOutput(Struct, forbid_unknown_fields=True):
    name: str
    true_grade: str
    predicted_grade: str
    probabilities: str | None
    rows: str | None
    keys: str | None
    ids: str | None
    extras: dict[str, str]


class StoredResults(Struct, forbid_unknown_fields=True):
    sources: tuple[Source, ...]
    notices: tuple[Notice, ...]
    options: tuple[str, ...]
    models: list[StoredOutput]
    uninspected: list[StoredOutput]


class Manifest(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    written_by: str
    settings: StoredSettings
    report: ReportFields
    results: StoredResults
    # Uninspected objects that were opened from a file of their own.
    awaiting: StoredResults | None


def read(manifest: Manifest, archive: Archive) -> Study:
    study = _study(manifest.results, archive)
    if manifest.awaiting:
        answers = TableAnswers(ids=AS_STORED, on_conflict="next_survey")
        study = add_table(study, _study(manifest.awaiting, archive), answers).study
    return replace(
        study,
        shared_settings=restored_settings(manifest.settings),
        report=manifest.report,
        identity=identity_of(study.surveys[0]),
    )


def _study(stored: StoredResults, archive: Archive) -> Study:
    tables = [
        *(_rows(output, archive, inspected=True) for output in stored.models),
        *(_rows(output, archive, inspected=False) for output in stored.uninspected),
    ]
    study = gathered(_with_id_numbers(tables))
    notices = tuple(it for it in stored.notices if it.code not in _DERIVED_NOTICES)
    survey = replace(study.survey, sources=stored.sources, notices=notices, options=stored.options)
    return study.with_survey(survey)


def _rows(stored: StoredOutput, archive: Archive, inspected: bool) -> Rows:
    true = archive.grades(stored.true_grade, lowest=int(inspected), highest=4 * inspected)
    size = len(true)
    predictions = Predictions(
        stored.name,
        np.arange(size, dtype=np.int32),
        archive.grades(stored.predicted_grade, size),
        archive.probabilities(stored.probabilities, size) if stored.probabilities else None,
        archive.integers(stored.rows, 1, 2**31 - 1, size) if stored.rows else None,
    )
    return Rows(
        true=true,
        ids=archive.texts(stored.ids, size) if stored.ids else None,
        columns={
            name: Column.of(archive.texts(part, size).tolist())
            for name, part in stored.extras.items()
        },
        predictions=[predictions],
    )


def _with_id_numbers(tables: Sequence[Rows]) -> Sequence[Rows]:
    """Number the tables' ids afresh: the stored keys do not say which rows repeat one another."""
    ids = [rows.ids for rows in tables if rows.ids is not None]
    if not ids:
        return tables
    numbers = iter(np.split(number_ids(np.concatenate(ids)), np.cumsum([*map(len, ids)])))
    return [it if it.ids is None else replace(it, id_numbers=next(numbers)) for it in tables]
