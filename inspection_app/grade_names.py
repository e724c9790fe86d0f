"""What the four grades are called, in the user's language."""

from inspection_app.language import mark, tr

_NAMES = (mark("normal"), mark("satisfactory"), mark("unfit"), mark("emergency"))


def grade_name(grade: int) -> str:
    """Return a grade's number and name, such as "3 unfit" for the index 2."""
    return f"{grade + 1} {tr(_NAMES[grade])}"
