"""What agents do, and how a run ends when they cannot."""

import math
from itertools import groupby

import pytest

EAST = {"box": [18, 0, 20, 10]}
WEST = {"box": [0, 0, 2, 10]}


def lone(plan: list, **keys) -> dict:
    return {"crowds": [{"at": [[5, 5]], "speed": 1, "plan": plan} | keys]}


def distance(row: dict, point: tuple) -> float:
    return math.dist((row["x"], row["y"]), point)


@pytest.mark.parametrize(
    ("target", "end"),
    [([9, 2], (9, 2)), ({"mirror": [7, 6]}, (9, 7)), ({"shift": [3, -1]}, (8, 4))],
)
def test_go_ends_at_its_point(amble, target, end):
    [track] = amble.tracks(lone([{"go": target}]))
    assert distance(track[-1], end) < 0.1


def test_shift_counts_from_the_start_and_not_from_the_last_target(amble):
    [track] = amble.tracks(lone([{"go": [9, 2]}, {"go": {"shift": [0, 0]}}]))
    assert min(distance(row, (9, 2)) for row in track) < 0.1
    assert distance(track[-1], (5, 5)) < 0.1


def test_via_does_not_slow_the_agent(amble):
    straight = amble.results(lone([{"leave": EAST}]))["time"]
    through = amble.results(lone([{"via": {"box": [10, 0, 11, 10]}}, {"leave": EAST}]))["time"]
    assert through == pytest.approx(straight, abs=0.11)


def test_a_leaver_is_written_as_it_arrives_and_never_again(amble):
    scene = lone([{"leave": EAST}])
    scene["crowds"].append({"at": [[1, 1]], "plan": [{"wait": 20}]})
    leaver, clock = amble.tracks(scene)
    assert leaver[-2]["x"] <= 18 <= leaver[-1]["x"]
    assert clock[-1]["time"] == 20


def test_a_union_means_its_nearest_part_and_any_means_chance(amble):
    def share_going_east(target) -> float:
        crowd = {"count": 60, "in": {"box": [3, 0, 8, 10]}, "plan": [{"leave": target}]}
        return sum(track[-1]["x"] > 10 for track in amble.tracks({"crowds": [crowd]})) / 60

    assert share_going_east([EAST, WEST]) == 0
    assert 0.3 < share_going_east({"any": [EAST, WEST]}) < 0.7


def test_a_delay_holds_the_plan_back(amble):
    [track] = amble.tracks(lone([{"go": [9, 5]}], delay=3))
    assert 3 < min(row["time"] for row in track if row["x"] != 5) < 3.2


def test_timers_end_in_order_whatever_order_they_began_in(amble):
    delays = [7, 2, 9, 4, 1, 8, 3, 6, 5]
    crowds = [
        {"at": [[2 * i + 1, 5]], "delay": delay, "plan": [{"leave": {"box": [0, 0, 20, 10]}}]}
        for i, delay in enumerate(delays)
    ]
    ends = [track[-1]["time"] for track in amble.tracks({"crowds": crowds})]
    assert ends == pytest.approx(delays, abs=0.11)


def test_repeats_nest(amble):
    inner = {"repeat": [{"wait": 1}], "times": 3}
    plan = [{"repeat": [inner, {"wait": 0.5}], "times": 2}, {"wait": 0.25}]
    assert amble.results(lone(plan))["time"] == 7.25


def test_an_endless_plan_runs_to_the_duration_and_is_no_failure(amble):
    scene = lone([{"repeat": [{"go": [8, 5]}, {"go": [5, 5]}]}]) | {"duration": 40}
    results = amble.results(scene)
    assert (results["time"], results["arrived"], results["unfinished"]) == (40, 0, [])

    [track] = amble.tracks(scene)
    assert len(list(groupby(row["x"] > 6.5 for row in track))) > 8


def test_waiting_for_nothing_for_ever_still_lets_time_pass(amble):
    assert amble.results(lone([{"repeat": [{"wait": 0}]}]) | {"duration": 1})["time"] == 1


