"""Finds the rooms: the model's spaces, and the enclosed floor that has none."""

import math
import re
from dataclasses import dataclass, field

from ifc import plane
from ifc.doorways import Doorway
from ifc.elements import BODY_RADIUS, Label, Model, Occupancy, Role
from ifc.floors import ENCLOSING, SPACE_SLACK, SUPPORTED, Floor, outline_of
from ifc.outdoors import WALLED, Site, length_along
from ifc.plane import NOTHING, Shape
from ifc.sky import open_to_the_sky

AREA_PER_PERSON = 10  # m²; about what fire codes assume of an office
STANDING_ROOM = 0.5  # m² for each person, of where a body's centre can be
LEAST_START = 0.03  # m² of the same, for a room to have anybody
LEAST_ROOM = (0.8, 1.5)  # the width in m and the area in m² of one without a space
NOOK = 0.2  # m² of the same; a run itself places nobody in a smaller patch that is cut off
POCKET = 2.0  # m² that are cut off within a room, above which the user is told
LARGEST_STORE = 30  # m²; a larger room of such a name may be a shop, or a warehouse with staff
STORE = re.compile(r"\b(store(room)?|storage|closet|cupboard|shaft|riser)s?\b", re.IGNORECASE)


@dataclass(eq=False)
class Room:
    source: Label | None
    floor: Floor
    shape: Shape
    why_empty: str = ""
    name: str = ""
    count: int = 0
    start: Shape = NOTHING  # where its people begin, if not in all of it
    has_way_out: bool = True
    occupancy: Occupancy = field(default_factory=Occupancy)
    purpose: str = ""

    @property
    def is_stated(self) -> bool:
        """Whether the model puts people in it, which counts for more than any guess."""
        return bool(self.occupancy.count or self.occupancy.area_each)

    def __str__(self) -> str:
        point = self.shape.representative_point()
        return str(self.source or f"the room '{self.name}' at ({point.x:.1f}, {point.y:.1f})")


def rooms_of_spaces(model: Model, floors: list[Floor], site: Site) -> list[Room]:
    rooms = []
    open_ground = {f: f.ground.difference(f.blocked_by(Role.SLAB, Role.ROOF)) for f in floors}
    for space in model.having(Role.SPACE):
        shape = plane.rounded(outline_of(space))
        near = [f for f in floors if abs(f.elevation - space.low) <= SPACE_SLACK + plane.GRID]
        shares = {floor: plane.share_in(shape, open_ground[floor]) for floor in near}
        floor = max(near, key=lambda floor: shares[floor], default=None)
        if not floor or shares[floor] < SUPPORTED / 4:
            model.warn(space.label, "is left out: it has no floor to stand on")
            continue
        room = Room(space.label, floor, shape, occupancy=space.occupancy, purpose=space.purpose)
        is_outside = space.is_external or plane.share_in(shape, site.envelopes[floor].inside) < 0.5
        if is_outside and not room.is_stated:
            room.why_empty = "it is outdoors"
        rooms.append(room)
    for i, room in enumerate(rooms):
        others = [
            other.shape
            for k, other in enumerate(rooms)
            if other.floor is room.floor
            and (other.shape.area, k) < (room.shape.area, i)
            and other.shape.intersects(room.shape)
        ]
        if others and plane.share_in(room.shape, plane.union(others)) > 0.6:
            room.why_empty = "it is made up of other spaces"
    return rooms


def unnamed_floor(floor: Floor, doorways: list[Doorway], rooms: list[Room]) -> Shape:
    slabs = plane.union(patch.shape for patch in floor.patches if not patch.is_landing)
    taken = [room.shape for room in rooms if room.floor is floor]
    taken += [doorway.shape(plane.GRID) for doorway in doorways if doorway.floor is floor]
    taken.append(floor.blocked_by(Role.SLAB, *ENCLOSING))
    return slabs.difference(plane.union(taken))


