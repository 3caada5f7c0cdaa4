"""Takes a model through all the steps, to the floors, stairs, doors and rooms of a scenario."""

from dataclasses import dataclass, field

import shapely

from ifc import plane
from ifc.doorways import Doorway, door_line, ends_on, make_doorways
from ifc.elements import BODY_RADIUS, HEADROOM, STEP, Label, Model, Names, Role
from ifc.exits import Exit, door_exits, exit_beyond, gap_exits
from ifc.flights import find_ground
from ifc.floors import Floor, implied_ground, make_floors
from ifc.ground_level import Doubt
from ifc.network import Network
from ifc.outdoors import Site, point_beyond
from ifc.plane import Array, Shape
from ifc.rooms import STANDING_ROOM, Room, fill, find_rooms
from ifc.splitting import split_flights
from ifc.stairs import Stair, ground_at_feet, join_flights
from refusal import RefusalError


@dataclass
class Door:
    source: Label
    floor: Floor
    line: Array
    name: str


@dataclass
class Building:
    floors: list[Floor]
    stairs: list[Stair]
    doors: list[Door]
    rooms: list[Room]
    exits: list[Exit]
    spare_exits: list[Exit] = field(default_factory=list)  # in doubt, so the user has to add them
    exits_name: str = ""  # of the place that is all of them


def outside_stairs(site: Site, stairs: list[Stair], exits: list[Exit], model: Model) -> None:
    """One that comes down from a gallery or a fire door ends in an exit. The rest are dropped."""
    for stair in list(stairs):
        outer = [end for end in stair.ends() if site.is_in_the_open(point_beyond(end[1]), end[0])]
        if len(outer) == 2:
            stairs.remove(stair)
            model.warn(stair.flight.source, "is left out where it lies outside, beyond the exits")
        elif outer:
            exits.append(exit_beyond(outer[0][1], stair.flight.source, outer[0][0]))


def settle(floors: list[Floor]) -> None:
    """Rounds every shape, and takes from each floor what lies too close under another."""
    for i, floor in reversed(list(enumerate(floors))):
        floor.ground = plane.rounded(floor.ground)
        for obstacle in floor.obstacles:
            obstacle.shape = plane.rounded(obstacle.shape)
        above = [
            upper.ground.difference(upper.blocked_by(Role.STAIR, Role.RAMP))
            for upper in floors[i + 1 :]
            if upper.elevation - floor.elevation < HEADROOM - 1e-6
        ]
        cover = plane.union(above)
        if floor.ground.intersection(cover).area > 0:
            floor.ground = plane.rounded(floor.ground.difference(plane.grown(cover, plane.GRID)))


def add_spare_exits(building: Building, network: Network, spares: list[Exit], model: Model) -> None:
    """Takes as few as give everybody a way out, the widest first."""
    for spare in sorted(spares, key=lambda each: -round(each.shape.area, 2)):
        if network.touching(spare.floor, spare.shape) - network.joined_to(building.exits):
            building.spare_exits.remove(spare)
            building.exits.append(spare)
            reason = spare.doubt and spare.doubt.value
            model.warn(spare.source, f"is taken for an exit for want of another, though {reason}")


def add_gap_exits(building: Building, site: Site, network: Network, model: Model) -> None:
    reached = network.joined_to(building.exits)
    for floor in building.floors:
        for gap in gap_exits(site, floor):
            x, y = gap.shape.centroid.coords[0]
            subject = f"the gap in the outer walls at ({x:.1f}, {y:.1f}, {floor.elevation:g})"
            pieces = network.touching(floor, gap.shape)
            if pieces - reached:
                building.exits.append(gap)
                model.warn(subject, "is taken for an exit")
            elif pieces:
                model.warn(subject, "is no exit, as there are others; add one if it is a way out")


