"""A project: a study in one ZIP file.

docs/formats.md describes it. Every version that was ever released has to stay readable.
"""

import hashlib
import json
import math
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from inspection_app import limits
from inspection_app.content.notices import message
from inspection_app.content.study.sources import source_blocks
from inspection_app.core.settings import Settings, condition
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import shortened, tr
from inspection_app.progress import Progress, unwatched
from inspection_app.reading.formats.open_table import check_file, file_errors
from inspection_app.storage import PROJECT_SUFFIX, format_1, format_3, format_4
from inspection_app.storage.archive import Archive, require
from inspection_app.storage.links import gathered_beside
from inspection_app.storage.safe_write import patiently, replacing

_MANIFEST = "project.json"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    RuntimeError,
    OverflowError,
    MemoryError,
)


class ChangedOnDisk(InputError):
    """Refuses a save that would replace what another window or person has saved meanwhile."""


class _Heading(msgspec.Struct):
    format: str
    version: int


def project_among(files: Sequence[Path]) -> Path | None:
    projects = [*filter(_is_project, files)]
    if len(projects) > 1:
        raise InputError(
            tr("{file} is a project too. Only tables can be added to one.", file=projects[1].name)
        )
    return next(iter(projects), None)


def _is_project(path: Path) -> bool:
    """Return whether the file is a project, by its ending or, if renamed, by what it holds."""
    if path.suffix.lower() == PROJECT_SUFFIX:
        return True
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except Exception:  # whatever it is, the reader of tables will say what is wrong with it
        return False


def fingerprint(path: Path) -> str | None:
    """Return a digest of the file's content, or None if it is missing or cannot be read.

    A USB stick's clock is too coarse to show a change.
    """
    try:
        with patiently(lambda: path.open("rb")) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def save_project(
    study: Study,
    path: Path,
    inputs: Iterable[Path] = (),
    progress: Progress = unwatched,
    *,
    expected: str | None = None,
    with_photos: bool = True,
) -> str:
    """Save the study, with its visits' photographs beside it, and return the file's fingerprint.

    A file without the `expected` one is not replaced.
    """
    with replacing(path, inputs, progress) as file:
        if with_photos:
            study = gathered_beside(path, study, progress)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            manifest = format_4.write(study, Archive(archive, progress), path.absolute().parent)
            archive.writestr(_MANIFEST, json.dumps(msgspec.to_builtins(manifest), indent=1))
            # Better to say so now than to write a project that could not be opened again.
            limits.check_bytes(path.name, sum(part.file_size for part in archive.infolist()))
        if expected and path.exists() and fingerprint(path) != expected:
            raise ChangedOnDisk(
                tr(
                    "{file} has changed on disk since this window opened or saved it, perhaps in "
                    "another window.",
                    file=path.name,
                )
            )
        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest()


def load_project(path: Path, progress: Progress = unwatched) -> Study:
    with file_errors(path):
        check_file(path)
        file = path.open("rb")
    try:
        with file, zipfile.ZipFile(file) as archive:
            limits.check_bytes(path.name, sum(part.file_size for part in archive.infolist()))
            written = json.loads(
                archive.read(_MANIFEST), parse_float=_finite, parse_constant=_finite
            )
            return _checked(_read(path, written, Archive(archive, progress)))
    except msgspec.ValidationError as error:
        raise InputError(
            tr(
                "{file} is damaged, or was changed by hand. This part is not as it should be: "
                "{cause}",
                file=path.name,
                cause=shortened(str(error), 200),
            )
        ) from error
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(tr("{file} is damaged, or is not a project.", file=path.name)) from error


def _read(path: Path, written: Any, archive: Archive) -> Study:
    heading = msgspec.convert(written, _Heading)
    require(heading.format == format_4.FORMAT and heading.version >= 1, "$.format")
    if heading.version > format_4.VERSION:
        raise InputError(
            tr(
                "{file} was saved by a newer version of the program (project format {version}). "
                "Update the program to open it.",
                file=path.name,
                version=heading.version,
            )
        )
    try:
        if heading.version == 1:
            return format_1.read(msgspec.convert(written, format_1.Manifest), archive)
        if heading.version <= 3:
            return _checked_records(
                format_3.read(msgspec.convert(written, format_3.Manifest), archive)
            )
        manifest = msgspec.convert(written, format_4.Manifest)
        return _checked_records(format_4.read(manifest, archive, path.absolute().parent))
    except InputError as error:  # a setting that is out of its range
        raise msgspec.ValidationError(error.message) from error


def _finite(written: str) -> float:
    """Return a number of the manifest. Python's JSON would take NaN and Infinity, too."""
    require(math.isfinite(number := float(written)), written)
    return number


def _checked_records(study: Study) -> Study:
    """Return the study, or raise where a record has a figure that the program cannot have made."""
    for decision in study.decisions:
        terms, figures = vars(decision.terms), decision.figures
        Settings(**{**terms, "always_inspect": [*map(condition, terms["always_inspect"])]})
        counts = (it for it in vars(figures).values() if isinstance(it, int))
        require(all(0 <= it < 2**31 for it in counts), "$.decisions.figures")
        require(0 <= decision.survey < len(study.surveys), "$.decisions.survey")
    order = [it.survey for it in study.seasons if it.has_records]
    require(all(0 <= it < len(study.surveys) for it in order), "$.seasons.survey")
    closed = [it.stands_at for it in study.seasons if it.is_closed]
    is_in_order = closed == sorted({*closed}) and not study.season.is_closed
    require(
        is_in_order and all(0 <= it < len(study.surveys) for it in closed), "$.seasons.closed_in"
    )
    for correction in study.corrections:
        require(0 <= (correction.place or 0) < study.stock.size, "$.corrections.place")
    return study.with_closed_surveys()


def _checked(study: Study) -> Study:
    """Return the study, or raise at a fault that its types cannot rule out.

    A record that cannot be worded is refused now, and not later.
    """
    require(0 <= study.report.inspections < 2**31, "$.report.inspections")
    if study.report.date:
        date.fromisoformat(study.report.date)
    for survey in study.surveys:
        require(bool(survey.sources), "$.sources")
        require(all(map(message, survey.notices)), "$.notices")
        for source in survey.sources:
            require(set(source.grades.values()) <= {1, 2, 3, 4, None}, "$.sources.grades")
            source_blocks(source, most_rows=1)
    return study
