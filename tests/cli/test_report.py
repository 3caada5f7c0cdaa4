"""The report of a run."""

import re

import pytest
from reports import Page
from scenes import ACROSS, BACKLOG, TWO_DOORS, WALKER, times


def report(amble, scene, status=0, options=()):
    amble.results(scene, "--report", "r.html", *options, status=status)
    return Page(amble.folder / "r.html")


def test_the_report_names_the_narrow_door_as_the_worst_jam(amble):
    text = report(amble, TWO_DOORS).text
    x, y = re.search(r"The worst jam is at \((.+?), (.+?)\)", text).groups()
    assert (float(x), float(y)) == pytest.approx((19, 5.4), abs=1.5)
    for words in ("Exit east: 41 left", "Exit west: 40 left", "100% by", "speed (m/s)", "x (m)"):
        assert words in text


@pytest.mark.parametrize(("rules", "kind"), [({"service": 2}, "gate"), ({}, "door")])
def test_a_jam_is_named_by_its_door_and_not_by_one_behind_a_wall(amble, rules, kind):
    floor = [[0, 0, 6, 6], [6, 2.6, 7, 3.3], [6.1, 3.4, 7, 4], [7, 0, 10, 6]]
    doors = {
        "cupboard": {"line": [[6.2, 3.4], [6.2, 4]]},
        "<west>": {"line": [[6.9, 2.6], [6.9, 3.3]]} | rules,
    }
    crowd = {"count": 20, "in": {"box": [2, 0, 6, 6]}, "plan": [{"leave": [9, 3]}]}
    scene = {"walkable": [{"box": box} for box in floor], "doors": doors, "crowds": [crowd]}
    assert f"), at the {kind} <west>, marked 1" in report(amble, scene).text


def test_a_free_walk_has_no_jam(amble):
    assert "There was no jam" in report(amble, {"crowds": [WALKER]}).text


def test_names_stay_text_in_the_report(amble):
    name = "<script>alert('&')</script>"
    page = report(amble, {"name": name, "crowds": [WALKER], "measures": {name: ACROSS}})
    assert "script" not in page.tags
    assert f"Line {name}: 1 crossed" in page.text


def test_empty_unfinished_and_tall_runs_have_reports(amble, examples):
    assert "All 0 finished" in report(amble, {}).text
    assert "0 of 1 had finished" in report(amble, {"crowds": [WALKER], "duration": 0}, 3).text
    assert "Floor lower" in report(amble, examples / "rimea/14-route-choice.yaml").text


def test_a_failed_run_leaves_an_earlier_report_as_it_was(amble):
    (amble.folder / "r.html").write_text("earlier")
    amble.refusal({"crowds": [WALKER]}, "--report", "r.html", "--trajectory", "nowhere/t.csv")
    assert (amble.folder / "r.html").read_text() == "earlier"
    assert sorted(path.name for path in amble.folder.iterdir()) == ["r.html", "s.yaml"]


def doors_side_by_side(rooms, south, north, places):
    """62 people make for a door, and 82 for one that is 40 cm from it."""
    doors = [[10, 3.9, 12, 4.8], [10, 5.2, 12, 6.1]]
    return {
        "walkable": [{"box": corners} for corners in rooms + doors],
        "places": places,
        "crowds": [
            {"name": "s", "count": 62, "in": {"box": [0, 0, 10, 4.9]}, "plan": [{"leave": south}]},
            {"name": "n", "count": 82, "in": {"box": [0, 5.1, 10, 10]}, "plan": [{"leave": north}]},
        ],
    }


TWO_ROOMS = [[0, 0, 10, 4.95], [0, 5.05, 10, 10]]
SOUTH, NORTH = {"box": [11, 3.9, 12, 4.8]}, {"box": [11, 5.2, 12, 6.1]}
NAMED = {"south": SOUTH, "north": NORTH, "all": ["south", "north"]}


