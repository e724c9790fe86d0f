"""Which model a table's predictions belong to, and under which name."""

from dataclasses import replace

from inspection_app.core.notices import Notice
from inspection_app.core.study.study import Study
from inspection_app.vocabulary import added_name


def apart_from_baselines(study: Study, table: Study) -> Study:
    """Rename any of the table's models that has the name of a baseline: it is another model."""
    built = {name for survey in study.surveys for name in survey.baselines}
    entries = tuple(
        replace(it, model=added_name(it.model)) if it.model in built else it
        for it in table.survey.predictions
    )
    return table.with_survey(replace(table.survey, predictions=entries))


def names_its_models(table: Study) -> bool:
    return any("model" in source.roles.values() for source in table.survey.sources)


def has_nameless_model(table: Study) -> bool:
    return len(table.survey.models) == 1 and not names_its_models(table)


def graded_by(model: str, table: Study) -> Study:
    """Return a table of one model under another name. Where it named none, a notice says so."""
    survey = table.survey
    entries = tuple(replace(it, model=model) for it in survey.predictions)
    notices = [notice for notice in survey.notices if notice.code != "model_assumed"]
    if not names_its_models(table) and not model.startswith(survey.models[0]):
        details = {"file": survey.sources[0].name, "model": model}
        notices.append(Notice("model_assumed", details=details))
    return table.with_survey(replace(survey, predictions=entries, notices=tuple(notices)))


def version_name(model: str, version: str) -> str:
    return f"{model} ({version})"


def as_new_version(study: Study, table: Study, version: str) -> Study:
    """Give the table's models that the study has too names of their own: "Forest (v2)"."""
    known, survey = study.survey.models, table.survey
    entries = (
        replace(it, model=version_name(it.model, version)) if it.model in known else it
        for it in survey.predictions
    )
    return table.with_survey(replace(survey, predictions=tuple(entries)))


def continued(study: Study, table: Study) -> Study:
    """Take a model that no file names to be the same from survey to survey, with a notice."""
    if has_nameless_model(table) and len(study.survey.models) == 1 and not study.survey.baselines:
        return graded_by(study.survey.models[0], table)
    return table


def earlier_rivals(study: Study) -> dict[str, str]:
    """Return the previous survey's models that could still join this one, and their names here."""
    if not study.current:
        return {}
    earlier, survey = study.surveys[study.current - 1], study.survey
    brought = (it for it in earlier.predictions if not it.baseline)
    tested = (it.model for it in brought if survey.inspected[it.objects].any())
    names = {model: version_name(model, earlier.name) for model in tested}
    return {model: name for model, name in names.items() if name not in survey.models}


def with_earlier_rivals(study: Study) -> Study:
    """Add last time's predictions as models of this survey: what a new run has to beat."""
    survey, names = study.survey, earlier_rivals(study)
    covered = survey.covered
    rivals = (
        replace(it, model=names[it.model]).where(covered[it.objects])
        for it in study.surveys[study.current - 1].predictions
        if it.model in names
    )
    return study.with_survey(
        replace(survey, predictions=(*survey.predictions, *filter(len, rivals)))
    )
