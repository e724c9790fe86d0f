"""The command that builds baseline models. It is imported late, since it needs numpy."""

from PySide6.QtWidgets import QMainWindow

from inspection_app.core.baselines.order import check_study
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.study.study import Study
from inspection_app.errors import InputError
from inspection_app.gui.dialogs.baselines import BuildBaselines
from inspection_app.gui.messages import refuse, tell
from inspection_app.gui.state.state import State
from inspection_app.language import mark, tr


def offer_baselines(window: QMainWindow, state: State) -> None:
    def take(study: Study, evaluation: Evaluation) -> None:
        state.change(study, mark("Baseline models"), evaluation)
        if any(not it.output.baseline for it in evaluation.models):
            state.requested.emit("compare")

    try:
        check_study(state.study)
    except InputError as error:
        refuse(window, error)
        return
    if not (state.study.stock.columns or state.study.current):
        lacks = tr(
            "A baseline model learns from columns such as year built or material, and this project "
            "has none. Add your register under File, “Add to the project…”."
        )
        tell(window, lacks)
        return
    dialog = BuildBaselines(window, state.study)
    dialog.built.connect(take)
    dialog.open()
