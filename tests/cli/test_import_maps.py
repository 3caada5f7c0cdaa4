"""WKT and GeoJSON are read with their layers, storeys and coordinate systems."""

import json
import os
from pathlib import Path

import pyproj
import pytest
import shapely
from test_import import HALL_WKT, imported, in_geojson, refusal

PLANS = Path(__file__).parent / "plans"
HALL = shapely.box(0, 0, 20, 10)


def sample(amble, name: str, *arguments) -> dict:
    return imported(amble, (PLANS / name).read_bytes(), *arguments, name=name)


def collection(*features, **members) -> str:
    return json.dumps({"type": "FeatureCollection", "features": features} | members)


def with_properties(shape, **properties) -> dict:
    return in_geojson("", shape) | {"properties": properties}


def test_jupedsims_five_collections_have_their_roles(amble):
    scene = sample(amble, "five-parts.wkt")
    assert (scene["area"], scene["warnings"]) == (189, "")
    assert [19, 4] in scene["places"]["exit-1"]["polygon"]
    assert [1, 1] in scene["places"]["start-1"]["polygon"]
    assert scene["crowds"][0]["plan"] == [{"via": "waypoint-1"}, {"leave": "exit-1"}]


def test_some_of_jupedsims_collections_may_be_empty(amble):
    parts = [f"({HALL_WKT})", "EMPTY", "(POLYGON ((7 3, 13 3, 13 9, 7 9, 7 3)))", "EMPTY", "EMPTY"]
    plan = f"GEOMETRYCOLLECTION ({', '.join(f'GEOMETRYCOLLECTION {part}' for part in parts)})"
    scene = imported(amble, plan, name="a.wkt")
    assert scene["area"] == 192
    assert [7, 3] in scene["places"]["start-1"]["polygon"]
    assert "five collections" in amble.refusal({"walkable": {"file": "a.wkt"}})


@pytest.mark.parametrize(
    ("kind", "more"),
    [("POLYGONZ", " 1"), ("polygonm", " 1"), ("PolygonZM", " 1 2"), ("POLYGON ZM", " 1 2")],
)
def test_heights_and_measures_in_wkt_are_passed_over(amble, kind, more):
    ring = ", ".join(f"{x} {y}{more}" for x, y in HALL.exterior.coords)
    assert imported(amble, f"{kind}(({ring}))", name="a.wkt")["area"] == 200


def test_a_multipolygon_with_heights_is_read(amble):
    assert sample(amble, "joined-z.wkt")["area"] == 200


def test_a_feature_without_a_layer_is_listed_beside_those_with_one(amble):
    scene = sample(amble, "null-layer.geojson")
    assert scene["area"] == 200
    assert "1 shape with no layer; use --layer obstacles=," in scene["warnings"]
    (amble.folder / "obstacles.wkt").write_text(shapely.box(4, 1, 6, 3).wkt)
    more = "obstacles.wkt", "--layer", "walkablearea="
    assert sample(amble, "null-layer.geojson", *more)["area"] == 396


def test_a_layer_may_be_a_number(amble):
    plan = collection(
        with_properties(HALL, layer=1), with_properties(HALL.centroid.buffer(1), layer=2)
    )
    roles = "--layer", "walkablearea=1", "--layer", "obstacles=2"
    assert imported(amble, plan, *roles, name="a.geojson")["area"] == 196.9


def test_a_named_exit_is_an_exit(amble):
    door = with_properties(shapely.Point(19, 5), layer="exit", name="East")
    scene = imported(amble, collection(in_geojson("Walkable", HALL), door), name="a.geojson")
    assert scene["places"]["exit-1"] == {"point": [19, 5]}


def test_several_storeys_are_refused(amble):
    assert "`level`" in refusal(amble, (PLANS / "levels.geojson").read_bytes(), name="a.geojson")
    assert "`level`" in amble.refusal({"walkable": {"file": "a.geojson"}})


def test_a_column_of_an_indoor_map_is_an_obstacle(amble):
    plan = collection(
        with_properties(HALL, level=0, indoor="room"),
        with_properties(shapely.box(4, 1, 6, 3), level="0", indoor="column"),
    )
    assert imported(amble, plan, name="a.geojson")["area"] == 196


def surveyed(code: str, longitude: float, latitude: float, shape=HALL):
    """A shape in true metres about a site, as the system has it."""
    local = f"+proj=aeqd +lon_0={longitude} +lat_0={latitude} +ellps=WGS84"
    project = pyproj.Transformer.from_crs(local, code, always_xy=True).transform
    return shapely.transform(shape, project, interleaved=False)


