"""Which objects await a visit."""

import numpy as np

from inspection_app.core.arrays import Mask
from inspection_app.core.study.study import Study


def awaiting(study: Study) -> Mask:
    """Return which objects the latest survey is to inspect, visited since or not.

    One that an earlier survey or season graded is among them only if it was scored again since.
    """
    found = ~study.ever_inspected
    for at, survey in enumerate(study.surveys):
        for predictions in survey.predictions if at >= study.latest else ():
            found[predictions.objects[survey.grades[predictions.objects] < 0]] = True
        if visited := [it for one in study.seasons[:-1] if one.survey == at for it in one.graded]:
            found[np.isin(study.stock.identities(np.arange(len(found))), visited)] = False
    if study.stock.namesakes is not None:
        found = np.bincount(study.stock.namesakes[found], minlength=len(found)) > 0
    return np.asarray(found & ~study.last_known.is_gone)


def unvisited(study: Study) -> Mask:
    found = awaiting(study)
    found[[*study.season.graded]] = False
    return found
