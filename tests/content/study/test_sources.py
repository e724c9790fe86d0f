import hashlib

from inspection_app import read_results
from inspection_app.content.study import sources
from tests.content.cases import DEAR, base, said


def test_every_row_is_accounted_for(write):
    path = write("true_grade;predicted_grade\n1;1\n3;\n2;1\n;2\n4;4\n1;\n3;3\n;1\n;4\n")
    facts, left_out = sources.source_blocks(read_results(path, skip_invalid=True).sources[0], 1)
    facts = dict(said(facts))
    assert facts["Rows"] == "9 in all: 4 used, 3 not yet inspected, 2 left out as invalid"
    assert facts["SHA-256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert facts["Separator"] == "semicolon"
    assert "3 → 3 unfit" in facts["Grade mapping"]
    assert [row[:2] for row in said(left_out)] == [["3", "predicted_grade"]]
    assert left_out.note.startswith("The first 1 of 2 are listed.")
    assert sources.cut_note(2, 2) == ""


def test_the_settings():
    assert dict(said(sources.settings_table(base().settings, base().terms))) == {
        "Allowed miss rate": "20 %",
        "Confidence": "90 %",
        "Models tried": "1",
        "Inspected objects chosen": "all, or at random",
        "One inspection costs": "40 USD",
        "Tolerance": "0.15",
        "Candidate metrics": "F1, nMCC",
    }
    for selected, words in [("by-model", "picked"), ("unknown", "not stated")]:
        model = base(selected=selected)
        assert said(sources.settings_table(model.settings, model.terms))[3][1] == words


def test_the_conditions_among_the_settings():
    always = ("material=timber", "material=steel")
    model = base(
        **DEAR,
        chosen_among=3,
        max_emergency_miss_rate=0.02,
        always_inspect=always,
        guarantee_by="material",
    )
    expected = {
        "For emergency objects": "2 %",
        "Confidence": "90 %",
        "Models tried": "3",
        "One inspection costs": "100 USD",
        "Always inspect": "material is “timber”; material is “steel”",
        "A limit in each group of": "material",
    }
    assert (
        expected.items() <= dict(said(sources.settings_table(model.settings, model.terms))).items()
    )
