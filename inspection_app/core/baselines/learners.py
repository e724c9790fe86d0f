"""The methods, untuned. Only this module imports scikit-learn, and only once it has to learn."""

import warnings
from typing import Any

import numpy as np

from inspection_app.core.arrays import Floats, Ints
from inspection_app.core.baselines.features import Inputs
from inspection_app.core.grades import GRADES
from inspection_app.core.study.baseline import Method

TREES, LEAST_IN_LEAF = 100, 3
# A forest is grown in pieces, which bounds its memory and lets Cancel be heard soon.
_TREES_IN_PIECE = 20


def load_library() -> str:
    """Import scikit-learn and return its version. Threads importing it at once could deadlock."""
    import sklearn.ensemble
    import sklearn.linear_model
    import sklearn.naive_bayes
    import sklearn.svm

    return str(sklearn.__version__)


def pieces_of(method: Method) -> int:
    """Return how many models, each with a seed of its own, are averaged into a fold's model."""
    return TREES // _TREES_IN_PIECE if method == "RandomForest" else 1


def learn_and_score(
    method: Method, inputs: Inputs, grades: Ints, folds: Ints, wanted: Inputs, seed: int
) -> Floats:
    """Learn from `inputs` and their grades, and return four probabilities per `wanted` row."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB

    if np.ptp(grades) == 0 or (inputs == inputs[0]).all():
        return _shares(grades, len(wanted))
    if method == "SVC":
        return _by_support_vectors(inputs, grades, folds, wanted)
    model: Any
    if method == "RandomForest":
        model = RandomForestClassifier(
            _TREES_IN_PIECE, min_samples_leaf=LEAST_IN_LEAF, n_jobs=-1, random_state=seed
        )
        # Its threads race over Python's warning filters, and then warn of that.
        with warnings.catch_warnings(record=True):
            model.fit(inputs, grades)
        model.n_jobs = 1  # or the trees' votes would be added up in any order
    else:
        # Without a floor under the variances, one rare text would outweigh all other columns.
        model = (
            GaussianNB(var_smoothing=0.05)
            if method == "GaussianNB"
            else LogisticRegression(max_iter=2_000)
        )
        model.fit(inputs.astype(np.float64), grades)
        wanted = wanted.astype(np.float64)
    probabilities = np.zeros((len(wanted), len(GRADES)))
    probabilities[:, model.classes_] = model.predict_proba(wanted)
    return probabilities


def _by_support_vectors(inputs: Inputs, grades: Ints, folds: Ints, wanted: Inputs) -> Floats:
    """Return an SVC's probabilities. One fold is kept from it, to turn its margins into those."""
    from sklearn.svm import SVC

    apart = folds == folds.max()
    if np.ptp(grades[~apart]) == 0:
        return _shares(grades, len(wanted))
    model = SVC(decision_function_shape="ovo").fit(inputs[~apart], grades[~apart])
    known, new = (
        model.decision_function(it).reshape(len(it), -1) for it in (inputs[apart], wanted)
    )
    return learn_and_score("LogisticRegression", known, grades[apart], folds[apart], new, 0)


def _shares(grades: Ints, objects: int) -> Floats:
    """Give every object each grade's share, for when there is nothing to learn."""
    return np.tile(np.bincount(grades, minlength=len(GRADES)) / len(grades), (objects, 1))
