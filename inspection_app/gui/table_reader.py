"""Reading tables for the window: earlier answers are tried, and what is unclear is asked.

The modules that read are imported by the worker, so that the window starts at once.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from inspection_app.core.notices import Notice
from inspection_app.gui.loading import Loading
from inspection_app.gui.preferences import Preferences
from inspection_app.language import tr
from inspection_app.progress import Progress, stage
from inspection_app.reading.options import Pasted, ReadOptions

if TYPE_CHECKING:
    from inspection_app.core.study.study import Study
    from inspection_app.reading.reader import Attempt, Request


@dataclass(frozen=True)
class Recipe:
    """How a study was read, so that the import step can be shown again."""

    request: Request
    options: ReadOptions
    # Of the headers as first found, before any answer changed the sheet.
    signature: str

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(it for it in (*self.request.files, self.request.truth) if isinstance(it, Path))


Done = Callable[["Study", Recipe], None]
Add = Callable[[Sequence[Path | Pasted]], None]


class TableReader:
    def __init__(self, window: QMainWindow, preferences: Preferences, loading: Loading) -> None:
        self._window, self._preferences, self._loading = window, preferences, loading

    def read(
        self,
        request: Callable[[], Request],
        options: ReadOptions,
        done: Done,
        add: Add | None = None,
    ) -> None:
        """`request` is made in the worker. `add` is offered for a table with no true grades."""
        remembered = self._preferences.remembered_answers()

        def arrived(found: tuple[Attempt, str]) -> None:
            attempt, signature = found
            if attempt.study:
                done(attempt.study, Recipe(attempt.request, attempt.answers, signature))
            else:
                self._ask(attempt, signature, done, add)

        self._loading.run(
            tr("Reading…"),
            lambda progress: _read(request(), options, remembered, progress),
            arrived,
        )

    def review(self, recipe: Recipe, done: Done) -> None:
        options = replace(recipe.options, skip_invalid=False)
        self._loading.run(
            tr("Reading…"),
            lambda progress: _read(recipe.request, options, {}, progress)[0],
            lambda attempt: self._ask(attempt, recipe.signature, done, None),
        )

    def _ask(self, first: Attempt, signature: str, done: Done, add: Add | None) -> None:
        from inspection_app.gui.dialogs.import_step import ImportStep

        def settled(attempt: Attempt) -> None:
            # Choosing another inspection file in the dialog makes it another set of headers.
            headers = signature if attempt.request is first.request else attempt.signature
            self._preferences.remember_answers(headers, attempt.answers)
            assert attempt.study is not None
            done(attempt.study, Recipe(attempt.request, attempt.answers, headers))

        dialog = ImportStep(self._window, first)
        dialog.settled.connect(settled)
        if add:
            dialog.offer_adding(add)
        dialog.open()


def _read(
    request: Request,
    options: ReadOptions,
    remembered: Mapping[str, ReadOptions],
    progress: Progress,
) -> tuple[Attempt, str]:
    from inspection_app.reading.reader import begin, finish

    attempt = begin(request, options)
    progress(0.1)
    signature = attempt.signature
    earlier = remembered.get(signature) if options == ReadOptions() else None
    if earlier:
        attempt = begin(request, earlier)
    finish(attempt, stage(progress, 0.1, 1))
    if earlier and (study := attempt.study):
        notices = (Notice("answers_reused"), *study.survey.notices)
        attempt.study = study.with_survey(replace(study.survey, notices=notices))
    return attempt, signature
