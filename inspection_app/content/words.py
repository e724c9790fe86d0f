"""The one vocabulary: what problems, points, gradings and metrics are called."""

from inspection_app.content.figures import undefined_when
from inspection_app.content.numbers import Number, cutoff, exact_percent
from inspection_app.core.decision.cost import Grading
from inspection_app.core.grades import GRADES, UNFIT
from inspection_app.core.metrics.problem_evaluation import ProblemEvaluation
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, Problem, Side
from inspection_app.core.metrics.two_by_two import Point
from inspection_app.core.rate import Rate, Verdict
from inspection_app.core.settings import Settings
from inspection_app.core.study.survey import Ranking
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, whole


def problem_name(problem: Problem) -> str:
    return {
        "fit_vs_unfit": tr("Fit or unfit"),
        "normal_vs_satisfactory": tr("Normal or satisfactory"),
        "unfit_vs_emergency": tr("Unfit or emergency"),
        "normal_vs_rest": tr("Normal or any other grade"),
        "satisfactory_vs_rest": tr("Satisfactory or any other grade"),
        "unfit_vs_rest": tr("Unfit or any other grade"),
        "emergency_vs_rest": tr("Emergency or any other grade"),
    }[problem.key]


def side_name(side: Side) -> str:
    if len(side) == 1:
        return grade_name(side[0])
    named = {FIT_VS_UNFIT.positive: tr("fit (1–2)"), FIT_VS_UNFIT.negative: tr("unfit (3–4)")}
    return tr("any grade") if side == GRADES else named.get(side, tr("other grades"))


def positive_side(problem: Problem) -> str:
    return tr("Positive means {side}.", side=side_name(problem.positive))


def score_name(problem: Problem) -> str:
    return tr("Score for {side}", side=side_name(problem.positive))


def cell_names(problem: Problem) -> tuple[str, str, str, str]:
    """Return the problem's names for TP, FN, FP and TN."""
    if problem == FIT_VS_UNFIT:
        return tr("fit, passed"), tr("fit flagged"), tr("unfit passed as fit"), tr("unfit, caught")
    if problem.is_child and problem.positive == (UNFIT,):
        return tr("no alarm"), tr("false alarm"), tr("emergency overlooked"), tr("emergency found")
    if problem.is_child:
        return (
            tr("normal found"),
            tr("normal overlooked"),
            tr("taken for normal"),
            tr("not taken for it"),
        )
    return tr("found"), tr("overlooked"), tr("wrongly given"), tr("the rest")


def counted_cells(problem: Problem, point: Point) -> list[str]:
    """Return TP, FN, FP and TN, each as its name and its count."""
    counts = (point.tp, point.fn, point.fp, point.tn)
    return [f"{name}: {whole(n)}" for name, n in zip(cell_names(problem), counts, strict=True)]


def point_name(key: str) -> str:
    return {
        "as_graded": tr("As graded"),
        "youden": tr("Balanced cut-off"),
        "zero_fp": tr("No false positives"),
        "screening": tr("Screening cut-off"),
    }[key]


def point_meaning(key: str) -> str:
    return {
        "youden": tr("The cut-off with the largest Youden index J. It weighs both errors alike."),
        "zero_fp": tr("The lowest cut-off at which no negative object is called positive."),
        "screening": tr("The cut-off that keeps the miss rate within the allowed one."),
    }[key]


def cutoff_text(point: Point) -> str:
    if point.cutoff is None:
        return tr("nothing is positive")
    return tr("cut-off {cutoff}", cutoff=cutoff(point.printed_cutoff, point.sign))


def grading_name(grading: Grading) -> str:
    return {
        "as_graded": tr("As graded"),
        "no_model": tr("One grade for all"),
        "least_cost": tr("Least-cost grading"),
        "cutoff": tr("At the cut-off {cutoff}", cutoff=cutoff(grading.cutoff, grading.sign)),
    }[grading.way]


