"""A project: the data as read, the settings and the report's fields, in one ZIP file.

docs/formats.md describes it. Every version that was ever released has to stay readable.
"""

import json
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np

from inspection_app.core.notices import Notice, cause_text
from inspection_app.core.results import NO_KEY, NOT_INSPECTED, LeftOut, ModelOutput, Results, Source
from inspection_app.core.settings import Settings
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, unwatched
from inspection_app.reading import limits
from inspection_app.reading.opening import check_file, file_errors
from inspection_app.storage.report_fields import PROJECT_SUFFIX, ReportFields
from inspection_app.storage.safe_write import replacing
from inspection_app.version import __version__

FORMAT, VERSION = "inspection-app project", 1
_MANIFEST = "project.json"
Json = dict[str, Any]


@dataclass(frozen=True)
class Project:
    results: Results
    settings: Settings = field(default_factory=Settings)
    report: ReportFields = field(default_factory=ReportFields)
    # Objects for triage that were opened from a file of their own.
    awaiting: Results | None = None


def project_among(files: Sequence[Path]) -> Path | None:
    found = next(filter(_is_project, files), None)
    if found and len(files) > 1:
        raise InputError(
            tr("{file} is a project. Open it by itself, without other files.", file=found.name)
        )
    return found


def _is_project(path: Path) -> bool:
    """By its ending or, where it was renamed, by what it holds."""
    if path.suffix.lower() == PROJECT_SUFFIX:
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except Exception:  # whatever it is, the reader of tables will say what is wrong with it
        return False


def save_project(
    project: Project, path: Path, inputs: Iterable[Path] = (), progress: Progress = unwatched
) -> None:
    with (
        replacing(path, inputs) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "written_by": __version__,
            "settings": asdict(project.settings),
            "report": asdict(project.report),
            "results": _write_results(archive, "results", project.results, progress),
            "awaiting": project.awaiting
            and _write_results(archive, "awaiting", project.awaiting, progress),
        }
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
        # Better to say so now than to write a project that could not be opened again.
        limits.check_bytes(path.name, sum(part.file_size for part in archive.infolist()))


def load_project(path: Path, progress: Progress = unwatched) -> Project:
    with file_errors(path):
        check_file(path)
        file = path.open("rb")
    try:
        with file, zipfile.ZipFile(file) as archive:
            limits.check_bytes(path.name, sum(part.file_size for part in archive.infolist()))
            manifest = json.loads(archive.read(_MANIFEST))
            _require(manifest["format"] == FORMAT and manifest["version"] >= 1)
            if manifest["version"] > VERSION:
                raise InputError(
                    tr(
                        "{file} was saved by a newer version of the program (project format "
                        "{version}). Update the program to open it.",
                        file=path.name,
                        version=manifest["version"],
                    )
                )
            results, awaiting = (
                _read_results(archive, manifest["results"], progress),
                manifest["awaiting"],
            )
            _require(bool(results.models))
            return Project(
                results,
                Settings(**manifest["settings"]),
                _report_fields(manifest["report"]),
                _read_results(archive, awaiting, progress) if awaiting else None,
            )
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(tr("{file} is damaged, or is not a project.", file=path.name)) from error


_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    RuntimeError,
    MemoryError,
)


def _write_results(
    archive: zipfile.ZipFile, folder: str, results: Results, progress: Progress
) -> Json:
    outputs = [*results.models, *results.uninspected]
    described = []
    for number, output in enumerate(outputs):
        progress(number / len(outputs))
        described.append(_write_output(archive, f"{folder}/{number}", output))
    return {
        "sources": [vars(it) | {"left_out": [*map(vars, it.left_out)]} for it in results.sources],
        "notices": [asdict(notice) for notice in results.notices],
        "options": results.options,
        "models": described[: len(results.models)],
        "uninspected": described[len(results.models) :],
    }


