"""Asks PROJ what the coordinates of a named system measure at a site.

The input is a line with the site's x and y, and then the name. src/drawing/coordinate_system.h
describes the answer.
"""

import json
import math
import re
import sys
from typing import Any

import numpy as np
import pyproj

# UTM and the national grids keep within this share of the true length, where they are used.
MOST_STRETCH = 0.005

# A plan this near to (0, 0), in metres, may have a building's own coordinates under a grid's name.
LOCAL_REACH = 100_000

# A code, by itself or within a URN or an address. PROJ knows only some of their forms.
CODE = re.compile(r"(?:[^\[=]*?(?:epsg|esri)[^\[=]*?)?(?<!\d)(\d{4,6})\b", re.IGNORECASE)


def look_up(name: str) -> Any:
    """Esri's codes go on where EPSG's end, and files do not tell them apart."""
    code = CODE.match(name)
    for spelling in (f"EPSG:{code[1]}", f"ESRI:{code[1]}") if code else (name,):
        try:
            return pyproj.CRS.from_user_input(spelling)
        except pyproj.exceptions.CRSError:
            continue
    return None


def is_used_at(system: Any, longitude: float, latitude: float) -> bool:
    if not system.area_of_use:
        return True
    west, south, east, north = system.area_of_use.bounds
    return bool(south <= latitude <= north and (longitude - west) % 360 <= (east - west) % 360.001)


def measure_ground(system: Any, x: float, y: float, metres: float) -> dict[str, Any]:
    """Where the site is, and how far east and north a unit of x and one of y lead from it."""
    to_angles = pyproj.Transformer.from_crs(system, system.geodetic_crs, always_xy=True)
    degrees = math.degrees(system.geodetic_crs.axis_info[0].unit_conversion_factor)
    site, *neighbours = (
        [angle * degrees for angle in to_angles.transform(*point)]
        for point in ((x, y), (x + 1, y), (x, y + 1))
    )
    if math.hypot(x, y) * metres < LOCAL_REACH and not is_used_at(system, *site):
        return {}
    steps = []
    for neighbour in neighbours:
        bearing, _, length = system.get_geod().inv(*site, *neighbour)
        steps.append([length * turn(math.radians(bearing)) for turn in (math.sin, math.cos)])
    if not np.isfinite(steps).all():
        return {"kind": "unknown"}
    stretch = max(metres / np.linalg.svd(steps)[1], key=lambda scale: abs(scale - 1))
    if abs(stretch - 1) <= MOST_STRETCH:
        return {}
    return {"kind": "stretched", "stretch": stretch, "origin": site, "x": steps[0], "y": steps[1]}


def describe(system: Any, x: float, y: float) -> dict[str, Any]:
    if system is None or system.is_geocentric or len(system.axis_info) < 2:
        return {"kind": "unknown"}
    axis = system.axis_info[0]
    if system.is_geographic:
        in_degrees = math.isclose(axis.unit_conversion_factor, math.radians(1))
        return {"kind": "degrees" if in_degrees else "unknown", "name": system.name}
    metres = axis.unit_conversion_factor
    words = axis.unit_name.replace("foot", "feet") + ("" if "foot" in axis.unit_name else "s")
    ground = measure_ground(system, x, y, metres) if system.is_projected else {}
    return {"kind": "true", "name": system.name, "unit": words, "metres": metres} | ground


def main() -> None:
    site, name = sys.stdin.buffer.read().decode(errors="replace").split("\n", 1)
    print(json.dumps(describe(look_up(name.strip()), *map(float, site.split()))))