def verdict_name(verdict: Verdict) -> str:
    return {
        "meets": tr("Meets the miss limit"),
        "fails": tr("Fails the miss limit"),
        "not_proven": tr("Not proven to meet the miss limit"),
    }[verdict]


def metric_at(point: Point, key: str, interval: tuple[float, float] | None = None) -> Number:
    return Number(point.metrics[key], interval=interval, reason=undefined_when(key))


def rate_number(rate: Rate, reason: str) -> Number:
    return Number(rate.value, "share", rate.interval, reason)


def out_of(rate: Rate) -> str:
    return tr("{part} of {total}", part=whole(rate.events), total=whole(rate.objects))


def grade_title(is_cut_here: bool) -> str:
    return tr("Grade cut from the score") if is_cut_here else tr("Model's grade")


def beyond(threshold: float, ranking: str | None) -> str:
    """Return the words for the objects that a screening cut-off inspects: "risk above 5 %"."""
    if ranking == "worse":
        return tr("score above {score}", score=cutoff(threshold))
    if ranking == "better":
        return tr("score below {score}", score=cutoff(threshold, -1))
    return tr("risk above {risk}", risk=exact_percent(threshold))


def cannot_rank(ranking: Ranking) -> str:
    """Return why objects with such an output cannot be deferred by a rule that needs another."""
    if ranking == "grades":
        return tr("These objects have grades alone. Deferring needs their probabilities or score.")
    return tr(
        "These objects have another kind of output than the tested ones, so none is deferred."
    )


def needs_probabilities(ranking: Ranking = "grades") -> str:
    if ranking != "grades":
        return tr("This needs a probability for each grade. This model gives one score.")
    return tr(
        "This needs a probability for each grade (p_normal, p_satisfactory, p_unfit, "
        "p_emergency). This model gives grades alone."
    )


def why_no_curve(one: ProblemEvaluation) -> str:
    """Return why the problem has no curve, or "" where it has one."""
    if one.curve is None and one.ranking != "grades":
        return tr(
            "One score cannot set {side} apart from both the better and the worse grades, so there "
            "is no curve.",
            side=side_name(one.problem.positive),
        )
    if one.curve is None:
        return tr(
            "This needs a score, or a probability for each grade (p_normal, p_satisfactory, "
            "p_unfit, p_emergency). This model gives grades alone."
        )
    if one.summary:
        return ""
    absent = one.problem.negative if one.curve.positives else one.problem.positive
    return tr("There is no curve: no object is truly {side}.", side=side_name(absent))


def curve_figure(
    one: ProblemEvaluation, value: float | None, interval: tuple[float, float] | None = None
) -> Number:
    reason = (
        undefined_when("youden_j")
        if one.curve and not (one.curve.sign and one.summary)
        else no_probabilities()
    )
    return Number(value, interval=interval, reason=reason)


def no_probabilities() -> str:
    return tr("the model gives no probabilities")


def no_unfit() -> str:
    return tr("no object is truly unfit")


def flattery_note() -> str:
    return tr("A cut-off chosen on these same objects flatters the model a little.")


def costs_note(settings: Settings) -> str:
    if settings.has_placeholder_costs:
        return tr("Costs are placeholders in relative units, until you set your own.")
    return placeholders_note(settings)


def placeholders_note(settings: Settings) -> str:
    """Return a note where many costs are still placeholders, which `cost_title` does not say."""
    # A few may be the same by chance.
    if settings.has_placeholder_costs or settings.placeholders_kept < 6:
        return ""
    return tr(
        "{count} of the 12 costs of an error are still the placeholders.",
        count=settings.placeholders_kept,
    )


def cost_title(settings: Settings) -> str:
    if settings.has_placeholder_costs:
        return tr("Cost (placeholder)")
    return tr("Cost, {unit}", unit=settings.cost_unit) if settings.cost_unit else tr("Cost")
