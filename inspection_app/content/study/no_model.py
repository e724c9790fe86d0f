"""What a study holds and lacks, while no model can be evaluated."""

import numpy as np

from inspection_app.content.blocks import Prose, Table, Text, prose
from inspection_app.content.study.sources import true_counts_table
from inspection_app.core.plan.past_tests import has_a_test
from inspection_app.core.study.study import Study
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import quoted, tr, trn, whole


def what_is_missing(study: Study) -> Prose:
    survey = study.survey
    inspected = int(survey.inspected.sum())
    if survey.is_of_a_season and not inspected:
        earlier = tr("Choose an earlier survey above to see its test. Plan goes on with that one.")
        return prose(
            Text(tr("Season “{name}” has no sample that tests a model.", name=survey.name), "lead"),
            earlier if has_a_test(study) else "",
        )
    if not inspected and any(it.draft.is_test for it in study.season.plans):
        return prose(Text(tr("The model's test is under way."), "lead"), what_follows())
    if not inspected:
        return prose(
            Text(tr("No object has an inspected grade yet."), "lead"),
            tr(
                "A model is judged against inspected grades. To get them, test it: inspect a "
                "sample drawn at random. If you have grades already, add their table."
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


def what_follows() -> str:
    return tr(
        "When the grades are back, close the season on Field results. That gives the whole "
        "evaluation, and Plan then goes on to the rest of the stock. Until then, it says nothing "
        "of the other objects."
    )


def grades_held(study: Study) -> Table:
    counts = np.bincount(study.survey.all_grades - NOT_INSPECTED, minlength=5)
    return true_counts_table(counts.tolist())
