"""Naming surveys, and finding one by its name."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from inspection_app import refusals
from inspection_app.core.study.study import Study


def viewing_named(study: Study, name: str) -> Study:
    place = study.place_of(name.strip())
    if place is None:
        raise refusals.no_such_survey(name, (it.name for it in study.graded_surveys if it.name))
    return study.viewing(place)


def renamed(study: Study, names: Sequence[str]) -> Study:
    """Rename the first surveys, in order. Corrections go by their survey's name, and so follow."""
    pairs = [*zip(study.surveys, names, strict=False)]
    new = {survey.name: name for survey, name in pairs}
    surveys = (*(replace(it, name=name) for it, name in pairs), *study.surveys[len(pairs) :])
    corrections = (replace(it, survey=new.get(it.survey, it.survey)) for it in study.corrections)
    return replace(study, surveys=surveys, corrections=tuple(corrections))


def likely_name(file: str) -> str:
    """Return the one year in a file's name, or else that name without its ending."""
    years = set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", file))
    return str(years.pop()) if len(years) == 1 else re.sub(r"(?<=.)\.\w{1,4}$", "", file)


def unused_name(name: str, used: Sequence[str]) -> str:
    taken, numbered = {it.casefold() for it in used}, (f"{name} ({at})" for at in count(2))
    return next(it for it in chain([name], numbered) if it.casefold() not in taken)
