"""An object that has to be inspected is never deferred, wherever its column comes from."""

import pandas as pd
import pytest

from tests.support import fit_scores

TESTED = fit_scores([3] * 60 + [2] * 2, [0.1] * 60 + [0.9] * 2, object_id=range(62), kind="steel")
NEW = fit_scores([None] * 3, [0.9] * 3, object_id=list("abc")).drop(columns="true_grade")


@pytest.mark.parametrize(
    ("kinds", "as_attributes", "inspected", "words"),
    [
        (["steel", "Timber", "steel"], False, ["b"], ""),
        (["steel", "Timber", "steel"], True, ["b"], ""),
        (["", "timber", "steel"], False, ["a", "b"], "1 object has no value"),
        (None, False, ["a", "b", "c"], "3 objects have no value"),
    ],
)
def test_always_inspect(run, write, tmp_path, kinds, as_attributes, inspected, words):
    tested, new, options = TESTED.copy(), NEW.assign(kind=kinds) if kinds else NEW, []
    tested.loc[61, "kind"] = "timber"
    if as_attributes:
        register = pd.concat([tested, new])[["object_id", "kind"]].to_csv(index=False)
        options = ["--attributes", write(register, "register.csv")]
        tested, new = tested.drop(columns="kind"), NEW
    files = (
        write(new.to_csv(index=False), "new.csv"),
        "--reference",
        write(tested.to_csv(index=False)),
    )
    err = run(
        "triage",
        *files,
        *options,
        "--selected=fairly",
        "--always-inspect",
        "kind=timber",
        "-o",
        tmp_path / "t.csv",
    )[2]
    assert [
        *pd.read_csv(tmp_path / "t.csv").query("decision == 'inspect'")["object_id"]
    ] == inspected
    assert (words in err, "no value" in err) == (True, bool(words))
