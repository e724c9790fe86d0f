"""A model's one score: any real number, of which only the order is used."""

from itertools import pairwise

import numpy as np
import pandas as pd

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.study.column import Column
from inspection_app.core.study.groups import each_number
from inspection_app.core.study.score_grades import grades_by_edges
from inspection_app.core.study.survey import NOT_INSPECTED, ScoreScale
from inspection_app.core.written_numbers import as_number
from inspection_app.language import tr
from inspection_app.reading.columns.roles import ModelColumns
from inspection_app.reading.formats.table import cell_text, is_empty
from inspection_app.reading.options import DIRECTIONS, ReadOptions
from inspection_app.reading.question import Answer, Question
from inspection_app.reading.rows.parsed_rows import Output, ParsedRows


def scored_output(
    parsed: ParsedRows, body: pd.DataFrame, model: ModelColumns, grades: Ints | None
) -> Output:
    """Return the model's scores, with the file's grades or else those that the edges give."""
    header, options = model.score or "", parsed.options.all
    cells = body[header]
    scores = _numbers(cells, parsed)
    if (unread := ~np.isfinite(scores)).any():
        empty = is_empty(cells)
        parsed.invalid_rows.add(empty, "no_prediction", header)
        written = cells.to_numpy(object).take
        parsed.invalid_rows.add(unread & ~empty, "score_not_a_number", header, written)
        scores = np.where(unread, 0, scores)
    scale = ScoreScale(options.higher_is or "worse")
    if grades is not None and (grades != NOT_INSPECTED).any():
        parsed.invalid_rows.add(grades == NOT_INSPECTED, "no_prediction", model.predicted or "")
    else:
        edges = vendors_edges(options)
        scale = ScoreScale(scale.higher_is, edges, is_cut_here=not edges)
        grades = grades_by_edges(scores, scale)
    return Output(grades, columns=model, scores=scores, score_scale=scale)


def _numbers(cells: pd.Series, parsed: ParsedRows) -> Floats:
    if cells.dtype.kind in "fiu":
        return cells.to_numpy(np.float64, na_value=np.nan)
    is_text = cells.map(lambda it: isinstance(it, str | bool)).to_numpy(np.bool_)
    found = pd.to_numeric(cells.mask(is_text), errors="coerce").to_numpy(np.float64, copy=True)
    texts = Column.of([cell_text(it).strip().removesuffix("%") for it in cells[is_text]])
    # In a score, "1,250" has three decimals, unless the file's numbers have a point.
    mark = parsed.table.decimal_mark or ("," if any("," in it for it in texts.texts) else ".")
    if is_text.any():
        found[is_text] = each_number(Column(texts.codes, texts.texts, mark))[texts.codes]
    return found


def vendors_edges(options: ReadOptions) -> tuple[float, ...]:
    """Return the edges that were typed: none, one, or three from normal to emergency."""
    if not options.score_edges.strip():
        return ()
    typed = [as_number(it.replace(",", "."), ".") for it in options.score_edges.split("/")]
    edges = tuple(it for it in typed if it is not None)
    rising = {first < second for first, second in pairwise(edges)}
    if (
        len(edges) < len(typed)
        or len({*edges}) != len(edges)
        or len(edges) not in (1, 3)
        or len(rising) > 1
    ):
        raise Question(
            tr(
                "“{edges}” are not a score's edges. Give three in order, from normal to emergency, "
                "such as 0.2/0.5/0.8, or the one between fit and unfit.",
                edges=options.score_edges,
            ),
            "--score-edges A/B/C",
        )
    shown = DIRECTIONS[not all(rising)]
    if rising and shown != (options.higher_is or "worse"):
        raise Question(
            tr(
                "The edges {edges} run the other way than the score. Give them from normal to "
                "emergency, or turn the score's direction.",
                edges=options.score_edges,
            ),
            Answer(direction_name(shown), ReadOptions(higher_is=shown)),
        )
    return edges


def direction_name(higher_is: str) -> str:
    return tr("A higher score is worse") if higher_is == "worse" else tr("A higher score is better")
