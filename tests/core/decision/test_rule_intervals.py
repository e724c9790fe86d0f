"""The intervals agree with resampling the objects themselves and finding the cut-off again."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from inspection_app import Settings, evaluate, read_results
from inspection_app.core.decision.rule_intervals import lead_interval
from inspection_app.core.settings import PLACEHOLDER_COSTS
from tests.support import P, noisy

SIZE, COSTS = 1500, np.array(PLACEHOLDER_COSTS)
DRAWS = np.random.default_rng(7).integers(0, SIZE, (1000, SIZE))
FIRST = noisy(SIZE, decimals=5).assign(model="A", kind=list("aab") * (SIZE // 3))
BLURRED = 0.7 * FIRST[P] + 0.3 * noisy(SIZE, seed=1, decimals=5)[P]
SECOND = FIRST.assign(model="B", **BLURRED)
ALLOWED = {
    (limit, among): stats.binom.ppf(0.05 / among, np.arange(1, SIZE), limit).astype(int) - 1
    for limit in (0.05, 0.04)
    for among in (1, 2)
}


def resampled(frame, among=1, emergency=None, by_kind=False, always=None, draws=DRAWS):
    """The screening rule's inspections, cost and deferred emergencies in each resample."""
    true, kinds = frame["true_grade"].to_numpy() - 1, frame["kind"].to_numpy()
    chances = frame[P].to_numpy()
    scores, kept = (
        chances[:, :2].sum(axis=1).round(12),
        np.minimum(3 - chances[:, ::-1].argmax(axis=1), 1),
    )
    limits = {2: 0.05, **({3: emergency} if emergency else {})}
    for at in draws:
        deferred = kinds[at] != always
        for members in [kinds[at] == it for it in "ab"] if by_kind else [at >= 0]:
            for grade, limit in limits.items():
                ranked = np.sort(scores[at][members & (true[at] >= grade)])[::-1]
                misses = ALLOWED[limit, among][len(ranked) - 1]
                deferred &= ~members | (scores[at] > (ranked[misses] if misses >= 0 else 2))
        cost = np.where(deferred, COSTS[true[at], kept[at]], 2).sum()
        yield (~deferred).sum(), cost, (deferred & (true[at] == 3)).sum()


@pytest.mark.parametrize(
    ("settings", "by_hand"),
    [
        ({}, {}),
        ({"max_emergency_miss_rate": 0.04}, {"emergency": 0.04}),
        ({"guarantee_by": "kind"}, {"by_kind": True}),
        ({"always_inspect": "kind=b"}, {"always": "b"}),
    ],
)
def test_inspections_and_saving(settings, by_hand):
    inspections, costs, emergencies = np.array([*resampled(FIRST, **by_hand)]).T
    ((*_, seen),) = resampled(FIRST, **by_hand, draws=[np.arange(SIZE)])
    unseen = (stats.chi2.ppf(0.975, 2 * seen + 2) / 2 - emergencies).clip(min=0)
    model = evaluate(read_results(FIRST), Settings(**settings)).models[0]
    found = model.intervals_of("screening")
    for interval, worst, best in (
        (found.inspections, inspections, inspections),
        (found.saving, 1 - (costs + unseen * COSTS[3, 0]) / (2 * SIZE), 1 - costs / (2 * SIZE)),
    ):
        expected = np.quantile(worst, 0.025), np.quantile(best, 0.975)
        assert interval == pytest.approx(expected, abs=0.1 * np.ptp(expected))
    assert found == evaluate(read_results(FIRST), Settings(**settings)).models[0].intervals_of(
        "screening"
    )


def test_a_fixed_rules_inspections_are_binomial():
    model = evaluate(read_results(FIRST)).models[0]
    expected = stats.binom.interval(0.95, SIZE, model.rules["flagged"].inspections / SIZE)
    assert model.intervals_of("flagged").inspections == pytest.approx(expected, abs=4)


def test_the_lead_is_paired_by_id():
    evaluation = evaluate(read_results(pd.concat([FIRST, SECOND[::-1]])))
    first, second = (it.rules["screening"] for it in evaluation.models)
    gaps = np.array([*resampled(SECOND, 2)])[:, 1] - np.array([*resampled(FIRST, 2)])[:, 1]
    expected = np.quantile(gaps, [0.025, 0.975])
    pairs = [
        (model.measurement, it.rule)
        for model, it in zip(evaluation.models, (first, second), strict=True)
    ]
    assert lead_interval(*pairs) == pytest.approx(expected, abs=0.1 * np.ptp(expected))
