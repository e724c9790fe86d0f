"""The stock over time: its grades, how they changed, and whether last time's cut-off holds."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from inspection_app.content import words
from inspection_app.content.blocks import (
    MISS_SIGN,
    Axis,
    Block,
    Cell,
    Chart,
    Link,
    Matrix,
    MatrixCell,
    Prose,
    Series,
    Symbol,
    Table,
    Text,
    paragraph,
    prose,
)
from inspection_app.content.decision.sampling import with_proviso
from inspection_app.content.numbers import Number, count, exact_percent, percent, percent_beside
from inspection_app.content.words import beyond
from inspection_app.core.arrays import ratio, share
from inspection_app.core.changes.between_surveys import (
    Changes,
    Tally,
    changes_to,
    last_known_tally,
    tallies,
    tally,
)
from inspection_app.core.changes.carried_cutoff import Carried
from inspection_app.core.decision.cells import ChangeCell
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.grades import EMERGENCY, FIT_BRANCH, GRADES, UNFIT, UNFIT_BRANCH
from inspection_app.core.metrics.problems import Side
from inspection_app.core.rate import Rate, Verdict
from inspection_app.core.study.study import Study
from inspection_app.grade_names import grade_name
from inspection_app.language import mark, quoted, shortened, tr, trn, trn_if_any, whole
from inspection_app.reading.values.survey_order import in_order_of_time

# A colour of the models' and a symbol for each grade: red is kept for misses.
_LOOKS: tuple[tuple[int, Symbol], ...] = (
    (2, "circle"),
    (1, "square"),
    (0, "diamond"),
    (3, "triangle"),
)
_MOST_TICKS = 8


def survey_blocks(
    evaluation: Evaluation, models: Sequence[str] | None = None, most: int | None = None
) -> list[Block]:
    """Return the stock's grades and their changes, for the summary and the reports.

    It covers `models` or all, in the `most` latest changes or all. It is empty with one survey and
    no visits.
    """
    study = evaluation.study
    if study is None or not (study.latest or study.last_known.visits):
        return []
    if not study.latest:
        return [prose(*stock_as_known(study)), grades_table(study)]
    counted = tallies(study)
    about = tr(
        "Everything else here is about the survey “{name}”.", name=shortened(study.survey.name)
    )
    blocks: list[Block] = [
        prose(about, *order_warning([it.name for it in counted])),
        prose(*stock_as_known(study)),
        grades_table(study),
    ]
    places = range(1, study.latest + 1)
    places = places[-most:] if most else places
    if len(places) < study.latest:
        cut = tr("Only the latest changes follow. The workbook report (.xlsx) has them all.")
        blocks.append(prose(Text(cut, "note")))
    for changes in (changes_to(study, place, evaluation.settings) for place in places):
        shown = [it for it in changes.carried if models is None or it.model in models]
        untried = [it for it in changes.obstacles if models is None or it in models]
        blocks += [
            prose(Text(changes_sentence(changes), "heading"), *coverage(changes)),
            changes_matrix(changes),
            *(Prose(cutoff_box(changes, it.model).paragraphs[1:]) for it in shown),
            *([cutoffs_table(changes, shown)] if shown else []),
            *(prose(why_not_carried(changes, it)) for it in untried),
        ]
    return blocks


def which_survey(study: Study | None) -> str:
    """Return a sentence that names the survey in view, or "" where there is only one.

    A report's first page must not pass an older survey for the present one.
    """
    if study is None or not study.latest:
        return ""
    name, latest = (shortened(it.name, 30) for it in (study.survey, study.surveys[study.latest]))
    if study.viewed is None:
        return tr("That is the latest survey, “{name}”.", name=name)
    return tr("That is the survey “{name}”, not the latest, “{latest}”.", name=name, latest=latest)


def stock_as_known(study: Study) -> list[Text]:
    """Return the stock's totals by the last grades, where the latest survey's are not those."""
    known = last_known_tally(study)
    if known.grades == tally(study.stock, study.surveys[study.latest]).grades:
        return []
    sentence = trn(
        "As last known, {unfit} of {n} graded object are unfit, {emergencies} of them emergency.",
        "As last known, {unfit} of {n} graded objects are unfit, {emergencies} of them emergency.",
        known.objects,
        unfit=whole(sum(known.grades[UNFIT:])),
        emergencies=whole(known.grades[EMERGENCY]),
    )
    gone = sum(it.outcome == "gone" for it in study.last_known.visits.values())
    return [
        Text(paragraph(sentence, trn_if_any("{n} object is gone.", "{n} objects are gone.", gone)))
    ]


def one_survey(study: Study) -> Prose:
    said = [
        *stock_as_known(study),
        Text(tr("This project has one survey, so there is no change to show yet.")),
    ]
    return prose(
        replace(said[0], tone="lead"),
        *said[1:],
        tr(
            "Add another round of inspected grades for the same ids, with or without predictions. "
            "This page then shows which objects got worse, and whether last time's cut-off still "
            "holds."
        ),
    )


def in_their_order(names: Sequence[str]) -> list[Text]:
    return [Text(quoted([*names]), opening=tr("Surveys, oldest first:")), *order_warning(names)]


def order_warning(names: Sequence[str]) -> list[Text]:
    in_time = in_order_of_time(names)
    if in_time in (None, [*names]):
        return []
    sentence = tr(
        "Going by their names, the order would be {surveys}. A wrong order reverses the changes.",
        surveys=quoted(in_time or [], 6),
    )
    return [Text(sentence, "warning")]


def changes_sentence(changes: Changes) -> str:
    if not changes.objects and changes.is_of_a_season:
        return tr(
            "No object of {later} had a grade before, so there is no change to show.",
            **_names(changes),
        )
    if not changes.objects:
        return tr(
            "No id was inspected in both {earlier} and {later}. Ids must be written the same way "
            "in both.",
            **_names(changes),
        )
    counts = {"worse": whole(changes.worse), "unfit": whole(changes.newly_unfit)}
    if not changes.is_from_one_survey:
        return trn(
            "In {later}, {worse} of {n} object was worse than when last seen, and {unfit} went "
            "from fit to unfit.",
            "In {later}, {worse} of {n} objects were worse than when last seen, and {unfit} went "
            "from fit to unfit.",
            changes.objects,
            **counts,
            **_names(changes),
        )
    return trn(
        "From {earlier} to {later}, {worse} of {n} object got worse, and {unfit} went from fit to "
        "unfit.",
        "From {earlier} to {later}, {worse} of {n} objects got worse, and {unfit} went from fit to "
        "unfit.",
        changes.objects,
        **counts,
        **_names(changes),
    )


def net_change(changes: Changes) -> str:
    """Return how the numbers of unfit and emergency objects changed, counting repairs too.

    The stock may be better although many objects got worse.
    """
    if not changes.objects:
        return ""
    before, after = changes.grades.sum(axis=1), changes.grades.sum(axis=0)
    return tr(
        "With those that got better, the unfit among them went from {before} to {after}, and the "
        "emergencies from {grave_before} to {grave_after}.",
        before=whole(before[UNFIT:].sum()),
        after=whole(after[UNFIT:].sum()),
        grave_before=whole(before[EMERGENCY]),
        grave_after=whole(after[EMERGENCY]),
    )


def coverage(changes: Changes) -> list[Text]:
    """Return a sentence on the objects that the comparison leaves out, if there are any."""
    only_earlier, only_later = (
        it.objects - changes.objects for it in (changes.earlier, changes.later)
    )
    if not (only_earlier or only_later):
        return []
    sentence = tr(
        mark(
            "Not compared: {gone} inspected only in {earlier} ({unfit} of them unfit), and "
            "{new} only in {later}."
        )
        if changes.is_from_one_survey
        else mark(
            "Not compared: {gone} not inspected in {later} ({unfit} of them last found "
            "unfit), and {new} with no earlier grade."
        ),
        gone=whole(only_earlier),
        unfit=whole(changes.unfit_not_seen_again),
        new=whole(only_later),
        **_names(changes),
    )
    return [Text(sentence)]


def changes_lead(study: Study, changes: Changes) -> Prose:
    link = Link(tr("List the newly unfit"), "objects/newly_unfit") if changes.newly_unfit else None
    rest = " ".join(it.text for it in coverage(changes))
    return prose(
        Text(changes_sentence(changes), "lead"),
        net_change(changes),
        Text(rest, link=link),
        *stock_as_known(study),
        *order_warning([it.name for it in study.graded_surveys]),
    )


def changes_matrix(changes: Changes) -> Matrix:
    def cell(before: int, after: int) -> MatrixCell:
        number = int(changes.grades[before, after])
        return MatrixCell(
            count=number,
            row_share=share(number, changes.grades[before].sum()),
            cost=None,
            misses=0,
            is_right=before == after,
            is_miss=False,
            name=tr("newly unfit") if before < UNFIT <= after else "",
            objects=ChangeCell(changes.place, (before,), (after,)),
        )

    caption = tr(
        "Above the diagonal, {worse} got worse. Below it, {better} got better.",
        worse=whole(changes.worse),
        better=whole(changes.better),
    )
    labels = [grade_name(grade) for grade in GRADES]
    return Matrix(
        tr("How the grades changed"),
        tr("Grade in {survey}", survey=shortened(changes.earlier.name, 20))
        if changes.is_from_one_survey
        else tr("Last grade"),
        tr("Grade in {survey}", survey=shortened(changes.later.name, 20)),
        labels,
        labels,
        [[cell(before, after) for after in GRADES] for before in GRADES],
        Text(caption, "note"),
    )


def grades_table(study: Study) -> Table:
    """Return each survey's totals, and those by the last grades where they are others."""
    counted = tallies(study)
    if stock_as_known(study):
        counted.append(replace(last_known_tally(study), name=tr("As last known")))
    rows: list[list[Cell]] = [
        [
            it.name or tr("This survey"),
            count(it.objects),
            *map(count, it.grades),
            Number(share(sum(it.grades[UNFIT:]), it.objects), "share"),
        ]
        for it in counted
    ]
    headers = [tr("Survey"), tr("Inspected"), *map(grade_name, GRADES), tr("Unfit (3–4)")]
    return Table(tr("The stock's grades"), headers, rows)


