import pandas as pd

from inspection_app.core.plan.triage import triage
from inspection_app.reports.exports.csv_files import export_triage
from tests.content.cases import evaluated, objects, with_uninspected


def test_each_row_has_its_own_decision_risk_and_grade(tmp_path):
    evaluation = evaluated(with_uninspected(objects(), A=1, B=1, D=1))
    plan = triage(evaluation.results.to_inspect("Base"), evaluation.models[0].screening)
    export_triage(tmp_path / "list.csv", plan)
    columns = ["object_id", "decision", "p_not_fit", "predicted_grade", "p_normal", "material"]
    assert pd.read_csv(tmp_path / "list.csv")[columns].to_numpy().tolist() == [
        ["new D-1", "inspect", 0.7, 3, 0.05, "timber"],
        ["new B-1", "inspect", 0.1, 2, 0.3, "steel"],
        ["new A-1", "defer", 0.02, 1, 0.8, "steel"],
    ]