@pytest.mark.parametrize(
    ("south", "north", "places", "names"),
    [
        ("south", "north", NAMED, ["north", "south"]),
        ("all", ["north", "south"], NAMED, ["north", "south"]),
        ({"known": {"south": 1, "north": 0.5}}, {"any": ["north"]}, NAMED, ["north", "south"]),
        ("both", "both", {"both": [SOUTH, NORTH]}, ["both", "both"]),
        (SOUTH, NORTH, None, ["(no name)", "(no name)"]),
    ],
)
def test_each_exit_is_counted_by_itself_under_its_own_name(amble, south, north, places, names):
    rows = report(amble, doors_side_by_side(TWO_ROOMS, south, north, places)).table("Mark")
    assert [row[:3] for row in rows] == [["A", names[0], "82"], ["B", names[1], "62"]]


def test_a_wide_exit_is_one_even_if_it_is_drawn_in_pieces(amble):
    street = [{"box": [19, 0, 20, 5]}, {"box": [19, 5, 20, 10]}]
    crowd = {"count": 50, "in": {"box": [0, 0, 5, 10]}, "plan": [{"leave": "street"}]}
    rows = report(amble, {"places": {"street": street}, "crowds": [crowd]}).table("Mark")
    assert [row[1:3] for row in rows] == [["street", "50"]]


def test_every_exit_is_listed_however_many_there_are(amble):
    places = {f"door {i}": {"box": [i / 2, 9, i / 2 + 0.5, 10]} for i in range(30)}
    crowds = [
        {"at": [[i / 2 + 0.25, 7]], "plan": [{"leave": {"any": [name]}}]}
        for i, name in enumerate(places)
    ]
    rows = report(amble, {"places": places, "crowds": crowds}).table("Mark")
    assert sorted(row[1] for row in rows) == sorted(places)
    assert len({row[0] for row in rows}) == 30


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_jam_has_the_waiting_of_its_own_queue_and_not_of_the_next(amble, seed):
    scene = doors_side_by_side(TWO_ROOMS, SOUTH, NORTH, None) | {"seed": seed}
    rows = times(amble, scene)
    waited = [sum(float(row["waiting_time"]) for row in rows if row["crowd"] == c) for c in "ns"]
    shares = [float(row[3].rstrip("%")) for row in report(amble, scene).table("Jam")]
    assert shares == pytest.approx([100 * part / sum(waited) for part in waited], abs=5)


def test_peak_density_does_not_depend_on_the_size_of_the_site(amble):
    def jam(reach):
        rooms = [[0, 0, 8, 5], [8, 2, 8.2, 3], [8.2, 0, 11, 5]]
        field = [[-reach, 20, 11 + reach, 21]]
        crowd = {
            "count": 100,
            "in": {"box": rooms[0]},
            "plan": [{"leave": {"box": [10, 0, 11, 5]}}],
        }
        scene = {"walkable": [{"box": corners} for corners in rooms + field], "crowds": [crowd]}
        (row,) = report(amble, scene).table("Jam")
        return row[1], float(row[5])

    assert jam(2000) == ("(8.0, 2.5)", pytest.approx(jam(0)[1], abs=0.3))
    assert 4 < jam(0)[1] < 5.5


def test_the_wait_to_enter_is_told_apart_from_the_jam(amble):
    page = report(amble, BACKLOG)
    outside = re.search(r"waited outside for room to enter: .*, or (\d+)%", page.text)
    (jam,) = page.table("Jam")
    assert int(outside[1]) > 20
    assert int(outside[1]) + int(jam[3].rstrip("%")) == pytest.approx(100, abs=3)


def test_the_report_says_who_is_stuck_where_and_why(amble):
    scene = {"obstacles": {"box": [10, 0, 11, 10]}, "crowds": [WALKER | {"name": "<b>late"}]}
    page = report(amble, scene, 3)
    assert "No route to the target: 1 agent" in page.text
    assert page.table("Agent") == [["1", "&#60;b&#62;late", "(1.0, 5.0)", "", ""]]


def test_the_report_names_its_scenario_and_every_override(amble):
    options = ["--set", "crowds.0.speed=1.1", "--set=name=<i>", "--seed=7"]
    page = report(amble, {"crowds": [WALKER]}, options=options)
    assert "s.yaml with --set crowds.0.speed=1.1 --set name=<i>" in page.text
    assert "seed 7" in page.text
