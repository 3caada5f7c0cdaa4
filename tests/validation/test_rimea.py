"""RiMEA's tests 1 to 16. examples/rimea/README.md says which criteria are ours."""

import csv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely

FOLDER = Path(__file__).resolve().parents[2] / "examples/rimea"


def scene(number):
    (path,) = FOLDER.glob(f"{number:02}-*.yaml")
    return path


def options(*assignments):
    return ["--threads=1", *(f"--set={assignment}" for assignment in assignments)]


def results(amble, number, *assignments, status=0):
    return amble.results(scene(number), *options(*assignments), status=status)


def times(amble, number, *assignments):
    amble.results(scene(number), "--times=times.csv", *options(*assignments))
    return pd.read_csv(amble.folder / "times.csv")


def test_1_a_walk_of_40_m_takes_26_to_34_s(amble):
    assert 26 <= results(amble, 1)["time"] <= 34


@pytest.mark.parametrize("number", [2, 3])
def test_2_and_3_a_flight_takes_the_time_that_the_speed_on_it_implies(amble, number):
    lines = results(amble, number)["measures"]
    assert abs(lines["top"]["last"] - lines["bottom"]["last"]) == pytest.approx(
        8.66 / 0.6, rel=0.05
    )


def test_4_speed_falls_with_density_and_flow_has_a_peak(amble):
    shorter = ["duration=20", "crowds.0.in.box=[465, 0, 525, 10]"]
    densities = np.array([0.5, 1, 2, 3, 4, 5, 5.9])
    speeds = []
    for density in densities:
        ran = results(amble, 4, *shorter, f"crowds.0.count={600 * density:.0f}", status=3)
        speeds.append(np.mean([ran["measures"][name]["speed"] for name in ("middle", "beside")]))
    assert 1.2 <= speeds[0] <= 1.4
    assert max(np.diff(speeds)) < 0.05
    assert speeds[-1] < 0.3
    assert 1 <= densities[np.argmax(densities * speeds)] <= 3
    assert 1.2 <= max(densities * speeds) <= 1.9


def test_5_each_sets_off_at_their_own_time(amble):
    delays = (sheet := times(amble, 5)).finish_time - sheet.travel_time
    assert delays.between(10, 100).all()
    assert delays.max() - delays.min() > 45
    for track, delay in zip(amble.tracks(scene(5)), delays, strict=True):
        at = {row["frame"]: (row["x"], row["y"]) for row in track}
        frame = round(delay / 0.05)
        assert np.hypot(*np.subtract(at[frame], at[0])) < 0.6  # it may have stepped aside
        assert np.hypot(*np.subtract(at[frame + 12], at[frame])) > 0.2


def test_6_all_get_round_the_corner_and_nobody_enters_a_wall(amble):
    rows = pd.DataFrame(amble.rows(scene(6)))
    floor = shapely.Polygon([(0, 0), (12, 0), (12, 12), (10, 12), (10, 2), (0, 2)])
    assert shapely.contains_xy(floor.buffer(-0.199), rows.x, rows.y).all()
    assert (rows.groupby("id").y.last() >= 11.4).sum() == 20


def test_7_the_speeds_of_each_age_match_its_distribution(amble):
    rows = pd.concat(
        pd.DataFrame(amble.rows(scene(7), f"--seed={seed}", "--every=40")).assign(seed=seed)
        for seed in range(10)
    )
    places = rows.pivot(index=["crowd", "seed", "id"], columns="time", values="x")
    speeds = ((places[6] - places[2]) / 4).groupby("crowd")
    means = np.array([1.61, 1.54, 1.48, 1.41, 1.27])
    assert speeds.mean().to_numpy() == pytest.approx(means, rel=0.06)
    assert speeds.std().to_numpy() == pytest.approx(means / 5, rel=0.25)


def test_8_slower_people_take_longer_to_clear_the_building(amble):
    slow, quick = (results(amble, 8, "step=0.1", f"crowds.0.speed={v}") for v in (0.75, 1.25))
    assert slow["arrived"] == quick["arrived"] == 448
    assert slow["time"] > 1.1 * quick["time"]


