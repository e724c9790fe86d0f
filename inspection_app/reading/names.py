"""Recognising a column by its header and a grade by its label, from resources/names.toml."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

from inspection_app.core.arrays import Texts
from inspection_app.core.study.visit import Outcome
from inspection_app.reading.column_roles import ID, MODEL, PREDICTED, PROBABILITIES, TRUE
from inspection_app.vocabulary import TABLES, folded, squeezed, tokens

_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d+)?(e[+-]\d\d)?")
# "58 - Deck Condition Rating", "CAT10 - Bridge Condition", "B.C.01: Deck Condition Rating"
_ITEM = re.compile(r"((?:cat)?\d{1,3}[a-z]?|b\.[a-z]+\.\d\d)[\s_:-]+(.+)", re.IGNORECASE)
_PREDICTION_OF = re.compile(r"prediction\s*\((.+)\)", re.IGNORECASE)


def _roles(table: Mapping[str, list[str]]) -> dict[str, str]:
    return {squeezed(name): role for role, names in table.items() for name in names}


_ROLES, _VAGUE_ROLES = _roles(TABLES["columns"]), _roles(TABLES["vague_columns"])
_PREFIXES, _SUFFIXES, _CONFIDENCES = (
    [squeezed(name) for name in TABLES["probabilities"][kind]]
    for kind in ("prefixes", "suffixes", "confidence_only")
)
_FILLERS = [folded(word) for word in TABLES["grades"]["fillers"]]
_COUNTS, _PARTS, _TOTALS, _AVERAGES, _MARGINS, _MODEL_WORDS, _INDEXES = (
    {squeezed(name) for name in TABLES["hints"][kind]}
    for kind in ("counts", "parts", "totals", "averages", "margins", "model_words", "indexes")
)
_GRADE_SOURCES = {squeezed(name) for name in TABLES["hints"]["grade_sources"]}
_MAYBE_TRUE = {squeezed(name) for name in TABLES["hints"]["maybe_true"]}
_SURVEYS = {squeezed(name) for name in TABLES["hints"]["surveys"]}
_VISIT_DETAILS = _roles(TABLES["visits"])
_AXES = _roles(TABLES["places"])
# A Shapefile keeps ten letters of a header.
_CUT_SHORT = {role[:10]: role for role in PROBABILITIES}
_OUTCOMES = _roles(TABLES["outcomes"])
_COUNTERS = {squeezed(name) for name in TABLES["ids"]["counters"]}
_OPINIONS = set(TABLES["hints"]["opinions"])
_MISSING = TABLES["hints"]["missing_labels"]
_ROWS_COUNTED = 200
# Weka names only the first of its probability columns.
WEKA_DISTRIBUTION = "distribution"


def role_of(header: str) -> str | None:
    if predicted_column(header):
        return PREDICTED
    is_id = any(_ROLES.get(it) == ID for it in _item_names(header))
    return ID if is_id else _ROLES.get(squeezed(header))


def vague_role_of(header: str) -> str | None:
    return _VAGUE_ROLES.get(squeezed(header))


def axis_of(header: str) -> str | None:
    """Return "latitude" or "longitude" where a header plainly names one."""
    return _AXES.get(squeezed(header))


def visit_detail(header: str) -> str | None:
    """Return "date", "inspector" or "remark" where a header of field results names one."""
    return _VISIT_DETAILS.get(squeezed(header))


def outcome_of(cell: str) -> Outcome | None:
    """Return "no_access" or "gone" where a cell for a grade says that instead."""
    return cast(Outcome | None, _OUTCOMES.get(squeezed(cell)))


def is_always_the_id(header: str) -> bool:
    """Return whether the header is our own object_id, and not the "ObjectID" of a GIS."""
    return re.sub(r"[\s_-]+", "_", header.strip().casefold()) == ID


def counts_rows(header: str, values: Sequence[str] | Texts) -> bool:
    """Return whether a column only numbers its rows: by its name, or by running 1, 2, 3."""
    if is_always_the_id(header) or squeezed(header) not in _COUNTERS:
        return False
    first = [*filter(None, values[:_ROWS_COUNTED])]
    if header.casefold() in TABLES["ids"]["sure_counters"]:
        return all(map(str.isdecimal, first))
    if not all(it.isdecimal() and len(it) < 10 and int(it) <= len(values) for it in first):
        return False
    numbers = {*values} - {""}  # in any order, since the file may have been sorted since
    return any(numbers.issuperset(map(str, range(it, it + len(numbers)))) for it in (0, 1))


def predicted_column(header: str) -> str | None:
    """Return the X of KNIME's and RapidMiner's "Prediction (X)": it is the true grade's column."""
    match = _PREDICTION_OF.fullmatch(header)
    return match[1] if match else None


