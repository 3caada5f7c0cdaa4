"""Takes a scene's agents through their plans in a peer library, which has no plans of its own."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Protocol

import numpy as np
import shapely
from scipy.spatial import KDTree

from bench.routes import Roadmap, Route
from bench.scene import Errand, Floats, Scene

NEAR = 0.15  # metres from a point, or from one who has stopped at it, that count as arrival


class Peer(Protocol):
    """A crowd library holding a scene's agents, but for the fixed ones. Indices are the scene's."""

    def send(self, agent: int, route: Route) -> None: ...

    def hold(self, agent: int) -> None:
        """The agent stays where it is; if it has to give way, it comes back."""

    def remove(self, agent: int) -> None: ...

    def step(self, positions: Floats) -> None:
        """Advances, and updates the positions of the agents that it holds."""


@dataclass(frozen=True)
class Outcome:
    arrived: int  # of those with a plan
    time: float | None  # when the last arrived, if all did
    overlap: float  # the deepest, in metres


def deepest_overlap(positions: Floats, radii: Floats) -> float:
    tree = KDTree(positions, balanced_tree=False)
    a, b = tree.query_pairs(2 * radii.max(), output_type="ndarray").T
    distances = np.linalg.norm(positions[a] - positions[b], axis=1)
    return float(np.max(radii[a] + radii[b] - distances, initial=0))


class Run:
    def __init__(self, scene: Scene, peer: Peer) -> None:
        self.scene = scene
        self.peer = peer
        self.route_to = cache(partial(Route, Roadmap(scene.floor, scene.widest)))

        self.time = 0.0
        self.positions = np.array([agent.position for agent in scene.agents])
        self.radii = np.array([agent.radius for agent in scene.agents])
        self.present = np.ones(len(scene.agents), dtype=bool)

        self.plans = [list(agent.plan) for agent in scene.agents]
        self.began = np.zeros(len(scene.agents))  # each agent's current errand
        self.doing: dict[Errand, list[int]] = {}
        self.stopped: dict[Errand, list[int]] = {}  # those whose plan ended with that errand
        for index, agent in enumerate(scene.agents):
            if not agent.fixed:
                self.begin_errand(index)

    def begin_errand(self, agent: int) -> None:
        plan = self.plans[agent]
        if plan and plan[0].verb != "wait":
            self.peer.send(agent, self.route_to(plan[0].target))
        else:
            self.peer.hold(agent)
        if plan:
            self.began[agent] = self.time
            self.doing.setdefault(plan[0], []).append(agent)

    def end_errand(self, agent: int) -> None:
        errand = self.plans[agent].pop(0)
        self.doing[errand].remove(agent)
        if not self.doing[errand]:
            del self.doing[errand]

        if errand.verb == "leave":
            self.present[agent] = False
            self.peer.remove(agent)
            return
        if not self.plans[agent]:
            self.stopped.setdefault(errand, []).append(agent)
        self.begin_errand(agent)

    def done_with(self, errand: Errand, agents: list[int]) -> list[int]:
        positions = self.positions[agents]
        if errand.verb == "wait":
            done = self.time - self.began[agents] >= errand.seconds
        elif errand.target.area:
            done = shapely.intersects_xy(errand.target, *positions.T)
        else:
            done = np.linalg.norm(positions - errand.target.coords[0], axis=1) <= NEAR
            for other in self.stopped.get(errand, []):
                distances = np.linalg.norm(positions - self.positions[other], axis=1)
                done |= distances - self.radii[agents] - self.radii[other] <= NEAR
        return [agent for agent, is_done in zip(agents, done, strict=True) if is_done]

    def finish(self) -> Outcome:
        deepest = 0.0
        while self.doing and self.time < self.scene.duration:
            self.peer.step(self.positions)
            self.time += self.scene.step
            overlap = deepest_overlap(self.positions[self.present], self.radii[self.present])
            deepest = max(deepest, overlap)
            for agent in [a for item in self.doing.items() for a in self.done_with(*item)]:
                self.end_errand(agent)

        unfinished = sum(map(len, self.doing.values()))
        return Outcome(self.scene.walkers - unfinished, None if unfinished else self.time, deepest)
