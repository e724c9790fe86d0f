"""The part of an evaluation that no setting changes. All of the sorting happens here."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from inspection_app.core.arrays import Floats, Ints, Mask
from inspection_app.core.grades import EMERGENCY, NORMAL, UNFIT
from inspection_app.core.metrics.curve import Curve, curve_of, sort_any, sweep
from inspection_app.core.metrics.cutoff_grader import CutoffGrader
from inspection_app.core.metrics.overall import confusion_of
from inspection_app.core.metrics.problems import (
    FIT_VS_UNFIT,
    HIERARCHY,
    ONE_VS_REST,
    PROBLEMS,
    Problem,
)
from inspection_app.core.metrics.risks import (
    fit_scores_of,
    sign_for,
)
from inspection_app.core.metrics.worst_rows import WorstRows, worst_rows
from inspection_app.core.study.groups import Groups, groups_of
from inspection_app.core.study.results import ModelOutput
from inspection_app.progress import Progress

# Each thread holds its own working arrays, so more of them would cost memory for little.
_THREADS = min(4, os.cpu_count() or 1)


@dataclass(frozen=True, eq=False)
class Measurement:
    output: ModelOutput
    confusion: Ints
    # Empty with grades alone, and five with one score.
    curves: Mapping[Problem, Curve]
    # Each row's score for "fit or unfit".
    fit_scores: Floats | None
    # Bounds, verdicts, cut-offs and rules count each id once.
    by_id: WorstRows
    confusion_by_id: Ints
    fit_curve_by_id: Curve | None
    _groups: dict[str, Groups] = field(default_factory=dict)

    @cached_property
    def cutoff_grader(self) -> CutoffGrader | None:
        if self.fit_scores is None:
            return None
        return CutoffGrader(self.output.true, self.output.predictions, self.fit_scores)

    @cached_property
    def digest(self) -> bytes:
        """Return a hash that changes with any tested object, grade, probability or score."""
        output = self.output
        digest = hashlib.sha256(ascii(output.name).encode())
        for values in (
            output.identities.astype("<i4"),
            output.true,
            output.predicted,
            self.fit_scores if output.score_scale else output.probabilities,
        ):
            digest.update(b"" if values is None else np.ascontiguousarray(values).data)
        return digest.digest()

    @cached_property
    def before_corrections(self) -> "Measurement | None":
        """Return the same test as if no unfit grade had been lowered. None if none was."""
        output, grades = self.output, self.output.before_corrections
        if grades is None:
            return None
        return measure_fit(replace(output, true=grades[output.objects], before_corrections=None))

    def groups(self, column: str) -> Groups:
        if column not in self._groups:
            self._groups[column] = groups_of(column, self.output.column(column))
        return self._groups[column]

    def by_id_within(self, groups: Groups) -> WorstRows:
        if self.output.repeated is None:
            return self.by_id
        return worst_rows(self.output, self.fit_scores, groups.codes)


def measure(outputs: Sequence[ModelOutput], progress: Progress) -> tuple[Measurement, ...]:
    def curve(output: ModelOutput, problem: Problem) -> Curve:
        assert output.probabilities is not None
        return sweep(*problem.cases(output.true, output.probabilities))

    measurements = []
    # numpy releases the GIL while it sorts and counts.
    with ThreadPoolExecutor(_THREADS) as pool:
        for done, output in enumerate(outputs):
            scores, sign = fit_scores_of(output.predictions), sign_for(FIT_VS_UNFIT, output.ranking)
            pending: dict[Problem, Future[Curve]] = {}
            if scores is not None and sign:
                pending = _curves_of_a_score(pool, output, scores)
            elif scores is not None:
                pending[FIT_VS_UNFIT] = pool.submit(sweep, scores, output.true < UNFIT)
                pending |= {it: pool.submit(curve, output, it) for it in PROBLEMS[1:]}
            confusion, by_id = (
                confusion_of(output.true, output.predicted),
                worst_rows(output, scores),
            )
            if scores is not None:
                _ = by_id.unfit_by_score  # sorted now, so that no change of setting has to
            curves: dict[Problem, Curve] = {}
            for problem, swept in pending.items():
                progress((done + len(curves) / len(PROBLEMS)) / len(outputs))
                curves[problem] = swept.result()
            counted = (
                (confusion, curves.get(FIT_VS_UNFIT))
                if by_id.rows is None
                else _counted(by_id, sign)
            )
            measurements.append(Measurement(output, confusion, curves, scores, by_id, *counted))
    return tuple(measurements)


def _curves_of_a_score(
    pool: ThreadPoolExecutor, output: ModelOutput, scores: Floats
) -> dict[Problem, Future[Curve]]:
    """Start on the five curves of one score, which all follow from the hierarchy's three orders.

    Among equal scores the worse grades then come first, as each of these curves needs.
    """
    true, sign, is_fit = output.true, sign_for(FIT_VS_UNFIT, output.ranking), output.true < UNFIT

    def branch(among: Mask, better: int) -> tuple[Floats, Mask]:
        own = np.flatnonzero(among)
        return sort_any(scores.take(own), true.take(own) == better)

    whole = pool.submit(sort_any, scores, is_fit)
    fit, unfit = branch(is_fit, NORMAL), branch(~is_fit, UNFIT)
    in_order, is_fit = whole.result()

    def against_the_rest(among: Mask, is_it: Mask, step: int) -> Curve:
        positive = np.zeros(len(among), np.bool_)
        positive[np.flatnonzero(among)] = is_it
        own = in_order if step > 0 else 0.0 - in_order[::-1]
        return curve_of(own, positive[::step].copy(), sign * step)

    orders = zip(HIERARCHY, ((in_order, is_fit), fit, unfit), strict=True)
    return {problem: pool.submit(curve_of, *order, sign) for problem, order in orders} | {
        ONE_VS_REST[NORMAL]: pool.submit(against_the_rest, is_fit, fit[1], 1),
        ONE_VS_REST[EMERGENCY]: pool.submit(against_the_rest, ~is_fit, ~unfit[1], -1),
    }


def measure_fit(output: ModelOutput) -> Measurement:
    """Measure enough for the rules, with one sort in place of seven. `curves` stays empty."""
    scores, sign = fit_scores_of(output.predictions), sign_for(FIT_VS_UNFIT, output.ranking)
    by_id, confusion = worst_rows(output, scores), confusion_of(output.true, output.predicted)
    return Measurement(output, confusion, {}, scores, by_id, *_counted(by_id, sign))


def _counted(by_id: WorstRows, sign: int) -> tuple[Ints, Curve | None]:
    curve = None if by_id.scores is None else sweep(by_id.scores, by_id.true < UNFIT, sign)
    return confusion_of(by_id.true, by_id.predicted), curve
