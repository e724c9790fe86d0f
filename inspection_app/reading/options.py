"""What a user can tell the reader."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from inspection_app.errors import InputError
from inspection_app.id_questions import NOT_ANSWERED, IdAnswers
from inspection_app.language import tr
from inspection_app.reading.column_roles import (
    ID,
    PREDICTED,
    ROLES,
    TRUE,
)
from inspection_app.reading.values.presets import edges_of
from inspection_app.typed_options import option

UNINSPECTED = "uninspected"
# Limits an option to a file or a column: "survey.csv::state", "y_pred::0", "truth::state::5".
WITHIN, TRUTH_FILE = "::", "truth"
TRUE_IN_ROWS, TRUE_IN_COLUMNS = AXES = ("true-in-rows", "true-in-columns")
HigherIs = Literal["worse", "better"]
DIRECTIONS: tuple[HigherIs, ...] = get_args(HigherIs)
# Those that are told apart without being named, and what people call them.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
}


@dataclass(frozen=True)
class Pasted:
    """Holds a table that was copied from a spreadsheet."""

    text: str


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Holds the user's answers for all files that are read together; each takes what applies."""

    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    truth_sheet: str | None = None
    truth_encoding: str | None = None
    # Each column's header, and its role.
    columns: Mapping[str, str] = field(default_factory=dict)
    # Each label, and its grade from 1 to 4; None stands for "not inspected".
    grades: Mapping[str, int | None] = field(default_factory=dict)
    # A preset's name or an index's edges, for a file, for a column, or under "" for all.
    scales: Mapping[str, str] = field(default_factory=dict)
    # For a confusion matrix, one of AXES.
    matrix: str | None = None
    skip_invalid: bool = False
    # The names in a survey column, oldest first, where they do not show that themselves.
    survey_order: tuple[str, ...] = ()
    ids: IdAnswers = NOT_ANSWERED
    # The system of the columns x and y, or of a layer, such as "EPSG:5564".
    crs: str | None = None
    # Whether rows that share an id are parts of one object, or repeats; None until it is said.
    parts: bool | None = None
    # How to read a score: its direction, and the vendor's edges as typed, such as "0.2/0.5/0.8".
    higher_is: HigherIs | None = None
    score_edges: str = ""
    # Whether the models that may be one are; None until the user has said.
    one_model: bool | None = None
    # The files are of one time, so an id that has another grade in each is an invalid row.
    one_survey: bool = False

    def __post_init__(self) -> None:
        for scale in self.scales.values():
            edges_of(scale)
        if self.higher_is not in (*DIRECTIONS, None):
            raise InputError(tr("A higher score is one of: {names}.", names=", ".join(DIRECTIONS)))
        if self.matrix not in (*AXES, None):
            raise InputError(tr("A matrix is read as one of: {names}.", names=", ".join(AXES)))
        for role in self.columns.values():
            if role not in ROLES:
                raise InputError(
                    tr(
                        "“{role}” is not a column's role. Choose from: {roles}.",
                        role=role,
                        roles=", ".join(ROLES),
                    )
                )
        for label, grade in self.grades.items():
            if grade not in (1, 2, 3, 4, None):
                raise InputError(
                    tr(
                        "The grade for “{label}” must be 1, 2, 3, 4 or {uninspected}.",
                        label=label,
                        uninspected=UNINSPECTED,
                    )
                )

    def with_answer(self, answer: "ReadOptions") -> "ReadOptions":
        return replace(
            self,
            sheets=(*answer.sheets, *self.sheets),
            truth_sheet=answer.truth_sheet or self.truth_sheet,
            columns={**self.columns, **answer.columns},
            grades={**self.grades, **answer.grades},
            scales={**self.scales, **answer.scales},
            matrix=answer.matrix or self.matrix,
            survey_order=answer.survey_order or self.survey_order,
            ids=self.ids.with_answer(answer.ids),
            one_model=self.one_model if answer.one_model is None else answer.one_model,
            parts=self.parts if answer.parts is None else answer.parts,
            higher_is=answer.higher_is or self.higher_is,
            one_survey=self.one_survey or answer.one_survey,
        )

    @classmethod
    def about_ids(cls, answer: IdAnswers) -> "ReadOptions":
        """Return the options that give an answer to an `IdQuestion`."""
        return cls(columns={answer.column: ID}) if answer.column else cls(ids=answer)

    def with_grades_of(self, other: "ReadOptions") -> "ReadOptions":
        return replace(self, grades=other.grades, scales=other.scales)

    def as_options(self) -> tuple[str, ...]:
        single = {
            "--encoding": self.encoding,
            "--truth-sheet": self.truth_sheet,
            "--truth-encoding": self.truth_encoding,
            "--matrix": self.matrix,
            "--crs": self.crs,
            "--higher-is": self.higher_is,
            "--score-edges": self.score_edges,
        }
        return (
            *(option("--sheet", sheet) for sheet in self.sheets),
            *(option(flag, value) for flag, value in single.items() if value),
            *(option("--column", f"{role}={header}") for header, role in self.columns.items()),
            *(option("--scale", within(place, it)) for place, it in self.scales.items()),
            *(
                option("--grade", f"{label}={it or UNINSPECTED}")
                for label, it in self.grades.items()
            ),
            *(option("--survey-order", name) for name in self.survey_order),
            *self.ids.as_options(),
            *{True: ["--one-model"], False: ["--no-one-model"], None: []}[self.one_model],
            *{True: ["--parts"], False: ["--no-parts"], None: []}[self.parts],
            *(["--one-survey"] if self.one_survey else []),
            *(["--skip-invalid"] if self.skip_invalid else []),
        )


def within(*parts: str) -> str:
    return WITHIN.join(filter(None, parts))


def roles_by_header(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return each header's role, or raise if one was given two.

    A header given for both grades is the true one in the file of true grades.
    """
    pairs = list(pairs)
    roles: dict[str, str] = {}
    for header, role in pairs:
        if role == TRUE and (header, PREDICTED) in pairs:
            header = within(TRUTH_FILE, header)
        if roles.setdefault(header, role) != role:
            raise InputError(tr("Column “{column}” was given two roles.", column=header))
    return roles


def encoding_name(encoding: str) -> str:
    known = ENCODINGS.get(encoding)
    return f"{known} ({encoding})" if known and encoding.startswith("cp") else known or encoding
