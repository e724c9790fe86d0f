"""The four condition grades. Arrays hold a grade as its index, 0 to 3; users see 1 to 4."""

NORMAL, SATISFACTORY, UNFIT, EMERGENCY = GRADES = (0, 1, 2, 3)
FIT_BRANCH = (NORMAL, SATISFACTORY)
UNFIT_BRANCH = (UNFIT, EMERGENCY)

KEYS = ("normal", "satisfactory", "unfit", "emergency")

# Indexes the block of a 4x4 matrix in which unfit objects were passed as fit.
MISSES = (slice(UNFIT, None), slice(None, UNFIT))


def is_miss(true: int, assigned: int) -> bool:
    return true in UNFIT_BRANCH and assigned in FIT_BRANCH
