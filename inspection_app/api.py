"""The functions that scripts call. docs/scripting.md describes them."""

from dataclasses import dataclass
from typing import Any

from inspection_app.core.evaluation import Evaluation, evaluate_results
from inspection_app.core.settings import Settings
from inspection_app.core.study.results import Results
from inspection_app.progress import Progress, unwatched
from inspection_app.reports import json_output


@dataclass(frozen=True, eq=False)
class ScriptedEvaluation(Evaluation):
    """Adds JSON output to the core's evaluation, which cannot word itself."""

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON of docs/scripting.md as a dict. An undefined value is None."""
        return json_output.to_dict(self)

    def to_json(self) -> str:
        return json_output.to_json(self)


def evaluate(
    results: Results, settings: Settings | None = None, *, progress: Progress = unwatched
) -> ScriptedEvaluation:
    """Evaluate every model in `results`."""
    return ScriptedEvaluation(**vars(evaluate_results(results, settings or Settings(), progress)))
