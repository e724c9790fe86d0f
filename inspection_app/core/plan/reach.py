"""A plan's own list tried on the tested objects: which unfit ones it would have deferred."""

import numpy as np

from inspection_app.core.arrays import Mask
from inspection_app.core.decision.rules import Rule
from inspection_app.core.decision.slices import Slice, failing_among, slices_by_column
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.plan.backlog import latest_opinions, risks_of
from inspection_app.core.study.season import Plan, Reach
from inspection_app.core.study.study import Study


def listed_rows(reach: Reach, rule: Rule, test: Measurement) -> Mask:
    """Return which of the tested rows such a list would hold."""
    output = test.output
    listed = rule.inspects(output, test.fit_scores) if reach.has_rule else rule.must_inspect(output)
    if reach.lowest_risk is None:
        return listed
    risks = risks_of(output, reach.by_grades)[0]
    # Where the list ends among equal risks, it takes its share of each grade, evenly.
    tied = np.flatnonzero((risks == reach.lowest_risk) & ~listed)
    tied = tied[np.argsort(-output.true[tied], kind="stable")]
    taken = np.diff(np.floor(np.arange(len(tied) + 1) * reach.share_at_lowest + 1e-9)) > 0
    listed = listed | (risks > reach.lowest_risk)
    listed[tied[taken]] = True
    return listed


def groups_failing(
    study: Study, model: ModelEvaluation, rule: Rule, reach: Reach
) -> tuple[Slice, ...]:
    """Return the groups in which such a list is shown to defer too many unfit objects."""
    if reach.is_empty:  # every group would fail, which tells nothing about any
        return ()
    is_known = study.known_before_test.grades[model.output.objects] >= UNFIT
    if reach.has_rule and reach.lowest_risk is None and not is_known.any():
        return model.groups_failing(rule)
    listed = listed_rows(reach, rule, model.measurement) | is_known
    return failing_among(slices_by_column(model.measurement, listed, model.settings, model.support))


def reach_of(study: Study, plan: Plan) -> Reach:
    """Return the plan's reach. One of project format 3 kept none, so its scores have to tell."""
    if plan.forecast.reach or not plan.forecast.short_by or plan.draft.budget is None:
        return plan.forecast.reach or Reach()
    grades, risks = latest_opinions(study, plan.model)
    left = np.setdiff1d(plan.deferred, [*dict(plan.draft.taken_out)])
    by_grades = bool(np.isnan(risks[left]).any())
    highest = (grades[left] + 1 if by_grades else risks[left]).max(initial=0)
    return Reach(has_rule=False, lowest_risk=float(highest), share_at_lowest=0, by_grades=by_grades)
