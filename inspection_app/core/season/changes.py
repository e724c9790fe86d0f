"""How the stock changed between surveys, and whether last time's cut-off still holds.

Everything here counts an id once, by its worst grade.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Ints, Mask, count_each
from inspection_app.core.decision.cells import ChangeCell
from inspection_app.core.decision.rules import Screen, rules_for
from inspection_app.core.decision.sampling import Support, check_sampling
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.measurement import measure_fit
from inspection_app.core.metrics.overall import confusion_of
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.metrics.worst_rows import worst_rows
from inspection_app.core.rate import Rate, Verdict
from inspection_app.core.settings import Settings
from inspection_app.core.study.records import Decision
from inspection_app.core.study.results import ModelOutput, Results, results_of
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED, Survey
from inspection_app.progress import Progress, unwatched

# Why a model's cut-off cannot be tried on the later survey.
Obstacle = Literal["no_cutoff", "not_scored"]


@dataclass(frozen=True)
class Tally:
    name: str
    # How many objects have each grade.
    grades: tuple[int, ...]

    @property
    def objects(self) -> int:
        return sum(self.grades)


@dataclass(frozen=True, eq=False)
class Carried:
    """A model's screening cut-off from the earlier survey, on its scores for the later one."""

    model: str
    rule: Screen
    # It is the one that the engineer decided on, and not that of the model taken alone.
    was_decided: bool
    # Of the later survey's grades.
    support: Support
    # It is a baseline whose columns may give the grade away.
    may_leak: bool
    limit: float
    emergency_limit: float | None
    misses: Rate
    emergency_misses: Rate
    # Among those that were fit before. The others helped to set the cut-off.
    new_misses: Rate
    # The unfit objects that it scored, and those that it defers, as places in the stock.
    scored: Ints
    missed: Ints

    @property
    def verdict(self) -> Verdict:
        return self._judged(self.misses, self.limit)

    @property
    def verdict_on_new(self) -> Verdict:
        return self._judged(self.new_misses, self.limit)

    @property
    def emergencies_stand_out(self) -> bool:
        """They are shown to fail the general limit, or not shown to meet one of their own."""
        if self.emergency_limit is None:
            return self.emergency_misses.verdict(self.limit) == "fails"
        return self.emergency_misses.verdict(self.emergency_limit) != "meets"

    @property
    def is_clear(self) -> bool:
        return (
            self.verdict == self.verdict_on_new == "meets"
            and self.support == "sound"
            and not (self.emergencies_stand_out or self.may_leak)
        )

    def _judged(self, misses: Rate, limit: float) -> Verdict:
        verdict = misses.verdict(limit)
        return "not_proven" if verdict == "meets" and self.support == "withheld" else verdict


@dataclass(frozen=True, eq=False)
class Changes:
    """Between two surveys in a row, among the objects that both inspected."""

    # The later one's place in the study.
    place: int
    earlier: Tally
    later: Tally
    # The earlier grade in rows.
    grades: Ints
    carried: tuple[Carried, ...]
    # For each other model of the earlier survey.
    obstacles: dict[str, Obstacle]

    @property
    def objects(self) -> int:
        return int(self.grades.sum())

    @property
    def worse(self) -> int:
        return int(np.triu(self.grades, 1).sum())

    @property
    def better(self) -> int:
        return int(np.tril(self.grades, -1).sum())

    @property
    def newly_unfit(self) -> int:
        return int(self.grades[:UNFIT, UNFIT:].sum())

    @property
    def unfit_not_seen_again(self) -> int:
        return sum(self.earlier.grades[UNFIT:]) - int(self.grades[UNFIT:].sum())


def grades_by_id(stock: Stock, survey: Survey) -> Ints:
    """For each object. An id's worst grade stands at its first object, and its others have none."""
    if stock.namesakes is None:
        return survey.grades
    worst = np.full(stock.size, NOT_INSPECTED, np.int8)
    np.maximum.at(worst, stock.namesakes, survey.grades)
    return worst


def tally(stock: Stock, survey: Survey) -> Tally:
    return Tally(survey.name, tuple(count_each(grades_by_id(stock, survey), 4).tolist()))


def tallies(study: Study) -> list[Tally]:
    return [tally(study.stock, survey) for survey in study.graded_surveys]


def all_changes(study: Study, settings: Settings) -> list[Changes]:
    return [changes_to(study, place, settings) for place in range(1, study.latest + 1)]


