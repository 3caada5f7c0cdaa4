"""Shapes in plan, in metres."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

Shape: TypeAlias = Any  # of Shapely
Array: TypeAlias = NDArray[Any]

NOTHING: Shape = shapely.Polygon()
GRID = 0.01  # m, to which a scenario's coordinates are rounded
FINE_GRID = 1e-4  # m, on which faces that should meet do meet


def polygons(shape: Shape) -> list[Shape]:
    if shape.geom_type == "Polygon":
        return [] if shape.is_empty else [shape]
    return [each for part in getattr(shape, "geoms", []) for each in polygons(part)]


def union(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)
    try:
        whole = shapely.union_all(parts, grid_size=FINE_GRID)
    except shapely.GEOSException:  # it can fail on edges that are less than a cell apart
        whole = shapely.union_all(shapely.set_precision(parts, FINE_GRID), grid_size=FINE_GRID)
        whole = shapely.set_precision(whole, 0)
    return shapely.MultiPolygon(polygons(whole))


def grown(shape: Shape, distance: float) -> Shape:
    """Keeps corners sharp."""
    result = shape.buffer(distance, join_style="mitre", mitre_limit=2, cap_style="square")
    return result if result.is_valid else result.buffer(0)


def without_gaps(shape: Shape, width: float) -> Shape:
    return union([shape, grown(grown(shape, width / 2), -width / 2)])


def without_slivers(shape: Shape, width: float) -> Shape:
    areas = shapely.MultiPolygon(polygons(shape))
    return union([grown(grown(areas, -width / 2), width / 2).intersection(areas)])


def without_holes(shape: Shape) -> Shape:
    return union(shapely.Polygon(part.exterior) for part in polygons(shape))


def rounded(shape: Shape) -> Shape:
    """As a scenario has it: on the grid, and with no more corners than it needs."""
    snapped = shapely.set_precision(union([shape]).simplify(GRID / 2), GRID)
    return union([shapely.set_precision(snapped, 0).simplify(GRID / 2)])


def share_in(shape: Shape, other: Shape) -> float:
    return float(shape.intersection(other).area / shape.area) if shape.area else 0


def unit(vector: Array) -> Array:
    return vector / (float(np.hypot(*vector)) or 1)


def left_of(vector: Array) -> Array:
    return np.array([-vector[1], vector[0]])


def strip(edge: Array, near: float, far: float) -> Shape:
    """The rectangle between two distances to the left of an edge."""
    left = left_of(unit(edge[1] - edge[0]))
    return shapely.Polygon([*(edge + near * left), *(edge[::-1] + far * left)])


def sides(polygon: Shape) -> list[Array]:
    """The straight edges of its outline, each with the polygon on its left."""
    ring = polygon.simplify(GRID / 2).exterior
    corners = np.array(ring.coords if ring.is_ccw else ring.coords[::-1])
    return [corners[i : i + 2] for i in range(len(corners) - 1)]


def length_of(edge: Array) -> float:
    return float(np.hypot(*(edge[1] - edge[0])))


def shortened(edge: Array, by: float) -> Array:
    """At each end."""
    step = unit(edge[1] - edge[0]) * min(by, 0.45 * length_of(edge))
    return np.array([edge[0] + step, edge[1] - step])
