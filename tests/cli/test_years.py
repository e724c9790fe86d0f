"""From scores alone to a test, and on from season to season, in commands."""

import json
from itertools import count

import pandas as pd
import pytest

from inspection_app.storage.project import load_project
from tests.years import World


class Commands:
    def __init__(self, run, folder):
        self.run, self.world = run, World(1500)
        self.paths = (folder / str(it) for it in count())

    def file(self, frame):
        frame.to_csv(path := next(self.paths).with_suffix(".csv"), index=False)
        return path

    def step(self, *arguments):
        project = next(self.paths).with_suffix(".inspection")
        status, self.said, errors = self.run(*arguments, "-o", project)
        assert status == 0, errors
        return project

    def facts(self, project):
        status, said, errors = self.run("evaluate", project, "--json")
        assert status == 0, errors
        return json.loads(said)

    def record(self, project, names=None):
        if names is None:
            plan = self.facts(project)["plans"][-1]
            names = [*plan["listed"], *plan["audit"]]
        return self.step("record", project, self.file(self.world.sheet(names)))

    def sampled(self, size=500):
        return self.step("plan", self.file(self.world.scores()), "--sample", size)

    def tested(self, size=500):
        return self.step("close", self.record(self.sampled(size)), "--name", "Test")


@pytest.fixture
def do(run, tmp_path):
    return Commands(run, tmp_path)


def counts(facts):
    return [sum(row) for row in facts["models"][0]["confusion"]]


def by_grade(world, names):
    return [int((world.grades[names] == it).sum()) for it in (1, 2, 3, 4)]


def test_a_test_and_then_the_rest_and_then_the_whole_stock(do):
    facts = do.facts(project := do.sampled())
    (first,) = facts["plans"]
    assert (facts["models"], first["audit"], first["longest_wait"]) == ([], [], None)
    assert (len(first["sample"]), first["sample"]) == (500, first["listed"])
    assert do.run("evaluate", project, "--check")[0] == 1

    project = do.step("close", do.record(project), "--name", "Test")
    facts = do.facts(project)
    assert (facts["survey"], facts["settings"]["selected"]) == ("Test", "fairly")
    assert counts(facts) == by_grade(do.world, first["sample"])

    rest = do.facts(project := do.step("plan", project))["plans"][-1]
    assert (len(rest["listed"]) + rest["deferred"], rest["keeps_limit"]) == (1000, True)
    assert {*rest["audit"]} < {*rest["sample"]} < {*rest["audit"], *rest["listed"]}
    facts = do.facts(project := do.step("close", do.record(project), "--name", "2031"))
    assert counts(facts) == by_grade(do.world, rest["sample"])
    seen = [*first["sample"], *rest["listed"], *rest["audit"]]
    assert facts["last_grades"] == by_grade(do.world, seen)

    do.world.age()
    new = do.file(do.world.scores())
    project = do.step("plan", project, "--new", new, "--whole-stock", "--longest-wait", 4)
    last = do.facts(project)["plans"][-1]
    assert (len(last["listed"]) + last["deferred"], last["longest_wait"]) == (1530, 4)
    assert (last["keeps_limit"], 330 < len(last["sample"]) < 440) == (False, True)


def test_successive_samples_are_one_test(do):
    project = do.tested(100)
    assert "too few for a cut-off" in do.said
    project = do.step("close", do.record(do.step("plan", project, "--sample", 400)))
    facts = do.facts(project)
    both = [name for it in facts["plans"] for name in it["sample"]]
    assert (len({*both}), counts(facts)) == (500, by_grade(do.world, both))


def test_a_late_sheet_mends_a_closed_sample(do):
    sample = do.facts(project := do.sampled())["plans"][0]["sample"]
    project = do.step("close", do.record(project, sample[:470]))
    assert "Grade at least 5 of these 30" in do.said
    facts = do.facts(project)
    assert facts["settings"]["selected"] == "by-model"
    assert "sample_unfair" in [it["code"] for it in facts["notices"]]
    facts = do.facts(do.record(project, sample[470:475]))
    assert (facts["settings"]["selected"], len(facts["surveys"])) == ("fairly", 1)
    assert counts(facts) == by_grade(do.world, sample[:475])