def grades_chart(counted: Sequence[Tally]) -> Chart:
    places, counts = np.arange(len(counted), dtype=float), np.array([it.grades for it in counted])
    shares = ratio(counts, counts.sum(axis=1, keepdims=True))

    def series(grade: int) -> list[Series]:
        def readout(at: int) -> str:
            figures = f"{whole(counts[at, grade])} ({percent(shares[at, grade])})"
            return f"{shortened(counted[at].name, 30)}, {grade_name(grade)}: {figures}"

        (colour, symbol), y = _LOOKS[grade], shares[:, grade]
        return [
            Series("", places, y, "line", colour),
            Series(grade_name(grade), places, y, "points", colour, symbol, readout),
        ]

    def name_at(place: float) -> str:
        return shortened(counted[min(max(round(place), 0), len(counted) - 1)].name, 12)

    ticks = places[:: math.ceil(len(places) / _MOST_TICKS)].tolist()
    top = min(1.0, float(np.ceil(10 * np.nanmax(shares))) / 10)
    return Chart(
        tr("Grades over time, as last known"),
        Axis(tr("Survey"), -0.2, len(counted) - 0.8, name_at, ticks),
        Axis(tr("Share"), 0, top, exact_percent),
        [it for grade in GRADES for it in series(grade)],
    )


