"""The rules in words, side by side in a table, and on a chart of inspections against misses."""

from dataclasses import replace

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import (
    MISS_SIGN,
    Axis,
    Cell,
    Chart,
    Marked,
    Series,
    Symbol,
    Table,
    paragraph,
    saying,
)
from inspection_app.content.decision.sampling import corrections_warning, flattered, with_proviso
from inspection_app.content.numbers import (
    Number,
    amount,
    count,
    exact_percent,
    percent_beside,
    price,
    rough_percent,
)
from inspection_app.content.words import beyond
from inspection_app.core.decision.cells import RuleCell
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.rule_intervals import RuleIntervals
from inspection_app.core.decision.screening import Screening
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.grades import EMERGENCY, GRADES, UNFIT_BRANCH
from inspection_app.core.metrics.problems import Side
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.recorded_decision import figures_of, is_advised, use_of
from inspection_app.core.settings import Terms
from inspection_app.core.study.records import Figures, RuleKey
from inspection_app.language import mark, shortened, tr, trn_if_any, whole
from inspection_app.progress import Progress, unwatched

_SYMBOLS: dict[RuleKey, Symbol] = {
    "inspect_all": "square",
    "flagged": "circle",
    "screening": "triangle",
    "least_cost": "diamond",
}


def rule_name(key: RuleKey) -> str:
    return {
        "inspect_all": tr("Inspect all (no model)"),
        "flagged": tr("Inspect what it flags"),
        "screening": tr("Screening cut-off"),
        "least_cost": tr("Inspect where it pays"),
    }[key]


def which_objects(key: RuleKey, figures: Figures, terms: Terms) -> str:
    """Return the words that complete "inspect the objects …"."""
    if key == "flagged":
        return tr("that it grades 3 or 4")
    if key == "least_cost" and not terms.cost_unit:
        return tr("whose expected loss, if deferred, reaches the price of an inspection")
    if key == "least_cost":
        return tr(
            "whose expected loss, if deferred, is at least {price}",
            price=price(terms.inspection_cost, terms.cost_unit),
        )
    if key == "screening" and terms.guarantee_by and figures.higher_is:
        return tr("whose score is past the cut-off for their {column}", column=terms.guarantee_by)
    if key == "screening" and terms.guarantee_by:
        return tr("whose risk is above the cut-off for their {column}", column=terms.guarantee_by)
    if figures.risk_threshold is None:
        return tr("whatever their risk")
    if figures.higher_is:
        return tr("with a {score}", score=beyond(figures.risk_threshold, figures.higher_is))
    return tr("whose risk is above {risk}", risk=exact_percent(figures.risk_threshold))


def condition_name(column: str, value: str) -> str:
    return tr(
        "{column} is “{value}”", column=shortened(column), value=shortened(value) or tr("(empty)")
    )


def _conditions(terms: Terms) -> str:
    return tr(" or ").join(condition_name(*pair) for pair in terms.always_inspect)


def instruction(outcome: Outcome) -> str:
    """Return a sentence on how to apply the rule to any objects."""
    terms = outcome.rule.terms
    if outcome.key == "inspect_all":
        return tr("Inspect every object.")
    which = which_objects(outcome.key, figures_of(outcome), terms)
    if terms.always_inspect:
        return tr(
            "Inspect the objects {which}, and all where {conditions}.",
            which=which,
            conditions=_conditions(terms),
        )
    return tr("Inspect the objects {which}.", which=which)


def action(key: RuleKey, model: str, figures: Figures, terms: Terms) -> str:
    """Return what to do with the model, and what that takes, for any rule but inspecting all."""
    accept = tr("Accept the grades of {model}", model=model)
    screen = tr("Use {model} only to screen", model=model)
    parts = {
        "use": accept if use_of(key) == "accept" else screen,
        "which": which_objects(key, figures, terms),
        "count": whole(figures.inspections),
        "total": whole(figures.objects),
    }
    if terms.always_inspect:
        return tr(
            "{use}: inspect the objects {which}, and all where {conditions}: {count} of {total}.",
            conditions=_conditions(terms),
            **parts,
        )
    return tr("{use}: inspect the {count} of {total} tested objects {which}.", **parts)


def consequence(figures: Figures, unit: str) -> str:
    missed, emergencies = whole(figures.unfit_deferred), whole(figures.emergency_deferred)
    if not figures.unfit_deferred:
        defers = tr("no unfit object")
    elif not figures.emergency_deferred:
        defers = tr("{missed} unfit, none of them emergency,", missed=missed)
    else:
        defers = tr("{missed} unfit, {count} of them emergency,", missed=missed, count=emergencies)
    if figures.saving is None:
        costs = amount(figures.cost, unit)
    elif figures.saving > 0:
        costs = tr("{share} less than inspecting all", share=rough_percent(figures.saving))
    elif figures.saving < 0:
        costs = tr("{share} more than inspecting all", share=rough_percent(-figures.saving))
    else:
        costs = tr("the same as inspecting all")
    sentence = tr("That defers {defers} and costs {costs}.", defers=defers, costs=costs)
    if not (figures.keeps_limit and figures.has_proviso):
        return sentence
    return f"{sentence} {with_proviso(tr('This rule keeps the miss limit.'), 'unchecked')}"