def test_a_late_sheet_finds_its_season_after_the_next_has_begun(do):
    sample = do.facts(project := do.sampled())["plans"][0]["sample"]
    sheet = next(do.paths).with_suffix(".csv")
    do.run("sheet", project, "-o", sheet)
    project = do.step("plan", do.step("close", do.record(project, sample[:490])))
    late = pd.read_csv(sheet).query("object_id in @sample[490:]")
    late["true_grade"] = do.world.grades[late["object_id"]].to_numpy()
    facts = do.facts(do.step("record", project, do.file(late)))
    assert counts(facts) == by_grade(do.world, sample)


@pytest.mark.parametrize("closes", [(True, False), (False, True), (True, True)])
def test_two_laptops_share_a_season_whoever_closes_it(do, closes):
    sample = do.facts(project := do.sampled())["plans"][0]["sample"]
    laptops = [do.record(project, it) for it in (sample[:300], sample[300:])]
    ours, theirs = (
        do.step("close", it, "--name", "Test") if closed else it
        for it, closed in zip(laptops, closes, strict=True)
    )
    facts = do.facts(merged := do.step("record", ours, theirs))
    assert (counts(facts), facts["settings"]["selected"]) == (by_grade(do.world, sample), "fairly")
    assert [len(it.graded) for it in load_project(merged).seasons] == [500, 0]


def test_a_laptop_that_is_two_seasons_ahead_comes_back_whole(do):
    office = ahead = do.tested()
    for year in (2031, 2032):
        do.world.age()
        new = "--new", do.file(do.world.scores())
        ahead = do.step("plan", ahead, *new, "--whole-stock", "--longest-wait", 3)
        ahead = do.step("close", do.record(ahead), "--name", year)
    merged, theirs = do.facts(do.step("record", office, ahead)), do.facts(ahead)
    for key in ("surveys", "last_grades", "plans"):
        assert merged[key] == theirs[key]
    assert merged["models"][0]["confusion"] == theirs["models"][0]["confusion"]


def test_issuing_again_keeps_the_whole_stock_and_its_wait(do):
    project = do.step("plan", do.tested(), "--whole-stock", "--longest-wait", 5)
    test, _, again = do.facts(do.step("plan", project, "--budget", 600))["plans"]
    assert {it for it in test["sample"] if do.world.grades[it] >= 3} <= {*again["listed"]}
    assert again["longest_wait"] == 5


def test_newer_scores_close_a_test_and_warn_of_any_other_open_season(do, tmp_path):
    project = do.step("plan", do.record(do.sampled()), "--new", do.file(do.world.scores()))
    assert sum(counts(do.facts(project))) == 500
    new = "--new", do.file(do.world.scores())
    said = do.run("plan", do.record(project), *new, "-o", tmp_path / "next.inspection")[2]
    assert "ends the open season unclosed" in said


def test_a_season_with_no_sample_leads_to_the_survey_that_has_one(do, tmp_path):
    project = do.step("close", do.record(do.step("plan", do.tested(), "--audit", 0)), "--name", "B")
    status, _, said = do.run("report", project, "-o", tmp_path / "r.html")
    assert (status, "“B” has no sample" in said) == (2, True)
    assert ('--on-survey "Test"' in said, '--on-survey "B"' in said) == (True, False)


def test_another_seed_starts_a_new_order(do):
    project = do.step("plan", do.tested(), "--seed", 1)
    assert "every wait counts afresh" in do.said
    assert "new_order" in [it["code"] for it in do.facts(project)["notices"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["close"], "no open season"),
        (["plan", "--sample", 0], "from 1 to"),
        (["plan", "--longest-wait", 0], "from 1 to"),
        (["plan", "--sample", 5, "--audit", 3], "Leave out --audit"),
        (["plan", "--selected", "by-model"], "Leave out --selected"),
    ],
)
def test_refusals(do, tmp_path, arguments, cause):
    status, _, said = do.run(*arguments, do.tested(), "-o", tmp_path / "no.inspection")
    assert (status, cause in said, (tmp_path / "no.inspection").exists()) == (2, True, False)


def test_maryland(do, maryland):
    surveys = [f"--survey={year}={it}" for year, it in zip((2017, 2022), maryland, strict=True)]
    (plan,) = do.facts(do.step("plan", *surveys, "--whole-stock", "--longest-wait", 5))["plans"]
    both = pd.concat(pd.read_csv(it, dtype={"object_id": str}) for it in maryland)
    last = both.groupby("object_id")["true_grade"].last()
    assert {*plan["listed"][: (last >= 3).sum()]} == {*last.index[last >= 3]}
    assert len(plan["listed"]) + plan["deferred"] == len(last)
    assert len(plan["sample"]) == pytest.approx(len(last) / 5, rel=0.1)
