"""What was read, and under which settings: all that an auditor needs to get the same numbers."""

from inspection_app.content.blocks import Block, Cell, Table
from inspection_app.content.decision.rules import condition_name
from inspection_app.content.figures import figure_name
from inspection_app.content.numbers import count, exact_percent, plain
from inspection_app.content.settings import selected_names
from inspection_app.core.settings import Settings, Terms
from inspection_app.core.study.source import Source
from inspection_app.grade_names import grade_name
from inspection_app.language import tr, whole
from inspection_app.reading.column_roles import EXTRA, role_name
from inspection_app.reading.options import encoding_name
from inspection_app.reading.rows.invalid_rows import cause_text


def source_blocks(source: Source, most_rows: int | None) -> list[Block]:
    """Return tables of how a source was read.

    `most_rows` cuts the lists of rows left out and of unmatched ids.
    """
    left_out = sum(len(group.rows) for group in source.left_out)
    separators = {
        ",": tr("comma"),
        ";": tr("semicolon"),
        "\t": tr("tab"),
        "|": tr("pipe"),
        " ": tr("space"),
    }
    kinds = {
        "truth": tr("inspected grades, joined by id"),
        "pasted": tr("pasted into the window"),
        "added": tr("added later, joined by id"),
        "season": tr("a closed season's grades"),
        "attributes": tr("more columns, joined by id"),
        "counts": tr("a confusion matrix of counts")
        if source.sha256
        else tr("counts typed into the window"),
    }
    roles = [
        f"{header} → {role_name(role)}" for header, role in source.roles.items() if role != EXTRA
    ]
    labels = [
        f"{label} → {tr('not inspected') if grade is None else grade_name(grade - 1)}"
        for label, grade in source.grades.items()
    ]
    facts = {
        tr("File"): source.name,
        tr("Holds"): tr("simulated data") if source.simulated else kinds.get(source.kind),
        "SHA-256": source.sha256,
        tr("Sheet"): source.sheet,
        tr("Encoding"): source.encoding and encoding_name(source.encoding),
        tr("Separator"): separators.get(source.separator or "", source.separator),
        tr("Header"): source.header_row and tr("row {row}", row=source.header_row),
        tr("Rows"): tr(
            "{rows} in all: {used} used, {uninspected} not yet inspected, {left_out} left out as "
            "invalid",
            rows=whole(source.rows),
            used=whole(source.rows_used),
            uninspected=whole(source.rows_uninspected),
            left_out=whole(left_out),
        ),
        tr("Columns"): "; ".join(roles),
        tr("Extra columns"): "; ".join(
            header for header, role in source.roles.items() if role == EXTRA
        ),
        tr("Grade mapping"): "; ".join(labels),
    }
    blocks: list[Block] = [
        Table(tr("What was read"), [], [[name, str(it)] for name, it in facts.items() if it])
    ]
    if left_out:
        rows = sorted(
            (row, group.column, value, cause_text(group.cause))
            for group in source.left_out
            for row, value in zip(group.rows[:most_rows], group.values, strict=False)
        )
        blocks.append(invalid_rows_table(tr("Rows left out"), rows[:most_rows], left_out))
    if ids := source.unmatched_ids:
        shown = [[text] for text in ids[:most_rows]]
        blocks.append(
            Table(
                tr("Ids with no match in the other file"),
                [tr("Object")],
                shown,
                cut_note(len(shown), len(ids)),
            )
        )
    return blocks


def true_counts_table(counts: list[int]) -> Table:
    """Return a table of rows by true grade. `counts` begins with the rows not inspected."""
    uninspected, *graded = counts
    rows: list[list[Cell]] = [[grade_name(grade), count(n)] for grade, n in enumerate(graded)]
    rows += [[tr("not inspected"), count(uninspected)]] if uninspected else []
    return Table(tr("The true grades as read"), [tr("Grade"), tr("Rows")], rows)


def invalid_rows_table(title: str, rows: list[tuple[int, str, str, str]], total: int) -> Table:
    cells: list[list[Cell]] = [[count(row), *rest] for row, *rest in rows]
    headers = [tr("Row"), tr("Column"), tr("Value"), tr("Cause")]
    return Table(title, headers, cells, cut_note(len(rows), total))


def cut_note(shown: int, total: int) -> str:
    if shown >= total:
        return ""
    return tr(
        "The first {shown} of {total} are listed. The workbook report (.xlsx) lists them all.",
        shown=whole(shown),
        total=whole(total),
    )


def settings_table(settings: Settings, terms: Terms) -> Table:
    emergency = terms.max_emergency_miss_rate
    facts = {
        tr("Allowed miss rate"): exact_percent(terms.max_miss_rate),
        tr("For emergency objects"): emergency and exact_percent(emergency),
        tr("Confidence"): exact_percent(terms.confidence),
        tr("Models tried"): whole(terms.chosen_among),
        tr("Inspected objects chosen"): selected_names()[terms.selected],
        tr("One inspection costs"): f"{plain(terms.inspection_cost)} {terms.cost_unit}".strip(),
        tr("Always inspect"): "; ".join(condition_name(*pair) for pair in terms.always_inspect),
        tr("A limit in each group of"): terms.guarantee_by,
        tr("Tolerance"): plain(settings.tolerance),
        tr("Candidate metrics"): ", ".join(map(figure_name, settings.candidates)),
    }
    return Table(tr("Settings"), [], [[name, str(value)] for name, value in facts.items() if value])
