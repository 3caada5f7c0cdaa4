"""Measures every experiment anew, and rewrites the tables and the plots of the validation page.

A table goes between the lines `<!-- NAME -->` and `<!-- end -->`; the prose stays as it is.
"""

import argparse
import json
import re
import statistics
import sys
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from validation import lanes, peer, plots
from validation.experiments import GATE_SEEDS, Amble, Experiment, read
from validation.plots import Result

PAGE = Path(__file__).resolve().parents[1] / "docs/explanation/validation.md"
STEPS = {"1/60": 1 / 60, "0.05": 0.05, "0.1": 0.1}  # seconds


def peers_figure(amble: Amble, experiment: Experiment, cache: Path) -> float | None:
    """JuPedSim takes minutes, so its figures are kept until it or the scene changes."""
    if experiment.group == "stairs":
        return None
    known: dict[str, float] = json.loads(cache.read_text()) if cache.exists() else {}
    key = json.dumps([version("jupedsim"), peer.load(experiment), experiment.column])
    if key not in known:
        known[key] = peer.figure(amble, experiment)
        cache.write_text(json.dumps(known))
    return known[key]


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def judged(experiment: Experiment, figure: float | None) -> str:
    if figure is None:
        return ""
    return f"**{figure:.2f}**" if abs(experiment.misfit(figure)) > 1 else f"{figure:.2f}"


def results_table(results: list[Result], *groups: str) -> str:
    rows = [
        [
            each.experiment.name,
            "fitted" if each.experiment.fit else "tested",
            f"{each.experiment.value:.2f} ± {each.experiment.tolerance:.2f}",
            judged(each.experiment, statistics.fmean(each.ours)),
            f"{statistics.stdev(each.ours):.2f}",
            judged(each.experiment, each.peers),
        ]
        for each in results
        if each.experiment.group in groups
    ]
    header = ["", "", "Published", "amble", "Deviation over seeds", "JuPedSim"]
    columns = len(header) if any(row[-1] for row in rows) else -1
    return table(header[:columns], [row[:columns] for row in rows])


def steps_table(amble: Amble, experiments: list[Experiment]) -> str:
    rows = []
    for door in (each for each in experiments if each.group == "door" and each.fit):
        program = replace(amble, seeds=GATE_SEEDS) if door.at < 0.8 else amble
        flows = [program.mean(door, [f"--set=step={step}"]) for step in STEPS.values()]
        change = flows[-1] / flows[0] - 1
        rows.append([door.name, *(f"{flow:.2f}" for flow in flows), f"{change:+.1%}"])
    return table(["Flow per s", *(f"{name} s" for name in STEPS), "Change"], rows)


def mean_order(amble: Amble) -> dict[float, float]:
    runs = [lanes.order_over_time(amble, seed + 1) for seed in range(amble.seeds)]
    return {time: statistics.fmean(run[time] for run in runs) for time in runs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("amble", type=Path, help="the program")
    parser.add_argument("cache", type=Path, help="a file to keep JuPedSim's figures in")
    parser.add_argument("--threads", type=int)
    asked = parser.parse_args()

    amble = Amble(asked.amble, seeds=10, threads=asked.threads)
    experiments = read()[1]
    results = []
    for each in experiments:
        print(each.name, file=sys.stderr)
        ours = replace(amble, seeds=each.seeds or amble.seeds).figures(each)
        results.append(Result(each, ours, peers_figure(amble, each, asked.cache)))
    order = mean_order(amble)

    tables = {
        "speeds": results_table(results, "corridor", "counterflow", "file"),
        "doors": results_table(results, "door"),
        "stairs": results_table(results, "stairs"),
        "steps": steps_table(amble, experiments),
        "lanes": table(
            ["Time (s)", *(f"{time:g}" for time in order)],
            [["Order", *(f"{value:.2f}" for value in order.values())]],
        ),
    }
    slot = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    text = slot.sub(lambda at: at[1] + tables[at[2]] + at[3], PAGE.read_text(encoding="utf-8"))
    plots.draw(PAGE.parents[1] / "images/validation.svg", results, order)
    PAGE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
