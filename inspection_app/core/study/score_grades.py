"""Grades from a model's one score: by the vendor's edges, or by edges that are set here."""

from dataclasses import replace

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import EMERGENCY
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions, ScoreScale, Survey


def grades_by_edges(scores: Floats, scale: ScoreScale) -> Ints:
    """Return each score's grade. On a vendor's edge it goes with the higher values.

    On an edge that was set here it takes the worse grade. A vendor's lone edge parts 2 from 3.
    """
    is_lone = len(scale.edges) == 1 and not scale.is_cut_here
    grades = np.full(len(scores), is_lone, np.int8)
    for edge in scale.edges:
        if scale.higher_is == "worse":
            grades += scores >= edge
        else:
            grades += scores <= edge if scale.is_cut_here else scores < edge
    return grades


def edges_as_inspected(scores: Floats, true: Ints, sign: int) -> tuple[float, ...]:
    """Return the edges that give each grade as often as the inspectors did, as far as ties allow.

    Where no object is worse than a grade, there is no edge after it.
    """
    at_or_better = np.bincount(true, minlength=4).cumsum()[:EMERGENCY]
    firsts = at_or_better[at_or_better < len(true)]
    return tuple((sign * np.sort(sign * scores)[firsts]).tolist())


def with_scores_cut(study: Study) -> Study:
    """Return the study with grades for every model whose own edges were not given.

    A survey's edges come from its tested objects, or else from the survey before it. A table that
    names none follows the vendor's edges in the model's other tables.
    """
    known: dict[tuple[str, str], ScoreScale] = {}
    surveys = []
    for survey in study.surveys:
        for key in {(it.model, it.ranking) for it in survey.predictions if it.score_scale}:
            if scale := _scale_in(survey, key, known.get(key)):
                known[key] = scale
        entries = tuple(_cut(it, known.get((it.model, it.ranking))) for it in survey.predictions)
        is_same = entries == survey.predictions
        surveys.append(survey if is_same else replace(survey, predictions=entries))
    return study if (*surveys,) == study.surveys else replace(study, surveys=(*surveys,))


def _scale_in(
    survey: Survey, key: tuple[str, str], earlier: ScoreScale | None
) -> ScoreScale | None:
    own = [it for it in survey.predictions if (it.model, it.ranking) == key]
    scales = [*(it.score_scale for it in own), earlier]
    if vendors := next((it for it in scales if it and it.edges and not it.is_cut_here), None):
        return vendors
    true = np.concatenate([survey.grades[it.objects] for it in own])
    scores = np.concatenate([it.scores for it in own if it.scores is not None])
    tested, first = true != NOT_INSPECTED, scales[0]
    if first is None or not tested.any():
        return None
    edges = edges_as_inspected(scores[tested], true[tested], first.sign)
    return ScoreScale(first.higher_is, edges, is_cut_here=True)


def cut_like(table: Study, model: str, scale: ScoreScale | None) -> Study:
    """Return a table whose score for that model, where it has no edges, has those of `scale`."""
    entries = tuple(
        _cut(it, scale) if scale and (it.model, it.ranking) == (model, scale.higher_is) else it
        for it in table.survey.predictions
    )
    return table.with_survey(replace(table.survey, predictions=entries))


def _cut(entry: Predictions, scale: ScoreScale | None) -> Predictions:
    own = entry.score_scale
    if entry.scores is None or not (own and own.is_cut_here) or scale in (None, own):
        return entry
    assert scale is not None
    parts = entry.parts and replace(entry.parts, rows=_cut(entry.parts.rows, scale))
    grades = grades_by_edges(entry.scores, scale)
    return replace(entry, grades=grades, score_scale=scale, parts=parts)
