"""What the engineer asks to have built, and whether it can be."""

from dataclasses import dataclass, replace

from inspection_app import refusals
from inspection_app.core.grades import UNFIT
from inspection_app.core.study.baseline import Method
from inspection_app.core.study.study import Study

# Those that learn from all the chosen columns.
CLASSIFIERS: tuple[Method, ...] = ("RandomForest", "GaussianNB", "LogisticRegression", "SVC")
# "OneColumn" is asked for by naming its column.
CHOSEN_BY_NAME: tuple[Method, ...] = (*CLASSIFIERS, "PreviousGrade")
MAX_OBJECTS, MAX_VALUES, MAX_FOR_SVC = 250_000, 5_000_000, 10_000
MAX_SEED = 2**31 - 1
_LEAST_INSPECTED = 10


@dataclass(frozen=True, kw_only=True)
class Order:
    methods: tuple[Method, ...] = ("RandomForest",)
    columns: tuple[str, ...] = ()
    # Whether the classifiers are also given the previous survey's grade.
    with_previous_grade: bool = False
    # The column of the method "OneColumn".
    one_column: str | None = None
    folds_by: str | None = None
    seed: int = 0
    # Otherwise the new baselines take the place of all that were built before.
    keeps_earlier: bool = False

    def columns_of(self, method: Method) -> tuple[str, ...]:
        if method == "OneColumn":
            return () if self.one_column is None else (self.one_column,)
        return self.columns if method in CLASSIFIERS else ()

    def uses_previous_grade(self, method: Method) -> bool:
        return method == "PreviousGrade" or (self.with_previous_grade and method in CLASSIFIERS)

    @property
    def all_columns(self) -> list[str]:
        return list(dict.fromkeys(name for it in self.methods for name in self.columns_of(it)))


def last_order(study: Study) -> Order:
    """Return the order that would build the study's baselines again, or else the default."""
    order = Order()
    for built in study.survey.baselines.values():
        order = replace(order, folds_by=built.folds_by, seed=built.seed)
        if built.method == "OneColumn":
            order = replace(order, one_column=built.columns[0])
        elif built.method in CLASSIFIERS:
            with_grade = built.previous_survey is not None
            order = replace(order, columns=built.columns, with_previous_grade=with_grade)
    methods = tuple(dict.fromkeys(it.method for it in study.survey.baselines.values()))
    return replace(order, methods=methods or order.methods)


def is_too_large_for_svc(study: Study) -> bool:
    return int(study.survey.inspected.sum()) > MAX_FOR_SVC


def check_study(study: Study) -> None:
    if study.stock.size > MAX_OBJECTS:
        raise refusals.too_many_to_learn_from(study.stock.size, MAX_OBJECTS)
    grades = study.survey.grades[study.survey.inspected]
    if len(grades) < _LEAST_INSPECTED or (grades >= UNFIT).all() or (grades < UNFIT).all():
        raise refusals.too_few_to_learn_from(_LEAST_INSPECTED)


def check_order(study: Study, order: Order) -> None:
    """Raise at once, before any work, if the order cannot be built."""
    check_study(study)
    if not order.methods:
        raise refusals.no_method()
    if not 0 <= order.seed <= MAX_SEED:
        raise refusals.bad_seed(MAX_SEED)
    if study.stock.size * len(order.columns) > MAX_VALUES:
        raise refusals.too_many_columns(study.stock.size, MAX_VALUES // study.stock.size)
    if "SVC" in order.methods and is_too_large_for_svc(study):
        raise refusals.too_many_for_svc(MAX_FOR_SVC)
    for method in order.methods:
        if order.uses_previous_grade(method):
            if not has_previous_grades(study):
                raise refusals.no_previous_survey()
        elif not order.columns_of(method):
            raise refusals.no_columns(method)


def has_previous_grades(study: Study) -> bool:
    """Return whether any object that this survey graded has a grade from before it."""
    return bool(
        (study.known_before_survey(study.current).grades[study.survey.inspected] >= 0).any()
    )
