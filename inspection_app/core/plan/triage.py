"""Uninspected objects in the order to inspect them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.rules import Rule
from inspection_app.core.metrics.problems import chance_not_fit
from inspection_app.core.metrics.risks import fit_scores_of, ties_in
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.ids import match_ids
from inspection_app.core.study.known import LAST_GRADE, as_column, searched
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.id_questions import NOT_ANSWERED, IdAnswers


@dataclass(frozen=True, eq=False)
class Triage:
    """Holds the objects in order of urgency. `deferred` means lower priority, never safe."""

    objects: ModelOutput
    deferred: Mask
    # None without probabilities.
    chance_not_fit: Floats | None
    # Those inspected for want of a value that the rule's conditions need.
    unjudged: int
    # From any survey or visit, as an index.
    last_grades: Ints
    # None of its objects has a last grade, or was deferred in an earlier season.
    is_first_look: bool

    @property
    def to_inspect(self) -> int:
        return int((~self.deferred).sum())


def rule_for_triage(model: ModelEvaluation) -> tuple[ModelEvaluation, Outcome]:
    """Return the model as if chosen before the test, and its screening rule or else inspect all."""
    alone = model.under(replace(model.terms, chosen_among=1))
    return alone, alone.rules.get("screening", alone.rules["inspect_all"])


def triage(
    objects: ModelOutput,
    rule: Rule,
    records: Sequence[Study] = (),
    answers: IdAnswers = NOT_ANSWERED,
) -> Triage:
    """Return the rule's objects first, riskiest first. `records` may know some of them by id."""
    last, is_searched = _known_in(records, objects, answers)
    own = {} if objects.spelled(LAST_GRADE) else {LAST_GRADE: as_column(last)}
    judged = replace(
        objects, stock=replace(objects.stock, columns={**objects.stock.columns, **own})
    )
    deferred, said = ~rule.inspects(judged), objects.predictions
    fit_scores = fit_scores_of(said)
    urgency = -objects.predicted if fit_scores is None else fit_scores
    order = np.lexsort((-ties_in(said), urgency, deferred))
    chance = None if said.probabilities is None else chance_not_fit(said.probabilities)[order]
    ordered = objects.take(order)
    return Triage(
        ordered,
        deferred[order],
        chance,
        int(rule.cannot_judge(judged).sum()),
        last[ordered.objects],
        not is_searched[objects.objects].any(),
    )


def _known_in(
    records: Sequence[Study], objects: ModelOutput, answers: IdAnswers
) -> tuple[Ints, Mask]:
    """Return the last grade of each object of their stock, and whether it has been searched."""
    ids = objects.stock.ids
    last = np.full(objects.stock.size, NOT_INSPECTED, np.int8)
    is_searched = np.zeros(len(last), np.bool_)
    for study in records if ids is not None else ():
        assert ids is not None
        theirs = match_ids(study.stock.ids, ids, answers).places
        ours = np.flatnonzero(theirs >= 0)
        last[ours] = np.maximum(last[ours], study.last_known.grades[theirs[ours]])
        is_searched[ours] |= searched(study.last_known.grades, study.seasons[:-1])[theirs[ours]]
    return last, is_searched
