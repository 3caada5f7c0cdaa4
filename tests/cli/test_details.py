"""A run's details: doors, stairs, lifts, floors, places, crowds, exits and the level of service."""

import json
import statistics

import pytest
from batches import batch, rows
from reports import Page
from scenes import times

DOORWAY = [[10.15, 4.5], [10.15, 5.5]]
TWO_ROOMS = {
    "walkable": [
        {"box": [0, 0, 10, 10]},
        {"box": [10, 4.5, 10.3, 5.5]},
        {"box": [10.3, 0, 20, 10]},
    ],
    "places": {"west": {"box": [0, 0, 10, 10]}, "street": {"box": [19, 0, 20, 10]}},
    "details": True,
}
LEAVERS = {"name": "all", "count": 40, "in": {"box": [5, 2, 9, 8]}, "plan": [{"leave": "street"}]}
GATED = TWO_ROOMS | {"doors": {"gate": {"line": DOORWAY, "service": 2}}, "crowds": [LEAVERS]}

LOW, HIGH = {"box": [0, 0, 8, 8], "floor": "low"}, {"box": [14, 0, 22, 8], "floor": "high"}
WHEELED = {"avoids": ["stairs"]}
STOREYS = {
    "walkable": None,
    "floors": {
        "low": {"elevation": 0, "walkable": LOW},
        "high": {"elevation": 3, "walkable": HIGH},
    },
    "stairs": {
        "steps": {
            "bottom": {"floor": "low", "edge": [[8, 0], [8, 2]]},
            "top": {"floor": "high", "edge": [[14, 0], [14, 2]]},
        }
    },
    "lifts": {
        "car": {
            "stops": [{"floor": "high", "at": [14.5, 6]}, {"floor": "low", "at": [7.5, 6]}],
            "capacity": 2,
        }
    },
    "crowds": [
        {
            "count": 12,
            "in": LOW,
            "avoids": ["lifts"],
            "plan": [{"leave": HIGH | {"box": [21, 0, 22, 8]}}],
        },
        {
            "count": 5,
            "in": HIGH,
            "avoids": ["lifts"],
            "plan": [{"leave": LOW | {"box": [0, 0, 1, 8]}}],
        },
        {"count": 5, "in": LOW, "plan": [{"leave": HIGH | {"box": [21, 0, 22, 8]}}]} | WHEELED,
    ],
}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_those_who_come_back_cross_a_line_and_a_door_once_each_way(amble, seed):
    plan = [{"go": {"box": [14, 0, 20, 10]}}, {"wait": 60}, {"leave": {"box": [0, 0, 1, 10]}}]
    scene = TWO_ROOMS | {
        "doors": {"door": {"line": DOORWAY}},
        "measures": {"line": {"line": DOORWAY}},
        "crowds": [LEAVERS | {"plan": plan}, LEAVERS | {"name": "more", "count": 7}],
    }
    done = amble.results(scene, "--seed", seed)
    line, door = done["measures"]["line"], done["details"]["doors"]["door"]
    assert (line["count"], line["to_right"], line["to_left"]) == (47, 47, 40)
    assert (door["to_right"], door["to_left"]) == (47, 40)


def test_a_door_and_a_line_in_an_exit_count_those_who_leave_by_it(amble):
    inside = {"line": [[19.5, 10], [19.5, 0]]}
    scene = TWO_ROOMS | {"doors": {"d": inside}, "measures": {"m": inside}, "crowds": [LEAVERS]}
    done = amble.results(scene)
    for figures in done["details"]["doors"]["d"], done["measures"]["m"]:
        assert (figures["to_left"], figures["to_right"]) == (40, 0)


def test_a_gate_has_its_rate_its_queue_and_all_the_waiting(amble):
    done = amble.results(GATED | {"details": None})
    gate = done["details"]["doors"]["gate"]
    assert gate["peak_to_right"] == pytest.approx(30, abs=2)
    assert gate["peak_per_metre"] == pytest.approx(gate["peak_to_right"])
    assert gate["peak_to_left"] == 0 and 35 <= gate["longest_queue"] <= 40
    assert gate["waiting_mean"] == pytest.approx(done["waiting_time"]["mean"], rel=0.05)
    assert done["details"]["waiting"]["gates"]["share"] > 95


