"""Writes small drawings in DXF. An entity is a list of group codes and values."""

METRES, MILLIMETRES, INCHES, UNITLESS = 6, 4, 1, 0


def at(point, code=10) -> list:
    return [code, point[0], code + 10, point[1]]


def polyline(layer: str, points, closed=True) -> list:
    """A third number makes an arc of the edge that follows its point."""
    corners = [
        item for point in points for item in at(point) + ([42, point[2]] if point[2:] else [])
    ]
    return [0, "LWPOLYLINE", 8, layer, 90, len(points), 70, int(closed), *corners]


def box(layer: str, x0, y0, x1, y1) -> list:
    return polyline(layer, [(x0, y0), (x1, y0), (x1, y1), (x0, y1)])


def line(layer: str, start, end) -> list:
    return [0, "LINE", 8, layer, *at(start), *at(end, 11)]


def circle(layer: str, centre, radius) -> list:
    return [0, "CIRCLE", 8, layer, *at(centre), 40, radius]


def text(layer: str, point, words: str) -> list:
    return [0, "MTEXT", 8, layer, *at(point), 40, 1, 1, words.replace("\n", "\\P")]


def insert(layer: str, block: str, point, turn=0) -> list:
    return [0, "INSERT", 8, layer, 2, block, *at(point), 50, turn]


def section(name: str, parts) -> list:
    return [0, "SECTION", 2, name, *(item for part in parts for item in part), 0, "ENDSEC"]


def drawing(*entities, units=METRES, blocks=None, off=(), frozen=()) -> str:
    header = [[9, "$ACADVER", 1, "AC1027"], [9, "$INSUNITS", 70, units]]
    layers = [[0, "LAYER", 2, name, 70, 0, 62, -7] for name in off]
    layers += [[0, "LAYER", 2, name, 70, 1, 62, 7] for name in frozen]
    definitions = [
        [0, "BLOCK", 2, name, *at((0, 0)), *contents, 0, "ENDBLK"]
        for name, contents in (blocks or {}).items()
    ]
    items = [
        *section("HEADER", header),
        *section("TABLES", [[0, "TABLE", 2, "LAYER"], *layers, [0, "ENDTAB"]]),
        *section("BLOCKS", definitions),
        *section("ENTITIES", entities),
        *[0, "EOF"],
    ]
    return "".join(f"{item}\r\n" for item in items)
