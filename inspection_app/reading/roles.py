"""Which column is what. A column is matched by its name, never by its position."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from inspection_app.errors import InputError
from inspection_app.language import tr
from inspection_app.reading import names
from inspection_app.reading.options import (
    EXTRA,
    ID,
    MODEL,
    PREDICTED,
    PROBABILITIES,
    TRUE,
    ReadOptions,
    option,
    quoted,
    role_name,
)
from inspection_app.reading.question import NoTrueGrades, Question
from inspection_app.reading.table import header_as_written

# "results" holds both sides. "predictions" is joined to a "truth" file. "new" awaits inspection.
# "added" joins a project by id, whatever it holds; of "attributes", only the extra columns do.
Purpose = Literal["results", "predictions", "truth", "new", "added", "attributes"]


@dataclass(frozen=True)
class Roles:
    by_header: dict[str, str]
    # Headers whose role the user gave.
    given: frozenset[str]
    # The label in each probability column's name.
    labels: dict[str, str]
    # Columns named like the probability columns, for a number that is no grade: "p0".
    strays: dict[str, str]
    # A column of true grades that a separate inspection file overrides.
    overridden: str | None

    def headers(self, *roles: str) -> list[str]:
        return [header for header, role in self.by_header.items() if role in roles]

    @property
    def has_predictions(self) -> bool:
        return bool(self.headers(PREDICTED, *PROBABILITIES) or self.strays)

    def header(self, role: str) -> str | None:
        return next(iter(self.headers(role)), None)


def match_header(header: Sequence[str], wished: str) -> str | None:
    """The column that a user means, who may not have typed its letter case."""
    wished = " ".join(wished.split())
    alike = [name for name in header if name.casefold() == wished.casefold()]
    return wished if wished in header else next(iter(alike), None)


def assign(header: Sequence[str], options: ReadOptions, purpose: Purpose) -> Roles:
    """Each column's role, with rivals for a role left in: `check` asks about them."""
    given = {
        name: role
        for wished, role in options.columns.items()
        if (name := match_header(header, wished))
        # An inspection file may use the prediction's header for its own grades.
        and (purpose != "truth" or role in (ID, TRUE, EXTRA))
    }
    free = {name: header_as_written(name) for name in header if name not in given}
    found = {name: role for name, text in free.items() if (role := names.role_of(text))}
    targets = {names.squeezed(x) for text in header if (x := names.predicted_column(text))}
    found |= {name: TRUE for name, text in free.items() if names.squeezed(text) in targets}

    rest = {name: text for name, text in free.items() if name not in found}
    grades, labels, strays = _probability_columns(rest, names.Scale(options.grades))
    found |= {name: PROBABILITIES[grade] for name, grade in grades.items()}

    taken = {*found.values(), *given.values()}
    trusts_vague_truth = purpose == "truth" or (
        purpose in ("results", "added") and PREDICTED in taken
    )
    for name, text in rest.items():
        role = names.vague_role_of(text)
        if role and role not in taken and (role != TRUE or trusts_vague_truth):
            found.setdefault(name, role)

    roles = {name: role for name, role in found.items() if role not in given.values()} | given
    own_truth = [name for name, role in roles.items() if role == TRUE and purpose == "predictions"]
    kept = {
        name: role
        for name, role in roles.items()
        if name not in own_truth and (purpose != "truth" or role in (ID, TRUE))
    }
    return Roles(
        {name: kept.get(name, EXTRA) for name in header},
        frozenset(given),
        labels,
        {} if purpose == "truth" else strays,
        next(iter(own_truth), None),
    )


def fits(header: list[str], options: ReadOptions, purpose: Purpose) -> bool:
    """Whether a sheet with this header holds what is wanted."""
    roles = assign([cell.strip() for cell in header], options, purpose)
    if purpose in ("added", "attributes"):
        return bool(roles.headers(ID, PREDICTED, *PROBABILITIES))
    return bool(
        roles.headers(TRUE) if purpose == "truth" else roles.headers(PREDICTED, *PROBABILITIES)
    )


