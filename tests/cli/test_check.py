"""`amble check`, on small plans and on a generated city that is then broken."""

import json

import pytest
import yaml


def check(amble, scene, *arguments) -> list[dict]:
    done = amble.call("check", amble.save(scene), "--json", *arguments)
    assert done.returncode in (0, 3), done.stderr
    found = json.loads(done.stdout)["unreachable"]
    assert (done.returncode == 3) == bool(found)
    return found


def divided(gap, goal=(15, 5), **keys):
    """A hall with a wall across it, which has a gap at its south end."""
    return {
        "obstacles": [{"box": [10, gap, 10.2, 10]}],
        "crowds": [{"name": "guests", "at": [[2, 5]], "plan": [{"go": goal}]}],
    } | keys


@pytest.mark.parametrize(("gap", "cause"), [(0, "no-door"), (0.405, "too-narrow"), (0.415, None)])
def test_check_foretells_how_a_run_ends(amble, gap, cause):
    found = check(amble, divided(gap))
    assert [(item["kind"], item["cause"], item["x"], item["y"]) for item in found] == (
        [("target", cause, 15, 5)] if cause else []
    )
    amble.results(divided(gap), status=3 if cause else 0)


def test_the_largest_body_of_a_crowd_counts(amble):
    (found,) = check(amble, divided(0.6), "--set", "crowds.0.radius={uniform: [0.2, 0.3]}")
    assert (found["crowd"], found["body_width"], found["widest_body"]) == ("guests", 0.6, 0.59)
    assert not check(amble, divided(0.6), "--set", "crowds.0.radius={normal: [0.2, 0.02]}")


@pytest.mark.parametrize(
    "goal",
    [[19.95, 5], {"box": [19.9, 4, 21, 6]}, {"box": [9, 0, 20, 10]}, {"mirror": [5, 5]}],
)
def test_a_target_against_a_wall_or_partly_cut_off_will_do(amble, goal):
    gap = 1 if "19.9" in str(goal) else 0
    assert not check(amble, divided(gap, goal))
    amble.results(divided(gap, goal))


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ([30, 5], "no-floor"),
        ({"shift": [12, 0]}, "no-door"),
        ({"any": [[3, 3], [15, 5]]}, "no-door"),
    ],
)
def test_every_kind_of_target_is_checked(amble, goal, cause):
    assert [item["cause"] for item in check(amble, divided(0, goal))] == [cause]


def test_a_start_area_that_a_wall_divides_is_checked_from_both_sides(amble):
    crowd = {"count": 20, "in": {"box": [0, 0, 20, 10]}, "plan": [{"leave": [15, 5]}]}
    (found,) = check(amble, divided(0, crowds=[crowd]))
    assert found["from"]["x"] < 10


POCKET = [{"box": [0, 3, 3.2, 3.2]}, {"box": [3, 0, 3.2, 3.2]}]


@pytest.mark.parametrize(
    ("area", "is_shut_in"),
    [
        ({"box": [0, 0, 28, 20]}, True),
        ({"box": [2.7, 0, 28, 20]}, True),
        ({"box": [2.9, 0, 28, 20]}, False),  # no body fits in what it has of the room
        ({"polygon": [[2, 2], [28, 0], [28, 20], [0, 20]]}, True),
        ({"polygon": [[7, 0], [28, 0], [28, 20], [0, 20], [0, 7]]}, False),
    ],
)
def test_a_sealed_room_is_found_however_little_of_a_start_area_it_is(amble, area, is_shut_in):
    crowd = {"count": 9, "in": area, "plan": [{"leave": [29, 10]}]}
    scene = {"walkable": {"box": [0, 0, 30, 20]}, "obstacles": POCKET, "crowds": [crowd]}
    starts = [item["from"] for item in check(amble, scene)]
    assert [start["x"] < 3 and start["y"] < 3 for start in starts] == [True] * is_shut_in