def limit_standing(outcome: Outcome) -> str:
    """Return in words whether the rule keeps the limit, and on what evidence."""
    terms = outcome.rule.terms
    figures = {
        "limit": exact_percent(terms.max_miss_rate),
        "confidence": exact_percent(terms.confidence),
    }
    if outcome.key == "inspect_all":
        return tr("Nothing is deferred, so nothing is missed.")
    if outcome.shortfall is None:
        kept = tr(
            "Then at most {limit} of unfit objects are deferred, with {confidence} confidence.",
            **figures,
        )
        rests = (it.text for it in corrections_warning(outcome))
        return " ".join([with_proviso(kept, outcome.support), *further_limits(terms), *rests])
    if outcome.shortfall == "withheld":
        return tr("No limit can be promised from objects that were picked.")
    if outcome.shortfall == "no_group_limits":
        return tr("It promises nothing for each {column}.", column=terms.guarantee_by)
    rate, limit = outcome.misses, terms.max_miss_rate
    if outcome.shortfall == "emergency_misses" and terms.max_emergency_miss_rate:
        rate, limit = outcome.emergency_misses, terms.max_emergency_miss_rate
    bound = {
        "count": words.out_of(rate),
        "upper": percent_beside(rate.upper or 1, limit),
        "limit": exact_percent(limit),
    }
    if outcome.shortfall == "emergency_misses":
        return tr(
            "It defers {count} emergency objects: the rate may be as high as {upper}, and {limit} "
            "is allowed.",
            **bound,
        )
    return tr(
        "It defers {count} unfit objects: the rate may be as high as {upper}, and {limit} is "
        "allowed.",
        **bound,
    )


def further_limits(terms: Terms) -> list[str]:
    """Return sentences on any emergency and group limits, to follow one on the miss limit."""
    found, emergency = [], terms.max_emergency_miss_rate
    if emergency:
        found.append(tr("For emergency objects, {limit}.", limit=exact_percent(emergency)))
    if terms.guarantee_by:
        found.append(tr("That applies to each {column} on its own.", column=terms.guarantee_by))
    return found


def unjudged_text(objects: int) -> str:
    return trn_if_any(
        "{n} object has no value in a column that “always inspect” needs, so it is inspected.",
        "{n} objects have no value in a column that “always inspect” needs, so they are inspected.",
        objects,
    )


def rules_table(
    evaluation: Evaluation, model: ModelEvaluation, progress: Progress = unwatched
) -> Table:
    """Return a table of the model's rules and, where it is another model's, the advised one."""
    advice, terms = evaluation.advice, model.terms
    shown = [(model, outcome) for outcome in model.rules.values()]
    if advice.model_name not in (None, model.name):
        shown.append((advice.model, advice.outcome))

    def row(owner: ModelEvaluation, outcome: Outcome) -> list[Cell]:
        def counted(number: int, true: Side, inspected: bool) -> Number:
            objects = owner.name, RuleCell(outcome.rule, true, inspected)
            return replace(count(number, danger=not inspected), objects=objects if number else None)

        ranges = (
            RuleIntervals()
            if outcome.key == "inspect_all"
            else owner.intervals_of(outcome.key, progress)
        )
        name = (
            rule_name(outcome.key)
            if owner is model
            else f"{shortened(owner.name, 30)}: {rule_name(outcome.key)}"
        )
        return [
            tr("{rule} (advised)", rule=name)
            if is_advised(evaluation, owner.name, outcome.key)
            else name,
            replace(counted(outcome.inspections, GRADES, True), interval=ranges.inspections),
            counted(outcome.misses.events, UNFIT_BRANCH, False),
            counted(outcome.emergency_misses.events, (EMERGENCY,), False),
            Number(outcome.cost, "amount"),
            saving(outcome, ranges.saving),
            tr("on this sample only")
            if outcome.keeps_limit and flattered(evaluation, outcome)
            else keeps_cell(outcome),
        ]

    notes = [
        unjudged_text(int(model.best.rule.cannot_judge(model.output).sum())),
        pricing_note(terms, has_risks=not model.output.score_scale),
        words.placeholders_note(model.settings),
    ]
    return Table(
        tr(
            "The rules for {model}, on its {count} tested objects",
            model=model.name,
            count=whole(model.best.objects),
        ),
        [
            tr("Rule"),
            tr("Inspections"),
            tr("Unfit deferred"),
            tr("Emergency deferred"),
            words.cost_title(model.settings),
            tr("Saving"),
            tr("Keeps the limit"),
        ],
        [row(*pair) for pair in shown],
        note=paragraph(*notes),
        row_help=[f"{instruction(it)} {limit_standing(it)}" for _, it in shown],
    )


