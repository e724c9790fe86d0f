"""One advice among several models, and the engineer's decision beside it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from inspection_app import Settings, evaluate, read_results
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.importing.adding import add_to_survey
from inspection_app.core.recorded_decision import change_under, decide, rule_in_force
from inspection_app.reports.json_output import to_dict
from tests.support import fit_scores, from_counts, noisy, study_of, table


def advice_for(*frames, **settings):
    named = [frame.assign(model=name) for frame, name in zip(frames, "ABC", strict=False)]
    return evaluate(read_results(pd.concat(named)), Settings(**settings)).advice


def with_ids(frame, first=0):
    return frame.assign(object_id=range(first, first + len(frame)))


def test_the_best_of_eight_equal_models_keeps_its_promise():
    """An unfit object's score is Beta(2, 4) for each, so a rule's true miss rate is known."""
    rng, trials, broken = np.random.default_rng(8), 100, {None: 0, 1: 0}
    unfit = np.arange(800) < 200
    for _ in range(trials):
        scores = [np.where(unfit, rng.beta(2, 4, 800), rng.beta(6, 1.5, 800)) for _ in range(8)]
        frames = [fit_scores(2 + unfit, own, model=at) for at, own in enumerate(scores)]
        evaluation = evaluate(read_results(pd.concat(frames)))
        for among in broken:
            advice = evaluation.with_settings(
                Settings(chosen_among=among, inspection_cost=9)
            ).advice
            # At these costs, deferring pays above a score of 1 - 9 / 20.
            cutoff = {"flagged": 0.5, "least_cost": 0.55, "inspect_all": 1}.get(advice.outcome.key)
            cutoff = cutoff or advice.model.screening.overall.lowest_deferred
            broken[among] += stats.beta(2, 4).sf(cutoff) > 0.05
    assert broken[None] <= 0.05 * trials
    assert broken[1] > 0.1 * trials, "without the allowance for choosing, it must be broken"


def test_a_tie_goes_to_fewer_deferred_then_to_the_first_model():
    # One miss costs 20 and saves an inspection, as do nine inspections fewer.
    safe, bold = from_counts(100, 0, 9, 300), from_counts(109, 1, 0, 299)
    advice = advice_for(bold, safe, safe)
    assert [it.best.cost for it in advice.ranking] == [618] * 3
    assert {it.name: place for it, place in advice.places.items()} == {"B": 1, "C": 1, "A": 3}
    assert (advice.model_name, advice.outcome.key) == ("B", "flagged")


def test_costs_change_the_ranking():
    safe, bold = from_counts(70, 0, 30, 300), from_counts(100, 2, 0, 298)
    assert [advice_for(safe, bold, inspection_cost=it).model_name for it in (1, 2)] == ["A", "B"]


GOOD = from_counts(200, 0, 0, 200)
WORSE = from_counts(150, 0, 50, 200).sort_values("true_grade")


@pytest.mark.parametrize(
    ("first", "second", "lead", "has_interval"),
    [
        (with_ids(GOOD), with_ids(WORSE), 100, True),
        (GOOD, WORSE, 100, False),
        (with_ids(GOOD), with_ids(WORSE, first=1000), None, False),
        (with_ids(GOOD), with_ids(WORSE)[1:], None, False),
        (GOOD, WORSE[1:], None, False),
    ],
)
def test_a_lead_is_claimed_only_on_the_same_objects(first, second, lead, has_interval):
    advice = advice_for(first, second)
    assert (advice.lead, advice.lead_interval is not None) == (lead, has_interval)
    assert (advice.is_comparable, advice.lead_could_be_chance) == (lead is not None, False)


def test_a_small_lead_or_saving_could_be_chance():
    nearly = with_ids(from_counts(199, 0, 1, 200).sort_values("true_grade"))
    assert advice_for(with_ids(GOOD), nearly).lead_could_be_chance
    assert not advice_for(GOOD).saving_could_be_chance
    # It saves 2 * 21 inspections, and its two misses cost 40.
    assert advice_for(from_counts(19, 2, 100, 298)).saving_could_be_chance


STUDY = study_of(noisy(600).assign(model="M", kind=list("ab") * 300))


def decided(rule="screening", study=STUDY):
    fields = {"conditions": "c", "reason": "r", "author": "a", "date": "2026-03-31"}
    return replace(study, decisions=(decide(evaluate_study(study), "M", rule, **fields),))


def with_table(frame, **options):
    return lambda study: add_to_survey(study, study_of(frame, "added"), **options).study


def with_setting(**changes):
    return lambda study: study.with_settings(replace(study.settings, **changes))


@pytest.mark.parametrize(
    ("change", "outdated"),
    [
        (with_setting(tolerance=0.3, by="kind"), None),
        (with_setting(inspection_cost=2), None),
        (with_table(pd.DataFrame({"id": ["B1"], "river": "Dee"})), None),
        (
            with_table(
                noisy(9, seed=1).assign(model="M", true_grade="", object_id=list("stuvwxyz_"))
            ),
            None,
        ),
        (with_setting(max_miss_rate=0.051), "settings"),
        (with_setting(inspection_cost=3), "settings"),
        (with_setting(selected="by-model"), "settings"),
        (with_setting(always_inspect="kind=a"), "settings"),
        (with_table(table([1, 4], object_id=["B1", "B2"]), replaces=True), "data"),
        (with_table(pd.DataFrame({"id": ["B1"], "pred": 1})), "data"),
        # So many safe-looking objects outside the test that it looks chosen by the model.
        (with_table(fit_scores([None] * 99, [1] * 99, model="M")), "data"),
    ],
)
def test_a_decision_is_marked_out_of_date_and_never_altered(change, outdated):
    study = decided()
    changed = change(study)
    evaluation = evaluate_study(changed)
    assert (changed.decision, change_under(study.decision, evaluation)) == (
        study.decision,
        outdated,
    )
    assert to_dict(evaluation)["decision"]["out_of_date"] == (outdated is not None)


@pytest.mark.parametrize(
    ("rule", "outcome", "model", "keeps"),
    [
        ("flagged", "accept", "M", False),
        ("screening", "screening_only", "M", True),
        ("inspect_all", "reject", None, True),
    ],
)
def test_a_decision_in_the_json(rule, outcome, model, keeps):
    evaluation = evaluate_study(decided(rule))
    assert to_dict(evaluation)["decision"] == {
        "outcome": outcome,
        "model": model,
        "rule": rule,
        "conditions": "c",
        "reason": "r",
        "author": "a",
        "date": "2026-03-31",
        "keeps_limit": keeps,
        "out_of_date": False,
    }
    assert rule_in_force(evaluation, evaluation.models[0])[0].key == rule


@pytest.mark.parametrize(
    ("rule", "change", "in_force"),
    [
        ("inspect_all", with_setting(max_miss_rate=0.2), ("inspect_all", True)),
        ("screening", with_setting(selected="by-model"), ("inspect_all", False)),
        ("flagged", with_setting(max_miss_rate=0.001), ("inspect_all", False)),
    ],
)
def test_an_outdated_decision_applies_only_while_it_keeps_the_limit(rule, change, in_force):
    evaluation = evaluate_study(change(decided(rule)))
    outcome, is_decided = rule_in_force(evaluation, evaluation.models[0])
    assert (outcome.key, is_decided) == in_force
