"""A folder that the user points to: where lost photographs went, or new ones under objects' ids."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np

from inspection_app.core.field.photographs import attached
from inspection_app.core.study.ids import UNKNOWN, match_ids
from inspection_app.core.study.photos import Album, by_object, with_album
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.language import tr, whole
from inspection_app.progress import Progress, unwatched
from inspection_app.reading.photos.paths import PICTURE_ENDINGS, is_local, paths_in
from inspection_app.reading.photos.pictures import file_in

MOST_FILES = 1_000_000
_FILES_SAMPLED = 20
# What follows an id in a file's name: "_2", "_north", " (2)".
_ADDED = re.compile(r"(_+[^_]*| *\(\d+\))$")
# A camera's own name, whose year could be taken for an id.
_TIME = re.compile(r"(19|20)\d\d_[01]\d_[0-3]\d")


@dataclass(frozen=True, eq=False)
class Linking:
    study: Study
    # Whether photographs that were already named are now looked for in the folder.
    is_moved: bool = False
    # The pictures found under objects' ids, how many objects those are, and the other pictures.
    files: int = 0
    objects: int = 0
    strays: tuple[str, ...] = ()


def with_folder(study: Study, folder: Path, progress: Progress = unwatched) -> Linking:
    """Return the study with its photographs looked for in the folder, or else found there by id."""
    if not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(tr("There is no folder {folder}.", folder=folder))
    albums, place = study.stock.albums, str(folder.absolute())
    if moved := _moves(albums, place):
        albums = tuple(replace(it, folder=moved.get(it, it.folder)) for it in albums)
        study = replace(study, stock=replace(study.stock, albums=albums))
    homes = (str(it) for it in (folder.absolute(), folder.absolute().parent))
    lost = _lost_attachments(study)
    if home := next((it for it in homes if any(file_in(it, path) for path in lost)), None):
        return Linking(replace(study, visit_folders=(*study.visit_folders, home)), is_moved=True)
    return Linking(study, is_moved=True) if moved else _by_ids(study, folder, progress)


def _moves(albums: Sequence[Album], folder: str) -> dict[Album, str]:
    """Return the new folder of each album that has gone to this one, or along with it."""
    if not (lost := [*filter(is_lost, albums)]):
        # Two surveys' folders may hold the same names, so a sound link moves only if it is alone.
        sound = [it for it in albums if it.column and len(albums) == 1]
        return {it: folder for it in sound if 0 < _found(it.folder, it) <= _found(folder, it)}
    here = [it for it in lost if _found(folder, it)]
    if any(_could_be_confused(*it) for it in combinations(here, 2)):
        here = [it for it in here if Path(it.folder).name == Path(folder).name]
        if not here or any(_could_be_confused(*it) for it in combinations(here, 2)):
            raise InputError(
                tr(
                    "Several tables name the pictures in {folder}. Choose the folder that holds "
                    "all their folders.",
                    folder=folder,
                )
            )
    moved = dict.fromkeys(here, folder)
    with suppress(ValueError):  # they were on two drives
        root = here[0].folder if here else os.path.commonpath([it.folder for it in lost])
        for album in lost:
            new = os.path.normpath(Path(folder, os.path.relpath(album.folder, root)))
            if album not in moved and _found(new, album):
                moved[album] = new
    return moved


def _could_be_confused(one: Album, other: Album) -> bool:
    names = (
        {Path(path).name for it in own.paths.texts for path in paths_in(it)} for own in (one, other)
    )
    return one.folder != other.folder and not next(names).isdisjoint(next(names))


def the_right_one(albums: Sequence[Album]) -> Album:
    """Return one album's likeliest link. The last is where it was when the project was saved.

    While that still holds other pictures under the same names, those beside it are another job's.
    """
    near, saved = albums[0], albums[-1]
    pairs = ([file_in(it.folder, path, it) for it in (near, saved)] for path in _sample(near))
    alike = [one.stat().st_size == other.stat().st_size for one, other in pairs if one and other]
    return saved if is_lost(near) or 2 * sum(alike) < len(alike) else near


def has_lost_photographs(study: Study) -> bool:
    """Return whether a whole folder of them seems to be elsewhere."""
    return any(map(is_lost, study.stock.albums)) or bool(_lost_attachments(study))


def is_lost(album: Album) -> bool:
    return bool(_sample(album)) and not _found(album.folder, album)


def _found(folder: str, album: Album) -> int:
    return sum(bool(file_in(folder, it, album)) for it in _sample(album))


def _sample(album: Album) -> list[str]:
    cells = album.paths.texts[:: 1 + len(album.paths.texts) // _FILES_SAMPLED]
    return [path for it in cells for path in paths_in(it)[:2] if is_local(path)]


def _lost_attachments(study: Study) -> list[str]:
    paths = sorted(attached(study))
    sample = paths[:: 1 + len(paths) // (10 * _FILES_SAMPLED)]
    return [it for it in sample if not any(file_in(own, it) for own in study.visit_folders)]


def _by_ids(study: Study, folder: Path, progress: Progress) -> Linking:
    paths = sorted(_pictures_in(folder, progress), key=_in_counting_order)
    # A subfolder's name, or a file's: whole, then without its ending, then with ever less.
    names = np.array([it.partition("/")[0] for it in paths], object)
    is_file = np.array(["/" not in it for it in paths], np.bool_)
    places, left = np.full(len(paths), UNKNOWN), np.arange(len(paths))
    for is_whole in (True, False, False, False, False):
        progress(0.9)
        distinct, which = np.unique(names[left], return_inverse=True)
        matches = match_ids(study.stock.ids, distinct, may_be_new=False, is_intact=True)
        places[left] = matches.places[which]
        is_sure = np.array([it not in matches.doubts for it in distinct], np.bool_)[which]
        left = left[(places[left] == UNKNOWN) & is_file[left] & is_sure]
        left = left[[is_whole or not _TIME.match(it) for it in names[left]]]
        names[left] = [
            it.rpartition(".")[0] if is_whole else _ADDED.sub("", it) for it in names[left]
        ]
    known = np.flatnonzero(places != UNKNOWN)
    own = by_object(places[known].tolist(), (paths[at] for at in known), study.stock.size)
    album = Album(str(folder.absolute()), own)
    # It tells all that the folder holds now, in place of what it held before.
    others = [it for it in study.stock.albums if it.column or it.folder != album.folder]
    if len(known):
        study = replace(study, stock=replace(study.stock, albums=with_album(others, album)))
    strays = tuple(paths[at] for at in np.flatnonzero(places == UNKNOWN))
    return Linking(study, False, len(known), int(album.filled.sum()), strays)


def _pictures_in(folder: Path, progress: Progress) -> Iterator[str]:
    seen = 0
    for place, _, files in os.walk(folder):
        progress(0)
        if (seen := seen + len(files) + 1) > MOST_FILES:
            raise InputError(
                tr(
                    "{folder} is past the limit of {limit} files.",
                    folder=folder,
                    limit=whole(MOST_FILES),
                )
            )
        start = "".join(f"{it}/" for it in Path(place).relative_to(folder).parts)
        for name in files:
            if name.lower().endswith(PICTURE_ENDINGS) and not name.startswith("."):
                yield start + name


def _in_counting_order(path: str) -> str:
    """Return a key by which "B_2.jpg" comes before "B_10.jpg"."""
    return re.sub(r"\d+", lambda it: it[0].zfill(12), path.casefold().rpartition(".")[0])
