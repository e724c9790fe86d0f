"""What a crew takes on site. It hides the model's opinion and the audit, which would sway them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inspection_app.content.blocks import Table
from inspection_app.content.field.outcomes import in_place_of_a_grade
from inspection_app.content.lazy_table import LazyRows
from inspection_app.content.study.fields import (
    by_place,
    column_field,
    grade_field,
    name_field,
    risk_field,
    word_field,
)
from inspection_app.core.grades import GRADES
from inspection_app.core.plan.backlog import latest_opinions, ranking_of
from inspection_app.core.plan.crew import crew_parts
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study
from inspection_app.grade_names import grade_name
from inspection_app.language import tr
from inspection_app.reading import names


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    split_by: str | None = None
    # None for those that `usual_columns` gives.
    columns: Sequence[str] | None = None
    shows_model: bool = False
    only_unvisited: bool = False


def usual_columns(study: Study) -> list[str]:
    return [it for it in study.stock.columns if not names.may_be_an_opinion(it)]


def blanks() -> list[str]:
    """Return the headers of what the crew fills in, after the grade."""
    return [tr("Date"), tr("Inspector"), tr("Remark")]


def grades_legend() -> str:
    return ", ".join(map(grade_name, GRADES))


def choices() -> list[int | str]:
    """Return what a sheet's drop-down offers."""
    return [*(it + 1 for it in GRADES), *in_place_of_a_grade().values()]


def choices_legend() -> str:
    no_access, gone = in_place_of_a_grade().values()
    return tr(
        "With no grade, write “{no_access}”, or “{gone}” if it was demolished or replaced.",
        no_access=no_access,
        gone=gone,
    )


def crew_tables(study: Study, plan: Plan, wishes: SheetOptions) -> list[Table]:
    """Return a table for each part, titled by its value. The first column names the object."""
    parts = crew_parts(study, plan, wishes.split_by, only_unvisited=wishes.only_unvisited)
    shown = usual_columns(study) if wishes.columns is None else wishes.columns
    fields = [name_field(study), *(column_field(it, study.stock.columns[it]) for it in shown)]
    if wishes.shows_model:
        grades, risks = latest_opinions(study, plan.model)
        entries = (it for survey in study.surveys[study.latest :] for it in survey.predictions)
        ranking = ranking_of(entries, plan.model)
        in_audit = by_place(study, plan.audit, np.ones(len(plan.audit), np.int8))
        fields += [
            word_field(tr("Part of the plan"), in_audit, [tr("list"), tr("audit")]),
            grade_field(tr("Model's grade"), grades, absent=tr("no score")),
            risk_field(
                tr("Model's risk"), risks if ranking != "grades" else risks * np.nan, ranking
            ),
        ]
    unnamed = tr("(empty)") if wishes.split_by else ""
    return [LazyRows(fields, objects).table(value or unnamed) for value, objects in parts.items()]