def cut_off_ground(building: Building, network: Network) -> dict[Floor, Shape]:
    """What each floor has of rooms without a way out."""
    stranded = set(range(len(network.pieces))) - network.joined_to(building.exits)
    cut_off = {}
    for floor in building.floors:
        rooms = plane.union(r.shape for r in building.rooms if r.floor is floor and not r.why_empty)
        parts = plane.polygons(network.area_of(stranded, floor).intersection(rooms))
        cut_off[floor] = plane.union(part for part in parts if part.area > STANDING_ROOM)
    return cut_off


def connect(building: Building, site: Site, model: Model) -> Network:
    """Gives rooms without a way out whatever way the model has for them."""
    floors, stairs = building.floors, building.stairs
    settle(floors)
    network = Network(floors, stairs)
    unproven = [each for each in building.spare_exits if each.doubt is Doubt.UNPROVEN]
    add_spare_exits(building, network, unproven, model)
    add_gap_exits(building, site, network, model)
    served = [site.block_at(each.shape) for each in building.exits]
    last_resorts = [e for e in building.spare_exits if site.block_at(e.shape) not in served]
    add_spare_exits(building, network, last_resorts, model)
    cut_off = cut_off_ground(building, network)
    whole, grounds = list(stairs), {floor: floor.ground for floor in floors}
    if not (building.exits and split_flights(stairs, floors, cut_off)):
        return network

    settle(floors)
    split = Network(floors, stairs)
    still = cut_off_ground(building, split)
    if any(cut_off[floor].area - still[floor].area > STANDING_ROOM for floor in grounds):
        for source in dict.fromkeys(each.flight.source for each in stairs if each not in whole):
            model.warn(source, "is given a short landing, so that people can pass under or over it")
        return split
    floors[:], stairs[:] = grounds, whole  # it has freed nobody
    for floor, ground in grounds.items():
        floor.ground = ground
    return network


def fill_rooms(building: Building, network: Network, model: Model) -> None:
    reached, everywhere = network.joined_to(building.exits), set(range(len(network.pieces)))
    for floor in building.floors:
        areas = network.area_of(reached, floor), network.area_of(everywhere - reached, floor)
        for room in building.rooms:
            if room.floor is floor:
                fill(room, *areas, model)


def prune(building: Building, network: Network, model: Model) -> None:
    """Drops the ground that nobody could be on, such as roofs and footings."""
    seeds = [Exit("", room.floor, room.shape) for room in building.rooms if room.count]
    used = network.joined_to(seeds)
    for exits in (building.exits, building.spare_exits):
        exits[:] = [each for each in exits if network.touching(each.floor, each.shape) & used]
    for floor in building.floors:
        pieces = [
            piece for i, (on, piece) in enumerate(network.pieces) if on is floor and i in used
        ]
        area = plane.union(pieces).buffer(BODY_RADIUS)  # a narrow landing holds no centre
        floor.ground = plane.union(p for p in plane.polygons(floor.ground) if p.intersects(area))
        floor.trim_obstacles()
    network = Network(building.floors, building.stairs)
    for stair in list(building.stairs):
        if not network.is_open(stair):
            building.stairs.remove(stair)
            model.warn(
                stair.flight.source, "has a flight that cannot be reached, which is left out"
            )
    free = Network(building.floors, building.stairs).free
    building.floors = [floor for floor in building.floors if free[floor].area > 0]
    building.rooms = [r for r in building.rooms if r.shape.intersection(free[r.floor]).area > 0.01]


def hang_doors(building: Building, doorways: list[Doorway], model: Model) -> None:
    free, names = Network(building.floors, building.stairs).free, Names()
    for doorway in doorways:
        label, floor = doorway.source.label, doorway.floor
        if doorway.source.role is not Role.DOOR:
            continue
        line = door_line(doorway, free[floor]) if floor in free else None
        edges = [edge for stair in building.stairs for on, edge in stair.ends() if on is floor]
        if line is None or any(ends_on(line, edge) for edge in edges):
            model.warn(label, "is not among the doors: it spans no free floor between two walls")
        elif any(
            door.floor is floor
            and shapely.LineString(door.line).distance(shapely.LineString(line)) < 0.02
            for door in building.doors
        ):
            model.warn(label, "is not among the doors: it shares its doorway with another")
        else:
            building.doors.append(Door(label, floor, line, names.claim(label.name or "door")))


