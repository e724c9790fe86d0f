"""The objects that await inspection, most urgent first, with what a rule says of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask, highest_first
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.risks import SIGNS, risks_in, ties_in
from inspection_app.core.plan.rule_choice import RuleChoice
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Predictions, Ranking
from inspection_app.core.study.waiting import overdue, unvisited


@dataclass(frozen=True, eq=False)
class Backlog:
    """Holds the ids that await inspection, an element for each. Each goes by its riskiest row."""

    objects: Ints
    # The model's grade, or UNSCORED.
    predicted: Ints
    # As `risks_in` gives them for that ranking. NaN for an unscored object.
    risks: Floats
    ranking: Ranking
    by_rule: Mask
    # By the rule's conditions, or for want of a score.
    must: Mask
    # From any survey or visit, as an index.
    last_grades: Ints
    # Due in an earlier season, and not reached.
    is_overdue: Mask
    # Rows that must be inspected for want of a value that the rule's conditions need.
    unjudged: int
    # The ranking of some objects by which the rule cannot go, so that it inspects them all.
    unranked: Ranking | None

    def __len__(self) -> int:
        return len(self.objects)

    @property
    def by_grades(self) -> bool:
        return self.ranking == "grades"

    @cached_property
    def is_known_unfit(self) -> Mask:
        return np.asarray(self.last_grades >= UNFIT)


def backlog_of(study: Study, choice: RuleChoice, whole_stock: bool) -> Backlog:
    is_wanted, rule, unjudged = unvisited(study, whole_stock), choice.outcome.rule, 0
    # Each part: objects, grades, risks, chances of emergency, inspected by the rule, and a must.
    parts: list[tuple[np.ndarray, ...]] = []
    # The newest scores first: an object's older ones are then passed over.
    scored = []
    for output in _scores(study, choice, whole_stock):
        own = is_wanted[output.identities]
        scored += [output if own.all() else output.take(np.flatnonzero(own))] if own.any() else []
        is_wanted[output.identities] = False
        if not is_wanted.any():
            break
    ranking = (scored[0] if scored and choice.ground == "untested" else choice.model.output).ranking
    ranking = ranking if all(it.ranking == ranking for it in scored) else "grades"
    by_grades = ranking == "grades"
    for output in scored:
        rows = output.identities, output.predicted, *risks_of(output, by_grades)
        parts.append((*rows, rule.inspects(output), rule.must_inspect(output)))
        unjudged += int(rule.cannot_judge(output).sum())
    unscored = np.flatnonzero(is_wanted)
    blanks = (np.full(len(unscored), it) for it in (np.int8(UNSCORED), np.nan, 0.0, True, True))
    parts.append((unscored, *blanks))
    whole = map(np.concatenate, zip(*parts, strict=True))
    objects, predicted, risks, emergency, by_rule, must = whole

    order = highest_first(emergency)
    if ranking in SIGNS:
        order = order[np.argsort(-np.nan_to_num(risks[order], nan=np.inf), kind="stable")]
    else:
        order = order[highest_first(np.nan_to_num(risks[order] / (4 if by_grades else 1), nan=1))]
    if study.stock.namesakes is not None:
        by_rule, must = (np.bincount(objects, it)[objects] > 0 for it in (by_rule, must))
        order = order[np.sort(np.unique(objects[order], return_index=True)[1])]
    # One look-up in the plan's order costs as much as several in the stock's.
    last, is_due = study.last_known.grades[objects], overdue(study)[objects]
    return Backlog(
        objects.astype(np.int32, copy=False)[order],
        predicted[order],
        risks[order],
        ranking,
        by_rule[order],
        must[order],
        last[order],
        is_due[order],
        unjudged,
        next((it.ranking for it in scored if not rule.can_rank(it)), None),
    )


def _scores(study: Study, choice: RuleChoice, whole_stock: bool) -> Iterable[ModelOutput]:
    if whole_stock or study.survey.is_of_a_season or choice.tested.current != study.current:
        return study.latest_scores(choice.name, whole_stock=whole_stock)
    at_hand = reversed(choice.evaluation.results.with_next_survey)
    return filter(None, (it.uninspected_of(choice.name) for it in at_hand))


def risks_of(output: ModelOutput, by_grades: bool) -> tuple[Floats, Floats]:
    """Return each row's risk, and the probability of emergency that breaks a tie."""
    if by_grades:
        return output.predicted.astype(np.float64) + 1, np.zeros(len(output))
    return risks_in(output.predictions), ties_in(output.predictions)


UNSCORED = -1


def opinions_in(entries: Iterable[Predictions], stock_size: int) -> tuple[Ints, Floats]:
    """Return each object's grade and risk by the last entry that has it, or UNSCORED and NaN."""
    grades, risks = np.full(stock_size, UNSCORED, np.int8), np.full(stock_size, np.nan)
    for it in entries:
        grades[it.objects] = it.grades if it.has_grades else UNSCORED
        risks[it.objects] = np.nan if it.ranking == "grades" else risks_in(it)
    return grades, risks


def ranking_of(entries: Iterable[Predictions], model: str) -> Ranking:
    """Return the ranking under which the model's risks are shown, or "grades" with none."""
    found = {it.ranking for it in entries if it.model == model} - {"grades"}
    return found.pop() if len(found) == 1 else "grades"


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
