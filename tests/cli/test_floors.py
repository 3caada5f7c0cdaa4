"""Floors, stairs, doors and costs, as scenario files give them and as results show them."""

import copy

import pytest

HALL = {"box": [0, 0, 20, 4]}
HOUSE = {
    "walkable": None,
    "floors": {
        "ground": {"walkable": HALL},
        "first": {"elevation": 3, "walkable": HALL},
    },
    "stairs": {
        "main": {
            "bottom": {"floor": "ground", "edge": [[6, 0], [6, 2]]},
            "top": {"floor": "first", "edge": [[12, 0], [12, 2]]},
        }
    },
}
CLIMBER = {"at": [[1, 1]], "speed": 1, "plan": [{"go": {"point": [18, 1], "floor": "first"}}]}


def gated(closed, **keys):
    return {
        "walkable": {"box": [0, 0, 10, 2]},
        "doors": {"gate": {"line": [[5, 0], [5, 2]], "closed": closed}},
        "crowds": [{"at": [[1, 1]], "speed": 1, "plan": [{"go": [9, 1]}]}],
    } | keys


def test_a_trajectory_names_floors_and_stairs_and_has_their_heights(amble):
    (track,) = amble.tracks(HOUSE | {"crowds": [CLIMBER]})
    assert list(dict.fromkeys(row["floor"] for row in track)) == ["ground", "main", "first"]
    for row in track:
        assert row["z"] == pytest.approx(min(max((row["x"] - 6) / 2, 0), 3), abs=0.001)


def test_a_crowd_has_its_own_speed_each_way_on_stairs(amble):
    there_and_back = [*CLIMBER["plan"], {"go": [1, 1]}]
    walker = CLIMBER | {"upstairs": 0.4, "downstairs": 0.75, "plan": there_and_back}
    (track,) = amble.tracks(HOUSE | {"crowds": [walker]})
    turn = max(track, key=lambda row: row["x"])["time"]
    times = [row["time"] for row in track if row["floor"] == "main"]
    assert 0.05 * sum(time < turn for time in times) == pytest.approx(6 / 0.4, rel=0.1)
    assert 0.05 * sum(time > turn for time in times) == pytest.approx(6 / 0.75, rel=0.1)


def test_one_crowd_can_fill_several_floors(amble):
    room = {"box": [0, 0, 4, 4]}
    crowd = {"count": 150, "in": [room, room | {"floor": "first"}]}
    rows = amble.rows(HOUSE | {"crowds": [crowd]})
    assert len(rows) == 150
    assert {(row["floor"], row["z"]) for row in rows} == {("ground", 0), ("first", 3)}
    assert max(row["x"] for row in rows) <= 4


def test_agents_may_start_one_above_another(amble):
    crowds = [{"at": [[2, 2]]}, {"at": [[2, 2]], "floor": "first"}]
    rows = amble.rows(HOUSE | {"crowds": crowds})
    assert [(row["x"], row["y"], row["z"]) for row in rows] == [(2, 2, 0), (2, 2, 3)]


def test_a_shifted_start_is_on_the_floor_of_the_start(amble):
    crowd = {"at": [[14, 3]], "floor": "first", "plan": [{"go": {"shift": [3, 0]}}]}
    (track,) = amble.tracks(HOUSE | {"crowds": [crowd]})
    assert (round(track[-1]["x"]), track[-1]["floor"]) == (17, "first")


def test_those_who_do_not_finish_are_listed_with_their_floor(amble):
    scene = HOUSE | {
        "stairs": None,
        "crowds": [{"at": [[1, 1]], "floor": "first"} | {"plan": [{"go": [5, 1]}]}],
    }
    (held,) = amble.results(scene, status=3)["unfinished"]
    assert (held["reason"], held["floor"]) == ("no-route", "first")
    assert "at (1.00, 1.00) on first" in amble.run(scene).stdout


def test_the_text_format_has_heights_and_sqlite_refuses_floors(amble):
    scene = HOUSE | {"crowds": [{"at": [[2, 2]], "floor": "first"}]}
    amble.results(scene, "--trajectory", "out.txt")
    assert (amble.folder / "out.txt").read_text().splitlines()[-1] == "1 0 2 2 3"
    assert "holds one floor" in amble.refusal(scene, "--trajectory", "out.sqlite")
    assert not list(amble.folder.glob("*sqlite*"))


