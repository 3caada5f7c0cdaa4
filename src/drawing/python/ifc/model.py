"""Reads a file's elements as triangles in metres, near the origin and square to the axes."""

import math
from typing import Any, TypeAlias

import ifcopenshell.geom
import ifcopenshell.util.element
import ifcopenshell.util.placement
import ifcopenshell.util.unit
import numpy as np

from ifc import solids
from ifc.elements import HEADROOM, STEP, Element, Label, Model, Role, Storey, plain
from ifc.occupancy import read_occupancy
from ifc.plane import Array
from refusal import RefusalError

Entity: TypeAlias = Any  # of IfcOpenShell

CURVE_ERROR = 0.01  # m, between a curved face and its triangles
DOOR_SIZE = (0.9, 0.1, 2.0)  # m, for whatever a door without a shape does not state
DATUM_SLACK = 1.2  # m; a storey whose stated elevation is this near zero is the ground floor
MOST_NESTING = 8  # of parts within parts
TALLEST_STOREY = 100  # m
MOST_FAULTS = 5  # of those that the parser finds, to be repeated
SPANS = (1.5, 16_000)  # m; no building is smaller, and no map larger

# The first class that fits counts. Any other element is a solid in the way.
ROLES = {
    "IfcSpace": Role.SPACE,
    "IfcSite": Role.TERRAIN,
    "IfcDoor": Role.DOOR,
    "IfcOpeningElement": Role.OPENING,
    "IfcWindow": Role.PANEL,
    "IfcCurtainWall": Role.PANEL,
    "IfcPlate": Role.PANEL,
    "IfcWall": Role.WALL,
    "IfcRailing": Role.RAILING,
    "IfcStair": Role.STAIR,
    "IfcStairFlight": Role.STAIR,
    "IfcRamp": Role.RAMP,
    "IfcRampFlight": Role.RAMP,
    "IfcRoof": Role.ROOF,
    "IfcSlab": Role.SLAB,
    "IfcCovering": Role.WALL,
    "IfcFurnishingElement": Role.FURNITURE,
}
ROLES_BY_TYPE = {
    ("IfcSlab", "ROOF"): Role.ROOF,
    ("IfcSlab", "LANDING"): Role.STAIR,
    ("IfcCovering", "FLOORING"): Role.SLAB,
    ("IfcCovering", "CEILING"): Role.CEILING,
    ("IfcGeographicElement", "TERRAIN"): Role.TERRAIN,
}
# These are nothing solid, or lie within something else.
PASSED_OVER = (
    "IfcVirtualElement",
    "IfcReinforcingElement",
    "IfcFastener",
    "IfcMechanicalFastener",
    "IfcVoidingFeature",
    "IfcProjectionElement",
    "IfcSurfaceFeature",
)
NOT_SOLID = ("Axis", "FootPrint", "Annotation", "Profile", "Clearance", "Lighting", "CoG", "Plan")


def label_of(entity: Entity) -> Label:
    name = plain(entity.Name)
    long_name = plain(entity.LongName) if entity.is_a("IfcSpace") else ""
    words = [name] if long_name in name else [long_name] if name in long_name else [name, long_name]
    return Label(entity.is_a(), " ".join(words), plain(entity.GlobalId))


def whole_of(entity: Entity) -> Entity:
    for _ in range(MOST_NESTING):
        whole = ifcopenshell.util.element.get_aggregate(entity)
        if not whole or not whole.is_a("IfcElement") or whole.is_a("IfcElementAssembly"):
            break
        entity = whole
    return entity


def own_role(entity: Entity) -> Role:
    kind = next((kind for kind in ROLES if entity.is_a(kind)), entity.is_a())
    stated = ifcopenshell.util.element.get_predefined_type(entity)
    return ROLES_BY_TYPE.get((kind, stated)) or ROLES.get(kind, Role.OTHER)


