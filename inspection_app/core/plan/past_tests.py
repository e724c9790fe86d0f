"""The tests that a plan may go by: the latest survey's and, behind a season's, earlier ones."""

from collections.abc import Iterator
from functools import cached_property

from inspection_app.core.evaluation import Evaluation, evaluate_study
from inspection_app.core.model_evaluation import ModelEvaluation
from inspection_app.core.study.results import Results
from inspection_app.core.study.study import Study


def has_a_test(study: Study) -> bool:
    return next(_tested(study), None) is not None


class PastTests:
    """Gives the evaluations, the newest first. Each is worked out once, when it is reached."""

    def __init__(self, study: Study, latest: Evaluation | None = None) -> None:
        self.study, self.decision = study, (latest or study).decision
        self._known = {study.current: latest} if latest else {}

    def __iter__(self) -> Iterator[Evaluation]:
        for seen in _tested(self.study):
            if seen.current not in self._known:
                self._known[seen.current] = evaluate_study(seen)
            yield self._known[seen.current]

    @cached_property
    def results(self) -> Results:
        """Return the latest survey's results, with any newer scores, tested or not."""
        latest = self._known.get(self.study.current)
        return latest.results if latest else self.study.results()

    def of(self, name: str) -> Iterator[tuple[Evaluation, ModelEvaluation]]:
        return ((test, it) for test in self for it in test.models if it.name == name)


def tests_in(source: Evaluation | PastTests) -> PastTests:
    if isinstance(source, PastTests):
        return source
    assert source.study is not None
    return PastTests(source.study, source)


def _tested(study: Study) -> Iterator[Study]:
    for place in reversed(range(study.current + 1)):
        if (seen := study.viewing(place)).can_be_evaluated:
            yield seen
            if not seen.survey.is_of_a_season:
                return