def _write_output(archive: zipfile.ZipFile, folder: str, output: ModelOutput) -> Json:
    def numbers(name: str, values: np.ndarray | None) -> str | None:
        if values is None:
            return None
        with archive.open(part := f"{folder}/{name}.npy", "w", force_zip64=True) as file:
            np.save(file, values, allow_pickle=False)
        return part

    def texts(name: str, values: np.ndarray | None) -> str | None:
        if values is None:
            return None
        archive.writestr(part := f"{folder}/{name}.json", json.dumps(values.tolist()))
        return part

    return {
        "name": output.name,
        "true_grade": numbers("true_grade", output.true + 1),
        "predicted_grade": numbers("predicted_grade", output.predicted + 1),
        "probabilities": numbers("probabilities", output.probabilities),
        "rows": numbers("rows", output.rows),
        "keys": numbers("keys", output.keys),
        "ids": texts("ids", output.ids),
        "extras": {
            name: texts(f"extra-{number}", values)
            for number, (name, values) in enumerate(output.extras.items())
        },
    }


def _read_results(archive: zipfile.ZipFile, described: Json, progress: Progress) -> Results:
    models, uninspected = described["models"], described["uninspected"]
    outputs = []
    for number, output in enumerate([*models, *uninspected]):
        progress(number / (len(models) + len(uninspected)))
        outputs.append(_read_output(archive, output, inspected=number < len(models)))
    notices = tuple(Notice(**notice) for notice in described["notices"])
    _require(all(notice.message for notice in notices))
    return Results(
        tuple(outputs[: len(models)]),
        tuple(outputs[len(models) :]),
        tuple(map(_source, described["sources"])),
        notices,
        tuple(described["options"]),
    )


def _read_output(archive: zipfile.ZipFile, described: Json, inspected: bool) -> ModelOutput:
    def numbers(name: str, kind: type, low: float, high: float) -> Any:
        if described[name] is None:
            return None
        with archive.open(described[name]) as file:
            values = np.lib.format.read_array(file, allow_pickle=False)
            _require(not file.read())  # reading to the end is what checks the CRC
        _require(low <= values.min() and values.max() <= high)
        return np.ascontiguousarray(values, kind)

    def texts(part: str) -> np.ndarray:
        values = json.loads(archive.read(part))
        _require(set(map(type, values)) == {str})
        return np.array(values, object)

    grades = (1, 4) if inspected else (NOT_INSPECTED + 1,) * 2
    output = ModelOutput(
        str(described["name"]),
        numbers("true_grade", np.int8, *grades) - 1,
        numbers("predicted_grade", np.int8, 1, 4) - 1,
        numbers("probabilities", np.float64, 0, 1.03),
        numbers("rows", np.int32, 1, 2**31 - 1),
        texts(described["ids"]) if described["ids"] else None,
        numbers("keys", np.int32, NO_KEY, 2**31 - 3),
        {name: texts(part) for name, part in described["extras"].items()},
    )
    columns = (
        output.true,
        output.predicted,
        output.rows,
        output.ids,
        output.keys,
        *output.extras.values(),
    )
    _require(all(column is None or column.shape == (len(output),) for column in columns))
    _require(output.probabilities is None or output.probabilities.shape == (4, len(output)))
    return output


def _source(described: Json) -> Source:
    source = Source(**described)
    left_out = tuple(
        LeftOut(it["cause"], it["column"], tuple(it["rows"]), tuple(it["values"]))
        for it in described["left_out"]
    )
    _require(all(cause_text(it.cause) for it in left_out))
    return replace(source, left_out=left_out, unmatched_ids=tuple(source.unmatched_ids))


def _report_fields(described: Json) -> ReportFields:
    lists: Json = {name: tuple(described[name]) for name in ("models", "omitted_sections")}
    fields = ReportFields(**described | lists)
    _require(
        all(
            type(value) is type(getattr(ReportFields(), name))
            for name, value in vars(fields).items()
        )
    )
    _require(fields.unseen in ("yes", "no", "unknown"))
    if fields.date:
        date.fromisoformat(fields.date)
    return fields


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("not as the format describes")
