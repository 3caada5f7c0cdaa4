"""Small models, each with one thing that could be misread."""

import math

import pytest
import shapely

from tests.ifc.author import Author, band, box
from tests.ifc.buildings import stair_solids
from tests.ifc.imported import Imported, ifc, shape_of

NORTH, EAST = (0, 1), (1, 0)


def storey(author, name, height, has_slab=True):
    """A hall of 10 by 8 m. Gives its slab, and its walls from the south one anticlockwise."""
    author.storey(name, height)
    slab = has_slab and author.slab(box(-0.1, -0.1, 10.1, 8.1), height)
    return slab, author.walls(box(0, 0, 10, 8), height, height + 2.8)


def hall(has_slab=True):
    author = Author()
    _, walls = storey(author, "Ground", 0, has_slab)
    author.door("Front", walls[0], (1, 0), (2, 0), 0)
    return author, walls


def add_stair(author, slab, low):
    author.add("IfcStair", "Stair", author.steps((3, 7.9), EAST, 1, low, low + 3, 15))
    author.void(slab, box(3, 6.9, 7.05, 7.9), low + 2, low + 4)


def test_a_room_without_a_door_is_listed_and_its_crowd_is_a_comment(amble):
    author, _ = hall()
    author.wall((6, 0), (6, 8), 0, 2.8)
    vault = author.space("Vault", box(6.1, 0.1, 9.9, 7.9), 0)
    made = Imported(amble, author)
    assert "leads to an exit" in made.said_of(vault)
    assert '# - name: "Vault"' in made.text
    assert made.everybody_leaves()


def test_a_storey_without_a_stair_is_kept_and_listed(amble):
    author, _ = hall()
    storey(author, "Upper", 3)
    made = Imported(amble, author)
    assert made.is_free(5, 4, 3)
    assert any("Upper room 1" in each and "leads to an exit" in each for each in made.warnings)


def test_what_has_no_shape_or_no_use_is_listed(amble):
    author, _ = hall()
    unused = [
        author.add("IfcWall", "Shapeless"),
        author.wall((0, 0), (10, 0), -2, -0.2, name="Footing"),
        author.storey("Empty", 9),
        author.add("IfcStair", "Sketch", author.prism(box(8, 6, 8.05, 7), 0, 2)),
        author.add("IfcTransportElement", "Lift", author.prism(box(8, 2, 9, 3), 0, 2)),
        author.space("Sky", box(0, 0, 5, 5), 20),
    ]
    made = Imported(amble, author)
    assert all(made.said_of(entity) for entity in unused)
    assert all(f"# - {warning}\n" in made.text for warning in made.warnings)


def test_only_what_is_between_knee_and_head_is_in_the_way(amble):
    author, _ = hall()
    for x, low, high in [(2, 0, 0.02), (4, 2.1, 2.4), (6, 1.2, 1.4), (8, 0, 0.45)]:
        author.add("IfcBuildingElementProxy", "Thing", author.prism(box(x, 4, x + 1, 5), low, high))
    made = Imported(amble, author)
    assert [made.is_free(x + 0.5, 4.5, 0) for x in (2, 4, 6, 8)] == [True, True, False, False]


def test_windows_and_niches_are_no_ways_out(amble):
    author, walls = hall()
    opening = author.void(walls[2], box(1, 7.5, 2, 8.5), 0, 2.2)
    window = author.add("IfcWindow", "Shapeless")
    author.root("IfcRelFillsElement", RelatingOpeningElement=opening, RelatedBuildingElement=window)
    author.void(walls[2], box(3, 7.5, 4, 8.5), 0, 2.2)
    author.add("IfcWindow", "Unlinked", author.prism(box(3, 8, 4, 8.01), 0, 2.2))
    author.void(walls[2], box(5, 7.5, 6, 8), 0, 2.2)
    author.void(walls[2], box(7, 7.5, 8, 8.5), 0.9, 2.2)
    made = Imported(amble, author)
    assert made.exits == ["Front"]
    assert not any(made.is_free(x, 8.005, 0) for x in (1.5, 3.5, 5.5, 7.5))


