"""What each table's model is called, and which of those that stand apart may be one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, takewhile

import numpy as np

from inspection_app.core.importing.gathering import Rows
from inspection_app.core.notices import Notice
from inspection_app.core.study.stock import NO_ID
from inspection_app.core.study.survey import NOT_INSPECTED, Predictions
from inspection_app.language import quoted

MAYBE_ONE = "maybe_one_model"


@dataclass(frozen=True, eq=False)
class Entry:
    """Holds what one file says for one model."""

    file: str
    rows: Rows
    predictions: Predictions
    # The file says nothing of the model, which goes by the file's own name.
    is_nameless: bool


def model_names(
    entries: Sequence[Entry], are_one: bool | None
) -> tuple[dict[Predictions, str], list[Notice]]:
    """Return each entry's name, and a notice for each set that may be one model.

    `are_one` is the user's answer about those sets, or None if there is none yet.
    """
    names, notices = _apart(entries), []
    for alike in _alike(entries):
        own = [*dict.fromkeys(names[it.predictions] for it in alike)]
        files = ", ".join(dict.fromkeys(it.file for it in alike))
        details = {"file": files, "models": quoted(own)}
        if len(own) == 1:
            continue
        if not _complete_each_other(alike):
            if len({it.predictions.model for it in alike}) > 1 and not alike[0].is_nameless:
                notices.append(Notice("model_names_alike", details=details))
        elif are_one:
            name = _unused(_joint_name(alike), {*names.values()} - {*own})
            names |= {it.predictions: name for it in alike}
            notices.append(Notice("models_joined", details={**details, "model": name}))
        elif are_one is None:
            notices.append(Notice(MAYBE_ONE, details=details))
    return names, notices


def _apart(entries: Sequence[Entry]) -> dict[Predictions, str]:
    """Return the names, with the file's added to one that stands in several files."""
    # The same model may have its inspected objects in one file and the rest in another.
    uses = Counter((it.predictions.model, side) for it in entries for side in _sides(it.rows))
    names: dict[Predictions, str] = {}
    for it in entries:
        name = it.predictions.model
        if max(uses[name, True], uses[name, False]) > 1:
            own = it.file if it.file.startswith(name) else f"{name} ({it.file})"
            name = _unused(own, {*names.values()})
        names[it.predictions] = name
    return names


def _alike(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Yield the entries whose names differ only in spelling, and those that have none."""
    found = defaultdict(list)
    for it in entries:
        plain = unicodedata.normalize("NFKC", it.predictions.model).casefold().rstrip(".")
        spelling = re.sub(r"(?<=[^\W\d])[\s_-]+|[\s_-]+(?=[^\W\d])", "", plain)
        found[None if it.is_nameless else spelling].append(it)
    yield from found.values()


def _complete_each_other(alike: Sequence[Entry]) -> bool:
    """Return whether they give the same kind of output, and for different objects."""
    if (
        len({(it.predictions.probabilities is None, it.predictions.scores is None) for it in alike})
        > 1
    ):
        return False
    ids = [it.rows.id_numbers for it in alike if it.rows.id_numbers is not None]
    if len(ids) < len(alike):
        return len({it.file for it in alike}) == 1 and len({id(it.rows) for it in alike}) > 1
    return not any(np.isin(one[one != NO_ID], other).any() for one, other in combinations(ids, 2))


def _joint_name(alike: Sequence[Entry]) -> str:
    """Return what the files' names begin with, or else the name that has the most rows."""
    letters = zip(*(it.predictions.model for it in alike), strict=False)
    shared = "".join(it[0] for it in takewhile(lambda it: len({*it}) == 1, letters))
    stem = re.sub(r"[\W\d_]+$", "", shared) if alike[0].is_nameless else ""
    return stem if len(stem) > 2 else max((it.predictions for it in alike), key=len).model


def _sides(rows: Rows) -> list[bool]:
    """Return a list with True if some of the rows were inspected, and False if some were not."""
    inspected = rows.true != NOT_INSPECTED
    return [side for side in (True, False) if (inspected == side).any()]


def _unused(name: str, used: set[str]) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(used) + 3))
    return next(candidate for candidate in (name, *numbered) if candidate not in used)
