"""Writes a building as a scenario for people to read and edit.

Every name from the model has been through `plain`, and is in quotes unless it is in a comment.
"""

import json
from collections.abc import Iterator

import shapely

from ifc import plane
from ifc.building import Building
from ifc.elements import Model
from ifc.floors import Floor
from ifc.plane import Array, Shape
from ifc.rooms import AREA_PER_PERSON

CORNERS_PER_LINE = 5


def quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def number(value: float, digits: int = 2) -> str:
    return f"{round(value, digits) + 0.0:.{digits}f}".rstrip("0").rstrip(".")


def points(corners: Array) -> str:
    return ", ".join(f"[{number(x)}, {number(y)}]" for x, y in corners)


def shape_entry(shape: Shape) -> str:
    """The key and the value of a shape."""
    parts = plane.polygons(shape)
    if len(parts) > 1:
        return "union: [" + ", ".join(f"{{{shape_entry(part)}}}" for part in parts) + "]"
    polygon = parts[0]
    if polygon.interiors:
        return f'wkt: "{shapely.to_wkt(polygon, rounding_precision=2)}"'
    if polygon.envelope.area - polygon.area < 1e-6:
        return f"box: [{', '.join(number(value) for value in polygon.bounds)}]"
    corners = shapely.get_coordinates(polygon)[:-1]
    rows = [corners[i : i + CORNERS_PER_LINE] for i in range(0, len(corners), CORNERS_PER_LINE)]
    return "polygon: [" + ",\n          ".join(map(points, rows)) + "]"


def placed(shape: Shape, floor: Floor) -> str:
    return f"{{floor: {quoted(floor.name)}, {shape_entry(shape)}}}"


def head(model: Model) -> Iterator[str]:
    x, y, z = (number(value, 3) for value in model.offset)
    turn = f"turn it by {model.turn:g} degrees anticlockwise, and " if model.turn else ""
    yield f"# Made by `amble import` from a model in {model.schema}. Units are metres and seconds."
    yield f"# To find a point in the model, {turn}add ({x}, {y}, {z})."
    if model.warnings:
        yield "#\n# Look these up in the model by their GlobalId:"
        yield from (f"# - {warning}" for warning in model.warnings)
    yield f"\namble: 1\nname: {quoted(model.name)}"


def floor_lines(floor: Floor) -> Iterator[str]:
    yield f"  {quoted(floor.name)}:\n    elevation: {number(floor.elevation)}\n    walkable:"
    yield from (f"      - {{{shape_entry(part)}}}" for part in plane.polygons(floor.ground))
    if floor.obstacles:
        yield "    obstacles:"
    for obstacle in floor.obstacles:
        for part in plane.polygons(obstacle.shape):
            yield f"      - {{{shape_entry(part)}}}  # {obstacle.source}"


def fabric(building: Building) -> Iterator[str]:
    yield "\n# An obstacle is whatever stands between knee and head. Delete one to clear the way."
    yield "floors:"
    for floor in building.floors:
        yield from floor_lines(floor)
    if building.stairs:
        yield "\nstairs:"
    for stair in building.stairs:
        yield f"  {quoted(stair.name)}:  # {stair.flight.source.global_id}"
        ends = [
            ("bottom", stair.lower, stair.flight.bottom),
            ("top", stair.upper, stair.flight.top),
        ]
        for key, floor, edge in ends:
            yield f"    {key}: {{floor: {quoted(floor.name)}, edge: [{points(edge)}]}}"
        if stair.flight.is_ramp and not stair.flight.source.kind.startswith("IfcStair"):
            yield "    kind: ramp"
    if building.doors:
        yield "\n# All are open. Add `closed: true` to one to see how people manage without it."
        yield "doors:"
    for door in building.doors:
        yield f"  {quoted(door.name)}:  # {door.source.global_id}"
        yield f"    {{floor: {quoted(door.floor.name)}, line: [{points(door.line)}]}}"


def places(building: Building) -> Iterator[str]:
    yield "\nplaces:"
    for room in building.rooms:
        yield f"  {quoted(room.name)}:" + (f"  # {room.source.global_id}" if room.source else "")
        yield f"    {placed(room.shape, room.floor)}"
    for each in building.exits + building.spare_exits:
        yield f"  {each.name}:  # at {each.source}\n    {placed(each.shape, each.floor)}"
    if building.exits:
        yield "  # Everybody takes the quickest of these. Take out any that may not be used."
        yield f"  {building.exits_name}: [{', '.join(each.name for each in building.exits)}]"


def crowds(building: Building) -> Iterator[str]:
    yield f"\n# Unmarked counts are made up: one for every {AREA_PER_PERSON} m², and at least one."
    yield "# Set your own, and add a `delay` for the time that people take to react."
    yield "crowds:"
    for room in building.rooms:
        if not room.count:
            continue
        start = placed(room.start, room.floor) if room.start else quoted(room.name)
        origin = "  # from the model" if room.is_stated else ""
        entry = (
            f"- name: {quoted(room.name)}\n  count: {room.count}{origin}\n  in: {start}\n"
            f"  plan: [{{leave: {building.exits_name}}}]"
        )
        if not room.has_way_out:
            yield "  # This room has no way out. Give it one, then take these people in."
        margin = "  " if room.has_way_out else "  # "
        yield from (margin + line for line in entry.split("\n"))


def scenario_text(building: Building, model: Model) -> str:
    return "\n".join([*head(model), *fabric(building), *places(building), *crowds(building), ""])


def summary_text(building: Building, model: Model) -> str:
    ground = plane.union(floor.ground for floor in building.floors)
    left, bottom, right, top = ground.bounds
    counts = {
        "floors": len(building.floors),
        "flights": len(building.stairs),
        "doors": len(building.doors),
        "rooms": len(building.rooms),
        "exits": len(building.exits),
        "agents": sum(room.count for room in building.rooms if room.has_way_out),
        "warnings": len(model.warnings),
    }
    rows = "".join(f"  {name:<9}{count}\n" for name, count in counts.items())
    return f"Read {model.schema}: {right - left:.1f} by {top - bottom:.1f} m.\n{rows}"
