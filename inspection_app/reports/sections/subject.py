"""What the sections of a report are written from."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from inspection_app.content.blocks import Cell, Marked, Prose, Table, paragraph
from inspection_app.content.study import sources
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.records import ReportFields
from inspection_app.language import shortened, tr
from inspection_app.progress import Progress
from inspection_app.reports.document import Item, Part

MOST_LISTED, MOST_IN_FULL = 50, 5


@dataclass(frozen=True)
class Subject:
    evaluation: Evaluation
    fields: ReportFields
    # Those chosen for the report. Page one is about the first.
    compared: Sequence[ModelEvaluation]
    # Whether long lists are given whole, as in a workbook.
    in_full: bool
    is_brief: bool
    # Lets a long step be cancelled.
    heartbeat: Progress

    @property
    def model(self) -> ModelEvaluation:
        return self.compared[0]

    @property
    def models(self) -> Sequence[ModelEvaluation]:
        """Return the models that have a part of their own in each appendix."""
        return self.compared if self.fields.models or self.in_full else self.compared[:MOST_IN_FULL]

    @property
    def headline(self) -> tuple[ModelEvaluation, Outcome]:
        """Return the decided model and rule as they stand today, or else the advised ones."""
        decision, advice = self.evaluation.decision, self.evaluation.advice
        for model in self.compared[:1] if decision and not decision.model else advice.ranking:
            if decision and decision.model in (None, model.name) and decision.rule in model.rules:
                return model, model.rules[decision.rule]
        return advice.model, advice.outcome

    def in_words(self, block: Prose) -> Prose:
        """Return the text with columns as words and names cut to fit.

        It is not for the engineer's own text.
        """
        models = {model.name: shortened(model.name, 40) for model in self.evaluation.models}
        columns = self.model.output.stock.columns
        names = {it: column_name(it) for it in columns if column_name(it) != it} | models
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        # Not within a longer word, or a file's name.
        pattern = re.compile(rf"(?<!\w)({choices})(?!\.?\w)")
        paragraphs = [
            replace(it, text=pattern.sub(lambda found: names[found[1]], it.text))
            for it in block.paragraphs
        ]
        return replace(block, paragraphs=paragraphs)

    def cut(self, table: Table, most: int = MOST_LISTED, letters: int = 40) -> Table:
        """Return a table of users' rows cut to `most` rows and `letters` a cell, unless in full."""
        if self.in_full:
            return table
        rows = [*table.rows[:most]]
        is_long = any(isinstance(it, str) and len(it) > letters for row in rows for it in row)
        notes = [
            table.note,
            sources.cut_note(most, len(table.rows)),
            tr("Long texts are shortened.") if is_long else "",
        ]
        return replace(
            table,
            rows=[[_short(cell, letters) for cell in row] for row in rows],
            note=paragraph(*notes),
        )


Writer = Callable[[Subject], Iterator[Part]]


def for_each_model(items: Callable[[Subject, ModelEvaluation], Sequence[Item]]) -> Writer:
    return lambda subject: (Part(model.name, items(subject, model)) for model in subject.models)


def column_name(column: str) -> str:
    """Return a name such as year_built or YearBuilt as people write it."""
    return shortened(re.sub(r"_+|(?<=[a-z])(?=[A-Z][a-z])", " ", column)) or column


def _short(cell: Cell, letters: int) -> Cell:
    is_users = isinstance(cell, str) and not isinstance(cell, Marked)
    return shortened(str(cell), letters) if is_users and len(str(cell)) > letters else cell
