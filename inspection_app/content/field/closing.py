"""Closing a season, in words: what is still unvisited, and whether its sample is a fair test."""

from dataclasses import replace

from inspection_app.content.blocks import Link, Prose, Text, paragraph, prose
from inspection_app.content.notices import message
from inspection_app.core.field.to_do import ToDo
from inspection_app.core.grades import UNFIT
from inspection_app.core.notices import Notice
from inspection_app.core.plan.closing import more_to_draw
from inspection_app.core.study.fair_sample import FairSample, sample_of
from inspection_app.core.study.known import grades_by_id
from inspection_app.core.study.season import Season
from inspection_app.core.study.study import Study
from inspection_app.language import quoted, shortened, tr, trn, trn_if_any, whole

_NAMED = 8


def before_closing(study: Study) -> Prose:
    grades = trn(
        "Closing makes a survey of the season's {n} grade.",
        "Closing makes a survey of the season's {n} grades.",
        len(study.season.graded),
    )
    later = tr("It can be undone, and a late sheet still finds its season.")
    waiting = trn_if_any(
        "{n} emergency still has no action recorded.",
        "{n} emergencies still have no action recorded.",
        len(ToDo.of(study.season).no_action),
    )
    standing = _standing(study, study.season)
    return prose(Text(grades, "lead"), Text(waiting, "warning"), *standing, Text(later, "note"))


def tested_on_the_sample(study: Study) -> Text | None:
    """Return why only some of a season's grades test the model, where that is so."""
    if not study.survey.is_of_a_season:
        return None
    tested, found = int(study.survey.inspected.sum()), int((study.survey.all_grades >= 0).sum())
    sentence = tr(
        "These figures are of the season's random sample alone: {tested} of its {found} grades.",
        tested=whole(tested),
        found=whole(found),
    )
    return Text(sentence, link=Link(tr("See Field results"), "field")) if tested < found else None


def as_closed(study: Study, season: Season) -> Prose:
    name = shortened(study.surveys[season.stands_at].name, 30)
    more = more_to_draw(study) if season.closed_in == study.current else None
    return prose(
        Text(tr("The season is closed, as the survey “{name}”.", name=name), "heading"),
        *_standing(study, season),
        None if more is None else Text(too_few(study, more), "warning"),
    )


def ends_unclosed(before: Study, after: Study) -> str:
    """Return a warning where a table begins a new season, and the open one's sample is lost."""
    if len(after.seasons) == len(before.seasons) or after.seasons[-2].is_closed:
        return ""
    lost = tr(
        "This ends the open season unclosed. Close it first, if its sample is to test a model."
    )
    return lost if before.season.graded and sample_of(before.season) else ""


def too_few(study: Study, more: int) -> str:
    grades = grades_by_id(study.stock, replace(study.survey, found=None))
    return tr(
        "The sample holds {unfit} unfit objects in {tested}, too few for a cut-off. Draw about "
        "{more} more.",
        unfit=whole(int((grades >= UNFIT).sum())),
        tested=whole(int((grades >= 0).sum())),
        more=whole(more),
    )


def _standing(study: Study, season: Season) -> list[Text]:
    unvisited = trn_if_any(
        "{n} object on the sheets is still unvisited, and will be on the next list.",
        "{n} objects on the sheets are still unvisited, and will be on the next list.",
        season.left_on_sheets,
    )
    if (sample := sample_of(season)) is None:
        none = tr("It has no fair sample, so it tests no model.")
        return [Text(unvisited), Text(none)]
    if not sample.is_fair:
        return [Text(unvisited), Text(_mending(study, sample), "warning")]
    if sample.is_of_a_part:
        return [Text(unvisited), Text(message(Notice("sample_of_a_part")), "warning")]
    fair = trn(
        "{n} of its objects was drawn at random. That sample is fair, and can test a model.",
        "{n} of its objects were drawn at random. That sample is fair, and can test a model.",
        len(sample.objects) - sum(map(len, sample.ungraded)),
    )
    return [Text(unvisited), Text(fair)]


def _mending(study: Study, sample: FairSample) -> str:
    """Return which visits would make the sample fair."""
    visits = (
        tr(
            "Grade at least {lacking} of these {total}: {ids}",
            lacking=whole(lacking),
            total=whole(len(objects)),
            ids=quoted([*map(study.name_of, objects[: _NAMED + 1])], _NAMED)
            + "." * (len(objects) <= _NAMED),
        )
        for lacking, objects in zip(sample.lacking, sample.ungraded, strict=True)
        if lacking
    )
    unfair = tr(
        "Its sample is not fair, since over 5 % of it has no grade, so it promises nothing."
    )
    return paragraph(unfair, *visits)
