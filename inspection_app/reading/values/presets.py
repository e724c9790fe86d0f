"""Other scales that grades come on. Each is a convention, and is used only when asked for."""

from collections.abc import Mapping
from dataclasses import dataclass

from inspection_app.core.written_numbers import as_number
from inspection_app.errors import InputError
from inspection_app.language import mark, tr

STANDARD = "standard"
# As MATLAB and YOLO number the classes: emergency, normal, satisfactory, unfit.
ALPHABETICAL, ALPHABETICAL_FROM_0 = "alphabetical", "alphabetical-from-0"
INDEX_RANGE = (0, 100)
Edges = tuple[float, ...]


@dataclass(frozen=True)
class Preset:
    # Pass it to `tr`.
    title: str
    # Each label, and its grade from 1 to 4; None stands for "not inspected".
    grades: Mapping[str, int | None]


def _bands(*bands: str) -> dict[str, int | None]:
    return {label: grade for grade, band in enumerate(bands, 1) for label in band.split()}


PRESETS = {
    STANDARD: Preset(mark("The usual scale: 1 / 2 / 3 / 4"), _bands("1", "2", "3", "4")),
    "from-0": Preset(mark("Counted from 0: 0 / 1 / 2 / 3"), _bands("0", "1", "2", "3")),
    ALPHABETICAL: Preset(
        mark("Alphabetical, with 1 as emergency: 2 / 3 / 4 / 1"), _bands("2", "3", "4", "1")
    ),
    ALPHABETICAL_FROM_0: Preset(
        mark("Alphabetical, with 0 as emergency: 1 / 2 / 3 / 0"), _bands("1", "2", "3", "0")
    ),
    "ua-bridges": Preset(mark("Ukrainian bridges: 1 / 2–3 / 4 / 5"), _bands("1", "2 3", "4", "5")),
    "ems-98": Preset(
        mark("EMS-98: 0–1 / 2 / 3 / 4–5"), _bands("0 1 D0 D1", "2 D2", "3 D3", "4 5 D4 D5")
    ),
    "us-nbi": Preset(
        mark("US rating: 7–9 / 5–6 / 4 / 0–3"), _bands("7 8 9", "5 6", "4", "0 1 2 3") | {"N": None}
    ),
    "xbd": Preset(
        mark("xBD: none / minor / major / destroyed"),
        _bands("no-damage", "minor-damage", "major-damage", "destroyed") | {"un-classified": None},
    ),
}


def edges_of(scale: str) -> Edges | None:
    """Return the three edges in a scale such as "85/70/50", or None for a preset's name."""
    if scale in PRESETS:
        return None
    numbers = map(as_number, scale.split("/" if "/" in scale else ","))
    edges = tuple(-1 if it is None else it for it in numbers)
    low, high = INDEX_RANGE
    is_ordered = [*edges] in (sorted({*edges}), sorted({*edges}, reverse=True))
    if len(edges) != 3 or not is_ordered or not all(low < it <= high for it in edges):
        raise InputError(
            tr(
                "“{scale}” is not a scale. Choose from {names}, or give the three edges of a "
                "0–100 index in order, from normal to emergency, such as 85/70/50.",
                scale=scale,
                names=", ".join(PRESETS),
            )
        )
    return edges


def scale_title(scale: str) -> str:
    if scale in PRESETS:
        return tr(PRESETS[scale].title)
    return tr("A 0–100 index, cut at {edges}", edges=scale)
