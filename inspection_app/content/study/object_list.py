"""A list of objects, with what its map and its photographs show beyond its table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import Mark, Table
from inspection_app.content.decision.rules import rule_name
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.study import filters
from inspection_app.content.study.filters import Filter
from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.decision.cells import (
    PASSED_UNFIT,
    RIGHTLY_PASSED,
    outcomes_of,
    outcomes_under,
)
from inspection_app.core.decision.cost import Grading
from inspection_app.core.decision.rules import Rule
from inspection_app.core.grades import UNFIT
from inspection_app.core.plan.backlog import opinions_in, ranking_of
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions, Ranking
from inspection_app.language import tr


@dataclass(frozen=True, eq=False)
class Colouring:
    """Holds one way to colour a map: the index of a mark for each object of the stock."""

    name: str
    # From the least grave, which is drawn first.
    marks: Sequence[Mark]
    codes: Ints
    # What it goes by, in a sentence.
    basis: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Facts:
    """Holds what a list tells of each object of the stock. A grade that it lacks is -1."""

    true: Ints
    true_title: str
    # Which inspected grade that is, where it can be corrected from a photograph.
    corrects: Literal["found", "tested"] | None = None
    # By the outcome, or by the plan's part.
    colouring: Colouring | None = None
    # Which objects were passed as fit or deferred, where the list has outcomes.
    is_passed: Mask | None = None
    # Empty where the list hides the model's opinion, or has none.
    model: str = ""
    graded: Ints | None = None
    risks: Floats | None = None
    ranking: Ranking = "grades"
    # The model's grades were cut from its score here, and so are not its own.
    is_cut_here: bool = False
    # The grades by which the outcomes go, where those are not `true`.
    tested: Ints | None = None

    @cached_property
    def is_missed(self) -> Mask | None:
        true = self.true if self.tested is None else self.tested
        return None if self.is_passed is None else self.is_passed & (true >= UNFIT)


@dataclass(frozen=True, eq=False)
class ObjectList:
    study: Study
    # Before the filters, and after them.
    listed: LazyRows
    table: Table
    # Those that apply to this list, and each in words.
    filters: dict[Filter, str]
    # Worked out only for a map or for photographs.
    facts: Callable[[], Facts]


def object_list(
    study: Study, table: Table, wished: Sequence[Filter], facts: Callable[[], Facts]
) -> ObjectList:
    """Return the table's objects, narrowed by those of the filters that fit its columns."""
    listed = table.rows
    assert isinstance(listed, LazyRows)
    active, fields = filters.applying(listed, wished), filters.filterable(listed)
    worded = {it: filters.filter_name(it, fields[it.column]) for it in active}
    table = replace(table, rows=filters.filtered(listed, active))
    return ObjectList(study, listed, table, worded, cache(facts))


def facts_of_the_test(study: Study, output: ModelOutput, way: Rule | Grading | None) -> Facts:
    """Return the facts of a model's tested objects under a rule or a grading, or as graded."""
    outcomes = np.full(study.stock.size, -1, np.int8)
    outcomes[output.objects] = outcomes_under(way, output)
    return _with_outcomes(_tested(study, output.name, [output.predictions]), outcomes, way)


def facts_of_the_stock(study: Study, model: str, entries: Sequence[Predictions]) -> Facts:
    """Return the facts of any objects. `entries` are the model's predictions, the newest last."""
    facts, true = _tested(study, model, entries), study.survey.grades
    if facts.graded is not None and (is_tested := (true >= 0) & (facts.graded >= 0)).any():
        outcomes = outcomes_of(np.where(is_tested, true, NOT_INSPECTED), facts.graded >= UNFIT)
        facts = _with_outcomes(facts, outcomes, None)
    if study.viewed is None and (study.latest or study.last_known.visits):
        # The whole stock is shown as it was last seen: a crew's emergency must not be hidden.
        known = study.last_known.grades
        if (own := facts.colouring) and (
            since := (known >= UNFIT) & ~(is_tested & (true >= UNFIT))
        ).any():
            marks = [*own.marks, Mark(tr("last found unfit"), "danger", "diamond", 10)]
            codes = np.where(since, len(own.marks), own.codes)
            facts = replace(facts, colouring=replace(own, marks=marks, codes=codes))
        return replace(facts, true=known, true_title=tr("Last grade"), corrects=None, tested=true)
    return facts


def _tested(study: Study, model: str, entries: Sequence[Predictions]) -> Facts:
    facts = Facts(true=study.survey.grades, true_title=tr("True grade"), corrects="tested")
    if not entries:
        return facts
    graded, risks = opinions_in(entries, study.stock.size)
    ranking = ranking_of(entries, model)
    is_cut = any(it.score_scale and it.score_scale.is_cut_here for it in entries)
    return replace(
        facts, model=model, graded=graded, risks=risks, ranking=ranking, is_cut_here=is_cut
    )


def _with_outcomes(facts: Facts, outcomes: Ints, way: Rule | Grading | None) -> Facts:
    marks = [
        Mark(tr("not tested"), "muted", size=5),
        Mark(tr("rightly passed"), "quiet", size=5),
        Mark(tr("false alarm"), "contrast", "square", 6),
        Mark(tr("caught"), "accent", "diamond", 9),
        Mark(tr("missed"), "danger", "triangle", 11),
    ]
    basis = (
        tr("By grades cut from the score here.")
        if facts.is_cut_here
        else tr("By the model's grades.")
    )
    if isinstance(way, Rule):
        basis = tr("Under the rule “{rule}”.", rule=rule_name(way.key))
    elif way and way.way != "as_graded":
        basis = f"{words.grading_name(way)}."
    colouring = Colouring(tr("outcome"), marks, outcomes + 1, basis)
    return replace(
        facts, colouring=colouring, is_passed=np.isin(outcomes, (RIGHTLY_PASSED, PASSED_UNFIT))
    )
