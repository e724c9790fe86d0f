"""All that could change the mind of someone who reads only page one."""

from collections.abc import Iterator, Sequence

from inspection_app.content import words
from inspection_app.content.blocks import MISS_SIGN, Text, Tone
from inspection_app.content.decision import advice, rules
from inspection_app.content.decision.sampling import fair_test, shift_warning, trained, why_withheld
from inspection_app.content.decision.screening import doubt_about_groups
from inspection_app.content.field.check import season_reservation
from inspection_app.content.notices import NOTICES, gravity, message_on_paper
from inspection_app.core.decision.slices import Slice
from inspection_app.core.evaluation import Evaluation
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.notices import Notice
from inspection_app.core.recorded_decision import is_advised
from inspection_app.language import shortened, tr, trn, trn_if_any, whole
from inspection_app.reports.sections.subject import Subject

_MOST_GROUPS, _MOST_CAVEATS, _MOST_LETTERS = 4, 4, 330


def reservations(subject: Subject) -> list[Text]:
    evaluation, (model, outcome) = subject.evaluation, subject.headline
    found = [
        *season_reservation(evaluation.study),
        *_withheld(subject),
        *_failing_groups(model.groups_failing(outcome.rule)),
    ]
    if not model.groups_failing(outcome.rule) and model.unproven_groups(outcome.rule):
        found.append(doubt_about_groups(model, outcome))
    if is_advised(evaluation, model.name, outcome.key):
        found += [*advice.doubts(evaluation.advice), *_no_cutoff(subject)]
    else:
        found += [*advice.rule_warnings(outcome), *advice.doubt_about_saving(model, outcome)]
    found += dict.fromkeys(it for one in (model, subject.model) for it in shift_warning(one))
    return [*found, *_about_training(subject), *_about_data(subject), *_about_costs(evaluation)]


def of_the_advice(subject: Subject) -> list[str]:
    """Return the reservations about the advice, where the decision is another."""
    advised, (model, outcome) = subject.evaluation.advice, subject.headline
    if is_advised(subject.evaluation, model.name, outcome.key):
        return []  # they are among the reservations
    failing = len(advised.model.groups_failing(advised.outcome.rule))
    in_groups = trn_if_any(
        "It defers too many unfit objects in {n} group.",
        "It defers too many unfit objects in {n} groups.",
        failing,
    )
    shifted = [] if advised.model in (model, subject.model) else shift_warning(advised.model)
    return [*(it.text for it in [*advice.doubts(advised), *shifted]), in_groups]


def notices_about(evaluation: Evaluation, models: Sequence[ModelEvaluation]) -> list[Notice]:
    """Return the notices about the data and these models, gravest first.

    Those that are said beside a figure are left out.
    """
    others = {it.name for it in evaluation.models} - {it.name for it in models}
    found = (
        it
        for it in evaluation.notices
        if not NOTICES[it.code].has_own_place and it.details.get("model") not in others
    )
    return sorted(found, key=gravity, reverse=True)


def notice_text(notice: Notice, letters: int = _MOST_LETTERS) -> Text:
    tone: Tone = "warning" if gravity(notice) else "plain"
    return Text(shortened(message_on_paper(notice), letters), tone)


def _withheld(subject: Subject) -> Iterator[Text]:
    if subject.evaluation.support == "withheld":
        why = f"{why_withheld(subject.evaluation.settings)} {fair_test()}"
        yield Text(why, "warning", opening=tr("No miss limit can be promised."))


def _no_cutoff(subject: Subject) -> Iterator[Text]:
    """Yield why the advice has no better rule. How large a test it would take is under "Rules"."""
    model = subject.model
    if subject.evaluation.advice.model_name or model.support == "withheld" or model.screening:
        return
    if model.output.ranking == "grades":
        yield Text(tr("The model gives grades alone, so it cannot be used to screen."))
    else:
        yield Text(
            tr("The test has too few unfit or emergency objects to set a rule for screening.")
        )


def _failing_groups(failing: Sequence[Slice]) -> Iterator[Text]:
    named = "; ".join(
        tr(
            "where {condition} ({count})",
            condition=rules.condition_name(it.column, it.value),
            count=words.out_of(it.screened),
        )
        for it in failing[:_MOST_GROUPS]
        if it.screened
    )
    if len(failing) > _MOST_GROUPS:
        sentence = trn(
            "The rule defers too many of the unfit objects in {n} group. It is worst {groups}.",
            "The rule defers too many of the unfit objects in {n} groups. It is worst {groups}.",
            len(failing),
            groups=named,
        )
        yield Text(f"{MISS_SIGN} {sentence}", "danger")
    elif failing:
        sentence = tr("The rule defers too many of the unfit objects {groups}.", groups=named)
        yield Text(f"{MISS_SIGN} {sentence}", "danger")


def _about_training(subject: Subject) -> Iterator[Text]:
    if subject.fields.unseen == "no":
        yield trained()
    elif subject.fields.unseen == "unknown" and not all(
        it.output.baseline for it in (subject.model, subject.headline[0])
    ):
        sentence = tr(
            "It is not confirmed that the tested objects were kept out of the model's training. If "
            "they were not, the figures flatter it."
        )
        yield Text(sentence, "warning")


def _about_data(subject: Subject) -> Iterator[Text]:
    evaluation = subject.evaluation
    grave = [*filter(gravity, notices_about(evaluation, [subject.model, subject.headline[0]]))]
    yield from map(notice_text, grave[:_MOST_CAVEATS])
    if len(grave) > _MOST_CAVEATS:
        yield Text(
            tr(
                "There are {count} warnings about the data in all: see “Conditions”.",
                count=whole(len(grave)),
            )
        )
    if evaluation.study and (made := len(evaluation.study.corrections)):
        yield Text(
            trn(
                "{n} correction was made to the inspectors' grades: see “Corrections”.",
                "{n} corrections were made to the inspectors' grades: see “Corrections”.",
                made,
            )
        )


def _about_costs(evaluation: Evaluation) -> Iterator[Text]:
    settings = evaluation.settings
    if settings.has_placeholder_costs:
        sentence = tr(
            "The costs are placeholders in relative units. Real prices may change the saving and "
            "the choice of rule."
        )
        yield Text(sentence, "warning", opening=tr("This is a draft."))
    elif kept := words.placeholders_note(settings):
        yield Text(kept, "warning")
