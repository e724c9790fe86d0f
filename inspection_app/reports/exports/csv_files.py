"""The baselines' scores and the triage list as CSV files, the same in every language."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from inspection_app.core.baselines.scoring import DECIMALS
from inspection_app.core.plan.triage import Triage
from inspection_app.core.study.results import ModelOutput
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import tr
from inspection_app.reading.column_roles import ID, MODEL, PREDICTED, PROBABILITIES, SCORE, TRUE
from inspection_app.storage.safe_write import replacing
from inspection_app.storage.spreadsheet_text import as_spreadsheet_text, csv_bytes


def export_baselines(path: Path, study: Study, inputs: Iterable[Path] = ()) -> None:
    survey = study.survey
    outputs = (
        ModelOutput(it, survey.grades[it.objects], study.stock)
        for it in survey.predictions
        if it.baseline
    )
    rows = pd.concat(map(_baseline_rows, outputs))
    text = rows.to_csv(index=False, lineterminator="\r\n", float_format=f"%.{DECIMALS}f")
    with replacing(path, inputs) as file:
        file.write(csv_bytes(text))


def _name(output: ModelOutput) -> str:
    """Return the model's name with any warning of a leak, for which a table has no other place."""
    name = output.name
    return tr("{model} (may know the answer)", model=name) if output.may_leak else name


def _baseline_rows(output: ModelOutput) -> pd.DataFrame:
    assert output.probabilities is not None
    return pd.DataFrame(
        {
            ID: [*map(as_spreadsheet_text, output.labels())],
            MODEL: as_spreadsheet_text(_name(output)),
            TRUE: pd.Series(output.true + 1, dtype="Int8").mask(output.true == NOT_INSPECTED),
            **dict(zip(PROBABILITIES, output.probabilities, strict=True)),
        }
    )


_as_text = np.frompyfunc(as_spreadsheet_text, 1, 1)


def export_triage(path: Path, plan: Triage, inputs: Iterable[Path] = ()) -> None:
    with replacing(path, inputs) as file:
        file.write(csv_bytes(_triage_rows(plan).to_csv(index=False, lineterminator="\r\n")))


def _triage_rows(plan: Triage) -> pd.DataFrame:
    objects = plan.objects
    columns: dict[str, object] = {
        ID: _as_text(objects.labels()),
        "decision": np.where(plan.deferred, "defer", "inspect"),
        "p_not_fit": plan.chance_not_fit,
        MODEL: as_spreadsheet_text(objects.name),
        PREDICTED: objects.predicted + 1 if objects.predictions.has_grades else None,
    }
    if objects.probabilities is not None:
        columns |= dict(zip(PROBABILITIES, objects.probabilities, strict=True))
    if objects.predictions.scores is not None:
        columns[SCORE] = objects.predictions.scores
    for header, values in objects.extras.items():
        name = as_spreadsheet_text(header)
        while name in columns:
            name += " (file)"
        columns[name] = _as_text(values.values)
    return pd.DataFrame(columns)
