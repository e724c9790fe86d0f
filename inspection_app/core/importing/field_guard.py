"""The guard that keeps a plan's field results from testing a model: a model chose them."""

import math

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Mask
from inspection_app.core.study.ids import match_ids
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study
from inspection_app.id_questions import AS_STORED

# A real survey seldom reaches every object.
_NEARLY = 0.9
# In standard errors: what a fair survey's two shares seldom differ by.
_BEYOND_CHANCE = 2.5


def refuse_returns(study: Study, table: Study) -> None:
    """Raise if the table holds a plan's field results, which must not test a model."""
    plans, ids = study.plans, table.stock.ids
    if not plans or ids is None:
        return
    graded = np.array([*{*ids[table.ever_inspected]}], object)
    is_graded = np.isin(
        np.arange(study.stock.size), match_ids(study.stock.ids, graded, AS_STORED).places
    )
    if any(_follows(plan, is_graded, len(graded)) for plan in plans):
        raise refusals.AreFieldResults(table.survey.sources[0].name)


def _follows(plan: Plan, is_graded: Mask, grades: int) -> bool:
    """Return whether the graded objects follow the plan's crew sheets.

    A fair survey reaches the objects on no crew sheet about as often as those on one.
    """
    on_sheets = is_graded[plan.on_sheets]
    others = is_graded[plan.unaudited]
    if not on_sheets.any():
        return False
    is_mostly_theirs = 2 * on_sheets.sum() >= grades
    if plan.draft.is_test:  # only closing its season can tell that the sample is fair
        return bool(is_mostly_theirs)
    if not len(others):  # all are on the sheets, but in the model's order
        return bool(is_mostly_theirs and on_sheets.mean() < _NEARLY)
    if is_mostly_theirs and not others.any():
        return True
    share = np.concatenate([on_sheets, others]).mean()
    error = math.sqrt(share * (1 - share) * (1 / len(on_sheets) + 1 / len(others)))
    gap = on_sheets.mean() - others.mean()
    return bool(others.mean() < _NEARLY * on_sheets.mean() and gap > _BEYOND_CHANCE * error)
