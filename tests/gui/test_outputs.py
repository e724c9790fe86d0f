"""One score, parts, layers and the ordinary files of tests/cases/shapes, in the window."""

import pandas as pd
import pytest
import shapely
from pypdf import PdfReader
from PySide6.QtCore import Qt

from inspection_app.gui.catalogue import PAGES
from tests.core.test_one_score import scored
from tests.gui.test_decision import record
from tests.reading.test_layers import layer
from tests.reading.test_parts import ELEMENTS
from tests.support import CASES

SHAPES = CASES / "shapes"
SHARDS = [f"prediction.results-0000{it}-of-00002.csv" for it in "01"]
AS_TRUE = "condition", "True grade"


@pytest.mark.parametrize(
    ("files", "steps", "says"),
    [
        (["notes_multiline.csv"], [], "0 of 6 unfit"),
        (["single_quotes.txt"], [], "1 of 6 unfit"),
        (["points.geojson"], [], "0 of 10 unfit"),
        (["true_cell.xlsx"], [], "2 invalid rows"),
        (
            ["matlab_scores.csv"],
            ["Alphabetical: emergency, normal, satisfactory, unfit", "Open"],
            "12 of 120 unfit",
        ),
        (["vertex.csv"], [AS_TRUE, "Open"], "12 of 120 unfit"),
        (SHARDS, [AS_TRUE, "Yes, they are one model", "Open"], "12 of 120 unfit"),
        (["year_columns.csv"], ["Each holds a survey's grades", "Open"], "2010"),
    ],
)
def test_an_ordinary_file(user, files, steps, says):
    user.open(*(SHAPES / it for it in files))
    for step in steps:
        if isinstance(step, str):
            user.press(step)
        else:
            user.choose(user.dialog.files[0].roles[step[0]], step[1])
    assert says in user.reads()


def test_the_window_asks_what_rows_of_one_id_are(user, write):
    user.open(write(ELEMENTS))
    assert not user.dialog.go.isEnabled()
    user.press("Photographs or elements: judge the object by its worst part")
    user.press("Open")
    assert user.state.study.survey.grades.tolist() == [3, 1, -1]


def test_an_index_is_offered_as_a_score_with_its_direction_and_every_page_shows_it(user, write):
    frame = scored().assign(risk=lambda it: (50 - 10 * it.pop("s")).round(1))
    user.open(write(frame.to_csv(index=False)))
    user.press("“risk” is the model's score")
    assert "The unfit objects have the lower scores" in user.reads()
    user.press("A higher score is better")
    user.type(user.dialog.score.edges, "60/50/40")
    user.press("Open")
    missed = ((frame.actual > 2) & (frame.risk >= 50)).sum()
    assert f"{missed} of {(frame.actual > 2).sum()} unfit" in user.reads()
    for key in PAGES:
        assert user.go(key) is not None
    page = user.go("curves")
    user.type(page.cutoff, "55")
    assert f"{((frame.actual > 2) & (frame.risk >= 55)).sum()} of" in user.reads(page.lead)
    before = page.cutoff.value()
    user.key(page.histogram.plot, Qt.Key.Key_Right)
    assert page.cutoff.value() > before


@pytest.mark.parametrize("as_layer", [False, True])
def test_aquila_goes_from_opening_to_a_signed_brief(user, bridges_path, tmp_path, as_layer):
    path = bridges_path.with_name("aquila.csv")
    if as_layer:
        frame = pd.read_csv(path)
        shapes = shapely.points(frame.pop("longitude"), frame.pop("latitude"))
        path = layer(tmp_path / "aquila.gpkg", frame, shapes)
    user.open(path)
    user.choose(user.dialog.files[0].roles["damage_state"], "True grade")
    user.choose(user.dialog.scales.scale, "EMS-98: 0–1 / 2 / 3 / 4–5")
    user.press("“score” is the model's score")
    user.press("Open")
    assert "6,123 of 12,026 unfit" in user.reads()
    assert user.state.study.stock.locations[:, 0].tolist() == [13.63495, 42.2034]
    user.go("decision")
    user.press("Record a decision…")
    assert not user.dialog.uses["accept"].isEnabled()
    user.press("Use for screening only")
    record(user, reason="The crews are few")
    user.window.saver.export_report(tmp_path / "brief.pdf", brief=True)
    user.wait()
    pages = [" ".join(it.extract_text().split()) for it in PdfReader(tmp_path / "brief.pdf").pages]
    assert (len(pages) <= 4, "with a score above −2.293" in pages[0]) == (True, True)
    assert ("cut here from its score" in pages[0], "Signature" in " ".join(pages)) == (True, True)
