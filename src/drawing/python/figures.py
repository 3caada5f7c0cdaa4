"""Figures: the points, lines and filled areas that a drawing shows from above."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from shapely.geometry import LineString, Point, Polygon
from shapely.ops import unary_union
from shapely.prepared import prep
from shapely.validation import make_valid

Position = tuple[float, float]
Ring = list[Position]

# A face is seen edge-on if its area is under this share of the square of its perimeter.
LEAST_FATNESS = 1e-9


class Figure(NamedTuple):
    kind: str  # as in GeoJSON: Point, LineString or Polygon
    rings: list[Ring]  # only a polygon has more than one: its holes
    stroke: str | None = None  # "open" or "closed", if this is the width of such a line
    text: str | None = None


def flat(points: Iterable[Any]) -> Ring:
    return [(float(point[0]), float(point[1])) for point in points]


def parts(geometry: Any) -> Iterator[Any]:
    if hasattr(geometry, "geoms"):
        for part in geometry.geoms:
            yield from parts(part)
    elif not geometry.is_empty:
        yield geometry


def figures_of(geometry: Any, kind: str) -> list[Figure]:
    """The parts of a geometry that are of one kind."""

    def rings(part: Any) -> list[Any]:
        return [part.exterior, *part.interiors] if kind == "Polygon" else [part]

    return [
        Figure(kind, [flat(ring.coords) for ring in rings(part)])
        for part in parts(geometry)
        if part.geom_type == kind
    ]


def area_within(outline: Ring, *holes: Ring) -> Any:
    """A valid geometry, even if the outline crosses itself or has no area."""
    polygon = Polygon(outline, holes) if len(set(outline)) >= 3 else Polygon()
    if polygon.is_valid:
        return polygon
    return unary_union([part for part in parts(make_valid(polygon)) if part.area > 0])


def merge_faces(faces: Iterable[Ring]) -> list[Figure]:
    """What some faces cover. One that stands upright shows as a line."""
    areas, lines = [], []
    for face in faces:
        area = area_within(face)
        if area.area > LEAST_FATNESS * area.length**2:
            areas.append(area)
        elif len(set(face)) > 1:
            lines.append(LineString(face))
    covered = unary_union(areas)
    bare = unary_union(lines)
    if areas and lines:
        bare = bare.difference(covered)
    return figures_of(covered, "Polygon") + figures_of(bare, "LineString")


def fill_loops(loops: list[Ring], deepest: float) -> list[Figure]:
    """Fills and clears in turn from the outside in, down to the loops within `deepest` others."""
    distinct = {frozenset(loop): loop for loop in loops}.values()
    areas = [area for area in map(area_within, distinct) if area.area > 0]
    areas.sort(key=lambda area: -area.area)
    boxes = np.array([area.bounds for area in areas])
    prepared = [prep(area) for area in areas]
    depths: list[int] = []
    islands: list[list[Any]] = [[] for _ in areas]
    for i, area in enumerate(areas):
        x, y = area.representative_point().coords[0]
        left, bottom, right, top = boxes[:i].T
        near = np.flatnonzero((left <= x) & (x <= right) & (bottom <= y) & (y <= top))
        parent = next((j for j in near[::-1] if prepared[j].contains(Point(x, y))), None)
        depths.append(0 if parent is None else depths[parent] + 1)
        if parent is not None and depths[i] <= deepest:
            islands[parent].append(area)
    return [
        figure
        for area, depth, holes in zip(areas, depths, islands, strict=True)
        if depth % 2 == 0 and depth <= deepest
        for figure in figures_of(area.difference(unary_union(holes)) if holes else area, "Polygon")
    ]


def clip(figure: Figure, window: Any) -> list[Figure]:
    """What lies within the window. A closed line stays closed, as it stands for an area."""
    first = figure.rings[0]
    if len(set(first)) == 1:
        return [figure] if window.intersects(Point(first[0])) else []
    area = area_within(*figure.rings) if first[0] == first[-1] else Polygon()
    if area.is_empty:
        return figures_of(LineString(first).intersection(window), "LineString")
    pieces = figures_of(area.intersection(window), "Polygon")
    if figure.kind == "Polygon":
        return [figure._replace(rings=piece.rings) for piece in pieces]
    return [figure._replace(rings=[ring]) for piece in pieces for ring in piece.rings]
