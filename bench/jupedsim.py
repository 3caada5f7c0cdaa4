"""JuPedSim as a peer, with its default model, the collision-free speed model, as it comes."""

import itertools
import math
import time
from collections.abc import Sequence

import jupedsim
from shapely import Geometry

from bench.peer import NEAR
from bench.scene import Floats, Scene


class Wayfinder:
    """Says which of some points is the shortest walk away."""

    def __init__(self, floor: Geometry) -> None:
        self.router = jupedsim.RoutingEngine(floor)

    def nearest(self, start: tuple[float, float], ends: Sequence[Floats]) -> Floats:
        def length(end: Floats) -> float:
            waypoints = self.router.compute_waypoints(start, tuple(end))
            return sum(itertools.starmap(math.dist, itertools.pairwise(waypoints)))

        return min(ends, key=length)


class JuPedSim:
    """An agent is added when it is given its goal, as JuPedSim has none without one."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.simulation = jupedsim.Simulation(
            model=jupedsim.CollisionFreeSpeedModel(), geometry=scene.floor, dt=scene.step
        )
        self.ids: dict[int, int] = {}  # JuPedSim's, for each agent that it holds
        self.step_seconds = 0.0

    def close(self) -> None:
        del self.simulation

    def go(self, agent: int, point: Floats) -> None:
        stage = self.simulation.add_waypoint_stage(tuple(point), NEAR)
        body = self.scene.agents[agent]
        self.ids[agent] = self.simulation.add_agent(
            jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=body.position,
                radius=body.radius,
                desired_speed=body.speed,
                journey_id=self.simulation.add_journey(jupedsim.JourneyDescription([stage])),
                stage_id=stage,
            )
        )

    def remove(self, agent: int) -> None:
        self.simulation.mark_agent_for_removal(self.ids.pop(agent))

    def step(self, positions: Floats) -> None:
        began = time.perf_counter()
        self.simulation.iterate()
        self.step_seconds = time.perf_counter() - began

        now = {agent.id: agent.position for agent in self.simulation.agents()}
        positions[list(self.ids)] = [now[number] for number in self.ids.values()]
