"""The triage list as a CSV file. Its headers and decisions are the same in every language."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from inspection_app.core.plan.triage import Triage
from inspection_app.reading.column_roles import ID, MODEL, PREDICTED, PROBABILITIES
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text, csv_bytes

_as_text = np.frompyfunc(as_spreadsheet_text, 1, 1)


def export_triage(path: Path, plan: Triage, inputs: Iterable[Path] = ()) -> None:
    with replacing(path, inputs) as file:
        file.write(csv_bytes(_rows(plan).to_csv(index=False, lineterminator="\r\n")))


def _rows(plan: Triage) -> pd.DataFrame:
    objects = plan.objects
    columns: dict[str, object] = {
        ID: _as_text(objects.labels()),
        "decision": np.where(plan.deferred, "defer", "inspect"),
        "p_not_fit": plan.chance_not_fit,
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
