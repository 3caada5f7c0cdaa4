"""Runs an experiment in JuPedSim's default model, the collision-free speed model.

The floor, the starting points, the exits and the measures are amble's; the speeds are drawn from
the same distribution. Everything else is as JuPedSim comes.
"""

import csv
import tempfile
from pathlib import Path
from typing import Any

import jupedsim
import numpy as np
import shapely
import yaml

from bench.scene import geometry
from validation.experiments import Amble, Experiment

USUAL_SPEED = {"normal": [1.34, 0.26], "min": 0.7, "max": 2.0}
STEPS_PER_LOOK = 10  # of 0.01 s

Keys = dict[str, Any]


def load(experiment: Experiment) -> Keys:
    scene: Keys = yaml.safe_load(experiment.scene.read_text(encoding="utf-8"))
    for path, value in experiment.set.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        holder: Any = scene
        for key in parents:
            holder = holder[key]
        holder[last] = value
    return scene


def starts(amble: Amble, experiment: Experiment) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        tracks = Path(folder) / "start.csv"
        options = [*experiment.options(), "--set=duration=0", f"--trajectory={tracks}"]
        amble.call("run", experiment.scene, *options)
        return list(csv.DictReader(tracks.read_text(encoding="utf-8").splitlines()))


def draw_speed(speeds: Keys, luck: np.random.Generator) -> float:
    while not speeds["min"] <= (speed := float(luck.normal(*speeds["normal"]))) <= speeds["max"]:
        pass
    return speed


def populate(scene: Keys, rows: list[dict[str, str]]) -> jupedsim.Simulation:
    simulation = jupedsim.Simulation(
        model=jupedsim.CollisionFreeSpeedModel(), geometry=geometry(scene["walkable"])
    )
    luck = np.random.default_rng(1)
    for number, crowd in enumerate(scene["crowds"]):
        stage = simulation.add_exit_stage(geometry(crowd["plan"][0]["leave"]))
        journey = simulation.add_journey(jupedsim.JourneyDescription([stage]))
        for row in (row for row in rows if row["crowd"] == str(number)):
            agent = jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=(float(row["x"]), float(row["y"])),
                desired_speed=draw_speed(crowd.get("speed", USUAL_SPEED), luck),
                journey_id=journey,
                stage_id=stage,
            )
            simulation.add_agent(agent)
    return simulation


def moves_until(simulation: jupedsim.Simulation, end: float) -> np.ndarray:
    """Rows of time, agent, and x and y before and after."""
    rows = []
    last: dict[int, tuple[float, float]] = {}
    while simulation.agent_count() > 0 and simulation.elapsed_time() < end:
        simulation.iterate(STEPS_PER_LOOK)
        now = {agent.id: agent.position for agent in simulation.agents()}
        time = simulation.elapsed_time()
        rows += [(time, who, *last[who], *at) for who, at in now.items() if who in last]
        last = now
    return np.array(rows)


def figure(amble: Amble, experiment: Experiment) -> float:
    """The experiment's speed or flow, from one run."""
    scene = load(experiment)
    simulation = populate(scene, starts(amble, experiment))
    moves = moves_until(simulation, scene["duration"])
    time, who, before, after = moves[:, 0], moves[:, 1], moves[:, 2:4], moves[:, 4:6]

    measure = scene["measures"][experiment.column.split(".")[0]]
    if "area" in measure:
        seen = shapely.contains_xy(geometry(measure["area"]), after) & (
            time >= measure["during"][0]
        )
        strides = np.linalg.norm(after - before, axis=1)[seen]
        return float(strides.mean() / (STEPS_PER_LOOK * simulation.delta_time()))

    steps = shapely.linestrings(np.stack([before, after], axis=1))
    over = shapely.intersects(shapely.LineString(measure["line"]), steps)
    times = np.sort(time[over][np.unique(who[over], return_index=True)[1]])
    middle = times[len(times) // 10 : len(times) - len(times) // 10]
    return float((len(middle) - 1) / (middle[-1] - middle[0])) if len(middle) > 1 else 0.0
