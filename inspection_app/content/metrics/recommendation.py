"""nMCC or F1? The three steps, in words, tables and pictures."""

from collections.abc import Sequence

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import (
    Axis,
    Cell,
    Chart,
    Prose,
    Series,
    Table,
    Text,
    prose,
    saying,
)
from inspection_app.content.figures import FIGURES, figure_help, figure_name, undefined_when
from inspection_app.content.numbers import (
    DASH,
    Number,
    cutoff,
    exact_percent,
    metric,
    percent,
    plain,
)
from inspection_app.core.metrics.curve import Curve
from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, Problem
from inspection_app.core.metrics.recommendation import RuleChoice, nmcc_minus_f1, paper_equations
from inspection_app.core.metrics.resampling import Stability
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.settings import MAIN_CANDIDATES, Settings
from inspection_app.language import tr, trn, whole


def answer(one: ProblemEvaluation) -> str:
    if chosen := one.recommended.metric:
        return tr("Report {metric}.", metric=figure_name(chosen))
    return tr("Report both F1 and nMCC.")


def answer_with_figures(one: ProblemEvaluation) -> list[Text]:
    """Return which metric to report, with the figure to quote.

    That is the figure for the model's own grades, wherever the metrics were judged.
    """
    keys = [one.recommended.metric] if one.recommended.metric else MAIN_CANDIDATES
    values = {figure_name(key): words.metric_at(one.as_graded, key) for key in keys}
    figures = ", ".join(f"{name} {it}" for name, it in values.items() if it.value is not None)
    quoted = tr("As graded: {figures}.", figures=figures) if figures else ""
    undefined = (
        tr("As graded, {metric} is undefined: {reason}.", metric=name, reason=it.reason)
        for name, it in values.items()
        if it.value is None
    )
    return [Text(f"{answer(one)} {quoted}".strip(), "lead"), *map(Text, undefined)]


def plain_reason(one: ProblemEvaluation) -> str:
    j, found = one.points[one.basis].metrics["youden_j"], one.recommended
    if found.metric:
        return tr("It comes nearest to how well the model really tells the two sides apart.")
    if j is None or found.nearest is None:
        why = tr("There is nothing here to choose between them by.")
    elif j <= 0:
        why = tr(
            "The model tells the two sides apart no better than chance, which either can hide."
        )
    else:
        why = tr("Alone, either would misstate how well the model tells the two sides apart.")
    return f"{why} {tr('Give the counts of errors beside them.')}"


def reason(one: ProblemEvaluation, settings: Settings) -> str:
    """Return how the nearest metric compares with the Youden index J.

    It names its own point, cut-off and errors, so that it is not taken for the matrix beside it.
    """
    point, found = one.points[one.basis], one.recommended
    j = point.metrics["youden_j"]
    if j is None or found.nearest is None:
        return tr(
            "The metrics cannot be held against the Youden index J: {reason}.",
            reason=undefined_when("mcc" if j is not None else "youden_j"),
        )
    nearest = found.steps[found.nearest]
    measured = tr(
        "{where}, the Youden index J puts that at {j}, where 0 is chance and 1 is perfect.",
        where=_where(one.problem, one.basis, point),
        j=metric(j),
    )
    if j <= 0:
        return measured
    figures = {
        "metric": _candidate_name(found.nearest),
        "value": metric(nearest.value),
        "tolerance": plain(settings.tolerance),
    }
    if found.metric:
        judged = tr("There {metric} is {value}, within the tolerance of {tolerance}.", **figures)
    else:
        judged = tr(
            "Even the nearest there, {metric} at {value}, is not within the tolerance of "
            "{tolerance}.",
            **figures,
        )
    return f"{measured} {judged}"


def advice(one: ProblemEvaluation, settings: Settings) -> Text:
    return Text(f"{plain_reason(one)} {reason(one, settings)}", opening=answer(one))


def caveat(one: ProblemEvaluation) -> Text:
    sentence = tr("This chooses a metric. It does not say that the model is good.")
    return Text(f"{sentence} {words.flattery_note()}" if one.summary else sentence, "note")


def why_this_point(one: ProblemEvaluation) -> str:
    if one.basis == "as_graded":
        return f"{tr('The answer comes from the grades as given.')} {words.why_no_curve(one)}"
    figures = {key: metric(one.points[key].metrics["youden_j"]) for key in ("zero_fp", "youden")}
    if one.points["zero_fp"] == one.points["youden"]:
        return tr("Here the balanced cut-off is also the point with no false positives.")
    if one.basis == "zero_fp":
        return tr(
            "The answer comes from the point with no false positives: J there ({zero_fp}) is "
            "within the tolerance of its best value ({youden}).",
            **figures,
        )
    return tr(
        "The answer comes from the balanced cut-off, where J is at its highest: {youden}. The "
        "point with no false positives finds only {found} of the {positives} positive objects "
        "(J = {zero_fp}), which is too far from the best to judge by.",
        found=whole(one.points["zero_fp"].tp),
        positives=whole(one.points["zero_fp"].positives),
        **figures,
    )


