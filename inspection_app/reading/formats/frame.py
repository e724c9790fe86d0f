"""A pandas DataFrame as a table."""

import pandas as pd

from inspection_app import limits
from inspection_app.reading.columns.header import HEAD_ROWS, header_names
from inspection_app.reading.formats.table import Table, cell_text, typed_cells


def open_frame(frame: pd.DataFrame, name: str) -> Table:
    if named := [level for level in frame.index.names if level and level not in frame.columns]:
        frame = frame.reset_index(named)
    elif len(frame) < HEAD_ROWS and {*frame.index} == {*frame.columns}:  # a confusion matrix
        frame = frame.reset_index(names="")
    limits.check_rows(name, len(frame))
    # Rows are numbered as they would be in the frame's CSV file.
    body = frame.set_axis(pd.RangeIndex(2, len(frame) + 2))
    header = header_names(name, [cell_text(title) for title in frame.columns])
    start = frame.iloc[:HEAD_ROWS].astype(object)
    preview = [[*map(cell_text, row)] for row in start.where(start.notna(), "").to_numpy()]
    return Table(
        name=name,
        header=header,
        header_row=1,
        first_row=2,
        head=[[cell_text(title) for title in frame.columns], *preview],
        preview=preview,
        load=lambda wanted: typed_cells(body, wanted),
        kind="frame",
    )