def as_rooms(shape: Shape, floor: Floor) -> list[Room]:
    parts = plane.polygons(plane.rounded(plane.without_slivers(shape, LEAST_ROOM[0])))
    parts.sort(key=lambda part: part.bounds)
    return [Room(None, floor, part) for part in parts if part.area >= LEAST_ROOM[1]]


def empty_courtyards(rooms: list[Room], site: Site, model: Model) -> None:
    indoors = [(room, site.block_at(room.shape)) for room in rooms if not room.why_empty]
    for block in site.blocks:
        own = [room for room, its_block in indoors if its_block is block]
        are_open = open_to_the_sky([(room.shape, room.floor.elevation) for room in own], model)
        for room, is_open in zip(own, are_open, strict=True):
            if is_open and not room.is_stated:
                room.why_empty = "it is open to the sky"


def empty_unused(rooms: list[Room]) -> None:
    """Stores, and rooms for nobody. An exporter may write zero wherever nothing is filled in."""
    candidates = [room for room in rooms if not room.why_empty]
    zero_counts = any(room.occupancy.count for room in rooms)
    reasons = {}
    for room in candidates:
        if room.is_stated:
            continue
        is_small = room.shape.area < LARGEST_STORE
        if zero_counts and room.occupancy.count == 0:
            reasons[room] = "the model gives it no occupants"
        elif is_small and STORE.search(f"{room.purpose} {room.occupancy.use}"):
            reasons[room] = "it is a store or a shaft, by its name"
    if len(reasons) < len(candidates):
        for room, reason in reasons.items():
            room.why_empty = reason


def find_rooms(
    model: Model, floors: list[Floor], site: Site, doorways: list[Doorway]
) -> list[Room]:
    rooms = rooms_of_spaces(model, floors, site)
    for floor in floors:
        rest, inside = unnamed_floor(floor, doorways, rooms), site.envelopes[floor].inside
        rooms += as_rooms(rest.intersection(inside), floor)
        # A room that lacks a wall looks like a porch, so the user has to decide.
        walls = plane.union([floor.walls(), inside])
        for room in as_rooms(plane.union([rest & walls.convex_hull]).difference(inside), floor):
            if length_along(room.shape, walls) > WALLED * room.shape.length:
                room.why_empty = "it is open to the air"
                rooms.append(room)
    empty_courtyards(rooms, site, model)
    empty_unused(rooms)
    return rooms


def count_for(room: Room, usable: Shape) -> int:
    """The shape is where a body's centre can be. A stated density is of the whole room."""
    if room.occupancy.count:
        return room.occupancy.count
    if room.occupancy.area_each:
        return math.ceil(round(float(room.shape.area) / room.occupancy.area_each, 1))
    floor_area: float = plane.grown(usable, BODY_RADIUS).intersection(room.shape).area
    return round(floor_area / AREA_PER_PERSON)


def fill(room: Room, reached: Shape, stranded: Shape, model: Model) -> None:
    """The two shapes are where a body's centre can be, with a way out and without."""
    usable = plane.union([room.shape.intersection(reached)])
    whole = plane.union([usable, room.shape.intersection(stranded)])
    if not room.why_empty and whole.area < LEAST_START:
        room.why_empty = "it has no room to stand"
    if room.why_empty:
        model.warn(room, f"has nobody in it: {room.why_empty}")
        return
    room.has_way_out = usable.area >= LEAST_START
    if not room.has_way_out:
        usable = whole
        model.warn(room, "has nobody in it: no door, stair or gap 0.42 m wide leads to an exit")
    elif any(part.area > NOOK and part.intersects(room.shape) for part in plane.polygons(stranded)):
        # A wider margin would reach through a gap that is just too narrow.
        room.start = plane.rounded(plane.grown(usable, plane.GRID).intersection(room.shape))
        if whole.area - usable.area > POCKET:
            model.warn(room, "is partly cut off, and nobody starts in that part")
    wanted = count_for(room, usable)
    room.count = max(1, min(wanted, int(usable.area / STANDING_ROOM)))
    if room.is_stated and room.count < wanted:
        model.warn(room, f"has standing room for only {room.count} of the model's {wanted} people")
