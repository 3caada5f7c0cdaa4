"""Finds the rooms that are open to the sky, such as a courtyard."""

import shapely

from ifc import plane
from ifc.elements import HEADROOM, Element, Model, Role
from ifc.floors import JOINT
from ifc.plane import Shape

ROOFED = 0.25  # the share of a building's topmost rooms that is covered, if its roof is modelled
OPEN = 0.5  # the share of a courtyard that has nothing over it, whatever eaves and galleries take


class Cover:
    """Some of the model's solids, as things that keep off the rain."""

    def __init__(self, elements: list[Element]) -> None:
        self.elements = elements
        self.tree = shapely.STRtree([each.hull for each in elements])

    def leaves_of(self, shape: Shape, height: float) -> Shape:
        """What is uncovered of a shape on a floor at that height."""
        for i in sorted(self.tree.query(shape)):
            each = self.elements[i]
            if each.high > height + HEADROOM and each.hull.intersects(shape):
                shape = plane.union([shape.difference(each.shadow)])
        return shape


def open_to_the_sky(rooms: list[tuple[Shape, float]], model: Model) -> list[bool]:
    """For each of one building's rooms, which come with their heights.

    Many models have no roof at all, so a room counts as open only if those round it have one.
    """
    roofs = Cover(model.having(Role.SLAB, Role.ROOF))
    bare = [roofs.leaves_of(*room) for room in rooms]
    is_open = [rest.area > OPEN * shape.area for rest, (shape, _) in zip(bare, rooms, strict=True)]
    if not any(is_open):
        return is_open

    has_roof = {}
    higher, topmost, unroofed = plane.NOTHING, 0.0, 0.0
    for level in sorted({height for _, height in rooms}, reverse=True):
        own = [i for i, (_, height) in enumerate(rooms) if height == level]
        ground = plane.union(rooms[i][0] for i in own)
        topmost += ground.difference(higher).area
        unroofed += plane.union(bare[i] for i in own).difference(higher).area
        has_roof[level] = topmost - unroofed > ROOFED * topmost
        higher = plane.union([higher, plane.grown(ground, JOINT)])

    # Glazing, a ceiling or a solid of no particular class may be all the roof that a room has.
    others = Cover(model.having(Role.PANEL, Role.CEILING, Role.WALL, Role.OTHER))
    return [
        is_open[i]
        and has_roof[height]
        and others.leaves_of(bare[i], height).area > OPEN * shape.area
        for i, (shape, height) in enumerate(rooms)
    ]
