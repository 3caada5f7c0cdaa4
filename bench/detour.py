"""DetourCrowd as a peer, through detour_driver.cpp. It finds its own paths on its own navmesh."""

import ctypes
from ctypes import c_bool, c_double, c_int, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from bench.routes import Route
from bench.scene import Floats, Scene

FINEST_CELL = 0.02  # metres
MOST_CELLS = 1200  # along a side of the floor

# How velocities are sampled: so many to a ring, in so many rings, refined so many times.
Sampling = tuple[int, int, int]
MEDIUM: Sampling = 5, 2, 2
THOROUGH: Sampling = 7, 3, 3


def load_driver(library: Path) -> ctypes.CDLL:
    doubles = np.ctypeslib.ndpointer(np.float64, flags="C_CONTIGUOUS")
    driver = ctypes.CDLL(str(library))
    signatures: list[tuple[Any, Any, list[Any]]] = [
        (driver.crowd_create, c_void_p, [doubles, c_int, c_double, c_int, c_double]),
        (driver.crowd_destroy, None, [c_void_p]),
        (driver.crowd_sample, None, [c_void_p, c_int, c_int, c_int]),
        (driver.crowd_add, c_int, [c_void_p, doubles, c_double, c_double]),
        (driver.crowd_send, c_bool, [c_void_p, c_int, doubles]),
        (driver.crowd_remove, None, [c_void_p, c_int]),
        (driver.crowd_step, c_double, [c_void_p, c_double, doubles]),
    ]
    for function, result, parameters in signatures:
        function.restype = result
        function.argtypes = parameters
    return driver


class Detour:
    def __init__(self, scene: Scene, library: Path, sampling: Sampling) -> None:
        self.driver = load_driver(library)
        self.seconds = scene.step
        self.step_seconds = 0.0

        # The floor is shrunk here, exactly, rather than by Recast in whole cells. Rasterising
        # then grows it by half a cell on average.
        x0, y0, x1, y1 = scene.floor.bounds
        cell = max(FINEST_CELL, max(x1 - x0, y1 - y0) / MOST_CELLS)
        free = scene.floor.buffer(-scene.widest - cell / 2)
        triangles = shapely.get_coordinates(shapely.constrained_delaunay_triangles(free))
        corners = np.ascontiguousarray(triangles.reshape(-1, 4, 2)[:, :3])

        count = len(scene.agents)
        self.crowd = self.driver.crowd_create(corners, len(corners), cell, count, scene.widest)
        if not self.crowd:
            raise RuntimeError("Recast could not build a navmesh")
        self.driver.crowd_sample(self.crowd, *sampling)

        self.slots: dict[int, int] = {}  # Detour's index for each agent that it holds
        self.positions = np.zeros((count, 2))  # by slot
        for index, agent in enumerate(scene.agents):
            if not agent.fixed:
                position = np.array(agent.position, dtype=float)
                slot = self.driver.crowd_add(self.crowd, position, agent.radius, agent.speed)
                if slot < 0:
                    raise RuntimeError(f"Detour has no place for an agent at {position}")
                self.slots[index] = slot
                self.positions[slot] = position

    def close(self) -> None:
        self.driver.crowd_destroy(self.crowd)

    def go(self, agent: int, point: Floats) -> None:
        if not self.driver.crowd_send(self.crowd, self.slots[agent], point):
            raise RuntimeError(f"{point} is not on Detour's navmesh")

    def send(self, agent: int, route: Route) -> None:
        _, (end,), _ = route.follow(self.positions[[self.slots[agent]]])
        self.go(agent, end)

    def hold(self, agent: int) -> None:
        self.go(agent, self.positions[self.slots[agent]])

    def remove(self, agent: int) -> None:
        self.driver.crowd_remove(self.crowd, self.slots.pop(agent))

    def step(self, positions: Floats) -> None:
        self.step_seconds = self.driver.crowd_step(self.crowd, self.seconds, self.positions)
        positions[list(self.slots)] = self.positions[list(self.slots.values())]