def role_of(entity: Entity) -> Role:
    """A landing is part of its stair, a mullion of its curtain wall and a layer of its wall."""
    role, of_whole = own_role(entity), own_role(whole_of(entity))
    return of_whole if role in (Role.SLAB, Role.OTHER) and of_whole is not Role.OTHER else role


def meshes_of(shape: Any) -> list[Array]:
    geometry = shape.geometry
    corners = np.frombuffer(geometry.verts_buffer, dtype=np.float64).reshape(-1, 3)
    mesh = corners[np.frombuffer(geometry.faces_buffer, dtype=np.int32).reshape(-1, 3)]
    items = np.array(geometry.item_ids)
    if not np.isfinite(mesh).all():
        return []
    return [mesh[items == item] for item in np.unique(items)]


def mesher_settings(cuts_openings: bool = True) -> Any:
    settings = ifcopenshell.geom.settings()
    settings.set("use-world-coords", True)
    settings.set("no-normals", True)
    settings.set("mesher-linear-deflection", CURVE_ERROR)
    settings.set("disable-opening-subtractions", not cuts_openings)
    return settings


def mesh_alone(entity: Entity, model: Model) -> list[Array]:
    """For what the iterator passes over: a body in an odd context, or with a faulty opening."""
    for cuts_openings in (True, False):
        for form in entity.Representation.Representations or ():
            if form.RepresentationIdentifier in NOT_SOLID:
                continue
            try:
                shape = ifcopenshell.geom.create_shape(mesher_settings(cuts_openings), entity, form)
            except RuntimeError:
                continue
            if meshes := meshes_of(shape):
                if not cuts_openings:
                    model.warn(label_of(entity), "is taken whole, as its openings cannot be cut")
                return meshes
    return footprint_of(entity) if entity.is_a("IfcSpace") else []


def footprint_of(space: Entity) -> list[Array]:
    """Upright faces round a space that is drawn only in plan."""
    settings = mesher_settings()
    settings.set("dimensionality", ifcopenshell.ifcopenshell_wrapper.CURVES_SURFACES_AND_SOLIDS)
    for form in space.Representation.Representations or ():
        try:
            shape = ifcopenshell.geom.create_shape(settings, space, form)
        except RuntimeError:
            continue
        corners = np.reshape(shape.geometry.verts, (-1, 3))
        edges = corners[np.array(shape.geometry.edges, dtype=int).reshape(-1, 2)]
        if len(edges) and (meshes := solids.upright_round(edges, HEADROOM)):
            return meshes
    return []


def mesh_all(file: Any, entities: list[Entity], model: Model) -> dict[int, list[Array]]:
    shaped = [entity for entity in entities if entity.Representation]
    meshes: dict[int, list[Array]] = {}
    if shaped:
        for shape in ifcopenshell.geom.iterate(mesher_settings(), file, include=shaped):
            if shape.context not in NOT_SOLID and shape.context != "Box":
                meshes.setdefault(shape.id, []).extend(meshes_of(shape))
    return {entity.id(): meshes.get(entity.id()) or mesh_alone(entity, model) for entity in shaped}


def placement_of(entity: Entity, metres: float) -> Array:
    matrix: Array = ifcopenshell.util.placement.get_local_placement(entity.ObjectPlacement).copy()
    matrix[:3, 3] *= metres
    return matrix


def stated_door(door: Entity, metres: float) -> list[Array]:
    """Its two faces. By the standard, it reaches along x and z from its placement."""
    if not (door.ObjectPlacement and door.ObjectPlacement.is_a("IfcLocalPlacement")):
        return []
    width = door.OverallWidth * metres if door.OverallWidth else DOOR_SIZE[0]
    height = door.OverallHeight * metres if door.OverallHeight else DOOR_SIZE[2]
    faces = [[(0, y, 0), (width, y, 0), (0, y, height)] for y in (0, DOOR_SIZE[1])]
    matrix = placement_of(door, metres)
    return [np.array(faces) @ matrix[:3, :3].T + matrix[:3, 3]]