def is_confidence_only(header: str) -> bool:
    return squeezed(header) in _CONFIDENCES


def is_count(header: str) -> bool:
    return squeezed(header) in _COUNTS


def may_be_true_grades(header: str) -> bool:
    return vague_role_of(header) == TRUE or squeezed(header) in _MAYBE_TRUE


def is_part(header: str) -> bool:
    """Return whether the header names the rating of one part of a structure, such as the deck."""
    return not _PARTS.isdisjoint(_item_names(header))


def gives_the_grade_away(header: str) -> bool:
    """Return whether the header names the true grade, a part's rating, or what comes of those."""
    is_derived = not _GRADE_SOURCES.isdisjoint(_item_names(header))
    return is_derived or is_part(header) or role_of(header) == TRUE


def _item_names(header: str) -> list[str]:
    """Return the header and, if it is an inventory's item, its code and its name."""
    item = _ITEM.fullmatch(header.strip())
    return [*map(squeezed, (header, *(item.groups() if item else ())))]


def is_survey(header: str) -> bool:
    return squeezed(header) in _SURVEYS


def is_index(header: str) -> bool:
    return squeezed(header) in _INDEXES or not header or header.startswith("Unnamed: ")


def is_total(text: str, *, or_average: bool = False) -> bool:
    word = folded(re.sub(r"(:| \().*", "", text)).replace(" ", "")
    return word in _TOTALS or (or_average and word in _AVERAGES)


def is_margin(label: str) -> bool:
    """Return whether the label names a confusion matrix's margin, such as "All" or "recall"."""
    return is_total(label) or squeezed(label) in _MARGINS


def model_in(header: str) -> str:
    """Return the model's name in a header: "rf" in both "pred_rf" and "RF probability"."""
    return "".join(it for it in tokens(header) if it not in _MODEL_WORDS)


def speaks_of_a_model(header: str) -> bool:
    """Return whether a header speaks of a model: "rf_pred" or "output class", not "road class"."""
    own = tokens(header)
    return bool(own and not model_in(header)) or any(
        role_of(it) in (PREDICTED, MODEL) for it in own
    )


def may_be_an_opinion(header: str) -> bool:
    """Return whether an extra column may hold what a model thinks, as "risk_score" does."""
    return speaks_of_a_model(header) or not _OPINIONS.isdisjoint(tokens(header))


def is_fold(text: str) -> bool:
    return bool(re.fullmatch(r"(Fold|Repeat|Resample|Bootstrap|Slice)\d+", text))


def may_mean_missing(label: str) -> bool:
    return folded(label) in _MISSING


def probability_labels(header: str) -> list[str]:
    """Return what could be the grade's label, if this header named a grade's probability."""
    # KNIME puts the column's name before the label: "P (condition=unfit)".
    key = squeezed(re.sub(r"\([^=]*=", "(", _CUT_SHORT.get(header.lower(), header)))
    rests = [key.removeprefix(prefix) for prefix in _PREFIXES if key.startswith(prefix)]
    rests += [key.removesuffix(suffix) for suffix in _SUFFIXES if key.endswith(suffix)]
    bare = [rest.removeprefix(word) for rest in rests for word in _FILLERS if rest.startswith(word)]
    return [rest for rest in (*rests, *bare) if rest]


def label_key(label: str) -> str:
    """Return a label in the one spelling under which it is looked up: "3.0" and "3" are one."""
    text = folded(label)
    if _NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')):.12g}"
    return " ".join(text.split())


def is_number(label: str) -> bool:
    return bool(_NUMBER.fullmatch(folded(label)))


def is_fraction(label: str) -> bool:
    return is_number(label) and not float(label_key(label)).is_integer()


def words(key: str) -> list[str]:
    return [word for word in re.split(r"[\s_\-–—:.()]+", key) if word and word not in _FILLERS]


NAMED_GRADES = {
    " ".join(words(folded(name))): grade
    for grade in range(4)
    for name in TABLES["grades"][str(grade + 1)]
}
