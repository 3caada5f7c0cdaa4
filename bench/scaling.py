"""Scenes that are made ten times as large, in which an agent's step should cost little more."""

import math
from collections.abc import Callable

from bench import program
from bench.contest import Schedule, cost_ratio
from bench.crowds import Setup
from bench.program import Document
from bench.table import Row

MOST_GROWTH = 2


def box(*corners: float, **keys: str) -> Document:
    return {"box": list(corners), **keys}


def queue(count: int) -> Document:
    square = box(0, 0, 200, 200)
    desks = {"at": [[100, 100], [102, 100]], "queue": [[101, 98], [101, 60]]}
    plan = [{"use": "desks", "for": 5}, {"leave": box(0, 0, 1, 5)}]
    crowd = {"count": count, "in": square, "plan": plan}
    return {"walkable": square, "spots": {"desks": desks}, "crowds": [crowd]}


def tower(count: int) -> Document:
    floors = {f"f{i}": {"elevation": 3 * i, "walkable": box(0, 0, 30, 20)} for i in range(count)}
    areas = [box(0, 0, 30, 20, floor=name) for name in floors]
    crowds = [{"count": 150, "in": area, "plan": [{"repeat": [{"go": area}]}]} for area in areas]
    return {"floors": floors, "crowds": crowds}


def timed_doors(count: int) -> Document:
    walkable = [box(0, 0, 4 * count, 4)]
    doors, crowds = {}, []
    for i in range(count):
        x, room = 4 * i, box(4 * i, 4.2, 4 * i + 3.8, 8)
        walkable += [room, box(x + 1, 3.9, x + 2, 4.3)]
        shut = [time + i * 0.37 % 7 for time in (0, 7, 14)]
        doors[f"d{i}"] = {
            "line": [[x + 1, 4.1], [x + 2, 4.1]],
            "closed": [[t, t + 3] for t in shut],
        }
        hall = box(x, 0, x + 4, 3)
        crowds.append({"count": 3, "in": hall, "plan": [{"repeat": [{"go": room}, {"go": hall}]}]})
    return {"walkable": walkable, "doors": doors, "crowds": crowds}


def seats(count: int) -> Document:
    side = math.ceil(math.sqrt(count))
    points = [[2 + 1.5 * (i % side), 2 + 1.5 * (i // side)] for i in range(count)]
    hall = box(0, 0, 4 + 1.5 * side, 4 + 1.5 * side)
    crowd = {"count": count, "in": hall, "plan": [{"use": "seats"}]}
    return {"walkable": hall, "spots": {"seats": {"at": points, "seat": True}}, "crowds": [crowd]}


def slats(count: int, near: float, far: float) -> list[Document]:
    return [box(1000 * i / count, near, 1000 * (i + 0.8) / count, far) for i in range(count)]


def exit_parts(count: int) -> Document:
    crowd = {"count": 2000, "in": box(0, 60, 1000, 90), "plan": [{"leave": "out"}]}
    places = {"out": slats(count, 99, 100)}
    return {"walkable": box(0, 0, 1000, 100), "places": places, "crowds": [crowd]}


def measure_parts(count: int) -> Document:
    crowd = {"count": 2000, "in": box(0, 60, 1000, 90), "plan": [{"leave": box(0, 0, 1000, 1)}]}
    measures = {"slats": {"area": slats(count, 60, 90)}}
    return {"walkable": box(0, 0, 1000, 100), "measures": measures, "crowds": [crowd]}


SCENES: dict[str, tuple[Callable[[int], Document], int]] = {
    "in a queue": (queue, 400),
    "storeys": (tower, 6),
    "timed doors": (timed_doors, 100),
    "seats": (seats, 1000),
    "parts of an exit": (exit_parts, 1000),
    "parts of a measure": (measure_parts, 1000),
}


def tenfold(setup: Setup) -> list[Row]:
    rows = []
    for name, (scene, size) in SCENES.items():
        entries = {
            f"{count:,}": setup.amble(
                program.save({"amble": 1} | scene(count), setup.scratch / f"scaled-{count}.json")
            )
            for count in (size, 10 * size)
        }
        work = f"{10 * size:,} {name}"
        small, large = setup.hold(work, entries, Schedule(1, 4, 100)).values()
        ratio = cost_ratio(large, small)
        measured = f"{ratio} times the cost of {size:,}"
        rows.append(Row(work, measured, f"at most {MOST_GROWTH}", ratio.value <= MOST_GROWTH))
    return rows
