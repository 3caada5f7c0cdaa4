"""Reading OBJ, and `amble import` of it."""

import math
import random
import re

import pytest
from levels import OVERPASS, obj, slab, wall

SQUARE = "v 0 0 0\nv 9 0 0\nv 9 0 -9\nv 0 0 -9\n"
CLEAN = SQUARE + "f 1 2 3\nf 1 3 4\n"


def imported(amble, text: str | bytes, *arguments):
    (amble.folder / "l.obj").write_bytes(text.encode() if isinstance(text, str) else text)
    return amble.call("import", "l.obj", *arguments)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.rstrip(),
        CLEAN.replace(" ", " \t").replace("\n", "  # é\n\n "),
        SQUARE + "f -4 -3 -2 -1\n",
        SQUARE + "vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 \\\r\n  4/1/1\n",
        "mtllib a b.mtl\no x\n" + SQUARE + "g one\nusemtl stone\ns off\nf 1 2 3 4\nl 1 2\n",
        "f 1 2 3 4\n" + SQUARE.replace("\n", " 0.5 0.5 0.5\n").replace("9", "9.0e+00"),
        SQUARE + "f 3 2 1\nf 1 3 4\nf 1 3 4\nf 1 1 2\nf 1 2 2 2\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(amble, text):
    expected = imported(amble, CLEAN).stdout
    assert "x from 0.0 to 9.0" in expected
    assert imported(amble, text).stdout == expected


def test_a_concave_face_keeps_its_shape(amble):
    outline = [(0, 0), (9, 0), (9, 9), (6, 9), (6, 3), (3, 3), (3, 9), (0, 9)]
    for turn in (1, -1):
        done = imported(amble, obj([[(x, y, 0) for x, y in outline[::turn]]]), "--out", "s.yaml")
        assert float(re.search(r"with (\S+) m²", done.stdout)[1]) == pytest.approx(63, abs=0.3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty or cut short"),
        (SQUARE, "4 vertices but no faces"),
        (SQUARE + "v 1 2", "l.obj:5:6: the file is cut short"),
        (CLEAN + "f 1 2", "l.obj:7:6: the file is cut short"),
        (CLEAN + "v 1 2\n", "needs x, y and z"),
        (CLEAN + "f 1 2\n", "three or more corners"),
        (CLEAN + "f 1 2 5\n", "l.obj:7:7: the index 5 names no vertex"),
        (CLEAN + "f 0 1 2\n", "count from 1"),
        (CLEAN + "f -5 1 2\n", "there are 4 so far"),
        (CLEAN + "f 1 2 x\n", "'x' is not a vertex's index"),
        (CLEAN + "v 0 nan 0\n", "'nan' is not a finite number"),
        (CLEAN + "v 0 1e999 0\n", "not a finite number"),
        (CLEAN + "v 0 1,5 0\n", "'1,5' is not a number"),
        (CLEAN + "v 0 0 500000\n", "nearer to the origin"),
        (CLEAN + "f" + " 1" * 257 + "\n", "limit of 256 corners"),
        ("solid cube\n", "'solid' is no statement"),
        (CLEAN.encode("utf-16"), "UTF-16"),
        (obj(OVERPASS, up="z"), "seems to have z as its up axis"),
        (obj([wall(0, 0, 0, 9)]), "no walkable ground"),
        (obj([slab(0, 0, 0.6, 0.45, 0), wall(3, 0, 3, 3)]), "no walkable ground"),
        (obj([slab(0, 0, 9000, 9000, 0)]), "too large to bake"),
        (CLEAN + "v 0 900 0\nf 1 4 5\n", "900 m tall"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(amble, text, words):
    done = imported(amble, text)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_a_wrong_axis_that_was_asked_for_is_named_too(amble):
    done = imported(amble, obj(OVERPASS), "--up", "z")
    assert done.returncode == 2
    assert "is y its up axis?" in done.stderr


def test_the_starter_runs_from_any_folder_with_the_settings_given(amble):
    (amble.folder / "out").mkdir()
    settings = ["--up", "z", "--slope", 30, "--climb", 0.5, "--headroom", 2, "--cell", 0.15]
    assert imported(amble, obj(OVERPASS, up="z"), *settings, "--out", "out/s.yaml").stderr == ""
    text = (amble.folder / "out/s.yaml").read_text()
    for line in ('"../l.obj"', "up: z", "slope: 30 ", "climb: 0.5 ", "room: 2\n", "cell: 0.15 "):
        assert line in text
    results = amble.results(amble.folder / "out/s.yaml")
    assert results["arrived"] > 5
    assert results["time"] > 10


def test_the_baked_surface_gives_the_very_same_run(amble):
    level = obj(OVERPASS, shift=5000)
    imported(amble, level, "--out", "fresh.yaml")
    imported(amble, level, "--out", "kept.yaml", "--baked", "ground.obj")
    fresh = amble.results(amble.folder / "fresh.yaml")["hash"]
    (amble.folder / "l.obj").unlink()
    assert amble.results(amble.folder / "kept.yaml")["hash"] == fresh


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--up", "x"], "y or z"),
        (["--slope", 90], "from 1 to 60"),
        (["--climb", "high"], "--climb"),
        (["--units", "cm"], "in metres"),
        (["--baked", "l.obj"], "would replace 'l.obj'"),
        (["--out", "l.obj"], "YAML file"),
    ],
)
def test_a_bad_option_is_refused_and_the_level_is_kept(amble, arguments, words):
    done = imported(amble, CLEAN, *arguments)
    assert done.returncode == 2
    assert words in done.stderr
    assert (amble.folder / "l.obj").read_text() == CLEAN


