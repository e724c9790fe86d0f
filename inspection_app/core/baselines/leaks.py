"""The guard against columns that are a result of the inspection. It cannot catch every one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.baselines.features import MOST_VALUES, Feature, column_feature
from inspection_app.core.baselines.folds import FOLDS, folds_by_id
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.curve import sweep
from inspection_app.core.study.study import Study
from inspection_app.progress import Progress, unwatched

# Columns known before inspection reached 0.78 on real bridges.
SUSPECT_AUC = 0.83
Suspicion = Literal["id", "grade_source", "empty_until_inspected", "gives_grade_away"]
# What a header suggests by itself.
ByName = Callable[[str], Literal["id", "grade_source"] | None]
# With fewer, a column looks like an id, or like the grade, by chance.
_FEWEST = 20


@dataclass(frozen=True)
class Candidate:
    """Describes a column that a model might learn from."""

    name: str
    suspicion: Suspicion | None
    # False for the id and the inspected grade themselves, which are never offered to a model.
    is_usable: bool = True
    is_text: bool = False
    # Among the inspected objects.
    values: int = 0
    gaps: int = 0
    auc: float | None = None


def unusable_columns(study: Study) -> list[Candidate]:
    roles = {name: role for it in study.survey.sources for name, role in it.roles.items()}
    suspicions: dict[str, Suspicion] = {"object_id": "id", "true_grade": "grade_source"}
    return [
        Candidate(name, suspicions[role], is_usable=False)
        for name, role in roles.items()
        if role in suspicions
    ]


def examine(
    study: Study, names: Iterable[str], by_name: ByName, progress: Progress = unwatched
) -> list[Candidate]:
    """Return these columns of the stock, each with any reason to leave it out."""
    names, survey = list(names), study.survey
    inspected, own = survey.inspected, {it.name: it.suspicion for it in unusable_columns(study)}
    unfit = survey.grades[inspected] >= UNFIT
    fold = folds_by_id(study.stock, survey.grades, 0)[inspected]
    objects = np.unique(study.stock.identities(np.flatnonzero(inspected)))
    found = []
    for done, name in enumerate(names):
        progress(done / len(names))
        whole = column_feature(study, name, [study.current])
        feature = Feature(whole.values[inspected], whole.is_text)
        auc = max(filter(None, _aucs(feature, unfit, fold)), default=None)
        values, named = len(np.unique(feature.values[feature.filled])), by_name(name)
        suspicion: Suspicion | None = None
        if name in own:
            suspicion = own[name]
        elif named == "id" or _numbers_the_objects(whole, objects):
            suspicion = "id"
        elif named == "grade_source" and not whole.is_text:
            suspicion = "grade_source"
        elif _is_empty_until_inspected(whole.filled, inspected):
            suspicion = "empty_until_inspected"
        elif auc and auc >= SUSPECT_AUC:
            suspicion = "gives_grade_away"
        gaps = int((~feature.filled).sum())
        found.append(Candidate(name, suspicion, True, whole.is_text, values, gaps, auc))
    return found


def auc_of(scores: Floats, unfit: Mask) -> float | None:
    """Return the AUC of scores that are not negative. None without both fit and unfit objects."""
    summary = sweep(scores.astype(np.float64), unfit).summary
    return summary.auc if summary else None


def _aucs(feature: Feature, unfit: Mask, fold: Ints) -> Iterator[float | None]:
    """Yield the column's own AUC, in each way that it might give the grade away."""
    filled = feature.filled
    codes = np.unique(feature.values, return_inverse=True)[1]
    # Where few objects have a value, as with a culvert's rating, it may tell all about those.
    has_enough = min((filled & unfit).sum(), (filled & ~unfit).sum()) >= _FEWEST
    parts = [np.ones_like(filled)]
    if has_enough and not filled.all():
        parts.append(filled)
    if feature.is_text or codes.max() < MOST_VALUES:
        shares = _unfit_shares_out_of_fold(codes, unfit, fold)
        yield from (auc_of(shares[part], unfit[part]) for part in parts)
    if not feature.is_text:
        # A gap comes above every number, and then below.
        for ranks in (codes, np.where(filled, codes + 1, 0)):
            aucs = (auc_of(ranks[part].astype(np.float64), unfit[part]) for part in parts)
            yield from (max(auc, 1 - auc) for auc in aucs if auc is not None)


def _unfit_shares_out_of_fold(codes: Ints, unfit: Mask, fold: Ints) -> Floats:
    """Return each object's share of unfit ones among those with its value in the other folds."""
    cells, size = codes * FOLDS + fold, (int(codes.max()) + 1) * FOLDS

    def elsewhere(weights: Mask | None) -> Floats:
        counts = np.bincount(cells, weights, size).reshape(-1, FOLDS)
        return np.asarray(counts.sum(axis=1)[codes] - counts[codes, fold])

    return np.asarray((elsewhere(unfit) + unfit.mean()) / (elsewhere(None) + 1))


def _is_empty_until_inspected(filled: Mask, inspected: Mask) -> bool:
    """Return whether only inspected objects have a value. A few stray others do not clear it."""
    if inspected.all() or not filled[inspected].any():
        return False
    return bool(filled[~inspected].mean() <= filled[inspected].mean() / 10)


def _numbers_the_objects(feature: Feature, objects: Ints) -> bool:
    """Return whether it is an id: a text that few objects share, or whole numbers counting them."""
    values = feature.values[objects][feature.filled[objects]]
    distinct = np.unique(values)
    if len(values) < max(_FEWEST, len(objects) / 2) or len(distinct) < 0.95 * len(values):
        return False
    is_dense = distinct[-1] < distinct[0] + 2 * len(feature.values)
    return feature.is_text or bool(is_dense and (distinct % 1 == 0).all())
