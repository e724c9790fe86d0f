import json
import shlex
from dataclasses import fields, replace

from inspection_app import Settings, evaluate, read_results, resources
from inspection_app.content.settings import SETTINGS
from inspection_app.reports.command import command
from inspection_app.storage.stored_settings import restored_settings, stored_settings

UNUSUAL = Settings(
    tolerance=0.125,
    max_miss_rate=0.2,
    confidence=0.9,
    costs=((0, 1, 2, 3), (4, 0, 5, 6), (70, 60, 0, 8), (900, 800, 9, 0)),
    cost_unit="UAH",
    candidates=["f1", "dor"],
    by=["material"],
    selected="fairly",
    inspection_cost=1.125,
    chosen_among=7,
    max_emergency_miss_rate=0.3,
    always_inspect=["storeys=2"],
    guarantee_by="material",
)


def test_the_table_has_every_setting_and_this_file_changes_each():
    assert {*SETTINGS} == {it.name for it in fields(Settings)}
    assert [name for name, it in vars(Settings()).items() if it == getattr(UNUSUAL, name)] == []


def test_a_reports_command_gives_every_setting_again(run, monkeypatch):
    monkeypatch.chdir(resources.EXAMPLE.parent)
    evaluation = evaluate(read_results(resources.EXAMPLE), UNUSUAL)
    assert json.loads(run(*shlex.split(command(evaluation))[1:])[1]) == evaluation.to_dict()


def test_every_setting_is_stored_but_the_surveys_own():
    restored = restored_settings(json.loads(json.dumps(stored_settings(UNUSUAL))))
    assert restored == replace(UNUSUAL, selected="unknown")
