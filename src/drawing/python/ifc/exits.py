"""Finds the doors and gaps by which people leave the building."""

from dataclasses import dataclass, replace

from ifc import plane
from ifc.doorways import Doorway
from ifc.elements import Label, Model, Role
from ifc.floors import Floor
from ifc.ground_level import Doubt, doubt_about, platform_at
from ifc.outdoors import CELLAR_WINDOW, GRADE_SLACK, Site, point_beyond
from ifc.plane import Array, Shape

EXIT_DEPTHS = (0.2, 0.8)  # m beyond a door, so that people pass through it before they leave


@dataclass(eq=False)
class Exit:
    source: Label | str
    floor: Floor
    shape: Shape
    name: str = ""
    doubt: Doubt | None = None


def exit_beyond(edge: Array, source: Label | str, floor: Floor) -> Exit:
    floor.add_ground(plane.strip(edge, -plane.GRID, EXIT_DEPTHS[1]))
    return Exit(source, floor, plane.rounded(plane.strip(edge, *EXIT_DEPTHS)))


def outer_doors(site: Site, doorways: list[Doorway], model: Model) -> list[tuple[Doorway, Array]]:
    """Those at ground level, with their outer edges."""
    outer = [
        (doorway, edge)
        for doorway in doorways
        if (edge := site.way_out(doorway)) is not None
        and not site.envelopes[doorway.floor].fenced.intersects(point_beyond(edge))
    ]
    low = [
        pair for pair in outer if site.is_at_grade(point_beyond(pair[1]), pair[0].floor.elevation)
    ]
    if low or any(storey.is_datum and storey is not model.storeys[0] for storey in model.storeys):
        return low
    # Heights may be counted from a cellar. A door onto modelled ground may be a balcony's.
    bare = [pair for pair in outer if not pair[0].floor.ground.intersects(point_beyond(pair[1]))]
    lowest = min((doorway.floor.elevation for doorway, _ in bare), default=0)
    if not bare or any(
        pane.high < lowest and pane.high - pane.low > CELLAR_WINDOW
        for pane in model.having(Role.PANEL)
    ):
        return []
    site.grades = [max(grade, lowest) for grade in site.grades]
    low = [pair for pair in bare if pair[0].floor.elevation <= lowest + GRADE_SLACK]
    model.warn(low[0][0].source.label, "is taken to be at ground level, as no outer door is lower")
    return low


def door_exits(site: Site, doorways: list[Doorway], model: Model) -> list[Exit]:
    """Doubtful ones too. The site learns that their balconies are no open ground."""
    leading_out = outer_doors(site, doorways, model)
    used = {doorway for doorway, _ in leading_out}
    for doorway in doorways:
        if doorway not in used and site.way_out(doorway) is not None:
            model.warn(doorway.source.label, "is no exit: it is above ground level, or fenced in")
    doubts = [doubt_about(door, edge, site, model) for door, edge in leading_out]
    exits = []
    for (door, edge), doubt in zip(leading_out, doubts, strict=True):
        if doubt:
            site.balconies.append((door.floor, platform_at(point_beyond(edge), door.floor, site)))
        exits.append(replace(exit_beyond(edge, door.source.label, door.floor), doubt=doubt))
    return exits


def gap_exits(site: Site, floor: Floor) -> list[Exit]:
    """At gaps in the outer walls, for a building that has no other way out."""
    exits = []
    for gap in site.envelopes[floor].gaps:
        shape = plane.rounded(gap.buffer(EXIT_DEPTHS[1] / 2, cap_style="flat"))
        if shape and site.is_at_grade(gap.centroid, floor.elevation):
            exits.append(Exit("gap in the walls", floor, shape))
    return exits
