"""What `amble import` does when AMBLE_PYTHON ends well, but prints what no reader of ours would."""

import json
import os

import pytest

DRAWING = "0\nSECTION\n0\nEOF\n"
MAP = "SRID=25832;POLYGON ((0 0, 9 0, 9 6, 0 0))"
FLOOR = {
    "type": "Feature",
    "properties": {"layer": "walkablearea"},
    "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 6], [0, 0]]]},
}


def lines(*objects) -> str:
    return "".join(json.dumps(one) + "\n" for one in objects)


@pytest.mark.parametrize(
    ("name", "plan", "printed"),
    [
        ("a.dxf", DRAWING, lines(FLOOR, {"omitted": [{"count": 1}]})),
        ("a.wkt", MAP, "Welcome to the cluster\n"),
        ("a.wkt", MAP, lines({"kind": "stretched", "metres": 1})),
        ("a.ifc", "", lines({"scenario": "", "summary": "", "warnings": [1]})),
    ],
    ids=["an omission on no layer", "a banner", "a system with no site", "a warning of no words"],
)
def test_an_answer_that_cannot_be_read_is_blamed_on_python(amble, name, plan, printed):
    (amble.folder / name).write_text(plan)
    (amble.folder / "printed").write_text(printed)
    python = amble.folder / "python"
    python.write_text("#!/bin/sh\ncat printed\n")
    python.chmod(0o755)

    done = amble.call("import", name, env=os.environ | {"AMBLE_PYTHON": str(python)})
    assert (done.returncode, done.stdout) == (1, "")
    assert "check that AMBLE_PYTHON is a Python" in done.stderr
