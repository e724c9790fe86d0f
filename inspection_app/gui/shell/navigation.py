"""The bar above the pages: the file, the model, and the way to the report."""

from PySide6.QtWidgets import QFrame

from inspection_app.gui import icons
from inspection_app.gui.state.state import State
from inspection_app.gui.theme import PAD, TIGHT
from inspection_app.gui.widgets.controls import Choice, command_button
from inspection_app.gui.widgets.layout import controls, label, tooltip
from inspection_app.language import shortened, tr, trn, trn_if_any


class TopBar(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._state = state
        self.file = command_button(state, "", "sources")
        self.file.setToolTip(tooltip(tr("What was read")))
        self.file.setAccessibleName(tr("What was read"))
        self.badge = label()
        self.badge.setObjectName("badge")
        self.model = Choice(lambda name: state.choose(model=name))
        self._model_label = label(tr("Model"), self.model)
        self.survey = Choice(state.view_survey)
        self._survey_label = label(tr("Survey"), self.survey)
        self.survey.setMaximumWidth(160)
        self.mode = Choice(state.set_matrix_mode)
        self._mode_label = label(tr("Matrices show"), self.mode)
        modes = [(tr("counts"), "counts"), (tr("row shares"), "shares"), (tr("cost"), "cost")]
        self.mode.offer(modes, state.matrix_mode)
        self.export = command_button(state, tr("Export report…"), "report", primary=True)
        layout = controls(
            self.file,
            self._survey_label,
            self.survey,
            self._model_label,
            self.model,
            self.badge,
            None,
            self._mode_label,
            self.mode,
            self.export,
        )
        layout.setContentsMargins(PAD, TIGHT, PAD, TIGHT)
        self.setLayout(layout)
        state.changed.connect(self.follow)

    def offer_modes(self, has_matrices: bool) -> None:
        self._mode_label.setVisible(has_matrices)
        self.mode.setVisible(has_matrices)

    def follow(self) -> None:
        evaluation = self._state.evaluation
        self.setVisible(self._state.is_open)
        if not self._state.is_open:
            return
        for about_a_model in (self._model_label, self.model, self.export):
            about_a_model.setVisible(evaluation is not None)
        study = self._state.study
        self.survey.offer(
            [(it.name, at) for at, it in enumerate(study.graded_surveys)], study.current
        )
        for part in (self._survey_label, self.survey):
            part.setVisible(study.latest > 0)
        results = evaluation.results if evaluation else self._state.study.results()
        self.file.setIcon(icons.icon("file-spreadsheet"))
        more = f" +{len(results.sources) - 1}" if len(results.sources) > 1 else ""
        self.file.setText(f"{shortened(results.sources[0].name, 28)}{more}".replace("&", "&&"))
        self.model.offer([(it.name, it.name) for it in results.models], self._state.choices.model)
        models = len(results.models)
        self._model_label.setText(
            trn("{n} model", "{n} models", models) if models > 1 else tr("Model")
        )
        left_out = sum(notice.count for notice in results.notices if notice.code == "rows_left_out")
        built = results.survey.baselines.get(self._state.choices.model)
        flags = [
            tr("Built here") if built else "",
            tr("May know the answer") if built and built.may_leak else "",
            tr("Simulated data") if results.simulated else "",
            trn_if_any("{n} row left out", "{n} rows left out", left_out),
            tr("Earlier answers reused")
            if any(it.code == "answers_reused" for it in results.notices)
            else "",
        ]
        self.badge.setText(" · ".join(filter(None, flags)))
        self.badge.setVisible(any(flags))
