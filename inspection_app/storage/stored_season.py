"""A season's plans and visits as a project holds them."""

from datetime import date
from typing import Any

import msgspec
import numpy as np

from inspection_app.core.settings import MAX_COST, Settings
from inspection_app.core.study.records import ReportFields, RuleKey
from inspection_app.core.study.season import Draft, Forecast, Plan, Reach, Season
from inspection_app.core.study.visit import Visit
from inspection_app.storage.archive import Archive, require


class StoredPlan(msgspec.Struct, forbid_unknown_fields=True):
    model: str
    rule: RuleKey
    seed: int
    draft: Draft
    forecast: Forecast
    listed: str
    audit: str
    deferred: str
    chances: str | None
    author: str
    date: str
    digest: str = ""
    known_unfit: str | None = None
    stretch: tuple[float, float] | None = None
    follows: int = 0
    code: str = ""
    sample: str | None = None


class StoredSeason(msgspec.Struct, forbid_unknown_fields=True):
    plans: tuple[StoredPlan, ...] = ()
    draft: Draft | None = Draft()
    visits: tuple[Visit, ...] = ()
    survey: int = 0
    closed_in: int | None = None
    extends_test: bool = False
    report: ReportFields | None = None


def put_season(archive: Archive, folder: str, season: Season) -> StoredSeason:
    def stored(at: int, plan: Plan) -> StoredPlan:
        own = {name: getattr(plan, name) for name in StoredPlan.__struct_fields__}
        arrays: dict[str, Any] = {
            name: archive.put_numbers(f"{folder}/plan-{at}/{name}", values)
            for name, values in own.items()
            if isinstance(values, np.ndarray)
        }
        return StoredPlan(**{**own, **arrays})

    plans = tuple(stored(at, plan) for at, plan in enumerate(season.plans))
    return StoredSeason(
        plans,
        season.draft,
        season.visits,
        season.survey,
        season.closed_in,
        season.extends_test,
        season.report,
    )


def season_of(archive: Archive, stored: StoredSeason, size: int) -> Season:
    drafts = [*(it.draft for it in stored.plans), *filter(None, [stored.draft])]
    places = [it.place for it in stored.visits]
    places += [place for it in drafts for place in (*it.added, *dict(it.taken_out))]
    has_a_use = bool(drafts) or stored.closed_in is not None
    require(has_a_use and all(0 <= place < size for place in places), "$.seasons")
    means = (
        it
        for draft in drafts
        for it in (
            draft.budget,
            draft.audit,
            draft.seed,
            draft.longest_wait,
            draft.sample,
            *draft.weights,
        )
    )
    require(all(it is None or 0 <= it <= MAX_COST for it in means), "$.seasons.draft")
    require(all(0 < it.unfit_share <= 1 for it in drafts), "$.seasons.draft.unfit_share")
    if stored.report and stored.report.date:
        date.fromisoformat(stored.report.date)
    require(
        all(it.id and (it.grade or it.outcome != "graded") for it in stored.visits),
        "$.seasons.visits",
    )
    plans = tuple(_plan(archive, it, size) for it in stored.plans)
    return Season(
        stored.survey,
        plans,
        stored.draft,
        stored.visits,
        stored.closed_in,
        stored.extends_test,
        stored.report,
    )


def _plan(archive: Archive, stored: StoredPlan, size: int) -> Plan:
    counts = stored.forecast
    _check_forecast(counts)
    require(all(0 <= it <= 1 for it in stored.stretch or ()), "$.seasons.plans.stretch")
    if stored.date:
        date.fromisoformat(stored.date)
    listed = archive.integers(stored.listed, 0, size - 1, counts.listed)
    audit = archive.integers(stored.audit, 0, size - 1, counts.audit)
    deferred = archive.integers(stored.deferred, 0, size - 1, counts.deferred)
    require(
        bool(np.isin(audit, deferred).all()) and len(np.unique(audit)) == len(audit), stored.audit
    )
    chances = archive.shares(stored.chances, counts.listed) if stored.chances else None
    known, sample = (
        it and archive.integers(it, 0, size - 1)
        for it in (stored.known_unfit or None, stored.sample or None)
    )
    fields = msgspec.structs.asdict(stored)
    fields.update(
        listed=listed,
        audit=audit,
        deferred=deferred,
        chances=chances,
        known_unfit=known,
        sample=sample,
    )
    return Plan(**fields)


def _check_forecast(forecast: Forecast) -> None:
    Settings(max_miss_rate=forecast.max_miss_rate, confidence=forecast.confidence)
    # Not the lowest risk, which for a model's one score may be any number.
    figures = (*vars(forecast).values(), (forecast.reach or Reach()).share_at_lowest)
    numbers = (it for it in figures if isinstance(it, int | float))
    require(all(0 <= it <= MAX_COST for it in numbers), "$.seasons.plans.forecast")
