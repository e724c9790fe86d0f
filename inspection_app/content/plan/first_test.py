"""A fair sample alone, in words: the plan that tests a model before anything is deferred."""

from inspection_app.content.blocks import Prose, Text, paragraph, prose
from inspection_app.content.numbers import about, amount, exact_percent
from inspection_app.content.study.no_model import what_follows
from inspection_app.core.plan.first_test import FirstTest
from inspection_app.core.study.season import Forecast
from inspection_app.language import tr, trn, trn_if_any, whole


def lead(forecast: Forecast) -> Text:
    sentence = trn(
        "To test the model, inspect {n} object drawn at random.",
        "To test the model, inspect {n} objects drawn at random.",
        forecast.listed,
    )
    cost = amount(forecast.cost, forecast.cost_unit or tr("cost units"))
    return Text(paragraph(sentence, tr("That costs {cost}.", cost=cost)), "lead")


def answer(test: FirstTest) -> Prose:
    size, share = test.forecast.listed, test.draft.unfit_share
    held = tr(
        "If {share} of the {objects} objects are unfit, the sample will hold about {unfit} of "
        "them. It takes {wanted} for a good model to prove the miss limit of {limit}, as a rule.",
        share=exact_percent(share),
        objects=whole(int(test.among.sum())),
        unfit=about(size * share),
        wanted=whole(test.unfit_wanted),
        limit=exact_percent(test.terms.max_miss_rate),
    )
    more = tr("They join the sample that is already graded, and the two are one test.")
    done = trn_if_any(
        "{n} object has a grade from this season already, and counts.",
        "{n} objects have a grade from this season already, and count.",
        min(size, len(test.study.season.graded)),
    )
    settings = test.study.settings
    is_a_placeholder = settings.inspection_cost is None and settings.has_placeholder_costs
    return prose(
        lead(test.forecast),
        more if test.extends_a_test else held,
        done,
        what_follows(),
        Text(tr("The price of an inspection is a placeholder."), "note")
        if is_a_placeholder
        else None,
    )
