"""The same scenario or floor plan, however it was typed or saved, gives the same run."""

import json
from pathlib import Path

import pytest

CLEAN = """\
amble: 1
name: Café
walkable: {box: [0, 0, 10, 6]}
guard: true
crowds:
  - count: 10
    in: {box: [0, 0, 4, 6]}
    radius: 0.25
    plan: [{go: [9, 3]}]
"""

SAVED = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "document marks": f"---\n{CLEAN}---\n",
    "other numbers": CLEAN.replace("0.25", "'.25'").replace("count: 10", "count: 1e1"),
    "a seed with a point": CLEAN + "seed: 1.0\n",
    "other truth": CLEAN.replace("true", "Yes"),
    "other corners": CLEAN.replace("[0, 0, 4, 6]", "[4, 0, 0, 6]"),
    "empty keys": CLEAN + "obstacles:\nplaces: {}\n",
    "merged keys": CLEAN.replace("radius: 0.25", "<<: {radius: 0.25, count: 3}"),
    "named places": CLEAN.replace("[9, 3]", "b") + "places: {a: {point: [9, 3]}, b: [a]}\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_scenario_reads_like_a_clean_one(amble, way):
    assert amble.results(SAVED[way])["hash"] == amble.results(CLEAN)["hash"]


@pytest.mark.parametrize("name", ["Café 🚶𠮷", r"\ud83d\udeb6", "\\🚶"])
def test_a_name_in_json_keeps_every_character(amble, name):
    assert amble.run({"name": name}).stdout.startswith(f"{name}: ")


HALL = [[[0, 0], [10, 0], [10, 6], [0, 6], [0, 0]], [[4, 2], [6, 2], [6, 4], [4, 4], [4, 2]]]
ANNEX = [[[10, 0], [14, 0], [14, 2], [10, 2], [10, 0]]]
HALL_WKT = "((0 0, 10 0, 10 6, 0 6, 0 0), (4 2, 6 2, 6 4, 4 4, 4 2))"
ANNEX_WKT = "((10 0, 14 0, 14 2, 10 2, 10 0))"
WKT = f"MULTIPOLYGON ({HALL_WKT}, {ANNEX_WKT})"


def feature(rings: list) -> dict:
    geometry = {"type": "Polygon", "coordinates": rings}
    return {"type": "Feature", "properties": {"name": 'room "1}"'}, "geometry": geometry}


PLANS = {
    "WKT": WKT,
    "WKT from Windows": "\ufeff" + WKT.replace(", ", ",\r\n") + "\r\n",
    "lower case": WKT.lower(),
    "collection": f"GEOMETRYCOLLECTION (POLYGON {HALL_WKT}, POLYGON EMPTY, POLYGON {ANNEX_WKT})",
    "one to a line": f"POLYGON {HALL_WKT}\nPOLYGON EMPTY\nPOLYGON {ANNEX_WKT}\n",
    "GeoJSON": json.dumps({"type": "MultiPolygon", "coordinates": [HALL, ANNEX]}),
    "features": json.dumps(
        {"type": "FeatureCollection", "features": [feature(HALL), feature(ANNEX)]}
    ),
}


@pytest.mark.parametrize("way", PLANS)
def test_a_plan_beside_its_scenario_has_every_room_and_hole(amble, way):
    folder = amble.folder / "site"
    folder.mkdir()
    (folder / "plan").write_bytes(PLANS[way].encode())
    (folder / "site.yaml").write_text("amble: 1\nwalkable: {file: plan}\n")
    assert " on 64 m²" in amble.run(Path("site/site.yaml")).stdout


def test_a_fault_in_geojson_names_its_feature(amble):
    features = json.dumps(
        {"type": "FeatureCollection", "features": [feature(HALL), feature(ANNEX)]}
    )
    (amble.folder / "plan").write_text("POLYGON".join(features.rsplit("Polygon", 1)))
    assert "'POLYGON' is unknown, in feature 2" in amble.refusal({"walkable": {"file": "plan"}})


def test_a_plan_in_utf16_is_refused_by_name(amble):
    (amble.folder / "plan.wkt").write_bytes(WKT.encode("utf-16"))
    assert "UTF-16" in amble.refusal({"walkable": {"file": "plan.wkt"}})
