"""Closing the open season, and what its sample then comes to as a test."""

import math

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import count_each
from inspection_app.core.decision.sample_size import lacks, unfit_for_a_test
from inspection_app.core.decision.screening import limits_of
from inspection_app.core.grades import UNFIT
from inspection_app.core.importing.closing import as_a_survey, likely_season_name
from inspection_app.core.study.fair_sample import sample_of
from inspection_app.core.study.study import Study


def close_season(study: Study, name: str | None = None) -> Study:
    study = study.viewing(None)
    if not study.season.has_records:
        raise refusals.no_open_season()
    # How many were found decides this, and not their scores, so the test stays sound.
    is_extended = more_to_draw(study) is not None and not study.next_survey
    name = likely_season_name(study) if name is None else " ".join(name.split())
    return as_a_survey(
        study, name, extends_test=is_extended and sample_of(study.season) is not None
    )


def more_to_draw(study: Study) -> int | None:
    """Return how many more to draw, where fair samples alone hold too few unfit for a cut-off.

    That is as many as should bring its unfit objects up to a good test's, at the share found.
    """
    seasons, survey = study.seasons_in_the_test, study.survey
    if not seasons or not all(
        it.plans and all(own.draft.is_test for own in it.plans) for it in seasons
    ):
        return None
    is_first = study.stock.identities(ids := np.arange(study.stock.size)) == ids
    counts, terms = (
        count_each(survey.grades[is_first], 4),
        study.settings.terms(max(1, len(survey.models))),
    )
    lacking = lacks(counts, limits_of(terms), terms.confidence_each)
    if not lacking or survey.selected != "fairly":
        return None
    tested, found = int(counts.sum()), int(counts[UNFIT:].sum())
    wanted = unfit_for_a_test(terms.max_miss_rate, terms.confidence_each)
    # With none found, as if the next had been.
    sizes = [
        wanted * tested / max(found, 1),
        *(it.needed * tested / max(it.tested, 1) for it in lacking),
    ]
    return max(1, math.ceil(max(sizes)) - tested)