def is_external(space: Entity) -> bool:
    stated = getattr(space, "InteriorOrExteriorSpace", None) or getattr(space, "PredefinedType", "")
    flag = ifcopenshell.util.element.get_pset(space, "Pset_SpaceCommon", "IsExternal")
    return stated == "EXTERNAL" or flag is True


def opening_of(entity: Entity) -> Entity:
    if entity.is_a("IfcOpeningElement"):
        return entity
    return next((link.RelatingOpeningElement for link in getattr(entity, "FillsVoids", ())), None)


def read_element(entity: Entity, meshes: dict[int, list[Array]], metres: float) -> Element:
    own = meshes.get(entity.id(), [])
    element = Element(label_of(entity), role_of(entity), own, label_of(whole_of(entity)))
    stated_type = plain(ifcopenshell.util.element.get_predefined_type(entity))
    element.purpose = f"{element.label.name} {stated_type}"
    opening = opening_of(entity)
    void = meshes.get(opening.id(), []) if opening else []
    if element.role is Role.DOOR:
        # An opening has no handle or trim, but one that is shared says little about each door.
        is_alone = bool(void) and len(opening.HasFillings) == 1
        element.meshes = void if is_alone else own or stated_door(entity, metres)
        if entity.OverallWidth and not is_alone:
            element.width = entity.OverallWidth * metres
        flag = ifcopenshell.util.element.get_pset(entity, "Pset_DoorCommon", "FireExit")
        element.is_fire_exit = flag is True
    elif element.role is Role.WALL and entity.is_a("IfcCovering"):
        if own and np.ptp(np.concatenate(own)[:, :, 2]) < STEP:
            element.role = Role.CEILING  # or a finish or a skirting, which is under the knee
    elif element.role is Role.SPACE:
        element.is_external = is_external(entity)
        element.occupancy = read_occupancy(entity)
    elif void and (entity.is_a("IfcWindow") or not (own or entity.IsDecomposedBy)):
        element.meshes, element.is_void = void, True
    return element


def read_elements(file: Any, model: Model, metres: float) -> None:
    entities = [
        entity
        for kind in ("IfcElement", "IfcSpace", "IfcSite")
        for entity in sorted(file.by_type(kind), key=lambda entity: entity.id())
        if not any(entity.is_a(passed) for passed in PASSED_OVER)
        and (entity.is_a("IfcDoor") or not whole_of(entity).is_a("IfcDoor"))
    ]
    meshes = mesh_all(file, entities, model)
    elements = {entity.id(): read_element(entity, meshes, metres) for entity in entities}
    for entity in entities:
        element, opening = elements[entity.id()], opening_of(entity)
        for link in opening.VoidsElements if opening else ():
            host = link.RelatingBuildingElement and elements.get(link.RelatingBuildingElement.id())
            element.host = host if host and host.meshes else None
        if element.role is Role.OPENING:
            is_in_wall = element.host and element.host.role in (Role.WALL, Role.PANEL)
            if entity.HasFillings or not is_in_wall:
                continue
        if entity.is_a("IfcTransportElement"):
            model.warn(element.label, "carries nobody: add it under `lifts` or `stairs`")
        if element.meshes:
            model.elements.append(element)
        elif not (
            element.role is Role.TERRAIN
            or entity.IsDecomposedBy
            or meshes.get(whole_of(entity).id())
        ):
            model.warn(element.label, "is left out: it has no solid shape that can be read")


def read_storeys(file: Any, metres: float) -> list[Storey]:
    entities = file.by_type("IfcBuildingStorey")
    stated = [(entity.Elevation or 0) * metres for entity in entities]
    placed = [
        float(placement_of(entity, metres)[2, 3]) if entity.ObjectPlacement else 0
        for entity in entities
    ]
    if len(set(placed)) == 1 and (len(placed) > 1 or not placed[0]):  # so they say nothing
        placed = [first + second for first, second in zip(placed, stated, strict=True)]
    storeys = [Storey(label_of(entity), placed[i]) for i, entity in enumerate(entities)]
    datum = min(range(len(storeys)), key=lambda i: (abs(stated[i]), placed[i]), default=None)
    if datum is not None and abs(stated[datum]) <= DATUM_SLACK:
        storeys[datum].is_datum = True
    return sorted(storeys, key=lambda storey: storey.elevation)


