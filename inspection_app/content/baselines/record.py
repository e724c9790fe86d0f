"""Which models were built here, from what, and how."""

from collections.abc import Iterable

from inspection_app.content.blocks import Cell, Table
from inspection_app.core.baselines.learners import LEAST_IN_LEAF, TREES
from inspection_app.core.study.baseline import Baseline, Method
from inspection_app.core.study.results import ModelOutput
from inspection_app.language import shortened, tr, whole


def marked_name(output: ModelOutput) -> str:
    return tr("{model}, built here", model=output.name) if output.baseline else output.name


def method_name(method: Method) -> str:
    return {
        "RandomForest": tr("Random forest"),
        "GaussianNB": tr("Naive Bayes (GaussianNB)"),
        "LogisticRegression": tr("Logistic regression"),
        "SVC": tr("Support vectors (SVC)"),
        "OneColumn": tr("A model on one column"),
        "PreviousGrade": tr("The previous grade alone"),
    }[method]


def baselines_table(outputs: Iterable[ModelOutput]) -> Table | None:
    """Return a table of how each baseline was built, or None where no model was built here."""
    built = {it.name: it.baseline for it in outputs if it.baseline}
    # Models of one building share their columns, which are listed once.
    first_with: dict[str, str] = {}
    rows: list[list[Cell]] = []
    for name, baseline in built.items():
        columns = _learned_from(baseline)
        first = first_with.setdefault(columns, name)
        listed = columns if first == name else tr("the same as {model}", model=first)
        rows.append([name, _method(baseline), listed, _folds(baseline)])
    if not rows:
        return None
    note = tr(
        "Built with scikit-learn {version}, with no tuning. Each inspected object was scored by a "
        "model that had not learned from it, and all rows of one id lay in one fold.",
        version=", ".join(dict.fromkeys(it.scikit_learn for it in built.values())),
    )
    headers = [tr("Model"), tr("Method"), tr("Learned from"), tr("Folds")]
    return Table(tr("Baseline models built here"), headers, rows, note)


def _learned_from(baseline: Baseline) -> str:
    parts = [
        tr("{column} (in spite of a warning)", column=shortened(it, 40))
        if it in baseline.suspects
        else shortened(it, 40)
        for it in baseline.columns
    ]
    if baseline.previous_survey:
        parts.append(tr("the last grade up to survey “{name}”", name=baseline.previous_survey))
    elif baseline.previous_survey is not None:
        parts.append(tr("the previous survey's grade"))
    return ", ".join(parts)


def _method(baseline: Baseline) -> str:
    if baseline.method == "RandomForest":
        return tr(
            "Random forest of {trees} trees, with at least {least} objects in a leaf",
            trees=TREES,
            least=LEAST_IN_LEAF,
        )
    is_simple = baseline.method in ("OneColumn", "PreviousGrade")
    return method_name("LogisticRegression" if is_simple else baseline.method)


def _folds(baseline: Baseline) -> str:
    return tr(
        "{folds}, by {column}; seed {seed}; inspected objects: {objects}",
        folds=baseline.folds,
        column=baseline.folds_by or tr("id"),
        seed=baseline.seed,
        objects=whole(baseline.objects),
    )
