"""The component tests of IMO and of ISO 20414.

docs/explanation/validation.md says which criteria are ours.
"""

import csv
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
from scipy import stats

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = {"imo": "imo", "iso": "iso-20414"}


def scene(test):
    standard, number = test.split()
    (path,) = (ROOT / "examples" / FOLDERS[standard]).glob(f"{int(number):02}-*.yaml")
    return path


def options(*assignments):
    return ["--threads=1", *(f"--set={assignment}" for assignment in assignments)]


def results(amble, test, *assignments, status=0):
    return amble.results(scene(test), *options(*assignments), status=status)


def times(amble, test, *assignments):
    amble.results(scene(test), "--times=times.csv", *options(*assignments))
    return pd.read_csv(amble.folder / "times.csv")


def last_places(amble, test, *assignments):
    return pd.DataFrame(amble.rows(scene(test), *options(*assignments))).groupby("id").last()


def seconds_between(ran, one, other):
    return abs(ran["measures"][one]["last"] - ran["measures"][other]["last"])


def free_speeds(amble, test):
    """Each agent's median over 12 s, in metres per second."""
    rows = pd.DataFrame(amble.rows(scene(test), "--every=20", "--set=duration=12", status=3))
    moves = rows.groupby("id")[["x", "y"]].diff()
    return np.hypot(moves.x, moves.y).groupby(rows.id).median()


def assert_all_round_the_corner(amble, test):
    rows = pd.DataFrame(amble.rows(scene(test)))
    floor = shapely.union(shapely.box(0, 0, 12, 2), shapely.box(10, 0, 12, 10))
    assert shapely.contains_xy(floor.buffer(-0.199), rows.x, rows.y).all()
    assert (rows.groupby("id").y.last() >= 7.9).sum() == 20


def assert_own_exits(amble, test):
    ends = last_places(amble, test)
    assert list(ends.y > 5.9) == [True] * 15 + [False] * 8
    assert list(ends.x > 17.9) == [False] * 15 + [True] * 8


def assert_capped_flow(amble, test, *assignments):
    line = results(amble, test, *assignments)["measures"]["exit"]
    assert line["count"] == 100
    assert 1.2 <= line["flow"] <= 1.33


def assert_two_jams(amble, test):
    rows = pd.DataFrame(amble.rows(scene(test), "--every=10", "--set=step=0.1"))
    lane = rows[rows.x.between(3, 5)]
    mouth, corridor, foot = (
        lane[lane.y.between(y, y + 2)].groupby("time").size().max() for y in (3.5, 8, 15)
    )
    assert min(mouth, foot) > corridor


def test_imo_1_a_walk_takes_the_time_that_its_speed_implies(amble):
    assert results(amble, "imo 1")["time"] == pytest.approx(38 / 1.2, rel=0.05)


def test_imo_2_ten_metres_up_take_20_s(amble):
    assert 19.5 <= seconds_between(results(amble, "imo 2"), "bottom", "top") <= 20.5


def test_imo_3_ten_metres_down_take_13_s(amble):
    assert 13 <= seconds_between(results(amble, "imo 3"), "bottom", "top") <= 13.7


@pytest.mark.parametrize("method", ["pedestrian", "social-force"])
def test_imo_4_all_get_out_at_no_more_than_1_33_a_second(amble, method):
    assert_capped_flow(amble, "imo 4", f"method={method}")


def test_imo_5_each_sets_off_within_half_a_second_of_their_own_time(amble):
    delays = (sheet := times(amble, "imo 5")).finish_time - sheet.travel_time
    assert delays.between(10, 100).all()
    for track, delay in zip(amble.tracks(scene("imo 5")), delays, strict=True):
        at = [(row["x"], row["y"]) for row in track]
        frame = round(delay / 0.05)
        assert np.hypot(*np.subtract(at[frame], at[0])) < 0.6  # it may have stepped aside
        assert np.hypot(*np.subtract(at[frame + 10], at[frame])) > 0.05


def test_imo_6_all_get_round_the_corner_and_nobody_enters_a_wall(amble):
    assert_all_round_the_corner(amble, "imo 6")


def test_imo_7_all_cross_the_hall_at_speeds_from_their_range(amble):
    assert 25 <= results(amble, "imo 7")["time"] <= 120
    assert stats.kstest(free_speeds(amble, "imo 7"), stats.uniform(0.97, 0.65).cdf).pvalue > 0.05


