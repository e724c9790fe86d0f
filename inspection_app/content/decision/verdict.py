"""Can this model's grades be relied on? The verdict, and its warnings."""

from dataclasses import replace

from inspection_app.content import words
from inspection_app.content.blocks import (
    MISS_SIGN,
    Link,
    Matrix,
    Prose,
    Table,
    Text,
    Tile,
    Tiles,
    prose,
)
from inspection_app.content.decision.sampling import (
    rests_on_corrections,
    shift_warning,
    why_withheld,
    with_proviso,
)
from inspection_app.content.decision.screening import group_name
from inspection_app.content.figures import figure_help, figure_name, overall_key
from inspection_app.content.metrics.matrices import cost_of_misses, grade_matrix
from inspection_app.content.notices import (
    NOTICES,
    is_caveat,
    message,
    message_on_paper,
    names_an_option,
)
from inspection_app.content.numbers import (
    Number,
    exact_percent,
    metric,
    percent,
    percent_beside,
)
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.metrics.resampling import GradedIntervals
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.rate import Rate
from inspection_app.core.settings import Settings
from inspection_app.language import shortened, tr, trn, whole

# Of fewer objects, "0 %" missed would read as an all-clear.
_FEWEST_FOR_A_ZERO = 10


def tested_on(model: ModelEvaluation) -> str:
    """Return the model's name with the number of objects that it was tested on.

    An id counts once, as in the verdict. The matrix counts rows.
    """
    objects, rows = model.best.objects, len(model.output)
    tested = trn(
        "{model}, tested on {n} object", "{model}, tested on {n} objects", objects, model=model.name
    )
    if rows == objects:
        return tested
    return trn("{tested} in {n} row", "{tested} in {n} rows", rows, tested=tested)


def graded_matrix(model: ModelEvaluation) -> Matrix:
    graded, settings = model.as_graded, model.settings
    matrix = grade_matrix(graded, settings, tr("The model's grades against the true ones"))
    return replace(matrix, caption=cost_of_misses(graded, settings))


def misses_sentence(model: ModelEvaluation) -> str:
    misses, emergencies = model.safety.misses, model.safety.emergency_misses.events
    if not misses.objects:
        return tr("No object is truly unfit, so the miss rate cannot be measured")
    sentence = trn(
        "{missed} of {n} unfit object passed as fit",
        "{missed} of {n} unfit objects passed as fit",
        misses.objects,
        missed=whole(misses.events),
    )
    if not emergencies:
        return sentence
    return tr("{misses}, {count} of them emergency", misses=sentence, count=whole(emergencies))


def verdict_sentence(model: ModelEvaluation) -> str:
    """Return the verdict. A failure names the grades, since a rule beside it may keep the limit."""
    verdict = model.safety.verdict
    if verdict == "fails" and model.output.is_cut_here:
        return tr("Grades cut from its score fail the miss limit.")
    if verdict == "fails":
        return tr("The model's own grades fail the miss limit.")
    sentence = f"{words.verdict_name(verdict)}."
    return with_proviso(sentence, model.support) if verdict == "meets" else sentence


def verdict_box(model: ModelEvaluation) -> Prose:
    safety, settings = model.safety, model.settings
    figures = {
        "limit": exact_percent(settings.max_miss_rate),
        "confidence": exact_percent(settings.confidence),
        "lower": percent_beside(safety.misses.lower, settings.max_miss_rate),
        "upper": percent_beside(safety.misses.upper, settings.max_miss_rate),
    }
    reason = {
        "meets": tr(
            "With {confidence} confidence the miss rate is at most {upper}, within the allowed "
            "{limit}. This supports your decision, and certifies no structure.",
            **figures,
        ),
        "fails": tr(
            "With {confidence} confidence the miss rate is at least {lower}, above the allowed "
            "{limit}.",
            **figures,
        ),
        "not_proven": tr(
            "With {confidence} confidence the miss rate may be as high as {upper}, and "
            "{limit} is allowed. These objects do not settle it either way.",
            **figures,
        ),
    }[safety.verdict]
    if not safety.misses.objects:
        reason = tr("The allowed miss rate is {limit}, with {confidence} confidence.", **figures)
    elif safety.verdict == "not_proven" and model.support == "withheld":
        reason = why_withheld(settings)
    headline = misses_sentence(model)
    link = Link(tr("List them"), "objects/missed") if safety.misses.events else None
    return Prose(
        [
            Text(f"{MISS_SIGN} {headline}" if link else headline, "lead"),
            Text(reason, link=link, opening=verdict_sentence(model)),
        ],
        box="danger" if safety.verdict == "fails" else "good" if model.is_clear else "warning",
    )


def warnings(model: ModelEvaluation) -> list[Text]:
    """Return the warnings on a model, whatever its verdict: a useless one can meet the limit."""
    found = []
    if model.safety.most_passed_are_unfit:
        share = percent(model.safety.unfit_among_passed.value)
        found.append(
            tr("Most of the objects that it passes as fit are unfit: {share}.", share=share)
        )
    if model.safety.only_emergencies_fail:
        found.append(
            tr(
                "For emergency objects alone it fails the limit: {count} are passed as fit.",
                count=words.out_of(model.safety.emergency_misses),
            )
        )
    if model.meets_but_not_for_emergencies:
        found.append(
            tr(
                "Its grades are not shown to keep the limit of {limit} for emergency objects: "
                "{count} are passed as fit.",
                limit=exact_percent(model.terms.max_emergency_miss_rate or 0),
                count=words.out_of(model.safety.emergency_misses),
            )
        )
    if model.meets_but_not_in_each_group:
        found.append(tr("It promises nothing for each {column}.", column=model.terms.guarantee_by))
    if groups := model.meets_but_not_in:
        found.append(
            tr(
                "Its grades fail the limit where {column} is “{group}”.",
                column=shortened(groups[0].column),
                group=shortened(group_name(groups[0])),
            )
        )
    if model.meets_at_no_saving:
        found.append(tr("Inspecting what it flags costs no less than inspecting every object."))
    corrected = [rests_on_corrections()] if model.meets_by_corrections else []
    return [*(Text(it, "warning") for it in found), *corrected, *shift_warning(model)]


