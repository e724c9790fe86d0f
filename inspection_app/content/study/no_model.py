"""What a study holds and lacks, while no model can be evaluated."""

import numpy as np

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.study.sources import true_counts_table
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import quoted, tr, trn, whole


def what_is_missing(study: Study) -> Prose:
    survey = study.survey
    inspected = int(survey.inspected.sum())
    if not inspected:
        return prose(
            Text(tr("No object has an inspected grade yet."), "lead"),
            tr(
                "A model is judged against inspected grades. Add a table with those grades and the "
                "objects' ids. To plan for uninspected objects, add the file on which their model "
                "was tested."
            ),
        )
    if survey.predictions:
        return prose(
            Text(tr("No model has graded an inspected object."), "lead"),
            tr(
                "The output of {models} is all for objects with no inspected grade. Check that the "
                "ids are written the same way in both files.",
                models=quoted(survey.models),
            ),
        )
    holds = trn(
        "It holds {n} object, with an inspected grade for {inspected}.",
        "It holds {n} objects, with an inspected grade for {inspected}.",
        study.stock.size,
        inspected=whole(inspected),
    )
    unrecognised = tr(
        "No column was recognised as a model's grade or its probabilities. If the file has such "
        "columns, give them their roles under File, “Change how it is read…”."
    )
    lead = tr("This is a register, with no model yet.")
    if len(study.surveys) > 1:
        lead = tr("Survey “{name}” has no model yet.", name=survey.name)
        holds = trn("It inspected {n} object.", "It inspected {n} objects.", inspected)
    return prose(
        Text(lead, "lead"),
        holds,
        tr(
            "Build baseline models from its columns, to see what a plain model could do for you. "
            "Or add the output of a model that you were offered."
        ),
        Text(unrecognised, "note"),
    )


def grades_held(study: Study) -> Table:
    counts = np.bincount(study.survey.grades - NOT_INSPECTED, minlength=5)
    return true_counts_table(counts.tolist())