def test_those_who_wait_in_vain_are_in_a_shut_door_s_queue(amble):
    scene = GATED | {"doors": {"gate": {"line": DOORWAY, "closed": [[0, 500]]}}}
    details = amble.results(scene, "--stop-at", 30, status=3)["details"]
    gate = details["doors"]["gate"]
    assert gate["to_right"] == 0 and gate["longest_queue"] > 30 and gate["waiting_mean"] > 20
    assert (
        details["places"]["west"]["remaining"] > 35 and details["places"]["west"]["clear"] is None
    )


def test_crowds_and_exits_have_the_times_of_their_agents(amble):
    agents = times(amble, GATED)
    details = amble.results(GATED)["details"]
    for column, name in ("travel_time", "travel"), ("waiting_time", "waiting"):
        values = [float(agent[column]) for agent in agents]
        high = statistics.quantiles(values, n=20, method="inclusive")[-1]
        for figures in details["overall"], details["crowds"]["all"], details["exits"]["street"]:
            assert figures[f"{name}_mean"] == pytest.approx(statistics.mean(values), abs=0.01)
            assert figures[f"{name}_95"] == pytest.approx(high, abs=0.01)
    assert details["exits"]["street"]["count"] == 40


def test_a_place_and_a_floor_are_clear_once_the_last_has_left_them(amble):
    tracks = amble.rows(GATED)
    done = amble.results(GATED)
    west, ground = done["details"]["places"]["west"], done["details"]["floors"]["ground"]
    last_inside = max(row["time"] for row in tracks if row["x"] < 10)
    assert last_inside < west["clear"] <= last_inside + 0.55
    assert (west["peak"], ground["peak"], ground["clear"]) == (40, 40, done["time"])


def test_stairs_and_lifts_count_each_direction(amble):
    details = amble.results(STOREYS)["details"]
    steps, car = details["stairs"]["steps"], details["lifts"]["car"]
    assert (steps["up"], steps["down"], car["up"], car["down"]) == (12, 5, 5, 0)
    assert steps["peak_per_metre"] == 17 / 2
    assert car["longest_queue"] >= 3 and car["waiting_95"] > 20
    assert details["waiting"]["lifts"]["time"] == pytest.approx(5 * car["waiting_mean"])
    assert details["service"]["stairs"]["time"] > 17 * 6


@pytest.mark.parametrize(("spacing", "level"), [(1.25, "A"), (0.625, "D"), (0.5, "E")])
def test_a_standing_crowd_is_in_the_band_of_its_density(amble, spacing, level):
    """At 0.64, 2.56 and 4 to the square metre."""
    across = [spacing * (i + 0.5) for i in range(round(5 / spacing))]
    crowd = {"at": [[x, y] for x in across for y in across], "plan": [{"wait": 10}]}
    scene = {"walkable": {"box": [0, 0, 5, 5]}, "crowds": [crowd], "crowded": 2}
    scene["measures"] = {"room": {"area": {"box": [0, 0, 5, 5]}}}
    done = amble.results(scene, "--report", "r.html")
    queues = done["details"]["service"]["queues"]
    assert queues[level] > 70
    assert queues["time"] == pytest.approx(10 * len(across) ** 2)
    assert done["measures"]["room"]["time_crowded"] == pytest.approx(10 * (level != "A"))

    page = Page(amble.folder / "r.html")
    assert statistics.mode(row["level"] for row in page.data("service-queues")) == level
    assert ("crowded.csv" in page.files) == (level != "A")


def test_a_walker_who_is_alone_has_the_best_service(amble):
    scene = {"details": True, "crowds": [{"at": [[2, 5]], "plan": [{"go": [18, 5]}]}]}
    assert amble.results(scene)["details"]["service"]["walkways"]["A"] == 100


