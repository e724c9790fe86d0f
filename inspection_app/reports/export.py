"""Writing a report in the format that its file's ending names."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from inspection_app.core.evaluation import Evaluation
from inspection_app.core.study.records import ReportFields
from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.progress import Progress, stage, unwatched
from inspection_app.reports.document import Document
from inspection_app.reports.firm import NO_FIRM, Firm
from inspection_app.reports.json_output import to_json
from inspection_app.reports.sections import build, chosen_models
from inspection_app.storage.safe_write import replacing

DOCUMENT_FORMATS = (".pdf", ".docx", ".html", ".xlsx")
FORMATS = (*DOCUMENT_FORMATS, ".json")


def format_of(path: Path, endings: Sequence[str] = FORMATS) -> str:
    if path.suffix.lower() not in endings:
        raise InputError(
            tr(
                "A report's name must end in {endings}: {file} does not.",
                endings=", ".join(endings),
                file=path.name,
            )
        )
    return path.suffix.lower()


def export_report(
    path: Path,
    evaluation: Evaluation,
    fields: ReportFields,
    *,
    brief: bool = False,
    firm: Firm = NO_FIRM,
    inputs: Iterable[Path] = (),
    progress: Progress = unwatched,
) -> None:
    ending = format_of(path)
    if ending == ".json":
        with replacing(path, inputs, progress) as file:
            file.write(f"{to_json(_only(evaluation, fields))}\n".encode())
    else:
        write = partial(build, evaluation, fields, ending == ".xlsx", firm=firm, brief=brief)
        write_document(path, write, inputs, progress)


def write_document(
    path: Path,
    write: Callable[[Progress], Document],
    inputs: Iterable[Path] = (),
    progress: Progress = unwatched,
) -> None:
    """Save the document that `write` makes, in the format that the path's ending names.

    `write` is called once the file is open, so a bad target is refused before the wait.
    """
    ending = format_of(path, DOCUMENT_FORMATS)
    with replacing(path, inputs, progress) as file:
        # Resampling releases the GIL, so it runs while the format's library is imported.
        with ThreadPoolExecutor(1) as writer:
            document = writer.submit(write, stage(progress, 0, 0.2))
            render = _renderer(ending)
        file.write(render(document.result(), stage(progress, 0.2, 1)))


def _renderer(ending: str) -> Callable[[Document, Progress], bytes]:
    """Import and return only this format's renderer, since each library is slow to import."""
    if ending == ".pdf":
        from inspection_app.reports.formats.pdf import pdf as render
    elif ending == ".docx":
        from inspection_app.reports.formats.word import word as render
    elif ending == ".html":
        from inspection_app.reports.formats.web_page import web_page as render
    else:
        from inspection_app.reports.formats.workbook import workbook as render
    return render


def _only(evaluation: Evaluation, fields: ReportFields) -> Evaluation:
    names = {model.name for model in chosen_models(evaluation, fields)}
    return replace(
        evaluation,
        models=tuple(model for model in evaluation.models if model.name in names),
        comparisons=tuple(pair for pair in evaluation.comparisons if {pair.a, pair.b} <= names),
    )
