"""Ordinary scenes in random sizes, each judged against a rule of thumb or against an easier twin.

`AMBLE_SEEDS=20 pytest tests/scenes/test_families.py` tries more of each than the usual two.
"""

import math
import os
from random import Random

import pytest

pytestmark = pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("AMBLE_SEEDS", "2"))))


def box(*corners):
    return {"box": [round(value, 3) for value in corners]}


def leaving(count, start, goal, **keys):
    return {"count": count, "in": start, "plan": [{"leave": goal}]} | keys


def run(amble, seed, walkable, crowds, **keys):
    scene = {"seed": seed, "duration": 900, "walkable": walkable, "crowds": crowds} | keys
    results = amble.results(scene)
    assert results["ending"] == "finished"
    return results


def together_and_in_turn(amble, seed, walkable, crowds, **keys):
    alone = sum(run(amble, seed, walkable, [crowd], **keys)["time"] for crowd in crowds)
    return run(amble, seed, walkable, crowds, **keys)["time"], alone


@pytest.mark.xfail(reason="two hairpins in a row pass about 0.9 per metre and second", strict=False)
def test_a_crowd_fills_a_zigzag(amble, seed):
    width = Random(seed).uniform(2.5, 4)
    tips = [box(12, 0, 12.2, 9 - width), box(12.2 + width, width, 12.4 + width, 9)]
    crowds = [leaving(250, box(0, 0, 11, 9), box(23, 0, 24, 9))]
    measures = {"tip": {"line": [[12.1, 0], [12.1, 9]]}}
    results = run(amble, seed, box(0, 0, 24, 9), crowds, obstacles=tips, measures=measures)
    assert results["measures"]["tip"]["flow"] / width > 1


def test_the_quick_get_past_the_slow_on_a_pavement(amble, seed):
    pavement = box(0, 0, 70, Random(seed).uniform(2.5, 4))
    quick = leaving(5, box(0, 0, 3, 4), box(69, 0, 70, 4), speed=1.8)
    slow = {
        "count": 12,
        "in": box(6, 0, 30, 4),
        "speed": 0.5,
        "plan": [{"leave": box(50, 0, 51, 4)}],
    }
    free = run(amble, seed, pavement, [quick])["time"]
    scene = {"seed": seed, "walkable": pavement, "crowds": [quick, slow]}
    assert max(track[-1]["time"] for track in amble.tracks(scene)[:5]) < 1.3 * free