def test_a_door_leads_through_every_layer_of_its_wall(amble):
    author, _ = hall()
    author.wall((0, -0.25), (10, -0.25), 0, 2.8)
    made = Imported(amble, author)
    assert not made.is_free(4, -0.25, 0)
    assert made.everybody_leaves()


def test_a_door_in_a_curtain_wall_is_an_exit(amble):
    author = Author()
    author.slab(box(0, 0, 10, 8), 0)
    author.door(
        "Glass",
        author.walls(box(0, 0, 10, 8), 0, 3, "IfcCurtainWall")[0],
        (4, 0),
        (5, 0),
        0,
        ("door", "leaf"),
    )
    made = Imported(amble, author)
    assert made.exits == ["Glass"]
    assert made.everybody_leaves()


@pytest.mark.parametrize("has_door", [True, False])
def test_a_gap_in_the_outer_wall_is_an_exit_only_for_want_of_a_door(amble, has_door):
    author = Author()
    author.slab(box(0, 0, 10, 8), 0)
    corners = [(3, 0), (10, 0), (10, 8), (0, 8), (0, 0), (1, 0)]
    walls = [author.wall(*corners[i : i + 2], 0, 3) for i in range(5)]
    author.door("Inner", author.wall((5, 0), (5, 8), 0, 3), (5, 3), (5, 4), 0)
    if has_door:
        author.door("Back", walls[1], (10, 3), (10, 4), 0)
    made = Imported(amble, author)
    assert made.exits == (["Back"] if has_door else ["gap in the walls"])
    assert made.has_people_at(2, 4, 0)
    assert made.everybody_leaves()


def test_doors_to_a_courtyard_or_a_fenced_terrace_are_no_exits(amble):
    author, walls = hall()
    author.door("Yard", author.walls(box(4, 3, 7, 6), 0, 2.8)[0], (5, 3), (6, 3), 0)
    terrace = author.door("Terrace", walls[1], (10, 3), (10, 4), 0)
    author.slab(box(10.1, 2, 12, 5), 0)
    for side in [((10, 2), (12, 2)), ((12, 2), (12, 5)), ((12, 5), (10, 5))]:
        author.add("IfcRailing", "Rail", author.prism(band(*side, 0.04), 0.95, 1))
    made = Imported(amble, author)
    assert made.exits == ["Front"]
    assert "no exit" in made.said_of(terrace)


def test_a_door_to_the_roof_is_no_exit(amble):
    author, _ = hall()
    author.storey("Roof", 3)
    add_stair(author, author.slab(box(-0.1, -0.1, 10.1, 8.1), 3, PredefinedType="ROOF"), 0)
    author.door("Roof door", author.walls(box(2.5, 5, 9, 8), 3, 5.5)[0], (7, 5), (8, 5), 3)
    made = Imported(amble, author)
    assert made.exits == ["Front"]
    assert not made.has_people_at(5, 2, 3)
    assert made.everybody_leaves()


def test_a_balconys_door_is_no_exit_even_if_there_is_no_other(amble):
    author = Author()
    storey(author, "Ground", 0)
    slab, walls = storey(author, "Upper", 3)
    add_stair(author, slab, 0)
    author.add("IfcWindow", "Window", author.prism(box(4, -0.1, 5, 0.1), 0.9, 2.2))
    author.door("French", walls[0], (1, 0), (2, 0), 3)
    made = Imported(amble, author)
    assert (made.exits, made.crowds) == ([], {})
    assert "no door leads out" in made.warnings[0]
    assert amble.call("check", amble.save(made.text)).returncode == 0


@pytest.mark.parametrize("cellar", [-3, 0])
def test_people_in_a_cellar_go_up_to_the_door(amble, cellar):
    author = Author()
    storey(author, "Cellar", cellar)
    slab, walls = storey(author, "Ground", cellar + 3)
    add_stair(author, slab, cellar)
    author.door("Front", walls[0], (1, 0), (2, 0), cellar + 3)
    made = Imported(amble, author)
    assert made.exits == ["Front"]
    assert made.has_people_at(5, 4, cellar)
    assert made.everybody_leaves()


