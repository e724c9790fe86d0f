"""The four condition grades. Arrays hold a grade as its index, 0 to 3; users see 1 to 4."""

from inspection_app.language import mark, tr

NORMAL, SATISFACTORY, UNFIT, EMERGENCY = GRADES = (0, 1, 2, 3)
FIT_BRANCH = (NORMAL, SATISFACTORY)
UNFIT_BRANCH = (UNFIT, EMERGENCY)

KEYS = ("normal", "satisfactory", "unfit", "emergency")
NAMES = (mark("normal"), mark("satisfactory"), mark("unfit"), mark("emergency"))

# Indexes the block of a 4x4 matrix in which unfit objects were passed as fit.
MISSES = (slice(UNFIT, None), slice(None, UNFIT))


def is_miss(true: int, assigned: int) -> bool:
    return true in UNFIT_BRANCH and assigned in FIT_BRANCH


def grade_name(grade: int) -> str:
    """Such as "3 unfit"."""
    return f"{grade + 1} {tr(NAMES[grade])}"
