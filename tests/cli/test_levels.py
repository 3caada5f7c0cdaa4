"""Scenarios on levels: baking, heights, and all that a run tells of them."""

import json
import math

import pytest
from levels import OVERPASS, ROOF, obj, slab, wall

DECK = {"box": [14.5, 0.5, 19.5, 11.5], "z": 3}
UNDER = {"box": DECK["box"]}
ROUTE_MARGIN = 0.005  # metres that a route adds to a radius


def on(amble, faces, level: dict | None = None, **keys) -> dict:
    (amble.folder / "l.obj").write_text(faces if isinstance(faces, str) else obj(faces))
    return {"walkable": None, "level": {"file": "l.obj"} | (level or {})} | keys


def walker(start, goal, **keys) -> list[dict]:
    return [{"at": [start], "speed": 1.34, "plan": [{"leave": goal}]} | keys]


def causes(amble, scene) -> list[str]:
    done = amble.call("check", amble.save(scene), "--json")
    assert done.stderr == ""
    return [item["cause"] for item in json.loads(done.stdout)["unreachable"]]


def test_a_gentle_ramp_is_no_stair_whether_drawn_or_baked(amble):
    drawn = {
        "walkable": None,
        "floors": {
            "low": {"walkable": {"box": [0, 0, 2, 2]}},
            "high": {"elevation": 3, "walkable": {"box": [62, 0, 64, 2]}},
        },
        "stairs": {
            "ramp": {
                "bottom": {"floor": "low", "edge": [[2, 0], [2, 2]]},
                "top": {"floor": "high", "edge": [[62, 0], [62, 2]]},
            }
        },
        "crowds": walker([1.5, 1], {"box": [62.5, 0, 64, 2], "floor": "high"}),
    }
    faces = [slab(0, 0, 2, 2, 0), slab(2, 0, 62, 2, 0, 3), slab(62, 0, 64, 2, 3)]
    baked = on(amble, faces, crowds=walker([1.5, 1], {"box": [62.5, 0, 64, 2]}))
    for scene in (drawn, baked):
        assert 45.5 < amble.results(scene)["time"] < 48


@pytest.mark.parametrize(("up", "shift"), [("y", 0), ("z", 0), ("y", 5000)])
def test_a_walker_climbs_to_the_deck_above_it_at_true_heights(amble, up, shift):
    goal = {"point": [17 + shift, 10 + shift], "z": 3}
    crowds = walker([17 + shift, 10 + shift], goal)
    (track,) = amble.tracks(on(amble, obj(OVERPASS, up, shift), {"up": up}, crowds=crowds))
    assert (track[0]["z"], track[-1]["z"]) == pytest.approx((0, 3), abs=0.025)
    assert {row["floor"] for row in track} == {"ground"}
    on_ramp = [row for row in track if row["z"] > 0.5 and row["x"] - shift < 13.5]
    assert len(on_ramp) > 50
    for row in on_ramp:
        assert row["z"] == pytest.approx(0.3 * (row["x"] - shift - 4), abs=0.1)


