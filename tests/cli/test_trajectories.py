"""Trajectory files: what they hold, who can read them, and that failures spare earlier ones."""

import shutil
import sqlite3
from contextlib import closing

import pedpy
import pytest
import shapely

STANDING = {"crowds": [{"at": [[1.5, 2.25]], "plan": [{"wait": 1}]}]}
LONG = {"crowds": [{"count": 50, "ring": [10, 5, 4], "plan": [{"wait": 60}]}]}


def test_csv_has_a_row_for_each_agent_in_each_frame_that_is_written(amble):
    scene = STANDING | {"walkable": {"box": [-5, -5, 5, 5]}}
    amble.results(
        scene, "--trajectory", "out.csv", "--every", 10, "--set", "crowds.1.at=[[-0.05, -3]]"
    )
    assert (amble.folder / "out.csv").read_text().splitlines() == [
        "frame,time,id,crowd,floor,x,y,z,radius",
        "0,0,1,0,ground,1.5,2.25,0,0.2",
        "0,0,2,1,ground,-0.05,-3,0,0.2",
        "1,0.5,1,0,ground,1.5,2.25,0,0.2",
        "1,0.5,2,1,ground,-0.05,-3,0,0.2",
        "2,1,1,0,ground,1.5,2.25,0,0.2",
        "2,1,2,1,ground,-0.05,-3,0,0.2",
    ]


def test_surveyed_coordinates_keep_a_tenth_of_a_millimetre(amble):
    floor = {"box": [691000, 5600000, 691010, 5600010]}
    [row] = amble.rows({"walkable": floor, "crowds": [{"at": [[691002.0301, 5600003.9999]]}]})
    assert (row["x"], row["y"]) == (691002.0301, 5600003.9999)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('a, "b"\nc', 'a, "b"\nc'),
        ("Gäste", "Gäste"),
        ("=1+1", "'=1+1"),
        (" @sum", "' @sum"),
        ("-x", "'-x"),
    ],
)
def test_a_crowds_name_stays_text(amble, name, cell):
    [row] = amble.rows({"crowds": [{"name": name, "at": [[1, 1]]}]})
    assert (row["crowd"], row["x"]) == (cell, 1)


@pytest.mark.parametrize("every", [1, 3])
@pytest.mark.parametrize("name", ["out.txt", "out.sqlite"])
def test_pedpy_counts_everyone_through_the_door(amble, basic, name, every):
    amble.results(basic / "room-exit.yaml", "--trajectory", name, "--every", every)
    if name.endswith(".txt"):
        tracks = pedpy.load_trajectory(trajectory_file=amble.folder / name)
    else:
        tracks = pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=amble.folder / name)

    door = pedpy.MeasurementLine([(10.5, 3.4), (10.5, 4.6)])
    counts, _ = pedpy.compute_n_t(traj_data=tracks, measurement_line=door)
    assert counts["cumulative_pedestrians"].iloc[-1] == 60
    assert tracks.frame_rate == pytest.approx(20 / every)


def test_pedpy_reads_the_floor_from_sqlite(amble, basic):
    amble.results(basic / "room-exit.yaml", "--trajectory", "out.sqlite")
    floor = pedpy.load_walkable_area_from_jupedsim_sqlite(
        trajectory_file=amble.folder / "out.sqlite"
    )
    assert floor.bounds == (0, 0, 13, 8)
    assert floor.area == pytest.approx(80 + 3.6 - 2 - 1.131, abs=0.03)


POCKETS = {
    "a column in a corner": ([{"circle": [0.4, 0.4, 0.5]}], 199.29),
    "two corners": ([{"circle": [0.4, 0.4, 0.5]}, {"circle": [19.6, 9.6, 0.5]}], 198.58),
    "a room with no door": ([{"box": [14, 0, 15, 10]}], 140),
    "a larger room with no door": ([{"box": [4, 0, 5, 10]}], 40),
    "a hollow pillar": (
        [{"wkt": "POLYGON ((8 2, 12 2, 12 6, 8 6, 8 2), (9 3, 11 3, 11 5, 9 5, 9 3))"}],
        184,
    ),
    "a corner behind two points": (
        [{"box": [17, 1, 19, 3]}, {"box": [19, 3, 20, 4]}, {"box": [16, 0, 17, 1]}],
        189,
    ),
    "a pillar that touches the wall": ([{"polygon": [[9, 0], [10, 1], [9, 2], [8, 1]]}], 198),
    "pillars that touch": ([{"box": [8, 2, 9, 3]}, {"box": [9, 3, 10, 4]}], 198),
}


