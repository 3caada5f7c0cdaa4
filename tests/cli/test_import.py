"""`amble import` makes scenarios that run, and never misreads a plan's units."""

import json
import math
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest
import shapely
import yaml
from drawings import (
    INCHES,
    METRES,
    MILLIMETRES,
    UNITLESS,
    box,
    circle,
    drawing,
    insert,
    line,
    polyline,
    text,
)

HALL = box("walkablearea", 0, 0, 20, 10)
HALL_WKT = "POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0), (8 4, 12 4, 12 6, 8 6, 8 4))"


def try_import(amble, plan: str | bytes, *arguments, name="plan.dxf", **options):
    (amble.folder / name).write_bytes(plan.encode() if isinstance(plan, str) else plan)
    return amble.call("import", name, *arguments, "--out", "made.yaml", **options)


def imported(amble, plan, *arguments, **options) -> dict:
    """The scenario, which has run to its end, with the floor's area and the warnings added."""
    done = try_import(amble, plan, *arguments, **options)
    assert done.returncode == 0, done.stderr
    results = amble.results(Path("made.yaml"))
    assert results["arrived"] == results["agents"] > 0
    area = float(re.search(r"([\d.]+) m² of floor", done.stdout)[1])
    scene = yaml.safe_load((amble.folder / "made.yaml").read_text())
    return scene | {"area": area, "warnings": done.stderr}


