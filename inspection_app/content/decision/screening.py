"""Why a model has no screening cut-off, when its promise holds, and the groups that it fails."""

from collections.abc import Sequence

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Link, Prose, Text, paragraph, prose
from inspection_app.content.decision.rules import rule_name
from inspection_app.content.decision.sampling import (
    fair_test,
    fresh_test_text,
    why_withheld,
    with_inspections,
)
from inspection_app.content.numbers import amount, exact_percent, plain
from inspection_app.core.decision.outcomes import Outcome
from inspection_app.core.decision.sample_size import Lack
from inspection_app.core.decision.slices import Slice, groupable_columns
from inspection_app.core.grades import UNFIT
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.remedies import Remedy
from inspection_app.core.settings import Terms
from inspection_app.language import shortened, tr, trn, trn_if_any, whole


def why_no_cutoff(model: ModelEvaluation) -> list[str]:
    """Return why the model has no screening cut-off, and then what to do.

    The reason comes first, and can stand alone. The list is empty where there is a cut-off.
    """
    if model.screening:
        return []
    if model.support == "withheld":
        return [f"{why_withheld(model.settings)} {fair_test()}"]
    if model.output.ranking == "grades":
        ask = tr(
            "Ask for the model's probability of each grade, or its score: with those, a screening "
            "cut-off can hold the misses to the limit."
        )
        return [ask, *(fresh_test_text(model) if model.sample_size else [])]
    lacks = " ".join(_lack_text(lack, model.terms) for lack in model.lacking)
    return [lacks, *(fresh_test_text(model) if model.lacking[0].grade == UNFIT else [])]


def _lack_text(lack: Lack, terms: Terms) -> str:
    needed = with_inspections(whole(lack.needed), lack.inspections)
    figures = {"limit": exact_percent(lack.limit), "needed": needed, "tested": whole(lack.tested)}
    if lack.grade == UNFIT:
        sentence = tr(
            "There are too few unfit objects for a screening cut-off at a miss rate of {limit}: it "
            "takes at least {needed}, and the test has {tested}.",
            **figures,
        )
    else:
        sentence = tr(
            "There are too few emergency objects for a screening cut-off at their limit of "
            "{limit}: it takes at least {needed}, and the test has {tested}.",
            **figures,
        )
    among = tr("That allows for choosing among {count} models.", count=whole(terms.chosen_among))
    return f"{sentence} {among}" if terms.chosen_among > 1 else sentence


def conditions() -> Text:
    return Text(
        tr(
            "A rule keeps the miss limit only for new objects drawn like the tested ones, "
            "independently, and for a model that was not trained on them. The limit is a long-run "
            "average over the whole stock, against inspectors' grades: a group, or one small "
            "batch, can fare far worse. Only an audit, a random sample of the deferred objects, "
            "shows whether it held."
        ),
        "note",
    )


def group_warnings(groups: Sequence[Slice], *, most: int = 5, linked: bool = True) -> list[Text]:
    """Return a warning that names `groups`, in which a rule is shown to break the miss limit."""
    named = [
        tr(
            "{column} “{group}”, {count}",
            column=one.column,
            group=group_name(one),
            count=words.out_of(one.screened),
        )
        for one in groups[:most]
        if one.screened
    ]
    if not named:
        return []
    if more := len(groups) - len(named):
        named.append(trn("{n} more group", "{n} more groups", more))
    sentence = tr(
        "Too many unfit objects are deferred in these groups: {groups}.", groups="; ".join(named)
    )
    link = Link(tr("Mend it"), "decision/groups") if linked else None
    return [Text(f"{MISS_SIGN} {sentence}", "danger", link)]


def groups_lead(model: ModelEvaluation, outcome: Outcome, failing: int, shown: int) -> Prose:
    heading = tr(
        "Groups, under “{rule}” with {model}",
        rule=rule_name(outcome.key),
        model=shortened(model.name, 30),
    )
    if outcome.key == "inspect_all":
        heading = tr("Groups, when all is inspected")
        found = tr("Nothing is deferred, so no group can fail.")
    elif not groupable_columns(model.measurement):
        found = tr("Groups cannot be checked: add a column such as material to the project.")
    elif not failing:
        is_clear = not model.unproven_groups(outcome.rule)
        none = tr("No group clearly exceeds the limit.") if is_clear else ""
        return prose(Text(heading, "heading"), none, doubt_about_groups(model, outcome))
    elif failing > shown:
        found = tr(
            "The worst {shown} of {count} that exceed the limit:",
            shown=whole(shown),
            count=whole(failing),
        )
    else:
        found = ""
    return prose(Text(heading, "heading"), found)


def doubt_about_groups(model: ModelEvaluation, outcome: Outcome) -> Text:
    """Return a caution about the groups, for use where none is shown to fail."""
    if above := model.unproven_groups(outcome.rule):
        unproven = tr("That is above the limit, but could be chance.")
        more = trn_if_any("So is {n} more group.", "So are {n} more groups.", len(above) - 1)
        return Text(paragraph(_deferred_in(above[0]), unproven, more), "warning")
    return Text(tr("A small one may do so unseen."))


def failing_group(one: Slice) -> Text:
    return Text(f"{MISS_SIGN} {_deferred_in(one)}", "danger")


def _deferred_in(one: Slice) -> str:
    assert one.screened is not None
    return tr(
        "Where {column} is “{group}”, it defers {count} unfit objects.",
        column=shortened(one.column),
        group=shortened(group_name(one)),
        count=words.out_of(one.screened),
    )


def remedy_price(remedy: Remedy) -> str:
    more, cost = remedy.more_inspections, remedy.more_cost
    return tr(
        "inspections {more}, cost {cost}",
        more=("+" if more >= 0 else "") + plain(more),
        cost=("+" if cost >= 0 else "") + amount(cost, remedy.settings.cost_unit),
    )


def group_name(one: Slice) -> str:
    return one.value or tr("(empty)")