def cutoff_box(changes: Changes, model: str) -> Prose:
    """Return a box on whether the earlier cut-off holds. Its first paragraph is the question."""
    heading = Text(tr("Does the cut-off of {earlier} still hold?", **_names(changes)), "heading")
    carried = next((it for it in changes.carried if it.model == model), None)
    if carried is None:
        return prose(heading, why_not_carried(changes, model))
    paragraphs = [heading, _on_all(changes, carried), _on_new(carried)]
    if carried.emergencies_stand_out:
        sentence = tr(
            "Among emergency objects it defers {missed}, which does not keep their limit.",
            missed=words.out_of(carried.emergency_misses),
        )
        paragraphs.append(
            Text(sentence, "danger" if carried.emergency_misses.events else "warning")
        )
    if carried.may_leak:
        sentence = tr(
            "This baseline's columns may give the grade away, which would flatter it here."
        )
        paragraphs.append(Text(sentence, "warning"))
    if carried.support == "withheld":
        sentence = tr(
            "The objects inspected in {later} were, or seem to have been, picked. The "
            "unfit ones that look sound were then never counted, so nothing can be promised.",
            **_names(changes),
        )
        paragraphs.append(Text(sentence, "warning"))
    fails = "fails" in (carried.verdict, carried.verdict_on_new)
    return Prose(paragraphs, "danger" if fails else "good" if carried.is_clear else "warning")


