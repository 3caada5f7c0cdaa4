"""Which door or stair is charged with the waiting of those who have not passed it."""

import pytest

HALL = [{"box": [0, 0, 8, 8]}, {"box": [8, 3.6, 10, 4.4]}]
CROWD = {"count": 80, "in": {"box": [3, 1, 8, 7]}}


def jam(door_at, more_floor=(), exit_box=(9.5, 3.6, 10, 4.4)):
    return {
        "details": True,
        "walkable": [*HALL, *more_floor],
        "doors": {"door": {"line": [[door_at, 3.6], [door_at, 4.4]]}},
        "crowds": [CROWD | {"plan": [{"leave": {"box": list(exit_box)}}]}],
    }


def stopped(amble, scene, *options):
    return amble.results(scene, "--stop-at", 10, *options, status=3)["details"]


@pytest.mark.parametrize(
    "scene", [jam(8.1), jam(8.4, exit_box=(8, 3.6, 10, 4.4))], ids=["before the exit", "in it"]
)
def test_a_run_that_stops_in_a_jam_has_the_queue_of_its_open_door(amble, scene):
    part, whole = stopped(amble, scene), amble.results(scene)["details"]
    assert part["waiting"]["doors"]["share"] > 90
    queues = [details["doors"]["door"]["longest_queue"] for details in (part, whole)]
    assert queues[0] == queues[1] > 60


def test_a_jam_is_not_charged_to_a_door_far_beyond_it(amble):
    scene = jam(18, [{"box": [10, 0, 18, 8]}, {"box": [18, 3.6, 20, 4.4]}], (19.5, 3.6, 20, 4.4))
    assert stopped(amble, scene)["waiting"]["elsewhere"]["share"] > 95


def test_those_who_give_up_have_waited_for_the_door_once_each(amble):
    scene = jam(8.1, [{"box": [-9, 0, 0, 8]}])
    scene["places"] = {"near": {"box": [9.5, 3.6, 10, 4.4]}, "far": {"box": [-9, 0, -8, 8]}}
    scene["crowds"] = [CROWD | {"plan": [{"leave": {"known": {"near": 1, "far": 1}}}]}]
    whole = amble.results(scene)["details"]
    door, waited = whole["doors"]["door"], whole["waiting"]["doors"]
    assert whole["exits"]["far"]["count"] > 10 and waited["share"] > 90
    assert door["to_right"] < round(waited["time"] / door["waiting_mean"]) <= CROWD["count"]

    part = stopped(amble, scene, "--save", "saved")
    assert part["doors"]["door"]["longest_queue"] <= door["longest_queue"]
    assert amble.results(scene, "--restore", "saved")["details"] == whole


def test_a_run_that_stops_has_the_queue_of_a_stair(amble):
    ends = {
        "bottom": {"floor": "low", "edge": [[8, 3.6], [8, 4.4]]},
        "top": {"floor": "high", "edge": [[14, 3.6], [14, 4.4]]},
    }
    scene = {
        "details": True,
        "walkable": None,
        "floors": {
            "low": {"elevation": 0, "walkable": HALL[0]},
            "high": {"elevation": 3, "walkable": {"box": [14, 0, 22, 8]}},
        },
        "stairs": {"steps": ends},
        "crowds": [CROWD | {"plan": [{"leave": {"floor": "high", "box": [21, 0, 22, 8]}}]}],
    }
    assert stopped(amble, scene)["waiting"]["stairs"]["share"] > 90
