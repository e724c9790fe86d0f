"""The baseline models' scores as the usual table, which `evaluate` reads."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from inspection_app.core.baselines.scoring import DECIMALS
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import tr
from inspection_app.reading.column_roles import ID, MODEL, PROBABILITIES, TRUE
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text, csv_bytes


def export_baselines(path: Path, study: Study, inputs: Iterable[Path] = ()) -> None:
    survey = study.survey
    outputs = (
        ModelOutput(it, survey.grades[it.objects], study.stock)
        for it in survey.predictions
        if it.baseline
    )
    rows = pd.concat(map(_rows, outputs))
    text = rows.to_csv(index=False, lineterminator="\r\n", float_format=f"%.{DECIMALS}f")
    with replacing(path, inputs) as file:
        file.write(csv_bytes(text))


def _name(output: ModelOutput) -> str:
    """Return the model's name with any warning of a leak, for which a table has no other place."""
    name = output.name
    return tr("{model} (may know the answer)", model=name) if output.may_leak else name


def _rows(output: ModelOutput) -> pd.DataFrame:
    assert output.probabilities is not None
    return pd.DataFrame(
        {
            ID: [*map(as_spreadsheet_text, output.labels())],
            MODEL: as_spreadsheet_text(_name(output)),
            TRUE: pd.Series(output.true + 1, dtype="Int8").mask(output.true == NOT_INSPECTED),
            **dict(zip(PROBABILITIES, output.probabilities, strict=True)),
        }
    )