def three_steps(settings: Settings) -> list[Text]:
    measure = tr(
        "The Youden index J is the yardstick: the share of one side that the model gets right, "
        "less the share of the other side that it gets wrong (0 is chance, 1 is perfect). Take "
        "each metric's difference from J."
    )
    assess = tr(
        "A difference below the tolerance, {tolerance}, is not significant.",
        tolerance=plain(settings.tolerance),
    )
    return [
        Text(measure, opening=tr("1. Measure.")),
        Text(assess, opening=tr("2. Assess.")),
        Text(
            tr("Of the metrics that pass step 2, report the one nearest to J."),
            opening=tr("3. Rank."),
        ),
    ]


def judged_at(one: ProblemEvaluation) -> tuple[RuleChoice, ...]:
    return ("youden", "zero_fp") if one.summary else ("as_graded",)


def steps_table(one: ProblemEvaluation, basis: RuleChoice) -> Table:
    point, found = one.points[basis], one.recommendations[basis]
    rows: list[list[Cell]] = [
        [figure_name("youden_j"), words.metric_at(point, "youden_j"), "", "", ""]
    ]
    for key, step in found.steps.items():
        why = undefined_when(key)
        assessed = tr("not significant") if step.within_tolerance else tr("significant")
        ranks = {
            found.nearest: tr("nearest"),
            found.metric: tr("report it") if basis == one.basis else tr("first here"),
        }
        rows.append(
            [
                _candidate_name(key),
                Number(step.value, reason=why),
                Number(step.difference, reason=why),
                DASH if step.difference is None else assessed,
                ranks.get(key, ""),
            ]
        )
    title = words.point_name(basis)
    if basis != "as_graded":
        title = f"{title}: {_cutoff_alone(point)}"
    if basis == one.basis:
        title = tr("{point} (gives the answer)", point=title)
    tp, fn, fp, _ = words.counted_cells(one.problem, point)
    notes = [f"{fp}; {fn}; {tp}."]
    if "balanced_accuracy" in found.steps:
        notes.append(
            f"{figure_name('balanced_accuracy')}: {tr(FIGURES['balanced_accuracy'].weakness)}"
        )
    return Table(
        title,
        [tr("Metric"), tr("Value"), tr("Difference from J"), tr("Assessed"), tr("Ranked")],
        rows,
        note=" ".join(notes),
        row_help=[figure_help(key) for key in ("youden_j", *found.steps)],
    )


def steps_chart(one: ProblemEvaluation, basis: RuleChoice, settings: Settings) -> Chart:
    """Return a chart with each metric as a mark on J's scale, and J and its tolerance around it."""
    steps, j = one.recommendations[basis].steps, one.points[basis].metrics["youden_j"]
    keys = list(steps)[::-1]
    values = [step.value for step in steps.values() if step.value is not None]
    x = Axis("", min(0, j or 0, *values), 1)
    y = Axis(
        "", -0.6, len(keys) - 0.4, lambda at: _candidate_name(keys[round(at)]), range(len(keys))
    )
    if j is None:
        return Chart(
            "", x, y, undefined=words.metric_at(one.points[basis], "youden_j").why_undefined
        )
    edges = np.array([j - settings.tolerance, j + settings.tolerance])
    height = np.array([-1.0, len(keys)])
    series = [
        Series(tr("within the tolerance"), edges, height[1:], "band", "good"),
        Series(figure_name("youden_j"), np.array([j, j]), height, colour="good"),
    ]
    for row, key in enumerate(keys):
        if (value := steps[key].value) is not None:
            said = f"{_candidate_name(key)} {metric(value)}"
            at = np.array([value]), np.array([float(row)])
            series += [
                Series("", np.array([j, value]), np.array([row, row], float), "guide", "muted"),
                Series("", *at, "points", "ink", readout=saying(said)),
            ]
    return Chart("", x, y, series)


