"""A confusion matrix as a file."""

import io

import numpy as np
import pandas as pd
import pytest

from inspection_app import read_results
from tests.reading.helpers import CONFUSION, NAMES, refusal
from tests.support import CLEAN, numbers

COUNTS = np.array(CONFUSION)
NAMED = pd.DataFrame(COUNTS, NAMES, NAMES)
TRUE, PREDICTED = np.divmod(np.repeat(np.arange(16), COUNTS.ravel()), 4) + np.array(1)
CROSSED = pd.crosstab(pd.Series(TRUE, name="true"), pd.Series(PREDICTED, name="pred"), margins=True)
np.savetxt(SAVED := io.StringIO(), COUNTS)
FORMS = {
    "named": NAMED.to_csv(),
    "sorted by name": NAMED.sort_index().sort_index(axis=1).to_csv(sep=";"),
    "crosstab with totals": CROSSED.to_csv(),
    "printed crosstab": CROSSED.to_string(),
    "titled": "Model A\n\n,,Predicted\n"
    + "".join(f",{it}\n" for it in NAMED.to_csv().splitlines()),
    "axis words": NAMED.add_prefix("Predicted ").add_prefix("Actual ", axis=0).to_csv(),
    "r": NAMED.to_csv(sep=" ", index_label=False),
    "recall": NAMED.assign(recall=0.25).to_csv(),
    "other labels across": NAMED.set_axis([f"class {it}" for it in "1234"], axis=1).to_csv(),
    "notes below": NAMED.to_csv() + "\nAccuracy,0.3\nKappa,0.1\n",
    "bare": NAMED.to_csv(index=False, header=False),
    "header only": NAMED.to_csv(index=False),
    "numpy": SAVED.getvalue(),
    "blank for 0": NAMED.to_csv().replace(",0", ","),
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_counts_are_taken_once_the_axis_is_known(text, write):
    path = write(text)
    assert "--matrix true-in-rows\n  --matrix true-in-columns" in refusal(path)
    assert numbers(path, matrix="true-in-rows")[0]["confusion"] == CONFUSION
    assert numbers(path, matrix="true-in-columns")[0]["confusion"] == COUNTS.T.tolist()


def test_in_a_workbook_and_a_frame(tmp_path):
    CROSSED.to_excel(path := tmp_path / "matrix.xlsx")
    for source in (path, CROSSED, NAMED, NAMED.iloc[::-1]):
        assert numbers(source, matrix="true-in-rows")[0]["confusion"] == CONFUSION
    assert read_results(path, matrix="true-in-rows").sources[0].kind == "counts"


def test_a_grade_that_was_never_predicted(write):
    found = numbers(write(NAMED.iloc[:, :3].to_csv()), matrix="true-in-rows")[0]
    assert found["confusion"] == [[*row[:3], 0] for row in CONFUSION]


def test_its_labels_may_be_on_another_scale(write):
    path = write(pd.DataFrame(COUNTS).to_csv())
    assert "--scale from-0" in refusal(path, matrix="true-in-rows")
    assert numbers(path, matrix="true-in-rows", scale="from-0")[0]["confusion"] == CONFUSION


def test_a_list_of_pairs_with_their_counts(write):
    listed = NAMED.stack().rename_axis(["Reference", "Prediction"]).reset_index(name="Freq")
    assert numbers(write(listed.to_csv()))[0]["confusion"] == CONFUSION


@pytest.mark.parametrize(
    "shares",
    [NAMED / 10, NAMED * 10, (NAMED * 10).T, NAMED / 40, (NAMED * 2.5).astype(str) + "%"],
    ids=["fractions", "rows of 100", "columns of 100", "of the whole", "signs"],
)
def test_shares_are_refused(shares, write):
    assert "do not say how many" in refusal(write(shares.to_csv()), matrix="true-in-rows")


def test_four_objects_with_ids_are_no_matrix(write):
    rows = "".join(f"b{at},{at + 1},{','.join(map(str, np.eye(4)[at]))}\n" for at in range(4))
    assert len(read_results(write("id,actual,1,2,3,4\n" + rows)).models[0]) == 4


def test_it_cannot_be_joined_and_has_a_limit(write):
    assert "names no objects" in refusal(CLEAN, truth=write(NAMED.to_csv()))
    assert "limit" in refusal(write((NAMED * 10**7).to_csv()), matrix="true-in-rows")
