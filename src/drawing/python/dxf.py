"""Prints what the model space of a DXF drawing shows, with its blocks exploded.

Each figure is a line of GeoJSON. The last line has the drawing's units, how many entities are
hidden, and those that could not be read. Every entity is in one of the three.
"""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ezdxf.lldxf.tagwriter import TagCollector
from ezdxf.math import Matrix44, Vec3

from dxf_entities import READERS, lowest_height
from dxf_file import INVISIBLE, LAYER, UNREAD, load
from figures import Figure, Ring, area_within, clip, flat
from refusal import RefusalError

MAX_DEPTH = 32
MAX_VERTICES = 3_000_000
VERTICES_PER_ENTITY = 8  # what one counts for, besides its own

# What is on this layer within a block takes the layer that the block is put on.
INHERITING_LAYER = "0"

ANNOTATIONS = {"ARC_DIMENSION", "DIMENSION", "LEADER", "MLEADER", "MULTILEADER", "TOLERANCE"}

# Group codes of a SPATIAL_FILTER, which clips a block.
CLIP_X, CLIP_Y, CLIP_MATRICES, CLIP_IS_ON = 10, 20, 40, 71


class Reference(NamedTuple):
    """An INSERT: one copy of a block, or an array of them."""

    block: "Block"
    matrix: Any
    columns: int
    rows: int
    column_step: Any
    row_step: Any
    window: Ring | None  # what it is clipped to, in the block's coordinates


class Fault(NamedTuple):
    """Why an entity is left out."""

    what: str
    why: str


class Item(NamedTuple):
    """An entity that has been read. It has figures, a reference or a fault, unless it is hidden."""

    layer: str
    figures: tuple[Figure, ...] = ()
    reference: Reference | None = None
    fault: Fault | None = None
    height: float = math.nan  # of its figures, in its block

    def size(self) -> int:
        if self.reference:
            copies = self.reference.columns * self.reference.rows
            return copies * (VERTICES_PER_ENTITY + self.reference.block.size)
        return VERTICES_PER_ENTITY + sum(len(r) for figure in self.figures for r in figure.rings)


@dataclass
class Block:
    items: list[Item] = field(default_factory=list)
    size: int = 0  # in vertices, exploded
    depth: int = 0  # of the blocks within it


def window_of(insert: Any) -> Ring | None:
    """Only newer versions of ezdxf have a class for the filter, but all can list its tags."""
    if not insert.has_extension_dict:
        return None
    filters = insert.get_extension_dict().get("ACAD_FILTER")
    spatial = filters.get("SPATIAL") if filters is not None else None
    if spatial is None:
        return None
    tags = TagCollector.dxftags(spatial)
    xs, ys, numbers = (
        [tag.value for tag in tags if tag.code == code] for code in (CLIP_X, CLIP_Y, CLIP_MATRICES)
    )
    if (CLIP_IS_ON, 0) in tags:
        return None
    if len(xs) == 2:
        xs, ys = [xs[0], xs[1], xs[1], xs[0]], [ys[0], ys[0], ys[1], ys[1]]
    # The tags end in two matrices of 3 by 4. The first leads into the block's coordinates.
    into_block = Matrix44([*numbers[-24:-12], 0, 0, 0, 1])
    into_block.transpose()
    return flat(into_block.transform_vertices(Vec3.generate(zip(xs, ys, strict=True))))


def moved(ring: Ring, matrix: Any) -> Ring:
    (xx, xy, *_), (yx, yy, *_), _, (x0, y0, *_) = matrix.rows()
    return [(x * xx + y * yx + x0, x * xy + y * yy + y0) for x, y in ring]


def unescaped(text: str) -> str:
    """Before 2007, DXF had escapes for the characters that its code page lacked."""
    return re.sub(r"\\U\+([0-9A-Fa-f]{4})", lambda escape: chr(int(escape[1], 16)), text)


def common_value(entity: Any, name: str, code: int, default: Any) -> Any:
    """ezdxf keeps only the tags of an entity whose type it does not know."""
    if hasattr(entity, "xtags"):
        return next((tag.value for tag in entity.xtags if tag.code == code), default)
    return entity.dxf.get(name, default) if entity.dxf.is_supported(name) else default


