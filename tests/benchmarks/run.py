"""Time the program against its peers, in one run, for the figures of docs/performance.md.

    python tests/benchmarks/run.py [PART...]

The parts are named below. The exit status is 1 if a figure misses what it must reach.
"""

import gc
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
import peers
import shapely
from PIL import Image
from pyogrio import raw
from simulated import simulated
from sklearn import metrics

from inspection_app import Settings, evaluate, read_results
from inspection_app.content.study.filters import Between, Filter, OneOf, filtered
from inspection_app.content.study.stock_objects import stock_listing
from inspection_app.core.changes.between_surveys import all_changes
from inspection_app.core.decision.cells import WHOLE_STOCK
from inspection_app.core.evaluation import evaluate_study
from inspection_app.core.field.visits import correct_tested, with_visits
from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.metrics.resampling import RESAMPLES, recommendation_stability
from inspection_app.core.plan.closing import close_season
from inspection_app.core.plan.first_test import first_test
from inspection_app.core.plan.issuing import issue
from inspection_app.core.plan.outlook import outlook_of
from inspection_app.core.study.ids import match_ids
from inspection_app.core.study.records import ReportFields
from inspection_app.core.study.season import Draft
from inspection_app.core.study.visit import Visit
from inspection_app.reading.field_table import read_field_table
from inspection_app.reading.options import ReadOptions
from inspection_app.reading.reader import Request, read
from inspection_app.reports.export import export_report
from inspection_app.storage.project import fingerprint, load_project, save_project

HERE = Path(__file__).parent
BRIDGES = HERE.parents[2] / "shared" / "data" / "bridges.csv"
MILLION = 1_000_000
SCRATCH = tempfile.TemporaryDirectory()


def race(*contenders, rounds=5):
    """Each one's median seconds. They take turns, so that a busy machine slows all alike."""
    times = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for contender, own in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            own.append(time.perf_counter() - start)
    return [statistics.median(own[1:]) for own in times]


@cache
def csv_of(objects, models=1):
    path, frame = Path(SCRATCH.name, f"{objects}-{models}.csv"), simulated(objects, decimals=6)
    if models > 1:
        frame = pd.concat(simulated(objects, decimals=6, model=at) for at in range(models))
    frame.to_csv(path, index=False)
    return str(path)


def python(*arguments):
    environment = {**os.environ, "XDG_CONFIG_HOME": SCRATCH.name}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        environment.setdefault("QT_QPA_PLATFORM", "offscreen")
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, check=True, capture_output=True).stdout


def probe(*arguments):
    return json.loads(python(HERE / "probes.py", *arguments) or "null")


def seconds(value):
    return f"{value:.2f} s" if value >= 1 else f"{1000 * value:.3g} ms"


def faster(work, ours, peer, must, aim):
    ratio = f"{peer / ours:.1f} times as fast"
    return work, seconds(ours), seconds(peer), ratio, must, aim, peer / ours >= must


def slower(work, ours, peer, must, aim):
    ratio = f"{ours / peer:.1f} times as long"
    return work, seconds(ours), seconds(peer), ratio, must, aim, not must or ours / peer <= must


def core():
    frame = simulated(MILLION)
    results, problems = read_results(frame), peers.seven_problems(frame)
    ours, scikit, scors, sorts = race(
        lambda: evaluate(results).to_dict(),
        lambda: peers.with_scikit_learn(problems),
        lambda: peers.with_scors(problems),
        lambda: peers.bare_sorts(problems),
    )
    found = evaluate(results).to_dict()["models"][0]["problems"].values()
    for own, theirs in zip(found, peers.with_scikit_learn(problems), strict=True):
        assert abs(own["auc"] - theirs["auc"]) < 1e-12, "the peers must do the same work"
    yield faster("evaluate 1 million objects, against scikit-learn", ours, scikit, 20, 40)
    yield faster("the same, against scors", ours, scors, 1, 2)
    yield slower("the same, against seven bare sorts", ours, sorts, None, 4)


