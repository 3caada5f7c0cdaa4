"""The plots of docs/explanation/validation.md."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from validation.experiments import Experiment

OURS, PEERS, FAINT = "#c2410c", "#2a6fb8", "#5b6575"


@dataclass(frozen=True)
class Result:
    experiment: Experiment
    ours: list[float]  # for each seed
    peers: float | None


def compare(axes: Axes, results: list[Result], group: str) -> None:
    chosen = [result for result in results if result.experiment.group == group]
    at = [result.experiment.at for result in chosen]
    values = [result.experiment.value for result in chosen]
    tolerances = [result.experiment.tolerance for result in chosen]
    axes.errorbar(at, values, tolerances, fmt="ks", markersize=4, label="people ± tolerance")
    axes.plot(at, [np.mean(result.ours) for result in chosen], "o-", color=OURS, label="amble")
    peers = [np.nan if result.peers is None else result.peers for result in chosen]
    axes.plot(at, peers, "^-", color=PEERS, label="JuPedSim")


def draw(path: Path, results: list[Result], lanes: dict[float, float]) -> None:
    with rc_context({"svg.hashsalt": "amble", "svg.fonttype": "none", "font.size": 9}):
        figure = Figure(figsize=(9, 6.5), layout="constrained")
        (corridor, file), (door, order) = figure.subplots(2, 2)

        compare(corridor, results, "corridor")
        density = np.linspace(0.3, 4, 60)
        weidmann = 1.34 * (1 - np.exp(-1.913 * (1 / density - 1 / 5.4)))
        corridor.plot(density, weidmann, "--", color=FAINT, label="Weidmann")
        corridor.set(title="Corridor", xlabel="density (per m²)", ylabel="speed (m/s)")

        compare(file, results, "file")
        file.set(title="Single file", xlabel="density (per m)", ylabel="speed (m/s)")
        compare(door, results, "door")
        door.set(title="Doors", xlabel="width (m)", ylabel="flow (per s)")
        order.plot(list(lanes), list(lanes.values()), "o-", color=OURS, label="amble")
        order.set(title="Lanes in counterflow", xlabel="time (s)", ylabel="order parameter")

        for axes in figure.axes:
            axes.set_ylim(bottom=0)
            axes.grid(color="#e2e6ec")
            axes.legend()
        figure.savefig(path, metadata={"Date": None})
