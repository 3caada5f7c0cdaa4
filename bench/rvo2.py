"""RVO2 as a peer. It only avoids, so each step it is given the velocity of the shortest path."""

import time
from collections.abc import Iterable

import numpy as np
import pyrvo
import shapely

from bench.routes import Route
from bench.scene import Floats, Scene

NEIGHBOURS = 10
RANGE = 3.0  # metres
HORIZON = 2.0  # seconds
WALL_HORIZON = 0.5  # seconds; a longer one makes agents creep through doors
NUDGE = 0.01  # metres per second of noise, to break symmetry
FAR_AWAY = 1000.0  # metres; RVO2 cannot remove agents, so those who leave are parked there


def positions_of(simulator: pyrvo.RVOSimulator, agents: Iterable[int]) -> Floats:
    points = map(pyrvo.Vector2.to_tuple, map(simulator.get_agent_position, agents))
    return np.fromiter(points, np.dtype((float, 2)))


def prefer(simulator: pyrvo.RVOSimulator, agents: Iterable[int], velocities: Floats) -> None:
    for agent, velocity in zip(agents, velocities.tolist(), strict=True):
        simulator.set_agent_pref_velocity(agent, velocity)


def capped(velocities: Floats, speeds: Floats | float) -> Floats:
    lengths = np.linalg.norm(velocities, axis=1).clip(1e-9)
    return np.asarray(velocities * np.minimum(1, speeds / lengths)[:, None])


class Rvo2:
    def __init__(self, scene: Scene) -> None:
        self.seconds = scene.step
        self.step_seconds = 0.0
        self.luck = np.random.default_rng(scene.scenario["seed"])
        self.speeds = np.array([agent.speed for agent in scene.agents])
        self.homes = np.array([agent.position for agent in scene.agents])
        self.routes: dict[int, Route | None] = dict.fromkeys(range(len(scene.agents)))

        self.simulator = pyrvo.RVOSimulator()
        self.simulator.set_time_step(scene.step)
        for index, agent in enumerate(scene.agents):
            self.simulator.add_agent(
                agent.position, RANGE, NEIGHBOURS, HORIZON, WALL_HORIZON, agent.radius, agent.speed
            )
            if agent.fixed:
                self.remove(index)

        # RVO2 takes an outline anticlockwise to keep agents out, and clockwise to keep them in.
        floor = shapely.orient_polygons(scene.floor, exterior_cw=True)
        for ring in shapely.get_rings(shapely.get_parts(floor)):
            self.simulator.add_obstacle(ring.coords[:-1])
        self.simulator.process_obstacles()

    def send(self, agent: int, route: Route) -> None:
        self.routes[agent] = route

    def hold(self, agent: int) -> None:
        self.routes[agent] = None
        (self.homes[agent],) = positions_of(self.simulator, [agent])

    def remove(self, agent: int) -> None:
        del self.routes[agent]
        self.simulator.set_agent_position(agent, (FAR_AWAY + agent, FAR_AWAY))
        self.simulator.set_agent_max_neighbors(agent, 0)
        self.simulator.set_agent_max_speed(agent, 0)

    def step(self, positions: Floats) -> None:
        followers: dict[Route, list[int]] = {}
        for agent, route in self.routes.items():
            if route:
                followers.setdefault(route, []).append(agent)

        # Those who stand drift home in about a second; walkers slow only for the last step.
        velocities = self.homes - positions
        for route, agents in followers.items():
            waypoints, _, remaining = route.follow(positions[agents])
            offsets = waypoints - positions[agents]
            scale = remaining / np.linalg.norm(offsets, axis=1).clip(1e-9) / self.seconds
            velocities[agents] = offsets * scale[:, None]
        velocities = capped(velocities, self.speeds) + self.luck.normal(0, NUDGE, positions.shape)

        self.move(positions, velocities)

    def move(self, positions: Floats, velocities: Floats) -> None:
        present = list(self.routes)
        prefer(self.simulator, present, velocities[present])
        began = time.perf_counter()
        self.simulator.do_step()
        self.step_seconds = time.perf_counter() - began
        positions[present] = positions_of(self.simulator, present)


class Rvo2InTheOpen(Rvo2):
    """With nothing in the way, each agent heads straight for its point."""

    def close(self) -> None:
        del self.simulator

    def go(self, agent: int, point: Floats) -> None:
        self.homes[agent] = point

    def step(self, positions: Floats) -> None:
        self.move(positions, capped((self.homes - positions) / self.seconds, self.speeds))
