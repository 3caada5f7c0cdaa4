"""A scenario with every chance settled, so that amble and its peers can be given the same crowd.

It understands one floor without doors, and crowds that are there from the start.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from bench import program
from bench.program import Document, Start

Floats = NDArray[np.float64]

DEFAULT_STEP = 0.05
DEFAULT_DURATION = 3600
DEFAULT_SPEED = {"normal": [1.34, 0.26], "min": 0.7, "max": 2.0}


@dataclass(frozen=True)
class Errand:
    """A step of a plan: `go`, `via` or `leave` with a target, or `wait` with its seconds."""

    verb: str
    target: Geometry = None
    seconds: float = 0


@dataclass(frozen=True)
class Agent:
    position: tuple[float, float]
    radius: float
    speed: float
    fixed: bool
    plan: tuple[Errand, ...]


@dataclass(frozen=True)
class Scene:
    scenario: Document  # the same scene for amble, with one crowd for each agent
    floor: Geometry  # with the fixed agents cut out, as the peers have no such thing
    agents: tuple[Agent, ...]
    step: float
    duration: float

    @property
    def walkers(self) -> int:
        return sum(bool(agent.plan) for agent in self.agents)

    @property
    def widest(self) -> float:
        """The radius for which the peers' routes are made."""
        return max(agent.radius for agent in self.agents if not agent.fixed)


def disc(x: float, y: float, radius: float) -> Geometry:
    """The polygon of 32 sides that encloses a circle."""
    return shapely.Point(x, y).buffer(radius / np.cos(np.pi / 32), quad_segs=8)


def geometry(shape: Any) -> Geometry:
    match shape:
        case {"box": corners}:
            return shapely.box(*corners)
        case {"circle": circle}:
            return disc(*circle)
        case {"polygon": points}:
            return shapely.Polygon(points)
        case {"wkt": text}:
            return shapely.from_wkt(text)
        case {"file": name}:
            return shapely.from_wkt(Path(name).read_text(encoding="utf-8-sig"))
        case [int() | float() as x, y]:
            return shapely.Point(x, y)
        case list():
            return shapely.union_all([geometry(part) for part in shape])
    raise ValueError(f"the benchmark cannot give this shape to a peer: {shape}")


def draw_speed(speed: Any, luck: np.random.Generator) -> float:
    if not isinstance(speed, dict):
        return float(speed)
    if "uniform" in speed:
        return float(luck.uniform(*speed["uniform"]))
    return float(np.clip(luck.normal(*speed["normal"]), speed["min"], speed["max"]))


def settle_plan(crowd: Document, start: Start, places: Document) -> list[Document]:
    """The agent's own plan, ending at its last arrival. Areas become places that agents share."""
    plan: list[Document] = [{"wait": crowd["delay"]}] if "delay" in crowd else []
    for number, step in enumerate(crowd.get("plan", [])):
        ((verb, target),) = step.items()
        if isinstance(target, str):
            target = places[target]
        if isinstance(target, dict) and "mirror" in target:
            x, y = target["mirror"]
            target = [2 * x - start.x, 2 * y - start.y]
        elif verb != "wait" and geometry(target).area > 0:
            name = f"place-{start.crowd}-{number}"
            places[name] = target
            target = name
        plan.append({verb: target})

    while plan and "wait" in plan[-1]:
        plan.pop()
    return plan


def errand(step: Document, places: Document) -> Errand:
    ((verb, target),) = step.items()
    if verb == "wait":
        return Errand(verb, seconds=target)
    if verb not in ("go", "via", "leave"):
        raise ValueError(f"the benchmark cannot give this step to a peer: {step}")
    return Errand(verb, geometry(places[target] if isinstance(target, str) else target))


def settle(amble: Path, file: Path, seed: int) -> Scene:
    """Takes positions and radii from amble, and draws speeds as the scenario describes them."""
    scenario: Document = program.load(file) | {"seed": seed}
    crowds = {crowd.get("name", str(i)): crowd for i, crowd in enumerate(scenario["crowds"])}
    luck = np.random.default_rng(seed)
    if {"floors", "doors", "parts"} & scenario.keys() or any("rate" in c for c in crowds.values()):
        raise ValueError("the benchmark cannot give floors, doors, parts or a `rate` to a peer")

    places: Document = dict(scenario.get("places", {}))
    singles, agents = [], []
    for start in program.starts(amble, scenario):
        crowd = crowds[start.crowd]
        speed = draw_speed(crowd.get("speed", DEFAULT_SPEED), luck)
        fixed = crowd.get("fixed", False)
        plan = settle_plan(crowd, start, places)

        single = {"at": [[start.x, start.y]], "radius": start.radius, "speed": speed}
        singles.append(single | ({"plan": plan} if plan else {"fixed": fixed}))
        errands = tuple(errand(step, places) for step in plan)
        agents.append(Agent((start.x, start.y), start.radius, speed, fixed, errands))

    seats = [disc(*agent.position, agent.radius) for agent in agents if agent.fixed]
    obstacles = shapely.union_all([geometry(scenario.get("obstacles", [])), *seats])
    return Scene(
        scenario=scenario | {"places": places, "crowds": singles},
        floor=geometry(scenario["walkable"]).difference(obstacles).simplify(0),
        agents=tuple(agents),
        step=scenario.get("step", DEFAULT_STEP),
        duration=scenario.get("duration", DEFAULT_DURATION),
    )
