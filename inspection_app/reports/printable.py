"""Characters that a format cannot show are spelled out by their code, so nothing is lost."""

import re


def spelled_out(letter: str) -> str:
    return f"[U+{ord(letter):04X}]"


def without_controls(text: str) -> str:
    return re.sub(
        r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", lambda it: spelled_out(it[0]), text
    )
