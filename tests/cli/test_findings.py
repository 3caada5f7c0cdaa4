"""What the page on methods says of the three example scenes, where it agrees with the published
comparison and where it does not."""

import json

import pytest

SCENES = ["circle", "two-groups", "crossing"]
STREAMS = ["two-groups", "crossing"]
OBSTACLE_METHODS = ["vo", "rvo", "orca"]
ONE_SPEED = ("--set", "crowds.0.speed=1.3")


@pytest.fixture
def compare(amble, examples):
    """Scores on one example, by method."""

    def scores(scene, methods, *arguments, agents=24, seeds=10) -> dict[str, dict]:
        crowds = 1 if scene == "circle" else 2
        options = [f"--method={method}" for method in methods]
        if agents != 24:
            options += [f"--set=crowds.{i}.count={agents // crowds}" for i in range(crowds)]
        path = examples / f"{scene}.yaml"
        done = amble.call("compare", path, "--json", "--seeds", seeds, *options, *arguments)
        assert done.returncode == 0, done.stderr
        rows = json.loads(done.stdout)
        assert {row["agents"] for row in rows} == {agents}
        return {row["method"]: row for row in rows}

    return scores


@pytest.mark.parametrize("agents", [24, 48])
@pytest.mark.parametrize("scene", SCENES)
def test_pedestrians_neither_overlap_nor_jam(compare, scene, agents):
    for arguments in ((), ONE_SPEED) if scene == "circle" else ((),):
        row = compare(scene, ["pedestrian"], *arguments, agents=agents)["pedestrian"]
        assert (row["arrived"], row["jams"], row["overlap"]) == (agents, 0, 0)


@pytest.mark.parametrize("scene", SCENES)
def test_no_avoidance_is_quickest(compare, scene):
    rows = compare(scene, [])
    baseline = rows.pop("none")["time"]
    assert rows["separation"]["time"] > baseline
    assert all(row["time"] is None or row["time"] > baseline for row in rows.values())


def test_orca_is_quicker_than_vo_and_rvo_in_the_crossing(compare):
    rows = compare("crossing", OBSTACLE_METHODS)
    assert rows["orca"]["time"] < min(rows["vo"]["time"], rows["rvo"]["time"])


@pytest.mark.parametrize("scene", STREAMS)
def test_a_shorter_horizon_makes_orca_quicker_than_rvo_in_streams(compare, scene):
    rows = compare(scene, ["rvo", "orca"])
    short = compare(scene, ["orca"], "--set", "method.horizon=1")["orca"]
    for row in rows.values():
        assert row["jams"] > 0 or short["time"] < row["time"]


@pytest.mark.parametrize("scene", SCENES)
def test_velocity_obstacles_all_but_remove_overlap_and_separation_does_not(compare, scene):
    rows = compare(scene, ["none", "separation", "rvo", "orca"])
    unavoided = rows["none"]["overlap"]
    assert rows["rvo"]["overlap"] < 0.01 * unavoided
    assert rows["orca"]["overlap"] < 0.01 * unavoided
    assert rows["separation"]["overlap"] > 0.03 * unavoided


@pytest.mark.parametrize("scene", ["circle", "crossing"])
def test_vo_all_but_removes_overlap_where_nobody_dances(compare, scene):
    rows = compare(scene, ["none", "vo"])
    assert rows["vo"]["overlap"] < 0.01 * rows["none"]["overlap"]


def test_only_a_feeble_separation_overlaps_more_than_none_in_the_circle(compare):
    """With exactly one speed, rounding decides whether `separation` locks."""
    alike = "--set=crowds.0.speed={uniform: [1.2999, 1.3001]}"
    rows = compare("circle", ["none", "separation"], alike)
    feeble = compare("circle", ["separation"], alike, "--set=method.strength=0.1")
    assert rows["separation"]["overlap"] < rows["none"]["overlap"] < feeble["separation"]["overlap"]


@pytest.mark.parametrize("scene", STREAMS)
def test_social_force_turns_less_than_any_that_avoids_but_orca(compare, scene):
    rows = compare(scene, ["separation", "social-force", *OBSTACLE_METHODS])
    order = sorted(rows, key=lambda method: rows[method]["turning"])
    assert order[:2] == ["orca", "social-force"]


def test_reciprocity_calms_the_oscillation_of_vo(compare):
    rows = compare("circle", ["vo", "rvo"])
    assert rows["rvo"]["turning"] < rows["vo"]["turning"] / 2


@pytest.mark.parametrize("guard", [(), ("--guard",)])
@pytest.mark.parametrize("scene", STREAMS)
def test_social_force_clears_the_streams(compare, scene, guard):
    assert compare(scene, ["social-force"], *guard)["social-force"]["arrived"] == 24


@pytest.mark.parametrize("agents", [24, 48])
def test_social_force_locks_a_circle_of_solid_bodies_at_one_speed(compare, agents):
    def score(*arguments):
        rows = compare("circle", ["social-force"], *arguments, agents=agents, seeds=1)
        return rows["social-force"]

    locked = score(*ONE_SPEED, "--guard", "--set=method.body-force=0")
    assert (locked["arrived"], locked["jams"], locked["time"]) == (0, 1, None)

    # Soft bodies squeeze through each other, and unequal speeds or a body force break the ring.
    soft = score(*ONE_SPEED)
    assert soft["arrived"] == agents
    assert soft["overlap"] > 1
    assert score("--guard")["arrived"] == agents
    assert score(*ONE_SPEED, "--guard")["arrived"] == agents


def test_perfect_symmetry_stops_rvo_and_orca(compare):
    rows = compare("circle", ["rvo", "orca"], *ONE_SPEED, seeds=1)
    assert [(row["arrived"], row["jams"]) for row in rows.values()] == [(0, 1), (0, 1)]
