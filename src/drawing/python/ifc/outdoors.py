"""Tells inside from outside, and knows how high the ground is."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from ifc import plane, solids
from ifc.doorways import Doorway
from ifc.elements import HEADROOM, STEP, Element, Model, Role
from ifc.floors import ENCLOSING, Floor, outline_of
from ifc.plane import Array, Shape

SEAM = 0.35  # m; nobody passes a narrower gap between walls
MOST_GAP = 3.0  # m; walls with a gap this wide still enclose a room
PORCH_DEPTH = 2.5  # m; a recess in the outer walls that is no deeper is outside
WALLED = 0.6  # the share of a space's outline that runs along walls, if it is indoors
GRADE_SLACK = 1.2  # m; a door this far above the ground may have steps that are not modelled
LEAST_SHARE = 0.02  # of a building's outline, that its lowest floor takes up
CELLAR_WINDOW = 1.0  # m high; a storey with a taller one is above the ground
OUTSIDE_PROBE = 0.3  # m beyond a door


@dataclass
class Envelope:
    """Of one floor."""

    inside: Shape
    fenced: Shape  # the inside, and what railings and parapets enclose
    gaps: list[Shape]  # where the inside is open to the air, without a door


def enclosed_by(barriers: Shape) -> Shape:
    return plane.without_holes(plane.without_gaps(barriers, SEAM))


def length_along(shape: Shape, walls: Shape) -> float:
    """Of the part of its outline that runs along them."""
    near = plane.union([walls.intersection(plane.grown(shape, 2 * SEAM))])
    return float(shape.boundary.intersection(plane.grown(near, SEAM)).length)


def is_indoors(space: Element, outline: Shape, walls: Shape) -> bool:
    return not space.is_external and length_along(outline, walls) > WALLED * outline.length


def find_envelope(floor: Floor, doorways: list[Doorway], model: Model) -> Envelope:
    waist = floor.elevation + HEADROOM / 2
    shut = [
        doorway.shape()
        for doorway in doorways
        if doorway.source.low < floor.elevation + HEADROOM
        and doorway.source.high > floor.elevation + STEP
    ]
    columns = [each.shape for each in floor.obstacles if each.role is Role.OTHER and each.is_tall]
    joined = plane.without_gaps(plane.union([floor.walls(), *shut, *columns]), SEAM)
    # Columns that stand alone, as in a portico, enclose nothing.
    walls = plane.union(
        part for part in plane.polygons(joined) if part.convex_hull.length > 2 * PORCH_DEPTH
    )
    tight = enclosed_by(walls)
    rooms = [tight]
    has_walls = bool(model.having(Role.WALL, Role.PANEL))
    for space in model.having(Role.SPACE):
        if space.low < waist < space.high and not tight.covers(space.hull):
            outline = outline_of(space)
            if is_indoors(space, outline, walls) if has_walls else not space.is_external:
                rooms.append(outline)
    loose = plane.without_holes(plane.without_gaps(walls, MOST_GAP))
    for part in plane.polygons(plane.without_slivers(loose.difference(tight), SEAM)):
        mouth = part.length - length_along(part, tight)
        if plane.share_in(part, floor.ground) > 0.5 and part.area > PORCH_DEPTH * (
            mouth + 2 * SEAM
        ):
            rooms.append(part)
    inside = enclosed_by(plane.union(rooms))
    bare = inside.boundary.difference(plane.grown(walls, 2 * plane.GRID)) if inside else inside
    lines = shapely.get_parts(shapely.line_merge(bare)) if has_walls else []
    fences = plane.union([inside, floor.blocked_by(Role.RAILING, *ENCLOSING)])
    return Envelope(inside, enclosed_by(fences), [line for line in lines if line.length > 2 * SEAM])


def point_beyond(edge: Array) -> Shape:
    return plane.strip(edge, 0, 2 * OUTSIDE_PROBE).centroid


class Site:
    """Knows the building's envelope, and the height of the ground round it."""

    def __init__(self, model: Model, floors: list[Floor], doorways: list[Doorway]) -> None:
        self.envelopes = {floor: find_envelope(floor, doorways, model) for floor in floors}
        self.built_over = plane.union(each.inside for each in self.envelopes.values())
        terrain = [mesh for element in model.having(Role.TERRAIN) for mesh in element.meshes]
        self.terrain = np.concatenate(terrain) if terrain else None
        self.blocks = plane.polygons(self.built_over)
        self.grades = [self.grade_of(block, model) for block in self.blocks]
        self.balconies: list[tuple[Floor, Shape]] = []  # at the height of a ground floor

    def block_at(self, shape: Shape) -> Shape:
        """The outline of the nearest building."""
        return min(self.blocks, key=shape.distance, default=plane.NOTHING)

    def grade_of(self, block: Shape, model: Model) -> float:
        """The height of a building's ground floor: the storey at zero, unless all are higher."""
        heights = [
            floor.elevation
            for floor, envelope in self.envelopes.items()
            if plane.share_in(block, envelope.inside & floor.ground) > LEAST_SHARE
        ]
        datums = [storey.elevation for storey in model.storeys if storey.is_datum]
        return max([min(heights, default=min(f.elevation for f in self.envelopes)), *datums])

    def above_terrain(self, point: Shape, height: float) -> float | None:
        if self.terrain is None:
            return None
        ground = solids.height_at(self.terrain, np.array(point.coords[0]))
        return None if ground is None else height - ground

    def is_at_grade(self, point: Shape, height: float) -> bool:
        above = self.above_terrain(point, height)
        if above is not None and abs(above) <= GRADE_SLACK:
            return True
        distances = shapely.distance(self.blocks, point)
        near = [
            g
            for g, far in zip(self.grades, distances, strict=True)
            if far <= distances.min() + MOST_GAP
        ]
        return height <= min(near, default=-math.inf) + GRADE_SLACK

    def is_in_the_open(self, point: Shape, floor: Floor) -> bool:
        """Whether somebody who stands there has left the building."""
        built = [self.built_over, self.envelopes[floor].fenced]
        built += [balcony for on, balcony in self.balconies if on is floor]
        is_built = any(shape.intersects(point) for shape in built)
        return not is_built and self.is_at_grade(point, floor.elevation)

    def way_out(self, doorway: Doorway) -> Array | None:
        """Its edge on the outer face, if it leads from inside to outside."""
        inside = self.envelopes[doorway.floor].inside
        outer = [edge for edge in doorway.approaches() if not inside.intersects(point_beyond(edge))]
        return outer[0] if len(outer) == 1 else None
