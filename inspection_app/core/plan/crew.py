"""A plan's objects as the crews get them: in parts, each in the order to inspect it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from inspection_app import refusals
from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.field.audit import spread
from inspection_app.core.study.groups import Groups, group_by
from inspection_app.core.study.season import Plan
from inspection_app.core.study.study import Study

MOST_PARTS = 200
_DIRECTIONS = np.linspace(0, 2 * np.pi, 24, endpoint=False)


@dataclass(frozen=True, eq=False)
class CrewPart:
    # From 1, or 0 where the objects are not split among crews.
    crew: int
    # Of the column that they are split by.
    value: str
    objects: Ints


def crew_parts(
    study: Study,
    plan: Plan,
    split_by: str | None,
    crews: int | None = None,
    *,
    only_unvisited: bool = False,
) -> list[CrewPart]:
    """Return the plan's objects by crew, and then by each value of a column."""
    listed, audit = plan.listed, plan.audit
    objects = np.concatenate([listed, audit])
    name = None if split_by is None else study.stock.spelled(split_by)
    if split_by is not None and name is None:
        raise refusals.no_such_column(split_by, study.stock.columns, "split_by")
    if not len(objects):
        return [CrewPart(0, "", objects)]
    groups = Groups(np.zeros(len(objects), np.int32), [""])
    if name is not None:
        groups = group_by(study.stock.columns[name].take(objects), MOST_PARTS)
        if len(groups.labels) > MOST_PARTS:
            raise refusals.too_many_groups(name, len(groups.labels), MOST_PARTS)
    keys = groups.codes + (0 if crews is None else MOST_PARTS * crews_of(study, objects, crews))
    of_listed, of_audit = np.split(keys, [len(listed)])
    parts = [
        CrewPart(
            key // MOST_PARTS,
            groups.labels[key % MOST_PARTS],
            spread(listed[of_listed == key], audit[of_audit == key]),
        )
        for key in np.unique(keys).tolist()
    ]
    if only_unvisited:  # after the split, so that no object changes its crew
        parts = [replace(it, objects=study.season.still_to_visit(it.objects)) for it in parts]
        parts = [it for it in parts if len(it.objects) or it.crew] or [CrewPart(0, "", objects[:0])]
    return parts


def crews_of(study: Study, objects: Ints, crews: int) -> Ints:
    """Return each object's crew, from 1. Their areas are compact, and differ by one object at most.

    The objects that have no place are dealt out evenly.
    """
    ground = study.stock.ground
    if not 1 <= crews <= min(len(objects), MOST_PARTS):
        raise refusals.too_many_crews(min(len(objects), MOST_PARTS))
    if ground is None or not ground.is_placed[objects].any():
        raise refusals.no_places_for_crews()
    # In the stock's order, so that no tie is settled by what is the audit.
    order = np.argsort(objects)
    is_placed, found = ground.is_placed[objects[order]], np.zeros(len(objects), np.int32)
    placed = objects[order[is_placed]]
    areas = _halved(ground.points[:, placed], ground.is_at_home[placed], order[is_placed], crews)
    for crew, own in enumerate(areas, 1):
        found[own] = crew
    fewest_first = np.argsort(np.bincount(found, minlength=crews + 1)[1:], kind="stable") + 1
    found[order[~is_placed]] = np.resize(fewest_first, int((~is_placed).sum()))
    return found


def _halved(points: Floats, counts: Mask, members: Ints, crews: int) -> Iterator[Ints]:
    """Yield each crew's members, cutting by the straight line that leaves both sides tightest.

    Only the points that `counts` marks have a say in that.
    """
    if crews == 1:
        yield members
        return
    each, more = divmod(len(members), crews)
    first = crews // 2
    size = each * first + more * first // crews

    def cut(angle: float) -> list[Ints]:
        order = np.argsort(np.array([np.cos(angle), np.sin(angle)]) @ points, kind="stable")
        return np.split(order, [size])

    def looseness(sides: list[Ints]) -> float:
        kept = (points[:, it[counts[it]]] for it in sides)
        return sum(float(it.var(axis=1).sum()) * it.shape[1] for it in kept if it.size)

    best = min(map(cut, _DIRECTIONS), key=looseness)
    for side, own in zip(best, (first, crews - first), strict=True):
        yield from _halved(points[:, side], counts[side], members[side], own)
