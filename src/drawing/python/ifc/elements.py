"""What amble keeps of a model, and the sizes of the body that walks through it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import numpy as np
import shapely

from ifc import solids
from ifc.plane import Array, Shape, union

STEP = 0.25  # m; above any riser that building codes allow, and below any seat
HEADROOM = 1.8  # m, as AMBLE_LEAST_STOREY
BODY_RADIUS = 0.21  # m; a crowd's default, and a margin for rounding
MOST_NAME_LENGTH = 80


class Role(Enum):
    SLAB = auto()  # is stood on
    ROOF = auto()  # is stood on where it is flat, and encloses where it slopes
    STAIR = auto()
    RAMP = auto()
    WALL = auto()  # encloses, and has doors through it
    PANEL = auto()  # a window or part of a curtain wall: a wall, however low it is
    CEILING = auto()
    RAILING = auto()
    FURNITURE = auto()
    OTHER = auto()  # any other solid, such as a column
    DOOR = auto()
    OPENING = auto()  # in a wall, with nothing in it
    SPACE = auto()
    TERRAIN = auto()


def plain(text: object) -> str:
    """One line of printable characters, which cannot end a comment or steer a terminal."""
    printable = "".join(c if c.isprintable() else " " for c in str(text or ""))
    return " ".join(printable.split())[:MOST_NAME_LENGTH].strip()


@dataclass(frozen=True)
class Label:
    """How a user finds something in the model."""

    kind: str  # such as IfcWall
    name: str
    global_id: str

    def __str__(self) -> str:
        return f"{self.kind} '{self.name}' ({self.global_id})"


@dataclass(frozen=True)
class Occupancy:
    """What the model states of a space."""

    count: int | None = None
    area_each: float | None = None  # m²
    use: str = ""


@dataclass(eq=False)
class Element:
    label: Label
    role: Role
    meshes: list[Array]  # one for each of its solids
    whole: Label  # of the stair or curtain wall that it is part of, or else its own
    width: float | None = None  # of a door, as the model states it
    host: "Element | None" = None  # the wall that has this opening, or this door's
    is_void: bool = False  # its shape is that of the opening that it fills
    is_external: bool = False  # of a space, as the model states it
    is_fire_exit: bool = False  # of a door, as the model states it
    purpose: str = ""  # its name and its type, which may say what it is for
    occupancy: Occupancy = field(default_factory=Occupancy)

    @cached_property
    def corners(self) -> Array:
        return np.concatenate(self.meshes).reshape(-1, 3)

    @cached_property
    def low(self) -> float:
        return float(self.corners[:, 2].min())

    @cached_property
    def high(self) -> float:
        return float(self.corners[:, 2].max())

    @cached_property
    def hull(self) -> Shape:
        return shapely.multipoints(self.corners[:, :2]).convex_hull

    @cached_property
    def shadow(self) -> Shape:
        """What it covers, seen from above."""
        return self.cut(self.low - 1, self.high + 1)

    def cut(self, low: float, high: float) -> Shape:
        may_be_rough = self.role in (Role.FURNITURE, Role.OTHER)
        return union(solids.cut(mesh, low, high, may_be_rough) for mesh in self.meshes)


@dataclass
class Storey:
    label: Label
    elevation: float
    is_datum: bool = False  # the model counts its heights from about here


@dataclass
class Model:
    """A point of the file is one of these, turned by `turn` and then moved by `offset`."""

    name: str
    schema: str
    elements: list[Element] = field(default_factory=list)
    storeys: list[Storey] = field(default_factory=list)
    turn: float = 0  # degrees, anticlockwise
    offset: tuple[float, float, float] = (0, 0, 0)
    warnings: list[str] = field(default_factory=list)

    def having(self, *roles: Role) -> list[Element]:
        return [element for element in self.elements if element.role in roles]

    def warn(self, subject: object, words: str) -> None:
        warning = f"{subject} {words}"
        if warning not in self.warnings:
            self.warnings.append(warning)


class Names:
    """Gives out each name once."""

    def __init__(self) -> None:
        self.taken: set[str] = set()

    def claim(self, wish: str) -> str:
        name, count = wish, 1
        while name in self.taken:
            count += 1
            name = f"{wish} ({count})"
        self.taken.add(name)
        return name
