"""Tells a porch from a balcony: whether the ground is really outside a door at ground level.

On a slope, the storey at elevation zero has the ground on one side and a drop on the other. An exit
on the wrong side makes an evacuation too quick, so a door over a lower storey needs some proof.
"""

import re
from enum import Enum

from ifc import plane
from ifc.doorways import Doorway
from ifc.elements import HEADROOM, STEP, Element, Model, Role
from ifc.floors import SPACE_SLACK, Floor
from ifc.outdoors import CELLAR_WINDOW, GRADE_SLACK, MOST_GAP, SEAM, Site, point_beyond
from ifc.plane import Array, Shape

MOST_OVERHANG = 3.5  # m; a balcony that reaches further from its wall stands on something
BALCONY = re.compile(r"bal[ck][oó]n|loggia", re.IGNORECASE)
PORCH = re.compile(r"\b(porch|stoop|patio|pavement|paving|sidewalk)\b", re.IGNORECASE)


class Doubt(Enum):
    """Why the ground may not be outside a door, in words for the user."""

    UNPROVEN = "it may lead to a balcony, as there is a storey underneath"
    NAMED = "it leads to a balcony"
    OPENINGS = "a door or a window underneath shows that the ground is lower"
    TERRAIN = "the terrain is a storey lower"


def platform_at(point: Shape, floor: Floor, site: Site) -> Shape:
    """The slabs that somebody stands on who has gone out of a door, if there are any."""
    outside = floor.ground.difference(site.envelopes[floor].inside)
    parts = plane.polygons(plane.without_slivers(outside, SEAM))
    return plane.union(part for part in parts if part.intersects(point))


def names_at(point: Shape, height: float, model: Model) -> str:
    """The names and types of the slabs and spaces there."""
    slabs = [each for each in model.having(Role.SLAB) if abs(each.high - height) <= STEP]
    spaces = [each for each in model.having(Role.SPACE) if abs(each.low - height) <= SPACE_SLACK]
    return " ".join(each.purpose for each in slabs + spaces if each.shadow.intersects(point))


def outer_openings(floor: Floor, site: Site, model: Model) -> list[Element]:
    """Its doors and full-size windows in the outer walls, which must have open air outside."""
    outline = site.envelopes[floor].inside.boundary
    return [
        each
        for each in model.having(Role.DOOR, Role.OPENING, Role.PANEL)
        if floor.elevation - SPACE_SLACK < each.low < floor.elevation + HEADROOM
        and each.high - each.low > CELLAR_WINDOW
        and each.hull.distance(outline) < SEAM
    ]


def lies_on_the_ground(platform: Shape, floor: Floor, site: Site, model: Model) -> bool:
    """Whether it is too deep to hang from the building, and nothing holds it up."""
    far = platform.difference(plane.grown(site.built_over, MOST_OVERHANG))
    clear = platform.difference(plane.grown(site.built_over, SEAM))
    return not far.is_empty and not any(
        each.low < floor.elevation - HEADROOM < each.high and each.hull.intersects(clear)
        for each in model.having(Role.WALL, Role.OTHER)
    )


def doubt_about(doorway: Doorway, edge: Array, site: Site, model: Model) -> Doubt | None:
    """None if the ground is beyond that edge. The strongest evidence comes first."""
    point, floor = point_beyond(edge), doorway.floor
    above = site.above_terrain(point, floor.elevation)
    if above is not None:
        return Doubt.TERRAIN if above > HEADROOM else None
    block = site.block_at(point)
    storeys_below = [
        lower
        for lower, envelope in site.envelopes.items()
        if lower.elevation < floor.elevation - HEADROOM and envelope.inside.intersects(block)
    ]
    if not storeys_below:
        return None
    openings = [
        each
        for lower in storeys_below
        for each in outer_openings(lower, site, model)
        if each.low < floor.elevation - GRADE_SLACK
    ]
    if any(each.hull.distance(point) < MOST_GAP for each in openings):
        return Doubt.OPENINGS
    if doorway.source.is_fire_exit:
        return None
    names = names_at(point, floor.elevation, model)
    if BALCONY.search(f"{names} {doorway.source.purpose}"):
        return Doubt.NAMED
    platform = platform_at(point, floor, site)
    # Nobody builds a door to thin air, or a storey without windows above the ground.
    has_windows = any(each.role is Role.PANEL for each in outer_openings(floor, site, model))
    is_proven = (
        platform.is_empty
        or (has_windows and not openings)
        or PORCH.search(names)
        or lies_on_the_ground(platform, floor, site, model)
    )
    return None if is_proven else Doubt.UNPROVEN
