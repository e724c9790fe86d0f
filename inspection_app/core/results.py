"""What was read: each model's output beside the inspected grades, and where it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask, Texts
from inspection_app.core.notices import Notice

NOT_INSPECTED = -1
NO_KEY = -1


@dataclass(frozen=True, eq=False)
class ModelOutput:
    """One model's objects, an array element for each."""

    name: str
    true: Ints
    predicted: Ints
    # Shape (4, objects), so that each grade's probabilities lie together in memory.
    probabilities: Floats | None = None
    # As a spreadsheet numbers them. None where only counts were given.
    rows: Ints | None = None
    ids: Texts | None = None
    # A number for each id, the same in every model; NO_KEY for an empty or repeated id.
    keys: Ints | None = None
    extras: Mapping[str, Texts] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.true)

    def take(self, chosen: Mask | Ints) -> "ModelOutput":
        return ModelOutput(
            self.name,
            self.true[chosen],
            self.predicted[chosen],
            None
            if self.probabilities is None
            else np.ascontiguousarray(self.probabilities[:, chosen]),
            None if self.rows is None else self.rows[chosen],
            None if self.ids is None else self.ids[chosen],
            None if self.keys is None else self.keys[chosen],
            {name: values[chosen] for name, values in self.extras.items()},
        )

    def label(self, index: int) -> str:
        """The object's id, or its row's number where it has none."""
        if self.ids is not None and self.ids[index]:
            return str(self.ids[index])
        return str(index + 1 if self.rows is None else self.rows[index])

    def labels(self) -> Texts:
        return np.array([*map(self.label, range(len(self)))], object)


@dataclass(frozen=True)
class LeftOut:
    """Rows that are invalid for one cause in one column, each with the value that it held."""

    cause: str
    column: str
    rows: tuple[int, ...]
    values: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """How one file was read. `rows` counts its rows of data, used or not."""

    name: str
    sha256: str | None
    rows: int
    rows_used: int
    rows_uninspected: int = 0
    # "results", "truth" (inspected grades to join), "pasted", "frame" or "counts".
    kind: str = "results"
    simulated: bool = False
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    # Each label as written, and its grade from 1 to 4; None stands for "not inspected".
    grades: Mapping[str, int | None] = field(default_factory=dict)
    left_out: tuple[LeftOut, ...] = ()
    unmatched_ids: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Results:
    models: tuple[ModelOutput, ...]
    uninspected: tuple[ModelOutput, ...] = ()
    sources: tuple[Source, ...] = ()
    notices: tuple[Notice, ...] = ()
    # The command-line options that read the sources the same way again.
    options: tuple[str, ...] = ()

    @property
    def simulated(self) -> bool:
        return any(source.simulated for source in self.sources)


def most_probable(probabilities: Floats) -> Ints:
    """Each object's most probable grade; a tie goes to the worse one."""
    normal, satisfactory, unfit, emergency = probabilities
    in_unfit_branch = np.maximum(unfit, emergency) >= np.maximum(normal, satisfactory)
    worse_of_branch = np.where(in_unfit_branch, emergency >= unfit, satisfactory >= normal)
    return np.asarray(2 * in_unfit_branch.view(np.int8) + worse_of_branch, np.int8)
