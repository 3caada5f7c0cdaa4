"""Finds where a body can get to, on the floors as the scenario will have them."""

from collections import defaultdict

import shapely

from ifc import plane
from ifc.elements import BODY_RADIUS, Role
from ifc.exits import Exit
from ifc.floors import Floor
from ifc.plane import Shape
from ifc.stairs import Stair

STUB = 0.6  # m of each flight that count as its floor's, so that a narrow landing holds a body


def free_floor(floor: Floor, stairs: list[Stair]) -> Shape:
    wells = [stair.flight.footprint for stair in stairs if stair.is_cut_out_of(floor)]
    return plane.union([floor.ground.difference(plane.union([floor.blocked_by(*Role), *wells]))])


class Network:
    """Its pieces are where a body's centre can be. Stairs join them into groups."""

    def __init__(self, floors: list[Floor], stairs: list[Stair]) -> None:
        self.free = {floor: free_floor(floor, stairs) for floor in floors}
        stairs = [stair for stair in stairs if self.is_open(stair)]
        self.pieces: list[tuple[Floor, Shape]] = []
        self.neighbours: dict[int, set[int]] = defaultdict(set)
        stubs = {
            (stair, floor): plane.strip(edge, -STUB, plane.GRID)
            & plane.grown(stair.flight.footprint, 0.002)
            for stair in stairs
            for floor, edge in stair.ends()
        }
        for floor in floors:
            ways = [self.free[floor]]
            sides = []
            for stair in stairs:
                if (stair, floor) in stubs:
                    ways.append(stubs[stair, floor])
                    flight = stair.flight
                    sides += [
                        shapely.LineString(side)
                        for side in zip(flight.bottom, flight.top, strict=True)
                    ]
            room = plane.union(ways).difference(
                plane.union(plane.grown(side, 0.004) for side in sides)
            )
            self.pieces += [(floor, part) for part in plane.polygons(room.buffer(-BODY_RADIUS, 4))]
        for stair in stairs:
            lower, upper = (self.touching(floor, stubs[stair, floor]) for floor, _ in stair.ends())
            if stair.flight.footprint.buffer(-BODY_RADIUS).is_empty:  # it is too short to hold one
                lower, upper = (
                    self.touching(floor, plane.strip(edge, 0, BODY_RADIUS + 2 * plane.GRID))
                    for floor, edge in stair.ends()
                )
            for piece in lower:
                self.neighbours[piece] |= upper
            for piece in upper:
                self.neighbours[piece] |= lower

    def is_open(self, stair: Stair) -> bool:
        """Whether both of its edges border free floor."""
        thresholds = [self.free[on] & plane.strip(edge, 0, plane.GRID) for on, edge in stair.ends()]
        return all(each.area > BODY_RADIUS * plane.GRID for each in thresholds)

    def touching(self, floor: Floor, shape: Shape) -> set[int]:
        return {
            i
            for i, (on, piece) in enumerate(self.pieces)
            if on is floor and piece.intersects(shape)
        }

    def joined_to(self, exits: list[Exit]) -> set[int]:
        found = {piece for each in exits for piece in self.touching(each.floor, each.shape)}
        waiting = list(found)
        while waiting:
            fresh = self.neighbours[waiting.pop()] - found
            found |= fresh
            waiting += fresh
        return found

    def area_of(self, pieces: set[int], floor: Floor) -> Shape:
        own = plane.union(self.pieces[i][1] for i in sorted(pieces) if self.pieces[i][0] is floor)
        return plane.union([own.intersection(self.free[floor])])