def headline_tiles(model: ModelEvaluation, intervals: GradedIntervals) -> Tiles:
    safety, settings = model.safety, model.settings
    confidence = exact_percent(settings.confidence)

    def bounded(label: str, rate: Rate, reason: str, meaning: str) -> Tile:
        value = Number(rate.value, "share", reason=reason, danger=rate.events > 0, rough=True)
        if model.support == "withheld":  # a bound would speak for the whole stock
            return Tile(label, value, value.why_undefined or words.out_of(rate), meaning)
        upper = percent_beside(rate.upper, settings.max_miss_rate)
        bound = tr("{count}; upper bound {upper}", count=words.out_of(rate), upper=upper)
        if rate is safety.misses:  # the verdict above it has the count
            bound = tr("upper bound {upper}", upper=upper)
        note = tr(
            "With {confidence} confidence, the true rate is at most the upper bound.",
            confidence=confidence,
        )
        if 0 < rate.objects < _FEWEST_FOR_A_ZERO and not rate.events:
            value = Number(None, "share", reason=tr("too few to tell"))
        return Tile(
            label, value, bound if rate.objects else value.why_undefined, f"{meaning}\n{note}"
        )

    def proportion(label: str, rate: Rate, reason: str, meaning: str) -> Tile:
        value = replace(words.rate_number(rate, reason), rough=True)
        return Tile(label, value, value.why_undefined or words.out_of(rate), meaning)

    return Tiles(
        [
            bounded(
                tr("Miss rate"),
                safety.misses,
                words.no_unfit(),
                tr("The share of unfit objects (grades 3 and 4) that the model graded 1 or 2."),
            ),
            bounded(
                tr("Emergency miss rate"),
                safety.emergency_misses,
                tr("no object is truly in emergency"),
                tr("The share of emergency objects (grade 4) that the model graded 1 or 2."),
            ),
            Tile(
                words.cost_title(settings),
                Number(model.as_graded.total, "amount", intervals.cost),
                tr("as graded, with no inspection"),
                tr("Every error of the model's grades, priced by the cost table."),
            ),
            proportion(
                tr("Unfit among the passed"),
                safety.unfit_among_passed,
                tr("no object is passed as fit"),
                tr("Of the objects that the model passes as fit, the share that are unfit."),
            ),
            proportion(
                tr("Fit objects flagged"),
                safety.fit_flagged,
                tr("no object is truly fit"),
                tr("Of the fit objects, the share that the model graded 3 or 4."),
            ),
        ]
    )


def graded_metrics(model: ModelEvaluation, intervals: GradedIntervals) -> Tiles:
    point = model.fit_vs_unfit.as_graded
    values = {
        "f1": words.metric_at(point, "f1", intervals.f1),
        "nmcc": words.metric_at(point, "nmcc", intervals.nmcc),
    }
    details = dict.fromkeys(values, tr("for “fit or unfit”"))
    if (trivial := model.f1_of_passing_all) is not None:
        details["f1"] = tr(
            "It hides the misses: passing every object scores {f1}.", f1=metric(trivial)
        )
    return Tiles(
        [
            Tile(
                tr("{metric} as graded", metric=figure_name(key)),
                value,
                value.why_undefined or details[key],
                figure_help(key),
            )
            for key, value in values.items()
        ]
    )


def ranges_note(settings: Settings) -> str:
    confidence = exact_percent(settings.confidence)
    return tr("Ranges are {confidence} confidence intervals.", confidence=confidence)


def intervals_note(model: ModelEvaluation) -> Text:
    settings = model.settings
    return Text(f"{ranges_note(settings)} {words.costs_note(settings)}".strip(), "note")


def overall_table(model: ModelEvaluation) -> Table:
    def figure(key: str, value: float | None) -> Number:
        if key == "accuracy":
            return Number(value, interval=model.exactly_right.interval)
        one_grade = tr("the model, or the truth, gives all objects one grade")
        return Number(value, reason=words.no_probabilities() if key == "log_loss" else one_grade)

    return Table(
        tr("All four grades together"),
        [],
        [[figure_name(overall_key(key)), figure(key, it)] for key, it in model.overall.items()],
        row_help=[figure_help(overall_key(key)) for key in model.overall],
    )


def notices(evaluation: Evaluation, model: ModelEvaluation | None = None) -> Prose:
    """Return the notices on the data and on `model`, or on all, except those said elsewhere."""
    link = Link(tr("See how it was read"), "command/sources")
    return prose(
        *(
            Text(
                message_on_paper(notice) if names_an_option(notice) else message(notice),
                "warning" if is_caveat(notice) else "note",
                link if names_an_option(notice) else None,
            )
            for notice in evaluation.notices
            if not NOTICES[notice.code].has_own_place
            and (model is None or notice.details.get("model", model.name) == model.name)
        )
    )
