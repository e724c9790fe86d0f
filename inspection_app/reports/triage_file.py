"""The triage list as a CSV file. Its headers and decisions are the same in every language."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Ints
from inspection_app.core.season.triage import Triage
from inspection_app.progress import Progress, unwatched
from inspection_app.reading.options import ID, MODEL, PREDICTED, PROBABILITIES
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text, csv_bytes

_as_text = np.frompyfunc(as_spreadsheet_text, 1, 1)
# Rows are worded so many at a time, so that a long export can be cancelled.
_PART = 10_000


def export_triage(
    path: Path,
    plan: Triage,
    inputs: Iterable[Path] = (),
    places: Ints | None = None,
    progress: Progress = unwatched,
) -> None:
    """`places` keeps only those objects of the list, counted from 0."""
    places = np.arange(len(plan.objects)) if places is None else places
    with replacing(path, inputs, progress) as file:
        parts = []
        for start in range(0, len(places) or 1, _PART):
            progress(start / (len(places) or 1))
            rows = _rows(plan, places[start : start + _PART])
            parts.append(rows.to_csv(index=False, header=not start, lineterminator="\r\n"))
        file.write(csv_bytes("".join(parts)))


def _rows(plan: Triage, places: Ints) -> pd.DataFrame:
    objects = plan.objects.take(places)
    columns: dict[str, object] = {
        ID: _as_text(objects.labels()),
        "decision": np.where(plan.deferred[places], "defer", "inspect"),
        "p_not_fit": None if plan.chance_not_fit is None else plan.chance_not_fit[places],
        MODEL: as_spreadsheet_text(objects.name),
        PREDICTED: objects.predicted + 1,
    }
    if objects.probabilities is not None:
        columns |= dict(zip(PROBABILITIES, objects.probabilities, strict=True))
    for header, values in objects.extras.items():
        name = as_spreadsheet_text(header)
        while name in columns:
            name += " (file)"
        columns[name] = _as_text(values.values)
    return pd.DataFrame(columns)
