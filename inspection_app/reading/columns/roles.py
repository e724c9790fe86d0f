"""Which column is what. A column is matched by its name or its values, never by its position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from inspection_app.core.written_numbers import as_number
from inspection_app.reading import names
from inspection_app.reading.column_roles import (
    EXTRA,
    ID,
    PHOTO,
    PLACE,
    PREDICTED,
    PROBABILITIES,
    SCORE,
    TRUE,
    TRUTH_ROLES,
    X,
    Y,
)
from inspection_app.reading.columns.header import Head, cell_at, header_as_written
from inspection_app.reading.columns.probability_columns import (
    ProbabilitySet,
    Samples,
    by_names,
    by_values,
    holds_most_probable,
    is_one_hot,
)
from inspection_app.reading.file_options import FileOptions
from inspection_app.reading.photos.paths import PICTURE_ENDINGS
from inspection_app.reading.values.scale import Scale
from inspection_app.vocabulary import squeezed

_ROWS_SAMPLED = 60


@dataclass(frozen=True)
class ModelColumns:
    """Names the columns of one model's output: a grade, probabilities or a score, or both."""

    predicted: str | None
    probabilities: ProbabilitySet | None = None
    score: str | None = None


@dataclass(frozen=True)
class Roles:
    by_header: dict[str, str]
    # Headers whose role the user gave, in that order.
    given: tuple[str, ...]
    # Several where they stand side by side.
    models: list[ModelColumns]
    # A column of true grades that a separate inspection file overrides.
    overridden: str | None
    # The headers of the extra columns that give a place, by their axes.
    place: dict[str, str]
    # Probabilities whose place the model's score has taken.
    passed_over: list[str]
    # The extra columns that name photographs.
    photos: list[str]
    # In a table with a column of grades for each survey, the one that is being read.
    year: str | None = None

    def headers(self, *roles: str) -> list[str]:
        return [header for header, role in self.by_header.items() if role in roles]

    def header(self, role: str) -> str | None:
        return next(iter(self.headers(role)), None)

    @property
    def id_parts(self) -> list[str]:
        """Return the headers that make the id: if several, in the order that the user gave."""
        return [it for it in self.given if self.by_header[it] == ID] or self.headers(ID)

    @property
    def id_is_unconfirmed(self) -> bool:
        """Return whether the id was found by its name, and that name is not our own."""
        header = self.header(ID)
        return bool(header and header not in self.given and not names.is_always_the_id(header))

    @property
    def probability_sets(self) -> list[ProbabilitySet]:
        return [it.probabilities for it in self.models if it.probabilities]


def match_header(header: Sequence[str], wished: str) -> str | None:
    """Return the column that a user means, who may not have typed its letter case, or None."""
    wished = " ".join(wished.split())
    alike = [name for name in header if name.casefold() == wished.casefold()]
    return wished if wished in header else next(iter(alike), None)


def assign(
    header: Sequence[str], preview: Head, options: FileOptions, target: int | None = None
) -> Roles:
    """Give each column its role. Rivals for a role stay in, for `role_questions` to ask about."""
    purpose, rows = options.purpose, preview[:_ROWS_SAMPLED]
    samples = {name: [cell_at(row, at) for row in rows] for at, name in enumerate(header)}
    given = {
        name: role
        for wished, role in options.columns.items()
        if (name := match_header(header, wished))
        # An inspection file may use the prediction's header for its own grades.
        and (purpose != "truth" or role in TRUTH_ROLES)
    }
    place = {role: name for name, role in given.items() if role in PLACE}
    photos = [name for name, role in given.items() if role == PHOTO]
    given |= dict.fromkeys([*place.values(), *photos], EXTRA)
    free = {name: header_as_written(name) for name in header if name not in given}
    named = _by_names(free, header, target)
    named = {name: it for name, it in named.items() if not _is_score(name, named, samples, options)}
    # In tidymodels' files, "id" names the fold.
    named = {
        name: it
        for name, it in named.items()
        if it != ID or not any(map(names.is_fold, samples[name]))
    }
    named = _without_lesser_ids(named, samples)
    roles = {name: role for name, role in named.items() if role not in given.values()} | given

    rest = [name for name in free if name not in named]
    models = [] if purpose == "truth" else _models(roles, rest, samples, options)
    scores = [name for name in header if roles.get(name) == SCORE]
    models, passed_over = _with_scores(models, scores)
    roles |= {it.predicted: PREDICTED for it in models if it.predicted}
    for found in (it.probabilities for it in models if it.probabilities):
        roles |= {name: PROBABILITIES[grade] for name, grade in found.grades.items()}

    taken = {*roles.values()}
    trusts_vague_truth = purpose == "truth" or (
        purpose in ("results", "added") and not taken.isdisjoint((PREDICTED, SCORE))
    )
    for name in rest:
        role = names.vague_role_of(free[name])
        if role and role not in taken and (role != TRUE or trusts_vague_truth):
            roles.setdefault(name, role)

    own_truth = [name for name, role in roles.items() if role == TRUE and purpose == "predictions"]
    kept = {
        name: role
        for name, role in roles.items()
        if name not in own_truth and (purpose != "truth" or role in TRUTH_ROLES)
    }
    by_header = {name: kept.get(name, EXTRA) for name in header}
    return Roles(
        by_header,
        tuple(given),
        models,
        next(iter(own_truth), None),
        _place(place, free),
        passed_over,
        photos
        + [
            it
            for it in free
            if by_header[it] == EXTRA and _names_pictures(preview, header.index(it))
        ],
    )


