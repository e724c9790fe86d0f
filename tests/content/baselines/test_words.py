import pytest
from sklearn.metrics import roc_auc_score

from inspection_app.content.baselines.record import baselines_table
from inspection_app.content.baselines.rivalry import against_baselines
from inspection_app.core.evaluation import evaluate_study
from tests.registers import PROBABILITIES, built, register, scores_of, study_of, with_model

FRAME = register(600, 0)


def said(study, model="vendor", **how):
    evaluation = evaluate_study(study)
    return " ".join(
        map(str, against_baselines(evaluation, evaluation.model(model), **how).paragraphs)
    )


@pytest.mark.parametrize(
    ("noise", "opening", "gap"),
    [
        (0.3, "vendor beats the baselines.", "is {} above that of the best of them, Logistic"),
        (
            1.7,
            "vendor is not shown to beat the baselines.",
            "LogisticRegression by {}, which could",
        ),
        (9, "A baseline beats vendor.", "is {} below that of LogisticRegression"),
    ],
)
def test_whether_the_vendor_beats_the_best_baseline(noise, opening, gap):
    frame = with_model(FRAME, noise)
    study = built(frame, "OneColumn", "LogisticRegression", one_column="county")
    risks = frame.p_unfit, scores_of(study)[:, 2:].sum(axis=1).round(9)
    ours, theirs = (roc_auc_score(frame.true_grade > 2, it) for it in risks)
    assert said(study).startswith(opening)
    assert gap.format(f"{abs(ours - theirs):.3f}") in said(study)
    assert said(study, "LogisticRegression") == said(study)
    costs = (evaluate_study(study).model(it).best.cost for it in ("vendor", "LogisticRegression"))
    assert "rule costs {:,.0f}, and that baseline's {:,.0f}".format(*costs) in said(study)


def test_a_higher_auc_with_a_dearer_rule_is_a_mixed_result():
    frame = with_model(FRAME, 0.3)
    overlooked = frame.index[frame.true_grade > 2][::12]  # too many for any cut-off to defer
    frame.loc[overlooked, ["p_satisfactory", "p_unfit"]] = 1, 0
    text = said(built(frame))
    assert text.startswith("Against the baselines, the result for vendor is mixed.")
    assert " above that of the best of them" in text
    assert "Yet its best rule costs 1,200, and" in text  # 600 inspections at 2 each


def test_grades_alone_cannot_be_tested():
    frame = with_model(FRAME, 1).drop(columns=PROBABILITIES).assign(predicted_grade=2)
    assert said(built(frame)).startswith("It cannot be told whether vendor beats the baselines.")


def test_a_baseline_that_may_know_the_answer_is_no_fair_rival():
    frame = with_model(FRAME, 0.7).assign(rating=10 * FRAME.true_grade)
    leaking = built(frame, "GaussianNB", columns=("rating",), suspects=["rating"])
    assert "GaussianNB may have learned from a result of the inspection" in said(leaking)
    assert said(built(leaking, keeps_earlier=True)).startswith("vendor beats the baselines.")


def test_with_one_kind_of_model_only_the_window_has_something_to_say():
    alone = study_of(with_model(FRAME, 1))
    assert said(alone) == said(built(FRAME), "LogisticRegression", offers=True) == ""
    assert said(alone, offers=True).startswith("Would a plain model")


def test_the_record_lists_columns_and_method():
    order = {"one_column": "age", "folds_by": "county", "seed": 4, "suspects": ["material"]}
    study = built(with_model(register(90, 10), 1), "RandomForest", "SVC", "OneColumn", **order)
    table = baselines_table(study.results().models)
    assert [row[:3] for row in table.rows] == [
        [
            "RandomForest",
            "Random forest of 100 trees, with at least 3 objects in a leaf",
            "age, material (in spite of a warning)",
        ],
        ["SVC", "Support vectors (SVC)", "the same as RandomForest"],
        ["OneColumn (age)", "Logistic regression", "age"],
    ]
    assert table.rows[0][3] == "5, by county; seed 4; inspected objects: 80"
    assert baselines_table(study.results().models[:1]) is None
