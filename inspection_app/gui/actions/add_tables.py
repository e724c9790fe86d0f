"""Adding tables to the open study, one after another, each after a look at what it would change."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtWidgets import QMainWindow

from inspection_app.errors import InputError
from inspection_app.gui.actions.table_reader import Recipe, TableReader
from inspection_app.gui.state.state import State
from inspection_app.language import mark, tr
from inspection_app.reading.options import Pasted, ReadOptions

if TYPE_CHECKING:
    from inspection_app.core.evaluation import Evaluation
    from inspection_app.core.study.study import Study
    from inspection_app.reading.reader import Request


@dataclass(frozen=True)
class _Item:
    file: Path | Pasted
    purpose: Literal["added", "attributes"] = "added"
    # For a survey of its own: its name, or "" to propose one.
    survey: str | None = None


class AddTables:
    def __init__(
        self,
        window: QMainWindow,
        state: State,
        reader: TableReader,
        open_instead: Callable[[Sequence[Path | Pasted]], None],
        bring_back: Callable[[Sequence[Path | Pasted]], None],
    ) -> None:
        self._window, self._state, self._bring_back = window, state, bring_back
        self._reader, self._open_instead = reader, open_instead

    def add(
        self,
        tables: Sequence[Path | Pasted],
        attributes: Sequence[Path] = (),
        options: ReadOptions | None = None,
        then: Callable[[], None] = lambda: None,
        *,
        surveys: Sequence[tuple[str, Path]] = (),
    ) -> None:
        queue = [
            *map(_Item, tables),
            *(_Item(file, survey=name) for name, file in surveys),
            *(_Item(it, "attributes") for it in attributes),
        ]
        self._next(queue, options or ReadOptions(), then)

    def _next(self, queue: Sequence[_Item], options: ReadOptions, then: Callable[[], None]) -> None:
        if not queue:
            then()
            return
        file, purpose, survey = queue[0].file, queue[0].purpose, queue[0].survey

        def request() -> Request:
            from inspection_app.reading.reader import Request
            from inspection_app.storage.project import project_among

            if isinstance(file, Path) and project_among([file]):
                raise InputError(
                    tr("{file} is a project too. Only tables can be added to one.", file=file.name)
                )
            return Request([file], purpose=purpose)

        def read(table: Study, recipe: Recipe) -> None:
            from inspection_app.gui.dialogs.add_table import AddTable

            # A table that names one of the project's surveys belongs to that one.
            named = survey or table.survey.name
            if named and (place := self._state.study.place_of(named)) is not None:
                self._state.view_survey(place)
            dialog = AddTable(
                self._window,
                self._state.study,
                table,
                self._state.choices.model,
                survey,
                recipe.options.ids,
            )
            rest = partial(self._next, queue[1:], options, then)
            dialog.added.connect(
                lambda study, evaluation: self._take(study, evaluation, recipe, rest)
            )
            dialog.read_again.connect(
                lambda answer: self._next(queue, recipe.options.with_answer(answer), then)
            )
            dialog.versions_to_compare.connect(self._compare)
            dialog.opened_instead.connect(lambda: self._open_instead([it.file for it in queue]))
            dialog.brought_back_instead.connect(lambda: self._bring_back([it.file for it in queue]))
            dialog.open()

        self._reader.read(request, options, read)

    def _take(
        self, study: Study, evaluation: Evaluation | None, recipe: Recipe, then: Callable[[], None]
    ) -> None:
        state = self._state
        state.note_inputs(recipe.paths)
        has_more_surveys = study.latest > state.study.latest
        state.change(study, mark("Added table"), evaluation)
        if has_more_surveys:
            state.requested.emit("surveys")
        then()

    def _compare(self, new: str, old: str) -> None:
        evaluation = self._state.evaluation
        if evaluation and {new, old} <= {it.name for it in evaluation.models}:
            self._state.choose(model=new, rival=old)
            self._state.requested.emit("compare")
