"""The one model and rule to use: the cheapest of those that keep the miss limit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal

import numpy as np

from inspection_app.core.binomial import Interval
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.rule_intervals import holds_zero, lead_interval
from inspection_app.core.model_evaluation import ModelEvaluation

# "unpaired": they seem to have graded the same objects, but nothing says which row is which.
Footing = Literal["paired", "unpaired", "different"]
# Each costs a resampling.
_MOST_LEVEL = 5


@dataclass(frozen=True, eq=False)
class Advice:
    # By their best rules, and on a tie in the file's order. Last time's predictions come last.
    ranking: tuple[ModelEvaluation, ...]

    @cached_property
    def candidates(self) -> tuple[ModelEvaluation, ...]:
        return (*(it for it in self.ranking if not it.output.is_last_times),) or self.ranking

    @property
    def model(self) -> ModelEvaluation:
        return self.ranking[0]

    @property
    def outcome(self) -> Outcome:
        return self.model.best

    @property
    def model_name(self) -> str | None:
        return None if self.outcome.key == "inspect_all" else self.model.name

    @property
    def runner_up(self) -> ModelEvaluation | None:
        return next(iter(self.candidates[1:]), None)

    @property
    def some_rule_keeps_limit(self) -> bool:
        """Return whether any rule keeps the limit without inspecting everything."""
        outcomes = (it for model in self.candidates for it in model.rules.values())
        return any(it.keeps_limit and it.inspections < it.objects for it in outcomes)

    @cached_property
    def places(self) -> dict[ModelEvaluation, int]:
        """Return each candidate's place, from 1. Models that stand level share a place."""
        first = {it.best.standing: 1 for it in self.level}
        ranked = enumerate(self.candidates, 1)
        return {it: first.setdefault(it.best.standing, at) for at, it in ranked}

    @cached_property
    def level(self) -> tuple[ModelEvaluation, ...]:
        """Return the next models, as far as the first one's lead over each could be chance."""
        rivals = self.candidates[1 : 1 + _MOST_LEVEL] if self.model_name else ()
        return (*takewhile(self._is_level, rivals),)

    def _is_level(self, rival: ModelEvaluation) -> bool:
        is_next = rival is self.runner_up
        return rival.best.key != "inspect_all" and holds_zero(
            self.lead_interval if is_next else self._lead_over(rival)
        )

    @cached_property
    def is_comparable(self) -> bool:
        return all(_footing(self.model, other) != "different" for other in self.candidates[1:])

    @property
    def lead(self) -> float | None:
        """Return how much less it costs than the next model. None where that says nothing."""
        if self.runner_up is None or not self.is_comparable:
            return None
        return self.runner_up.best.cost - self.outcome.cost

    @cached_property
    def lead_interval(self) -> Interval | None:
        return None if self.runner_up is None else self._lead_over(self.runner_up)

    def _lead_over(self, second: ModelEvaluation) -> Interval | None:
        first = self.model
        if not self.is_comparable or _footing(first, second) != "paired":
            return None
        return lead_interval(
            (first.measurement, first.best.rule), (second.measurement, second.best.rule)
        )

    @property
    def lead_could_be_chance(self) -> bool:
        return holds_zero(self.lead_interval)

    @property
    def saving_could_be_chance(self) -> bool:
        return self.model.saving_could_be_chance(self.outcome.key)


def advise(models: Sequence[ModelEvaluation]) -> Advice:
    return Advice((*sorted(models, key=lambda it: (it.output.is_last_times, it.best.standing)),))


def _footing(one: ModelEvaluation, other: ModelEvaluation) -> Footing:
    tested = np.zeros((2, one.output.stock.size), np.bool_)
    tested[0, one.output.identities] = tested[1, other.output.identities] = True
    if np.array_equal(*tested):
        return "paired"
    can_be_told = tested.all(axis=0).any() or (one.output.has_ids and other.output.has_ids)
    is_alike = np.array_equal(one.best.stock, other.best.stock)
    return "unpaired" if is_alike and not can_be_told else "different"