def test_on_a_hillside_an_upper_door_is_an_exit(amble):
    author, _ = hall()
    _, walls = storey(author, "Upper", 3)
    author.door("Uphill", walls[2], (1, 8), (2, 8), 3)
    author.door("Downhill", walls[0], (1, 0), (2, 0), 3)
    hill = author.sideways(
        [(0, -1), (20, -1), (20, 3), (13, 3), (5, 0), (0, 0)], (-5, -5), NORTH, 20
    )
    author.site.Representation = author.shape([hill])
    assert Imported(amble, author).exits == ["Front", "Uphill"]


def test_an_outside_stair_ends_in_an_exit_at_its_foot(amble):
    author, _ = hall()
    _, walls = storey(author, "Upper", 3)
    author.door("Fire door", walls[1], (10, 6), (10, 7), 3)
    author.slab(box(10.1, 5.05, 11.4, 7.5), 3)
    author.add("IfcStair", "Escape", author.steps((10.3, 1), NORTH, 1, 0, 3, 15))
    made = Imported(amble, author)
    assert made.exits == ["Escape", "Front"]
    assert made.has_people_at(5, 4, 3)
    assert made.everybody_leaves()


def test_a_void_with_a_space_in_it_is_no_floor(amble):
    author, _ = hall()
    slab, _ = storey(author, "Upper", 3)
    add_stair(author, slab, 0)
    author.void(slab, box(2, 2, 5, 5), 2, 4)
    void = author.space("Open to below", box(2, 2, 5, 5), 3)
    made = Imported(amble, author)
    assert not made.is_free(3.5, 3.5, 3)
    assert "no floor" in made.said_of(void)
    assert made.everybody_leaves()


@pytest.mark.parametrize("has_spaces", [True, False])
def test_a_model_without_slabs_has_floors(amble, has_spaces):
    author, _ = hall(has_slab=False)
    author.door("Inner", author.wall((6, 0), (6, 8), 0, 2.8), (6, 3), (6, 4), 0)
    if has_spaces:
        author.space("West", box(0.1, 0.1, 5.9, 7.9), 0)
        author.space("East", box(6.1, 0.1, 9.9, 7.9), 0)
    made = Imported(amble, author)
    assert made.has_people_at(3, 4, 0) and made.has_people_at(8, 4, 0)
    assert made.everybody_leaves()


@pytest.mark.parametrize("rise", [0.15, 0.28, 0.36, 0.54, 0.9])
def test_people_get_down_from_a_raised_floor(amble, rise):
    author, _ = hall()
    author.add("IfcSlab", "Stage", author.prism(box(6, 0.1, 9.9, 7.9), 0, rise))
    author.space("Stage", box(6, 0.1, 9.9, 7.9), rise)
    if treads := round(rise / 0.18) - 1 if rise > 0.3 else 0:
        author.add(
            "IfcStair", "Steps", author.steps((6 - 0.27 * treads, 5), EAST, 1.2, 0, rise, treads)
        )
    made = Imported(amble, author)
    assert "Stage" in made.crowds
    assert made.everybody_leaves()


def test_people_pass_under_the_top_of_a_stair_and_over_its_foot(amble):
    author, _ = hall()
    slab, _ = storey(author, "Upper", 3)
    author.add("IfcStair", "Stair", author.steps((3, 7.9), EAST, 1, 0, 3, 15))
    author.void(slab, box(4, 6.9, 7.05, 7.9), 2, 4)
    for low, x, y in [(0, 6.2, 8), (3, 3.1, 8)]:
        author.add("IfcSlab", "Annexe", author.prism(box(0, 8.1, 10, 11), low - 0.2, low))
        for side in [((0, 8), (0, 11)), ((0, 11), (10, 11)), ((10, 11), (10, 8))]:
            author.wall(*side, low, low + 2.8)
        author.door("Annexe", None, (x, y), (x + 0.8, y), low, ("door", "leaf"))
    made = Imported(amble, author)
    assert made.has_people_at(5, 10, 0) and made.has_people_at(5, 10, 3)
    assert made.everybody_leaves()
    assert any("is given a short landing" in each for each in made.warnings)


