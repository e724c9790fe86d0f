"""An object's photographs: those that its rows name, and those attached to its visits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Mask
from inspection_app.core.metrics.risks import risks_in, ties_in
from inspection_app.core.study.photos import Album
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Parts
from inspection_app.core.study.visit import Visit


@dataclass(frozen=True)
class Photograph:
    """Holds one cell that names a photograph, or several, with what is known of that row."""

    path: str
    # One of the two.
    album: Album | None = None
    visit: Visit | None = None
    # The name of its survey, where there are several.
    survey: str = ""
    # Its own grades as a part. The true one only where the parts differ in that.
    true: int = NOT_INSPECTED
    predicted: int = NOT_INSPECTED
    # Of several parts, it is the one from which the object has its true grade, or the model's.
    decides_true: bool = False
    decides_predicted: bool = False


def photographs_of(study: Study, place: int, model: str = "") -> list[Photograph]:
    """Return the object's photographs: first those that decided its grades, then the newest.

    An earlier survey shows none that was taken after it.
    """
    own = study.stock.with_id_of(place)
    entries = (it for it in study.survey.predictions if it.model == model)
    parts = next(
        (it for it in (one.parts.of(own) for one in entries if one.parts) if it.rows), None
    )
    grade = int(study.survey.grades[own].max())
    found = [
        Photograph(path, visit=visit)
        for visit in reversed([*_with_photos(study, study.stock.first_of(place))])
        for path in visit.photos
    ]
    columns, names = (
        study.survey.all_columns(study.stock),
        dict(enumerate(it.name for it in study.surveys)),
    )
    # A grade is judged by the pictures of its own survey.
    for album in sorted(_albums(study), key=lambda it: grade >= 0 and it.survey != study.current):
        is_own = album.survey in (study.current, None)
        graded = {it.path: it for it in _graded(album, parts, grade)} if parts and is_own else {}
        lines = "\n".join(album.paths.take(own).values).split("\n")
        if len(own) > 1 and album.column in columns:  # of a repeated id, this row's own come first
            cell = columns[album.column].take(np.array([place])).values[0].strip()
            lines.sort(key=lambda it: it != cell)
        name = names.get(-1 if album.survey is None or not study.latest else album.survey, "")
        found += [
            replace(graded.get(it) or Photograph(it, album), survey=name)
            for it in dict.fromkeys(lines)
            if it
        ]
    return sorted(found, key=lambda it: (not it.decides_true, not it.decides_predicted))


def photographed(study: Study) -> Mask:
    """Return which objects have a photograph, themselves or under their id."""
    found = np.zeros(study.stock.size, np.bool_)
    found[[it.place for it in _with_photos(study)]] = True
    for album in _albums(study):
        found |= album.filled
    namesakes = study.stock.namesakes
    return found if namesakes is None else np.bincount(namesakes, found)[namesakes] > 0


def attached(study: Study) -> set[str]:
    """Return the paths of the photographs that are attached to any visit."""
    return {path for season in study.seasons for it in season.visits for path in it.photos}


def _albums(study: Study) -> list[Album]:
    albums = study.stock.albums
    return [it for it in albums if study.viewed is None or (it.survey or 0) <= study.viewed]


def _with_photos(study: Study, place: int | None = None) -> Iterator[Visit]:
    """Yield the visits with photographs. A corrected visit keeps them, and a withdrawn one not."""
    for season in study.seasons:
        if study.viewed is not None and season.stands_at > study.viewed:
            break
        entries = season.visits if place is None else season.entries.get(place, [])
        cancelled = {it.id: it.cancels for it in entries}
        withdrawn = [key for it in entries if it.outcome == "withdrawal" for key in it.cancels]
        for key in withdrawn:
            withdrawn += [it for it in cancelled.get(key, ()) if it not in withdrawn]
        yield from (it for it in entries if it.photos and it.id not in withdrawn)


def _graded(album: Album, parts: Parts, grade: int) -> Iterator[Photograph]:
    """Yield the parts of an object of that true grade, the one that decides for the model last."""
    rows, true = parts.rows, parts.true
    if album.column not in rows.columns or len(rows) < 2:
        return
    # As in `as_objects`: beside graded parts, one with no grade has no say.
    counts = (true != NOT_INSPECTED) | (true.max() == NOT_INSPECTED)
    grades = rows.grades if rows.has_grades else np.full(len(rows), NOT_INSPECTED)
    order = np.lexsort((-np.arange(len(rows)), ties_in(rows), risks_in(rows), grades, counts))
    true = true if np.ptp(true[counts]) else np.full(len(rows), NOT_INSPECTED)
    is_worst = (true == grade) & (grade == true.max() != NOT_INSPECTED)
    cells = [it.strip() for it in rows.columns[album.column].values]
    shown = np.where(bool(rows.score_scale and rows.score_scale.is_cut_here), NOT_INSPECTED, grades)
    by_true = {cells[at] for at in np.flatnonzero(is_worst)}
    for at in order.tolist():
        for path in cells[at].split("\n"):
            decides = cells[at] in by_true, at == order[-1]
            yield Photograph(path, album, None, "", int(true[at]), int(shown[at]), *decides)