def score():
    frame = simulated(MILLION)
    frame = frame[["object_id", "true_grade"]].assign(score=frame.p_unfit + frame.p_emergency - 0.2)
    results = read_results(frame, columns={"score": "score"})
    true, risk, model = frame["true_grade"].to_numpy(), frame["score"].to_numpy(), results.models[0]
    sides = [
        (true > 0, true < 3),
        (true < 3, true == 1),
        (true > 2, true == 3),
        (true > 0, true == 1),
    ]
    cases = [(among, positive, -risk) for among, positive in sides] + [(true > 0, true == 4, risk)]
    cases = [(positive[among], scores[among]) for among, positive, scores in cases]

    def with_scikit_learn():
        metrics.confusion_matrix(model.true, model.predicted)
        for it in cases:
            metrics.roc_curve(*it), metrics.average_precision_score(*it)
        return [metrics.roc_auc_score(*it) for it in cases]

    times = race(lambda: evaluate(results).to_dict(), with_scikit_learn, rounds=3)
    found = evaluate(results).to_dict()["models"][0]["problems"].values()
    ours = [it["auc"] for it in found if it["auc"] is not None]
    assert np.allclose(ours, with_scikit_learn(), 0, 1e-12), "the peer must do the same work"
    yield faster("evaluate 1 million objects with one score, against scikit-learn", *times, 20, 40)


def layers():
    frame, random = simulated(100_000, decimals=6), np.random.default_rng(0)
    centres = shapely.points(random.uniform((30, 50), (31, 51), (len(frame), 2)))
    shapes = shapely.to_wkb(shapely.buffer(centres, 1e-4, quad_segs=2))
    for ending in ("gpkg", "geojson"):
        path, fields = Path(SCRATCH.name, f"town.{ending}"), [frame[it].to_numpy() for it in frame]
        raw.write(path, shapes, fields, [*frame], crs="EPSG:4326", geometry_type="Polygon")
        times = race(partial(read_results, path), partial(raw.read, path), rounds=3)
        yield slower(f"read 100,000 footprints in .{ending}, against pyogrio", *times, 1.5, None)


def reading():
    path = csv_of(MILLION)
    times = race(lambda: read_results(path), lambda: pd.read_csv(path))
    yield slower("read and check 1 million rows, against pandas.read_csv", *times, 2.5, None)


def reopening():
    path, project = csv_of(MILLION), Path(SCRATCH.name, "million.inspection")
    save_project(read(Request([path]), ReadOptions()), project)
    times = race(
        lambda: (fingerprint(project), load_project(project).results()), lambda: read_results(path)
    )
    yield faster("reopen a project of 1 million rows, against reading its CSV", *times, 2, 5)


def process():
    path = csv_of(MILLION)
    times = race(
        lambda: python("-m", "inspection_app", "evaluate", path, "--json"),
        lambda: python(HERE / "peers.py", path),
        rounds=9,
    )
    yield faster("evaluate --json as a process, against a scikit-learn script", *times, 3, 4)


