"""The same work by other tools. As a script, it is pandas and scikit-learn on a CSV file."""

import json
import sys

import numpy as np


def seven_problems(frame):
    """Each problem's labels and scores."""
    true = frame["true_grade"].to_numpy()
    p1, p2, p3, p4 = (
        frame[f"p_{name}"].to_numpy() for name in ("normal", "satisfactory", "unfit", "emergency")
    )

    def child(first, second, grade):
        members = (true == grade) | (true == grade + 1)
        total = (first + second)[members]
        scores = np.divide(first[members], total, out=np.full(len(total), 0.5), where=total > 0)
        return true[members] == grade, scores.round(12)

    hierarchy = [(true <= 2, (p1 + p2).round(12)), child(p1, p2, 1), child(p3, p4, 3)]
    return hierarchy + [(true == grade, p) for grade, p in enumerate((p1, p2, p3, p4), 1)]


def with_scikit_learn(problems):
    from sklearn import metrics

    found = []
    for labels, scores in problems:
        false_rate, true_rate, cutoffs = metrics.roc_curve(labels, scores)
        found.append(
            {
                "auc": metrics.auc(false_rate, true_rate),
                "youden": cutoffs[np.argmax(true_rate - false_rate)],
                "average_precision": metrics.average_precision_score(labels, scores),
                "log_loss": metrics.log_loss(labels, scores.clip(0, 1)),
            }
        )
    return found


def with_scors(problems):
    import scors

    return [
        (scors.roc_auc(labels, scores), scors.average_precision(labels, scores))
        for labels, scores in problems
    ]


def bare_sorts(problems):
    return [np.sort(scores) for _, scores in problems]


def resample_with_scikit_learn(labels, scores, resamples):
    from sklearn.metrics import roc_curve

    rng = np.random.default_rng(0)
    for _ in range(resamples):
        drawn = rng.integers(0, len(labels), len(labels))
        false_rate, true_rate, _ = roc_curve(labels[drawn], scores[drawn])
        np.argmax(true_rate - false_rate)


if __name__ == "__main__":
    import pandas as pd

    print(json.dumps(with_scikit_learn(seven_problems(pd.read_csv(sys.argv[1])))))
