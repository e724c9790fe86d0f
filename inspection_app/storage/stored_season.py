"""A survey's plans and visits as a project holds them."""

from datetime import date
from typing import Any

import msgspec
import numpy as np

from inspection_app.core.settings import MAX_COST
from inspection_app.core.study.records import RuleKey
from inspection_app.core.study.season import Draft, Forecast, Plan, Season, Visit
from inspection_app.core.study.study import Study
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


class StoredSeason(msgspec.Struct, forbid_unknown_fields=True):
    plans: tuple[StoredPlan, ...] = ()
    draft: Draft | None = Draft()
    visits: tuple[Visit, ...] = ()


class PlanOfFormat2(msgspec.Struct, forbid_unknown_fields=True):
    model: str | None
    rule: RuleKey
    seed: int
    listed: tuple[int, ...] = ()
    audit: tuple[int, ...] = ()


def put_season(archive: Archive, folder: str, season: Season) -> StoredSeason:
    def stored(at: int, plan: Plan) -> StoredPlan:
        arrays: dict[str, Any] = {
            name: archive.put_numbers(f"{folder}/plan-{at}/{name}", values)
            for name, values in vars(plan).items()
            if isinstance(values, np.ndarray)
        }
        return StoredPlan(**{**vars(plan), **arrays})

    plans = tuple(stored(at, plan) for at, plan in enumerate(season.plans))
    return StoredSeason(plans, season.draft, season.visits)


def season_of(archive: Archive, stored: StoredSeason, size: int) -> Season:
    drafts = [*(it.draft for it in stored.plans), *filter(None, [stored.draft])]
    places = [it.place for it in stored.visits]
    places += [place for it in drafts for place in (*it.added, *dict(it.taken_out))]
    require(bool(drafts) and all(0 <= place < size for place in places), "$.surveys.season")
    means = (
        it for draft in drafts for it in (draft.budget, draft.audit, draft.seed, *draft.weights)
    )
    require(all(it is None or 0 <= it <= MAX_COST for it in means), "$.surveys.season.draft")
    return Season(
        tuple(_plan(archive, it, size) for it in stored.plans), stored.draft, stored.visits
    )


def _plan(archive: Archive, stored: StoredPlan, size: int) -> Plan:
    counts = stored.forecast
    if stored.date:
        date.fromisoformat(stored.date)
    listed = archive.integers(stored.listed, 0, size - 1, counts.listed)
    audit = archive.integers(stored.audit, 0, size - 1, counts.audit)
    deferred = archive.integers(stored.deferred, 0, size - 1, counts.deferred)
    require(
        bool(np.isin(audit, deferred).all()) and len(np.unique(audit)) == len(audit), stored.audit
    )
    chances = archive.shares(stored.chances, counts.listed) if stored.chances else None
    fields = msgspec.structs.asdict(stored)
    fields.update(listed=listed, audit=audit, deferred=deferred, chances=chances)
    return Plan(**fields)


def with_plan_of_format_2(study: Study, old: PlanOfFormat2) -> Study:
    """It did not say what it left out, so every other object counts as deferred."""
    size = study.stock.size
    require(all(0 <= place < size for place in (*old.listed, *old.audit)), "$.plans")
    listed, audit = np.array(old.listed, np.int32), np.array(old.audit, np.int32)
    deferred = np.setdiff1d(np.arange(size, dtype=np.int32), listed)
    forecast = Forecast(
        listed=len(listed),
        audit=len(audit),
        deferred=len(deferred),
        max_miss_rate=study.settings.max_miss_rate,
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
    return study.with_season(Season((*study.season.plans, plan), None))