def scaling():
    runs = [[probe("scaling", csv_of(rows)) for rows in (MILLION // 2, 5 * MILLION)] for _ in "123"]
    (few, few_bytes), (many, many_bytes) = (
        map(statistics.median, zip(*size, strict=True)) for size in zip(*runs, strict=True)
    )
    yield slower("read and evaluate 5 million rows, against 500,000", many, few, 12, None)
    growth = many_bytes / few_bytes
    sizes = (f"{size / 1e6:,.0f} MB" for size in (many_bytes, few_bytes))
    figure = f"{growth:.1f} times; {many_bytes / 5 / MILLION:.0f} bytes a row"
    yield "peak memory of the same", *sizes, figure, 12, "300 bytes", growth <= 12


def models():
    # The allocator keeps up to 170 MB of the parser's, by chance.
    paths = csv_of(MILLION, 4), csv_of(4 * MILLION)
    four, one = (statistics.median(probe("scaling", it)[1] for _ in "123") for it in paths)
    figure = f"{four / one:.2f} times; {four / 4 / MILLION:.0f} bytes a row"
    work = "peak memory for 1 million objects by four models, against 4 million by one"
    yield work, f"{four / 1e6:,.0f} MB", f"{one / 1e6:,.0f} MB", figure, 1, None, four <= one
    many, few = (probe("changing", csv_of(2000, it)) for it in (200, 4))
    yield slower("a change of setting on Compare, 200 models against four", many, few, None, None)


def window():
    runs = [[probe("window", csv_of(rows)) for rows in (MILLION, 1000)] for _ in "123"]
    (many, freeze), (few, few_freeze) = (
        map(statistics.median, zip(*size, strict=True)) for size in zip(*runs, strict=True)
    )
    work, *figures = slower(
        "a frame of dragging, 1 million objects against 1,000", many, few, 2, "60 a second"
    )
    figures[2] += f"; {1 / many:.0f} a second"
    yield work, *figures
    yield slower("longest freeze in sorting and searching, likewise", freeze, few_freeze, 3, 1.5)
    times = race(lambda: probe("our_window"), lambda: probe("bare_window"), rounds=9)
    yield slower("launch to a painted window, against a bare PySide6 one", *times, 2.2, 1.5)


def views():
    def table(size, **columns):
        simulated(size, decimals=6).assign(**columns).to_csv(
            path := folder / f"{size}.csv", index=False
        )
        return path

    def medians(name, *paths):
        runs = [[probe(name, it) for it in paths] for _ in "123"]
        return np.median(runs, axis=0).T

    def gained(work, megabytes):
        return work, f"{megabytes:.0f} MB", "", "", "30 MB", "", megabytes <= 30

    rng, folder = np.random.default_rng(0), Path(SCRATCH.name, "views")
    (folder / "photos").mkdir(parents=True)
    # Spread evenly, which leaves the most to draw.
    paths = [
        table(it, latitude=50 + rng.random(it), longitude=30 + 2.5 * rng.random(it))
        for it in (MILLION, 10_000)
    ]
    frames, freezes, memory = medians("panning", *paths)
    yield slower("a frame of panning a map, 1 million objects against 10,000", *frames, 5, None)
    yield slower("longest freeze in opening it, likewise", *freezes, 5, None)
    yield gained("memory gained in 600 frames", memory[0])
    noise = Image.fromarray(rng.integers(0, 256, (150, 200, 3), np.uint8))
    noise.resize((2000, 1500)).save(jpeg := io.BytesIO(), "JPEG")
    names = [f"photos/{it}.jpg" for it in range(100_000)]
    for at, name in enumerate(names):  # a file can have only so many links
        if at % 1000:
            (folder / name).hardlink_to(folder / names[at - at % 1000])
        else:
            (folder / name).write_bytes(jpeg.getvalue())
    firsts, freezes, memory = medians(
        "photographs", *(table(it, photo=names[:it]) for it in (100_000, 100))
    )
    yield slower("the first screen of photographs, 100,000 against 100", *firsts, 2, None)
    yield slower("longest freeze in scrolling them, likewise", *freezes, 3, None)
    yield gained("memory gained in 60 screens", memory[0])


def report():
    evaluation = evaluate(read_results(BRIDGES if BRIDGES.exists() else csv_of(8817, 4)))

    def write(brief):
        # Evaluated afresh, or the second report would find the first one's intervals ready.
        fresh = evaluate(evaluation.results)
        export_report(Path(SCRATCH.name, "report.pdf"), fresh, ReportFields(), brief=brief)

    brief, full = race(lambda: write(True), lambda: write(False), rounds=3)
    yield faster("the brief PDF of four models, against the full one", brief, full, 3, None)


def resampling():
    if BRIDGES.exists():
        frame, name = pd.read_csv(BRIDGES).query("model == 'RandomForest'"), "one bridge model"
    else:
        frame, name = simulated(8817, decimals=6), "8,817 simulated objects"
    problem = evaluate(read_results(frame)).models[0].fit_vs_unfit
    times = race(
        lambda: recommendation_stability(problem, Settings()),
        lambda: peers.resample_with_scikit_learn(*peers.seven_problems(frame)[0], RESAMPLES),
        rounds=3,
    )
    yield faster(f"2,000 resamples of {name}, against roc_curve", *times, 10, None)


def baselines():
    register, out = BRIDGES.with_name("register.csv"), Path(SCRATCH.name, "baseline.csv")
    if not register.exists():
        print("baselines: skipped, since ../shared/data is absent", file=sys.stderr)
        return
    features, theirs = ",".join(pd.read_csv(register).columns[2:19]), out.with_name("plain.csv")
    times = race(
        lambda: python(
            "-m", "inspection_app", "baseline", register, "--features", features, "-o", out
        ),
        lambda: python(HERE / "plain_forest.py", register, features, theirs),
        rounds=3,
    )
    aucs = [evaluate(read_results(it)).models[0].fit_vs_unfit.auc for it in (out, theirs)]
    assert abs(aucs[0] - aucs[1]) < 0.01, "the peer must do the same work"
    work = "baseline on the bridges' register as a process, against a scikit-learn script"
    yield slower(work, *times, 1.2, None)


def surveys():
    years = [simulated(MILLION, seed, 6).assign(model="M") for seed in (0, 1)]
    later = years[1].assign(built=years[1].index % 120 + 1900, material=["steel", "wood"] * 500_000)
    first, second = (read(Request([it]), ReadOptions()) for it in (years[0], later))
    as_later = TableAnswers(place=1, name="later", first_name="first")
    times = race(
        lambda: add_table(first, second, as_later),
        lambda: years[0].merge(later, "outer", "object_id"),
        rounds=2,
    )
    yield slower("add a survey of 1 million objects, against pandas.merge", *times, 2, None)
    ours, theirs = years[0]["object_id"], years[1]["object_id"].sample(frac=1, random_state=0)
    ids = [it.to_numpy(object) for it in (ours, theirs)]
    times = race(lambda: match_ids(*ids), lambda: pd.Index(ours).get_indexer(theirs))
    yield slower("match 1 million shuffled ids, against pandas' exact look-up", *times, 3, None)
    study = add_table(first, second, as_later).study
    times = race(
        lambda: all_changes(study, study.settings), lambda: evaluate_study(study), rounds=2
    )
    yield slower("its changes and carried cut-off, against one evaluation", *times, 1.5, None)
    rows = stock_listing(study, WHOLE_STOCK, "M")
    chosen = [Filter("material", OneOf(("steel",))), Filter("built", Between(1950, 1980))]
    times = race(
        lambda: filtered(rows, chosen),
        lambda: later[later["material"].isin(["steel"]) & later["built"].between(1950, 1980)],
    )
    yield slower("two filters on them, against pandas", *times, 1.5, None)


def crew_workbook(objects, tabs):
    with pd.ExcelWriter(path := Path(SCRATCH.name, f"{tabs}-tabs.xlsx")) as book:
        for at in range(tabs):
            rows = objects[["object_id"]][at::tabs].assign(true_grade=2, date="2026-05-04")
            rows.to_excel(book, sheet_name=str(at), index=False)
    return path


def season():
    tested, new = (simulated(MILLION, seed, 6).assign(model="M") for seed in (0, 1))
    new = new.assign(true_grade=None, object_id="N" + new["object_id"], traffic=new.index % 9000)
    alone, both = (read(Request([it]), ReadOptions()) for it in (tested, pd.concat([tested, new])))
    evaluation, draft = evaluate_study(both), Draft(budget=100_000, consequence="traffic")
    once, planning, correcting = race(
        lambda: evaluate(alone.results()).to_dict(),
        lambda: issue(outlook_of(evaluation, draft), "", ""),
        lambda: evaluate_study(correct_tested(alone, [(7, 4, "")], "")),
    )
    yield slower("plan for 1 million objects, against one evaluation", planning, once, 2, None)
    yield slower("correct one grade among them, likewise", correcting, once, 1.5, None)
    small = read(Request([pd.concat([tested[:1000], new[:10_000]])]), ReadOptions())
    times = race(
        *(
            partial(read_field_table, crew_workbook(new[:10_000], it), ReadOptions(), small)
            for it in (200, 20)
        )
    )
    yield slower("read 10,000 returned rows on 200 tabs, against 20 tabs", *times, 5, None)
    paths = [Path(SCRATCH.name, f"season-{size}.csv") for size in (MILLION, 1000)]
    for path, size in zip(paths, (MILLION, 1000), strict=True):
        pd.concat([tested[:size], new[:size]]).to_csv(path, index=False)
    runs = [[probe("season", path) for path in paths] for _ in "123"]
    freezes = map(statistics.median, zip(*runs, strict=True))
    yield slower("longest freeze in both, 1 million objects against 1,000", *freezes, 3, None)


def years():
    """Seasons of 20,000 visits among a million objects, each on new scores."""
    gc.set_threshold(500_000)  # as the program runs
    graded = simulated(MILLION, 0, 6).assign(model="M")
    true, tested = graded["true_grade"].tolist(), read(Request([graded]), ReadOptions())
    draft = Draft(whole_stock=True, longest_wait=5, budget=20_000)

    def scores(year):
        table = simulated(MILLION, 0, 6, model=year).assign(model="M", true_grade=None)
        return read(Request([table], purpose="new"), ReadOptions())

    def visited(study):
        places = study.season.plans[-1].on_sheets.tolist()
        return with_visits(study, (Visit(place=it, grade=true[it]) for it in places))

    def planned(evaluation):
        return issue(outlook_of(evaluation, draft), "", "")

    study = close_season(visited(first_test(scores(0), Draft(sample=20_000)).issue("", "")), "0")
    paths = [Path(SCRATCH.name, f"{it}.inspection") for it in ("ten", "one")]
    save_project(study, paths[1], [])
    for year in range(1, 10):
        study = add_table(study, scores(year), TableAnswers(on_conflict="next_survey")).study
        before = evaluate_study(study)
        study = close_season(done := visited(planned(before)), str(year))
    save_project(study, paths[0], [])
    once, planning, closing = race(
        lambda: evaluate(tested.results()).to_dict(),
        lambda: planned(before),
        lambda: close_season(done.with_season(replace(done.season)), "9").last_known,
    )
    yield slower("plan the tenth season of 1 million, against one evaluation", planning, once, 2, 0)
    yield slower("close it, likewise", closing, once, 2, None)
    times = race(*(partial(load_project, it) for it in paths), rounds=3)
    yield slower("open ten seasons, against one", *times, 10, None)
    ten, one = (it.stat().st_size / 1e6 for it in paths)
    sizes = f"{ten:.0f} MB", f"{one:.0f} MB", f"{ten / one:.1f} times as large"
    yield "their project's size, likewise", *sizes, 10, None, ten <= 10 * one


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (
            core,
            score,
            layers,
            reading,
            reopening,
            process,
            scaling,
            models,
            window,
            views,
            report,
            resampling,
            baselines,
            surveys,
            season,
            years,
        )
    }
    print("| work | ours | peer | result | must reach | aim |\n|---|---|---|---|---|---|")
    reached = True
    for name in sys.argv[1:] or parts:
        for *cells, is_met in parts[name]():
            reached &= is_met
            print(
                "|",
                " | ".join(str(cell or "") for cell in cells),
                "|" if is_met else "| MISSED",
                flush=True,
            )
    SCRATCH.cleanup()
    sys.exit(0 if reached else 1)
