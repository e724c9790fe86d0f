"""Whether last time's cut-off still holds on the next survey. An id counts once."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Ints, Mask
from inspection_app.core.decision.rules import Screen, rules_for
from inspection_app.core.decision.sampling import Support, check_sampling
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.measurement import measure_fit
from inspection_app.core.metrics.risks import fit_scores_of, turned
from inspection_app.core.metrics.worst_rows import worst_rows
from inspection_app.core.rate import Rate, Verdict
from inspection_app.core.settings import Settings
from inspection_app.core.study.records import Decision
from inspection_app.core.study.results import ModelOutput, Results, results_of
from inspection_app.core.study.stock import Stock
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.progress import Progress, unwatched

# Why a model's cut-off cannot be tried on the later survey.
Obstacle = Literal["no_cutoff", "not_scored"]


@dataclass(frozen=True, eq=False)
class Carried:
    """Holds how a model's earlier screening cut-off does on its scores for the later survey."""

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
        """Return whether emergencies fail the general limit, or do not provably meet their own."""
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


def carry_cutoffs(
    study: Study,
    place: int,
    before: Ints,
    settings: Settings,
    progress: Progress = unwatched,
    only: str | None = None,
) -> tuple[tuple[Carried, ...], dict[str, Obstacle]]:
    """Try each model's cut-off from the survey before on the survey at `place`.

    Return those tried, and the obstacle for each other model. `only` names a single model. `before`
    has each id's earlier grade.
    """
    earlier, later = (study.viewing(at).results() for at in (place - 1, place))
    scored = {it.name: it for it in later.models if it.ranking != "grades"}
    was_fit = (before != NOT_INSPECTED) & (before < UNFIT)
    decision = study.viewing(place - 1).decision
    is_on_screening = decision and (decision.survey, decision.rule) == (place - 1, "screening")
    support = _later_support(study.stock, earlier, later)
    earlier_support = check_sampling(earlier).support(earlier.survey.selected)
    models, carried = [it for it in earlier.models if only in (None, it.name)], []
    obstacles: dict[str, Obstacle] = {}
    for done, tested in enumerate(models):
        progress(done / len(models))
        if tested.name not in scored or tested.ranking not in (
            "grades",
            scored[tested.name].ranking,
        ):
            obstacles[tested.name] = "not_scored"
            continue
        own = decision if decision and is_on_screening and decision.model == tested.name else None
        if rule := _cutoff(tested, settings, earlier_support, own):
            carried.append(_carry(rule, bool(own), scored[tested.name], was_fit, settings, support))
        else:
            obstacles[tested.name] = "no_cutoff"
    return tuple(carried), obstacles


def _cutoff(
    tested: ModelOutput, settings: Settings, support: Support, decision: Decision | None
) -> Screen | None:
    """Return the cut-off as decided, whatever has changed since, or else for the model alone."""
    terms = decision.terms if decision else settings.terms(1).alone
    rules = rules_for(measure_fit(tested), terms, "sound" if decision else support)
    rule = next((it for it in rules if isinstance(it, Screen)), None)
    decided = decision.figures.risk_threshold if decision else None
    if rule and decided is not None and decided != rule.overall.risk_threshold:
        cutoff = float(turned(np.array(decided), tested.ranking))
        as_decided = replace(rule.overall, cutoff=cutoff, risk_threshold=decided)
        return replace(rule, overall=as_decided)
    return rule


def _later_support(stock: Stock, earlier: Results, later: Results) -> Support:
    """Return what a promise rests on in the later survey, going by the earlier scores too.

    A later file may hold only what the earlier scores picked, which it cannot show by itself.
    """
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
    scores = fit_scores_of(later.predictions)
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
        later.may_leak,
        settings.max_miss_rate,
        settings.max_emergency_miss_rate,
        misses=rate(unfit),
        emergency_misses=rate(by_id.true == EMERGENCY),
        new_misses=rate(unfit & was_fit[ids]),
        scored=ids[unfit],
        missed=ids[unfit & deferred],
    )
