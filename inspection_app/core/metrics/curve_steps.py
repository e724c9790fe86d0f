"""The counts at every cut-off that makes a difference, for drawing, dragging and resampling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.metrics.two_by_two import Counts


@dataclass(frozen=True, eq=False)
class Steps:
    """Holds the counts at each cut-off, an array element for each, from the highest down.

    Index 0 is "nothing is positive", with an infinite cut-off; the last is "everything is".
    """

    cutoffs: Floats
    # The truly positive objects, and the truly negative ones, that score at least the cut-off.
    tp: Ints
    fp: Ints

    def __len__(self) -> int:
        return len(self.cutoffs)

    def counts(self, indices: Ints) -> Counts:
        tp, fp = self.tp[indices], self.fp[indices]
        return Counts(tp, fp, self.tp[-1] - tp, self.fp[-1] - fp)

    def indices_at(self, cutoffs: Floats) -> Ints:
        """Return the steps that split the objects as these cut-offs do."""
        return len(self) - 1 - np.searchsorted(self.cutoffs[::-1], cutoffs)

    def index_at(self, cutoff: float) -> int:
        return int(self.indices_at(np.array([cutoff]))[0])

    def histogram(self, edges: Floats) -> tuple[Ints, Ints]:
        """Count the positive and the negative objects between the edges. Both ends are open."""
        at = self.indices_at(np.concatenate([[-np.inf], edges[1:-1], [np.inf]]))
        return -np.diff(self.tp[at]), -np.diff(self.fp[at])

    def outline(self, marked: Sequence[float]) -> Ints:
        """Return few enough steps to paint at once, keeping ends, corners and marked cut-offs."""
        if len(self) <= 600:
            return np.arange(len(self))
        travelled = self.tp / max(self.tp[-1], 1) + self.fp / max(self.fp[-1], 1)
        evenly = np.searchsorted(travelled, np.linspace(0, travelled[-1], 300))
        # Precision moves fastest over the first few objects.
        first = np.geomspace(1, len(self) - 1, 60).astype(np.int64)
        by_cutoff = self.indices_at(np.append(np.linspace(0, 1, 101), marked))
        # The step before each keeps the corner of a jump over tied scores.
        kept = np.concatenate([evenly, evenly - 1, first, by_cutoff, [len(self) - 1]])
        return np.unique(kept.clip(0, len(self) - 1))


def steps_of(ascending: Floats, positive: Mask) -> Steps:
    cutoffs = np.append(ascending, np.inf)
    starts = np.flatnonzero(np.append(True, cutoffs[1:] != cutoffs[:-1]))
    reached = len(ascending) - starts[::-1].astype(np.int32)
    among_highest = np.zeros(len(cutoffs), np.int32)
    np.cumsum(positive[::-1], out=among_highest[1:])
    tp = among_highest.take(reached)
    # The cut-offs stay ascending in memory, where `indices_at` can search them without a copy.
    return Steps(cutoffs.take(starts)[::-1], tp, reached - tp)
