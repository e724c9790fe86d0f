"""The part of an evaluation that no setting changes. All of the sorting happens here."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property

from inspection_app.core.arrays import Ints
from inspection_app.core.grades import UNFIT
from inspection_app.core.metrics.curve import Curve, sweep
from inspection_app.core.metrics.cutoff_grader import CutoffGrader
from inspection_app.core.metrics.overall import confusion_of
from inspection_app.core.metrics.problems import FIT_VS_UNFIT, PROBLEMS, Problem
from inspection_app.core.metrics.worst_rows import worst_rows
from inspection_app.core.study.groups import Groups, group_by
from inspection_app.core.study.results import ModelOutput
from inspection_app.progress import Progress

# Each thread holds a problem's working arrays, so more of them would cost memory for little.
_THREADS = min(4, os.cpu_count() or 1)


@dataclass(frozen=True, eq=False)
class Measurement:
    output: ModelOutput
    confusion: Ints
    # Empty with grades alone.
    curves: Mapping[Problem, Curve]
    # For bounds, verdicts and cut-offs, the same with each id counted once.
    confusion_by_id: Ints
    fit_curve_by_id: Curve | None
    _groups: dict[str, Groups] = field(default_factory=dict)

    @cached_property
    def cutoff_grader(self) -> CutoffGrader | None:
        probabilities = self.output.probabilities
        return None if probabilities is None else CutoffGrader(self.output.true, probabilities)

    def groups(self, column: str) -> Groups:
        if column not in self._groups:
            self._groups[column] = group_by(self.output.extras[column])
        return self._groups[column]


def measure(outputs: Sequence[ModelOutput], progress: Progress) -> tuple[Measurement, ...]:
    def curve(output: ModelOutput, problem: Problem) -> Curve | None:
        if output.probabilities is None:
            return None
        return sweep(*problem.cases(output.true, output.probabilities))

    measurements = []
    # numpy releases the GIL while it sorts and counts.
    with ThreadPoolExecutor(_THREADS) as pool:
        for done, output in enumerate(outputs):
            pending = pool.map(curve, [output] * len(PROBLEMS), PROBLEMS)
            confusion = confusion_of(output.true, output.predicted)
            curves: dict[Problem, Curve] = {}
            for problem, swept in zip(PROBLEMS, pending, strict=True):
                progress((done + len(curves) / len(PROBLEMS)) / len(outputs))
                if swept is not None:
                    curves[problem] = swept
            measurements.append(
                Measurement(output, confusion, curves, *_by_id(output, confusion, curves))
            )
    return tuple(measurements)


def _by_id(
    output: ModelOutput, confusion: Ints, curves: Mapping[Problem, Curve]
) -> tuple[Ints, Curve | None]:
    if output.repeated is None:
        return confusion, curves.get(FIT_VS_UNFIT)
    once = worst_rows(output)
    curve = None if once.scores is None else sweep(once.scores, once.true < UNFIT)
    return confusion_of(once.true, once.predicted), curve
