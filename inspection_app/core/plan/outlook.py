"""What a proposed plan is expected to find and to leave, and what its audit can show.

Objects that are already known to be unfit count in none of it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, share
from inspection_app.core.changes.carried_cutoff import carry_cutoffs
from inspection_app.core.decision.slices import Slice
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.audit import Bounds
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.measurement import Measurement, measure_fit
from inspection_app.core.plan.expected import Left, chances_of, left_behind
from inspection_app.core.plan.planning import Proposal, propose
from inspection_app.core.plan.reach import groups_failing, listed_rows
from inspection_app.core.rate import Rate
from inspection_app.core.recorded_decision import figures_of
from inspection_app.core.study.known import searched
from inspection_app.core.study.season import Draft, Forecast


@dataclass(frozen=True)
class Catch:
    """Holds what a list is expected to find."""

    unfit: float
    emergencies: float
    # Of all the unfit objects, each weighed by its consequence.
    share_of_consequence: float | None


@dataclass(frozen=True)
class AuditChances:
    # The audit that finds no unfit object, beside a list that finds as many as expected.
    at_best: Bounds
    # Of exposing a miss rate of twice the limit. None where these objects cannot have that rate.
    to_expose: float | None
    # Of proving the limit, if as many are left as expected. None where that cannot be told.
    to_prove: float | None


@dataclass(frozen=True, eq=False)
class Outlook:
    proposal: Proposal

    @cached_property
    def test(self) -> Measurement | None:
        """Return the tested objects that are like the plan's, or None if none of them is unfit.

        After a first look, those are the ones that had been searched and not found unfit.
        """
        study, test = self.proposal.study, self.proposal.choice.model.measurement
        if not self.proposal.is_first_look:
            last = study.known_before_survey(study.current).grades
            seasons = [it for it in study.seasons if it.survey < study.current]
            rows = np.flatnonzero((searched(last, seasons) & (last < UNFIT))[test.output.objects])
            if not len(rows):
                return None
            test = measure_fit(test.output.take(rows))
        return test if test.confusion_by_id[UNFIT:].any() else None

    @cached_property
    def chances(self) -> Floats | None:
        """Return each backlog object's chance of being found unfit."""
        return self._chances_of(UNFIT) if self.test else None

    @cached_property
    def forecast(self) -> Forecast:
        proposal, choice = self.proposal, self.proposal.choice
        terms, deferred = choice.model.terms, proposal.deferred
        left = emergencies = found = None
        if self.chances is not None:
            found = float(self.chances[proposal.listed].sum())
            left = self._left(UNFIT, self.chances)
            emergencies = self._left(EMERGENCY, self._chances_of_emergency)
        if not len(proposal.auditable):
            left = emergencies = Left(0.0, 0)
        return Forecast(
            listed=len(proposal.listed),
            audit=proposal.audit,
            deferred=len(deferred),
            expected_unfit_listed=found,
            expected_unfit_deferred=left.expected if left else None,
            expected_emergencies_deferred=emergencies.expected if emergencies else None,
            unfit_left_high=left.high if left else None,
            emergencies_left_high=emergencies.high if emergencies else None,
            max_miss_rate=terms.max_miss_rate,
            confidence=terms.confidence,
            is_first_look=proposal.is_first_look,
            is_untested=not proposal.is_first_look and self.test is None,
            reach=proposal.reach,
            rule_keeps_limit=choice.keeps_limit or not len(deferred),
            has_proviso=figures_of(choice.outcome).has_proviso,
            short_by=int(proposal.backlog.by_rule[deferred].sum()),
            inspection_cost=terms.inspection_cost,
            cost_unit=terms.cost_unit,
        )

    @cached_property
    def groups_failing(self) -> tuple[Slice, ...]:
        """Return the groups in which this very list would defer too many of the tested unfit."""
        proposal, choice = self.proposal, self.proposal.choice
        if not len(proposal.deferred):
            return ()
        return groups_failing(proposal.study, choice.model, choice.outcome.rule, proposal.reach)

    @cached_property
    def last_time(self) -> Rate | None:
        """Return the rate at which the previous survey's cut-off deferred the newly unfit."""
        study = self.proposal.study
        if self.proposal.is_first_look or not study.latest:
            return None
        before = study.known_before_survey(study.latest).by_id
        name = self.proposal.choice.model.name
        carried, _ = carry_cutoffs(study, study.latest, before, study.settings, only=name)
        return next((it.new_misses for it in carried if it.new_misses.objects), None)

    @cached_property
    def audit_chances(self) -> AuditChances | None:
        """Return what the audit could show. None with no audit, or with no finds to expect."""
        forecast, among = self.forecast, len(self.proposal.auditable)
        found, left = forecast.expected_unfit_listed, forecast.expected_unfit_deferred
        if found is None or not forecast.audit:
            return None
        best = Bounds(
            deferred=among,
            audit=forecast.audit,
            audit_unfit=0,
            listed_unfit=found,
            confidence=forecast.confidence,
        )
        limit = forecast.max_miss_rate
        twice = round(found * 2 * limit / (1 - 2 * limit)) if limit < 0.5 else 0
        return AuditChances(
            best,
            best.chance_to_fail(twice, limit) if 0 < twice <= among else None,
            None if left is None else best.chance_to_meet(round(left), limit),
        )

    @property
    def forgone_by_audit(self) -> float | None:
        """Return how many unfit a budget's audit visits would be expected to find on the list."""
        proposal = self.proposal
        if self.chances is None or proposal.budget is None or not proposal.audit:
            return None
        longer = proposal.filled(proposal.consequence, with_audit=False).places
        return max(0.0, float(self.chances[longer].sum() - self.chances[proposal.listed].sum()))

    @cached_property
    def is_changed_by_consequence(self) -> bool:
        return not self.proposal.is_listed[self.proposal.filled(None).places].all()

    @cached_property
    def trade_off(self) -> tuple[Catch, Catch] | None:
        """Return the catch by risk alone, and with the consequence. None if that cannot be told."""
        proposal, chances = self.proposal, self.chances
        if proposal.consequence is None or chances is None:
            return None
        weighed = chances * proposal.consequence.values

        def catch(places: Ints) -> Catch:
            return Catch(
                float(chances[places].sum()),
                float(self._chances_of_emergency[places].sum()),
                share(weighed[places].sum(), weighed.sum()),
            )

        return catch(proposal.filled(None).places), catch(proposal.listed)

    @cached_property
    def _chances_of_emergency(self) -> Floats:
        return self._chances_of(EMERGENCY)

    def _chances_of(self, grade: int) -> Floats:
        assert self.test is not None
        backlog = self.proposal.backlog
        chances = chances_of(self.test, grade, backlog.by_grades).at(backlog.risks)
        chances[backlog.is_known_unfit] = 0
        return chances

    def _left(self, grade: int, chances: Floats) -> Left | None:
        proposal, test, reach = self.proposal, self.test, self.proposal.reach
        assert test is not None
        if reach.is_empty:
            return None
        is_listed = test.by_id.inspected(listed_rows(reach, proposal.choice.outcome.rule, test))
        counts, confidence = test.by_id.true >= grade, proposal.choice.model.terms.confidence
        return left_behind(
            float(chances[proposal.listed].sum()),
            Rate(int((counts & ~is_listed).sum()), int(counts.sum()), confidence),
            at_least=float(chances[proposal.deferred].sum()),
            at_most=len(proposal.auditable),
        )


def outlook_of(evaluation: Evaluation, draft: Draft) -> Outlook:
    """Return the plan that a draft comes to, with all that can be foreseen of it."""
    return Outlook(propose(evaluation, draft))