def equations(one: ProblemEvaluation) -> Prose:
    heading = Text(tr("The equations at the point with no false positives"), "heading")
    if "zero_fp" not in one.points:
        return prose(heading, words.why_no_curve(one))
    point = one.points["zero_fp"]
    solved = paper_equations(point)
    p, n, p1, n1 = map(whole, (point.positives, point.negatives, point.tp, point.fn + point.tn))
    j = cutoff(round(solved.youden_j, 6) or float(f"{solved.youden_j:.6g}"))
    legend = tr(
        "P and N are the numbers of truly positive and negative objects; P′ and N′ are the "
        "numbers that the model calls so."
    )
    lines = [f"J = P′ / P = {p1} / {p} = {j}"]
    if solved.mcc is None:
        no_positives = tr(
            "No cut-off passes any object without a false positive, so the equations for MCC and "
            "F1 do not apply."
        )
        return prose(heading, Text(lines[0], "equation"), no_positives, Text(legend, "note"))
    lines += [
        f"MCC = √J · √(N / N′) = √{j} · √({n} / {n1}) = {metric(solved.mcc)}",
        f"nMCC = (MCC + 1) / 2 = {metric(point.metrics['nmcc'])}",
        f"F1 = 2 / (1 + 1 / J) = 2 / (1 + 1 / {j}) = {metric(solved.f1)}",
    ]
    return prose(heading, *(Text(line, "equation") for line in lines), Text(legend, "note"))


def stability_text(one: ProblemEvaluation, stability: Stability | None) -> Text:
    if stability is None:
        return Text(tr("There are no objects to resample."), "note")
    others = [
        f"{figure_name(key) if key else tr('both')} {percent(share)}"
        for key, share in stability.shares.items()
        if share and key != one.recommended.metric
    ]
    sentence = trn(
        "The answer is the same in {share} of {n} resample of these objects.",
        "The answer is the same in {share} of {n} resamples of these objects.",
        stability.resamples,
        share=percent(stability.shares[one.recommended.metric]),
    )
    rest = tr("Other answers: {answers}.", answers="; ".join(others)) if others else ""
    return Text(f"{sentence} {rest}".strip())


def gap_chart(models: Sequence[ModelEvaluation], problem: Problem) -> Chart:
    def line(model: ModelEvaluation, curve: Curve) -> Series:
        at = curve.outline[1:]
        x, y = (curve.sign or 1) * curve.steps.cutoffs[at], nmcc_minus_f1(curve.steps.counts(at))
        if is_mixed:
            x = (curve.steps.tp[at] + curve.steps.fp[at]) / len(curve.scores)

        def readout(index: int) -> str:
            point = curve.point(int(at[index]))
            figures = f"nMCC {metric(point.metrics['nmcc'])}, F1 {metric(point.metrics['f1'])}"
            return f"{model.name}\n{words.cutoff_text(point)}\n{figures}"

        return Series(model.name, x, y, colour=model.place_in_file, readout=readout)

    curves = {it: one.curve for it in models if (one := it.problems[problem]).summary and one.curve}
    scored = [it for it in curves.values() if it.sign]
    # Scores have units of their own, so several models cannot share an axis of cut-offs.
    is_mixed, x = bool(scored) and len(curves) > 1, Axis(tr("Cut-off"))
    if is_mixed:
        x = Axis(tr("Share of objects that the cut-off calls positive"), format=exact_percent)
    elif scored:
        ends = scored[0].sign * scored[0].bins
        x = Axis(tr("Cut-off"), float(ends.min()), float(ends.max()))
    lines = [line(*it) for it in curves.items()]
    gaps = np.concatenate([[-0.1, 0.1], *(it.y for it in lines)])
    return Chart(
        tr("nMCC − F1 against the cut-off"),
        x,
        Axis("nMCC − F1", float(np.nanmin(gaps)), float(np.nanmax(gaps))),
        [Series("", np.array([x.low, x.high]), np.zeros(2), "guide", "muted"), *lines],
        undefined="" if lines else words.why_no_curve(models[0].problems[problem]),
        note=tr("Above 0, nMCC makes the model look better than F1 does; below 0, worse."),
    )


def _where(problem: Problem, basis: RuleChoice, point: Point) -> str:
    if basis == "as_graded":
        return words.point_name(basis)
    errors = (
        trn("{n} unfit passed as fit", "{n} unfit passed as fit", point.fp)
        if problem == FIT_VS_UNFIT
        else trn("{n} false positive", "{n} false positives", point.fp)
    )
    if basis == "zero_fp":
        return tr(
            "At the point with no false positives ({cutoff})", cutoff=words.cutoff_text(point)
        )
    return tr(
        "At the balanced cut-off ({cutoff}; {errors})", cutoff=_cutoff_alone(point), errors=errors
    )


def _cutoff_alone(point: Point) -> str:
    return (
        words.cutoff_text(point)
        if point.cutoff is None
        else cutoff(point.printed_cutoff, point.sign)
    )


def _candidate_name(key: str) -> str:
    return tr("Odds ratio (Yule's Y)") if key == "dor" else figure_name(key)
