"""Has ezdxf load the drawing on standard input, within a limit."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ezdxf.document import Drawing
from ezdxf.filemanagement import dxf_file_info
from ezdxf.lldxf.tagger import ascii_tags_loader, tag_compiler
from ezdxf.lldxf.types import DXFTag

from dxf_entities import READERS
from refusal import RefusalError

MAX_ENTITIES = 1_000_000

INPUT = Path("/dev/stdin")

# Group codes.
TYPE, NAME, HANDLE, SUBCLASS = 0, 2, 5, 100
LAYER, INVISIBLE, PAPER_SPACE = 8, 60, 67
FIRST_EXTENDED = 1000

# A group code of 0 and a type's name. Counting these takes a tenth of the time that loading does.
START_OF_ENTITY = re.compile(rb"\n *0\r?\n3?[A-Z]")

# Goes before the type of an entity that amble does not read. ezdxf then keeps it as plain tags, so
# that it is counted, and nothing in it can spoil the drawing.
UNREAD = "UNREAD_"

# ezdxf finds the data of all newer entities by subclass markers, which simple exporters leave out.
TYPES_OF_RELEASE_12 = {
    *("3DFACE", "ARC", "CIRCLE", "LINE", "POINT", "POLYLINE", "SHAPE", "SOLID", "TEXT", "TRACE"),
    *("ATTDEF", "ATTRIB", "BLOCK", "DIMENSION", "ENDBLK", "INSERT", "SEQEND", "VERTEX", "VIEWPORT"),
}


def records(tags: Iterable[Any]) -> Iterator[list[Any]]:
    """The tags of each entity, table entry or mark."""
    record: list[Any] = []
    for tag in tags:
        if tag.code == TYPE and record:
            yield record
            record = []
        record.append(tag)
    yield record


def marked(entity: list[Any]) -> list[Any]:
    """The entity with its subclass markers. In a file of release 12, ezdxf reads before them."""
    kind = entity[0].value
    marker = DXFTag(SUBCLASS, "AcDbEntity")
    if kind in TYPES_OF_RELEASE_12 or (kind in READERS and marker in entity):
        return entity
    data = [tag for tag in entity[1:] if tag.code != SUBCLASS and tag.code < FIRST_EXTENDED]
    common = [tag for tag in data if tag.code in (LAYER, INVISIBLE, PAPER_SPACE)]
    if kind not in READERS:
        handle = [tag for tag in data if tag.code == HANDLE][:1]
        return [DXFTag(TYPE, UNREAD + kind), *handle, marker, *common]
    own = (tag for tag in data if tag not in common)
    return [entity[0], *data, marker, *common, DXFTag(SUBCLASS, kind), *own]


def with_markers(tags: Iterable[Any]) -> Iterator[Any]:
    holds_entities = has_model = False
    for record in records(tags):
        if record[0].value in ("SECTION", "ENDSEC"):
            has_model |= (NAME, "ENTITIES") in record
            holds_entities = (NAME, "ENTITIES") in record or (NAME, "BLOCKS") in record
        elif holds_entities:
            record = marked(record)
        elif record[0].value == "EOF" and not has_model:
            break
        yield from record
    if not has_model:
        raise RefusalError(
            "this drawing has no section ENTITIES, or an editor has added blank lines or spaces; "
            "save it again as DXF"
        )


def load() -> Any:
    if sum(1 for _ in START_OF_ENTITY.finditer(INPUT.read_bytes())) > MAX_ENTITIES:
        raise RefusalError(f"this drawing has more than the limit of {MAX_ENTITIES} entities")
    try:
        with INPUT.open(encoding=dxf_file_info(str(INPUT)).encoding, errors="replace") as text:
            return Drawing.from_tags(with_markers(tag_compiler(ascii_tags_loader(text))))
    except (RefusalError, MemoryError):
        raise
    except Exception as fault:  # a damaged file can trip ezdxf in any way
        words = " ".join(str(fault).split())[:200]
        raise RefusalError(f"this drawing is damaged ({words}); save it again as DXF") from fault