class Reader:
    """Reads each block once, so that the exploded size is known before anything is exploded."""

    def __init__(self, drawing: Any) -> None:
        self.spellings: dict[str, str] = {}
        self.blocks: dict[str, Block] = {}
        layers = [(self.spelling(layer.dxf.name), layer) for layer in drawing.layers]
        self.off = {name for name, layer in layers if layer.is_off()}
        self.frozen = {name for name, layer in layers if layer.is_frozen()}

    def spelling(self, layer: str) -> str:
        """Names ignore case, so the first spelling stands for all."""
        name = unescaped(layer)
        return self.spellings.setdefault(name.lower(), name)

    def read_block(self, layout: Any, depth: int) -> Block:
        block = self.blocks.get(layout.layout_key)
        if depth + (block.depth if block else 0) > MAX_DEPTH:
            raise RefusalError(
                f"the block '{layout.name[:80]}' holds itself, or lies deeper than the limit of "
                f"{MAX_DEPTH} levels"
            )
        if block:
            return block
        block = Block()
        for entity in layout:
            for part in (entity, *getattr(entity, "attribs", ())):
                item = self.read_entity(part, depth)
                block.items.append(item)
                block.size += item.size()
                if item.reference:
                    block.depth = max(block.depth, item.reference.block.depth + 1)
            if block.size > MAX_VERTICES:
                raise RefusalError(
                    f"with its blocks and curves exploded, this drawing has more than the limit of "
                    f"{MAX_VERTICES} vertices, an entity counting as {VERTICES_PER_ENTITY} more; "
                    f"save only the layers that matter"
                )
        self.blocks[layout.layout_key] = block
        return block

    def read_entity(self, entity: Any, depth: int) -> Item:
        kind = entity.dxftype().removeprefix(UNREAD)
        layer = self.spelling(common_value(entity, "layer", LAYER, INHERITING_LAYER))
        is_invisible = common_value(entity, "invisible", INVISIBLE, 0)
        if is_invisible or kind == "ATTDEF" or (layer in self.frozen and layer != INHERITING_LAYER):
            return Item(layer)
        if kind in ANNOTATIONS:
            return Item(layer, fault=Fault(kind, "which is only an annotation"))
        if kind != "INSERT" and kind not in READERS:
            return Item(layer, fault=Fault(kind, "which amble cannot read; explode it into lines"))
        try:
            if kind == "INSERT":
                return self.read_insert(entity, layer, depth)
            figures = tuple(READERS[kind](entity))
            height = lowest_height(entity)
        except (RefusalError, MemoryError):
            raise
        except Exception:  # one damaged entity, perhaps of no concern, must not lose the rest
            figures = ()
        if figures and all(math.isfinite(x + y) for f in figures for r in f.rings for x, y in r):
            return Item(layer, figures, height=height)
        return Item(layer, fault=Fault(kind, "which is empty or damaged; draw it again"))

    def read_insert(self, insert: Any, layer: str, depth: int) -> Item:
        dxf = insert.dxf
        layout = insert.block()
        what = f"the block '{unescaped(dxf.name)[:80]}'"
        if layout is None or len(layout) == 0:
            return Item(
                layer, fault=Fault(what, "which is not in this file; bind external references")
            )
        ocs = insert.ocs()
        if not math.isclose(abs(ocs.uz.z), 1):
            return Item(layer, fault=Fault(what, "which is tilted; explode it"))
        reference = Reference(
            block=self.read_block(layout, depth + 1),
            matrix=insert.matrix44(),
            columns=max(dxf.column_count, 1),
            rows=max(dxf.row_count, 1),
            column_step=ocs.to_wcs(Vec3(dxf.column_spacing, 0).rotate_deg(dxf.rotation)),
            row_step=ocs.to_wcs(Vec3(0, dxf.row_spacing).rotate_deg(dxf.rotation)),
            window=window_of(insert),
        )
        return Item(layer, reference=reference)


class Printer:
    """Walks from the model down through its blocks."""

    def __init__(self, reader: Reader) -> None:
        self.off, self.frozen = reader.off, reader.frozen
        self.hidden = 0
        self.omitted: Counter[tuple[str, Fault]] = Counter()

    def print_block(self, block: Block, host_layer: str, matrix: Any, window: Any) -> None:
        """A frozen layer hides the whole of a block on it. One that is off hides only its own."""
        for item in block.items:
            layer = host_layer if item.layer == INHERITING_LAYER else item.layer
            if item.reference and layer not in self.frozen:
                self.print_copies(item.reference, layer, matrix, window)
            elif layer in self.off or layer in self.frozen:
                self.hidden += 1
            elif item.fault:
                self.omitted[layer, item.fault] += 1
            else:
                shown = [
                    f._replace(rings=[moved(r, matrix) for r in f.rings]) for f in item.figures
                ]
                if window is not None:
                    shown = [piece for figure in shown for piece in clip(figure, window)]
                self.hidden += not shown
                height = item.height * matrix[2, 2] + matrix[3, 2]
                for figure in shown:
                    print_figure(figure, layer, height)

    def print_copies(self, reference: Reference, layer: str, matrix: Any, window: Any) -> None:
        if reference.window:
            own = area_within(moved(reference.window, reference.matrix * matrix))
            window = own if window is None else window.intersection(own)
        for row in range(reference.rows):
            for column in range(reference.columns):
                offset = reference.column_step * column + reference.row_step * row
                placed = reference.matrix * Matrix44.translate(*offset) * matrix
                self.print_block(reference.block, layer, placed, window)


def print_figure(figure: Figure, layer: str, height: float) -> None:
    rings = figure.rings
    coordinates = {"Point": rings[0][0], "LineString": rings[0], "Polygon": rings}[figure.kind]
    text = figure.text and unescaped(figure.text)
    feature = {
        "type": "Feature",
        "properties": {"layer": layer, "text": text},
        "geometry": {"type": figure.kind, "coordinates": coordinates},
        "stroke": figure.stroke,
        "height": height if math.isfinite(height) else None,
    }
    print(json.dumps(feature, separators=(",", ":")))


def main() -> None:
    drawing = load()
    reader = Reader(drawing)
    model = drawing.modelspace()
    printer = Printer(reader)
    printer.print_block(reader.read_block(model, 0), INHERITING_LAYER, Matrix44(), None)
    on_paper = sum(len(layout) for layout in drawing.layouts if not layout.is_modelspace)
    summary = {
        "units": drawing.header.get("$INSUNITS", 0),
        "hidden": printer.hidden + on_paper,
        "omitted": [
            {"layer": layer, "count": count, **fault._asdict()}
            for (layer, fault), count in printer.omitted.items()
        ],
    }
    print(json.dumps(summary))