def test_the_last_of_many_separate_starts_is_checked(amble):
    cells = [{"box": [2 * i, 0, 2 * i + 1, 1]} for i in range(100)]
    crowd = {"at": [[2 * i + 0.5, 0.5] for i in range(100)]}
    crowd["plan"] = [{"leave": {"box": [0, 0, 197, 1]}}]
    (found,) = check(amble, {"walkable": cells, "crowds": [crowd]})
    assert found["from"]["x"] == 198.5


def test_each_spot_is_checked(amble):
    crowd = {"at": [[2, 5]], "plan": [{"use": "desks", "for": 1}]}
    scene = divided(0, crowds=[crowd], spots={"desks": {"at": [[5, 5], [15, 5], [15, 8]]}})
    found = [(item["kind"], item["name"], item["y"]) for item in check(amble, scene)]
    assert found == [("spot", "desks", 5), ("spot", "desks", 8)]


@pytest.mark.parametrize(("closed", "causes"), [(True, ["door-shut"]), ([[0, 30]], [])])
def test_only_a_door_that_never_opens_is_a_barrier(amble, closed, causes):
    scene = divided(1, doors={"gate": {"line": [[10, 0], [10, 1]], "closed": closed}})
    assert [item["cause"] for item in check(amble, scene)] == causes


def test_the_text_says_where_and_why(amble):
    scene = """amble: 1
walkable: [{box: [0, 0, 4, 4]}, {box: [5, 0, 9, 4]}, {box: [0, 5, 9, 9]}, {box: [5, 0, 6, 9]}]
rooms:
  vault: {box: [0, 0, 4, 4]}
  shop: {box: [5, 0, 9, 4]}
  yard: {box: [0, 5, 9, 9]}
"""
    done = amble.call("check", amble.save(scene))
    assert done.returncode == 3
    assert done.stdout.splitlines() == [
        "s.yaml:4:3: room 'vault' at (2.00, 2.00) on 'ground' cannot be reached: no door",
        "1 building, 3 rooms, 0 doors, 0 stairs: 1 thing cannot be reached",
    ]


def test_bad_input_is_not_bad_news(amble):
    assert amble.call("check", amble.save({"rooms": [1]})).returncode == 2
    assert amble.call("check").returncode == 2


@pytest.fixture
def city(amble) -> dict:
    amble.call("generate", "city", "--buildings", 30, "--visitors", 20, "--out", "city.yaml")
    return yaml.safe_load((amble.folder / "city.yaml").read_text()) | {"walkable": None}


def block_doorway(part, door, share):
    """Builds a wall across this share of a doorway on the ground floor."""
    (x0, y0), (x1, y1) = part["doors"].pop(door)["line"]
    wall = {"box": [x0, y0, x0 + share * (x1 - x0), y0 + share * (y1 - y0)]}
    part["floors"]["ground"]["obstacles"].append(wall)


def test_buildings_broken_in_three_ways_are_each_named(amble, city):
    assert not check(amble, city)
    parts = city["parts"]
    houses = [
        name for name in parts if "stairs" in parts[name] and "garage" not in parts[name]["rooms"]
    ]
    walled, narrowed, stairless = houses[:3]
    block_doorway(parts[walled], "door-1", 1)
    block_doorway(parts[narrowed], "door-1", 0.5)
    del parts[stairless]["stairs"]

    def first_side_room(name):
        return list(parts[name]["rooms"])[1]

    upstairs = [name for name, room in parts[stairless]["rooms"].items() if "floor" in room]
    found = check(amble, city)
    assert {(item["building"], item["name"], item["cause"]) for item in found} == {
        (f"{walled}-1", first_side_room(walled), "no-door"),
        (f"{narrowed}-1", first_side_room(narrowed), "too-narrow"),
        *((f"{stairless}-1", room, "no-stair") for room in upstairs),
    }

    plots = {f"{each['part']}-1": each["at"] for each in city["buildings"]}
    for item in found:
        x, y = plots[item["building"]]
        assert abs(item["x"] - x) < 8 and abs(item["y"] - y) < 25


def test_a_building_that_visitors_cannot_reach_is_named(amble, city):
    city["buildings"][0]["at"][1] += 0.5  # back from the street
    assert [(item["kind"], item["building"]) for item in check(amble, city)] == [
        ("building", "house1-1")
    ]