def drop_strays(model: Model) -> None:
    """An element whose placement is lost may lie a country away from the rest."""
    spots = np.array([element.meshes[0][0, 0] for element in model.elements])
    middle = np.sort(spots, axis=0)[len(spots) // 2]
    for element, spot in zip(list(model.elements), spots, strict=True):
        if element.role is not Role.TERRAIN and np.abs(spot - middle).max() > SPANS[1] / 2:
            model.warn(element.label, "is left out: it lies far from the rest")
            model.elements.remove(element)


def main_direction(elements: list[Element]) -> float:
    """The angle, within 45 degrees, to which most of the upright faces are square."""
    vectors = solids.normals(np.concatenate([mesh for each in elements for mesh in each.meshes]))
    angles = (np.degrees(np.arctan2(vectors[:, 1], vectors[:, 0])) + 45) % 90 - 45
    found, which = np.unique(angles.round(3), return_inverse=True)
    return float(found[np.bincount(which, np.hypot(vectors[:, 0], vectors[:, 1])).argmax()]) + 0.0


def fabric_of(model: Model) -> list[Element]:
    fabric = model.having(Role.WALL, Role.PANEL, Role.SPACE) or model.having(Role.SLAB)
    if not fabric:
        raise RefusalError(
            "this model has no slab, wall or space with a shape; export the architectural model"
        )
    return fabric


def move_to_origin(model: Model) -> None:
    height = np.median([np.ptp(each.meshes[0][:, :, 2]) for each in fabric_of(model)])
    if height > TALLEST_STOREY:
        raise RefusalError(f"these walls are {height:.0f} m high; check the model's length unit")
    drop_strays(model)
    fabric = fabric_of(model)
    model.turn = main_direction(fabric)
    cosine, sine = math.cos(math.radians(model.turn)), math.sin(math.radians(model.turn))
    back = np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]])
    corners = (
        np.concatenate([mesh for each in fabric for mesh in each.meshes]).reshape(-1, 3) @ back
    )
    span = float(np.ptp(corners[:, :2], axis=0).max())
    if not SPANS[0] <= span <= SPANS[1]:
        raise RefusalError(f"this building is {span:.3g} m across; check the model's length unit")
    origin = corners.min(axis=0)
    datums = [storey for storey in model.storeys if storey.is_datum] or model.storeys
    origin[2] = round(datums[0].elevation if datums else origin[2], 3)
    for element in model.elements:
        element.meshes = [(mesh @ back - origin).round(5) for mesh in element.meshes]
    for storey in model.storeys:
        storey.elevation -= float(origin[2])
    x, y, z = (float(value) for value in back @ origin)
    model.offset = (x, y, z)


def read_model(file: Any, faults: list[str]) -> Model:
    projects = file.by_type("IfcProject")
    if not projects:
        raise RefusalError("this model has no IfcProject, and so no units; export it again")
    names = [plain(entity.Name) for entity in [*file.by_type("IfcBuilding"), *projects]]
    model = Model(next(filter(None, names), "Building"), file.schema)
    for fault in faults[:MOST_FAULTS]:
        model.warn("the file is damaged, so something may be missing:", plain(fault))
    try:
        metres = ifcopenshell.util.unit.calculate_unit_scale(file)
        read_elements(file, model, metres)
        model.storeys = read_storeys(file, metres)
    except (AttributeError, TypeError, IndexError, RuntimeError) as fault:
        raise RefusalError(f"this model is damaged ({plain(fault)}); export it again") from fault
    move_to_origin(model)
    return model
