"""Which objects await a visit."""

import numpy as np

from inspection_app.core.arrays import Mask
from inspection_app.core.study.study import Study


def awaiting(study: Study, whole_stock: bool | None = None) -> Mask:
    """Return which objects the open season is to inspect, visited since or not.

    One that was graded before is among them only if it was scored again since, or if the season is
    for the `whole_stock`, as by default its plans say.
    """
    if whole_stock is None:
        whole_stock = any(it.draft.whole_stock for it in study.season.plans)
    found = np.ones(study.stock.size, np.bool_) if whole_stock else _by_the_scores(study)
    if study.stock.namesakes is not None:
        found = np.bincount(study.stock.namesakes[found], minlength=len(found)) > 0
    return np.asarray(found & ~study.last_known.is_gone)


def _by_the_scores(study: Study) -> Mask:
    found = ~study.ever_inspected
    for at, survey in enumerate(study.surveys):
        for scores in (
            survey.predictions if at >= study.latest and not survey.is_of_a_season else ()
        ):
            found[scores.objects[survey.grades[scores.objects] < 0]] = True
        if visited := [it for one in study.seasons[:-1] if one.survey == at for it in one.graded]:
            found[np.isin(study.stock.identities(np.arange(len(found))), visited)] = False
    return found


def unvisited(study: Study, whole_stock: bool | None = None) -> Mask:
    found = awaiting(study, whole_stock)
    found[[*study.season.graded]] = False
    return found


def overdue(study: Study) -> Mask:
    """Return which objects were on a past season's sheets, and have not been reached since.

    A season in which nothing was graded leaves none: its stretch is taken again.
    """
    found, known = np.zeros(study.stock.size, np.bool_), study.last_known
    for season in study.seasons[:-1]:
        if season.plans and season.graded:
            due = season.plans[-1].on_sheets
            found[due[known.surveys[due] <= season.stands_at]] = True
        found[season.last_words[0]] = False
    return found


def is_a_part(study: Study, among: Mask) -> bool:
    """Return whether those objects leave out over one in twenty of the ids that are not gone."""
    stock, standing = study.stock, ~study.last_known.is_gone
    if stock.namesakes is not None:
        standing &= stock.namesakes == np.arange(stock.size)
    return bool(20 * np.count_nonzero(among) < 19 * np.count_nonzero(standing))


def are_leftovers(study: Study, among: Mask) -> bool:
    """Return whether any of those objects was deferred in an earlier season."""
    return any(among[it.deferred].any() for season in study.seasons[:-1] for it in season.plans)
