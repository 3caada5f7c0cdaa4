"""`amble import` makes one place of each region, and gives each start area what is said of it."""

import pytest
import shapely
from drawings import box, drawing, line, text
from test_import import HALL, imported, refusal
from test_import_drawings import area_of, corners, hall, outline, saved
from test_import_maps import collection, with_properties

EXIT = box("exits", 19, 4, 20, 6)
START = box("start", 1, 1, 7, 9)


def counts(scene: dict) -> list[int]:
    return [crowd["count"] for crowd in scene["crowds"]]


def hatch(space, layer: str, *loops):
    made = space.add_hatch(dxfattribs={"layer": layer})
    for sides in loops:
        made.paths.add_polyline_path(corners(*sides))
    return made


def test_an_outline_and_its_hatch_are_one_place(amble):
    space = hall()
    hatch(space, "distributions", (1, 1, 3, 3))
    hatch(space, "exits", (19, 1, 20, 3))
    space.add_text("number=6", dxfattribs={"layer": "parameters", "insert": (30, 30)})
    scene = imported(amble, saved(space))
    assert (counts(scene), scene["places"]["exits"], scene["warnings"]) == ([6], ["exit-1"], "")


def test_a_hatched_circle_is_that_circle(amble):
    space = hall()
    hatch(space, "waypoints").paths.add_edge_path().add_arc((10, 5), 4)
    space.add_circle((10, 5), 4, dxfattribs={"layer": "waypoints"})
    places = imported(amble, saved(space))["places"]
    assert places["waypoint-1"] == {"circle": [10, 5, 4]} and "waypoint-2" not in places


def test_a_hatch_keeps_its_islands_beside_its_outline(amble):
    space = hall()
    outline(space, "start", 5, 1, 10, 9)
    hatch(space, "start", (5, 1, 10, 9), (6, 2, 8, 4))
    places = imported(amble, saved(space))["places"]
    assert area_of(places["start-2"]).area == 36 and "start-3" not in places


@pytest.mark.parametrize(("shift", "exits"), [(0, 1), (0.0008, 1), (0.02, 2)])
def test_a_copy_is_the_same_place_within_the_tolerance(amble, shift, exits):
    plan = drawing(HALL, box("exits", 19, 4, 19.1, 5), box("exits", 19 + shift, 4, 19.1 + shift, 5))
    assert len(imported(amble, plan)["places"]["exits"]) == exits


def test_a_copy_of_a_journey_takes_no_second_share(amble):
    north, south = line("journeys", (2, 2), (19.5, 9)), line("journeys", (2, 2), (19.5, 5))
    places = START, EXIT, box("exits", 19, 8, 20, 10)
    plan = drawing(HALL, *places, north, north, south, text("parameters", (2, 2), "number=12"))
    assert counts(imported(amble, plan)) == [6, 6]


@pytest.mark.parametrize("order", [1, -1])
def test_a_text_and_a_journey_belong_to_the_smallest_area_that_holds_them(amble, order):
    plan = drawing(
        HALL,
        EXIT,
        *[START, box("start", 2, 2, 4, 4)][::order],
        text("parameters", (5, 8), "number=20"),
        text("parameters", (3, 3), "number=3\nspeed=0.9"),
        line("journeys", (3, 3), (19.5, 5)),
    )
    small, large = imported(amble, plan)["crowds"]
    assert (small["count"], small["speed"], small["plan"]) == (3, 0.9, [{"leave": "exit-1"}])
    assert (large["count"], large.get("speed")) == (20, None)


@pytest.mark.parametrize(("x", "reason"), [(2, "the same start area"), (12, "both are for all")])
@pytest.mark.parametrize(
    "texts", [("number=3", "number=7"), ("speed=1", "speed=2"), ("radius=0.2", "radius=0.3")]
)
def test_texts_that_disagree_are_refused_by_name(amble, texts, x, reason):
    first, second = texts
    said = refusal(
        amble,
        drawing(HALL, START, text("parameters", (x, 2), first), text("parameters", (x, 3), second)),
    )
    assert f"'{first}' at ({x}.000, 2.000)" in said and f"'{second}' at ({x}.000, 3.000)" in said
    assert reason in said


def test_texts_may_agree(amble):
    twice = [text("parameters", (2, y), "number=4") for y in (2, 3)]
    scene = imported(amble, drawing(HALL, START, EXIT, *twice))
    assert (counts(scene), scene["warnings"]) == ([4], "")


def test_a_text_for_all_that_none_needs_is_warned_of(amble):
    texts = text("parameters", (2, 2), "number=4"), text("parameters", (12, 2), "number=9")
    scene = imported(amble, drawing(HALL, START, EXIT, *texts))
    assert counts(scene) == [4] and "left out the text 'number=9'" in scene["warnings"]


def test_the_text_of_an_area_off_the_floor_is_for_no_other(amble):
    away = box("start", 30, 0, 34, 4), text("parameters", (32, 2), "speed=3")
    scene = imported(amble, drawing(HALL, *away, START, EXIT))
    assert "speed" not in scene["crowds"][0]
    assert "left out the text at (32.000, 2.000)" in scene["warnings"]


def yard(*features) -> str:
    floor = with_properties(shapely.box(0, 0, 20, 10), layer="walkable", surface="gravel")
    return collection(floor, *features)


def start(*sides, **properties) -> dict:
    return with_properties(shapely.box(*sides), layer="start", **properties)


def test_a_start_areas_properties_are_its_parameters(amble):
    plan = yard(start(1, 1, 5, 9, number=7, Speed="1.1", radius=0.15, note=None, level=0))
    scene = imported(amble, plan, name="a.geojson")
    (crowd,) = scene["crowds"]
    assert (crowd["count"], crowd["speed"], crowd["radius"]) == (7, 1.1, 0.15)
    assert scene["warnings"] == ""


def test_properties_stay_with_their_area_when_others_are_dropped_or_merged(amble):
    plan = yard(start(30, 1, 35, 9, number=2), start(1, 1, 5, 9), start(1, 1, 5, 9, number=7))
    assert counts(imported(amble, plan, name="a.geojson")) == [7]


@pytest.mark.parametrize(("number", "shares"), [(12, [3, 9]), (1, [0, 1])])
def test_the_parts_of_a_start_area_share_its_number(amble, number, shares):
    parts = shapely.MultiPolygon([shapely.box(1, 1, 3, 5), shapely.box(4, 1, 10, 5)])
    plan = yard(with_properties(parts, layer="start", number=number))
    assert counts(imported(amble, plan, name="a.geojson")) == shares


def test_a_property_that_is_wrong_or_contradicted_is_refused(amble):
    plan = yard(start(1, 1, 5, 9, number="many"))
    assert "'number=many' at (5.000, 1.000), number must" in refusal(amble, plan, name="a.geojson")
    label = with_properties(shapely.Point(2, 2), layer="parameters", text="number=3")
    said = refusal(amble, yard(start(1, 1, 5, 9, number=7), label), name="a.geojson")
    assert "property 'number=7'" in said and "text 'number=3'" in said


def test_properties_without_effect_are_listed(amble):
    gate = with_properties(shapely.box(19, 4, 20, 6), layer="exits", name="North gate", number=2)
    plan = yard(gate, start(1, 1, 5, 9, number=7, delay=30))
    exits, starts = imported(amble, plan, name="a.geojson")["warnings"].splitlines()
    assert "exits: left out properties such as 'name=North gate', 'number=2';" in exits
    assert "such as 'delay=30';" in starts
