from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path as Polygon
from pyproj import Geod
from sklearn.cluster import KMeans

from inspection_app.core.importing.add_table import TableAnswers, add_table
from inspection_app.core.plan.crew import crews_of
from inspection_app.core.study.areas import with_area, within, without_area
from inspection_app.core.study.ground import Ground, inside, last_in_each_cell, round_length
from inspection_app.errors import InputError
from inspection_app.storage.project import load_project, save_project
from tests.pictures import placed, town
from tests.seasons import proposed
from tests.support import scored, study_of

TOWN = placed()
SEEDS = st.integers(0, 10**6)


def box(west, east, south, north):
    return np.array([[west, east, east, west], [south, south, north, north]])


def named(study, name, *edges):
    return with_area(study, name, box(*edges), "Drawn area", "elsewhere")


@given(st.floats(-180, 180), st.floats(-75, 75), st.sampled_from([0.001, 0.1, 4]), SEEDS)
def test_distances_on_the_map_are_those_on_the_earth(east, north, span, seed):
    degrees = np.random.default_rng(seed).uniform(-span, span, (2, 30)) + np.array(
        [[east], [north]]
    )
    degrees[0] = (degrees[0] + 180) % 360 - 180
    ground = Ground.of(degrees)
    true = Geod(ellps="WGS84").inv(*degrees[:, 1:], *degrees[:, :-1])[2]
    assert np.hypot(*np.diff(ground.points)) == pytest.approx(true, rel=0.01)
    assert ground.in_degrees(ground.points) == pytest.approx(degrees, abs=1e-8)


def test_north_is_up_and_east_to_the_right():
    east, north = Ground.of(np.array([[30, 30.01, 30], [50, 50, 50.01]])).points
    assert (east[1] - east[0], north[2] - north[0]) == pytest.approx((715, 1112), abs=2)


@pytest.mark.parametrize("size", [5, 40, 3000])
def test_stray_places_do_not_spoil_the_first_view(size):
    degrees = np.random.default_rng(0).uniform(0, 0.02, (2, size)) + np.array([[30], [50]])
    strays = [[50, 0, np.nan], [30, 0, np.nan]]  # swapped, "no place", and blank
    ground = Ground.of(np.hstack([degrees, strays]))
    assert ground.is_at_home.tolist() == [True] * size + [False] * 3
    assert ground.is_placed[-3:].tolist() == [True, False, False]
    west, east, south, north = ground.home
    assert max(east - west, north - south) < 2500


def test_the_bridges_first_view_is_their_own_region(bridges_path):
    places = pd.read_csv(bridges_path.with_name("bridge_places.csv"))
    is_there = places["latitude"].between(42, 50) & places["longitude"].between(-105, -66)
    ground = Ground.of(places[["longitude", "latitude"]].to_numpy().T)
    assert (ground.is_at_home[is_there].all(), (~is_there).sum()) == (True, 31)
    assert ground.home[3] - ground.home[2] < 1_500_000


@given(SEEDS, st.floats(0.5, 30))
def test_each_square_shows_its_last_point(seed, cell):
    points = np.random.default_rng(seed).uniform(-100, 100, (2, 300))
    squares = np.floor(points / cell)
    (west, east, south, north), last = np.floor(np.array([-50, 40, -20, 70]) / cell), {}
    for at, (across, up) in enumerate(squares.T):
        if west <= across <= east and south <= up <= north:
            last[across, up] = at
    assert last_in_each_cell(points, (-50, 40, -20, 70), cell).tolist() == sorted(last.values())


def test_a_scale_bar_is_round():
    assert [*map(round_length, (1, 1.9, 499, 500, 7300))] == [1, 1, 200, 500, 5000]


@given(SEEDS)
def test_any_line_holds_the_places_that_matplotlib_finds_in_it(seed):
    rng = np.random.default_rng(seed)
    line, places = rng.uniform(10, 11, (2, rng.integers(3, 12))), rng.uniform(10, 11, (2, 200))
    assert inside(line, places).tolist() == Polygon(line.T).contains_points(places.T).tolist()


def test_an_area_keeps_its_objects_and_takes_in_later_ones(tmp_path):
    frame = town()
    frame.loc[0, "latitude"] = None
    study = named(placed(frame), "South", 29, 31, 49, 50.0015)
    is_within, taken = within(study, box(29, 31, 49, 50.0025))
    assert (is_within.sum(), taken) == (59, 39)
    study = named(study, "Wider", 29, 31, 49, 50.0025)
    values = study.stock.columns["Drawn area"].values.tolist()
    assert values == ["", *["South"] * 39, *["Wider"] * 20, *["elsewhere"] * 680]

    save_project(study, path := tmp_path / "p.inspection")
    more = scored([None] * 2, [0.9] * 2, ["X", "Y"], latitude=[50.0001, 50.2], longitude=30.5)
    study = add_table(load_project(path), study_of(more, "added"), TableAnswers()).study
    assert study.stock.columns["Drawn area"].values[-2:].tolist() == ["South", "elsewhere"]
    assert set(without_area(study, "South").stock.columns["Drawn area"].values[1:60]) == {"Wider"}
    assert "Drawn area" not in without_area(without_area(study, "South"), "Wider").stock.columns


def test_always_inspecting_an_area_takes_its_objects_and_those_with_no_place():
    frame = town()
    frame.loc[139, "latitude"] = None
    study = named(placed(frame), "Row", 29, 31, 50.0035, 50.0045)
    study = study.with_settings(replace(study.settings, always_inspect=["Drawn area=Row"]))
    proposal = proposed(study)
    assert sorted(proposal.backlog.objects[proposal.must]) == [*range(80, 100), 139]
    with pytest.raises(InputError, match="The rule goes by the area “Row”"):
        without_area(study, "Row")


def test_an_area_needs_a_name_and_an_object_of_its_own():
    study = named(placed(), "South", 29, 31, 49, 50.0015)
    for name in ("SOUTH", "elsewhere"):
        with pytest.raises(InputError, match="is taken"):
            named(study, name, 29, 31, 49, 51)
    with pytest.raises(InputError, match="No object lies within"):
        named(study, "Inner", 29, 31, 49, 50.0005)


@given(SEEDS, st.integers(1, 12), st.integers(12, 200))
def test_crews_get_equal_shares_whatever_the_order(seed, crews, size):
    rng, study = np.random.default_rng(seed), TOWN
    locations = np.where(rng.random(740) < 0.2, np.nan, study.stock.locations)
    locations[:, 0] = 30, 50
    study = replace(study, stock=replace(study.stock, locations=locations))
    objects = np.append(0, rng.choice(np.arange(1, 740), size, replace=False))
    found, order = crews_of(study, objects, crews), rng.permutation(size + 1)
    assert (set(found), np.ptp(np.bincount(found)[1:]) <= 1) == ({*range(1, crews + 1)}, True)
    assert crews_of(study, objects[order], crews).tolist() == found[order].tolist()


@pytest.mark.parametrize("crews", [2, 3, 4, 5, 7])
def test_crews_areas_are_nearly_as_tight_as_k_means(crews):
    points, found = TOWN.stock.ground.points.T, crews_of(TOWN, np.arange(740), crews)
    ours = sum(points[found == it].var(axis=0).sum() * (found == it).sum() for it in set(found))
    assert ours < 1.15 * KMeans(crews, n_init=5, random_state=0).fit(points).inertia_
