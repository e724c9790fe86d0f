"""Areas drawn on the map, as a column by which objects are grouped like any other."""

from dataclasses import replace

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Floats, Mask
from inspection_app.core.settings import column_and_value
from inspection_app.core.study.column import Column
from inspection_app.core.study.ground import inside
from inspection_app.core.study.records import Area, Areas
from inspection_app.core.study.study import Study


def with_areas(study: Study, areas: Areas | None = None) -> Study:
    """Return the study with its column of areas made anew, for these areas or else its own.

    An object with no place has a blank, so that a rule which always inspects an area inspects it.
    """
    areas, stock = areas or study.areas, study.stock
    if not (areas.drawn or study.areas.drawn):
        return study
    columns = {name: it for name, it in stock.columns.items() if name != study.areas.column}
    if areas.drawn and stock.ground:
        codes = stock.ground.is_placed.astype(np.int32)
        for code, area in enumerate(areas.drawn, 2):
            free = np.flatnonzero(codes == 1)
            codes[free[inside(np.array(area.outline).T, stock.ground.degrees[:, free])]] = code
        names = np.array(["", areas.outside, *(it.name for it in areas.drawn)], object)
        columns[areas.column] = Column(codes, names).compacted()
    return replace(study, stock=replace(stock, columns=columns), areas=areas)


def with_area(study: Study, name: str, outline: Floats, column: str, outside: str) -> Study:
    """Return the study with one more area. The first gives their column its header and word."""
    areas = study.areas
    if not areas.drawn:
        free = (it for it in (column, *(f"{column} {n}" for n in range(2, 1002))))
        areas = Areas((), next(it for it in free if not study.stock.spelled(it)), outside)
    if name.casefold() in {
        it.casefold() for it in (areas.outside, *(it.name for it in areas.drawn))
    }:
        raise refusals.area_name_is_taken(name)
    area = Area(name, tuple((east, north) for east, north in outline.T.tolist()))
    study = with_areas(study, replace(areas, drawn=(*areas.drawn, area)))
    if name not in study.stock.columns[areas.column].texts:
        raise refusals.area_is_empty()
    return study


def within(study: Study, outline: Floats) -> tuple[Mask, int]:
    """Return which objects lie within a line, and how many of those are in an area already."""
    assert study.stock.ground is not None
    found = inside(outline, study.stock.ground.degrees)
    if (column := study.stock.columns.get(study.areas.column)) is None or not study.areas.drawn:
        return found, 0
    return found, int((column.take(found).values != study.areas.outside).sum())


def without_area(study: Study, name: str) -> Study:
    if _is_in_use(study, name):
        raise refusals.area_is_in_use(name)
    return with_areas(
        study, replace(study.areas, drawn=tuple(it for it in study.areas.drawn if it.name != name))
    )


def _is_in_use(study: Study, name: str) -> bool:
    """Return whether a setting would lose its meaning without that area."""
    settings, column = study.settings, study.areas.column.casefold()
    named = [
        value.casefold()
        for header, value in map(column_and_value, settings.always_inspect)
        if header.casefold() == column
    ]
    grouping = [it.casefold() for it in (*settings.by, settings.guarantee_by or "")]
    is_last = len(study.areas.drawn) == 1
    return name.casefold() in named or (is_last and (bool(named) or column in grouping))
