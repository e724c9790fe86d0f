"""A model's grade and risk for every object of the stock, for lists that show them."""

from collections.abc import Iterable

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.metrics.problems import chance_not_fit
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Predictions

UNSCORED = -1


def opinions_in(entries: Iterable[Predictions], stock_size: int) -> tuple[Ints, Floats]:
    """Return each object's grade and risk by the last entry that has it, or UNSCORED and NaN."""
    grades, risks = np.full(stock_size, UNSCORED, np.int8), np.full(stock_size, np.nan)
    for it in entries:
        grades[it.objects] = it.grades
        risks[it.objects] = np.nan if it.probabilities is None else chance_not_fit(it.probabilities)
    return grades, risks


def latest_opinions(study: Study, model: str) -> tuple[Ints, Floats]:
    """Return the model's grade and risk for each object, as a plan has them.

    An id with several rows goes by the riskiest that awaits inspection.
    """
    stock = study.stock
    grades, risks = opinions_in((), stock.size)
    for survey in study.surveys[study.latest :]:
        entries = (it for it in survey.predictions if it.model == model)
        own_grades, own_risks = opinions_in(entries, stock.size)
        scored = np.flatnonzero(own_grades != UNSCORED)
        if stock.namesakes is not None:  # of an id's rows, the last to be assigned stays
            keys = own_grades, own_risks, ~survey.inspected
            scored = scored[np.lexsort([it[scored] for it in keys])]
        ids = stock.identities(scored)
        grades[ids], risks[ids] = own_grades[scored], own_risks[scored]
    return grades, risks
