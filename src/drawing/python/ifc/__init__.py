"""Makes a scenario from a building in IFC, for src/cli/import_ifc.c.

The input is the file's path. The output is a JSON object with `scenario`, `warnings` and `summary`.

    file, model   the elements, as triangles in metres, and with `occupancy` the people in spaces
    flights       treads and slopes, joined into straight flights
    floors        level ground, and the solids that stand in the way on it
    doorways      doors and openings, cut through their walls
    outdoors      what is inside, and how high the ground is
    exits         the ways out, of which `ground_level` doubts those that may be balconies
    stairs        flights joined to floors, and split in `splitting` if people must pass them
    network       where a body can get to
    rooms         spaces, and the enclosed floor that has none; `sky` finds courtyards
    building      all those steps in order
    writing       the scenario's text
"""

import json
import os
import sys
from pathlib import Path

from ifc.file import open_model  # isort: skip  # first, so that a missing IfcOpenShell is named
from shapely.errors import ShapelyError

from ifc.building import make_building
from ifc.model import read_model
from ifc.writing import scenario_text, summary_text
from refusal import RefusalError


def convert(path: Path) -> dict[str, object]:
    model = read_model(*open_model(path))
    try:
        building = make_building(model)
    except ShapelyError as fault:
        raise RefusalError(f"cannot make a plan of this model's shapes ({fault})") from fault
    return {
        "scenario": scenario_text(building, model),
        "warnings": model.warnings,
        "summary": summary_text(building, model),
    }


def main() -> None:
    path = Path(os.fsdecode(sys.stdin.buffer.read()))
    with os.fdopen(os.dup(1), "w") as output:
        os.dup2(2, 1)  # the geometry kernel prints its complaints
        json.dump(convert(path), output)
