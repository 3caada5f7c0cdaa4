"""How many people each room gets."""

import pytest

from tests.ifc.author import Author, box
from tests.ifc.imported import Imported
from tests.ifc.test_geometry import hall

PSET = "Pset_SpaceOccupancyRequirements"


def number(count):
    return {"OccupancyNumber": ("IfcCountMeasure", count)}


def row_of_rooms(rooms, **options):
    """Each is of 20 m², and has a name and what the model states of it."""
    author = Author(**options)
    outline = box(0, 0, 4 * len(rooms), 5)
    author.slab(outline, 0)
    author.door("Front", author.walls(outline, 0, 3)[0], (1, 0), (2, 0), 0)
    for i, (name, stated) in enumerate(rooms.items()):
        space = author.space(name, box(4 * i, 0, 4 * i + 4, 5), 0)
        if stated:
            author.state(space, PSET, **stated)
    return author


@pytest.mark.parametrize("schema", ["IFC2X3", "IFC4X3"])
def test_the_models_own_occupancy_comes_before_any_guess(amble, schema):
    rooms = {
        "Class": number(12),
        "Canteen": number(3) | {"OccupancyNumberPeak": ("IfcCountMeasure", 9)},
        "Studio": {"AreaPerOccupant": ("IfcAreaMeasure", 4.0)},
        "Plant": number(0),
        "Office": {},
        "Store": {},
        "Book store": number(4),
        "B12": {"OccupancyType": ("IfcLabel", "Storage")},
    }
    made = Imported(amble, row_of_rooms(rooms, schema=schema, unit="mm"))
    assert made.crowds == {"Class": 12, "Canteen": 9, "Studio": 5, "Office": 2, "Book store": 4}
    assert "count: 12  # from the model" in made.text


def test_the_area_for_each_occupant_is_in_the_models_unit_of_area(amble):
    author = row_of_rooms({"Studio": {"AreaPerOccupant": ("IfcAreaMeasure", 4e6)}})
    (units,) = author.file.by_type("IfcUnitAssignment")
    area = author.make("IfcSIUnit", UnitType="AREAUNIT", Prefix="MILLI", Name="SQUARE_METRE")
    units.Units = [*units.Units, area]
    assert Imported(amble, author).crowds == {"Studio": 5}


def test_zero_in_every_room_says_nothing(amble):
    author = row_of_rooms({"A": number(0), "B": number(0), "C": {}})
    assert Imported(amble, author).crowds == {"A": 2, "B": 2, "C": 2}


def test_a_room_that_cannot_hold_its_stated_number_is_listed(amble):
    made = Imported(amble, row_of_rooms({"Hall": number(500)}))
    assert f"only {made.crowds['Hall']} of the model's 500" in made.warnings[0]


@pytest.mark.parametrize(
    ("cover", "has_people"), [("courtyard", False), ("glazed", True), ("no roof at all", True)]
)
def test_a_courtyard_has_nobody_in_it(amble, cover, has_people):
    author, _ = hall()
    yard = box(3, 2, 8, 6)
    author.door("Yard", author.walls(yard, 0, 2.8)[0], (5, 2), (6, 2), 0)
    if cover != "no roof at all":
        author.void(author.slab(box(0, 0, 10, 8), 3, "Roof"), yard, 2, 4)
    if cover == "glazed":
        author.add("IfcPlate", "Glass", author.prism(yard, 3, 3.02))
    made = Imported(amble, author)
    assert made.has_people_at(1, 4, 0)
    assert made.has_people_at(5, 4, 0) == has_people
