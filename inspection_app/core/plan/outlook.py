"""What a proposed plan is expected to find and to leave, and what its audit can show.

Objects that are already known to be unfit count in none of it.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

import numpy as np

from inspection_app.core.arrays import Floats, Ints, share
from inspection_app.core.changes.carried_cutoff import carry_cutoffs
from inspection_app.core.decision.sampling import are_unlike
from inspection_app.core.decision.slices import Slice
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.field.audit import Bounds
from inspection_app.core.grades import EMERGENCY, UNFIT
from inspection_app.core.metrics.measurement import Measurement, measure_fit
from inspection_app.core.plan.backlog import risks_of
from inspection_app.core.plan.expected import Left, chances_of, left_behind
from inspection_app.core.plan.past_tests import PastTests
from inspection_app.core.plan.planning import Proposal, propose
from inspection_app.core.plan.reach import groups_failing, listed_rows
from inspection_app.core.rate import Rate
from inspection_app.core.recorded_decision import figures_of
from inspection_app.core.study.known import searched
from inspection_app.core.study.season import Draft, Forecast
from inspection_app.core.study.study import Study
from inspection_app.core.study.waiting import are_leftovers, is_a_part


@dataclass(frozen=True)
class Catch:
    """Holds what a list is expected to find."""

    unfit: float
    emergencies: float
    # Of all the unfit objects, each weighed by its consequence.
    share_of_consequence: float | None


_RISKS_COMPARED = 5000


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
        proposal, choice = self.proposal, self.proposal.choice
        if choice.ground == "untested":
            return None
        tests = [(choice.evaluation, choice.model)]
        if not proposal.is_first_look:  # a later sample, too small for a cut-off, still tells this
            later = takewhile(lambda it: it[1] is not choice.model, proposal.tests.of(choice.name))
            tests[:0] = [it for it in later if it[1].support != "withheld"]
        alike = (self._alike(it.study, model.measurement) for it, model in tests if it.study)
        return next((it for it in alike if it and it.confusion_by_id[UNFIT:].any()), None)

    def _alike(self, study: Study, test: Measurement) -> Measurement | None:
        if self.proposal.is_first_look and not study.known_unfit_in_the_sample:
            return test
        last = study.known_before_test.grades
        seasons = [it for it in study.seasons if it.stands_at < study.start_of_the_test]
        is_alike = (searched(last, seasons) | self.proposal.is_first_look) & (last < UNFIT)
        rows = np.flatnonzero(is_alike[test.output.objects])
        return measure_fit(test.output.take(rows)) if len(rows) else None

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
            is_flattered=bool(choice.tested.known_unfit_in_the_sample),
            is_of_a_part=self._is_of_a_part,
            longest_wait=proposal.longest_wait,
            reach=proposal.reach,
            rule_keeps_limit=choice.keeps_limit or not len(deferred),
            has_proviso=figures_of(choice.outcome).has_proviso,
            short_by=int(proposal.backlog.by_rule[deferred].sum()),
            inspection_cost=terms.inspection_cost,
            cost_unit=terms.cost_unit,
        )

    @property
    def _is_of_a_part(self) -> bool:
        """Return whether the plan leaves out much of the stock, and scores unlike the test."""
        proposal = self.proposal
        backlog, tested = proposal.backlog, proposal.choice.model.output
        if not is_a_part(proposal.study, proposal.order.among):
            return False
        if proposal.choice.ground == "untested":
            return are_leftovers(proposal.study, proposal.order.among)
        ours = tested.take(np.arange(0, len(tested), 1 + len(tested) // _RISKS_COMPARED))
        theirs = backlog.risks[:: 1 + len(backlog) // _RISKS_COMPARED]
        theirs = theirs[~np.isnan(theirs)]
        return bool(len(theirs)) and are_unlike(risks_of(ours, backlog.by_grades)[0], theirs)

    @cached_property
    def groups_failing(self) -> tuple[Slice, ...]:
        """Return the groups in which this very list would defer too many of the tested unfit."""
        proposal, choice = self.proposal, self.proposal.choice
        if not len(proposal.deferred):
            return ()
        return groups_failing(choice.tested, choice.model, choice.outcome.rule, proposal.reach)

    @cached_property
    def last_time(self) -> Rate | None:
        """Return the rate at which the previous survey's cut-off deferred the newly unfit."""
        study = self.proposal.study
        if self.proposal.is_first_look or not study.latest:
            return None
        before = study.known_before_survey(study.latest).by_id
        name = self.proposal.choice.name
        carried, _ = carry_cutoffs(study, study.latest, before, study.settings, only=name)
        return next((it.new_misses for it in carried if it.new_misses.objects), None)

    @cached_property
    def audit_chances(self) -> AuditChances | None:
        """Return what the audit could show. None with no audit, or with no finds to expect."""
        forecast, among = self.forecast, len(self.proposal.auditable)
        found, left = forecast.expected_unfit_listed, forecast.expected_unfit_deferred
        if found is None or not (forecast.audit and among):
            return None
        best = Bounds(
            deferred=among,
            audit=min(forecast.audit, among),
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

    @property
    def _audited_share(self) -> float:
        return share(self.forecast.audit, self.forecast.deferred) or 0

    @property
    def unfit_found(self) -> float | None:
        """Return how many not yet known to be unfit the list and the audit should find."""
        listed, deferred = (
            self.forecast.expected_unfit_listed,
            self.forecast.expected_unfit_deferred,
        )
        return None if listed is None else listed + (deferred or 0) * self._audited_share

    @property
    def unfit_left(self) -> float | None:
        """Return how many of those should be left once the audit is done too."""
        deferred = self.forecast.expected_unfit_deferred
        return None if deferred is None else deferred * (1 - self._audited_share)

    @property
    def emergencies_left(self) -> float | None:
        deferred = self.forecast.expected_emergencies_deferred
        return None if deferred is None else deferred * (1 - self._audited_share)

    @property
    def known_unfit_left_out(self) -> int:
        proposal = self.proposal
        return int(
            (proposal.backlog.is_known_unfit & ~proposal.is_listed & ~proposal.has_its_turn).sum()
        )

    @property
    def wait_at_this_pace(self) -> int | None:
        """Return the plan's longest wait, or else in how many seasons such audits go round."""
        forecast = self.forecast
        if forecast.deferred <= forecast.audit:
            return 1
        by_audit = math.ceil(forecast.deferred / forecast.audit) if forecast.audit else None
        return forecast.longest_wait or by_audit

    def with_budget(self, inspections: int) -> "Outlook":
        """Return the same plan under another budget, with nothing sorted again."""
        other = Outlook(replace(self.proposal, budget=inspections))
        shared = ("test", "chances", "_chances_of_emergency")
        vars(other).update({name: it for name, it in vars(self).items() if name in shared})
        return other

    @cached_property
    def three_budgets(self) -> list["Outlook"]:
        """Return the plan with half as much, as it is, and with half as much again.

        No budget is below what must be inspected, or above all the objects.
        """
        own, proposal = self.forecast.inspections, self.proposal
        least, most = int(proposal.must.sum()), len(proposal.backlog)
        sizes = [own // 2, own, own * 3 // 2] if own < most else [own // 2, own * 3 // 4, own]
        sizes = sorted({own, *(min(most, max(least, it)) for it in sizes)})
        return [self if it == own else self.with_budget(it) for it in sizes]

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


def outlook_of(source: Evaluation | PastTests, draft: Draft) -> Outlook:
    """Return the plan that a draft comes to, with all that can be foreseen of it."""
    return Outlook(propose(source, draft))
