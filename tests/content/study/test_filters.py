"""Column filters against pandas, and the workbook of what they leave."""

import openpyxl
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from inspection_app.content.study import filters
from inspection_app.content.study.filters import Between, Containing, Filter, OneOf, Range, Values
from inspection_app.content.study.stock_objects import stock_listing
from inspection_app.core.decision.cells import WHOLE_STOCK
from inspection_app.progress import unwatched
from inspection_app.reports.exports.objects_file import export_objects
from tests.support import AWKWARD, scored, study_of

MATERIALS = ["Steel", "steel ", "wood", ""]
END = st.none() | st.integers(-5, 12)
ROW = st.tuples(st.sampled_from(MATERIALS), st.none() | st.integers(-3, 11), st.integers(0, 100))


def listing(frame):
    return stock_listing(study_of(frame), WHOLE_STOCK, "M")


@settings(max_examples=50)
@given(
    st.lists(ROW, min_size=1, max_size=20),
    st.sets(st.sampled_from(MATERIALS), min_size=1),
    END,
    END,
    st.booleans(),
    st.integers(0, 100),
)
def test_filters_combine_as_in_pandas(rows, wanted, low, high, with_blanks, least_risk):
    raw = pd.DataFrame(rows, columns=["material", "span", "risk"]).astype({"span": float})
    spans = ["" if it is None else str(it) for _, it, _ in rows]
    frame = scored([2] * len(rows), 1 - raw.risk / 100, material=raw.material, span=spans)
    chosen = [
        Filter("material", OneOf(tuple(wanted))),
        Filter("span", Between(low, high, with_blanks)),
        Filter("Probability unfit (3–4)", Between(least_risk, None)),
    ]
    expected = raw[
        raw.material.str.strip().str.lower().isin([it.strip().lower() for it in wanted])
        & (
            raw.span.between(-99 if low is None else low, 99 if high is None else high)
            | (raw.span.isna() & with_blanks)
        )
        & (raw.risk >= least_risk)
    ]
    assert filters.filtered(listing(frame), chosen).order.tolist() == expected.index.tolist()


def test_what_a_column_holds_and_what_a_filter_is_called():
    frame = scored([2, 3, None, 1], [0.5] * 4, material=MATERIALS, built=["1950", "", "2001", "7"])
    rows = listing(frame)
    fields = filters.filterable(rows)
    assert filters.contents(fields["material"], rows.order) == Values(
        {"Steel": 2, "wood": 1, "": 1}
    )
    assert filters.contents(fields["built"], rows.order) == Range(7, 2001, 1, False)
    assert filters.contents(fields["True grade"], rows.order).counts["not inspected"] == 1
    assert len(filters.filtered(rows, [Filter("material", Containing("EE"))])) == 2
    names = {
        Between(1950, 2000.5): "built: 1950 to 2000.5",
        Between(0, None, True): "built: ≥ 0, or empty",
        Between(None, 1960): "built: ≤ 1960",
    }
    for condition, name in names.items():
        assert filters.filter_name(Filter("built", condition), fields["built"]) == name
    misfits = [Filter("material", Between(1, 2)), Filter("gone", Containing("x"))]
    assert filters.applying(rows, misfits) == []


def test_the_workbook_has_numbers_as_numbers_and_text_as_text(tmp_path):
    size = len(AWKWARD)
    traffic = ["1 200", "3.5", "n/a", "", "12345678901234567890", *["7"] * (size - 5)]
    frame = scored([2] * size, [0.25] * size, map(str, range(size)), note=AWKWARD, traffic=traffic)
    export_objects(path := tmp_path / "o.xlsx", listing(frame), ["=about"], (), unwatched)
    book = openpyxl.load_workbook(path)
    columns = {header.value: cells for header, *cells in book["Objects"].columns}
    values = {name: [it.value for it in cells] for name, cells in columns.items()}
    assert values["Object"] == [*map(str, range(size))]
    assert values["traffic"][:5] == [1200, 3.5, "n/a", None, "12345678901234567890"]
    assert values["Probability unfit (3–4)"] == [0.75] * size
    assert values["note"] == AWKWARD
    assert {it.data_type for it in [*columns["note"], book["About this list"]["A1"]]} == {"s"}
