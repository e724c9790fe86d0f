"""Whether the inspected objects can speak for the rest of the stock.

If the model chose them, the unfit objects that it overlooks were never inspected, and its miss
rate looks far better than it is.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.metrics.risks import risks_in
from inspection_app.core.settings import Selected
from inspection_app.core.study.results import ModelOutput, Results

# "unchecked": a promise holds only provided that the objects were all, or drawn at random.
Support = Literal["sound", "unchecked", "withheld"]
# Both have to be passed, so that neither chance nor a slight difference is enough.
LEAST_DISTANCE, LEVEL = 0.10, 0.01


@dataclass(frozen=True)
class Sampling:
    """Holds what the models' own risks show. No setting changes it."""

    # The models that give the inspected objects higher risks than the others.
    look_chosen_by: tuple[str, ...]
    # The models whose objects awaiting inspection score unlike the tested ones, either way.
    shifted: tuple[str, ...]
    # The test is a season's sample of objects that were unlike the rest of the stock.
    is_of_a_part: bool = False

    def support(self, selected: Selected) -> Support:
        """Return what a promise rests on. Scores can show an unfair test, but never a fair one."""
        if self.is_of_a_part:
            return "withheld"
        if selected == "fairly":
            return "sound"
        if selected == "by-model" or self.look_chosen_by:
            return "withheld"
        return "unchecked"


def check_sampling(results: Results) -> Sampling:
    chosen_by, shifted = [], []
    for tested in results.models:
        outside = _outside_the_test(results, tested)
        if outside and _risks_differ(tested, outside, "less"):
            chosen_by.append(tested.name)
        new = results.to_inspect(tested.name)
        if new and _risks_differ(tested, [new], "two-sided"):
            shifted.append(tested.name)
    return Sampling(tuple(chosen_by), tuple(shifted), results.survey.is_of_a_part)


def _outside_the_test(results: Results, tested: ModelOutput) -> list[ModelOutput]:
    """Return the objects that the model scored, for this survey or the next, outside its test."""
    scored = [it for each in results.with_next_survey if (it := each.uninspected_of(tested.name))]
    if not scored:
        return []
    is_counted: Mask = np.zeros(tested.stock.size, np.bool_)
    is_counted[tested.identities] = True
    found = []
    for output in scored:
        found.append(output.take(np.flatnonzero(~is_counted[output.identities])))
        is_counted[output.identities] = True
    return [output for output in found if output]


def _risks_differ(
    tested: ModelOutput, others: Sequence[ModelOutput], alternative: Literal["less", "two-sided"]
) -> bool:
    by_grades = any(output.ranking != tested.ranking for output in others)
    theirs = np.concatenate([_risks(output, by_grades) for output in others])
    return are_unlike(_risks(tested, by_grades), theirs, alternative)


def are_unlike(
    ours: Floats, theirs: Floats, alternative: Literal["less", "two-sided"] = "two-sided"
) -> bool:
    """Return whether risks differ by the two-sample Kolmogorov-Smirnov test.

    With "less", only higher risks of ours count.
    """
    ours, theirs = np.sort(ours), np.sort(theirs)

    def lead(first: Floats, second: Floats) -> float:
        """Return how far the first's cumulative share gets ahead of the second's."""
        own, other = (np.searchsorted(it, first, "right") / len(it) for it in (first, second))
        return round(float((own - other).max()), 12)

    distance = max(lead(theirs, ours), lead(ours, theirs) if alternative == "two-sided" else 0)
    if distance < LEAST_DISTANCE:
        return False
    from scipy import stats  # a second to import, which most files are spared

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "ks_2samp: Exact calculation unsuccessful")
        return bool(stats.ks_2samp(ours, theirs, alternative).pvalue < LEVEL)


def _risks(output: ModelOutput, by_grades: bool) -> Floats:
    """Return one risk for each id."""
    if output.repeated is not None:
        output = output.take(np.unique(output.identities, return_index=True)[1])
    return output.predicted.astype(np.float64) if by_grades else risks_in(output.predictions)
