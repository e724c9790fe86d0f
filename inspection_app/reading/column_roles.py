"""The roles that a column can have."""

from inspection_app.core.grades import KEYS
from inspection_app.grade_names import grade_name
from inspection_app.language import tr

# A new role is listed here and in `role_name`, gets its headers in resources/names.toml, and is
# read from its column in rows/parsed_rows.py.
ID, MODEL, TRUE, PREDICTED, EXTRA = "object_id", "model", "true_grade", "predicted_grade", "extra"

SURVEY, SCORE = "survey", "score"

PROBABILITIES = tuple(f"p_{key}" for key in KEYS)

# The columns that give a place, or name photographs, stay extra columns too.
PHOTO = "photo"
LATITUDE, LONGITUDE, X, Y = PLACE = ("latitude", "longitude", "x", "y")

ROLES = (ID, MODEL, TRUE, PREDICTED, SCORE, *PROBABILITIES, *PLACE, PHOTO, SURVEY, EXTRA)

# Those that a file of true grades can have.
TRUTH_ROLES = (ID, TRUE, *PLACE, PHOTO, SURVEY, EXTRA)


def role_name(role: str) -> str:
    if role in PROBABILITIES:
        return tr("Probability of {grade}", grade=grade_name(PROBABILITIES.index(role)))
    return {
        ID: tr("Object id"),
        MODEL: tr("Model name"),
        TRUE: tr("True grade"),
        PREDICTED: tr("Model's grade"),
        SCORE: tr("Model's score"),
        SURVEY: tr("Survey"),
        LATITUDE: tr("Latitude"),
        LONGITUDE: tr("Longitude"),
        X: tr("Easting (x)"),
        Y: tr("Northing (y)"),
        PHOTO: tr("Photograph"),
        EXTRA: tr("Extra column"),
    }[role]
