"""Where crowds start, and what their members are like."""

import math

import numpy as np
import pytest
import shapely
from shapely import affinity

ROOM = {"box": [0, 0, 20, 10]}


def bodies(amble, scene: dict) -> tuple[np.ndarray, np.ndarray]:
    rows = amble.rows(scene)
    return np.array([[row["x"], row["y"]] for row in rows]), np.array([r["radius"] for r in rows])


def assert_apart_and_inside(centres: np.ndarray, radii: np.ndarray, floor: shapely.Polygon) -> None:
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2) - radii[:, None] - radii
    np.fill_diagonal(gaps, 1)
    assert gaps.min() > 0
    assert shapely.contains_xy(floor, *centres.T).all()
    assert (shapely.distance(floor.boundary, shapely.points(centres)) > radii).all()


@pytest.mark.parametrize("cover", [0.1, 0.39, 0.6, 0.75])
@pytest.mark.parametrize("radius", [0.2, {"uniform": [0.17, 0.23]}])
@pytest.mark.parametrize("angle", [0, 25])
def test_a_crowd_fills_up_to_three_quarters_of_a_room(amble, cover, radius, angle):
    floor = affinity.rotate(shapely.box(0, 0, 14, 10) - shapely.box(4, 4, 6, 6), angle)
    count = int(cover * floor.area / (math.pi * 0.2**2))
    crowd = {"count": count, "in": {"wkt": floor.wkt}, "radius": radius}
    centres, radii = bodies(amble, {"walkable": {"wkt": floor.wkt}, "crowds": [crowd]})

    assert len(centres) == count
    assert_apart_and_inside(centres, radii, floor)
    assert np.linalg.norm(centres.mean(axis=0) - floor.centroid.coords[0]) < 1


def test_crowds_that_share_an_area_fill_it_together_and_mingle(amble):
    crowds = [{"count": 580, "in": ROOM}, {"count": 580, "in": ROOM}]
    centres, radii = bodies(amble, {"crowds": crowds})
    assert_apart_and_inside(centres, radii, shapely.box(0, 0, 20, 10))
    assert np.linalg.norm(centres[:580].mean(axis=0) - centres[580:].mean(axis=0)) < 1


def test_overlapping_shapes_get_no_more_than_their_share(amble):
    area = [{"box": [0, 0, 15, 10]}, {"box": [5, 0, 20, 10]}]
    centres, _ = bodies(amble, {"crowds": [{"count": 2000, "in": area, "radius": 0.02}]})
    assert np.mean(abs(centres[:, 0] - 10) < 5) == pytest.approx(0.5, abs=0.04)


def test_a_crowd_starts_inside_its_area_and_round_those_on_given_points(amble):
    crowds = [{"count": 120, "in": {"circle": [10, 5, 3]}}, {"at": [[10, 5]], "radius": 1}]
    centres, radii = bodies(amble, {"crowds": crowds})
    assert list(centres[-1]) == [10, 5]
    assert np.linalg.norm(centres - [10, 5], axis=1).max() <= 3
    assert_apart_and_inside(centres, radii, shapely.box(0, 0, 20, 10))


def test_a_ring_is_evenly_spaced(amble):
    centres, _ = bodies(amble, {"crowds": [{"count": 4, "ring": [10, 5, 3]}]})
    assert centres.tolist() == [[13, 5], [10, 8], [7, 5], [10, 2]]


def test_a_taken_point_moves_the_agent_that_is_not_fixed_with_a_warning(amble):
    scene = {"crowds": [{"at": [[3, 3], [0.05, 8]]}, {"at": [[3, 3]], "fixed": True}]}
    centres, radii = bodies(amble, scene)
    assert list(centres[2]) == [3, 3]
    assert_apart_and_inside(centres, radii, shapely.box(0, 0, 20, 10))
    assert "warning: moved 2 of this crowd" in amble.run(scene).stderr


@pytest.mark.parametrize(
    ("radius", "mean", "deviation", "skewed"),
    [
        ({"uniform": [0.02, 0.08]}, 0.05, 0.06 / math.sqrt(12), False),
        ({"normal": [0.05, 0.01]}, 0.05, 0.01, False),
        ({"lognormal": [0.05, 0.02]}, 0.05, 0.02, True),
        ({"normal": [0.05, 0.01], "min": 0.05}, 0.05798, 0.00603, True),
    ],
)
def test_numbers_vary_as_asked(amble, radius, mean, deviation, skewed):
    _, radii = bodies(amble, {"crowds": [{"count": 4000, "in": ROOM, "radius": radius}]})
    assert radii.mean() == pytest.approx(mean, rel=0.02)
    assert radii.std() == pytest.approx(deviation, rel=0.06)
    assert (np.mean(radii < radii.mean()) > 0.535) == skewed


def test_a_rate_spaces_the_entries(amble):
    tracks = amble.tracks({"crowds": [{"count": 5, "in": ROOM, "rate": 2}]})
    assert [track[0]["time"] for track in tracks] == [0, 0.5, 1, 1.5, 2]


def test_a_rate_waits_for_room(amble):
    crowd = {"count": 4, "in": {"box": [1, 5, 1.1, 5.1]}, "rate": 100, "plan": [{"leave": [9, 5]}]}
    entries = [track[0]["time"] for track in amble.tracks({"crowds": [crowd]})]
    assert len(entries) == 4
    assert np.diff(entries).min() > 0.1


def behind_a_screen(area):
    """A screen across a corner leaves slits at its ends, and 2 m² behind it."""
    screen = {"polygon": [[0.1, 1.9], [1.9, 0.1], [2, 0.2], [0.2, 2]]}
    crowd = {"in": area, "plan": [{"leave": {"box": [5, 0, 6, 6]}}]}
    return {"walkable": {"box": [0, 0, 6, 6]}, "obstacles": screen}, crowd


@pytest.mark.parametrize("many", [{"count": 40}, {"count": 160}, {"count": 60, "rate": 20}])
def test_nobody_starts_in_a_nook_that_the_body_cannot_leave(amble, many):
    scene, crowd = behind_a_screen({"box": [0, 0, 6, 6]})
    scene["crowds"] = [crowd | many]
    for seed in range(3):
        assert amble.results(scene, f"--seed={seed}")["arrived"] == many["count"]
    assert amble.call("check", amble.save(scene)).returncode == 0


def test_a_nook_that_is_asked_for_by_itself_is_filled_and_reported(amble):
    scene, crowd = behind_a_screen({"box": [0, 0, 0.8, 0.8]})
    found = amble.results(scene | {"crowds": [crowd | {"count": 1}]}, status=3)
    assert [agent["reason"] for agent in found["unfinished"]] == ["too-wide"]


def test_a_room_without_a_door_is_no_nook_and_is_reported(amble):
    crowd = {"count": 60, "in": ROOM, "plan": [{"leave": {"box": [19, 0, 20, 10]}}]}
    found = amble.results({"obstacles": {"box": [3, 0, 3.2, 10]}, "crowds": [crowd]}, status=3)
    assert {agent["reason"] for agent in found["unfinished"]} == {"no-route"}


@pytest.mark.parametrize("seed", [40, 46, 73])
def test_nobody_in_the_offices_starts_behind_a_plant(amble, examples, seed):
    found = amble.results(examples / "offices.yaml", f"--seed={seed}", "--stop-at=40", status=3)
    assert "too-wide" not in {agent["reason"] for agent in found["unfinished"]}
