"""Writes IFC with IfcOpenShell. Callers give metres on an unturned site, whatever the file has."""

import math
from itertools import pairwise

import ifcopenshell
import ifcopenshell.guid
import numpy as np

UNITS = {"m": 1, "mm": 0.001, "cm": 0.01, "foot": 0.3048, "inch": 0.0254}
WALL = 0.2  # m thick
DOOR_HEIGHT = 2.1


def box(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def band(start, end, width):
    """The rectangle along a line."""
    start, end = np.array(start, float), np.array(end, float)
    along = (end - start) / math.dist(start, end)
    left = np.array([-along[1], along[0]]) * width / 2
    return [start - left, end - left, end + left, start + left]


class Author:
    def __init__(self, schema="IFC4", unit="m", turn=0.0, site=(0, 0, 0)):
        self.file = ifcopenshell.file(schema=schema)
        self.metres = UNITS[unit]
        self.turn, self.offset = turn, site
        self.count = 0
        self.context = self.make(
            "IfcGeometricRepresentationContext", None, "Model", 3, 1e-5, self.axes()
        )
        project = self.root("IfcProject", "Project", RepresentationContexts=[self.context])
        project.UnitsInContext = self.make("IfcUnitAssignment", [self.unit(unit)])
        heading = (math.cos(math.radians(turn)), math.sin(math.radians(turn)), 0)
        self.origin = self.make("IfcLocalPlacement", None, self.axes(site, x=heading))
        self.site = self.root("IfcSite", "Site", ObjectPlacement=self.place())
        self.building = self.root("IfcBuilding", "Building", ObjectPlacement=self.place())
        self.join(project, [self.site])
        self.join(self.site, [self.building])

    def make(self, kind, *values, **named):
        return self.file.create_entity(kind, *values, **named)

    def root(self, kind, name=None, **named):
        self.count += 1
        guid = ifcopenshell.guid.compress(f"{self.count:032x}")
        return self.make(kind, GlobalId=guid, Name=name, **named)

    def join(self, whole, parts):
        self.root("IfcRelAggregates", RelatingObject=whole, RelatedObjects=parts)

    def unit(self, name):
        prefix = {"mm": "MILLI", "cm": "CENTI"}.get(name)
        metric = self.make("IfcSIUnit", UnitType="LENGTHUNIT", Prefix=prefix, Name="METRE")
        if name.endswith("m"):
            return metric
        factor = self.make("IfcMeasureWithUnit", self.make("IfcLengthMeasure", UNITS[name]), metric)
        exponents = self.make("IfcDimensionalExponents", 1, 0, 0, 0, 0, 0, 0)
        return self.make("IfcConversionBasedUnit", exponents, "LENGTHUNIT", name, factor)

    def point(self, at):
        return self.make("IfcCartesianPoint", [float(value) / self.metres for value in at])

    def direction(self, towards):
        return self.make("IfcDirection", [float(value) for value in towards])

    def axes(self, at=(0, 0, 0), z=(0, 0, 1), x=(1, 0, 0)):
        return self.make(
            "IfcAxis2Placement3D", self.point(at), self.direction(z), self.direction(x)
        )

    def place(self, at=(0, 0, 0), x=(1, 0, 0)):
        return self.make("IfcLocalPlacement", self.origin, self.axes(at, x=x))

    def extrusion(self, outline, axes, depth):
        points = [self.point(corner) for corner in outline]
        curve = self.make("IfcPolyline", [*points, points[0]])
        profile = self.make("IfcArbitraryClosedProfileDef", "AREA", None, curve)
        up = self.direction((0, 0, 1))
        return self.make("IfcExtrudedAreaSolid", profile, axes, up, depth / self.metres)

    def prism(self, outline, low, high):
        return self.extrusion(outline, self.axes((0, 0, low)), high - low)

    def sideways(self, profile, start, heading, width):
        """A profile of (distance, height), from a point along a heading, swept to its right."""
        right = (heading[1], -heading[0], 0)
        return self.extrusion(profile, self.axes((*start, 0), right, (*heading, 0)), width)

    def shape(self, solids):
        body = self.make("IfcShapeRepresentation", self.context, "Body", "SweptSolid", solids)
        return self.make("IfcProductDefinitionShape", None, None, [body])

    def add(self, kind, name, *solids, **named):
        shape = self.shape(solids) if solids else None
        named = {"ObjectPlacement": self.place(), "Representation": shape} | named
        return self.root(kind, name, **named)

    def storey(self, name, height):
        storey = self.root("IfcBuildingStorey", name, Elevation=height / self.metres)
        storey.ObjectPlacement = self.place((0, 0, height))
        self.join(self.building, [storey])
        return storey

    def void(self, host, outline, low, high):
        opening = self.add("IfcOpeningElement", "Opening", self.prism(outline, low, high))
        self.root("IfcRelVoidsElement", RelatingBuildingElement=host, RelatedOpeningElement=opening)
        return opening

    def slab(self, outline, height, name="Slab", **named):
        return self.add("IfcSlab", name, self.prism(outline, height - 0.2, height), **named)

    def space(self, name, outline, height):
        return self.add("IfcSpace", name, self.prism(outline, height, height + 2.5))

    def state(self, entity, property_set, **values):
        """Each value is a pair of its type and itself."""
        properties = [
            self.make("IfcPropertySingleValue", name, None, self.make(*value))
            for name, value in values.items()
        ]
        self.root(
            "IfcRelDefinesByProperties",
            RelatedObjects=[entity],
            RelatingPropertyDefinition=self.root(
                "IfcPropertySet", property_set, HasProperties=properties
            ),
        )

    def wall(self, start, end, low, high, kind="IfcWall", name="Wall"):
        return self.add(kind, name, self.prism(band(start, end, WALL), low, high))

    def walls(self, outline, low, high, kind="IfcWall"):
        return [self.wall(*side, low, high, kind) for side in pairwise([*outline, outline[0]])]

    def door(self, name, wall, start, end, height, has=("opening", "door", "leaf")):
        top = height + DOOR_HEIGHT
        opening = "opening" in has and self.void(wall, band(start, end, 1.2), height, top)
        if "door" not in has:
            return opening
        width = math.dist(start, end)
        leaf = [self.prism(box(0, -0.02, width, 0.02), 0, DOOR_HEIGHT)] if "leaf" in has else []
        placement = self.place((*start, height), (end[0] - start[0], end[1] - start[1], 0))
        door = self.add("IfcDoor", name, *leaf, ObjectPlacement=placement)
        door.OverallWidth, door.OverallHeight = width / self.metres, DOOR_HEIGHT / self.metres
        if opening:
            self.root(
                "IfcRelFillsElement", RelatingOpeningElement=opening, RelatedBuildingElement=door
            )
        return door

    def steps(self, start, heading, width, low, high, treads, going=0.27):
        """A flight with a sloping underside, whose last riser is the edge of the next floor."""
        riser = (high - low) / (treads + 1)
        profile = [(0, low)]
        for i in range(treads):
            profile += [
                (i * going, low + (i + 1) * riser),
                ((i + 1) * going, low + (i + 1) * riser),
            ]
        profile += [(treads * going, high - riser - 0.3), (going / 2, low)]
        return self.sideways(profile, start, heading, width)

    def slope(self, start, heading, width, low, high, length):
        profile = [(0, low), (length, high), (length, high - 0.15), (0, low - 0.15)]
        return self.sideways(profile, start, heading, width)

    def save(self, path):
        self.file.write(str(path))
        return path