def why_not_carried(changes: Changes, model: str) -> str:
    said = {**_names(changes), "model": shortened(model, 40)}
    if model not in changes.obstacles:
        return tr("No model was tested in {earlier}, so there is no cut-off to try.", **said)
    if changes.obstacles[model] == "not_scored":
        return tr(
            "It cannot be told: {later} has no probabilities or score of {model} for inspected "
            "objects.",
            **said,
        )
    return tr(
        "The test in {earlier} gave {model} no cut-off. That takes probabilities or a score, and "
        "enough unfit objects in a fair test.",
        **said,
    )


def cutoffs_table(changes: Changes, shown: Sequence[Carried]) -> Table:
    has_several = len(shown) > 1

    def row(it: Carried, among: str, rate: Rate, cell: tuple[Side, Side]) -> list[Cell]:
        def listed(objects: int, deferred: bool) -> Number:
            behind = (it.model, ChangeCell(changes.place, *cell, it.model, deferred))
            return Number(objects, "count", danger=deferred and objects > 0, objects=behind)

        bound = Number(None if it.support == "withheld" else rate.upper, "share")
        counts = listed(rate.objects, False), listed(rate.events, True)
        return [*([it.model] if has_several else []), among, *counts, bound]

    rows = [
        row(it, *each)
        for it in shown
        for each in (
            (tr("All unfit"), it.misses, ((), UNFIT_BRANCH)),
            (tr("Newly unfit"), it.new_misses, (FIT_BRANCH, UNFIT_BRANCH)),
            (tr("Emergency only"), it.emergency_misses, ((), (EMERGENCY,))),
        )
    ]
    headers = [
        *([tr("Model")] if has_several else []),
        tr("In {survey}", survey=shortened(changes.later.name, 20)),
        tr("Objects"),
        tr("Deferred"),
        tr("Miss rate at most"),
    ]
    note = tr(
        "The newly unfit are the harder test: those already unfit in {earlier} helped to set the "
        "cut-off.",
        **_names(changes),
    )
    return Table(tr("What the earlier cut-off defers"), headers, rows, note)


def _on_all(changes: Changes, carried: Carried) -> Text:
    misses, rule = carried.misses, carried.rule
    if rule.groups:
        which = tr("one for each {column}", column=shortened(rule.terms.guarantee_by or "", 30))
    elif rule.overall.risk_threshold is None:
        which = tr("inspect every object")
    elif rule.ranking != "probabilities":
        which = tr("inspect at a {score}", score=beyond(rule.overall.risk_threshold, rule.ranking))
    else:
        which = tr(
            "inspect above a risk of {risk}", risk=exact_percent(rule.overall.risk_threshold)
        )
    if carried.was_decided:
        which = tr("as decided: {cutoff}", cutoff=which)
    sentence = trn(
        "The cut-off that {model} had in {earlier} ({cutoff}) defers {missed} of the {n} object "
        "unfit in {later}.",
        "The cut-off that {model} had in {earlier} ({cutoff}) defers {missed} of the {n} objects "
        "unfit in {later}.",
        misses.objects,
        model=shortened(carried.model, 40),
        cutoff=which,
        missed=whole(misses.events),
        **_names(changes),
    )
    return _judged(sentence, carried, carried.verdict, misses)


def _on_new(carried: Carried) -> Text:
    misses = carried.new_misses
    if not misses.objects:
        return Text(
            tr("None of them is known to have been fit before, so it is untried on new damage.")
        )
    sentence = trn(
        "Of the {n} that was fit before, it defers {missed}.",
        "Of the {n} that were fit before, it defers {missed}.",
        misses.objects,
        missed=whole(misses.events),
    )
    return _judged(sentence, carried, carried.verdict_on_new, misses)


def _judged(sentence: str, carried: Carried, verdict: Verdict, misses: Rate) -> Text:
    limit = exact_percent(carried.limit)
    if verdict == "meets":
        said = with_proviso(tr("That meets the limit of {limit}.", limit=limit), carried.support)
        return Text(f"{sentence} {said}")
    if verdict == "fails":
        said = tr("That fails the limit of {limit}.", limit=limit)
        return Text(f"{MISS_SIGN} {sentence} {said}", "danger")
    said = tr("That does not prove the limit of {limit}.", limit=limit)
    if misses.objects and carried.support != "withheld":
        said = tr(
            "That does not prove the limit of {limit}: the miss rate may be as high as {upper}.",
            limit=limit,
            upper=percent_beside(misses.upper, carried.limit),
        )
    return Text(f"{sentence} {said}")


def _names(changes: Changes) -> dict[str, str]:
    return {
        "earlier": shortened(changes.earlier.name, 30),
        "later": shortened(changes.later.name, 30),
    }
