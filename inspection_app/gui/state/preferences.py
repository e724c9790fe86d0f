"""What the window remembers between runs. docs/formats.md describes the file."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from inspection_app.errors import InputError
from inspection_app.reading.options import ReadOptions
from inspection_app.reports.firm import Firm, read_logo

APPLICATION = "inspection-app"
_MOST_RECENT = 8

# The answers that hold for the next file with the same headers.
_REMEMBERED = (
    "sheets",
    "truth_sheet",
    "columns",
    "grades",
    "scales",
    "crs",
    "parts",
    "higher_is",
    "score_edges",
)


class Preferences:
    def __init__(self, file: Path | None = None) -> None:
        ini = QSettings.Format.IniFormat
        user = QSettings.Scope.UserScope
        self._store = (
            QSettings(str(file), ini) if file else QSettings(ini, user, APPLICATION, "preferences")
        )
        local = QStandardPaths.StandardLocation.AppLocalDataLocation
        # For what is too large to roam with the user's profile.
        self.data_folder = file.parent if file else Path(QStandardPaths.writableLocation(local))
        self._logo = self.data_folder / "logo.png"

    def text(self, name: str) -> str:
        value = self._store.value(name)
        return value if isinstance(value, str) else ""

    def set_text(self, name: str, value: str) -> None:
        self._store.setValue(name, value)
        self._store.sync()

    @property
    def geometry(self) -> QByteArray:
        return QByteArray.fromBase64(self.text("geometry").encode())

    def set_geometry(self, geometry: QByteArray) -> None:
        self.set_text("geometry", bytes(geometry.toBase64().data()).decode())

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self.text("recent").split("\n") if line]

    def add_recent(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self.set_text("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))

    @property
    def firm(self) -> Firm:
        """Return the firm, with the program's own copy of its logo, so the original may move."""
        try:
            return Firm(self.text("firm"), read_logo(self._logo))
        except InputError:  # there is none
            return Firm(self.text("firm"))

    def set_logo(self, logo: bytes) -> None:
        from inspection_app.storage.safe_write import replacing

        with suppress(OSError):  # saving then says what is wrong
            self.data_folder.mkdir(parents=True, exist_ok=True)
        with replacing(self._logo) as file:
            file.write(logo)

    def remembered_answers(self) -> dict[str, ReadOptions]:
        """Return the earlier answers, by the signature of the headers that they were given for."""
        found = {}
        for key in self._store.allKeys():
            if key.startswith("answers/"):
                try:
                    stored = json.loads(self.text(key))
                    answers = ReadOptions(
                        **stored | {"sheets": tuple(stored["sheets"]), "survey_order": ()}
                    )
                except (InputError, ValueError, TypeError, KeyError, AttributeError):
                    continue  # the question is simply asked again
                found[key.removeprefix("answers/")] = answers
        return found

    def remember_answers(self, signature: str, answers: ReadOptions) -> None:
        if answers == ReadOptions():
            self._store.remove(f"answers/{signature}")
        else:
            kept = {name: it for name, it in asdict(answers).items() if name in _REMEMBERED}
            self.set_text(f"answers/{signature}", json.dumps(kept))
