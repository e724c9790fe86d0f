"""What each figure means, and what it is good and bad for."""

from inspection_app.content.blocks import Table
from inspection_app.core.metrics import METRICS
from inspection_app.language import mark, tr

# Name, meaning, what it is good for, and its weakness: for figures beyond one 2x2 matrix.
_FIGURES = {
    "auc": (
        mark("AUC"),
        mark("The chance that a positive object scores above a negative one: 0.5 is chance."),
        mark("Comparing models before any cut-off is chosen. Above 0.9 is high, below 0.7 low."),
        mark("It averages over cut-offs that nobody would use."),
    ),
    "average_precision": (
        mark("Average precision"),
        mark("Precision, averaged over every cut-off at which a positive object is found."),
        mark("A rare positive side."),
        mark("Chance scores the share of positive objects, so stocks cannot be compared."),
    ),
    "log_loss": (
        mark("Log loss"),
        mark("A penalty that grows as less probability is given to the truth: 0 is perfect."),
        mark("Finding a model that is confidently wrong."),
        mark("A few confident errors can outweigh everything else."),
    ),
    "brier": (
        mark("Brier score"),
        mark("The mean squared gap between the probability and what was found: 0 is perfect."),
        mark("Checking that probabilities can be taken at face value."),
        mark("It is small for any model when unfit objects are rare."),
    ),
    "overall_accuracy": (
        mark("Accuracy"),
        mark("The share of objects given exactly their true grade."),
        mark("A first look, when the grades are of similar size."),
        mark("It stays high when every one of a few unfit objects is missed."),
    ),
    "overall_balanced_accuracy": (
        mark("Balanced accuracy"),
        mark("The share graded right within each true grade, averaged over the grades present."),
        mark("Giving a rare grade the same weight as a common one."),
        mark("It counts a dangerous error the same as a harmless one."),
    ),
    "macro_f1": (
        mark("Macro F1"),
        mark("The F1 of each grade, averaged."),
        mark("Giving a rare grade the same weight as a common one."),
        mark("It ignores how far from the truth a wrong grade is."),
    ),
    "weighted_f1": (
        mark("Weighted F1"),
        mark("The F1 of each grade, averaged by how many objects have that grade."),
        mark("Describing a typical object."),
        mark("Rare grades, such as emergency, hardly count."),
    ),
    "overall_mcc": (
        mark("MCC"),
        mark("The Matthews correlation over all four grades: 0 is chance, 1 is perfect."),
        mark("One figure that grades of unequal size do not distort."),
        mark("It ignores how far from the truth a wrong grade is."),
    ),
    "quadratic_kappa": (
        mark("Quadratic kappa"),
        mark("Agreement beyond chance, where an error of two grades counts as four of one grade."),
        mark("An ordered scale such as this one."),
        mark("It counts a dangerous error the same as a harmless one."),
    ),
}


def figure_name(key: str) -> str:
    return tr(_entry(key)[0])


def figure_help(key: str) -> str:
    _, meaning, use, weakness = map(tr, _entry(key))
    return "\n".join(
        [meaning, tr("Good for: {use}", use=use), tr("Weakness: {weakness}", weakness=weakness)]
    )


def overall_key(key: str) -> str:
    """The glossary's key for a figure of the 4x4 matrix, which may share a name with a metric."""
    return f"overall_{key}" if key in METRICS else key


def glossary(keys: tuple[str, ...] = ()) -> Table:
    shown = keys or (*METRICS, *(key for key in _FIGURES if not key.startswith("overall_")))
    return Table(
        tr("What each metric is good and bad for"),
        [tr("Metric"), tr("Meaning"), tr("Good for"), tr("Weakness")],
        [[tr(text) for text in _entry(key)] for key in shown],
    )


def _entry(key: str) -> tuple[str, str, str, str]:
    if metric := METRICS.get(key):
        return metric.name, metric.meaning, metric.good_for, metric.bad_for
    return _FIGURES[key]
