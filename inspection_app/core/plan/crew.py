"""A plan's objects as the crews get them: in parts, each in the order to inspect it."""

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Ints
from inspection_app.core.field.audit import spread
from inspection_app.core.study.groups import group_by
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study

MOST_PARTS = 200


def crew_parts(
    study: Study, plan: Plan, split_by: str | None, *, only_unvisited: bool = False
) -> dict[str, Ints]:
    """Return the plan's objects by each value of a column, or else as one part with no name."""
    listed, audit = plan.listed, plan.audit
    if only_unvisited:
        listed, audit = map(study.season.still_to_visit, (listed, audit))
    if split_by is None:
        return {"": spread(listed, audit)}
    name = study.stock.spelled(split_by)
    if name is None:
        raise refusals.no_such_column(split_by, study.stock.columns, "split_by")
    if not len(listed) + len(audit):
        return {"": listed}
    groups = group_by(study.stock.columns[name].take(np.concatenate([listed, audit])), MOST_PARTS)
    if len(groups.labels) > MOST_PARTS:
        raise refusals.too_many_groups(name, len(groups.labels), MOST_PARTS)
    of_listed, of_audit = np.split(groups.codes, [len(listed)])
    return {
        label: spread(listed[of_listed == code], audit[of_audit == code])
        for code, label in enumerate(groups.labels)
    }
