"""A door at elevation zero over a lower storey is an exit only if the ground is outside it."""

import pytest

from tests.ifc.author import Author, box
from tests.ifc.imported import Imported
from tests.ifc.test_geometry import EAST, add_stair, storey


def house(slab="Slab", depth=2, has_street_door=True):
    """Its south door opens onto a slab."""
    author = Author()
    storey(author, "Lower", -3)
    floor, walls = storey(author, "Upper", 0)
    add_stair(author, floor, -3)
    if has_street_door:
        author.door("Street", walls[3], (0, 3), (0, 4), 0)
    author.slab(box(1, -depth, 4, -0.1), 0, slab)
    return author, walls, author.door("South", walls[0], (2, 0), (3, 0), 0)


def window(author, x, y, low, high):
    author.add("IfcWindow", "Window", author.prism(box(x, y - 0.1, x + 1, y + 0.1), low, high))


def test_a_door_in_doubt_is_no_exit_until_the_user_adds_its_place(amble):
    author, _, door = house()
    made = Imported(amble, author)
    assert made.exits == ["Street"]
    assert "add spare-exit-1 to `exits`" in made.said_of(door)
    made.text = made.text.replace("exits: [exit-1]", "exits: [spare-exit-1]")
    assert made.everybody_leaves()


@pytest.mark.parametrize(
    ("slab", "depth", "windows", "is_exit"),
    [
        pytest.param("Porch", 2, [], True, id="named a porch"),
        pytest.param("Porch", 2, [(2, 0, -2.1, -0.8)], False, id="a window underneath"),
        pytest.param("Slab", 6, [], True, id="too deep to hang"),
        pytest.param("Slab", 2, [(7, 0, 0.9, 2.2), (2, 0, -0.8, -0.3)], True, id="a cellar"),
        pytest.param("Slab", 2, [(7, 0, 0.9, 2.2), (8, 8, -2.1, -0.8)], False, id="a slope"),
        pytest.param("Balkon", 2, [(7, 0, 0.9, 2.2)], False, id="named a balcony"),
    ],
)
def test_the_model_shows_where_the_ground_is(amble, slab, depth, windows, is_exit):
    author, _, _ = house(slab, depth)
    for each in windows:
        window(author, *each)
    assert Imported(amble, author).exits == ["South"] * is_exit + ["Street"]


def test_a_deck_on_posts_is_no_way_out(amble):
    author, _, _ = house(depth=6)
    author.add("IfcColumn", "Post", author.prism(box(1, -6, 1.2, -5.8), -3, -0.2))
    assert Imported(amble, author).exits == ["Street"]


def test_a_stated_fire_exit_is_an_exit(amble):
    author, _, door = house()
    author.state(door, "Pset_DoorCommon", FireExit=("IfcBoolean", True))
    assert Imported(amble, author).exits == ["South", "Street"]


def test_people_on_a_balcony_with_a_stair_leave_at_its_foot(amble):
    author, _, _ = house(has_street_door=False)
    author.add("IfcStair", "Escape", author.steps((-3.05, -0.7), EAST, 1, -3, 0, 15))
    assert Imported(amble, author).exits == ["Escape"]


def test_for_want_of_any_other_exit_only_the_widest_door_in_doubt_is_taken(amble):
    author, walls, _ = house(has_street_door=False)
    author.slab(box(10.1, 2, 12, 6), 0)
    wide = author.door("Wide", walls[1], (10, 3), (10, 4.6), 0)
    made = Imported(amble, author)
    assert made.exits == ["Wide"]
    assert "for want of another" in made.said_of(wide)