def named(name: str) -> dict:
    return {"type": "name", "properties": {"name": name}}


MERCATORS = {
    "address": named("http://www.opengis.net/def/crs/EPSG/0/3857"),
    "gml": named("http://www.opengis.net/gml/srs/epsg.xml#3857"),
    "versioned": named("urn:ogc:def:crs:EPSG:6.18.3:3857"),
    "google": named("epsg:900913"),
    "esri": named("EPSG:102100"),
    "definition": named(pyproj.CRS(3857).to_wkt("WKT1_GDAL")),
    "proj": named("+proj=merc +a=6378137 +b=6378137 +units=m"),
    "code": {"type": "EPSG", "properties": {"code": 3857}},
    "link": {"type": "link", "properties": {"href": "https://example.org/ref/epsg/3857/proj4/"}},
    "text": "EPSG:3857",
}


@pytest.mark.parametrize("spelling", MERCATORS)
def test_web_mercator_is_converted_however_it_is_spelt(amble, spelling):
    plan = collection(with_properties(surveyed("EPSG:3857", 9, 52)), crs=MERCATORS[spelling])
    assert imported(amble, plan, name="a.geojson")["area"] == pytest.approx(200, abs=0.5)


@pytest.mark.parametrize(
    ("code", "site"), [(3395, (9, 52)), (4087, (9, 52)), (3413, (-45, 55)), (4258, (9, 52))]
)
def test_a_system_without_true_metres_is_converted_or_refused(amble, code, site):
    (amble.folder / "exits.wkt").write_text(
        surveyed(f"EPSG:{code}", *site, shapely.Point(10, 5)).wkt
    )
    plan = f"srid={code}; {surveyed(f'EPSG:{code}', *site).wkt}"
    scene = imported(amble, plan, "exits.wkt", name="a.wkt")
    assert scene["area"] == 200
    middle = shapely.Polygon(scene["places"]["floor"][0]["polygon"]).centroid
    assert scene["places"]["exit-1"]["point"] == pytest.approx([middle.x, middle.y], abs=0.001)
    assert "`amble import` converts it" in amble.refusal({"walkable": {"file": "a.wkt"}})


@pytest.mark.parametrize(
    ("code", "x", "y"),
    [(25832, 500_000, 5_700_000), (27700, 530_000, 180_000), (2154, 0, 0), (0, 0, 0)],
)
def test_true_metres_keep_their_coordinates(amble, code, x, y):
    """The last two are a building's own, under the name of a grid or of none."""
    (amble.folder / "plan").write_text(f"SRID={code};{shapely.box(x, y, x + 20, y + 10).wkt}")
    scene = {"walkable": {"file": "plan"}, "crowds": [{"at": [[x + 1, y + 1]]}]}
    assert " on 200 m²" in amble.run(scene).stdout


def test_a_scenario_converts_a_system_in_feet(amble):
    assert " on 167 m²" in amble.run(PLANS / "feet.yaml").stdout


def test_an_unknown_system_needs_its_units(amble):
    plan = collection(with_properties(HALL), crs=named("our site grid"))
    assert "'our site grid'" in refusal(amble, plan, name="a.geojson")
    assert imported(amble, plan, "--units", "m", name="a.geojson")["area"] == 200


def test_files_in_different_grids_are_refused(amble):
    (amble.folder / "exits.wkt").write_text("SRID=25833;POINT (10 5)")
    assert "save them alike" in refusal(amble, f"SRID=25832;{HALL_WKT}", "exits.wkt", name="a.wkt")


def test_a_plan_that_names_no_system_needs_no_python(amble):
    env = os.environ | {"AMBLE_PYTHON": str(amble.folder / "none")}
    assert imported(amble, HALL_WKT, name="a.wkt", env=env)["area"] == 192


def test_a_scenario_does_not_take_a_files_obstacles_for_floor(amble):
    column = in_geojson("obstacles", shapely.box(5, 5, 6, 6))
    (amble.folder / "a.json").write_text(collection(in_geojson("walkablearea", HALL), column))
    assert "on the layer 'obstacles'" in amble.refusal({"walkable": {"file": "a.json"}})


def test_a_scenario_written_to_standard_output_is_all_that_is_there(amble):
    (amble.folder / "a.wkt").write_text(HALL_WKT)
    done = amble.call("import", "a.wkt", "--out", "/dev/stdout")
    assert done.stdout == amble.call("import", "a.wkt").stdout != ""
