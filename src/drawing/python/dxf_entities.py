"""Turns each kind of DXF entity into figures, in the coordinates of its block."""

import cmath
import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from ezdxf import path
from ezdxf.lldxf import const
from ezdxf.math import BoundingBox, Vec3
from ezdxf.render import MeshBuilder, TraceBuilder

from figures import Figure, Ring, fill_loops, flat, merge_faces

EDGES_PER_CIRCLE = 90
CURVE_TOLERANCE = 2.5e-4  # how far an edge may stray from any other curve, as a share of its size

# For each style of hatch (normal, outermost, ignore), how many loops deep it heeds islands.
ISLAND_DEPTHS = {0: math.inf, 1: 1, 2: 0}


def line(points: Iterable[Any]) -> list[Figure]:
    ring = flat(points)
    return [Figure("LineString", [ring])] if len(ring) > 1 else []


def from_ocs(entity: Any, points: Iterable[Any], elevation: float = 0) -> Ring:
    """Flat entities have coordinates of their own, which are mirrored or tilted with them."""
    ocs = entity.ocs()
    if not ocs.transform:
        return flat(points)
    return flat(ocs.points_to_wcs(Vec3(point[0], point[1], elevation) for point in points))


def sweep(centre: complex, start: complex, angle: float) -> Ring:
    """The points of an arc, but for its last."""
    edges = max(1, math.ceil(abs(angle) / math.tau * EDGES_PER_CIRCLE - 1e-9))
    points = (centre + (start - centre) * cmath.rect(1, angle * i / edges) for i in range(1, edges))
    return [(point.real, point.imag) for point in (start, *points)]


def follow_bulges(corners: list[Any], is_closed: bool) -> Ring:
    """Each corner is x, y and the bulge of the next edge: the tangent of a quarter of its angle."""
    corners = corners + corners[:1] if is_closed else corners
    points: Ring = []
    for (x, y, bulge), after in pairwise(corners):
        start, end = complex(x, y), complex(after[0], after[1])
        if bulge and start != end:
            centre = (start + end) / 2 + (end - start) * 1j * (1 / bulge - bulge) / 4
            points += sweep(centre, start, 4 * math.atan(bulge))
        else:
            points.append((x, y))
    return points + flat(corners[-1:])


def flatten(curve: Any) -> Ring:
    if len(curve) == 0:
        return []
    size = BoundingBox(curve.control_vertices()).size.magnitude
    return flat(curve.flattening(size * CURVE_TOLERANCE)) if size > 0 else []


def read_arc(entity: Any) -> list[Figure]:
    dxf = entity.dxf
    start, end = (dxf.start_angle, dxf.end_angle) if entity.dxftype() == "ARC" else (0, 0)
    centre = complex(dxf.center.x, dxf.center.y)
    first, last = (centre + cmath.rect(dxf.radius, math.radians(at % 360)) for at in (start, end))
    points = sweep(centre, first, math.radians((end - start) % 360 or 360))
    return line(from_ocs(entity, [*points, (last.real, last.imag)], dxf.center.z))


def with_width(middle: Ring, faces: Iterable[Ring]) -> list[Figure]:
    stroke = "closed" if middle[:1] == middle[-1:] else "open"
    band = (figure for figure in merge_faces(faces) if figure.kind == "Polygon")
    return line(middle) + [figure._replace(stroke=stroke) for figure in band]


def read_flat_polyline(entity: Any, corners: list[Any], elevation: float) -> list[Figure]:
    middle = from_ocs(entity, follow_bulges(corners, entity.is_closed), elevation)
    if not entity.has_width or len(set(middle)) < 2:
        return line(middle)
    faces = TraceBuilder.from_polyline(entity, segments=EDGES_PER_CIRCLE).faces()
    return with_width(middle, (from_ocs(entity, face, elevation) for face in faces))


def read_lwpolyline(entity: Any) -> list[Figure]:
    return read_flat_polyline(entity, list(entity.get_points("xyb")), entity.dxf.elevation)


def read_mesh(mesh: Any) -> list[Figure]:
    return merge_faces(flat(face) for face in mesh.faces_as_vertices())


def read_polyline(entity: Any) -> list[Figure]:
    if entity.is_polygon_mesh or entity.is_poly_face_mesh:
        return read_mesh(MeshBuilder.from_polyface(entity))
    # A smoothed polyline also keeps the frame that it was fitted to, which does not show.
    frame = const.VTX_SPLINE_FRAME_CONTROL_POINT
    entity.vertices[:] = [vertex for vertex in entity.vertices if not vertex.dxf.flags & frame]
    corners = [vertex.format("xyb") for vertex in entity.vertices]
    if entity.is_3d_polyline:
        return line(corners + corners[:1] if entity.is_closed else corners)
    return read_flat_polyline(entity, corners, Vec3(entity.dxf.elevation).z)