def test_a_place_covers_all_of_its_surface_and_nothing_over_or_under_it(amble):
    overhanging = {"box": [14.5, 0.5, 23, 11.5], "z": 2}
    crowds = [{"count": 120, "in": overhanging}, {"count": 120, "in": UNDER}]
    rows = amble.rows(on(amble, OVERPASS, crowds=crowds))
    for crowd, height in (("0", 3), ("1", 0)):
        own = [row for row in rows if row["crowd"] == crowd]
        assert {round(row["z"], 1) for row in own} == {height}
        assert {int(row["y"] // 3) for row in own} == {0, 1, 2, 3}


# The ramp and the start of the bridge are one floor with the yard, and the bridge's far end is not.
BRIDGE = [slab(0, 0, 30, 6, 0), slab(0, 6, 4, 12, 0), slab(4, 9, 14, 12, 0, 3)]
BRIDGE += [slab(14, 0, 18, 12, 3)]


def test_a_place_across_a_seam_does_not_take_in_the_ground_beneath(amble):
    bridge = {"box": [14.2, 0, 18, 12], "z": 3}
    crowds = [*walker([16, 3], bridge), {"count": 60, "in": bridge}]
    first, *others = amble.tracks(on(amble, BRIDGE, crowds=crowds))
    assert first[-1]["z"] == pytest.approx(3, abs=0.1)
    assert {round(track[0]["z"], 1) for track in others} == {3}


def test_measures_count_their_own_surface_across_seams(amble):
    line = [[16, 0], [16, 12]]
    measures = {
        "over": {"line": line, "z": 3},
        "under": {"line": [[16, 0], [16, 6]]},
        "bridge": {"area": {"box": [14, 0, 18, 12]}, "z": 3},
    }
    crowds = [
        {"at": [[15, 1], [15, 5], [15, 8], [15, 11]], "z": 3, "plan": [{"go": {"shift": [2, 0]}}]},
        {"at": [[12, 2], [12, 4]], "plan": [{"go": {"shift": [8, 0]}}]},
    ]
    found = amble.results(on(amble, BRIDGE, measures=measures, crowds=crowds))["measures"]
    assert (found["over"]["count"], found["under"]["count"]) == (4, 2)
    assert found["bridge"]["peak_density"] == pytest.approx(4 / 48, rel=0.06)


def test_doors_spots_and_waypoints_lie_at_their_heights(amble):
    scene = on(
        amble,
        OVERPASS,
        doors={"gate": {"line": [[14, 6], [20, 6]], "z": 3, "closed": [[0, 40]]}},
        spots={"lookout": {"at": [[17, 10]], "z": 3}},
        walkways={
            "waypoints": {"foot": [3, 1.5], "top": {"at": [17, 1.5], "z": 3}},
            "links": [["foot", "top"]],
        },
        crowds=[{"at": [[2, 2]], "plan": [{"use": "lookout"}]}, *walker([17, 4], [17, 10])],
    )
    above, below = amble.tracks(scene)
    assert 40 < above[-1]["time"] < 48
    assert above[-1]["z"] == pytest.approx(3, abs=0.025)
    assert below[-1]["time"] < 6


STEP = [slab(0, 0, 5, 4, 0), wall(5, 0, 5, 4, 0, 0.6), slab(5, 0, 10, 4, 0.6)]
STEEP = [slab(0, 0, 4, 4, 0), slab(4, 0, 6, 4, 0, 1.5), slab(6, 0, 10, 4, 1.5)]
LINTEL = [slab(0, 0, 10, 4, 0), wall(5, 0, 5, 4, 2, 3)]
SLIT = [slab(0, 0, 10, 4, 0), wall(5, 0, 5, 1.7), wall(5, 2.3, 5, 4)]


@pytest.mark.parametrize(
    ("faces", "passes", "stops"),
    [
        (STEP, {"climb": 0.7}, {}),
        (STEEP, {}, {"slope": 30}),
        (LINTEL, {}, {"headroom": 2.2}),
        (SLIT, {}, {"cell": 0.7}),
    ],
)
def test_each_setting_decides_what_can_be_walked(amble, faces, passes, stops):
    crowds = walker([1, 2], [9, 2])
    assert amble.results(on(amble, faces, passes, crowds=crowds))["time"] < 10
    assert causes(amble, on(amble, faces, stops, crowds=crowds))[0] in ("no-way", "too-narrow")


@pytest.mark.parametrize("degrees", [0, 10, 33, 45, 80])
def test_a_wall_without_thickness_holds_at_any_angle(amble, degrees):
    x, y = 20 * math.sin(math.radians(degrees)), 20 * math.cos(math.radians(degrees))
    faces = [slab(-8, -8, 8, 8, 0), wall(-x, -y, x, y)]
    crowds = walker([-y / 5, x / 5], [y / 5, -x / 5], radius=0.02)
    assert causes(amble, on(amble, faces, crowds=crowds)) == ["no-way"]


def test_one_bake_serves_every_body_size(amble):
    door = [slab(0, 0, 10, 6, 0), wall(5, 0, 5, 2.5), wall(5, 3.5, 5, 6)]
    for radius, expected in ((0.44, []), (0.51, ["too-narrow"])):
        scene = on(amble, door, crowds=walker([2, 3], [8, 3], radius=radius))
        assert causes(amble, scene) == expected


def turned(point, degrees: float, shift: float) -> list[float]:
    x, y, *height = point
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [x * cos - y * sin + shift, x * sin + y * cos + shift, *height]


def jamb(near: float, far: float, thickness: float) -> list:
    ends = [wall(0, near, thickness, near)]
    return [wall(0, near, 0, far), wall(thickness, near, thickness, far), *ends]


def fitting(amble, faces, width: float, degrees: float, shift: float) -> None:
    """A body 2 cm narrower than the way gets through, and one 2 mm wider does not."""
    start, goal = (turned((x, 0), degrees, shift) for x in (-2, 2))
    faces = [[turned(point, degrees, shift) for point in face] for face in faces]
    for spare, expected in ((0.02, []), (-0.002, ["too-narrow"])):
        crowds = walker(
            start, goal, radius=(width - spare) / 2 - (ROUTE_MARGIN if spare > 0 else 0)
        )
        assert causes(amble, on(amble, faces, crowds=crowds)) == expected


@pytest.mark.parametrize(
    ("width", "thickness", "degrees", "shift"),
    [(1, 1, 0, 0), (0.9, 0, 0, 0.05), (0.73, 0.2, 45, 0.02), (0.6, 0.1, 17, 3.33)],
)
def test_a_baked_door_is_as_wide_as_the_models(amble, width, thickness, degrees, shift):
    faces = [
        slab(-3, -2, 3, 2, 0),
        *jamb(width / 2, 2, thickness),
        *jamb(-width / 2, -2, thickness),
    ]
    fitting(amble, faces, width, degrees, shift)


def test_a_baked_bridge_is_as_wide_as_the_models(amble):
    faces = [slab(-3, -2, -1, 2, 0), slab(-1, -0.4, 1, 0.4, 0), slab(1, -2, 3, 2, 0)]
    fitting(amble, faces, 0.8, 0, 0.03)


def test_a_crowd_takes_a_flight_of_steps_across_the_bakes_tiles(amble):
    faces = [slab(0, 0, 3, 3, 0), slab(15, 0, 18, 3, 7.2)]
    for i in range(40):
        x, z = 3 + 0.3 * i, 0.18 * (i + 1)
        faces += [wall(x, 0, x, 3, z - 0.18, z), slab(x, 0, x + 0.3, 3, z)]
    crowds = [{"count": 15, "in": {"box": [0, 0, 3, 3]}, "plan": [{"leave": [17, 1.5]}]}]
    assert amble.results(on(amble, faces, crowds=crowds))["arrived"] == 15


def test_flipped_ground_is_walked_on_but_a_ceiling_is_not(amble):
    patched = [slab(0, 0, 10, 6, 0)[::-1], slab(0, 8, 10, 14, 0), slab(0, 8, 10, 14, 3)[::-1]]
    patched += [slab(10, 8, 10.5, 14, 3)]  # the top of a beam, which touches the ceiling
    patched += [slab(12, 0, 22, 6, 0), slab(12, 0, 17, 6, 3), slab(17, 0, 22, 6, 3)[::-1]]
    crowds = [{"at": [[5, 3], [5, 11], [20, 3]], "z": 3}]
    rows = amble.rows(on(amble, patched, crowds=crowds))
    assert [(row["y"], round(row["z"], 1)) for row in rows] == [(3, 0), (11, 0), (3, 3)]


def test_the_bottom_of_a_solid_is_not_the_lowest_ground(amble):
    solids = [slab(0, 0, 10, 6, 0), slab(0, 0, 10, 6, -4)[::-1]]
    solids += [slab(10, 0, 20, 6, -3), slab(10, 0, 20, 6, -4)[::-1]]
    rows = amble.rows(on(amble, solids, crowds=[{"at": [[5, 3], [15, 3]]}]))
    assert [round(row["z"], 1) for row in rows] == [0, -3]


def test_who_cannot_get_there_is_told_by_height(amble):
    scene = on(amble, ROOF, crowds=walker([15, 3], [2, 3]))
    (held,) = amble.results(scene, status=3)["unfinished"]
    assert (held["reason"], held["z"]) == ("no-route", pytest.approx(3, abs=0.025))
    assert "(15.00, 3.00) at height 3.00" in amble.run(scene).stdout
    assert "at height 0.00 cannot be reached" in amble.call("check", "s.yaml").stdout


def test_a_stored_run_goes_on_and_knows_its_levels_file(amble, examples):
    for name in ("fort.yaml", "fort.obj"):
        (amble.folder / name).write_text((examples / name).read_text())
    scene = amble.folder / "fort.yaml"
    amble.run(scene, "--stop-at", 17, "--save", "half.snapshot")
    resumed = amble.results(scene, "--restore", "half.snapshot", "--threads", 2)
    assert resumed["hash"] == amble.results(scene)["hash"]

    level = amble.folder / "fort.obj"
    level.write_text(level.read_text().replace("0.9", "0.7"))
    assert "half.snapshot" in amble.refusal(scene, "--restore", "half.snapshot")


def test_a_batch_is_not_resumed_on_another_level(amble):
    scene = amble.save(on(amble, ROOF, crowds=walker([1, 3], [8, 3])))
    arguments = ["batch", scene, "--seeds", 2, "--out", "all.csv"]
    assert amble.call(*arguments).returncode == 0
    assert amble.call(*arguments, "--resume").returncode == 0
    (amble.folder / "l.obj").write_text(obj([slab(0, 0, 11, 6, 0)]))
    assert amble.call(*arguments, "--resume").returncode == 2


def test_no_output_replaces_the_level(amble):
    scene = on(amble, ROOF)
    assert "which is a level" in amble.refusal(scene, "--save", "l.obj")
    (amble.folder / "l.obj").rename(amble.folder / "l.txt")
    scene["level"]["file"] = "l.txt"
    assert "which is an input" in amble.refusal(scene, "--trajectory", "l.txt")
    assert (amble.folder / "l.txt").read_text() == obj(ROOF)


def test_the_report_has_one_plan_and_names_no_floors(amble, examples):
    amble.results(examples / "fort.yaml", "--report", "r.html")
    page = (amble.folder / "r.html").read_text()
    assert page.count("A plan with people") == 1
    assert "at height 3.00" in page
    assert "<h3>Floor" not in page


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"walkable": {"box": [0, 0, 1, 1]}}, "remove `walkable`"),
        ({"places": {"p": {"point": [1, 1], "floor": "ground"}}}, "give a height instead"),
        ({"level": {"file": "l.obj", "baked": True, "cell": 1}}, "remove `cell`"),
        ({"level": {"up": "y"}}, "file is missing"),
        ({"level": None, "walkable": {"file": "l.obj"}}, "write `level: {file: l.obj}`"),
        ({"level": None, "walkable": {"box": [0, 0, 9, 9], "z": 1}}, "name a `floor`"),
        ({"links": {"far": {"from": [1, 1], "to": [40, 1]}}}, "from the level's ground"),
        ({"measures": {"m": {"line": [[40, 0], [40, 1]]}}}, "in a wall or outside"),
    ],
)
def test_a_mistake_with_a_level_says_what_to_write(amble, keys, words):
    assert words in amble.refusal(on(amble, ROOF) | keys)
