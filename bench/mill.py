"""The mill: an open square, one agent to a square metre, each bound for a random point of it."""

import math
from pathlib import Path

import numpy as np

from bench import program, rvo2
from bench.program import Document
from bench.scene import Agent, Scene, geometry
from bench.trips import Trips

STEP = 0.1  # seconds
STEPS = 120
RADIUS = 0.25  # metres
SPEED = 1.3  # metres per second
MARGIN = 20  # metres of floor round the square


def square(count: int) -> tuple[float, float, float, float]:
    side = round(math.sqrt(count), 1)
    return 0, 0, side, side


def scenario(count: int) -> Document:
    """amble runs ORCA with RVO2's settings, and without the guard, as RVO2 has none."""
    box = {"box": square(count)}
    far = square(count)[2] + MARGIN
    return {
        "amble": 1,
        "seed": 1,
        "step": STEP,
        "duration": STEP * STEPS,
        "walkable": {"box": [-MARGIN, -MARGIN, far, far]},
        "method": {
            "name": "orca",
            "neighbours": rvo2.NEIGHBOURS,
            "range": rvo2.RANGE,
            "horizon": rvo2.HORIZON,
        },
        "guard": False,
        "crowds": [
            {"count": count, "in": box, "radius": RADIUS, "speed": SPEED, "plan": [{"go": box}]}
        ],
    }


def trips(amble: Path, count: int) -> Trips:
    """The peers' agents start where amble's do, and draw their goals from the same square."""
    document = scenario(count)
    agents = tuple(
        Agent((start.x, start.y), RADIUS, SPEED, fixed=False, plan=())
        for start in program.starts(amble, document)
    )
    scene = Scene(document, geometry(document["walkable"]), agents, STEP, STEP * STEPS)
    goals = np.random.default_rng(1).uniform(0, square(count)[2], (count, 2))
    return Trips(scene, goals, exits={})