def test_imo_8_counterflow_takes_longer(amble):
    assert results(amble, "imo 8")["time"] > results(amble, "imo 8", "crowds.1.count=0")["time"]


def test_imo_9_two_exits_take_longer_than_four(amble):
    shut = [f"doors.inner-{side}.closed=true" for side in ("south", "north")]
    two, four = (results(amble, "imo 9", "step=0.1", *doors)["time"] for doors in (shut, []))
    assert two > 1.2 * four


def test_imo_10_everybody_uses_their_own_exit(amble):
    assert_own_exits(amble, "imo 10")


def test_imo_11_a_jam_at_the_room_and_another_at_the_stair(amble):
    assert_two_jams(amble, "imo 11")


def file_speeds(amble, speed):
    """The mean speeds at five densities, and the experiments' 10th and 90th percentiles there."""
    per_metre = [0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.5, 1.7, 1.9, 2.1, 2.5]
    tenth = [0.84, 0.71, 0.60, 0.45, 0.32, 0.19, 0.11, 0.07, 0.05, 0.03, 0.02]
    ninetieth = [1.47, 1.39, 1.31, 1.10, 0.84, 0.61, 0.49, 0.38, 0.31, 0.27, 0.22]
    asked = options(f"crowds.0.speed={speed}", "step=0.1")
    done = amble.call("batch", scene("imo 12"), "--seeds=1", "--agents=100:420:80", *asked)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    densities = [0.6 * float(row["middle.density"]) for row in rows]
    low, high = (np.interp(densities, per_metre, band) for band in (tenth, ninetieth))
    return np.array([float(row["middle.speed"]) for row in rows]), low, high


def test_imo_12_single_file_is_as_in_experiments_and_slower_people_are_slower(amble):
    speeds, low, high = file_speeds(amble, 1.2)
    assert np.mean((low <= speeds) & (speeds <= high)) >= 0.75
    assert file_speeds(amble, 0.9)[0].mean() < speeds.mean()


@pytest.mark.xfail(reason="in a dense file the gap ahead sets the speed, not the wish", strict=True)
def test_imo_12_quicker_people_are_quicker_than_the_experiments(amble):
    speeds, _, high = file_speeds(amble, 1.5)
    assert np.mean(speeds > high) >= 0.75


@pytest.mark.parametrize(
    ("delay", "expected"),
    [
        ("{uniform: [10, 100]}", stats.uniform(10, 90)),
        ("{normal: [50, 10]}", stats.norm(50, 10)),
        ("{lognormal: [40, 20]}", stats.lognorm(np.sqrt(np.log(1.25)), scale=40 / np.sqrt(1.25))),
    ],
    ids=["uniform", "normal", "lognormal"],
)
def test_iso_1_the_times_of_setting_off_follow_their_distribution(amble, delay, expected):
    sheet = pd.concat(
        times(amble, "iso 1", f"crowds.0.delay={delay}", f"seed={seed}", "step=0.1")
        for seed in range(6)
    )
    assert stats.kstest(sheet.finish_time - sheet.travel_time, expected.cdf).pvalue > 0.05


def test_iso_2_a_walker_keeps_to_1_m_a_second(amble):
    assert 40 / seconds_between(results(amble, "iso 2"), "start", "end") == pytest.approx(1, 0.05)


def test_iso_3_a_stair_halves_the_speed(amble):
    seconds = seconds_between(results(amble, "iso 3"), "bottom", "top")
    assert 10 / seconds == pytest.approx(0.5, abs=0.05)


def test_iso_4_all_get_round_the_corner_and_nobody_enters_a_wall(amble):
    assert_all_round_the_corner(amble, "iso 4")


def test_iso_5_speeds_follow_their_distribution(amble):
    speeds = free_speeds(amble, "iso 5")
    assert (speeds.mean(), speeds.std()) == pytest.approx((1.2, 0.2), abs=0.05)
    assert stats.kstest(speeds, stats.norm(1.2, 0.2).cdf).pvalue > 0.05


