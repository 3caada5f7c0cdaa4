"""Spots, choices and walkways, as scenario files give them, and an hour in the lab."""

import math
from itertools import groupby

import pandas as pd
import pytest
import yaml

CELL = {"walkable": [{"box": [0, 0, 20, 10]}, {"box": [30, 0, 34, 4]}]}  # with no way in
BARRED = [32, 2]


def lone(plan, **keys):
    return {"crowds": [{"at": [[5, 5]], "speed": 1, "plan": plan}]} | keys


def near(row, point, distance=0.1):
    return math.dist((row["x"], row["y"]), point) < distance


def share_leaving_east(amble, step):
    crowd = {"count": 200, "in": {"box": [3, 0, 17, 10]}, "rate": 5, "plan": [step]}
    tracks = amble.tracks({"crowds": [crowd]}, "--every", 5)
    return sum(track[-1]["x"] > 10 for track in tracks) / len(tracks)


def test_targets_and_branches_are_chosen_by_their_weights(amble):
    east, west = {"box": [18, 0, 20, 10]}, {"box": [0, 0, 2, 10]}
    targets = {"leave": {"any": [east, west, BARRED], "weights": [4, 1, 0]}}
    branches = {"choose": [{"plan": [{"leave": east}]}, {"weight": 4, "plan": [{"leave": west}]}]}
    assert share_leaving_east(amble, targets) == pytest.approx(0.8, abs=0.09)
    assert share_leaving_east(amble, branches) == pytest.approx(0.2, abs=0.09)


def test_a_plan_goes_on_after_whichever_branch_it_took(amble):
    stops = {"a": (2, 2), "b": (2, 8), "c": (8, 8), "home": (8, 2)}
    branches = [{"plan": [{"go": stops["a"]}]}, {"plan": [{"go": stops["b"]}, {"go": stops["c"]}]}]
    plan = [{"repeat": [{"choose": branches}, {"go": stops["home"]}], "times": 12}]
    [track] = amble.tracks(lone(plan))
    seen = (name for row in track for name, point in stops.items() if near(row, point))
    laps = "".join(name for name, _ in groupby(seen)).split("home")
    assert (len(laps), set(laps)) == (13, {"a", "bc", ""})


@pytest.mark.parametrize(
    "step",
    [
        {"go": {"any": [BARRED, [9, 5]], "weights": [10, 1]}},
        {"choose": [{"weight": 10, "plan": [{"go": BARRED}]}, {"plan": [{"go": [9, 5]}]}]},
        {"choose": [{"weight": 10, "plan": [{"use": "cell"}]}, {"plan": [{"go": [9, 5]}]}]},
        {
            "choose": [
                {"weight": 5, "plan": [{"go": {"any": [BARRED]}}]},
                {"plan": [{"go": [9, 5]}]},
            ]
        },
    ],
)
def test_a_choice_with_no_route_is_made_again_after_a_pause(amble, step):
    [track] = amble.tracks(lone([step], spots={"cell": {"at": [BARRED]}}) | CELL)
    assert min(row["time"] for row in track if row["x"] != 5) > 1
    assert near(track[-1], (9, 5))


def test_a_run_ends_when_no_choice_has_a_route(amble):
    results = amble.results(lone([{"go": {"any": [BARRED]}}]) | CELL, status=3)
    assert (results["ending"], results["unfinished"][0]["reason"]) == ("stuck", "no-route")


def test_a_spot_is_used_for_its_time_and_then_passed_on_even_if_the_plan_ends(amble):
    crowd = {"at": [[3, 3], [3, 5], [3, 7]], "plan": [{"use": "tap", "for": 5}]}
    tracks = amble.tracks({"spots": {"tap": {"at": [[10, 5]]}}, "crowds": [crowd]})
    for track in tracks:
        assert 5 <= 0.05 * sum(near(row, (10, 5)) for row in track) < 6.5


def test_without_a_time_a_spot_is_kept_and_others_are_left_waiting(amble):
    crowd = {"at": [[3, 3], [3, 7]], "plan": [{"use": "chair"}]}
    scene = {"spots": {"chair": {"at": [[10, 5]], "seat": True}}, "crowds": [crowd]}
    results = amble.results(scene, status=3)
    assert (results["ending"], results["arrived"]) == ("stuck", 1)
    assert [held["reason"] for held in results["unfinished"]] == ["waiting"]


def test_the_members_of_a_crowd_own_its_spots_in_turn(amble):
    desks = {"at": [[16, 8], {"at": [4, 5], "owner": "boss"}, [16, 2]], "owner": "staff"}
    crowds = [
        {"name": "boss", "at": [[15, 5]], "plan": [{"use": "desks"}]},
        {"name": "staff", "at": [[3, 2], [3, 8]], "plan": [{"use": "desks"}]},
    ]
    tracks = amble.tracks({"spots": {"desks": desks}, "crowds": crowds})
    assert all(map(near, (track[-1] for track in tracks), [(4, 5), (16, 8), (16, 2)]))


def test_a_crowd_keeps_to_the_walkways_unless_it_is_told_otherwise(amble):
    graph = {"waypoints": {"a": [2, 2], "b": [10, 9], "c": [18, 2]}, "links": [["a", "b", "c"]]}
    scene = {"walkways": graph, "crowds": [{"at": [[1, 1]], "plan": [{"go": [19, 1]}]}]}

    def furthest_north(*settings):
        return max(row["y"] for row in amble.rows(scene, *(f"--set={s}" for s in settings)))

    assert furthest_north() > 8.3
    assert furthest_north("routing=shortest") < 1.1
    assert furthest_north("routing=shortest", "crowds.0.routing=walkways") > 8.3


