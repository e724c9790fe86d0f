"""ROC, precision-recall and score histograms. Thinning is for display only."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import Axis, Chart, Series, Symbol, saying
from inspection_app.content.numbers import cutoff, exact_percent, metric
from inspection_app.content.palette import Colour
from inspection_app.core.arrays import Floats
from inspection_app.core.metrics.curve import Curve
from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, Problem
from inspection_app.core.metrics.two_by_two import Counts, Point
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.language import tr, whole

Plane = Callable[[Counts], tuple[Floats, Floats]]
_SYMBOLS: dict[str, Symbol] = {
    "as_graded": "circle",
    "youden": "diamond",
    "zero_fp": "square",
    "screening": "triangle",
}


def marked_points(model: ModelEvaluation, problem: Problem) -> dict[str, Point]:
    points: dict[str, Point] = {str(key): it for key, it in model.problems[problem].points.items()}
    if problem == FIT_VS_UNFIT and model.screening_point:
        points["screening"] = model.screening_point
    return points


def marker(key: str, x: float, y: float, readout: str) -> Series:
    name = words.point_name(key)
    at = np.array([x]), np.array([y])
    return Series(name, *at, "points", "ink", _SYMBOLS[key], saying(f"{name}\n{readout}"))


def point_readout(problem: Problem, point: Point, *, as_graded: bool = False) -> str:
    _, fn, fp, _ = words.counted_cells(problem, point)
    figures = tr(
        "sensitivity {sensitivity}, specificity {specificity}, precision {ppv}",
        **{key: metric(point.metrics[key]) for key in ("sensitivity", "specificity", "ppv")},
    )
    errors = f"{fp}, {fn}"
    return "\n".join([*([] if as_graded else [words.cutoff_text(point)]), errors, figures])


def roc_chart(model: ModelEvaluation, problem: Problem, *, is_brief: bool = False) -> Chart:
    """Return the ROC curve. In brief, it marks only the model's own grades and its screening."""
    one = model.problems[problem]
    title = tr("ROC curve")
    if one.auc is not None:
        title = tr("ROC curve: AUC {auc} ({level})", auc=metric(one.auc), level=_level(one))
    note = ""
    if one.is_below_chance and model.output.score_scale:
        note = tr("Below 0.5: the score may run the other way.")
    elif one.is_below_chance:
        note = tr("Below 0.5: the probability columns may be swapped.")
    frame = replace(_roc_frame(problem), title=title, note=note)
    return _one_model(model, problem, frame, Counts.roc, is_brief)


def precision_recall_chart(model: ModelEvaluation, problem: Problem) -> Chart:
    frame, average = _precision_frame(problem), model.problems[problem].average_precision
    if average is not None:
        frame = replace(
            frame, title=tr("Precision and recall: average {value}", value=metric(average))
        )
    return _one_model(model, problem, frame, Counts.precision_recall)


def overlaid_charts(models: Sequence[ModelEvaluation], problem: Problem) -> tuple[Chart, Chart]:
    def overlay(frame: Chart, plane: Plane) -> Chart:
        lines = [
            _line(model.name, one, one.curve, plane, model.place_in_file)
            for model in models
            if (one := model.problems[problem]).summary and one.curve
        ]
        if not lines:
            return replace(frame, undefined=words.why_no_curve(models[0].problems[problem]))
        return replace(frame, series=[*frame.series, *lines])

    return (
        overlay(_roc_frame(problem), Counts.roc),
        overlay(_precision_frame(problem), Counts.precision_recall),
    )


def histogram_chart(model: ModelEvaluation, problem: Problem) -> Chart:
    one, title = model.problems[problem], tr("How the scores are spread")
    x = Axis(words.score_name(problem))
    if not (one.curve and one.summary):
        return Chart(title, x, Axis(""), undefined=words.why_no_curve(one))
    sign = one.curve.sign or 1
    edges = (0.0 + sign * one.curve.bins)[::sign]
    if one.curve.sign:
        x = score_axis(edges)

    def bars(side: tuple[int, ...], counts: np.ndarray, colour: Colour) -> Series:
        name = tr("truly {side}", side=words.side_name(side))

        def readout(at: int) -> str:
            span = f"{cutoff(edges[at])}{' … ' if edges[0] < 0 else '–'}{cutoff(edges[at + 1])}"
            return f"{span}\n{name}: {whole(int(counts[at]))}"

        return Series(name, edges, counts / counts.sum(), "bars", colour, readout=readout)

    positive, negative = (it[::sign] for it in one.curve.steps.histogram(one.curve.bins))
    sides = [
        bars(problem.positive, positive, "accent"),
        bars(problem.negative, negative, "contrast"),
    ]
    top = 1.15 * max(float(side.y.max()) for side in sides)
    marks = [
        marker(
            key,
            np.clip(sign * point.cutoff, x.low, x.high),
            0.95 * top,
            point_readout(problem, point),
        )
        for key, point in marked_points(model, problem).items()
        if point.cutoff is not None
    ]
    return Chart(title, x, Axis(tr("Share of each side"), 0, top, exact_percent), [*sides, *marks])


def score_axis(edges: Floats) -> Axis:
    return Axis(tr("Model's score"), float(edges.min()), float(edges.max()))


def _one_model(
    model: ModelEvaluation, problem: Problem, frame: Chart, plane: Plane, is_brief: bool = False
) -> Chart:
    one = model.problems[problem]
    if not (one.curve and one.summary):
        return replace(frame, undefined=words.why_no_curve(one))
    marks = [
        marker(
            key,
            float(x),
            float(y),
            point_readout(problem, point, as_graded=key == "as_graded"),
        )
        for key, point in marked_points(model, problem).items()
        if not is_brief or key in ("as_graded", "screening")
        for x, y in [plane(point.counts)]
        if np.isfinite(y)  # precision is undefined where nothing is positive
    ]
    line = _line("", one, one.curve, plane, model.place_in_file)
    return replace(frame, series=[*frame.series, line, *marks])


def _line(name: str, one: ProblemEvaluation, curve: Curve, plane: Plane, colour: Colour) -> Series:
    def readout(at: int) -> str:
        return f"{name}\n{point_readout(one.problem, curve.point(int(curve.outline[at])))}".strip()

    x, y = plane(curve.steps.counts(curve.outline))
    # Precision is not interpolated between cut-offs, and nor is its average.
    return Series(
        name, x, y, colour=colour, readout=readout, steps=plane is Counts.precision_recall
    )


def _roc_frame(problem: Problem) -> Chart:
    labels = tr("False positive rate"), tr("Sensitivity")
    if problem == FIT_VS_UNFIT:
        labels = tr("Unfit passed as fit"), tr("Fit passed")
    chance = Series("", np.array([0.0, 1]), np.array([0.0, 1]), "guide", "muted")
    return replace(_frame(tr("ROC curve"), *labels), series=[chance])


def _precision_frame(problem: Problem) -> Chart:
    labels = tr("Recall"), tr("Precision")
    if problem == FIT_VS_UNFIT:
        labels = tr("Fit passed (recall)"), tr("Precision")
    return _frame(tr("Precision and recall"), *labels)


def _frame(title: str, x: str, y: str) -> Chart:
    return Chart(title, Axis(x, format=exact_percent), Axis(y, format=exact_percent))


def _level(one: ProblemEvaluation) -> str:
    levels = {"high": tr("high"), "moderate": tr("moderate"), "low": tr("low"), None: ""}
    return levels[one.auc_level]