def test_a_run_goes_on_while_a_door_is_due_to_open(amble):
    assert 200 < amble.results(gated([[0, 200]]))["time"] < 210


@pytest.mark.parametrize("closed", [True, [[0]], [[1, 5000]]])
def test_a_door_that_stays_shut_leaves_an_agent_waiting(amble, closed):
    results = amble.results(gated(closed), status=3)
    (held,) = results["unfinished"]
    assert (results["ending"], held["reason"]) == ("stuck", "waiting")
    assert held["x"] < 5


def test_a_costly_place_is_walked_round_if_that_is_cheaper(amble):
    def crosses(cost):
        lawn = {"union": [{"box": [8, 2, 10, 8]}, {"box": [10, 2, 12, 8]}], "cost": cost}
        crowd = {"at": [[1, 5]], "plan": [{"go": [19, 5]}]}
        rows = amble.rows({"places": {"lawn": lawn}, "crowds": [crowd]})
        return any(8 < row["x"] < 12 and 2 < row["y"] < 8 for row in rows)

    assert crosses(1.05)
    assert not crosses(3)


@pytest.mark.parametrize(
    ("path", "value", "advice"),
    [
        ("walkable", HALL, "move this there"),
        ("floors", [], "written by name"),
        ("floors.first.elevation", None, "how high"),
        ("floors.first.walkable", None, "there is no floor"),
        ("stairs.main.top.floor", "frist", "'first'"),
        ("stairs.main.top.floor", "ground", "not above its bottom"),
        ("stairs.main.top", None, "both ends"),
        ("stairs.main.top.edge", [12, 0], "two points"),
        ("stairs.first", HOUSE["stairs"]["main"], "rename one"),
        ("doors.d.line", [[3, 0], [3, 0]], "one point"),
        ("doors.d.closed", [20, 60], "[[20, 60]]"),
        ("doors.d.closed", [[20, 60], [50, 70]], "out of order"),
        ("doors.d.leaf", "lfet", "'left'"),
        ("places", {"p": HALL | {"cost": 0.005}}, "from 0.01 to 1000"),
        ("places", {"p": [HALL | {"cost": 2}]}, "only a whole place"),
    ],
)
def test_a_mistake_in_a_building_is_pointed_to(amble, path, value, advice):
    scene = holder = copy.deepcopy(HOUSE | {"doors": {"d": {"line": [[3, 0], [3, 4]]}}})
    *parents, key = path.split(".")
    for parent in parents:
        holder = holder[parent]
    holder[key] = value
    message = amble.refusal(scene)
    assert message.startswith("s.yaml:1:")
    assert advice in message


@pytest.mark.parametrize(
    "mistake",
    [
        "doors: {ajar: {line: [[3, 1], [3, 2]]}}",
        "stairs: {steep: {bottom: {edge: [[6, 0], [6, 2]]}, "
        "top: {floor: b, edge: [[7, 0], [7, 2]]}}}",
    ],
)
def test_what_the_map_refuses_is_traced_to_its_line(amble, mistake):
    scene = (
        f"amble: 1\nfloors:\n  a: {{walkable: {HALL}}}\n  b: {{elevation: 3, walkable: {HALL}}}\n"
    )
    assert amble.refusal(scene + mistake).startswith("s.yaml:5:")


@pytest.mark.parametrize(("wall", "takes_the_bridge"), [(6, False), (19, True)])
@pytest.mark.parametrize("upwards", [1, 1.001])
def test_a_route_counts_a_stair_for_its_time(amble, wall, takes_the_bridge, upwards):
    """The bridge is the shorter way past the wall, but the quicker only if the wall is long."""

    def flight(foot, head):
        return {
            "bottom": {"floor": "ground", "edge": [[foot, 0], [foot, 2]]},
            "top": {"floor": "bridge", "edge": [[head, 0], [head, 2]]},
        }

    (track,) = amble.tracks(
        {
            "walkable": None,
            "floors": {
                "ground": {
                    "walkable": {"box": [0, 0, 30, 20]},
                    "obstacles": {"box": [14, 0, 16, wall]},
                },
                "bridge": {"elevation": 3, "walkable": {"box": [14, 0, 16, 2]}},
            },
            "stairs": {"west": flight(8, 14) | {"upwards": upwards}, "east": flight(22, 16)},
            "crowds": [{"at": [[1, 1]], "plan": [{"leave": [29, 1]}]}],
        }
    )
    assert any(row["floor"] == "bridge" for row in track) == takes_the_bridge
