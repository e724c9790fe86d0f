"""Project format 4: a study as it is. A text that stands for an array is a path in the archive.

grades                  int8, 1 to 4; in a survey, 0 is not inspected
objects, a plan's lists int32, places in the stock, from 0
rows                    int32, the source's row numbers
namesakes               int32, the first object with the same id; null where no id repeats
scores, chances         float64, one for each object
probabilities           float64, 4 x objects
locations               float64, 2 x objects: longitude and latitude in WGS 84
ids, texts              a JSON list; a column's `codes` give each object's place in its `texts`
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.field.photographs import attached
from inspection_app.core.notices import Notice
from inspection_app.core.settings import Selected
from inspection_app.core.study.baseline import Baseline
from inspection_app.core.study.column import Column
from inspection_app.core.study.photos import Album
from inspection_app.core.study.records import Areas, Correction, Decision, ReportFields
from inspection_app.core.study.source import Source
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Parts, Predictions, ScoreScale, Survey
from inspection_app.reading.photos.folders import the_right_one
from inspection_app.reading.photos.paths import is_there
from inspection_app.storage.archive import Archive, require
from inspection_app.storage.links import Link
from inspection_app.storage.stored_season import (
    StoredSeason,
    put_season,
    season_of,
)
from inspection_app.storage.stored_settings import (
    StoredSettings,
    restored_settings,
    stored_settings,
)
from inspection_app.version import __version__

FORMAT, VERSION = "inspection-app project", 4


class StoredColumn(Struct, forbid_unknown_fields=True):
    codes: str
    texts: str
    decimal_mark: Literal["", ".", ","]


class StoredAlbum(Struct, forbid_unknown_fields=True):
    folder: Link
    paths: StoredColumn
    column: str
    survey: int | None = None


class StoredStock(Struct, forbid_unknown_fields=True):
    size: int
    ids: str | None
    namesakes: str | None
    columns: dict[str, StoredColumn]
    row_counter: str = ""
    locations: str | None = None
    # A column alone has paths from the project's folder.
    photos: StoredColumn | list[StoredAlbum] | None = None
    place_columns: tuple[str, ...] = ()


class StoredPredictions(Struct, forbid_unknown_fields=True):
    model: str
    objects: str
    grades: str
    probabilities: str | None
    rows: str | None
    columns: dict[str, StoredColumn]
    baseline: Baseline | None = None
    scores: str | None = None
    score_scale: ScoreScale | None = None
    parts: "StoredParts | None" = None


class StoredParts(Struct, forbid_unknown_fields=True):
    rows: StoredPredictions
    true: str


class StoredSurvey(Struct, forbid_unknown_fields=True):
    name: str
    selected: Selected
    grades: str
    labels: StoredColumn | None
    columns: dict[str, StoredColumn]
    predictions: list[StoredPredictions]
    sources: tuple[Source, ...]
    notices: tuple[Notice, ...]
    options: tuple[str, ...]


class Manifest(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    written_by: str
    identity: str
    settings: StoredSettings
    report: ReportFields
    stock: StoredStock
    surveys: list[StoredSurvey]
    seasons: list[StoredSeason]
    decisions: tuple[Decision, ...]
    corrections: tuple[Correction, ...]
    areas: Areas = Areas()
    outlines: tuple[Link, ...] = ()
    visit_folders: tuple[Link, ...] = ()


def write(study: Study, archive: Archive, home: Path) -> Manifest:
    """Write the study's arrays, and return the rest. `home` is the project's folder."""
    stock = study.stock
    return Manifest(
        FORMAT,
        VERSION,
        __version__,
        study.identity,
        stored_settings(study.shared_settings),
        study.report,
        StoredStock(
            stock.size,
            None if stock.ids is None else archive.put_texts("stock/ids", stock.ids),
            _put(archive, "stock/namesakes", stock.namesakes),
            _put_columns(archive, "stock", stock.columns),
            stock.row_counter,
            _put(archive, "stock/locations", stock.locations),
            [
                StoredAlbum(
                    Link.to(it.folder, home),
                    _put_column(archive, f"stock/photos-{at}", it.paths),
                    it.column,
                    it.survey,
                )
                for at, it in enumerate(stock.albums)
            ],
            tuple(sorted(stock.place_columns)),
        ),
        [_put_survey(archive, f"survey-{at}", it) for at, it in enumerate(study.surveys)],
        [put_season(archive, f"season-{at}", it) for at, it in enumerate(study.seasons)],
        study.decisions,
        study.corrections,
        study.areas,
        tuple(Link.to(it, home) for it in study.outlines),
        tuple(Link.to(it, home) for it in study.visit_folders),
    )


def read(manifest: Manifest, archive: Archive, home: Path) -> Study:
    stored, size = manifest.stock, manifest.stock.size
    albums = stored.photos or []
    if isinstance(albums, StoredColumn):
        albums = [StoredAlbum(Link(".", ""), albums, "")]
    stock = Stock(
        size,
        archive.texts(stored.ids, size) if stored.ids else None,
        archive.integers(stored.namesakes, 0, size - 1, size) if stored.namesakes else None,
        _columns(archive, stored.columns, size),
        stored.row_counter,
        archive.locations(stored.locations, size) if stored.locations else None,
        tuple(_album(archive, it, size, home) for it in albums),
        frozenset(stored.place_columns),
    )
    require(bool(manifest.surveys), "$.surveys")
    require(bool(manifest.seasons), "$.seasons")
    corners = [it.outline for it in manifest.areas.drawn]
    require(all(len(it) > 2 and (np.abs(it) <= (180, 90)).all() for it in corners), "$.areas")
    outlines = (it.targets(home) for it in manifest.outlines)
    folders = (own for it in manifest.visit_folders for own in it.targets(home))
    study = Study(
        stock,
        tuple(_survey(archive, survey, stock) for survey in manifest.surveys),
        restored_settings(manifest.settings),
        manifest.report,
        manifest.decisions,
        manifest.corrections,
        seasons=tuple(season_of(archive, it, size) for it in manifest.seasons),
        identity=manifest.identity,
        areas=manifest.areas,
        outlines=tuple(next((it for it in own if is_there(Path(it))), own[-1]) for own in outlines),
        visit_folders=tuple(dict.fromkeys([str(home), *folders])),
    )
    return study if attached(study) else replace(study, visit_folders=())


def _album(archive: Archive, stored: StoredAlbum, size: int, home: Path) -> Album:
    paths = _column(archive, stored.paths, size)
    folders = stored.folder.targets(home)
    return the_right_one([Album(it, paths, stored.column, stored.survey) for it in folders])


def _put_survey(archive: Archive, folder: str, survey: Survey) -> StoredSurvey:
    return StoredSurvey(
        survey.name,
        survey.selected,
        archive.put_numbers(f"{folder}/grades", survey.grades + 1),
        _put_column(archive, f"{folder}/labels", survey.labels) if survey.labels else None,
        _put_columns(archive, folder, survey.columns),
        [
            _put_predictions(archive, f"{folder}/model-{at}", predictions)
            for at, predictions in enumerate(survey.predictions)
        ],
        survey.sources,
        survey.notices,
        survey.options,
    )


def _survey(archive: Archive, stored: StoredSurvey, stock: Stock) -> Survey:
    entries = tuple(_predictions(archive, it, stock) for it in stored.predictions)
    for model in {it.model for it in entries}:
        objects = np.concatenate([it.objects for it in entries if it.model == model])
        require(np.bincount(objects).max() == 1, "$.surveys.predictions")
    return Survey(
        name=stored.name,
        selected=stored.selected,
        grades=archive.grades(stored.grades, stock.size, lowest=0),
        labels=_column(archive, stored.labels, stock.size) if stored.labels else None,
        columns=_columns(archive, stored.columns, stock.size),
        predictions=entries,
        sources=stored.sources,
        notices=stored.notices,
        options=stored.options,
    )


def _put_predictions(archive: Archive, folder: str, it: Predictions) -> StoredPredictions:
    return StoredPredictions(
        it.model,
        archive.put_numbers(f"{folder}/objects", it.objects),
        archive.put_numbers(f"{folder}/grades", it.grades + 1),
        _put(archive, f"{folder}/probabilities", it.probabilities),
        _put(archive, f"{folder}/rows", it.rows),
        _put_columns(archive, folder, it.columns),
        it.baseline,
        _put(archive, f"{folder}/scores", it.scores),
        it.score_scale,
        StoredParts(
            _put_predictions(archive, f"{folder}/parts", it.parts.rows),
            archive.put_numbers(f"{folder}/parts/true", it.parts.true + 1),
        )
        if it.parts
        else None,
    )


def _predictions(archive: Archive, stored: StoredPredictions, stock: Stock) -> Predictions:
    objects = archive.integers(stored.objects, 0, stock.size - 1)
    size = len(objects)
    return Predictions(
        stored.model,
        objects,
        archive.grades(stored.grades, size),
        archive.probabilities(stored.probabilities, size) if stored.probabilities else None,
        archive.integers(stored.rows, 1, 2**31 - 1, size) if stored.rows else None,
        _columns(archive, stored.columns, size),
        stored.baseline,
        archive.scores(stored.scores, size) if stored.scores else None,
        stored.score_scale,
        _parts(archive, stored.parts, stock) if stored.parts else None,
    )


def _parts(archive: Archive, stored: StoredParts, stock: Stock) -> Parts:
    rows = _predictions(archive, stored.rows, stock)
    return Parts(rows, archive.grades(stored.true, len(rows), lowest=0))


def _put_columns(
    archive: Archive, folder: str, columns: Mapping[str, Column]
) -> dict[str, StoredColumn]:
    return {
        name: _put_column(archive, f"{folder}/column-{at}", column)
        for at, (name, column) in enumerate(columns.items())
    }


def _columns(archive: Archive, stored: Mapping[str, StoredColumn], size: int) -> dict[str, Column]:
    return {name: _column(archive, column, size) for name, column in stored.items()}


def _put_column(archive: Archive, name: str, column: Column) -> StoredColumn:
    codes, texts = archive.put_numbers(name, column.codes), archive.put_texts(name, column.texts)
    return StoredColumn(codes, texts, column.decimal_mark)


def _column(archive: Archive, stored: StoredColumn, size: int) -> Column:
    texts = archive.texts(stored.texts)
    return Column(
        archive.integers(stored.codes, 0, len(texts) - 1, size), texts, stored.decimal_mark
    )


def _put(archive: Archive, name: str, values: Ints | Floats | None) -> str | None:
    return None if values is None else archive.put_numbers(name, values)
