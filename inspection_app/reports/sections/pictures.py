"""The appendices that show the misses: where they lie, and what they look like."""

from collections.abc import Iterator

import numpy as np

from inspection_app.content.blocks import Cell, Map, Plate, paragraph
from inspection_app.content.study import maps, photographs
from inspection_app.content.study.object_list import Facts, facts_of_the_test
from inspection_app.core.arrays import Ints
from inspection_app.core.decision.cells import MISSED
from inspection_app.core.study.study import Study
from inspection_app.language import shortened, tr, trn_if_any, whole
from inspection_app.reading.outlines import outlines_of
from inspection_app.reading.photos.pictures import each_photograph, picture_of
from inspection_app.reports.document import Part
from inspection_app.reports.sections.subject import Subject

_MOST_SHOWN, _ROOM = 12, (640, 480)


def printed_map(study: Study, listed: Ints, facts: Facts, title: str) -> list[Map]:
    """Return the map of these objects by their outcomes, or nothing if none has a place."""
    ground = study.stock.ground
    if ground is None or facts.colouring is None or not ground.is_placed[listed].any():
        return []
    return [maps.map_of(study, listed, facts.colouring, facts.is_missed, outlines_of(study), title)]


def where_they_lie(subject: Subject) -> Iterator[Part]:
    study, output = subject.evaluation.study, subject.model.output
    if study is None or subject.in_full or study.stock.ground is None:
        return
    title = tr("The tested objects, and where {model} misses", model=shortened(output.name))
    if found := printed_map(study, output.objects, facts_of_the_test(study, output, None), title):
        yield Part("", found)


def worst_misses(subject: Subject) -> Iterator[Part]:
    """Yield a plate of the unfit objects that the model graded fit, the worst first."""
    study, output = subject.evaluation.study, subject.model.output
    if study is None or subject.in_full:
        return
    facts, missed = facts_of_the_test(study, output, None), output.objects[MISSED.objects(output)]
    missed = photographs.worst_first(facts, missed)
    # An id that is repeated is shown once, by its worst row.
    missed = missed[np.sort(np.unique(study.stock.identities(missed), return_index=True)[1])]
    places = photographs.with_photographs(study, missed)
    shown: list[tuple[bytes, list[Cell]]] = []
    for place in places[:_MOST_SHOWN].tolist():
        subject.heartbeat(0)
        own = each_photograph(study, place, output.name)
        picture = picture_of(study, own[0], _ROOM) if own else None
        if picture:
            name, *grades = photographs.caption(study, facts, place)
            said = picture.trouble or photographs.decided(own[0])
            name = name if len(str(name)) < 40 else shortened(str(name), 40)
            shown.append(
                (
                    picture.as_jpeg() if picture.pixels else b"",
                    [name, *grades, *filter(None, [said])],
                )
            )
    if not shown:
        return
    note = paragraph(
        tr(
            "Shown: {shown} of the {missed} unfit objects that the model graded fit.",
            shown=len(shown),
            missed=whole(len(missed)),
        ),
        trn_if_any("{n} has no photograph.", "{n} have no photograph.", len(missed) - len(places)),
    )
    title = tr("The worst misses of {model}", model=shortened(output.name))
    yield Part("", [Plate(title, shown, note)])
