"""Messages, and the system's file dialogs."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QDir, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from inspection_app.errors import InputError
from inspection_app.language import tr

_BUTTON = QMessageBox.StandardButton
LAYER_ENDINGS = "*.geojson *.json *.gpkg *.kml *.kmz *.shp *.zip"
_folder = QDir.currentPath()


def tell(parent: QWidget, text: str, details: str = "") -> QMessageBox:
    box = _box(parent, QMessageBox.Icon.Warning, text, _BUTTON.Ok)
    box.setDetailedText(details)
    box.open()
    return box


def refuse(parent: QWidget, error: InputError) -> None:
    tell(parent, error.message)


def ask_about_unsaved(
    parent: QWidget, save: Callable[[], None], discard: Callable[[], None]
) -> None:
    question = tr("Your work is not saved. Save it as a project first?")
    box = _box(
        parent, QMessageBox.Icon.Question, question, _BUTTON.Save | _BUTTON.Discard | _BUTTON.Cancel
    )
    box.setDefaultButton(_BUTTON.Save)
    # Qt's own Ukrainian for it reads like Cancel.
    box.button(_BUTTON.Discard).setText(tr("Don't save"))

    def answered(answer: int) -> None:
        if answer == _BUTTON.Save:
            save()
        elif answer == _BUTTON.Discard:
            discard()

    box.finished.connect(answered)
    box.open()


def ask(
    parent: QWidget, question: str, answers: Mapping[str, Callable[[], None]], cancel: str = ""
) -> None:
    """Ask a question, with a button for each answer and what it does.

    The first is the default, so it must be safe.
    """
    box = _box(parent, QMessageBox.Icon.Question, question, _BUTTON.Cancel)
    actions = {
        box.addButton(text, QMessageBox.ButtonRole.AcceptRole): it for text, it in answers.items()
    }
    box.setDefaultButton(next(iter(actions)))
    if cancel:
        box.button(_BUTTON.Cancel).setText(cancel)

    def answered() -> None:
        for pressed, action in actions.items():
            if pressed is box.clickedButton():
                action()

    box.finished.connect(answered)
    box.open()


def use_folder_of(path: Path) -> None:
    """Make file dialogs start in this file's folder, where the user last was."""
    global _folder
    _folder = str(path.absolute().parent)


def ask_open_paths(parent: QWidget, title: str, kinds: str, *, many: bool = True) -> list[Path]:
    filters = f"{kinds};;{tr('All files')} (*)"
    if many:
        names = QFileDialog.getOpenFileNames(parent, title, _folder, filters)[0]
    else:
        names = [QFileDialog.getOpenFileName(parent, title, _folder, filters)[0]]
    paths = [Path(name) for name in names if name]
    if paths:
        use_folder_of(paths[0])
    return paths


def ask_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _folder)
    return Path(name) if name else None


def ask_save_path(
    parent: QWidget, title: str, suggested: str, kinds: Mapping[str, str]
) -> Path | None:
    """Ask where to save, and return a path with one of the endings that `kinds` names, or None."""
    filters = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
    name, chosen = QFileDialog.getSaveFileName(
        parent, title, str(Path(_folder, suggested)), ";;".join(filters)
    )
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() not in kinds:
        path = Path(name + filters.get(chosen, next(iter(kinds))))
        # The dialog asked about replacing another name.
        if path.exists():
            tell(
                parent,
                tr(
                    "{file} already exists. To replace it, choose it by its full name.",
                    file=path.name,
                ),
            )
            return None
    use_folder_of(path)
    return path


def table_kinds() -> str:
    tables = "*.csv *.txt *.tsv *.xlsx *.xlsm *.xls *.ods"
    return f"{tr('Tables, layers and projects')} ({tables} {LAYER_ENDINGS} *.dbf *.inspection)"


def _box(
    parent: QWidget, icon: QMessageBox.Icon, text: str, buttons: QMessageBox.StandardButton
) -> QMessageBox:
    box = QMessageBox(icon, "Inspection App", text, buttons, parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
