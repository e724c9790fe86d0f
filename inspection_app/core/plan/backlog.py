"""The objects that await inspection, most urgent first, with what a rule says of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask, highest_first
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.problems import chance_not_fit
from inspection_app.core.plan.rule_choice import RuleChoice
from inspection_app.core.study.results import ModelOutput, Results
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Predictions
from inspection_app.core.study.waiting import unvisited


@dataclass(frozen=True, eq=False)
class Backlog:
    """Holds the ids that await inspection, an element for each. Each goes by its riskiest row."""

    objects: Ints
    # The model's grade, or UNSCORED.
    predicted: Ints
    # With grades alone, the model's grade from 1 to 4. NaN for an unscored object.
    risks: Floats
    by_grades: bool
    by_rule: Mask
    # By the rule's conditions, or for want of a score.
    must: Mask
    # From any survey or visit, as an index.
    last_grades: Ints
    # Rows that must be inspected for want of a value that the rule's conditions need.
    unjudged: int

    def __len__(self) -> int:
        return len(self.objects)

    @cached_property
    def is_known_unfit(self) -> Mask:
        return np.asarray(self.last_grades >= UNFIT)


def backlog_of(study: Study, results: Results, choice: RuleChoice) -> Backlog:
    is_wanted, rule, unjudged = unvisited(study), choice.outcome.rule, 0
    # Each part: objects, grades, risks, chances of emergency, inspected by the rule, and a must.
    parts: list[tuple[np.ndarray, ...]] = []
    # The newest scores first: an object's older ones are then passed over.
    outputs = [it.uninspected_of(choice.model.name) for it in reversed(results.with_next_survey)]
    scored = [*filter(None, outputs)]
    by_grades = any(it.probabilities is None for it in (choice.model.output, *scored))
    for output in scored:
        own = is_wanted[output.identities]
        output = output if own.all() else output.take(np.flatnonzero(own))
        is_wanted[output.identities] = False
        rows = output.identities, output.predicted, *risks_of(output, by_grades)
        parts.append((*rows, rule.inspects(output), rule.must_inspect(output)))
        unjudged += int(rule.cannot_judge(output).sum())
    unscored = np.flatnonzero(is_wanted)
    blanks = (np.full(len(unscored), it) for it in (np.int8(UNSCORED), np.nan, 0.0, True, True))
    parts.append((unscored, *blanks))
    whole = map(np.concatenate, zip(*parts, strict=True))
    objects, predicted, risks, emergency, by_rule, must = whole

    order = highest_first(emergency)
    order = order[highest_first(np.nan_to_num(risks[order] / (4 if by_grades else 1), nan=1))]
    if study.stock.namesakes is not None:
        by_rule, must = (np.bincount(objects, it)[objects] > 0 for it in (by_rule, must))
        order = order[np.sort(np.unique(objects[order], return_index=True)[1])]
    risks = risks[order]
    return Backlog(
        objects[order].astype(np.int32),
        predicted[order],
        risks,
        by_grades,
        by_rule[order],
        must[order],
        study.last_known.grades[objects[order]],
        unjudged,
    )


def risks_of(output: ModelOutput, by_grades: bool) -> tuple[Floats, Floats]:
    """Return each row's risk, and the probability of emergency that breaks a tie."""
    if by_grades or output.probabilities is None:
        return output.predicted.astype(np.float64) + 1, np.zeros(len(output))
    return chance_not_fit(output.probabilities), output.probabilities[EMERGENCY].clip(0, 1)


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
