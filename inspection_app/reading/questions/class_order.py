"""Noticing that the probability columns stand in another order than their headers say."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.notices import Notice
from inspection_app.core.study.survey import NOT_INSPECTED
from inspection_app.language import quoted, tr
from inspection_app.reading.column_roles import PROBABILITIES
from inspection_app.reading.options import ReadOptions, within
from inspection_app.reading.question import Answer, Question
from inspection_app.reading.rows.parsed_rows import Output, ParsedRows

# An order gives, for each grade that a column is read as, the grade that it really is.
Order = tuple[int, ...]
_AS_READ: Order = (0, 1, 2, 3)
_ALPHABETICAL: Order = (3, 0, 1, 2)
_ROWS_SAMPLED = 20_000


def check_class_order(file: ParsedRows, output: Output) -> None:
    """Ask, if the grades follow the probabilities far better in another order.

    Where the user has given the columns their roles, it only warns.
    """
    model = output.columns
    found = model.probabilities if model else None
    if not found or output.probabilities is None or sorted(found.grades.values()) != [*_AS_READ]:
        return
    at = slice(None, None, 1 + len(file.rows) // _ROWS_SAMPLED)
    probabilities = output.probabilities[:, at]
    valid = ~file.invalid_rows.mask[at] & (probabilities.sum(axis=0) > 0)
    headers = sorted(found.grades, key=found.grades.__getitem__)
    are_numbered = all(any(map(str.isdigit, it)) for it in headers)
    if model and model.predicted:
        # Headers in words are more often right, so it takes more rows to doubt them.
        fewest = 6 if are_numbered else 15
        orders = [_ALPHABETICAL, *permutations(_AS_READ)]
        order = _better_order(
            probabilities[:, valid], output.grades[at][valid], orders, fewest, 0.2
        )
    else:
        # The true grades are weaker evidence, since the model may simply be wrong.
        valid &= (file.true[at] != NOT_INSPECTED) & are_numbered
        order = _better_order(
            probabilities[:, valid], file.true[at][valid], [_ALPHABETICAL], 20, 0.6
        )
    if order is None:
        return
    meant = [headers[order.index(grade)] for grade in _AS_READ]
    details = {"file": file.table.name, "read": quoted(headers), "meant": quoted(meant)}
    if {*headers} <= {*file.roles.given}:
        file.notices.append(Notice("probabilities_out_of_order", details=details))
        return

    def answer(text: str, columns: list[str]) -> Answer:
        places = (within(file.options.place, it) for it in columns)
        return Answer(text, ReadOptions(columns=dict(zip(places, PROBABILITIES, strict=True))))

    is_alphabetical = are_numbered and order == _ALPHABETICAL
    raise Question(
        tr(
            "{file}: the probabilities in {read} do not seem to run from normal to emergency. The "
            "grades agree with them far better in the order {meant}. Which is right?",
            **details,
        ),
        answer(
            tr("Alphabetical: emergency, normal, satisfactory, unfit")
            if is_alphabetical
            else tr("From normal to emergency: {columns}", columns=quoted(meant, 4)),
            meant,
        ),
        answer(tr("As their headers say"), headers),
    )


def _better_order(
    probabilities: Floats, grades: Ints, orders: Sequence[Order], fewest: int, share: float
) -> Order | None:
    """Return the order that leaves at most `share` of the rows that now disagree, or None.

    At least `fewest` must disagree now. A model that only grades more cautiously than its most
    probable grade keeps the grades' sequence, so it gives None.
    """
    highest = probabilities == probabilities.max(axis=0)
    alone = highest.sum(axis=0) == 1
    cells = 4 * highest.argmax(axis=0)[alone] + grades[alone]
    counts = np.bincount(cells, minlength=16).reshape(4, 4)

    def disagreeing(order: Order) -> int:
        return int(counts.sum() - counts[_AS_READ, order].sum())

    best, now = min(orders, key=disagreeing), disagreeing(_AS_READ)
    shown = [it for read, it in enumerate(best) if 2 * counts[read, it] > counts[read].sum()]
    is_better = now >= fewest and disagreeing(best) <= share * now
    if not is_better or shown == sorted(shown):
        return None
    # A row that is written many times is evidence only once.
    disagreeing_rows = probabilities[:, alone][:, cells // 4 != cells % 4]
    return best if np.unique(disagreeing_rows, axis=1).shape[1] >= fewest else None
