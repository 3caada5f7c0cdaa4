"""What the tests of `amble batch` share: a scene, a job, and ways to read its rows."""

import csv
import io
import resource

EAST = {"count": 6, "in": {"box": [1, 4, 5, 6]}, "plan": [{"leave": {"box": [18, 4, 20, 6]}}]}
WEST = {"count": 3, "in": {"box": [15, 4, 19, 6]}, "plan": [{"leave": {"box": [0, 4, 2, 6]}}]}
STREET = {"crowds": [EAST, WEST]}

# Runs of unequal length, so that they finish out of order.
JOB = ["--seeds", 13, "--mix", "100/0/0,20/30/50", "--agents", "24,4", "--measure", "turning"]


def parse(text: str) -> list[dict]:
    """The rows without `wall_msec`, which alone may differ."""
    rows = list(csv.DictReader(io.StringIO(text)))
    assert all(int(row.pop("wall_msec")) >= 0 for row in rows)
    return rows


def batch(amble, *arguments, scene=STREET, **options):
    return amble.call("batch", amble.save(scene), *arguments, **options)


def rows(amble, *arguments, scene=STREET) -> list[dict]:
    done = batch(amble, *arguments, scene=scene)
    assert done.returncode == 0, done.stderr
    return parse((amble.folder / "r.csv").read_text() if "--out" in arguments else done.stdout)


def column(table: list[dict], name: str) -> list[str]:
    return [row[name] for row in table]


def room_for(size: int):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def rows_of_job(amble) -> list[dict]:
    """As one thread makes them without a break."""
    table = rows(amble, *JOB, "--threads", 1)
    assert len(table) == 52 and len(set(column(table, "turning"))) > 40
    return table


def contents(amble) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in amble.folder.iterdir()}