def test_walkways_and_queues_reach_upstairs_with_the_same_bits_on_any_threads(amble):
    hall = {"walkable": {"box": [0, 0, 24, 12]}}

    def flight(y):
        top = {"floor": "first", "edge": [[14, y], [14, y + 2]]}
        return {"bottom": {"edge": [[8, y], [8, y + 2]]}, "top": top}

    scene = {
        "walkable": None,
        "floors": {"ground": hall, "first": hall | {"elevation": 3}},
        "stairs": {"near": flight(0), "far": flight(10)},
        "walkways": {
            "waypoints": {"foot": [6, 11], "head": {"at": [16, 11], "floor": "first"}},
            "links": [["foot", "head"]],
        },
        "spots": {"tap": {"at": [[23, 4]], "floor": "first", "queue": [[21, 4], [18, 4]]}},
        "crowds": [{"count": 6, "in": {"box": [0, 3, 4, 5]}, "plan": [{"use": "tap", "for": 2}]}],
    }
    for track in amble.tracks(scene):
        assert [floor for floor, _ in groupby(row["floor"] for row in track)] == [
            "ground",
            "far",
            "first",
        ]
        assert any(near(row, (23, 4)) for row in track)
    assert "far" not in {row["floor"] for row in amble.rows(scene, "--set", "routing=shortest")}
    assert len({amble.results(scene, "--threads", count)["hash"] for count in (1, 3)}) == 1


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        ("spots: {s: {at: [1, 2]}}", "[[2, 7], [3, 7]]"),
        ("spots: {s: {at: [[10, 5]]}}", "in an obstacle"),
        ("spots: {s: {at: [[2, 2]], queue: [[3, 5], [15, 5]]}}", "through a wall"),
        ("spots: {s: {at: [[2, 2]], queue: [3, 5]}}", "two or more points"),
        ("spots: {s: {at: [[2, 2]], facing: [0, 1], towards: [1, 1]}}", "not both"),
        ("spots: {s: {at: [[2, 2]], owner: nobody}}", "unknown crowd"),
        ("crowds: [{at: [[1, 1]], plan: [{use: tea}]}]", "add it under `spots`"),
        ("crowds: [{at: [[1, 1]], plan: [{go: [2, 2], for: 3}]}]", "beside `use`"),
        ("crowds: [{at: [[1, 1]], plan: [{go: {any: [[2, 2]], weights: [1, 2]}}]}]", "for each"),
        ("crowds: [{at: [[1, 1]], plan: [{choose: [{weight: 0, plan: [{wait: 1}]}]}]}]", "zero"),
        (
            "crowds: [{at: [[1, 1]], plan: [{choose: [{plan: [{leave: [2, 2]}]}]}, {wait: 1}]}]",
            "never",
        ),
        ("walkways: {waypoints: {a: [2, 5], b: [18, 5]}, links: [[a, b]]}", "through a wall"),
        ("walkways: {waypoints: {a: [2, 5], b: [3, 5]}, links: [a, b]}", "a list of two or more"),
        ("walkways: {waypoints: {hall: [2, 5]}, links: [[hall, hal]]}", "'hall'"),
        ("routing: walkways", "no waypoints"),
    ],
)
def test_a_mistake_in_daily_life_is_pointed_to(amble, mistake, advice):
    room = "amble: 1\nwalkable: {box: [0, 0, 20, 10]}\nobstacles: {box: [9, 2, 11, 8]}\n"
    message = amble.refusal(room + mistake)
    assert message.startswith("s.yaml:4:")
    assert advice in message


@pytest.mark.parametrize("routing", ["walkways", "shortest"])
def test_an_hour_in_the_lab(amble, examples, routing):
    lab = examples / "lab.yaml"
    options = ["--set", f"routing={routing}", "--threads", 1, "--every", 10]
    results = amble.results(lab, *options, "--trajectory", "lab.csv")
    assert results["closest_distance"] >= 0.55
    assert all(wait["seconds"] < 15 for wait in results["worst_waits"])

    rows = pd.read_csv(amble.folder / "lab.csv")
    for desk in yaml.safe_load(lab.read_text())["spots"]["desks"]["at"]:
        track = rows[rows.crowd == desk["owner"]]
        at_desk = (track.x - desk["at"][0]) ** 2 + (track.y - desk["at"][1]) ** 2 < 0.2**2
        spells = track[at_desk].groupby((at_desk != at_desk.shift()).cumsum())
        stays = [spell for _, spell in spells if len(spell) > 20]
        assert pd.Series([0, *(stay.time.min() for stay in stays), 3600]).diff().max() < 450
        for stay in stays:  # but for sitting down and getting up
            assert len(stay[["x", "y"]].iloc[3:-3].drop_duplicates()) == 1


def behind_a_door(door: dict, desks=((3, 3), (15, 3)), people=((6, 3),)) -> dict:
    """The nearer desk is behind the door."""
    return {
        "duration": 100,
        "obstacles": {"box": [4, 1, 4.2, 10]},
        "doors": {"d": {"line": [[4.1, 0], [4.1, 1]]} | door},
        "spots": {"desk": {"at": desks}},
        "crowds": [{"at": people, "plan": [{"use": "desk", "for": 1}, {"leave": [19, 9]}]}],
    }


@pytest.mark.parametrize(
    "door", [{"closed": True}, {"closed": True, "known": False}, {"closed": [[0.5]]}]
)
def test_nobody_keeps_a_spot_behind_a_shut_door_while_another_will_do(amble, door):
    assert amble.results(behind_a_door(door, people=[[6, 3], [6, 5]]))["arrived"] == 2


def test_with_every_spot_behind_a_shut_door_an_agent_waits_for_it_to_open(amble):
    results = amble.results(behind_a_door({"closed": [[0, 20]]}, desks=[[3, 3]]))
    assert results["arrived"] == 1 and results["time"] > 20