@pytest.mark.parametrize("scene", [GATED, STOREYS], ids=["gate", "lift"])
def test_details_change_nothing_and_a_restored_run_has_the_same(amble, scene):
    scene = scene | {"measures": {"line": {"line": [[7, 0], [7, 8]]}}}
    unbroken = amble.results(scene)
    plain = amble.results(scene, "--set", "details=false")
    assert "details" not in plain and plain["hash"] == unbroken["hash"]

    amble.results(scene, "--stop-at", 4.3, "--save", "saved", status=3)
    amble.results(scene, "--restore", "saved", "--stop-at", 17.1, "--save", "saved", status=3)
    restored = amble.results(scene, "--restore", "saved")
    timing = {"step_seconds": 0, "timed_agent_steps": 0}
    assert restored | timing == unbroken | timing


def test_a_run_that_was_saved_with_a_report_goes_on_with_its_details(amble):
    scene = TWO_ROOMS | {"details": None, "crowds": [LEAVERS]}
    assert "details" not in amble.results(scene)
    amble.results(scene, "--stop-at", 5, "--save", "saved", "--report", "r.html", status=3)
    whole = amble.results(scene, "--report", "r.html")
    assert amble.results(scene, "--restore", "saved")["details"] == whole["details"]


def test_the_summary_lists_only_the_busiest_of_many(amble):
    doors = {f"door {x}": {"line": [[x, 0], [x, 10]]} for x in range(2, 19)}
    crowds = [{"at": [[x, 5]], "plan": [{"go": [19, 5]}]} for x in (1, 10.5)]
    text = amble.run({"details": True, "doors": doors, "crowds": crowds}).stdout
    assert [name for name in doors if f"{name} " in text] == [f"door {x}" for x in range(11, 19)]
    assert "and 9 more" in text


def test_a_batch_has_a_column_for_each_detail_that_is_asked_for(amble):
    options = "--seeds", 2, "--measure", "doors.gate.longest_queue,exits.street", "--out", "r.csv"
    table = rows(amble, *options, scene=GATED)
    details = amble.results(GATED, "--seed", 2)["details"]
    names = list(table[1])[list(table[1]).index("who_is_stuck") + 1 :]
    assert len(names) == 9
    for name in names:
        kind, thing, figure = name.split(".")
        assert float(table[1][name]) == pytest.approx(details[kind][thing][figure], rel=1e-5)
    assert "kept 2 from before" in batch(amble, *options, "--resume", scene=GATED).stderr

    refused = batch(amble, "--measure", "doors.gat", scene=GATED)
    assert refused.returncode == 2 and "doors.gat names nothing" in refused.stderr


def test_every_detail_has_a_name_for_people_in_stats(amble):
    scene = STOREYS | {"doors": {"door": {"line": [[4, 0], [4, 8]]}}, "places": {"hall": LOW}}
    [row] = rows(amble, "--seeds", 1, "--measure", "details", "--out", "r.csv", scene=scene)
    by_figure = {name.rpartition(".")[2]: name for name in row if "." in name}
    assert len(by_figure) > 25
    for name in by_figure.values():
        done = amble.call("stats", "r.csv", "--column", name, "--json")
        assert json.loads(done.stdout)["quantity"] != name


def test_the_report_has_its_assumptions_and_the_data_of_its_charts(amble):
    name = '=1+1,"<b>%22'
    scene = GATED | {"doors": {name: GATED["doors"]["gate"]}, "seed": 9}
    done = amble.results(scene, "--report", "r.html")
    page = Page(amble.folder / "r.html")
    for words in "not certified for safety decisions", "Seed9", "service 2", "normal 1.34 ± 0.26":
        assert words in page.text.partition("Assumptions")[2]

    [door] = page.data("doors")
    assert (door["name"], door["to_right"]) == ("'" + name, "40")
    assert page.data("finished")[-1] == {"time": f"{done['time']:g}", "finished": "40"}
    assert max(int(row["agents"]) for row in page.data("queueing")) >= 35
    assert {"waiting.csv", "density.csv", "flow.csv", "speeds.csv"} < set(page.files)