def changes_to(
    study: Study, place: int, settings: Settings, progress: Progress = unwatched
) -> Changes:
    """From the survey before `place`. Each survey's own answer counts, not `settings.selected`."""
    stock, surveys = study.stock, study.surveys[place - 1 : place + 1]
    before, after = (grades_by_id(stock, it) for it in surveys)
    in_both = (before != NOT_INSPECTED) & (after != NOT_INSPECTED)
    grades = confusion_of(before[in_both], after[in_both])

    earlier, later = (study.viewing(at).results() for at in (place - 1, place))
    scored = {it.name: it for it in later.models if it.probabilities is not None}
    was_fit = (before != NOT_INSPECTED) & (before < UNFIT)
    decision, support = study.viewing(place - 1).decision, _later_support(stock, earlier, later)
    earlier_support = check_sampling(earlier).support(earlier.survey.selected)
    carried = []
    obstacles: dict[str, Obstacle] = {}
    is_on_screening = decision and (decision.survey, decision.rule) == (place - 1, "screening")
    for done, tested in enumerate(earlier.models):
        progress(done / len(earlier.models))
        if tested.name not in scored:
            obstacles[tested.name] = "not_scored"
            continue
        own = decision if decision and is_on_screening and decision.model == tested.name else None
        if rule := _cutoff(tested, settings, earlier_support, own):
            carried.append(_carry(rule, bool(own), scored[tested.name], was_fit, settings, support))
        else:
            obstacles[tested.name] = "no_cutoff"
    first, second = (tally(stock, it) for it in surveys)
    return Changes(place, first, second, grades, tuple(carried), obstacles)


def changed_objects(study: Study, cell: ChangeCell) -> Ints:
    """Places in the stock, the worst grade first."""
    before, after = (grades_by_id(study.stock, study.surveys[cell.place - it]) for it in (1, 0))
    chosen = np.isin(after, cell.after) & (np.isin(before, cell.before) | (not cell.before))
    found = np.flatnonzero(chosen)
    if cell.model is not None:
        carried = changes_to(study, cell.place, study.settings).carried
        own = [
            it.missed if cell.only_deferred else it.scored
            for it in carried
            if it.model == cell.model
        ]
        found = found[np.isin(found, own)]
    return found[np.argsort(-after[found], kind="stable")]


def _cutoff(
    tested: ModelOutput, settings: Settings, support: Support, decision: Decision | None
) -> Screen | None:
    """As it was decided on, whatever has changed since; or else for the model taken alone."""
    terms = decision.terms if decision else settings.terms(1).alone
    rules = rules_for(measure_fit(tested), terms, "sound" if decision else support)
    rule = next((it for it in rules if isinstance(it, Screen)), None)
    decided = decision.figures.risk_threshold if decision else None
    if rule and decided is not None and decided != rule.overall.risk_threshold:
        as_decided = replace(rule.overall, cutoff=round(1 - decided, 12), risk_threshold=decided)
        return replace(rule, overall=as_decided)
    return rule


def _later_support(stock: Stock, earlier: Results, later: Results) -> Support:
    """A later file may hold only what the earlier scores picked, which it cannot show by itself."""
    sampling = check_sampling(later)
    revisited = results_of(stock, replace(earlier.survey, grades=later.survey.grades))
    suspects = (*sampling.look_chosen_by, *check_sampling(revisited).look_chosen_by)
    return replace(sampling, look_chosen_by=suspects).support(later.survey.selected)


def _carry(
    rule: Screen,
    was_decided: bool,
    later: ModelOutput,
    was_fit: Mask,
    settings: Settings,
    support: Support,
) -> Carried:
    assert later.probabilities is not None
    scores = FIT_VS_UNFIT.scores(later.probabilities)
    by_id = worst_rows(later, scores)
    deferred, ids = ~by_id.inspected(rule.inspects(later, scores)), by_id.of(later.identities)
    unfit = by_id.true >= UNFIT

    def rate(among: Mask) -> Rate:
        return Rate(int((among & deferred).sum()), int(among.sum()), settings.confidence)

    return Carried(
        later.name,
        rule,
        was_decided,
        support,
        bool(later.baseline and later.baseline.may_leak),
        settings.max_miss_rate,
        settings.max_emergency_miss_rate,
        misses=rate(unfit),
        emergency_misses=rate(by_id.true == EMERGENCY),
        new_misses=rate(unfit & was_fit[ids]),
        scored=ids[unfit],
        missed=ids[unfit & deferred],
    )