def refusal(amble, plan, *arguments, **options) -> str:
    done = try_import(amble, plan, *arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert not (amble.folder / "made.yaml").exists()
    return done.stderr


def scaled(wkt: str, factor: float, origin=(0, 0)) -> str:
    return shapely.transform(shapely.from_wkt(wkt), lambda points: points * factor + origin).wkt


def test_each_layer_of_a_drawing_plays_its_role(amble):
    plan = drawing(
        box("jps-WalkableArea", 0, 0, 20, 10),
        box("Obstacles", 8, -1, 10, 3),
        circle("jps-obstacles", (14, 5), 1),
        box("exits", 19, 0, 20, 2),
        box("exits", 19, 8, 20, 10),
        box("distributions", 0, 0, 4, 4),
        box("distributions", 0, 6, 4, 10),
        circle("waypoints", (9, 8), 0.5),
        polyline("journeys", [(19.5, 1), (12, 9), (9, 8), (2, 2)], closed=False),
        text("parameters", (2, 2), "number=7\nradius=0.15"),
        text("parameters", (30, 30), "number = 3\nspeed=1.1"),
        box("furniture", 5, 5, 6, 6),
    )
    scene = imported(amble, plan, "--layer", "ignore=furniture")

    assert scene["area"] == pytest.approx(200 - 6 - math.pi, abs=0.1)
    assert scene["obstacles"][1] == {"circle": [14, 5, 1]}
    first, second = scene["crowds"]
    assert (first["in"], first["count"], first["radius"]) == ("start-1", 7, 0.15)
    assert first["plan"] == [{"via": "waypoint-1"}, {"leave": "exit-1"}]
    assert (second["in"], second["count"], second["speed"]) == ("start-2", 3, 1.1)
    assert second["plan"] == [{"leave": "exits"}]
    assert scene["warnings"] == ""


def test_only_what_shows_in_the_model_counts(amble):
    plan = drawing(
        HALL,
        box("obstacles-old", 1, 1, 5, 5),
        box("obstacles-planned", 6, 1, 9, 5),
        [*box("obstacles", 10, 1, 15, 5), 67, 1],
        off=["obstacles-old"],
        frozen=["obstacles-planned"],
    )
    assert imported(amble, plan)["area"] == 200


def test_blocks_arcs_and_loose_lines_become_areas(amble):
    corners = [(0, 0), (0, 10), (-5, 10), (-5, 0), (0, 0.0003)]
    plan = drawing(
        polyline("Fläche", [(0, 0), (20, 0, 1), (20, 10), (0, 10)]),
        *(line("Fläche", *ends) for ends in pairwise(corners)),
        insert("Möbel", "desk", (5, 5), turn=90),
        blocks={"desk": box("0", 0, 0, 2, 1)},
    )
    scene = imported(amble, plan, "--layer", "walkablearea=Fläche", "--layer", "obstacles=Möbel")
    assert scene["area"] == pytest.approx(200 + 12.5 * math.pi + 50 - 2, abs=0.1)
    assert scene["obstacles"] == [{"polygon": [[5, 5], [5, 7], [4, 7], [4, 5]]}]


def test_the_last_entity_of_a_large_block_counts(amble):
    contents = line("hatching", (0, 0), (1, 1)) * 10_000 + box("obstacles", 5, 5, 7, 7)
    plan = drawing(HALL, insert("0", "storey", (0, 0)), blocks={"storey": contents})
    assert imported(amble, plan)["area"] == 196


def test_what_cannot_be_read_is_warned_of_where_it_has_a_role(amble):
    plan = drawing(
        HALL,
        insert("obstacles", "wall", (0, 0)),
        insert("exits", "elsewhere", (0, 0)),
        [0, "IMAGE", 8, "logo"],
        blocks={"wall": [0, "AEC_WALL", 8, "0"], "elsewhere": []},
    )
    wall, reference = imported(amble, plan, "--layer", "ignore=logo")["warnings"].splitlines()
    assert "AEC_WALL on the layer 'obstacles'" in wall
    assert "exits: left out the block 'elsewhere'" in reference


def test_what_is_left_out_is_named_and_located(amble):
    plan = drawing(
        HALL,
        polyline("walkablearea", [(3, 3)] * 4),
        line("obstacles", (5, 1), (5, 9)),
        box("exits", 30, 0, 31, 1),
        line("journeys", (40, 1), (41, 1)),
        text("parameters", (1, 1), "colour=red"),
    )
    scene = imported(amble, plan)
    assert scene["area"] == 200
    for place in ["(3.000, 3.000)", "(5.000, ", "(30.000, 0.000)", "(40.000, 1.000)", "colour=red"]:
        assert place in scene["warnings"]
        assert place in (amble.folder / "made.yaml").read_text()


@pytest.mark.parametrize(
    ("units", "per_metre", "arguments"),
    [(MILLIMETRES, 1000, []), (INCHES, 1 / 0.0254, []), (MILLIMETRES, 1, ["--units", "m"])],
)
def test_a_drawings_units_are_converted(amble, units, per_metre, arguments):
    plan = drawing(box("walkablearea", 0, 0, 20 * per_metre, 10 * per_metre), units=units)
    assert imported(amble, plan, *arguments)["area"] == 200


BAD_DRAWINGS = {
    "looks like millimetres": drawing(box("walkablearea", 0, 0, 9000, 5000), units=METRES),
    "20000 by 10000 m": drawing(box("walkablearea", 0, 0, 20000, 10000), units=UNITLESS),
    "read in millimetres, this plan is 0.02 by 0.01 m": drawing(HALL, units=MILLIMETRES),
    "code 3 in $INSUNITS": drawing(HALL, units=3),
    "layers that show are 'A-FLOR', 'A-WALL'": drawing(
        box("A-FLOR", 0, 0, 9, 9), box("A-WALL", 1, 1, 2, 2)
    ),
    "no closed outline": drawing(polyline("walkablearea", [(0, 0), (9, 0), (9, 9)], closed=False)),
    "radius must be from": drawing(HALL, text("parameters", (1, 1), "radius=0,2")),
    "cut short": drawing(HALL)[:-40],
    "near line": drawing(HALL, [0, "LINE", 10, "one", 20, 1]),
    "blank lines or spaces": drawing(HALL).replace("\r\n", " \r\n"),
    "2000 by 50 m": drawing(box("walkablearea", 0, 0, 2000, 50), units=UNITLESS),
    "DWG": b"AC1027\0\0\0\0",
    "binary DXF": b"AutoCAD Binary DXF\r\n\x1a\0",
}


@pytest.mark.parametrize("cause", BAD_DRAWINGS)
def test_a_drawing_that_cannot_be_trusted_is_refused_by_name(amble, cause):
    message = refusal(amble, BAD_DRAWINGS[cause])
    assert message.startswith("plan.dxf:")
    assert cause in message


def test_a_misspelt_layer_is_refused(amble):
    assert "'A-WAL'" in refusal(amble, drawing(HALL), "--layer", "obstacles=A-WAL")


def test_without_python_a_drawing_says_what_to_install(amble):
    done = try_import(amble, drawing(HALL), env={"AMBLE_PYTHON": str(amble.folder / "none")})
    assert done.returncode == 1
    assert "python3-ezdxf" in done.stderr


def test_a_plan_is_never_written_over(amble):
    (amble.folder / "a.wkt").write_text(HALL_WKT)
    assert amble.call("import", "--out", "a.wkt", "a.wkt").returncode == 2
    assert (amble.folder / "a.wkt").read_text() == HALL_WKT


@pytest.mark.parametrize("seed", range(4))
def test_a_bare_plan_gets_a_start_and_an_exit_that_are_joined(amble, seed):
    dice = random.Random(seed)
    corners = [(dice.randrange(40), dice.randrange(40)) for _ in range(12)]
    rooms = [
        shapely.box(x, y, x + dice.randint(2, 12), y + dice.randint(2, 12)) for x, y in corners
    ]
    floor = shapely.union_all(rooms)
    assert imported(amble, floor.wkt, name="plan.wkt")["area"] == floor.area


def test_further_files_have_their_roles_in_their_names(amble):
    (amble.folder / "hall.exits.wkt").write_text(shapely.box(19, 0, 20, 2).wkt)
    (amble.folder / "start.wkt").write_text(shapely.box(0, 0, 3, 3).wkt)
    (amble.folder / "other.wkt").write_text(shapely.box(5, 0, 6, 3).wkt)
    assert "nothing says" in refusal(amble, HALL_WKT, "other.wkt", name="a.wkt")

    more = ["hall.exits.wkt", "start.wkt", "other.wkt", "--layer", "obstacles=other.wkt"]
    scene = imported(amble, HALL_WKT, *more, name="a.wkt")
    assert scene["area"] == 189
    assert [19, 2] in scene["places"]["exit-1"]["polygon"]
    assert [3, 3] in scene["places"]["start-1"]["polygon"]


def test_the_scenario_goes_to_standard_output_and_quotes_the_plans_name(amble):
    name = 'a: "b" #c.wkt'
    (amble.folder / name).write_text(HALL_WKT)
    assert amble.run(amble.call("import", name).stdout).stdout.startswith(name)


def test_millimetres_without_a_header_must_be_named(amble):
    plan = scaled(HALL_WKT, 1000)
    assert "looks like millimetres" in refusal(amble, plan, name="a.wkt")
    assert imported(amble, plan, "--units", "mm", name="a.wkt")["area"] == 192


def in_geojson(layer: str, shape) -> dict:
    geometry = json.loads(shapely.to_geojson(shape))
    return {"type": "Feature", "properties": {"layer": layer}, "geometry": geometry}


def test_longitude_and_latitude_become_metres(amble):
    """At 60° north, a degree of longitude has 55,800 m and one of latitude 111,412 m."""
    features = [
        in_geojson("walkablearea", shapely.box(10, 60, 10.001, 60.0002, ccw=False)),
        in_geojson("exits", shapely.Point(10.0009, 60.0001)),
    ]
    plan = json.dumps({"type": "FeatureCollection", "features": features})
    scene = imported(amble, plan, name="a.geojson")
    assert scene["area"] == pytest.approx(55.8 * 22.2824, abs=0.1)
    assert scene["places"]["exit-1"]["point"] == pytest.approx([50.22, 11.141], abs=0.001)
    assert "longitude 10.000000, latitude 60.000000" in (amble.folder / "made.yaml").read_text()


def test_latitude_before_longitude_is_refused_where_it_shows(amble):
    assert "swap them" in refusal(amble, scaled(HALL_WKT, 1e-5, (35, 139)), name="a.wkt")


def with_system(name: str) -> str:
    shape = json.loads(shapely.to_geojson(shapely.from_wkt(HALL_WKT)))
    return json.dumps(shape | {"crs": {"type": "name", "properties": {"name": name}}})


def test_a_named_system_in_feet_is_converted(amble):
    plan = with_system("urn:ogc:def:crs:EPSG::2263")
    assert imported(amble, plan, name="a.geojson")["area"] == 17.8
    scene = imported(amble, plan, "--units", "ft", name="a.geojson")
    assert (scene["area"], scene["warnings"]) == (17.8, "")


def test_a_further_file_in_other_units_is_refused(amble):
    (amble.folder / "obstacles.wkt").write_text(shapely.box(2000, 2000, 3000, 3000).wkt)
    assert "same units" in refusal(amble, HALL_WKT, "obstacles.wkt", name="a.wkt")


NOT_IN_METRES = {
    "looks like millimetres": scaled(HALL_WKT, 1000),
    "looks like longitude and latitude": scaled(HALL_WKT, 1e-5, (6.4, 50.9)),
    "is in longitude and latitude": "SRID=4326;POINT (6.4 50.9)",
    "in longitude and latitude, and a scenario": with_system("urn:ogc:def:crs:OGC:1.3:CRS84"),
    "Web Mercator": with_system("urn:ogc:def:crs:EPSG::3857"),
    "amble import": drawing(HALL),
}


@pytest.mark.parametrize("cause", NOT_IN_METRES)
@pytest.mark.parametrize("key", ["walkable", "obstacles"])
def test_a_scenario_refuses_a_file_that_is_not_in_metres(amble, key, cause):
    (amble.folder / "plan").write_text(NOT_IN_METRES[cause])
    assert cause in amble.refusal({key: {"file": "plan"}})


@pytest.mark.parametrize(
    ("units", "per_metre"), [("m", 1), ("cm", 100), ("mm", 1000), ("ft", 1 / 0.3048)]
)
def test_a_scenario_converts_the_units_that_it_names(amble, units, per_metre):
    (amble.folder / "plan").write_text(scaled(HALL_WKT, per_metre))
    assert " on 192 m²" in amble.run({"walkable": {"file": "plan", "units": units}}).stdout


def test_a_vast_field_is_read_in_metres_once_that_is_said(amble):
    (amble.folder / "plan").write_text(scaled(HALL_WKT, 100))
    assert " on 1920000 m²" in amble.run({"walkable": {"file": "plan", "units": "m"}}).stdout


def test_beside_a_file_in_other_units_every_file_needs_its_own(amble):
    (amble.folder / "plan").write_text(scaled(HALL_WKT, 100))
    (amble.folder / "exit").write_text("POINT (15 5)")
    scene = {"walkable": {"file": "plan", "units": "cm"}, "places": {"out": {"file": "exit"}}}
    assert "give the `units` of this file too" in amble.refusal(scene)