def check(file: str, roles: Roles, purpose: Purpose) -> None:
    """Ask about a role that has no column, or more than one."""
    if len(roles.by_header) == 1 and not roles.headers(TRUE, PREDICTED):
        raise InputError(
            tr(
                "{file} has only one column, {column}. A table needs the true grade and the "
                "model's, parted by a comma, semicolon, tab or pipe.",
                file=file,
                column=quoted(list(roles.by_header)),
            )
        )
    for role in (ID, MODEL, TRUE, PREDICTED, *PROBABILITIES):
        rivals = roles.headers(role)
        if len(rivals) > 1 and not _belong_together(role, rivals, roles):
            question = tr(
                "{file} has more than one column that could be “{role}”: {columns}. Which is it?",
                file=file,
                role=role_name(role),
                columns=quoted(rivals),
            )
            choices = [option("--column", f"{role}={name}") for name in rivals]
            if role == PREDICTED:
                question += " " + tr("Choose them all to compare them as models.")
                choices.append(" ".join(choices))
            raise Question(question, *choices)

    def ask(question: str, *options: str, kind: type[Question] = Question) -> Question:
        columns = tr("Its columns are {columns}.", columns=quoted(list(roles.by_header), 15))
        return kind(f"{question} {columns}", *options)

    truth = roles.header(TRUE)
    if purpose in ("results", "truth") and not truth:
        raise ask(
            tr("{file} has no column of true (inspected) grades, such as true_grade.", file=file),
            "--column true_grade=HEADER",
            *(["--truth FILE"] if purpose == "results" else []),
            kind=NoTrueGrades if purpose == "results" else Question,
        )
    if truth and names.STANDARD_SCALE.grade_of(header_as_written(truth) or "#") is not None:
        raise Question(
            tr("{file} seems to have no header: its first row holds grades. Add one.", file=file)
        )
    if purpose in ("results", "predictions", "new") and not roles.has_predictions:
        raise ask(
            tr(
                "{file} has no column with the model's grade, such as predicted_grade, and no "
                "probabilities.",
                file=file,
            ),
            "--column predicted_grade=HEADER",
            " ".join(f"--column {role}=HEADER" for role in PROBABILITIES),
        )
    stands_alone = purpose in ("results", "new") or (purpose == "added" and roles.has_predictions)
    if not stands_alone and not roles.header(ID):
        raise ask(
            tr(
                "{file} has no id column, such as object_id. Tables are matched "
                "by id, never by row.",
                file=file,
            ),
            "--column object_id=HEADER",
        )


def _belong_together(role: str, rivals: list[str], roles: Roles) -> bool:
    """Several models side by side, or the probabilities of several labels that share a grade."""
    if role == PREDICTED:
        return roles.given.issuperset(rivals)
    labels = {roles.labels.get(name, "") for name in rivals}
    standard = [
        label for label in labels if names.STANDARD_SCALE.grade_in_header(label) is not None
    ]
    renamed = len(standard) <= 1 or all(label.isdigit() for label in labels)
    return role in PROBABILITIES and len(labels - {""}) == len(rivals) and renamed


def _probability_columns(
    columns: dict[str, str], scale: names.Scale
) -> tuple[dict[str, int], dict[str, str], dict[str, str]]:
    """Each probability column's grade and label, and the strays."""

    def search(
        readings: dict[str, list[str]],
    ) -> tuple[dict[str, int], dict[str, str], dict[str, str]]:
        grades, labels, strays = {}, {}, {}
        for name, candidates in readings.items():
            for label in candidates:
                if (grade := scale.grade_in_header(label)) is not None:
                    grades[name], labels[name] = grade, label
                elif label.isdigit() and len(label) == 1:
                    strays[name] = label
        # Beside columns named in words, "p0" is something else.
        numbered = any(label.isdigit() for label in labels.values()) or len(strays) > 1
        return grades, labels, strays if numbered else {}

    prefixed = search({name: names.probability_labels(text) for name, text in columns.items()})
    bare = search({name: [names.squeezed(text)] for name, text in columns.items()})
    # A lone column named "I" or "emergency" is more likely an attribute.
    return bare if len(prefixed[0]) < len(bare[0]) > 1 else prefixed
