"""The command that a report prints. test_reports.py runs one."""

import shlex

import pytest

from inspection_app.reports.command import command, reproduction
from inspection_app.typed_options import for_cmd, option
from tests.content.cases import evaluated, objects, said, stock


def test_it_carries_every_setting(write):
    path = write(objects().to_csv(index=False), "my stock.csv")
    evaluation = evaluated(path, selected="by-model", by="material", tolerance=0.125)
    assert shlex.split(command(evaluation)) == [
        *("inspection-app", "evaluate", "my stock.csv"),
        *("--tolerance", "0.125", "--max-miss-rate", "0.2", "--confidence", "0.9"),
        *("--candidates", "f1,nmcc", "--selected", "by-model"),
        *("--cost-rows", "0,10,30,50/20,0,40,60/500,400,0,70/2000,1500,300,0"),
        *("--cost-unit", "USD", "--by", "material", "--json"),
    ]
    assert "--selected fairly" in command(evaluated(path))
    assert "in the folder that holds the files" in said(reproduction(evaluation))[1]


def test_data_that_is_in_no_file_needs_the_project():
    _, lead, printed = said(reproduction(stock(selected="unknown")))
    assert "keep with this report a saved project" in lead
    assert printed.startswith("inspection-app evaluate PROJECT.inspection --tolerance")
    assert "--selected" not in printed


def test_a_price_cannot_be_taken_for_thousands():
    assert "--inspection-cost 1.1250 " in command(stock(inspection_cost=1.125))


@pytest.mark.parametrize(
    ("value", "typed"),
    [
        ("$", '"$"'),
        ("it's $5 & more", '"it\'s $5 & more"'),
        ("it's", '"it\'s"'),
        ('12" beam', '"12"" beam"'),
        ("C:\\my data\\", '"C:\\my data\\\\"'),
        ("5%", '"5%"'),
        ("%PATH% x", '^%"PATH"^%" x"'),
        ("", '""'),
    ],
)
def test_quotes_that_cmd_takes(value, typed):
    """By Microsoft's "Parsing C command-line arguments", and cmd's own use of % and ^."""
    assert for_cmd(f"run {option('--by', value)} --json") == f"run --by {typed} --json"