def fits(header: list[str], preview: Head, options: FileOptions) -> bool:
    """Return whether a sheet with this header and these first rows holds what is wanted."""
    roles = assign(header, preview, options)
    if options.purpose in ("added", "attributes"):
        return bool(roles.header(ID) or roles.models)
    return bool(roles.header(TRUE) if options.purpose == "truth" else roles.models)


def _place(given: dict[str, str], free: dict[str, str]) -> dict[str, str]:
    """Return the columns of a place: those given, or else a plain latitude and longitude."""
    named = [(axis, name) for name, text in free.items() if (axis := names.axis_of(text))]
    if given:
        return given if X in given or Y in given else dict(named) | given
    return dict(named) if len(dict(named)) == len(named) == 2 else {}


def _names_pictures(preview: Head, at: int) -> bool:
    cells = [it for row in preview if (it := cell_at(row, at).strip())]
    return 2 * sum(it.lower().endswith(PICTURE_ENDINGS) for it in cells) > len(cells)


def _by_names(free: dict[str, str], header: Sequence[str], target: int | None) -> dict[str, str]:
    found = {name: role for name, text in free.items() if (role := names.role_of(text))}
    targets = {squeezed(x) for text in header if (x := names.predicted_column(text))}
    found |= {name: TRUE for name, text in free.items() if squeezed(text) in targets}
    flagged = [] if target is None else header[target : target + 1]
    return found | {name: TRUE for name in flagged if name in free}


def _without_lesser_ids(named: dict[str, str], samples: Samples) -> dict[str, str]:
    """Return the roles without any id that gives way: to object_id, or because it counts rows."""
    ids = [name for name, role in named.items() if role == ID]
    believed = [it for it in ids if names.is_always_the_id(header_as_written(it))]
    kept = believed or [it for it in ids if not names.counts_rows(it, samples[it])] or ids
    return {name: role for name, role in named.items() if role != ID or name in kept}


def _is_score(name: str, named: dict[str, str], samples: Samples, options: FileOptions) -> bool:
    """Return whether a column that is named like a grade holds scores instead.

    A column of fractions, such as "prediction" beside "predicted_class", holds no grades.
    """

    def has_fractions(header: str) -> bool:
        return 2 * sum(map(names.is_fraction, samples[header])) > sum(map(bool, samples[header]))

    if named[name] not in (TRUE, PREDICTED) or not has_fractions(name):
        return False
    has_rival = any(it == named[name] and not has_fractions(other) for other, it in named.items())
    are_shares = all(0 <= (as_number(it) or 0) <= 1 for it in samples[name])
    # Larger numbers with no rival may be an index, which is asked about.
    return has_rival or (are_shares and not options.scale(name).edges)


