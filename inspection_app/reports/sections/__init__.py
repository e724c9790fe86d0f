"""The sections of the report on the models, and their order."""

from inspection_app.core.deciding import leading_model
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.report_fields import ReportFields
from inspection_app.language import mark, tr
from inspection_app.progress import Progress, stage
from inspection_app.reports.document import (
    Document,
    Section,
    issued,
)
from inspection_app.reports.firm import NO_FIRM, Firm
from inspection_app.reports.sections import front_page, lists, models, record
from inspection_app.reports.sections.subject import Subject, Writer, for_each_model

# Each section's key, title and writer, in the order of the report.
SECTIONS: dict[str, tuple[str, Writer]] = {
    "summary": (mark("Summary"), front_page.summary),
    "rules": (mark("Rules for using the model"), models.each_models_rules),
    "problems": (mark("Hierarchy and grades"), for_each_model(models.hierarchy)),
    "recommendation": (mark("nMCC or F1"), models.metric),
    "cost": (mark("Cost with no inspection"), for_each_model(models.costs)),
    "comparison": (mark("Comparison"), models.compared),
    "reliability": (mark("Groups and calibration"), for_each_model(models.groups)),
    "missed": (mark("Missed objects"), for_each_model(lists.missed)),
    "triage": (mark("Triage"), lists.to_inspect),
    "method": (mark("Method"), record.method),
    "record": (mark("Record for reproduction"), record.record),
}
OPTIONAL_SECTIONS = tuple(key for key in SECTIONS if key not in ("summary", "record"))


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
) -> Document:
    shown = {model: model.intervals for model in chosen_models(evaluation, fields)}
    keys = [
        key
        for key in SECTIONS
        if key not in OPTIONAL_SECTIONS or key not in fields.omitted_sections
    ]
    sections = []
    for done, key in enumerate(keys):
        heartbeat = stage(progress, done / len(keys), done / len(keys))
        subject = Subject(evaluation, fields, shown, in_full, heartbeat)
        title, write = SECTIONS[key]
        parts = []
        for part in write(subject):
            heartbeat(0)
            parts.append(part)
        if parts:
            sections.append(Section(tr(title), parts, is_appendix=bool(done)))
    return issued(fields.title.strip() or default_title(), sections, evaluation, fields, firm)