def test_a_stair_stays_whole_if_a_landing_would_free_nobody(amble):
    author, _ = hall()
    slab, _ = storey(author, "Upper", 3)
    author.add("IfcStair", "Stair", author.steps((3, 7.9), EAST, 1, 0, 3, 15))
    author.void(slab, box(3, 6.9, 7.05, 7.9), 2, 4)
    author.add("IfcSlab", "Sealed", author.prism(box(0, 8.1, 10, 11), -0.2, 0))
    for side in [((0, 8), (0, 11)), ((0, 11), (10, 11)), ((10, 11), (10, 8))]:
        author.wall(*side, 0, 2.8)
    assert len(Imported(amble, author).scene["stairs"]) == 1


def test_a_wall_across_a_stair_is_not_walked_through(amble):
    author, _ = hall()
    slab, _ = storey(author, "Upper", 3)
    add_stair(author, slab, 0)
    author.wall((4, 6), (4, 8), 0, 2.8)
    made = Imported(amble, author)
    assert "stairs" not in made.scene
    assert any("'Stair'" in each and "a wall crosses" in each for each in made.warnings)


def test_a_stair_that_is_drawn_as_a_slope_is_climbed(amble):
    author, _ = hall()
    slab, _ = storey(author, "Upper", 3)
    author.add("IfcStairFlight", "Slope", author.slope((3, 7.9), EAST, 1, 0, 3, 4.5))
    author.void(slab, box(3, 6.9, 7.5, 7.9), 2, 4)
    made = Imported(amble, author)
    assert made.has_people_at(5, 4, 3)
    assert made.everybody_leaves()


def test_a_stair_makes_its_own_opening_in_a_slab_without_one(amble):
    author, _ = hall()
    storey(author, "Upper", 3)
    flights, landings, _ = stair_solids(author, "U", 0, 3, 1.1)
    stair = author.add("IfcStair", "Stair", *flights, *landings)
    made = Imported(amble, author)
    assert "the slab is opened" in made.said_of(stair)
    assert made.has_people_at(7, 4, 3)
    assert made.everybody_leaves()


def test_a_space_that_is_drawn_only_in_plan_keeps_its_name(amble):
    author, _ = hall()
    points = [author.point(corner) for corner in box(0.1, 0.1, 9.9, 7.9)]
    outline = author.make("IfcPolyline", [*points, points[0]])
    form = author.make("IfcShapeRepresentation", author.context, "FootPrint", "Curve2D", [outline])
    shape = author.make("IfcProductDefinitionShape", None, None, [form])
    author.add("IfcSpace", "101", LongName="Hall", Representation=shape)
    assert list(Imported(amble, author).crowds) == ["101 Hall"]


def test_the_door_behind_a_portico_is_an_exit(amble):
    author, _ = hall()
    author.slab(box(0, -5, 10, 0), 0)
    for x, y in [(x, -5) for x in range(0, 11, 2)] + [(x, y) for x in (0, 10) for y in (-3, -1)]:
        author.add("IfcColumn", "Column", author.prism(box(x - 0.2, y, x + 0.2, y + 0.4), 0, 3))
    assert Imported(amble, author).exits == ["Front"]


def test_each_building_of_a_site_has_its_own_ground_level(amble):
    author, _ = hall()
    author.slab(box(30, 0, 35, 5), 4)
    author.door("Lodge", author.walls(box(30, 0, 35, 5), 4, 7)[0], (31, 0), (32, 0), 4)
    made = Imported(amble, author)
    assert made.exits == ["Front", "Lodge"]
    assert made.everybody_leaves()


def test_a_door_over_another_is_no_exit_even_at_elevation_zero(amble):
    author = Author()
    _, lower = storey(author, "Garden level", -3)
    _, upper = storey(author, "Street level", 0)
    author.door("Garden", lower[0], (1, 0), (2, 0), -3)
    author.door("Balcony", upper[0], (2, 0), (3, 0), 0)
    author.door("Street", upper[2], (2, 8), (3, 8), 0)
    assert Imported(amble, author).exits == ["Garden", "Street"]


