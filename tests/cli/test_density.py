"""The density about a person, from which the level of service and a report's maps come."""

import math
import statistics

import pytest
from reports import Page


def standing(points, name="all"):
    return {"name": name, "at": points, "plan": [{"wait": 1}]}


def lattice(length, width, spacing):
    """One person in the middle of each square."""
    along, across = (
        [spacing * (i + 0.5) for i in range(round(side / spacing))] for side in (length, width)
    )
    return [[x, y] for x in along for y in across]


def turned(points, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [[0.13 + x * cos - y * sin, 0.29 + x * sin + y * cos] for x, y in points]


@pytest.mark.parametrize(
    ("width", "spacing", "degrees"), [(0.6, 0.6, 0), (1.2, 0.6, 30), (2.4, 0.8, 0), (12, 1.2, 30)]
)
def test_an_even_crowd_has_its_density_at_any_width(amble, width, spacing, degrees):
    outline = turned([[0, 0], [24, 0], [24, width], [0, width]], degrees)
    crowd = standing(turned(lattice(24, width, spacing), degrees))
    amble.results({"walkable": {"polygon": outline}, "crowds": [crowd]}, "--report", "r.html")
    cells = Page(amble.folder / "r.html").data("service-queues")
    mean = statistics.mean(float(cell["density"]) for cell in cells)
    assert mean == pytest.approx(spacing**-2, rel=0.1)


@pytest.mark.parametrize(("length", "width"), [(30, 0.6), (30, 1.2), (2, 1)])
def test_somebody_alone_has_the_best_service_however_narrow_the_place(amble, length, width):
    walker = {"at": [[0.3, width / 2]], "plan": [{"go": [length - 0.3, width / 2]}]}
    scene = {"walkable": {"box": [0, 0, length, width]}, "crowds": [walker], "details": True}
    assert amble.results(scene)["details"]["service"]["walkways"]["A"] == 100


def rooms(gap):
    return {"walkable": [{"box": [0, 0, 2, 3]}, {"box": [2 + gap, 0, 8, 3]}]}


HALL = {"walkable": {"box": [0, 0, 8, 6]}}
PARTITIONS = {
    "wall": rooms(0.1),
    "hairline": rooms(0.002),
    "open at its far end": HALL | {"obstacles": {"box": [2, 0, 2.05, 5]}},
    "shut door": HALL | {"doors": {"d": {"line": [[2.02, 0], [2.02, 6]], "closed": [[0, 9]]}}},
}


@pytest.mark.parametrize("partition", PARTITIONS)
def test_those_behind_a_partition_do_not_count(amble, partition):
    crowds = [standing(lattice(2, 3, 0.5), "packed"), standing([[2.35, 0.4]], "alone")]
    amble.results(PARTITIONS[partition] | {"crowds": crowds}, "--report", "r.html")
    page = Page(amble.folder / "r.html")
    maps = ("service-queues", "density", 6.25), ("density", "peak_density", 2.25)
    for chart, column, area in maps:
        [alone] = [float(cell[column]) for cell in page.data(chart) if float(cell["x"]) > 2]
        assert alone == pytest.approx(1 / area, abs=0.01)
        assert max(float(cell[column]) for cell in page.data(chart)) > 3