def saving(outcome: Outcome, interval: tuple[float, float] | None = None) -> Number:
    return Number(outcome.saving, "share", interval, tr("inspecting all costs nothing"), rough=True)


def keeps_cell(outcome: Outcome) -> Cell:
    if outcome.keeps_limit:
        return tr("only as corrected") if outcome.rests_on_corrections else tr("yes")
    if outcome.breaks_limit:
        return Marked(f"{MISS_SIGN} {tr('no')}")
    return tr("not in each group") if outcome.shortfall == "no_group_limits" else tr("not proven")


def pricing_note(terms: Terms, *, has_risks: bool = True) -> str:
    """Return the note under the rules. A model's one score is no risk, so that is not explained."""
    with_risk = mark(
        "Each inspection costs {price}, and a deferred object costs what the table says for its "
        "grade. Risk is the model's probability that an object is unfit. Ranges are {confidence} "
        "confidence intervals."
    )
    without = mark(
        "Each inspection costs {price}, and a deferred object costs what the table says for its "
        "grade. Ranges are {confidence} confidence intervals."
    )
    return tr(
        with_risk if has_risks else without,
        price=price(terms.inspection_cost, terms.cost_unit),
        confidence=exact_percent(terms.confidence),
    )


def group_cutoffs_table(model: ModelEvaluation) -> Table | None:
    rule = model.screening
    if rule is None or rule.groups is None:
        return None

    def threshold(one: Screening) -> str:
        if one.allowed_misses is None and model.terms.max_emergency_miss_rate:
            return tr("all: too few unfit or emergency objects were tested")
        if one.allowed_misses is None:
            return tr("all: too few unfit objects were tested")
        if one.risk_threshold is None:
            return tr("all")
        return beyond(one.risk_threshold, rule.ranking)

    return Table(
        tr("The cut-off for each {column}", column=model.terms.guarantee_by),
        [str(model.terms.guarantee_by), tr("Unfit"), tr("Inspect")],
        [
            [label or tr("(empty)"), count(one.unfit), threshold(one)]
            for label, one in zip(rule.groups.labels, rule.by_group, strict=True)
        ],
        note=tr("In a group that is not listed, inspect all."),
    )


def trade_chart(model: ModelEvaluation) -> Chart:
    """Return a chart of the unfit objects deferred against the inspections.

    The heights are square roots, so that a few misses can be told apart beside hundreds.
    """
    objects, unfit = model.best.objects, model.best.misses.objects
    title = tr("{model}: inspections against unfit deferred", model=shortened(model.name, 30))
    x = Axis(tr("Inspections"), 0, objects)
    if not unfit:
        return Chart(title, x, Axis(""), undefined=tr("No object is truly unfit."))
    ticks = sorted({_rounded_down(unfit * step**2 // 16) for step in range(5)})
    y = Axis(
        tr("Unfit deferred"), 0, unfit**0.5, lambda at: whole(round(at**2)), np.sqrt(ticks).tolist()
    )

    def said(inspections: int, deferred: int) -> str:
        return tr(
            "inspections: {count}; unfit deferred: {missed}",
            count=whole(inspections),
            missed=whole(deferred),
        )

    series, has_conditions = [], model.terms.always_inspect or model.terms.guarantee_by
    if curve := model.measurement.fit_curve_by_id:
        missed = curve.steps.fp[curve.outline]
        inspected = objects - curve.steps.tp[curve.outline] - missed
        series.append(
            Series(
                tr("any cut-off, with no conditions") if has_conditions else tr("any cut-off"),
                inspected.astype(float),
                np.sqrt(missed),
                colour=model.place_in_file,
                readout=lambda at: said(int(inspected[at]), int(missed[at])),
            )
        )
    if (allowed := model.allowed_misses) is not None:
        name = tr("to prove the limit: at most {count}", count=whole(allowed))
        series.append(
            Series(name, np.array([0.0, objects]), np.full(2, allowed**0.5), "guide", "ink")
        )
    for key, it in model.rules.items():
        at = np.array([float(it.inspections)]), np.sqrt([it.misses.events])
        readout = saying(f"{rule_name(key)}\n{said(it.inspections, it.misses.events)}")
        series.append(Series(rule_name(key), *at, "points", "ink", _SYMBOLS[key], readout))
    return Chart(title, x, y, series)


def _rounded_down(number: int) -> int:
    """Return the number rounded down to its first digit."""
    return int(str(number)[0].ljust(len(str(number)), "0"))
