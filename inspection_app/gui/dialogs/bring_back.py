"""Field results on their way in. Every row in doubt is settled before anything is recorded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QMainWindow

from inspection_app.content.blocks import Prose, Text, prose
from inspection_app.content.field import returns as words
from inspection_app.core.field.returns import Doubt, Returned
from inspection_app.core.grades import GRADES
from inspection_app.core.importing.recording import Recording, record
from inspection_app.errors import InputError
from inspection_app.grade_names import grade_name
from inspection_app.gui.dialogs.base import Dialog
from inspection_app.gui.messages import tell
from inspection_app.gui.state.jobs import BRIEFLY, Job
from inspection_app.gui.state.state import State
from inspection_app.gui.widgets.controls import Choice
from inspection_app.gui.widgets.layout import button, card, column, controls, label, row
from inspection_app.gui.widgets.prose import ProseView
from inspection_app.gui.widgets.table import TableView
from inspection_app.id_questions import IdQuestion
from inspection_app.language import mark, tr
from inspection_app.progress import Progress
from inspection_app.reading.field_table import FieldTable, UnclearColumn
from inspection_app.reading.options import Pasted, ReadOptions
from inspection_app.reading.rows.parts import as_parts
from inspection_app.reading.values.presets import PRESETS, scale_title
from inspection_app.storage.field_files import read_field_file
from inspection_app.storage.links import gathered_beside


class BringBack(Dialog):
    def __init__(self, window: QMainWindow, state: State, files: Sequence[Path | Pasted]) -> None:
        super().__init__(window, tr("Bring back field results"), 820, 200)
        self._state, self._files, self._job = state, files, Job(self)
        # Those read so far, the answers about each file, and the file that a question is about.
        self._tables: list[FieldTable] = []
        self._options, self._asked_about = [ReadOptions()] * len(files), 0
        # The answer to each row in doubt. None leaves it out.
        self._settled: dict[int, Returned | None] = {}
        self._recording: Recording | None = None
        self.summary, self.question = ProseView(tr("Reading…")), Choice(self._answer)
        self.question.setAccessibleName(tr("Your answer"))
        self.doubts, self.author = TableView(7), QLineEdit(state.report.author)
        self.doubts.grid.selectionModel().selectionChanged.connect(self._offer_answers)
        self.right_id = QLineEdit(placeholderText=tr("the right id"))
        self.right_id.setAccessibleName(tr("the right id"))
        self.right_grade = Choice(lambda grade: self._settle(lambda it: it.settled(grade=grade)))
        self.right_grade.setAccessibleName(tr("Grade found"))
        self.right_grade.setPlaceholderText(tr("It means…"))
        self.use_id = button(
            tr("Use this id"),
            lambda: self._settle(lambda it: it.settled(self.right_id.text().strip())),
        )
        self.take = button("", lambda: self._settle(Doubt.settled))
        self.as_visit = button(
            tr("It is a new visit"),
            lambda: self._settle(lambda it: replace(it.row, is_new_visit=True)),
        )
        self.leave = button("", lambda: self._settle(lambda _: None))
        self.why = ProseView()
        self._doubts_card = card(
            self.doubts,
            self.why,
            controls(
                self.right_id,
                self.use_id,
                self.right_grade,
                self.take,
                self.as_visit,
                self.leave,
                None,
            ),
        )
        self.go = button(tr("Record"), self._go, primary=True)
        self.fill(
            column(
                self.summary,
                row(self.question, None),
                self._doubts_card,
                None,
                row(
                    label(tr("Your name"), self.author),
                    self.author,
                    self.go,
                    button(tr("Cancel"), self.reject),
                ),
            )
        )
        self._doubts_card.hide()
        self._read_next()

    def _read_next(self) -> None:
        self.question.hide()
        self.go.setEnabled(False)
        if len(self._tables) == len(self._files):
            self._compare()
            return
        at = self._asked_about = len(self._tables)
        work = partial(read_field_file, self._files[at], self._options[at], self._state.study)
        self._job.start(work, self._arrive, self._refused)

    def _arrive(self, table: FieldTable) -> None:
        if table.scale_is_in_doubt:
            scales = {scale_title(it): ReadOptions(scales={"": it}) for it in PRESETS}
            self._ask(words.scale_question(table.name), scales)
        elif table.may_have_parts and self._options[len(self._tables)].parts is None:
            self._ask(
                tr("In {file}, several rows have one id. What are they?", file=table.name),
                {
                    as_parts().text: as_parts().options,
                    tr("Slips or second visits: show them"): ReadOptions(parts=False),
                },
            )
        else:
            self._tables.append(table)
            self._read_next()

    def _refused(self, error: InputError) -> None:
        if isinstance(error, UnclearColumn):
            self._ask(
                error.message, {it: ReadOptions(columns={it: error.role}) for it in error.header}
            )
        elif isinstance(error, IdQuestion):
            own = (at for at, it in enumerate(self._tables) if it.name == error.file)
            self._asked_about = min(own, key=lambda at: self._options[at].ids.is_same_stock)
            self._ask(
                error.message,
                {text: ReadOptions.about_ids(it) for text, it in error.answers.items()},
            )
        else:
            self._say(Prose([Text(error.message)], "warning"))

    def _ask(self, question: str, answers: dict[str, ReadOptions]) -> None:
        self.question.offer([*answers.items()], None)
        self.question.setPlaceholderText(tr("choose…"))
        self.question.show()
        self._say(prose(*question.splitlines()))

    def _answer(self, answer: ReadOptions) -> None:
        at = self._asked_about
        self._options[at] = self._options[at].with_answer(answer)
        del self._tables[at:]
        self._read_next()

    def _compare(self, then: Callable[[Recording], None] | None = None) -> None:
        self.go.setEnabled(False)
        self._doubts_card.setEnabled(False)
        author, project = self.author.text().strip(), self._state.origin.project
        compare = partial(record, self._state.study, [*self._tables], author, {**self._settled})

        def work(progress: Progress) -> Recording:
            recording = compare()
            if then and project:  # now, while the other laptop's stick is still at hand
                recording.study = gathered_beside(project, recording.study, progress)
            return recording

        self._job.start(work, then or self._show, self._refused, patience=BRIEFLY)

    def _show(self, recording: Recording) -> None:
        self._recording, doubts = recording, recording.doubts
        self.doubts.show_block(words.doubts_table(doubts, len(self._files) > 1))
        self._doubts_card.setVisible(bool(doubts))
        self._doubts_card.setEnabled(True)
        self.doubts.grid.selectRow(0)
        self._offer_answers()
        self.go.setEnabled(not (doubts or recording.changes_nothing))
        self._say(
            words.recording_text(recording, self._tables, [*self._settled.values()].count(None))
        )

    def _say(self, said: Prose) -> None:
        self.summary.show_block(said)
        self.fit_height()

    def _chosen(self) -> list[Doubt]:
        doubts = self._recording.doubts if self._recording else ()
        return [doubts[at] for span in self.doubts.grid.selected_rows for at in span]

    def _offer_answers(self) -> None:
        """Show the answers that fit the chosen rows.

        Several rows can be settled together, where they have one kind of trouble.
        """
        chosen = self._chosen()
        troubles = {it.trouble for it in chosen}
        trouble = troubles.pop() if len(troubles) == 1 else None
        is_conflict = bool(trouble) and chosen[0].is_a_conflict
        has_one_id = len(chosen) == 1 and (chosen[0].is_about_the_id or chosen[0].is_off_the_sheets)
        self.why.show_block(prose(words.trouble_in_full(chosen[0]) if has_one_id else ""))
        self.right_id.setVisible(has_one_id)
        self.use_id.setVisible(has_one_id)
        self.right_id.setText(chosen[0].row.object_id if has_one_id else "")
        self.right_grade.setVisible(trouble == "unreadable_grade")
        self.right_grade.offer([(grade_name(it), it + 1) for it in GRADES], None)
        self.take.setVisible(is_conflict or trouble in ("unreadable_date", "extra_cells"))
        self.take.setText(tr("Take this row's grade") if is_conflict else tr("Take it as written"))
        self.as_visit.setVisible(trouble == "tested" and not any(it.row.copied for it in chosen))
        self.leave.setEnabled(bool(chosen))
        self.leave.setText(tr("Keep the project's grade") if is_conflict else tr("Leave it out"))

    def _settle(self, answer: Callable[[Doubt], Returned | None]) -> None:
        for doubt in self._chosen():
            self._settled[doubt.at] = answer(doubt)
        self._compare()

    def _go(self) -> None:
        def done(recording: Recording) -> None:
            state = self._state
            state.note_inputs(it for it in self._files if isinstance(it, Path))
            self.accept()
            state.choices = replace(state.choices, plan=recording.plan)
            state.sign(recording.study, mark("Field results"), self.author.text().strip())
            state.requested.emit("field")

        corrects = any(it and it.replaces for it in self._settled.values())
        if corrects and not self.author.text().strip():
            tell(
                self,
                tr(
                    "A corrected grade is kept with the name of whoever corrected it. Enter your "
                    "name."
                ),
            )
        else:
            self._compare(done)
