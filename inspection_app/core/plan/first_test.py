"""A plan that is a fair sample alone, to test a model that has no inspected grades yet."""

import math
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Mask
from inspection_app.core.decision.sample_size import unfit_for_a_test
from inspection_app.core.metrics.risks import risks_in
from inspection_app.core.plan.closing import more_to_draw
from inspection_app.core.plan.issuing import with_plan
from inspection_app.core.plan.planning import check_can_plan
from inspection_app.core.plan.random_order import RandomOrder, start_of
from inspection_app.core.settings import Terms
from inspection_app.core.study.season import Draft, Forecast, Plan
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import Predictions
from inspection_app.core.study.waiting import are_leftovers, awaiting, is_a_part


@dataclass(frozen=True, eq=False)
class FirstTest:
    study: Study
    draft: Draft

    @cached_property
    def _scores(self) -> list[Predictions]:
        return [it for one in self.study.surveys[self.study.latest :] for it in one.predictions]

    @property
    def terms(self) -> Terms:
        return self.study.settings.terms(max(1, len({it.model for it in self._scores})))

    @cached_property
    def among(self) -> Mask:
        """Return the objects to draw from. One that no model has scored would test none."""
        study, is_scored = self.study, np.full(self.study.stock.size, not self._scores)
        for entry in self._scores:
            is_scored[study.stock.identities(entry.objects)] = True
        found = awaiting(study, self.draft.whole_stock)
        return np.asarray(found & is_scored if (found & is_scored).any() else found)

    @property
    def extends_a_test(self) -> bool:
        return more_to_draw(self.study) is not None and not self.study.next_survey

    @property
    def unfit_wanted(self) -> int:
        return unfit_for_a_test(self.terms.max_miss_rate, self.terms.confidence_each)

    @cached_property
    def forecast(self) -> Forecast:
        draft, terms = self.draft, self.terms
        size = (
            draft.sample
            or more_to_draw(self.study)
            or math.ceil(round(self.unfit_wanted / draft.unfit_share, 9))
        )
        return Forecast(
            listed=min(size, int(self.among.sum())),
            audit=0,
            deferred=0,
            is_of_a_part=is_a_part(self.study, self.among)
            and are_leftovers(self.study, self.among),
            max_miss_rate=terms.max_miss_rate,
            confidence=terms.confidence,
            inspection_cost=terms.inspection_cost,
            cost_unit=terms.cost_unit,
        )

    def issue(self, author: str, date: str) -> Study:
        """Draw the sample, and return the study with it frozen in its open season."""
        study, objects = self.study, np.flatnonzero(self.among).astype(np.int32)
        if nameless := int(study.stock.lacks_id[objects].sum()):
            raise refusals.plan_needs_ids(nameless)
        risks = risks_in(self._scores[0]) if self._scores else objects
        start = start_of(
            study, self.draft.seed, zlib.crc32(np.ascontiguousarray(risks).data) % 10**6
        )
        order = RandomOrder(study.stock, start, self.among)
        sample = order.first(objects, self.forecast.listed)
        plan = Plan(
            model=next((it.model for it in self._scores), ""),
            rule="inspect_all",
            seed=start.seed,
            draft=self.draft,
            forecast=self.forecast,
            listed=sample,
            audit=sample[:0],
            deferred=sample[:0],
            chances=None,
            stretch=order.stretch(order.length_to_hold(sample)),
            sample=sample,
            author=author,
            date=date,
        )
        return with_plan(study, plan)


def first_test(study: Study, draft: Draft) -> FirstTest:
    check_can_plan(study, draft)
    return FirstTest(study, replace(draft, is_test=True))
