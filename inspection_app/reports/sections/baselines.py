"""The models that were built here: their columns and method, and whether another beats them."""

from collections.abc import Iterator

from inspection_app.content.baselines.record import baselines_table
from inspection_app.content.baselines.rivalry import against_baselines
from inspection_app.content.blocks import prose
from inspection_app.language import tr
from inspection_app.reports.document import Part
from inspection_app.reports.sections.subject import MOST_LISTED, Subject

# So many models, and so many letters of their columns' names.
_BRIEF, _FULL = (6, 400), (MOST_LISTED, 4_000)


def built_here(subject: Subject) -> Iterator[Part]:
    models = dict.fromkeys([subject.headline[0], *subject.compared])
    table = baselines_table(it.output for it in models)
    if table is None:
        return
    lead = tr(
        "A baseline is a plain model that this program built from the register's own columns."
    )
    # With a model left out, "beats the baselines" could be untrue.
    has_all = len(models) == len(subject.evaluation.models)
    rivalry = against_baselines(subject.evaluation, subject.model).paragraphs if has_all else ()
    yield Part(
        "", [prose(lead, *rivalry), subject.cut(table, *_BRIEF if subject.is_brief else _FULL)]
    )
