"""What the core asks where it cannot be sure which object a row is about, and the answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from inspection_app.errors import InputError
from inspection_app.language import quoted, shortened, tr, trn, whole, with_ellipsis
from inspection_app.typed_options import option

_NAMED = 5


@dataclass(frozen=True, kw_only=True)
class IdAnswers:
    """Holds what the user has said about a table's ids."""

    # Each id as written, and the one that it means.
    meant: Mapping[str, str] = field(default_factory=dict)
    # Only ids that are written alike are one object, and none is in doubt.
    are_exact: bool = False
    is_same_stock: bool = False
    # The header of the ids. The table has to be read again with it.
    column: str = ""

    def with_answer(self, answer: "IdAnswers") -> "IdAnswers":
        return IdAnswers(
            meant={**self.meant, **answer.meant},
            are_exact=self.are_exact or answer.are_exact,
            is_same_stock=self.is_same_stock or answer.is_same_stock,
        )

    def as_options(self) -> list[str]:
        return [
            *(option("--id", f"{written}={meant}") for written, meant in self.meant.items()),
            *["--exact-ids"] * self.are_exact,
            *["--same-stock"] * self.is_same_stock,
            *[option("--column", f"object_id={self.column}")] * bool(self.column),
        ]


NOT_ANSWERED = IdAnswers()
# For ids that come from a project, which no spreadsheet has touched.
AS_STORED = IdAnswers(are_exact=True, is_same_stock=True)


class IdQuestion(InputError):
    """Asks about a file whose objects are in doubt. Each answer has the text of its button."""

    def __init__(self, file: str, text: str, answers: Mapping[str, IdAnswers]) -> None:
        super().__init__(text, *(" ".join(it.as_options()) for it in answers.values()))
        self.file, self.answers = file, answers


def could_be(candidates: Sequence[str]) -> str:
    """Return why an id is in doubt. With no candidates, it is a damaged one."""
    if not candidates:
        return tr(
            "a spreadsheet has cut this id short: format the column as text, and export again"
        )
    return tr("it could be {ids}", ids=quoted([*candidates], 4))


def ids_in_doubt(file: str, doubts: Mapping[str, Sequence[str]]) -> IdQuestion:
    """Return the question about the first of these ids, which names some of the others too."""
    lead = trn(
        "{file}: {n} id is in doubt. A spreadsheet drops zeros, and keeps only 15 digits.",
        "{file}: {n} ids are in doubt. A spreadsheet drops zeros, and keeps only 15 digits.",
        len(doubts),
        file=file,
    )
    first = [*doubts.items()][:_NAMED]
    lines = (f"“{shortened(written)}”: {could_be(candidates)}" for written, candidates in first)
    written, candidates = first[0]
    answers = {
        tr("“{written}” is “{meant}”", written=shortened(written), meant=shortened(it)): IdAnswers(
            meant={written: it}
        )
        for it in candidates[:4]
    }
    if candidates and written not in candidates:
        another = tr("“{written}” is another object", written=shortened(written))
        answers[another] = IdAnswers(meant={written: written})
    answers[tr("Take all ids as written")] = IdAnswers(are_exact=True)
    return IdQuestion(file, "\n".join([lead, *with_ellipsis(lines, len(doubts))]), answers)


def no_such_id(written: str, meant: str) -> InputError:
    return InputError(
        tr(
            "“{written}” is said to mean “{meant}”, but no object has that id.",
            written=shortened(written),
            meant=shortened(meant),
        )
    )


def no_id_to_go_by() -> InputError:
    return InputError(
        tr(
            "That copy has field results for objects that have no id, and that this project lacks. "
            "Open the copy, and bring this project into it instead."
        )
    )


def which_column(file: str, counter: str, others: Sequence[str]) -> IdQuestion:
    text = tr(
        "{file}: “{counter}” seems only to count the rows. The objects' ids may be in {columns}, "
        "which would change the result. Which column is it?",
        file=file,
        counter=counter,
        columns=quoted([*others], 4),
    )
    return IdQuestion(
        file, text, {is_the_id(it): IdAnswers(column=it) for it in (*others[:4], counter)}
    )


def is_the_id(column: str) -> str:
    return tr("“{column}” is the id", column=shortened(column, 30))


class StockCountsRows(IdQuestion):
    """Reports that a table's ids fit a column of the stock, whose own ids only count rows."""

    def __init__(self, file: str, counter: str, column: str) -> None:
        text = tr(
            "The ids of {file} fit the project's column “{column}”. The project's own ids come "
            "from “{counter}”, which only counts rows. Open its table again, with “{column}” as "
            "the id.",
            file=file,
            column=column,
            counter=counter,
        )
        super().__init__(file, text, _same_stock(file, text).answers)
        self.counter, self.column = counter, column


def other_stock(
    file: str, column: str, counts: tuple[int, int], values: Sequence[str]
) -> IdQuestion:
    """Return the question for a column that differs in so many of so many rows, with an example."""
    name, ours, theirs = map(shortened, values)
    return _same_stock(
        file,
        tr(
            "{file} may be about other objects with the same ids: “{column}” differs in "
            "{differing} of {compared} rows compared. For “{object}” it says “{theirs}”, and not "
            "“{ours}”.",
            file=file,
            column=column,
            differing=whole(counts[0]),
            compared=whole(counts[1]),
            object=name,
            ours=ours,
            theirs=theirs,
        ),
    )


def other_project(file: str) -> IdQuestion:
    return _same_stock(
        file,
        tr(
            "{file} comes from another project, so its ids may mean other objects.",
            file=file,
        ),
    )


def other_plan(file: str) -> IdQuestion:
    return _same_stock(
        file,
        tr(
            "{file} is a sheet of a plan that this project does not have. Bring back the copy of "
            "the project that it was made from, too.",
            file=file,
        ),
    )


def _same_stock(file: str, text: str) -> IdQuestion:
    return IdQuestion(file, text, {tr("They are the same objects"): IdAnswers(is_same_stock=True)})