@pytest.mark.parametrize(
    ("reason", "warning", "heading"),
    [("no-route", "has no route", "No route"), ("too-wide", "is too wide", "Too wide")],
)
def test_an_agent_that_cannot_get_there_is_reported_at_once(amble, basic, reason, warning, heading):
    results = amble.results(basic / f"{reason}.yaml", status=3)
    assert (results["time"], results["ending"]) == (0.05, "stuck")
    assert results["unfinished"] == [
        {
            "id": 1,
            "crowd": "0",
            "reason": reason,
            "x": 2,
            "y": 2.5,
            "floor": "ground",
            "behind": None,
            "waiting_for": None,
        }
    ]

    done = amble.run(basic / f"{reason}.yaml")
    assert f"{reason}.yaml:6:" in done.stderr
    assert f"warning: agent 1 at (2.00, 2.50) {warning}" in done.stderr
    assert heading in done.stdout


def test_the_others_finish_though_one_has_no_route(amble):
    scene = lone([{"go": [50, 5]}])
    scene["crowds"].append({"at": [[1, 1]], "plan": [{"wait": 70}]})
    results = amble.results(scene, status=3)
    assert (results["time"], results["arrived"]) == (70, 1)


def test_warnings_do_not_flood(amble):
    crowd = {"count": 100, "in": {"box": [0, 0, 20, 10]}, "plan": [{"go": [50, 5]}]}
    assert len(amble.run({"crowds": [crowd]}).stderr.splitlines()) == 11


def test_the_duration_cuts_a_walk_short(amble):
    [agent] = amble.results(lone([{"leave": EAST}]) | {"duration": 3}, status=3)["unfinished"]
    assert agent["reason"] == "out-of-time"
    assert 7 < agent["x"] <= 8


def test_a_deadlock_ends_the_run_and_says_who_is_behind_whom(amble):
    # With no method, two who meet head on in the open never step aside.
    crowd = {"at": [[2, 5], [8, 5]], "speed": 1, "plan": [{"go": {"mirror": [5, 5]}}]}
    scene = {"method": "none", "crowds": [crowd]}
    results = amble.results(scene, status=3)

    assert results["ending"] == "stuck"
    assert 60 < results["time"] < 90
    blocked = [(agent["id"], agent["reason"], agent["behind"]) for agent in results["unfinished"]]
    assert blocked == [(1, "blocked", 2), (2, "blocked", 1)]
    assert [wait["seconds"] >= 60 for wait in results["worst_waits"]] == [True, True]
    assert "behind agent 2" in amble.run(scene).stdout


def test_a_hopeless_run_ends_early_and_names_the_door_that_all_wait_for(amble):
    scene = {
        "duration": 3600,
        "walkable": [{"box": [0, 0, 10, 10]}, {"box": [10, 4, 14, 5]}],
        "doors": {"fire": {"line": [[11, 4], [11, 5]], "closed": True}},
        "crowds": [{"count": 200, "in": {"box": [0, 0, 9, 10]}, "plan": [{"leave": [13.5, 4.5]}]}],
    }
    results = amble.results(scene, status=3)
    assert (results["ending"], results["time"] < 150) == ("stuck", True)
    door = {"cause": "door", "name": "fire", "x": 11, "y": 4.5}
    assert [agent["waiting_for"] for agent in results["unfinished"]] == [door] * 200
    assert "waiting for the shut door fire at (11.00, 4.50)" in amble.run(scene).stdout


def test_those_whose_only_known_exit_is_shut_learn_of_the_other(amble):
    plan = [{"leave": {"known": {"main": 1, "side": 0.2}}}]
    scene = {
        "walkable": [{"box": [0, 0, 12, 9]}, {"box": [12, 1, 15, 2]}, {"box": [12, 7, 15, 8]}],
        "places": {"main": {"box": [14, 1, 15, 2]}, "side": {"box": [14, 7, 15, 8]}},
        "doors": {"main": {"line": [[12.5, 1], [12.5, 2]], "closed": [[8]]}},
        "crowds": [{"count": 60, "in": {"box": [0, 0, 10, 9]}, "plan": plan}],
    }
    assert amble.results(scene)["time"] < 80


def test_those_who_never_find_room_to_enter_are_waiting(amble):
    crowd = {"count": 3, "in": {"box": [1, 5, 1.1, 5.1]}, "rate": 1}
    results = amble.results({"crowds": [crowd]}, status=3)
    assert (results["agents"], results["time"]) == (1, 60)
    assert [agent["reason"] for agent in results["unfinished"]] == ["waiting", "waiting"]


def test_a_slow_rate_is_not_mistaken_for_a_deadlock(amble):
    assert amble.results({"crowds": [{"count": 2, "in": EAST, "rate": 0.01}]})["time"] == 100
