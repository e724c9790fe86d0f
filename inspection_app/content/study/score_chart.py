"""A score against the true grades, in which a wrong direction or a wrong edge is plain to see."""

import numpy as np

from inspection_app.content.blocks import Axis, Chart, Series
from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.grades import GRADES, UNFIT
from inspection_app.core.study.score_grades import edges_as_inspected
from inspection_app.core.study.survey import NOT_INSPECTED, ScoreScale
from inspection_app.grade_names import grade_name
from inspection_app.language import tr

_MOST_DOTS = 250
_GOLDEN = 0.618_033_988_75


def score_chart(scores: Floats, true: Ints, scale: ScoreScale) -> Chart:
    """Return a row of dots for each true grade, with its median, and a line at each edge."""
    known, edges = true != NOT_INSPECTED, scale.edges
    if not known.any():
        return Chart("", Axis(""), Axis(""), undefined=tr("There are no true grades to show."))
    if scale.is_cut_here:
        edges = edges_as_inspected(scores[known], true[known], scale.sign)
    dots, medians = [], []
    for grade in (it for it in GRADES if (true == it).any()):
        own = np.sort(scores[true == grade])
        count = min(len(own), _MOST_DOTS)
        shown = own[((np.arange(count) + 0.5) * len(own) / count).astype(np.int64)]
        spread = grade + 0.6 * (np.arange(count) * _GOLDEN % 1 - 0.5)
        dots.append(Series("", shown, spread, "dots", "contrast" if grade >= UNFIT else "accent"))
        middle = np.array([np.median(own)]), np.array([float(grade)])
        medians.append(Series("", *middle, "points", "ink", "diamond"))
    lines = [Series("", np.array([it, it]), np.array([-0.5, 3.5]), "guide", "ink") for it in edges]
    spanned = np.concatenate([it.x for it in (*dots, *lines)])
    low, high = float(spanned.min()), float(spanned.max())
    whose = tr("Lines: edges cut here.") if scale.is_cut_here else tr("Lines: the given edges.")
    return Chart(
        "",
        Axis(tr("Model's score"), low, high if high > low else low + 1),
        Axis(tr("True grade"), -0.5, 3.5, lambda at: grade_name(round(at) % 4), [*GRADES]),
        [*dots, *lines, *medians],
        note=" ".join([tr("◆ The median."), *[whose] * bool(edges)]),
    )