def test_a_stray_wall_far_away_is_listed(amble):
    author, _ = hall()
    stray = author.wall((5e5, 0), (5e5, 4), 0, 3)
    made = Imported(amble, author)
    assert "far from the rest" in made.said_of(stray)
    assert made.everybody_leaves()


def test_a_ceiling_across_a_stairwell_does_not_shut_it(amble):
    author, _ = hall()
    slab, _ = storey(author, "Upper", 3)
    flights, landings, well = stair_solids(author, "L", 0, 3, 1.1)
    author.add("IfcStair", "Stair", *flights, *landings)
    author.void(slab, well, 2, 4)
    author.add("IfcCovering", "Ceiling", author.prism(box(0, 0, 10, 8), 2.5, 2.55))
    assert Imported(amble, author).has_people_at(8, 4, 3)


def test_a_curved_ramp_is_walked_down(amble):
    author, _ = hall()
    author.add("IfcSlab", "Stage", author.prism(box(7, 0.1, 9.9, 3), 0, 0.9))
    author.space("Stage", box(7, 0.1, 9.9, 3), 0.9)
    corners = [
        (
            6 - radius * math.cos(i * math.pi / 12),
            3 + radius * math.sin(i * math.pi / 12),
            0.075 * i,
        )
        for i in range(13)
        for radius in (1.5, 3)
    ]
    faces = [face for i in range(1, 25, 2) for face in [(i, i + 2, i + 1), (i + 1, i + 2, i + 3)]]
    points = author.make("IfcCartesianPointList3D", corners)
    author.add("IfcRamp", "Ramp", author.make("IfcTriangulatedFaceSet", points, CoordIndex=faces))
    made = Imported(amble, author)
    assert {stair["kind"] for stair in made.scene["stairs"].values()} == {"ramp"}
    assert "Stage" in made.crowds
    assert made.everybody_leaves()


def test_a_room_that_lacks_a_wall_is_listed(amble):
    author, _ = hall()
    author.slab(box(10, 0, 16, 8), 0)
    for y in (0, 8):
        author.wall((10, y), (16, y), 0, 2.8)
    made = Imported(amble, author)
    (name,) = made.places_at(13, 4, 0)
    assert any(name in each and "open to the air" in each for each in made.warnings)


def test_treads_that_are_separate_elements_make_one_flight(amble):
    author, _ = hall()
    storey(author, "Upper", 3)
    for i in range(15):
        tread = author.prism(box(3 + 0.27 * i, 6, 3.27 + 0.27 * i, 7), 0, 3 * (i + 1) / 16)
        author.add("IfcStairFlight", "Tread", tread)
    made = Imported(amble, author)
    assert (list(made.scene["stairs"]), made.warnings) == (["Tread"], [])


def test_nobody_starts_beyond_a_gap_that_is_just_too_narrow(amble):
    author, _ = hall()
    for wall, tip in [(0, 3.805), (8, 4.195)]:
        wedge = [(5.8, wall), (6.2, wall), (6, tip)]
        author.add("IfcBuildingElementProxy", "Screen", author.prism(wedge, 0, 1))
    made = Imported(amble, author)
    (crowd,) = made.scene["crowds"]
    assert shape_of(crowd["in"]).bounds[2] < made.locate(6, 4, 0)[1].x


def test_faces_that_all_but_coincide_are_united():
    faces = [
        "11.7863 1.1004, 11.208 0.283, 11.0403 0.4016, 10.5154 0.7731, 10.7001 1.0341, "
        "11.2785 1.8515, 11.4461 1.7328, 11.971 1.3614, 11.7863 1.1004",
        "11.20796 0.28302, 10.51541 0.77305, 11.27845 1.85145, 11.20796 0.28302",
        "11.20796 0.28302, 11.27845 1.85145, 11.97101 1.36142, 11.20796 0.28302",
    ]
    whole = ifc.plane.union(shapely.from_wkt(f"POLYGON (({face}))") for face in faces)
    assert whole.area == pytest.approx(1.12, abs=0.01)
