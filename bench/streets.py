"""Made-up floors to find routes on: a network of footways of any size, rooms, and pillars."""

import numpy as np
import shapely
from scipy.spatial import Delaunay
from shapely import Polygon

from bench.scene import Floats

BLOCK = 150  # metres between junctions, on average
WIDTH = 2  # metres, of a footway
ROUNDABOUT = 9  # metres of radius
KEPT_SHARE = 0.6  # of the links between neighbouring junctions


def street_network(junctions: int, seed: int = 1) -> Polygon:
    """Bent footways between junctions, of which every third is a roundabout."""
    random = np.random.default_rng(seed)
    side = int(np.ceil(np.sqrt(junctions)))
    cells = np.stack(np.divmod(np.arange(junctions), side), axis=1)
    centres = BLOCK * (cells + random.uniform(-0.3, 0.3, cells.shape))

    triangles = Delaunay(centres).simplices
    links = np.unique(np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)
    starts, ends = centres[links.T]
    kept = (np.linalg.norm(ends - starts, axis=1) < 1.5 * BLOCK) & (
        random.random(len(links)) < KEPT_SHARE
    )
    bends = (starts + ends) / 2 + random.uniform(-0.06, 0.06, starts.shape) * BLOCK
    ways = shapely.linestrings(np.stack([starts, bends, ends], axis=1)[kept])

    islands = shapely.buffer(shapely.points(centres[::3]), ROUNDABOUT - WIDTH, quad_segs=6)
    paved = [
        *shapely.buffer(ways, WIDTH / 2, quad_segs=4),
        *shapely.buffer(shapely.points(centres[::3]), ROUNDABOUT, quad_segs=6),
    ]
    return largest_part(shapely.union_all(paved).difference(shapely.union_all(islands)))


def rooms(side: int = 30, seed: int = 1) -> Polygon:
    """So many rooms of 5 m each way, with a door somewhere in each wall."""
    random = np.random.default_rng(seed)
    corners = [(5 * x, 5 * y) for x in range(side) for y in range(side)]
    parts = [shapely.box(x + 0.1, y + 0.1, x + 4.9, y + 4.9) for x, y in corners]
    for x, y in corners:
        across, along = random.uniform(0.5, 3.5, 2)
        if x > 0:
            parts.append(shapely.box(x - 0.2, y + along, x + 0.2, y + along + 1))
        if y > 0:
            parts.append(shapely.box(x + across, y - 0.2, x + across + 1, y + 0.2))
    return largest_part(shapely.union_all(parts))


def pillars(side: int = 20) -> Polygon:
    """A hall with a pillar of 1 m in every square of 5 m."""
    corners = [(5 * x + 2, 5 * y + 2) for x in range(side) for y in range(side)]
    holes = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in corners])
    return largest_part(shapely.box(0, 0, 5 * side, 5 * side).difference(holes))


def largest_part(floor: shapely.Geometry) -> Polygon:
    parts = shapely.get_parts(shapely.get_parts(floor))
    largest: Polygon = parts[np.argmax(shapely.area(parts))]
    return largest


def triangles_of(floor: shapely.Geometry) -> Floats:
    corners = shapely.get_coordinates(shapely.constrained_delaunay_triangles(floor))
    return np.ascontiguousarray(corners.reshape(-1, 4, 2)[:, :3])


def random_points(floor: shapely.Geometry, count: int, seed: int) -> Floats:
    """Spread evenly over the floor."""
    random = np.random.default_rng(seed)
    triangles = triangles_of(floor)
    areas = shapely.area(shapely.polygons(triangles))
    chosen = triangles[random.choice(len(triangles), count, p=areas / areas.sum())]
    return np.asarray(np.einsum("nk,nkd->nd", random.dirichlet(np.ones(3), count), chosen))
