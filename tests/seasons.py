"""A stock whose plans can be worked out by hand."""

from dataclasses import replace

import pandas as pd

from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.check import check_of
from inspection_app.core.field.visits import with_visits
from inspection_app.core.importing.adding import add_as_next_survey
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.study.season import Draft
from inspection_app.core.study.visit import Visit
from tests.support import fit_scores, study_of

# The rule inspects the first 40, and defers the other 100.
RISKS = [0.9] * 40 + [0.1] * 100


def stock_table(risks=RISKS, **columns):
    """Of the tested objects, 198 of 400 are unfit at the risk 0.9, and 2 of 200 at 0.1.

    The uninspected ones, N0, N1 and so on, come first, so that their places are their numbers.
    """
    new = fit_scores([None] * len(risks), [1 - it for it in risks], **columns)
    new["object_id"] = [f"N{at}" for at in range(len(risks))]
    true = [4] * 40 + [3] * 158 + [2] * 202 + [3] * 2 + [2] * 198
    tested = fit_scores(true, [0.1] * 400 + [0.9] * 200, object_id=[f"T{at}" for at in range(600)])
    return pd.concat([new.astype({"true_grade": "Int64"}), tested]).assign(model="M")


def stock(risks=RISKS, settings=None, ids=None, **columns):
    study = study_of(stock_table(risks, **columns).replace({"object_id": ids or {}}))
    return study.with_settings(replace(study.settings, selected="fairly", **(settings or {})))


def issued_with_ids(**ids):
    """A plan with no audit, in which some objects have other ids, as in N0="007"."""
    return issued(stock(ids=ids), audit=0)


def foreseen(study=None, **draft):
    return outlook_of(evaluate_study(study or stock()), Draft(**draft))


def proposed(study=None, **draft):
    return foreseen(study, **draft).proposal


def issued(study=None, **draft):
    return issue(foreseen(study, **draft), "The engineer", "2026-04-01")


def visited(study, listed=(), audit=(), others=()):
    """With those grades for the first objects of each part of its plan."""
    plan = study.season.plans[-1]
    rest = [it for it in plan.deferred if it not in plan.audit]
    parts = zip((plan.listed, plan.audit, rest), (listed, audit, others), strict=True)
    return with_visits(
        study,
        (
            Visit(place=int(place), grade=grade)
            for places, grades in parts
            for place, grade in zip(places, grades, strict=False)
        ),
    )


def checked(listed=(), audit=(), others=(), /, **draft):
    return check_of(visited(issued(**draft), listed, audit, others))


def scored_again(study, scores=None):
    """Begins the next season, by default with the same scores for the same 140 objects."""
    scores = stock_table()[:140] if scores is None else scores
    return add_as_next_survey(study, study_of(scores, "new")).study