def name_floors(floors: list[Floor], model: Model) -> None:
    """Of the floors at one storey, the largest has its name."""
    names = Names()
    for floor in sorted(
        floors, key=lambda floor: -floor.ground.difference(floor.blocked_by(Role.SLAB)).area
    ):
        is_landing = all(patch.is_landing for patch in floor.patches)
        wish = f"{'landing' if is_landing else 'floor'} at {floor.elevation:g} m"
        storey_name = floor.storey.label.name if floor.storey and not is_landing else ""
        floor.name = names.claim(storey_name or wish)


def name_places(building: Building) -> None:
    names = Names()
    building.exits_name = names.claim("exits")
    for number, each in enumerate(building.exits, 1):
        each.name = names.claim(f"exit-{number}")
    for number, each in enumerate(building.spare_exits, 1):
        each.name = names.claim(f"spare-exit-{number}")
    for room in building.rooms:
        if room.source:
            room.name = names.claim(room.source.name or "space")
    for floor in building.floors:
        unnamed = [room for room in building.rooms if room.floor is floor and not room.source]
        for number, room in enumerate(unnamed, 1):
            room.name = names.claim(f"{floor.name} room {number}")


def list_the_rest(building: Building, model: Model) -> None:
    """Names the exits that are not used, and the storeys, walls and stairs that left no trace."""
    for spare in building.spare_exits:
        reason = spare.doubt and spare.doubt.value
        remedy = f"If it is one, add {spare.name} to `{building.exits_name}` under `places`"
        model.warn(spare.source, f"is no exit: {reason}. {remedy}")
    for storey in model.storeys:
        if not any(floor.storey is storey for floor in building.floors):
            model.warn(storey.label, "is left out: it has no floor of its own that people are on")
    kept = {obstacle.source for floor in building.floors for obstacle in floor.obstacles}
    for wall in model.having(Role.WALL, Role.PANEL):
        is_wall = wall.whole.kind.startswith(("IfcWall", "IfcCurtainWall"))
        if is_wall and wall.whole not in kept:
            model.warn(wall.whole, "is left out: it is in nobody's way on any floor")
    said = "\n".join(model.warnings)
    walked = {stair.flight.source for stair in building.stairs}
    for element in model.having(Role.STAIR, Role.RAMP):
        is_high = element.high - element.low > 2 * STEP
        if not is_high or element.whole in walked or str(element.whole) in said:
            continue
        if not any(stair.runs_over(element) for stair in building.stairs):
            model.warn(element.whole, "is not climbed: it has no treads or slope between floors")


def make_building(model: Model) -> Building:
    flights, patches = find_ground(model)
    patches += implied_ground(model, patches, flights)
    floors = make_floors(model, patches + ground_at_feet(flights, patches))
    doorways = make_doorways(model, floors)
    stairs = join_flights(flights, floors, model)
    site = Site(model, floors, doorways)
    rooms = find_rooms(model, floors, site, doorways)
    exits = door_exits(site, doorways, model)
    sure, spare = [e for e in exits if not e.doubt], [e for e in exits if e.doubt]
    building = Building(floors, stairs, [], rooms, sure, spare)
    outside_stairs(site, stairs, building.exits, model)
    network = connect(building, site, model)
    name_floors(floors, model)
    name_places(building)
    fill_rooms(building, network, model)
    prune(building, network, model)
    if not building.floors:
        raise RefusalError(
            "this model has no room to stand in, as no walls or spaces enclose a floor with "
            f"{HEADROOM} m of headroom; export the architectural model, and check its length unit"
        )
    if not building.exits:
        model.warnings.insert(0, "no door leads out at ground level: add an exit under `places`")
    hang_doors(building, doorways, model)
    names = Names()
    for stair in building.stairs:
        stair.name = names.claim(stair.flight.source.name or "stair")
    list_the_rest(building, model)
    return building