def test_overtaking_does_not_jam_two_streams_in_a_long_corridor(amble, seed):
    width = Random(seed).uniform(3.5, 5)
    speed = {"normal": [1.4, 0.2], "min": 0.8, "max": 2}
    crowds = [
        leaving(round(50 * width), box(-50, 0, 50, width), box(end, 0, end + 1, width), speed=speed)
        for end in (-121, 120)
    ]
    scene = {"seed": seed, "duration": 40, "walkable": box(-121, 0, 121, width), "crowds": crowds}
    metres = sorted(abs(track[-1]["x"] - track[0]["x"]) for track in amble.tracks(scene, status=3))
    assert metres[len(metres) // 20] > 0.5 * 40


def test_three_rooms_trade_people_through_one_small_hall(amble, seed):
    rng = Random(seed)
    door, count = rng.uniform(0.8, 1.1), rng.randint(15, 35)
    rooms = [box(-9, -3, -1.7, 3), box(1.7, -3, 9, 3), box(-1.5, 1.7, 1.5, 14)]
    ends = [box(-9, -3, -8, 3), box(8, -3, 9, 3), box(-1.5, 13, 1.5, 14)]
    between = [box(-1.5, -1.5, 1.5, 1.5), box(-2, -door / 2, 2, door / 2)]
    between.append(box(-door / 2, 0, door / 2, 2))
    crowds = [leaving(count, rooms[i], ends[(i + 1) % 3]) for i in range(3)]
    together, in_turn = together_and_in_turn(amble, seed, rooms + between, crowds)
    assert together < 1.5 * in_turn


def test_a_row_of_doors_is_used_from_end_to_end(amble, seed):
    rng = Random(seed)
    door, gap = rng.uniform(0.8, 1.1), rng.uniform(3, 6)
    doors = [box(19, 1 + k * gap, 21, 1 + k * gap + door) for k in range(3)]
    floor = [box(0, 0, 20, 16), box(20.3, 0, 24, 16), *doors]
    crowds = [leaving(300, box(0, 0, 19, 7), box(23, 0, 24, 16))]
    assert run(amble, seed, floor, crowds)["time"] < 15 + 300 / (1.5 * 3 * door)


def test_everybody_gets_to_their_own_desk_along_dead_end_aisles(amble, seed):
    rng = Random(seed)
    width = rng.uniform(0.55, 0.7)
    aisles = [box(x, 3, x + width, 7) for x in (1, 3, 5)]
    desks = [[x + width / 2, y] for x in (1, 3, 5) for y in (4, 5.2, 6.4)]
    rng.shuffle(desks)
    crowds = [
        {"at": [[0.5 + 0.8 * i, 0.6]], "delay": 5 * i, "plan": [{"go": desk}, {"wait": 150}]}
        for i, desk in enumerate(desks)
    ]
    scene = {"seed": seed, "walkable": [box(0, 0, 8, 3), *aisles], "crowds": crowds}
    for track, desk in zip(amble.tracks(scene, "--every", 100), desks, strict=True):
        assert math.dist((track[-1]["x"], track[-1]["y"]), desk) < 0.5


def test_one_who_is_driven_down_an_aisle_does_not_turn_back_before_its_end(amble, seed):
    place = Random(seed).uniform(15, 16.5)
    aisle = [box(0, 0, 10, 6), box(10, 2.5, 20, 3.5), box(20, 0, 30, 6)]
    crowds = [
        {"at": [[place, 3]], "radius": 0.3, "speed": 0.6, "plan": [{"wait": 90}]},
        {"at": [[11, 3]], "radius": 0.3, "speed": 1, "plan": [{"go": [28, 3]}]},
    ]
    stander, walker = amble.tracks({"seed": seed, "walkable": aisle, "crowds": crowds})
    assert min(b["x"] - a["x"] for a, b in zip(walker, walker[20:], strict=False)) > -0.1
    assert stander[-1]["x"] == pytest.approx(place, abs=0.1)


def test_a_crowd_gathers_round_a_point_by_a_wall(amble, seed):
    rng = Random(seed)
    count, goal = rng.randint(30, 120), [rng.uniform(12, 18), 19.5]
    crowd = {"count": count, "in": box(0, 0, 30, 8), "plan": [{"go": goal}, {"wait": 20}]}
    tracks = amble.tracks(
        {"seed": seed, "walkable": box(0, 0, 30, 20), "crowds": [crowd]}, "--every", 50
    )
    half_disc = 0.2 * math.sqrt(2 * 3 * count)  # that the bodies cover a third of
    assert max(math.dist((track[-1]["x"], track[-1]["y"]), goal) for track in tracks) < half_disc


def test_two_crowds_take_turns_on_a_stair(amble, seed):
    half = Random(seed).uniform(0.4, 0.7)
    floors = {
        "low": {"walkable": box(-8, -4, 0, 4)},
        "high": {"elevation": 3, "walkable": box(5, -4, 13, 4)},
    }
    ends = {"bottom": ("low", 0), "top": ("high", 5)}
    stair = {
        end: {"floor": floor, "edge": [[x, -half], [x, half]]} for end, (floor, x) in ends.items()
    }
    low, high = box(-8, -4, -7, 4) | {"floor": "low"}, box(12, -4, 13, 4) | {"floor": "high"}
    crowds = [
        leaving(40, box(-7, -4, 0, 4) | {"floor": "low"}, high),
        leaving(40, box(5, -4, 12, 4) | {"floor": "high"}, low),
    ]
    together, in_turn = together_and_in_turn(
        amble, seed, None, crowds, floors=floors, stairs={"s": stair}
    )
    assert together < 1.5 * in_turn


def test_a_gate_that_keeps_shutting_has_nobody_pacing(amble, seed):
    period = Random(seed).uniform(4, 12)
    ring = [box(0, 0, 30, 2), box(0, 0, 2, 8), box(0, 6, 30, 8), box(28, 0, 30, 8)]
    gate = {
        "line": [[24, 0], [24, 2]],
        "closed": [[period * k, period * (k + 1)] for k in range(1, 99, 2)],
    }
    crowds = [leaving(10, box(6, 0, 18, 2), box(28, 0, 30, 2))]
    shut = run(amble, seed, ring, crowds, doors={"gate": gate | {"closed": True}})["time"]
    assert run(amble, seed, ring, crowds, doors={"gate": gate})["time"] < 1.4 * shut


def test_a_row_of_seats_fills_from_one_end(amble, seed):
    count = Random(seed).randint(5, 12)
    seats = {"at": [[3.4 + 0.6 * i, 1.3] for i in range(count)], "seat": True, "spacing": 0.5}
    floor = [box(0, 0, 3, 5), box(3, 1, 3.2 + 0.6 * count, 1.6)]
    crowd = {"count": count, "in": box(0, 0, 2.5, 5), "plan": [{"use": "row"}]}
    assert run(amble, seed, floor, [crowd], spots={"row": seats})["time"] < 60


@pytest.mark.parametrize(("scale", "step"), [(0.1, 0.05), (25, 0.05), (1, 1 / 144), (1, 1)])
def test_a_room_empties_alike_at_any_size_and_step(amble, seed, scale, step):
    def time_to_empty(k, seconds):
        floor = [box(0, 0, 8 * k, 8 * k), box(8 * k, 3.5 * k, 11 * k, 4.5 * k)]
        body = {"radius": 0.2 * k, "speed": 1.34 * k}
        crowd = leaving(80, floor[0], box(10 * k, 3.5 * k, 11 * k, 4.5 * k), **body)
        return run(amble, seed, floor, [crowd], step=seconds)["time"]

    assert time_to_empty(scale, step) == pytest.approx(time_to_empty(1, 0.05), rel=0.2)