def test_9_half_the_doors_take_about_twice_as_long(amble):
    shut = [f"doors.north-{side}.closed=true" for side in ("west", "east")]
    half, whole = (
        sum(results(amble, 9, "step=0.1", f"seed={seed}", *doors)["time"] for seed in (1, 2))
        for doors in (shut, [])
    )
    assert 1.7 <= half / whole <= 2.3


def test_10_everybody_uses_their_own_exit(amble):
    ends = [track[-1] for track in amble.tracks(scene(10))]
    assert [end["y"] > 5.9 for end in ends] == [True] * 15 + [False] * 8
    assert [end["x"] > 17.9 for end in ends] == [False] * 15 + [True] * 8


def test_11_a_crowd_jams_at_the_nearer_exit_and_some_take_the_farther(amble):
    measures = results(amble, 11, "step=0.1")["measures"]
    assert min(measures["near"]["count"], measures["far"]["count"]) >= 100
    assert measures["before-near"]["speed"] < 0.5


@pytest.mark.xfail(reason="people choose by the wait alone, so about half do", strict=False)
def test_11_most_prefer_the_nearer_exit(amble):
    measures = results(amble, 11, "step=0.1")["measures"]
    assert measures["near"]["count"] > measures["far"]["count"]


def test_12_only_the_first_of_two_equal_openings_jams(amble):
    measures = results(amble, 12)["measures"]
    assert measures["before-first"]["density"] > 2.5
    assert measures["before-second"]["density"] < 1.5
    assert measures["second"]["flow"] == pytest.approx(measures["first"]["flow"], rel=0.1)


def test_12_flow_rises_with_width_and_a_long_passage_takes_longer(amble):
    def through(width, length):
        passage = f"walkable.1.box=[10, {5 - width / 2}, {10 + length}, {5 + width / 2}]"
        room = f"walkable.2.box=[{10 + length}, 0, 25, 10]"
        goal = f"crowds.0.plan.0.leave.box=[{11 + length}, 0, {12 + length}, 10]"
        return results(amble, 12, passage, room, goal)

    narrow, middle, wide = (through(width, 0.2) for width in (0.8, 1, 1.2))
    flows = [ran["measures"]["first"]["flow"] for ran in (narrow, middle, wide)]
    assert flows[0] < flows[1] < flows[2]
    assert through(1, 5)["time"] > middle["time"]


def test_13_a_jam_at_the_door_and_a_growing_one_at_the_stairs(amble):
    measures = results(amble, 13)["measures"]
    assert measures["before-door"]["speed"] < 0.5
    assert measures["flight"]["flow"] < 0.8 * measures["door"]["flow"]
    assert measures["foot-late"]["density"] > 1.5 * measures["foot-early"]["density"]


def test_14_people_go_the_short_way_unless_it_costs_more(amble):
    assert results(amble, 14)["measures"]["short"]["count"] == 20
    assert results(amble, 14, "places.below.cost=10")["measures"]["long"]["count"] == 20


def test_15_the_corner_takes_a_time_between_those_of_the_straights(amble):
    last = times(amble, 15, "step=0.1").groupby("crowd").finish_time.max()
    assert last["short"] < last["corner"] < last["long"]


def test_16_speed_in_single_file_is_within_the_range_of_experiments(amble):
    per_metre = [0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.5, 1.7, 1.9, 2.1, 2.5]
    tenth = [0.84, 0.71, 0.60, 0.45, 0.32, 0.19, 0.11, 0.07, 0.05, 0.03, 0.02]
    ninetieth = [1.47, 1.39, 1.31, 1.10, 0.84, 0.61, 0.49, 0.38, 0.31, 0.27, 0.22]
    done = amble.call("batch", scene(16), "--seeds=1", "--threads=1", "--agents=100:420:40")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert len(rows) == 9
    for row in rows:
        density = 0.6 * float(row["middle.density"])
        low, high = (np.interp(density, per_metre, speeds) for speeds in (tenth, ninetieth))
        assert low <= float(row["middle.speed"]) <= high, density
