"""Changes between surveys, against pandas and SciPy, and the values on Maryland's bridges."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from inspection_app import Settings
from inspection_app.core.changes.between_surveys import changed_objects, changes_to, tallies
from inspection_app.core.decision.cells import ChangeCell
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.importing.surveys import add_as_earlier_survey, add_as_later_survey
from inspection_app.core.recorded_decision import change_under, decide
from tests.support import scored, study_of, surveyed, two_years

ROWS = st.lists(
    st.tuples(st.sampled_from("abcdefghij"), st.integers(1, 4), st.integers(0, 10)),
    min_size=1,
    max_size=25,
)


def frame_of(rows):
    ids, true, tenths = zip(*rows, strict=True)
    return scored(true, np.array(tenths) / 10, ids)


def worst(frame):
    return frame.groupby("object_id")["true_grade"].max()


def carried(study, **limits):
    return changes_to(study, 1, Settings(**limits)).carried


def answered(study, *selected):
    surveys = (replace(it, selected=own) for it, own in zip(study.surveys, selected, strict=True))
    return replace(study, surveys=tuple(surveys))


@settings(max_examples=60)
@given(ROWS, ROWS)
def test_changes_are_a_crosstab_of_each_ids_worst_grade(first, second):
    frames = frame_of(first), frame_of(second)
    study, grades = surveyed(a=frames[0], b=frames[1]), [1, 2, 3, 4]
    both = pd.concat(map(worst, frames), axis=1, keys=["a", "b"], join="inner")
    expected = pd.crosstab(both["a"], both["b"]).reindex(grades, columns=grades, fill_value=0)
    changes = changes_to(study, 1, Settings())
    assert changes.grades.tolist() == expected.to_numpy().tolist()
    assert (changes.worse, changes.better) == ((both.b > both.a).sum(), (both.b < both.a).sum())
    assert changes.newly_unfit == ((both.a < 3) & (both.b > 2)).sum()
    for tally, frame in zip(tallies(study), frames, strict=True):
        assert tally.grades == tuple((worst(frame) == it).sum() for it in grades)
    for before, after in np.ndindex(4, 4):
        listed = study.stock.ids[changed_objects(study, ChangeCell(1, (before,), (after,)))]
        assert sorted(listed) == sorted(both.index[(both.a == before + 1) & (both.b == after + 1)])


@settings(max_examples=60)
@given(ROWS, ROWS)
def test_the_carried_cut_off_is_the_order_statistic_and_counts_each_id_once(first, second):
    before, after = frame_of(first), frame_of(second)
    study = answered(surveyed(a=before, b=after), "fairly", "fairly")
    found = carried(study, max_miss_rate=0.5, confidence=0.6)

    def unfit_scores(frame):
        return frame[frame.true_grade > 2].groupby("object_id")["p_satisfactory"].max()

    tested = np.sort(unfit_scores(before))[::-1]
    allowed = [m for m in range(len(tested)) if stats.binom.cdf(m, len(tested), 0.5) <= 0.4]
    assert len(found) == bool(allowed)
    if allowed:
        fit = before[before.object_id.map(worst(before)) < 3]
        scores = [*tested, *fit.groupby("object_id")["p_satisfactory"].min()]
        cutoff = min((it for it in scores if it > tested[allowed[-1]]), default=np.inf)
        deferred = unfit_scores(after) >= cutoff
        new = deferred[deferred.index.isin(fit.object_id)]
        for rate, expected in ((found[0].misses, deferred), (found[0].new_misses, new)):
            assert (rate.events, rate.objects) == (expected.sum(), len(expected))


def test_maryland(maryland):
    study = surveyed(**{"2017": maryland[0], "2022": maryland[1]})
    changes = changes_to(study, 1, Settings())
    assert (changes.objects, changes.worse, changes.newly_unfit) == (5290, 399, 93)
    (one,) = changes.carried
    assert one.rule.overall.cutoff == pytest.approx(0.980457, abs=1e-9)
    assert (one.misses.events, one.misses.objects, one.verdict) == (4, 253, "meets")
    new = one.new_misses
    assert (new.events, new.objects, one.verdict_on_new) == (2, 93, "not_proven")
    assert new.upper == pytest.approx(stats.beta.ppf(0.95, 3, 91))
    assert not one.is_clear


def test_only_objects_chosen_fairly_give_an_all_clear():
    study = surveyed(**dict(zip("ab", two_years(), strict=True)))
    found = {
        it: carried(answered(study, "fairly", it))[0] for it in ("fairly", "unknown", "by-model")
    }
    assert [(it.verdict, it.is_clear) for it in found.values()] == [
        ("meets", True),
        ("meets", False),
        ("not_proven", False),
    ]
    assert changes_to(answered(study, "by-model", "fairly"), 1, Settings()).obstacles == {
        "M": "no_cutoff"
    }


def test_a_later_file_of_only_what_the_cut_off_picked_proves_nothing():
    before, after = two_years()
    (one,) = carried(surveyed(a=before, b=after[:100]))
    assert (one.misses.events, one.misses.objects) == (0, 100)
    assert (one.support, one.verdict) == ("withheld", "not_proven")


def test_rows_written_three_times_prove_no_more():
    before, after = two_years()
    few = after.drop(range(30, 180))
    (one,) = carried(answered(surveyed(a=before, b=pd.concat([few] * 3)), "fairly", "fairly"))
    assert (one.misses.objects, one.verdict) == (30, "not_proven")


def test_the_cut_off_that_was_decided_on_is_the_one_that_is_tried():
    before = scored([3] * 100 + [2] * 100, [*np.linspace(0.01, 0.5, 100).round(4), *[0.9] * 100])
    after = scored([3] * 100 + [2] * 100, [0.47] * 100 + [0.9] * 100)
    study = study_of(before).with_settings(Settings(max_miss_rate=0.3, selected="fairly"))
    said = {"conditions": "", "reason": "", "author": "", "date": "2020-01-01"}
    decided = replace(study, decisions=(decide(evaluate_study(study), "M", "screening", **said),))
    plain, loose = (
        add_as_later_survey(it, study_of(after), "b", selected="fairly").study
        for it in (study, decided)
    )
    assert [(it.misses.events, it.was_decided) for it in (*carried(plain), *carried(loose))] == [
        (0, False),
        (100, True),
    ]
    assert change_under(loose.decision, evaluate_study(loose)) == "survey"
    assert change_under(loose.decision, evaluate_study(loose.viewing(0))) is None

    longer = add_as_earlier_survey(loose, study_of(after), "older", 0).study
    assert longer.viewing(0).decision is None
    assert change_under(longer.decision, evaluate_study(longer.viewing(1))) is None