def read_mline(entity: Any) -> list[Figure]:
    """The wall lies between the outermost of its parallel lines."""
    mitres = []
    for vertex in entity.vertices + entity.vertices[:1] * entity.is_closed:
        offsets = [element[0] if element else 0 for element in vertex.line_params]
        mitres.append([vertex.location + vertex.miter_direction * f(offsets) for f in (min, max)])
    middle = flat(left.lerp(right) for left, right in mitres)
    return with_width(middle, (flat([*near, *far[::-1]]) for near, far in pairwise(mitres)))


def loops_of(boundary: Any) -> list[Ring]:
    if hasattr(boundary, "vertices"):
        return [follow_bulges(list(boundary.vertices), is_closed=True)]
    curves = list(path.from_hatch_boundary_path(boundary).sub_paths())
    # ezdxf begins a new curve at every gap between edges, however small.
    rest = [point for curve in curves if not curve.is_closed for point in flatten(curve)]
    return [*(flatten(curve) for curve in curves if curve.is_closed), rest]


def read_hatch(entity: Any) -> list[Figure]:
    """The gap that a hatch leaves round a label is no gap in the thing drawn."""
    loops = [
        from_ocs(entity, loop, entity.dxf.elevation.z)
        for boundary in entity.paths
        if not boundary.path_type_flags & const.BOUNDARY_PATH_TEXTBOX
        for loop in loops_of(boundary)
    ]
    style = entity.dxf.get("hatch_style", 0) if entity.dxftype() == "HATCH" else 0
    return fill_loops(loops, ISLAND_DEPTHS[style])


def read_text(entity: Any) -> list[Figure]:
    at = entity.dxf.insert
    ring = flat([at]) if entity.dxftype() == "MTEXT" else from_ocs(entity, [at], at.z)
    return [Figure("Point", [ring], text=entity.plain_text())]


def read_curve(entity: Any) -> list[Figure]:
    points = flatten(path.make_path(entity))
    is_closed = len(points) > 2 and math.dist(points[0], points[-1]) < 1e-9
    return line(points[:-1] + points[:1] if is_closed else points)


def read_face(entity: Any) -> list[Figure]:
    return merge_faces([flat(entity.wcs_vertices())])


def anchors(entity: Any) -> Iterable[Any]:
    """Points that tell how high an entity is. There are none for texts and points."""
    kind, dxf = entity.dxftype(), entity.dxf
    if kind == "POLYLINE" and not entity.is_2d_polyline:
        return (vertex.dxf.location for vertex in entity.vertices if not vertex.is_face_record)
    if kind in ("LWPOLYLINE", "POLYLINE", "HATCH", "MPOLYGON"):
        elevation = dxf.elevation if kind == "LWPOLYLINE" else Vec3(dxf.elevation).z
        return [entity.ocs().to_wcs(Vec3(0, 0, elevation))]
    points: dict[str, Callable[[], Iterable[Any]]] = {
        "ARC": lambda: [entity.ocs().to_wcs(dxf.center)],
        "CIRCLE": lambda: [entity.ocs().to_wcs(dxf.center)],
        "ELLIPSE": lambda: [dxf.center],
        "LINE": lambda: [dxf.start, dxf.end],
        "MESH": lambda: entity.vertices,
        "MLINE": lambda: entity.get_locations(),
        "SPLINE": lambda: [*entity.control_points, *entity.fit_points],
    }
    return entity.wcs_vertices() if READERS[kind] is read_face else points.get(kind, list)()


def lowest_height(entity: Any) -> float:
    return min((Vec3(point).z for point in anchors(entity)), default=math.nan)


READERS: dict[str, Callable[[Any], list[Figure]]] = {
    "3DFACE": read_face,
    "ARC": read_arc,
    "ATTRIB": read_text,
    "CIRCLE": read_arc,
    "ELLIPSE": read_curve,
    "HATCH": read_hatch,
    "LINE": lambda entity: line([entity.dxf.start, entity.dxf.end]),
    "LWPOLYLINE": read_lwpolyline,
    "MESH": lambda entity: read_mesh(MeshBuilder.from_mesh(entity)),
    "MLINE": read_mline,
    "MPOLYGON": read_hatch,
    "MTEXT": read_text,
    "POINT": lambda entity: [Figure("Point", [flat([entity.dxf.location])])],
    "POLYLINE": read_polyline,
    "SOLID": read_face,
    "SPLINE": read_curve,
    "TEXT": read_text,
    "TRACE": read_face,
}
