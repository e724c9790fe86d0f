"""Settings that were made for one stock, carried over to another."""

from dataclasses import replace

from inspection_app.core.settings import Settings, column_and_value
from inspection_app.core.study.groups import MAX_GROUPS, group_by, having
from inspection_app.core.study.stock import Stock


def fitted_to(stock: Stock, settings: Settings) -> Settings:
    """Without what names a column or a value that it lacks, or a column with too many values."""
    columns = {name.casefold(): column for name, column in stock.columns.items()}

    def can_group(name: str) -> bool:
        column = columns.get(name.casefold())
        return column is not None and len(group_by(column).labels) <= MAX_GROUPS

    def can_be_met(condition: str) -> bool:
        name, value = column_and_value(condition)
        return name.casefold() in columns and bool(having(columns[name.casefold()], value).any())

    return replace(
        settings,
        by=[*filter(can_group, settings.by)],
        always_inspect=[*filter(can_be_met, settings.always_inspect)],
        guarantee_by=settings.guarantee_by if can_group(settings.guarantee_by or "") else None,
    )
