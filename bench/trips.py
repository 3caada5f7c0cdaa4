"""A peer as a player in a contest, on a scene in which each agent makes one trip."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np
import shapely
from shapely import Geometry

from bench.contest import Result, Turn
from bench.jupedsim import Wayfinder
from bench.peer import NEAR, deepest_overlap
from bench.routes import DEPTH, MARGIN, nearest_points
from bench.scene import Floats, Scene


class TimedPeer(Protocol):
    """A crowd library holding a scene's agents."""

    step_seconds: float  # that the library itself spent on the last step

    def go(self, agent: int, point: Floats) -> None: ...

    def remove(self, agent: int) -> None: ...

    def step(self, positions: Floats) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Trips:
    scene: Scene
    goals: Floats
    exits: dict[Geometry, list[int]]  # the agents that leave on entering each


def random_point(area: Geometry, luck: np.random.Generator) -> Floats:
    x0, y0, x1, y1 = area.bounds
    while not shapely.intersects_xy(area, *(point := luck.uniform((x0, y0), (x1, y1)))):
        pass
    return point


def plan_trips(scene: Scene) -> Trips:
    """The peers walk to points: a random one of an area to stop in, or the nearest of an exit."""
    free = scene.floor.buffer(-scene.widest - MARGIN)
    luck = np.random.default_rng(scene.scenario["seed"])
    wayfinder = Wayfinder(scene.floor)

    @cache
    def inside(target: Geometry) -> Geometry:
        area = target.buffer(-DEPTH).intersection(free) if target.area else target
        if area.is_empty:
            raise ValueError(f"a peer's agent has no room in the target {target}")
        return area

    goals = []
    exits: dict[Geometry, list[int]] = {}
    for index, agent in enumerate(scene.agents):
        if [errand.verb for errand in agent.plan] not in (["go"], ["leave"]):
            raise ValueError("each agent's plan must be one `go` or one `leave`")
        (errand,) = agent.plan
        start = np.array([agent.position])
        if errand.verb == "go" and errand.target.area:
            goals.append(random_point(inside(errand.target), luck))
        else:
            parts = shapely.get_parts(inside(errand.target))
            ends = [nearest_points(part, start)[0] for part in parts]
            goals.append(wayfinder.nearest(agent.position, ends))
        if errand.verb == "leave":
            exits.setdefault(errand.target, []).append(index)
    return Trips(scene, np.array(goals), exits)


class PeerPlayer:
    """Only the library's own step is timed: not its orders, nor the looks at where everyone is."""

    def __init__(self, trips: Trips, peer: TimedPeer, allowance: float = math.inf) -> None:
        """It stops when all have arrived, or after its allowance of agent-steps."""
        self.trips = trips
        self.peer = peer
        self.allowance = allowance
        self.positions = np.array([agent.position for agent in trips.scene.agents])
        self.radii = np.array([agent.radius for agent in trips.scene.agents])
        self.present = np.ones(len(self.radii), dtype=bool)
        self.arrived = ~self.present
        self.overlap = 0.0
        for agent, goal in enumerate(trips.goals):
            peer.go(agent, goal)

    def note_arrivals(self) -> None:
        self.arrived |= np.linalg.norm(self.positions - self.trips.goals, axis=1) <= NEAR
        for area, agents in self.trips.exits.items():
            there = shapely.intersects_xy(area, *self.positions[agents].T) | self.arrived[agents]
            for agent in np.compress(there & self.present[agents], agents).tolist():
                self.peer.remove(agent)
                self.arrived[agent], self.present[agent] = True, False

    def advance(self, steps: int) -> Turn:
        times, agent_steps = [], 0
        for _ in range(steps):
            if self.arrived.all() or agent_steps >= self.allowance:
                break
            agent_steps += int(self.present.sum())
            self.peer.step(self.positions)
            times.append(self.peer.step_seconds)

            overlap = deepest_overlap(self.positions[self.present], self.radii[self.present])
            self.overlap = max(self.overlap, overlap)
            self.note_arrivals()
        self.allowance -= agent_steps
        return Turn(sum(times), len(times), agent_steps, max(times, default=0))

    def finish(self) -> Result:
        self.peer.close()
        return Result(int(self.arrived.sum()), self.overlap)
