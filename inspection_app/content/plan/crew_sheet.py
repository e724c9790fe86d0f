"""What a crew takes on site. It hides the model's opinion and the audit, which would sway them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inspection_app.content.blocks import Table
from inspection_app.content.field.outcomes import in_place_of_a_grade
from inspection_app.content.lazy_table import Field, LazyRows
from inspection_app.content.numbers import Number
from inspection_app.content.study.fields import (
    as_written,
    by_place,
    grade_field,
    name_field,
    risk_field,
    word_field,
)
from inspection_app.core.arrays import Ints
from inspection_app.core.grades import GRADES
from inspection_app.core.plan.backlog import latest_opinions, ranking_of
from inspection_app.core.plan.crew import CrewPart, crew_parts
from inspection_app.core.study.groups import each_number
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study
from inspection_app.grade_names import grade_name
from inspection_app.language import quoted, tr, trn_if_any
from inspection_app.reading import names
from inspection_app.reading.column_roles import LATITUDE, LONGITUDE

CREW = "crew"


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    split_by: str | None = None
    crews: int | None = None
    # None for those that `usual_columns` gives.
    columns: Sequence[str] | None = None
    shows_model: bool = False
    only_unvisited: bool = False


def usual_columns(study: Study) -> list[str]:
    """Return the columns that sway no one. An area may be named after the model's misses."""
    hidden = {*study.stock.photo_columns, *([study.areas.column] if study.areas.drawn else [])}
    return [it for it in study.stock.columns if not (it in hidden or names.may_be_an_opinion(it))]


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


@dataclass(frozen=True)
class Sheets:
    """Holds a table for each part of a plan, titled by its crew and value.

    Their columns are the object, any crew, the stock's, any place, and any opinion of the model.
    """

    tables: Sequence[Table]
    # Each table's, or 0.
    crews: Sequence[int]
    # The positions of the columns of the stock, and of the latitude and longitude.
    described: range
    place: tuple[int, ...]
    # A workbook for people, and not one with the headers that scripts know.
    in_own_words: bool = False

    def of_crew(self, crew: int) -> "Sheets":
        own = [it for it, whose in zip(self.tables, self.crews, strict=True) if whose == crew]
        return replace(self, tables=own, crews=[crew] * len(own))


def crew_sheets(study: Study, plan: Plan, wishes: SheetOptions) -> Sheets:
    parts = crew_parts(
        study, plan, wishes.split_by, wishes.crews, only_unvisited=wishes.only_unvisited
    )
    shown = usual_columns(study) if wishes.columns is None else wishes.columns
    fields = [name_field(study)]
    if parts[0].crew:
        crews = np.zeros(study.stock.size, np.int32)
        for part in parts:
            crews[part.objects] = part.crew
        fields.append(Field(CREW, crews, lambda at: Number(int(crews[at]), "count")))
    described = range(len(fields), len(fields) + len(shown))
    fields += [as_written(it, study.stock.columns[it]) for it in shown]
    place = _with_place(fields, study, np.concatenate([it.objects for it in parts]))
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

    def title(part: CrewPart) -> str:
        crew = tr("Crew {number}", number=part.crew) if part.crew else ""
        value = part.value or (tr("(empty)") if wishes.split_by else "")
        return " · ".join(filter(None, [crew, value]))

    tables = [LazyRows(fields, it.objects).table(title(it)) for it in parts]
    return Sheets(tables, [it.crew for it in parts], described, place)


def _with_place(fields: list[Field], study: Study, objects: Ints) -> tuple[int, ...]:
    """Add a latitude and a longitude to the fields, and return their positions.

    The stock's own columns of degrees serve, where they place every object that can be placed.
    """
    stock = study.stock
    if stock.ground is None or not len(placed := objects[stock.ground.is_placed[objects]]):
        return ()
    positions = []
    for axis, degrees in zip((LATITUDE, LONGITUDE), stock.ground.degrees[::-1], strict=True):
        own = (
            at
            for at, it in enumerate(fields)
            if it.title in stock.place_columns and names.axis_of(it.title) == axis
        )
        at = next(own, len(fields))
        column = fields[at].column if at < len(fields) else None
        if column is None or not np.allclose(
            each_number(column)[column.codes[placed]], degrees[placed], 0, 1e-5
        ):
            texts = ["", *(f"{it:.6f}" for it in degrees[placed].tolist())]
            title = (
                fields[at].title
                if column
                else axis + " (WGS 84)" * any(it.title.casefold() == axis for it in fields)
            )
            fields[at : at + 1] = [
                word_field(title, by_place(study, placed, np.arange(1, len(texts))), texts)
            ]
        positions.append(at)
    return tuple(positions)


def placeless_sentence(study: Study, objects: Ints) -> str:
    """Return how many of the objects no map can lead a crew to, if any."""
    ground = study.stock.ground
    nowhere = objects if ground is None else objects[~ground.is_placed[objects]]
    return trn_if_any(
        "{n} object has no place, so only the workbook or the PDF leads a crew to it: {ids}.",
        "{n} objects have no place, so only the workbook or the PDF leads a crew to them: {ids}.",
        len(nowhere),
        ids=quoted([*map(study.name_of, nowhere[:6])], 5),
    )
