"""The roles that a column can have."""

from inspection_app.core.grades import KEYS
from inspection_app.grade_names import grade_name
from inspection_app.language import tr

# A new role is listed here and in `role_name`, gets its headers in resources/names.toml, and is
# read from its column in rows/parsed_rows.py.
ID, MODEL, TRUE, PREDICTED, EXTRA = "object_id", "model", "true_grade", "predicted_grade", "extra"

SURVEY = "survey"

PROBABILITIES = tuple(f"p_{key}" for key in KEYS)

ROLES = (ID, MODEL, TRUE, PREDICTED, *PROBABILITIES, SURVEY, EXTRA)

# Those that a file of true grades can have.
TRUTH_ROLES = (ID, TRUE, SURVEY, EXTRA)


def role_name(role: str) -> str:
    if role in PROBABILITIES:
        return tr("Probability of {grade}", grade=grade_name(PROBABILITIES.index(role)))
    return {
        ID: tr("Object id"),
        MODEL: tr("Model name"),
        TRUE: tr("True grade"),
        PREDICTED: tr("Model's grade"),
        SURVEY: tr("Survey"),
        EXTRA: tr("Extra column"),
    }[role]
