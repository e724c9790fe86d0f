"""The sections of the report on the models, and their order."""

from dataclasses import replace

from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.recorded_decision import leading_model
from inspection_app.core.study.records import ReportFields
from inspection_app.language import mark, tr
from inspection_app.progress import Progress, stage
from inspection_app.reports.document import (
    Document,
    Section,
    issued,
)
from inspection_app.reports.firm import NO_FIRM, Firm
from inspection_app.reports.sections import (
    baselines,
    conditions,
    evidence,
    front_page,
    lists,
    models,
    pictures,
    record,
    surveys,
    terms,
)
from inspection_app.reports.sections.subject import Subject, Writer, for_each_model

# Each section's key, title and writer, in the order of the report. The brief one has only these.
BODY: dict[str, tuple[str, Writer]] = {
    "summary": (mark("Summary"), front_page.summary),
    "grades": (mark("The model's grades"), evidence.grades),
    "rule": (mark("Rules"), evidence.applied_rule),
    "groups": (mark("Groups"), evidence.groups),
    "changes": (mark("Changes"), surveys.since_the_last),
    "baselines": (mark("Baseline models"), baselines.built_here),
    "corrections": (mark("Corrections"), conditions.corrections),
    "conditions": (mark("Conditions"), conditions.conditions),
}
APPENDICES: dict[str, tuple[str, Writer]] = {
    "rules": (mark("Rules for using the model"), for_each_model(models.its_rules)),
    "problems": (mark("Hierarchy and grades"), for_each_model(models.hierarchy)),
    "recommendation": (mark("nMCC or F1"), models.metric),
    "cost": (mark("Cost with no inspection"), for_each_model(models.costs)),
    "comparison": (mark("Comparison"), models.compared),
    "reliability": (mark("Groups and calibration"), for_each_model(models.groups)),
    "missed": (mark("Missed objects"), for_each_model(lists.missed)),
    "map": (mark("Map"), pictures.where_they_lie),
    "photographs": (mark("Photographs of misses"), pictures.worst_misses),
    "triage": (mark("Inspection plan"), lists.inspection_plan),
    "surveys": (mark("Surveys"), surveys.over_time),
    "method": (mark("Method"), record.method),
    "record": (mark("Record for reproduction"), record.record),
}
SECTIONS = BODY | APPENDICES
OPTIONAL_SECTIONS = tuple(key for key in APPENDICES if key != "record")
_BRIEF_PAGES = 4


def default_title() -> str:
    return tr("Evaluation of a condition-grading model")


def chosen_models(evaluation: Evaluation, fields: ReportFields) -> list[ModelEvaluation]:
    by_default = dict.fromkeys([leading_model(evaluation), *evaluation.ranking])
    return [*map(evaluation.model, dict.fromkeys(fields.models))] or list(by_default)


def build(
    evaluation: Evaluation,
    fields: ReportFields,
    in_full: bool,
    progress: Progress,
    firm: Firm = NO_FIRM,
    brief: bool = False,
) -> Document:
    """Return the report on the models. `in_full` gives every list whole, for a workbook."""
    chosen, omitted = chosen_models(evaluation, fields), {*fields.omitted_sections} - {"record"}
    keys = [*BODY, *(key for key in APPENDICES if not brief and key not in omitted)]
    sections = []
    for done, key in enumerate(keys):
        heartbeat = stage(progress, done / len(keys), done / len(keys))
        title, write = SECTIONS[key]
        parts = []
        for part in write(Subject(evaluation, fields, chosen, in_full, brief, heartbeat)):
            heartbeat(0)
            parts.append(part)
        if parts:
            sections.append(Section(tr(title), parts, is_appendix=key in APPENDICES))
    if not in_full:
        sections[1:] = terms.with_definitions(sections[1:], brief)
    stamps = {
        tr("Draft: placeholder costs"): evaluation.settings.has_placeholder_costs,
        tr("Simulated data"): evaluation.results.simulated,
    }
    document = issued(fields.title.strip() or default_title(), sections, stamps, fields, firm)
    return replace(document, has_front_page=True, most_pages=_BRIEF_PAGES if brief else None)
