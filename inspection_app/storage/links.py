"""A project's links to files and folders beside it, and the photographs attached to its visits."""

import hashlib
import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from inspection_app.core.field.photographs import attached
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, unwatched
from inspection_app.reading.formats.open_table import check_file, file_errors
from inspection_app.reading.photos.paths import PICTURE_ENDINGS, is_local, is_there
from inspection_app.reading.photos.pictures import file_in
from inspection_app.storage.safe_write import replacing

# Beside the project. Its name is the same in every language, since copies are merged.
FIELD_PHOTOS = "field photos"
_OURS = re.compile(rf"{FIELD_PHOTOS}/[\w-]+\.[a-z]+")


class Link(Struct, forbid_unknown_fields=True):
    # From the project's folder, for when both are moved; empty from another drive.
    relative: str
    # For when the project alone is moved.
    whole: str

    @classmethod
    def to(cls, target: str, home: Path) -> "Link":
        try:
            return cls(Path(os.path.relpath(target, home)).as_posix(), target)
        except ValueError:
            return cls("", target)

    def targets(self, home: Path) -> list[str]:
        """Return where it may lead, the likelier first. A project can lead to no other machine."""
        paths = (it for it in (self.relative, self.whole) if it and is_local(it))
        return [*dict.fromkeys(os.path.normpath(home / it) for it in paths)] or [str(home)]


def attach(files: Sequence[Path], name: str, project: Path, progress: Progress) -> tuple[str, ...]:
    """Copy an object's photographs to the folder beside the project, and return their paths.

    A copy is named by its content, so two laptops' photographs never take each other's place.
    """
    paths = []
    for done, file in enumerate(files):
        progress(done / len(files))
        if file.suffix.lower() not in PICTURE_ENDINGS:
            raise InputError(tr("{file} is not a picture.", file=file.name))
        with file_errors(file):
            check_file(file)
            with file.open("rb") as opened:
                digest = hashlib.file_digest(opened, "sha256").hexdigest()
        stem = re.sub(r"[^\w-]+", "-", name)[:40]
        paths.append(f"{FIELD_PHOTOS}/{stem}_{digest[:12]}{file.suffix.lower()}")
        _copy(file, project.parent / paths[-1])
    return (*dict.fromkeys(paths),)


def gathered_beside(project: Path, study: Study, progress: Progress = unwatched) -> Study:
    """Copy the visits' photographs that the project's folder lacks, and return the study at home.

    One that cannot be copied stays a link to where it was: it must not stop a save.
    """
    home, paths = project.absolute().parent, sorted(filter(_OURS.fullmatch, attached(study)))
    for done, path in enumerate(paths):
        progress(done / len(paths))
        sources = filter(None, (file_in(it, path) for it in study.visit_folders))
        if not is_there(home / path) and (source := next(sources, None)):
            with suppress(InputError):
                _copy(source, home / path)
    return at_home(study, project) if paths else study


def at_home(study: Study, project: Path) -> Study:
    """Return the study with its visits' photographs looked for beside the project first."""
    folders = (*dict.fromkeys([str(project.absolute().parent), *study.visit_folders]),)
    return study if folders == study.visit_folders else replace(study, visit_folders=folders)


def _copy(source: Path, target: Path) -> None:
    if is_there(target):
        return
    with suppress(OSError):  # writing the file then says what is wrong
        target.parent.mkdir(exist_ok=True)
    with replacing(target) as copy, source.open("rb") as original:
        shutil.copyfileobj(original, copy)
