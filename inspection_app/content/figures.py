"""The registry of figures: each one's name, what it means, and what it is good and bad for."""

from dataclasses import dataclass

from inspection_app.content.blocks import Table
from inspection_app.core.metrics.two_by_two import METRICS
from inspection_app.language import mark, tr


@dataclass(frozen=True)
class Figure:
    name: str
    meaning: str
    good_for: str
    weakness: str
    undefined_when: str = ""

    @property
    def description(self) -> list[str]:
        return [*map(tr, (self.name, self.meaning, self.good_for, self.weakness))]


_NO_OBJECTS = mark("there are no objects")
_ONE_SIDE = mark("all objects are truly on one side")
_EMPTY_MARGIN = mark("the model, or the truth, puts all objects on one side")

# By the key that the core and the JSON use.
FIGURES = {
    "sensitivity": Figure(
        mark("Sensitivity (recall)"),
        mark("Of the objects that are truly positive, the share that the model calls positive."),
        mark("Seeing how much of the positive side is found."),
        mark("Calling everything positive makes it perfect."),
        mark("no object is truly positive"),
    ),
    "specificity": Figure(
        mark("Specificity"),
        mark("Of the objects that are truly negative, the share that the model calls negative."),
        mark("In “fit or unfit”, it is the share of unfit objects caught."),
        mark("Calling everything negative makes it perfect."),
        mark("no object is truly negative"),
    ),
    "ppv": Figure(
        mark("Precision (PPV)"),
        mark("Of the objects that the model calls positive, the share that truly are."),
        mark("In “fit or unfit”, it says how far a pass can be relied on."),
        mark("It is high for any model when nearly all objects are positive."),
        mark("the model calls no object positive"),
    ),
    "npv": Figure(
        mark("Negative predictive value"),
        mark("Of the objects that the model calls negative, the share that truly are."),
        mark("In “fit or unfit”, it says how many alarms are real."),
        mark("It says nothing of the unfit objects that raised no alarm."),
        mark("the model calls no object negative"),
    ),
    "accuracy": Figure(
        mark("Accuracy"),
        mark("The share of all objects that the model gets right."),
        mark("A first look, when the sides are of similar size."),
        mark("It stays high when every one of a few unfit objects is missed."),
        _NO_OBJECTS,
    ),
    "balanced_accuracy": Figure(
        mark("Balanced accuracy"),
        mark("The mean of sensitivity and specificity."),
        mark("Giving a small side the same weight as a large one."),
        mark("It equals (J + 1) / 2, so it carries no new information."),
        _ONE_SIDE,
    ),
    "f1": Figure(
        mark("F1"),
        mark("Precision and sensitivity in one number, from 0 (worst) to 1 (best)."),
        mark("A rare positive side: it falls when many of the objects called positive are not."),
        mark("A common positive side: it stays high even if most unfit objects are passed."),
        mark("no object is positive, truly or by the model"),
    ),
    "mcc": Figure(
        mark("MCC"),
        mark("The Matthews correlation of the model with the truth: 0 is chance, 1 is perfect."),
        mark("Using all four cells of the matrix, whichever side is called positive."),
        mark("It counts a dangerous error the same as a harmless one."),
        _EMPTY_MARGIN,
    ),
    "nmcc": Figure(
        mark("nMCC"),
        mark("The Matthews correlation rescaled from 0 to 1: 0.5 is chance, 1 is perfect."),
        mark("Sides of unequal size: it is high only when both are graded well."),
        mark("Chance already scores 0.5, so a weak model can look passable."),
        _EMPTY_MARGIN,
    ),
    "youden_j": Figure(
        mark("Youden index J"),
        mark("Sensitivity plus specificity minus 1: 0 is chance, 1 is perfect."),
        mark("A yardstick that does not depend on how common each side is."),
        mark("It ignores costs, and how many objects stand behind each rate."),
        _ONE_SIDE,
    ),
    "dor": Figure(
        mark("Odds ratio"),
        mark("How many times higher the odds of a positive call are for a truly positive object."),
        mark("Comparing models across stocks with different shares of unfit objects."),
        mark("It has no upper limit, and swings widely when errors are few."),
        mark("one of the two kinds of error never occurs"),
    ),
    "auc": Figure(
        mark("AUC"),
        mark("The chance that a positive object scores above a negative one: 0.5 is chance."),
        mark("Comparing models before any cut-off is chosen. Above 0.9 is high, below 0.7 low."),
        mark("It averages over cut-offs that nobody would use."),
    ),
    "average_precision": Figure(
        mark("Average precision"),
        mark("Precision, averaged over every cut-off at which a positive object is found."),
        mark("A rare positive side."),
        mark("Chance scores the share of positive objects, so stocks cannot be compared."),
    ),
    "log_loss": Figure(
        mark("Log loss"),
        mark("A penalty that grows as less probability is given to the truth: 0 is perfect."),
        mark("Finding a model that is confidently wrong."),
        mark("A few confident errors can outweigh everything else."),
    ),
    "brier": Figure(
        mark("Brier score"),
        mark("The mean squared gap between the probability and what was found: 0 is perfect."),
        mark("Checking that probabilities can be taken at face value."),
        mark("It is small for any model when unfit objects are rare."),
    ),
    "overall_accuracy": Figure(
        mark("Accuracy"),
        mark("The share of objects given exactly their true grade."),
        mark("A first look, when the grades are of similar size."),
        mark("It stays high when every one of a few unfit objects is missed."),
    ),
    "overall_balanced_accuracy": Figure(
        mark("Balanced accuracy"),
        mark("The share graded right within each true grade, averaged over the grades present."),
        mark("Giving a rare grade the same weight as a common one."),
        mark("It counts a dangerous error the same as a harmless one."),
    ),
    "macro_f1": Figure(
        mark("Macro F1"),
        mark("The F1 of each grade, averaged."),
        mark("Giving a rare grade the same weight as a common one."),
        mark("It ignores how far from the truth a wrong grade is."),
    ),
    "weighted_f1": Figure(
        mark("Weighted F1"),
        mark("The F1 of each grade, averaged by how many objects have that grade."),
        mark("Describing a typical object."),
        mark("Rare grades, such as emergency, hardly count."),
    ),
    "overall_mcc": Figure(
        mark("MCC"),
        mark("The Matthews correlation over all four grades: 0 is chance, 1 is perfect."),
        mark("One figure that grades of unequal size do not distort."),
        mark("It ignores how far from the truth a wrong grade is."),
    ),
    "quadratic_kappa": Figure(
        mark("Quadratic kappa"),
        mark("Agreement beyond chance, where an error of two grades counts as four of one grade."),
        mark("An ordered scale such as this one."),
        mark("It counts a dangerous error the same as a harmless one."),
    ),
}


def figure_name(key: str) -> str:
    return tr(FIGURES[key].name)


def undefined_when(key: str) -> str:
    return tr(FIGURES[key].undefined_when)


def figure_help(key: str) -> str:
    _, meaning, use, weakness = FIGURES[key].description
    return "\n".join(
        [meaning, tr("Good for: {use}", use=use), tr("Weakness: {weakness}", weakness=weakness)]
    )


def overall_key(key: str) -> str:
    """Return the registry's key for a figure of the 4x4 matrix, which may share a metric's name."""
    return f"overall_{key}" if key in METRICS else key


def glossary(keys: tuple[str, ...] = ()) -> Table:
    shown = keys or [key for key in FIGURES if not key.startswith("overall_")]
    return Table(
        tr("What each metric is good and bad for"),
        [tr("Metric"), tr("Meaning"), tr("Good for"), tr("Weakness")],
        [FIGURES[key].description for key in shown],
    )