def test_iso_6_crossing_takes_longer_the_more_come_the_other_way(amble):
    sheets = (times(amble, "iso 6", f"crowds.1.count={n}", "step=0.1") for n in (0, 10, 50, 100))
    means = [sheet[sheet.crowd == "eastwards"].finish_time.mean() for sheet in sheets]
    assert min(np.diff(means)) > 0


def test_iso_7_a_slower_and_larger_person_delays_the_others(amble):
    with_one, without = (
        times(amble, "iso 7", *changes).groupby("crowd").finish_time.max()["others"]
        for changes in ([], ["crowds.1.radius=0.2", "crowds.1.speed=1.25"])
    )
    assert with_one > without


def test_iso_8_everybody_uses_their_own_exit(amble):
    assert_own_exits(amble, "iso 8")


def test_iso_9_the_other_exit_is_taken_once_the_nearer_has_shut(amble):
    assert last_places(amble, "iso 9", "doors.west.closed=false").x.item() < 1
    assert last_places(amble, "iso 9").x.item() > 9


def test_iso_10_a_jam_at_the_room_and_another_at_the_stair(amble):
    assert_two_jams(amble, "iso 10")


def test_iso_11_all_get_out_at_no_more_than_1_33_a_second(amble):
    assert_capped_flow(amble, "iso 11", "seed=2")


def test_iso_12_a_wider_stair_passes_more(amble):
    def flow(width):
        edges = [f"stairs.flight.{end}.edge.1.1={width}" for end in ("bottom", "top")]
        return results(amble, "iso 12", "step=0.1", *edges)["measures"]["foot"]["flow"]

    assert flow(1) < flow(1.4) < flow(1.8)


def test_iso_13_speed_is_at_most_the_free_one_and_falls_with_density(amble):
    runs = (results(amble, "iso 13", f"crowds.0.count={n}", status=3) for n in (60, 120, 240))
    thin, middling, dense = (ran["measures"]["middle"]["speed"] for ran in runs)
    assert 1.05 >= thin > middling > dense


def test_iso_14_the_group_arrives_together(amble):
    arrivals = (sheet := times(amble, "iso 14"))[sheet.crowd == "group"].finish_time
    assert len(arrivals) == 5
    assert arrivals.max() - arrivals.min() <= 10


@pytest.mark.xfail(reason="nobody follows a stranger", strict=True)
def test_iso_15_more_take_an_exit_that_somebody_ahead_takes(amble):
    def eastwards(ahead):
        changes = [(f"seed={seed}", f"crowds.1.count={ahead}", "step=0.2") for seed in range(5)]
        return sum((last_places(amble, "iso 15", *each).x[:2] > 5).sum() for each in changes)

    assert eastwards(1) > eastwards(0)


def test_iso_16_the_more_familiar_exit_is_preferred(amble):
    def eastwards(weights):
        many = ["crowds.0.count=400", "crowds.0.rate=1.5", "step=0.2"]
        ends = last_places(amble, "iso 16", f"crowds.0.plan.0.leave.weights={weights}", *many)
        return (ends.x > 5).mean()

    assert eastwards([50, 50]) == pytest.approx(0.5, abs=0.05)
    assert eastwards([20, 80]) > 0.7


def test_iso_17_most_take_the_short_cut(amble):
    measures = results(amble, "iso 17")["measures"]
    assert measures["short"]["count"] > measures["long"]["count"]


def test_iso_20_a_ride_takes_the_time_that_the_lift_implies(amble):
    (track,) = amble.tracks(scene("iso 20"))
    out = next(row["time"] for row in track if row["floor"] == "ground" and row["x"] < 5.6)
    assert out == pytest.approx(2 * 3.5 + 3 * 2 + 2 * 1.2, rel=0.1)


def test_the_page_says_of_each_test_how_it_went():
    page = (ROOT / "docs/explanation/validation.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| \[(IMO|ISO) (\d+)\b.*?\| \**(passed|failed)", page, re.MULTILINE)
    outcomes: dict[tuple[str, ...], str] = {}
    for name, test in globals().items():
        if found := re.match(r"test_(imo|iso)_(\d+)_", name):
            fails = any(mark.name == "xfail" for mark in getattr(test, "pytestmark", []))
            outcomes[found.groups()] = "failed" if fails else outcomes.get(found.groups(), "passed")
    assert {(standard.lower(), number): went for standard, number, went in rows} == outcomes
