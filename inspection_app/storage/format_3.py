"""Project formats 2 and 3, in which each survey held one season. They are read, never written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path

import msgspec
import numpy as np

from inspection_app.core.study.records import Correction, Decision, ReportFields, RuleKey
from inspection_app.core.study.season import Draft, Forecast, Plan, Season, plan_code
from inspection_app.core.study.study import Study, identity_of
from inspection_app.core.study.visit import Visit, entered, standing
from inspection_app.storage import format_4
from inspection_app.storage.archive import Archive, require
from inspection_app.storage.stored_season import StoredSeason
from inspection_app.storage.stored_settings import StoredSettings


@dataclass(frozen=True, kw_only=True)
class OldVisit(Visit):
    """Holds a visit that had no id: an object's last grade or withdrawal was the one in force."""

    withdraws: bool = False


class OldSeason(StoredSeason):
    visits: tuple[OldVisit, ...] = ()


class StoredSurvey(format_4.StoredSurvey):
    season: OldSeason = msgspec.field(default_factory=OldSeason)


class PlanOfFormat2(msgspec.Struct, forbid_unknown_fields=True):
    model: str | None
    rule: RuleKey
    seed: int
    listed: tuple[int, ...] = ()
    audit: tuple[int, ...] = ()


class Manifest(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    written_by: str
    settings: StoredSettings
    report: ReportFields
    stock: format_4.StoredStock
    surveys: list[StoredSurvey]
    decisions: tuple[Decision, ...] = ()
    corrections: tuple[Correction, ...] = ()
    plans: tuple[PlanOfFormat2, ...] = ()


def read(manifest: Manifest, archive: Archive) -> Study:
    """Return the study, with what format 4 adds worked out from the rest."""
    fields = msgspec.structs.asdict(manifest)
    del fields["plans"]
    old = [it.season for it in manifest.surveys]
    seasons = [StoredSeason(it.plans, it.draft) for it in old]
    newer = format_4.Manifest(**fields, seasons=seasons, identity="")
    study = format_4.read(newer, archive, Path())  # it has no links
    with_visits = (
        replace(it, visits=_entries(study, own.visits))
        for it, own in zip(study.seasons, old, strict=True)
    )
    study = replace(study, seasons=tuple(with_visits), identity=identity_of(study.surveys[0]))
    study = reduce(_with_plan_of_format_2, manifest.plans, _with_seasons_placed(study))
    return replace(
        study,
        decisions=tuple(map(_with_proviso, study.decisions)),
        corrections=_placed_corrections(study),
        seasons=tuple(_with_codes(*it) for it in enumerate(study.seasons)),
    )


def _entries(study: Study, visits: Sequence[OldVisit]) -> tuple[Visit, ...]:
    """Return the visits as entries, in which each other grade cancels the one that was in force."""
    by_object: dict[int, list[Visit]] = {}
    found = []
    for old in visits:
        require(0 <= old.place < study.stock.size, "$.surveys.season.visits")
        own = by_object.setdefault(old.place, [])
        replaced = [
            it.id for it in standing(own) if (old.grade or old.withdraws) and it.grade != old.grade
        ]
        said = {name: it for name, it in vars(old).items() if name != "withdraws"}
        said.update(
            outcome="withdrawal" if old.withdraws else "note", cancels=tuple(sorted(replaced))
        )
        own.append(entered(Visit(**said), study.name_of(old.place), own))
        found.append(own[-1])
    return tuple(found)


def _with_codes(place: int, season: Season) -> Season:
    numbered = (replace(it, follows=at) for at, it in enumerate(season.plans))
    return replace(season, plans=tuple(replace(it, code=plan_code(it, place)) for it in numbered))


def _with_seasons_placed(study: Study) -> Study:
    """Return the study with each season after its survey, and without the empty past ones."""
    seasons = [
        replace(
            it,
            survey=min(at, study.latest),
            plans=tuple(_with_confidence(study, p) for p in it.plans),
        )
        for at, it in enumerate(study.seasons)
    ]
    *past, last = seasons
    study = replace(study, seasons=(*(it for it in past if it.has_records), last))
    # Planned on a next survey's scores, whose grades came later and so outrank the visits.
    if last.plans and 0 < study.latest == len(past):
        is_graded = study.survey.inspected[last.plans[0].on_sheets]
        if 2 * is_graded.sum() > len(is_graded):
            return study.with_season(replace(last, survey=last.survey - 1)).in_new_season()
    return study


def _with_confidence(study: Study, plan: Plan) -> Plan:
    """Return the plan with the project's confidence as its own, since it kept none."""
    return replace(plan, forecast=replace(plan.forecast, confidence=study.settings.confidence))


def _with_proviso(decision: Decision) -> Decision:
    """Return the decision with the proviso that a silent test of the scores used to lift."""
    has_proviso = decision.terms.selected == "unknown" and decision.figures.keeps_limit
    if not has_proviso or decision.rule == "inspect_all":
        return decision
    return replace(decision, figures=replace(decision.figures, has_proviso=True))


def _placed_corrections(study: Study) -> tuple[Correction, ...]:
    """Return the corrections, each with its object, and with its entry if it is of a visit."""
    if not study.corrections:
        return ()
    places = {study.name_of(at): at for at in reversed(range(study.stock.size))}
    entries: dict[tuple[int | None, int | None, int | None], list[str]] = {}
    for season in study.seasons:
        grades = {it.id: it.grade for it in season.visits}
        for visit in (it for it in season.visits if it.cancels):
            entries.setdefault((visit.place, grades[visit.cancels[0]], visit.grade), []).append(
                visit.id
            )

    def placed(it: Correction) -> Correction:
        own = entries.get((place := places.get(it.object_id), it.old, it.new))
        return replace(it, place=place, visit=own.pop(0) if own else "")

    return tuple(map(placed, study.corrections))


def _with_plan_of_format_2(study: Study, old: PlanOfFormat2) -> Study:
    """Return the study with that plan, which defers every object that it does not list."""
    size = study.stock.size
    require(all(0 <= place < size for place in (*old.listed, *old.audit)), "$.plans")
    listed, audit = np.array(old.listed, np.int32), np.array(old.audit, np.int32)
    deferred = np.setdiff1d(np.arange(size, dtype=np.int32), listed)
    forecast = Forecast(
        listed=len(listed),
        audit=len(audit),
        deferred=len(deferred),
        max_miss_rate=study.settings.max_miss_rate,
        confidence=study.settings.confidence,
    )
    plan = Plan(
        model=old.model or "",
        rule=old.rule,
        seed=old.seed,
        draft=Draft(),
        forecast=forecast,
        listed=listed,
        audit=audit,
        deferred=deferred,
        chances=None,
    )
    return study.with_season(Season(study.latest, (*study.season.plans, plan), None))