def _models(
    roles: dict[str, str], rest: list[str], samples: Samples, options: FileOptions
) -> list[ModelColumns]:
    """Return each model's columns, pairing each set of probabilities with its column of grades."""
    predicted = [name for name in samples if roles.get(name) == PREDICTED]
    truth = [name for name in samples if roles.get(name) == TRUE]
    # A number in a header means what it means in the model's grades, or else in the true ones.
    scale = options.scale(next(iter(predicted or truth), ""))
    sets = _probability_sets(roles, rest, samples, scale)
    if options.purpose == "attributes":
        sets = [it for it in sets if it.stem is None]

    is_chosen = any(match_header(predicted, it) for it in options.columns)
    candidates = predicted + (
        [] if is_chosen else [it for it in rest if it not in _headers_of(sets)]
    )
    models = []
    for found in sets:
        partner = _partner(found, candidates, predicted, samples, scale)
        is_words = not any(map(str.isdigit, found.labels.values()))
        is_trusted = found.stem is None or partner in predicted or (partner and is_words)
        if is_trusted or not is_one_hot(found, samples):
            models.append(ModelColumns(partner, found))
            candidates = [it for it in candidates if it != partner]

    paired = [it for it in models if it.predicted]
    alone = [it for it in predicted if it in candidates]
    if is_chosen and paired and not alone:
        models = paired  # the user has said which models are wanted
    unpaired = [it for it in models if not it.predicted and it.probabilities]
    named = [it for it in unpaired if it.probabilities and it.probabilities.stem is None]
    if len(alone) == 1 and len(owners := named or unpaired) == 1:
        models[models.index(owners[0])] = replace(owners[0], predicted=alone.pop())
    place = {name: at for at, name in enumerate(samples)}
    return sorted(
        models + [ModelColumns(it) for it in alone],
        key=lambda it: place[it.predicted or _headers_of([it.probabilities])[0]],
    )


def _with_scores(
    models: list[ModelColumns], scores: list[str]
) -> tuple[list[ModelColumns], list[str]]:
    """Return the models with the scores among them, and the probabilities that those replace.

    A lone score belongs to the table's one model that has no name. Any other is a model of its own.
    """
    plain = [it for it in models if not it.probabilities or it.probabilities.stem is None]
    if len(scores) != 1 or len(plain) != 1:
        return [*models, *(ModelColumns(None, score=it) for it in scores)], []
    own = ModelColumns(plain[0].predicted, score=scores[0])
    return [own if it is plain[0] else it for it in models], _headers_of([plain[0].probabilities])


def _probability_sets(
    roles: dict[str, str], rest: list[str], samples: Samples, scale: Scale
) -> list[ProbabilitySet]:
    given = {name: PROBABILITIES.index(it) for name, it in roles.items() if it in PROBABILITIES}
    named = by_names(rest, scale)
    free = [it for it in samples if it in given or it in rest]
    sets = [
        ProbabilitySet(
            it.grades | {name: given[name] for name in it.headers if name in given},
            it.labels,
            {name: label for name, label in it.strays.items() if name not in given},
            it.stem,
        )
        for it in by_values(free, samples, scale)
        if {*it.headers}.isdisjoint(named.headers)
    ]
    if len(sets) == 1 and not {*given} <= {*sets[0].headers}:
        sets = []
    loose = {name: grade for name, grade in given.items() if name not in _headers_of(sets)}
    if given and not any(role == PREDICTED for role in roles.values()):
        sets = [it for it in sets if not given.keys().isdisjoint(it.headers)]
    # A column that the user names takes the place of the one found for that grade.
    kept = {name: it for name, it in named.grades.items() if it not in given.values()}
    named = replace(named, grades=kept | loose)
    is_chance = bool(sets) and not loose and len(named.headers) < 3
    return [named, *sets] if named.headers and not is_chance else sets


def _partner(
    found: ProbabilitySet, columns: list[str], predicted: list[str], samples: Samples, scale: Scale
) -> str | None:
    """Return the column of grades with the set's model name, as "Tree" beside "Tree (unfit)"."""
    for column in columns if found.stem else ():
        name = names.model_in(column)
        if name and name == names.model_in(found.stem or ""):
            holds_grades = all(scale.grade_of(it) is not None for it in samples[column])
            # The bare stem may as well name the true grade, as in "damage" and "damage_3".
            if column in predicted or (
                holds_grades
                and (
                    names.speaks_of_a_model(column)
                    or holds_most_probable(column, found, samples, scale)
                )
            ):
                return column
    return None


def _headers_of(sets: Sequence[ProbabilitySet | None]) -> list[str]:
    return [header for found in sets if found for header in found.headers]