@pytest.mark.parametrize("way", POCKETS)
def test_pedpy_gets_the_floor_without_its_pockets(amble, way):
    obstacles, area = POCKETS[way]
    amble.results(STANDING | {"obstacles": obstacles}, "--trajectory", "out.sqlite")
    path = amble.folder / "out.sqlite"
    floor = pedpy.load_walkable_area_from_jupedsim_sqlite(trajectory_file=path)
    tracks = pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=path)
    assert floor.area == pytest.approx(area, abs=0.03)
    assert pedpy.is_trajectory_valid(traj_data=tracks, walkable_area=floor)


def areas_of_pieces(amble, crowds: list) -> list[float]:
    walls = [{"box": [3, 0, 4, 10]}, {"box": [14, 0, 15, 10]}]
    amble.results({"obstacles": walls, "crowds": crowds}, "--trajectory", "out.sqlite")
    with closing(sqlite3.connect(amble.folder / "out.sqlite")) as base:
        [(wkt,)] = base.execute("SELECT wkt FROM geometry")
    return sorted(piece.area for piece in shapely.get_parts(shapely.from_wkt(wkt)))


def test_every_piece_of_floor_that_somebody_enters_is_kept(amble):
    rooms = [{"box": [0, 0, 3, 10]}, {"box": [15, 0, 20, 10]}]
    crowds = [{"count": 2, "rate": 1, "in": room, "plan": [{"wait": 1}]} for room in rooms]
    assert areas_of_pieces(amble, crowds) == [30, 50]


def test_a_floor_without_people_is_its_largest_piece(amble):
    assert areas_of_pieces(amble, []) == [100]


def leave_journals(amble, mode: str) -> None:
    """Leaves out.sqlite as a program does that is killed while it edits it."""
    amble.results(LONG, "--trajectory", "live.sqlite", "--every", 4)
    with closing(sqlite3.connect(amble.folder / "live.sqlite")) as base:
        base.executescript(
            f"PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1; CREATE TABLE notes (text);"
        )
        base.execute("UPDATE trajectory_data SET pos_x = 0")
        for path in amble.folder.glob("live.sqlite*"):
            shutil.copy(path, path.with_stem("out"))
    assert len(list(amble.folder.glob("out.sqlite*"))) > 1


@pytest.mark.parametrize("name", ["out.sqlite", "link.sqlite"])
@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
def test_a_database_is_replaced_with_its_journals(amble, mode, name):
    leave_journals(amble, mode)
    (amble.folder / "link.sqlite").symlink_to("out.sqlite")
    amble.results(STANDING, "--trajectory", name)
    assert [path.name for path in amble.folder.glob("out.*")] == ["out.sqlite"]
    with closing(sqlite3.connect(amble.folder / "out.sqlite")) as base:
        assert base.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert base.execute("SELECT pos_x FROM trajectory_data").fetchall() == [(1.5,)] * 21


def test_a_failed_run_leaves_a_database_its_journals(amble):
    leave_journals(amble, "WAL")
    before = {path: path.read_bytes() for path in amble.folder.glob("out.*")}
    assert amble.run(STANDING, "--trajectory", "out.sqlite", "--save", "/dev/full").returncode == 1
    assert {path: path.read_bytes() for path in amble.folder.glob("out.*")} == before


def test_sqlite_has_the_tables_of_version_2(amble):
    amble.results(STANDING, "--trajectory", "out.sqlite", "--every", 10)
    with closing(sqlite3.connect(amble.folder / "out.sqlite")) as base:
        metadata = dict(base.execute("SELECT * FROM metadata"))
        frames = base.execute("SELECT frame FROM frame_data JOIN geometry ON geometry_hash = hash")
        assert frames.fetchall() == [(0,), (1,), (2,)]
        rows = base.execute(
            "SELECT typeof(frame), typeof(id), pos_x, pos_y, ori_x * ori_x + ori_y * ori_y"
            " FROM trajectory_data"
        )
        assert rows.fetchall() == [("integer", "integer", 1.5, 2.25, pytest.approx(1))] * 3

    assert metadata.pop("version") == "2"
    numbers = {key: float(value) for key, value in metadata.items()}
    assert numbers == {"fps": 2, "xmin": 0, "xmax": 20, "ymin": 0, "ymax": 10}


def test_a_name_like_a_uri_is_still_a_file_name(amble):
    amble.results(STANDING, "--trajectory", "file:out.sqlite")
    assert (amble.folder / "file:out.sqlite").read_bytes().startswith(b"SQLite format 3")


def test_a_link_is_written_through_and_the_file_keeps_its_permissions(amble):
    real = amble.folder / "real.csv"
    real.touch(mode=0o600)
    (amble.folder / "out.csv").symlink_to(real)
    amble.results(STANDING, "--trajectory", "out.csv")
    assert real.read_text().startswith("frame,")
    assert real.stat().st_mode & 0o777 == 0o600
