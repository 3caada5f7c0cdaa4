"""Parts that are placed many times, their rooms and residents, and rooms as targets."""

import itertools
import math

import pytest

# Three rooms in a row, 4 m each, with a doorway of 1 m between each and the next.
TERRACE = {
    "walkable": {"box": [0, 0, 12, 4]},
    "obstacles": [{"box": [4, 0, 4.1, 3]}, {"box": [8, 0, 8.1, 3]}],
    "rooms": {
        "west": {"box": [0, 0, 4, 4]},
        "middle": {"box": [4.1, 0, 8, 4]},
        "east": {"box": [8.1, 0, 12, 4]},
    },
}
STREET = {"box": [-50, -3, 150, 0]}


def wander(**target):
    return [{"repeat": [{"go": {"room": "any"} | target}, {"wait": 1}]}]


def town(plan, *buildings, part=TERRACE, **keys):
    residents = [{"count": 1, "in": ["west"], "plan": plan}]
    return {
        "walkable": None,
        "parts": {"terrace": part | {"residents": residents}},
        "buildings": [{"part": "terrace", "at": [0, 0]} | each for each in buildings or [{}]],
    } | keys


def stops(track):
    """Where an agent stood still for a second, as its plan's `wait` makes it."""
    runs = itertools.groupby(track, lambda row: (round(row["x"], 1), round(row["y"], 1)))
    return [place for place, rows in runs if len(list(rows)) >= 12]


@pytest.mark.parametrize(("turn", "mirror"), [(0, False), (90, False), (0, True), (-37, True)])
def test_a_part_is_mirrored_then_turned_then_moved(amble, turn, mirror):
    scene = town([{"go": {"room": "east"}}], {"at": [30, 20], "turn": turn, "mirror": mirror})
    (track,) = amble.tracks(scene)

    def in_part(row):
        x, y, angle = row["x"] - 30, row["y"] - 20, math.radians(-turn)
        x, y = x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
        return -x if mirror else x, y

    path = [in_part(row) for row in track]
    assert path[0][0] < 4 and path[-1][0] > 8.1
    assert min(y for x, y in path if 3.95 < x < 4.15) > 3


@pytest.mark.parametrize("mirror", [False, True])
def test_a_mirrored_leaf_opens_into_the_same_room(amble, mirror):
    # Hinged by the side wall, it rests at 75 degrees; its tip is then 0.26 m from that wall.
    part = TERRACE | {"doors": {"inner": {"line": [[4.1, 4], [4.1, 3]], "leaf": "left"}}}
    side = -1 if mirror else 1
    scene = town([], {"mirror": mirror, "residents": 0}, part=part)

    def moved(x):
        return "moved" in amble.run(scene | {"crowds": [{"at": [[side * x, 3.7]]}]}).stderr

    assert moved(4.9) and not moved(3.3)


def test_each_building_has_its_own_residents_and_stairs(amble):
    hall = {"walkable": {"box": [0, 0, 12, 4]}}
    part = {
        "floors": {"ground": hall, "first": hall},
        "stairs": {
            "main": {
                "bottom": {"edge": [[3, 0], [3, 1.5]]},
                "top": {"edge": [[8, 0], [8, 1.5]], "floor": "first"},
            }
        },
        "rooms": {"west": hall["walkable"], "attic": hall["walkable"] | {"floor": "first"}},
    }
    scene = town(
        [{"go": {"room": "attic"}}],
        {},
        {"at": [20, 0], "residents": 2, "name": "inn"},
        part=part,
        floors={"ground": {}, "first": {"elevation": 3}},
    )
    tracks = amble.tracks(scene)
    assert [{row["floor"] for row in track} - {"ground", "first"} for track in tracks] == [
        {"terrace-1/main"},
        {"inn/main"},
        {"inn/main"},
    ]
    assert {track[-1]["floor"] for track in tracks} == {"first"}


def test_a_wanderer_picks_another_room_of_its_own_building(amble):
    scene = town(wander(), {}, {"at": [20, 0], "residents": 0}, walkable=STREET, duration=200)
    scene["parts"]["terrace"]["obstacles"] = [*TERRACE["obstacles"], {"box": [1, 0, 12, 0]}]
    rooms = [int(x // 4.05) for x, _ in stops(amble.tracks(scene)[0])]
    assert len(rooms) > 15 and set(rooms) == {0, 1, 2}
    assert all(one != other for one, other in itertools.pairwise(rooms))


def test_a_room_with_no_route_costs_a_second_and_a_new_choice(amble):
    part = TERRACE | {"obstacles": [{"box": [4, 0, 4.1, 3]}, {"box": [8, 0, 8.1, 4]}]}
    homes = [{"at": [20 * i, 0]} for i in range(20)]
    tracks = amble.tracks(town([{"go": {"room": "any"}}], *homes, part=part))
    assert all(4 < track[-1]["x"] % 20 < 8 for track in tracks)

    delays = [next(row["time"] for row in track if row["x"] != track[0]["x"]) for track in tracks]
    assert min(delays) < 0.3 and any(1 <= delay < 1.4 for delay in delays)
    assert not any(0.3 <= delay < 1 for delay in delays)


def test_a_visitor_calls_next_door_and_comes_home(amble):
    plan = [
        {"go": {"room": "any", "building": "other"}},
        {"wait": 1},
        {"go": {"room": "any"}},
        {"wait": 1},
        {"go": {"room": "any", "building": "home"}},
        {"wait": 1},
    ]
    scene = town(plan, {}, {"at": [20, 0], "residents": 0}, walkable=STREET)
    assert [int(x // 20) for x, _ in stops(amble.tracks(scene)[0])] == [1, 1, 0]


def test_a_scenario_may_have_rooms_of_its_own(amble):
    crowd = {"at": [[1, 1]], "plan": [{"go": {"room": "east"}}]}
    assert amble.tracks(TERRACE | {"crowds": [crowd]})[0][-1]["x"] > 8.1


def test_a_stranger_makes_for_the_nearest_building(amble):
    crowd = {"at": [[90, -1]], "plan": [{"go": {"room": "any"}}]}
    homes = [{"at": [x, 0], "residents": 0} for x in (0, 70, 130)]
    end = amble.tracks(town([], *homes, walkable=STREET, crowds=[crowd]))[0][-1]
    assert 70 < end["x"] < 82 and end["y"] > 0


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (town([], {"part": "terace"}), "'terrace'"),
        (town([], {"at": None}), "what to build and where"),
        (town([], {"residents": [1, 2]}), "one count for each crowd"),
        (town([], {"name": "inn"}, {"name": "inn"}), "another building is called 'inn'"),
        (town([], {"residents": 9000}), "do not fit"),
        (town([{"go": {"room": "est"}}]), "unknown room 'est'"),
        (town(wander(building="others")), "'other'"),
        (town([{"go": {"room": "east", "building": "other"}}]), "own building"),
        (town([], part={"walkable": STREET}), "give this part `rooms`"),
        (town([], part=TERRACE | {"floors": {"attic": {}}}), "unknown floor 'attic'"),
        (town([], part=TERRACE | {"doors": {"d": {"line": [[2, 1], [2, 2]]}}}), "meets no wall"),
        ({"crowds": [{"at": [[1, 1]], "plan": wander()}]}, "no rooms to go to"),
    ],
)
def test_mistakes_are_refused_with_their_place(amble, scene, words):
    message = amble.refusal(scene)
    assert message.startswith("s.yaml:1:") and words in message
