"""The ways to use a model. A rule splits any objects into those to inspect and those to defer.

To add one: a subclass here, its place in `rules_for`, and its words in `content/decision/rules.py`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from inspection_app.core.arrays import Floats, Mask, in_blocks
from inspection_app.core.decision.sampling import Support
from inspection_app.core.decision.screening import Screening, screen, screen_groups
from inspection_app.core.grades import NORMAL, UNFIT
from inspection_app.core.metrics.measurement import Measurement
from inspection_app.core.metrics.problems import FIT_VS_UNFIT
from inspection_app.core.metrics.risks import scores_for
from inspection_app.core.settings import Terms
from inspection_app.core.study.groups import Groups, having
from inspection_app.core.study.records import RuleKey
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.survey import Ranking

# Costs that agree to 9 decimals are a tie.
_TIE = 0.5e-9


@dataclass(frozen=True, eq=False)
class Rule:
    key: ClassVar[RuleKey]
    terms: Terms
    # The columns of "always inspect" in which every tested object has a value.
    complete: frozenset[str]

    def inspects(self, output: ModelOutput, fit_scores: Floats | None = None) -> Mask:
        """Return which rows it inspects. `fit_scores` only spares working them out again."""
        if not self.can_rank(output):
            return np.ones(len(output), np.bool_)
        chosen = self._chooses(output, fit_scores)
        return chosen | self.must_inspect(output) if self.terms.always_inspect else chosen

    def can_rank(self, output: ModelOutput) -> bool:
        """Return whether the objects have the kind of output that the rule goes by."""
        return True

    def must_inspect(self, output: ModelOutput) -> Mask:
        found = self.cannot_judge(output)
        for column, value in self.terms.always_inspect:
            found |= having(output.column(column), value)
        return found

    def cannot_judge(self, output: ModelOutput) -> Mask:
        """Return which rows lack a value that a condition of "always inspect" needs.

        A blank is no sign that a condition is not met, unless tested objects had blanks.
        """
        found = np.zeros(len(output), np.bool_)
        for column, _ in self.terms.always_inspect:
            filled = output.column(column).filled
            if column in self.complete or not filled.any():
                found |= ~filled
        return found

    def _chooses(self, output: ModelOutput, fit_scores: Floats | None) -> Mask:
        raise NotImplementedError


class InspectAll(Rule):
    """Inspects every object. This is "no model"."""

    key = "inspect_all"

    def _chooses(self, output: ModelOutput, fit_scores: Floats | None) -> Mask:
        return np.ones(len(output), np.bool_)


class Flagged(Rule):
    """Inspects what the model grades 3 or 4."""

    key = "flagged"

    def can_rank(self, output: ModelOutput) -> bool:
        return not output.is_cut_here

    def _chooses(self, output: ModelOutput, fit_scores: Floats | None) -> Mask:
        return output.predicted >= UNFIT


@dataclass(frozen=True, eq=False)
class Screen(Rule):
    """Inspects what lies below the screening cut-off, or below its group's."""

    key = "screening"
    ranking: Ranking
    overall: Screening
    groups: Groups | None = None
    by_group: Sequence[Screening] = ()

    def can_rank(self, output: ModelOutput) -> bool:
        return output.ranking == self.ranking

    def _chooses(self, output: ModelOutput, fit_scores: Floats | None) -> Mask:
        scores = scores_for(FIT_VS_UNFIT, output.predictions) if fit_scores is None else fit_scores
        if self.groups is None or self.terms.guarantee_by is None:
            return scores < self.overall.lowest_deferred
        # An object of an unseen group lands on the last.
        cutoffs = np.array([*(it.lowest_deferred for it in self.by_group), np.inf])
        return scores < cutoffs[self.groups.locate(output.column(self.terms.guarantee_by))]


class LeastCost(Rule):
    """Inspects where deferring is expected to cost at least as much."""

    key = "least_cost"

    def can_rank(self, output: ModelOutput) -> bool:
        return output.ranking == "probabilities"

    def _chooses(self, output: ModelOutput, fit_scores: Floats | None) -> Mask:
        assert output.probabilities is not None
        costs = np.array(self.terms.costs)
        # For each grade that a deferred object can keep, what deferring adds for each true grade.
        added = (costs[:, :UNFIT] - costs.diagonal()[:, None]).T
        probabilities = output.probabilities

        def choose(block: slice) -> Mask:
            gain = added @ probabilities[:, block] - self.terms.inspection_cost
            as_normal, as_satisfactory = gain >= -_TIE
            is_normal = output.predicted[block] == NORMAL
            return np.asarray(as_normal & is_normal | as_satisfactory & ~is_normal)

        return in_blocks(choose, len(output))


def rules_for(measurement: Measurement, terms: Terms, support: Support) -> Iterator[Rule]:
    """Yield the rules that exist for this model, in the order that breaks a tie."""
    columns = (column for column, _ in terms.always_inspect)
    complete = frozenset(it for it in columns if measurement.output.column(it).filled.all())
    yield InspectAll(terms, complete)
    if not measurement.output.is_cut_here:
        yield Flagged(terms, complete)
    if measurement.fit_scores is None:
        return
    overall = screen(measurement, terms)
    if overall.allowed_misses is not None and support != "withheld":
        groups = measurement.groups(terms.guarantee_by) if terms.guarantee_by else None
        by_group = screen_groups(measurement, groups, terms) if groups else ()
        yield Screen(terms, complete, measurement.output.ranking, overall, groups, by_group)
    if measurement.output.ranking == "probabilities":
        yield LeastCost(terms, complete)
