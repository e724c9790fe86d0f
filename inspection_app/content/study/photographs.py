"""A list of objects as photographs: their order, their captions, and where they were found."""

from pathlib import Path, PurePosixPath

import numpy as np

from inspection_app.content.blocks import MISS_SIGN, Cell, Marked, paragraph
from inspection_app.content.study.object_list import Facts
from inspection_app.core.arrays import Ints
from inspection_app.core.field.photographs import Photograph, photographed
from inspection_app.core.study.study import Study
from inspection_app.grade_names import grade_name
from inspection_app.language import quoted, shortened, tr, trn_if_any, whole
from inspection_app.reading.photos.folders import Linking


def with_photographs(study: Study, listed: Ints) -> Ints:
    return np.asarray(listed[photographed(study)[listed]])


def worst_first(facts: Facts, places: Ints) -> Ints:
    """Sort the objects: misses first, then by worst true grade, then by the model's least doubt.

    A plan has the most urgent first already.
    """
    if facts.colouring and facts.is_missed is None:
        return places
    keys: list[np.ndarray] = [] if facts.risks is None else [facts.risks[places]]
    keys += [-facts.true[places], *([] if facts.is_missed is None else [~facts.is_missed[places]])]
    return np.asarray(places[np.lexsort(keys)])


def caption(study: Study, facts: Facts, place: int) -> list[Cell]:
    """Return an object's name, its true grade and, unless the list hides it, the model's."""
    name, true = study.name_of(place), facts.true[place]
    is_missed = facts.is_missed is not None and facts.is_missed[place]
    lines: list[Cell] = [
        Marked(f"{MISS_SIGN} {name}") if is_missed else name,
        f"{facts.true_title}: {grade_name(true)}" if true >= 0 else tr("not inspected"),
    ]
    if facts.graded is not None and (graded := facts.graded[place]) >= 0:
        lines.append(
            f"{tr('By the score') if facts.is_cut_here else tr('Model')}: {grade_name(graded)}"
        )
    return lines


def about_one(photograph: Photograph) -> list[str]:
    """Return what a photograph has decided, its own grades or its visit, and its file's name."""
    lines = [decided(photograph)]
    if photograph.predicted >= 0:
        lines.append(f"{tr('Model')}: {grade_name(photograph.predicted)}")
    if photograph.true >= 0:
        lines.append(f"{tr('True grade')}: {grade_name(photograph.true)}")
    if photograph.survey:
        lines.append(f"{tr('Survey')}: {shortened(photograph.survey, 30)}")
    if visit := photograph.visit:
        details = ", ".join(filter(None, [visit.date, visit.inspector]))
        lines.append(tr("In the field: {details}", details=details or "—"))
    return [*filter(None, lines), PurePosixPath(photograph.path).name]


def decided(photograph: Photograph) -> str:
    if photograph.decides_true and photograph.decides_predicted:
        return tr("Decided both grades")
    if photograph.decides_true:
        return tr("Decided the true grade")
    return tr("Decided the model's grade") if photograph.decides_predicted else ""


def photographed_sentence(shown: int, listed: int) -> str:
    if shown == listed:
        return ""
    return tr(
        "Objects with a photograph: {shown} of {listed}.", shown=whole(shown), listed=whole(listed)
    )


def how_to_add_photographs() -> str:
    return tr("For photographs, choose a folder in which they are named by id.")


def linking_text(linking: Linking, folder: Path) -> str:
    named = {"folder": shortened(folder.name or str(folder))}
    if linking.is_moved:
        return tr("The photographs were found in {folder}.", **named)
    found = tr(
        "No photograph in {folder} is named in the table, or after an object. Name each as "
        "B-17.jpg or B-17_2.jpg, or put it in a subfolder B-17.",
        **named,
    )
    if linking.files:
        found = tr(
            "Photographs found in {folder}: {files}. Objects that they show: {objects}.",
            files=whole(linking.files),
            objects=whole(linking.objects),
            **named,
        )
    strays = trn_if_any(
        "{n} picture is named after no object: {files}.",
        "{n} pictures are named after no object: {files}.",
        len(linking.strays),
        files=quoted([*linking.strays[:4]], 3),
    )
    return paragraph(found, strays)