def test_a_levels_options_are_refused_for_a_plan(amble):
    assert "are for a level" in amble.call("import", "plan.wkt", "--climb", 1).stderr


def hills(x: float, y: float) -> float:
    return 0.8 * math.sin(x / 2.3) * math.cos(y / 1.9)


def deck(x: float, y: float) -> float:
    return 3.5 + 0.04 * x + 0.05 * y


def plan_area(corners: list[tuple]) -> float:
    a, b, c = corners
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2


def decks_over_hills(seed: int) -> str:
    """Slanting decks with ragged edges, and posts: Recast's own heights go wrong by those."""
    dice = random.Random(seed)
    squares = [
        [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x in range(30) for y in range(30)
    ]
    faces = [[(x, y, hills(x, y)) for x, y in square] for square in squares]
    for _ in range(25):
        x, y = dice.uniform(4, 26), dice.uniform(4, 26)
        corners = [(x + dice.uniform(-4, 4), y + dice.uniform(-4, 4)) for _ in range(3)]
        if plan_area(corners) < 0:
            corners.reverse()
        faces += [[(*at, deck(*at)) for at in corners], wall(x, y, x + 0.4, y + 0.2, -1, 8)]
    return obj(faces)


@pytest.mark.parametrize("seed", [1, 3, 15])
def test_a_bake_keeps_to_each_storey_and_has_no_ground_twice(amble, seed):
    done = imported(amble, decks_over_hills(seed), "--baked", "ground.obj", "--out", "s.yaml")
    assert done.returncode == 0, done.stderr
    lines = (amble.folder / "ground.obj").read_text().splitlines()
    points = [[float(word) for word in line.split()[1:]] for line in lines if line[0] == "v"]
    area = 0.0
    for first in range(0, len(points), 3):
        corners = [(x, -z, y) for x, y, z in points[first : first + 3]]
        errors = [max(abs(z - true(x, y)) for x, y, z in corners) for true in (hills, deck)]
        assert min(errors) < 0.25, corners
        area += plan_area(corners)
    assert area == pytest.approx(float(re.search(r"with (\S+) m²", done.stdout)[1]), abs=0.08)
