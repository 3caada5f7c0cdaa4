"""Trajectory files: what they hold, who can read them, and that failures spare earlier ones."""

import sqlite3
from contextlib import closing

import pedpy
import pytest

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
