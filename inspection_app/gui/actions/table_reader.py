"""Reading tables for the window: earlier answers are tried, and what is unclear is asked.

The modules that read are imported by the worker, so that the window starts at once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from inspection_app.gui.actions.loading import Loading
from inspection_app.gui.state.preferences import Preferences
from inspection_app.language import tr
from inspection_app.progress import Progress
from inspection_app.reading.options import Pasted, ReadOptions

if TYPE_CHECKING:
    from inspection_app.core.study.study import Study
    from inspection_app.reading.reader import Attempt, Request
    from inspection_app.reading.remembered import Recalled


@dataclass(frozen=True)
class Recipe:
    """Records how a study was read, so that the import step can be shown again."""

    request: Request
    options: ReadOptions
    # Of the headers as first found, before any answer changed the sheet.
    signature: str

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(it for it in (*self.request.files, self.request.truth) if isinstance(it, Path))


Done = Callable[["Study", Recipe], None]
Add = Callable[[Sequence[Path | Pasted], Sequence[Path], ReadOptions], None]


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
        """Read the tables in the background, and ask about what is unclear.

        `request` is made in the worker. `add` is offered for a table that lacks one side.
        """
        remembered = self._preferences.remembered_answers()

        def work(progress: Progress) -> Recalled:
            from inspection_app.reading.remembered import read_with_remembered

            return read_with_remembered(request(), options, remembered, progress)

        def arrived(found: Recalled) -> None:
            attempt = found.attempt
            # A plain register opens unasked, unless it might be meant for the open project.
            is_plain = not attempt.question or (add is None and attempt.is_plain_register)
            if attempt.study and is_plain and not found.doubt:
                done(attempt.study, Recipe(attempt.request, attempt.options, found.signature))
            else:
                self._ask(found, done, add)

        self._loading.run(tr("Reading…"), work, arrived)

    def review(self, recipe: Recipe, done: Done) -> None:
        from inspection_app.reading.reader import begin, finish
        from inspection_app.reading.remembered import Recalled

        options = replace(recipe.options, skip_invalid=False)
        self._loading.run(
            tr("Reading…"),
            lambda progress: finish(begin(recipe.request, options), progress),
            lambda attempt: self._ask(Recalled(attempt, recipe.signature), done, None),
        )

    def _ask(self, first: Recalled, done: Done, add: Add | None) -> None:
        from inspection_app.gui.dialogs.import_step import ImportStep
        from inspection_app.reading.remembered import to_remember

        preferences = self._preferences

        def remember(attempt: Attempt) -> str:
            # Choosing another inspection file in the dialog makes it another set of headers.
            is_same = attempt.request is first.attempt.request
            signature = first.signature if is_same else attempt.signature
            earlier = preferences.remembered_answers().get(signature)
            preferences.remember_answers(signature, to_remember(attempt, earlier))
            return signature

        def settled(attempt: Attempt) -> None:
            assert attempt.study is not None
            done(attempt.study, Recipe(attempt.request, attempt.options, remember(attempt)))

        def send_to_add(attempt: Attempt) -> None:
            remember(attempt)
            files = [it for it in attempt.request.files if isinstance(it, Path | Pasted)]
            if add:
                add(files, (), attempt.options)

        dialog = ImportStep(self._window, first.attempt, first.doubt, can_add=add is not None)
        dialog.settled.connect(settled)
        dialog.sent_to_add.connect(send_to_add)
        dialog.forgotten.connect(lambda it: preferences.remember_answers(it, ReadOptions()))
        dialog.open()
